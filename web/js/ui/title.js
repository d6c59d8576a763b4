// The tab's title: the game's news, which shows from any other tab, or else the screen's name.

const parts = { news: "", screen: "" };

/** @param {Partial<typeof parts>} change */
export function setTitle(change) {
  const { news, screen } = Object.assign(parts, change);
  document.title = `${news || screen} · tictactell`;
}
