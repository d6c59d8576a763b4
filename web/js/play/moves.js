// The list of a game's moves, and its download.

import { hasStones, markAt, shortCellName } from "../board/cells.js";
import { send } from "../client/api.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, el, enable, scrollWithin, setText, show } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { clockName, variantName } from "../ui/words.js";
import { prefer, preferences } from "./preferences.js";
import { VERDICTS } from "./review.js";

/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showMoves(viewer) {
  const { signal } = viewer;
  const { variant, clock, puzzle } = viewer.game;
  const [list, numbers] = [$("move-list"), $("numbers", HTMLInputElement)];
  setText($("game-kind"), `${variantName(variant)}${clock ? ` · ${clockName(clock)}` : ""}`);
  $("numbers-field").hidden = !hasStones(variant) || Boolean(puzzle);
  numbers.checked = preferences().numbersStones;
  const toggleNumbers = () => {
    prefer({ numbersStones: numbers.checked });
    viewer.changed();
  };
  numbers.addEventListener("change", toggleNumbers, { signal });
  onPress("download-game", () => whileBusy($("download-game"), () => downloadGame(viewer)), signal);

  /** @type {unknown[]} */
  let listed = [];
  viewer.watch(() => {
    const { insights, game, ply } = viewer;
    const hadFocus = list.contains(document.activeElement);
    if (listed[0] !== insights || listed[1] !== insights.review.value) {
      listed = [insights, insights.review.value];
      list.replaceChildren(...game.moves.map((cell, index) => moveItem(viewer, cell, index + 1)));
    }
    list.querySelectorAll("button").forEach((button, index) => {
      const isStop = index === Math.max(ply - 1, 0);
      button.ariaCurrent = index === ply - 1 ? "step" : null;
      button.tabIndex = isStop ? 0 : -1;
      if (isStop) scrollWithin(list, button);
      if (isStop && hadFocus) button.focus({ preventScroll: true });
    });
    show(list, game.moves.length > 0);
    enable($("download-game"), game.moves.length > 0 && !viewer.live.isGone);
    const [format, reviewed] = [
      $("game-format", HTMLSelectElement),
      $("with-review", HTMLOptionElement),
    ];
    reviewed.disabled = !viewer.allowsReview;
    if (reviewed.disabled && reviewed.selected) format.selectedIndex = 0;
  });
}

/**
 * @param {Viewer} viewer
 * @param {number} cell
 * @param {number} ply
 */
function moveItem(viewer, cell, ply) {
  const [mark, square] = [markAt(ply - 1), shortCellName(cell, viewer.game.variant)];
  const verdict =
    viewer.insights.review.value?.moves.find((move) => move.ply === ply)?.verdict ?? "ok";
  const { name = "", sign = "" } = VERDICTS[verdict] ?? {};
  const label = `${ply}. ${square}, by ${mark}${name && `, ${name}`}`;
  const attributes = {
    "data-mark": mark,
    "data-verdict": verdict,
    "aria-label": label,
    title: label,
  };
  const button = el("button", attributes, el("small", {}, `${ply}`), el("i"), ` ${square}${sign}`);
  button.addEventListener("click", () => viewer.goTo(ply));
  return el("li", {}, button);
}

/** @param {Viewer} viewer */
async function downloadGame({ game: { id }, signal }) {
  const choice = $("game-format", HTMLSelectElement).value;
  const route = choice === "review" ? "/games/{id}/review" : "/games/{id}";
  const format = choice === "review" ? "sgf" : choice;
  const text = await send("get", route, { id, query: { format }, signal });
  download(`game-${id.slice(0, 8)}.${format === "moves" ? "txt" : format}`, text);
}
