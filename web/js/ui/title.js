// The tab's title: a call to another game or this one's news, which show from any other tab, or else
// the screen's name.

const parts = { call: "", news: "", screen: "" };

/** @param {Partial<typeof parts>} change */
export function setTitle(change) {
  const { call, news, screen } = Object.assign(parts, change);
  document.title = `${call || news || screen} · tictactell`;
}
