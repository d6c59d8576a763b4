// The tab's title: this game's news or a call to another, which show from any other tab, or else
// the screen's name.

const parts = { call: "", news: "", screen: "" };

/** @param {Partial<typeof parts>} change */
export function setTitle(change) {
  const { call, news, screen } = Object.assign(parts, change);
  document.title = `${news || call || screen} · tictactell`;
}
