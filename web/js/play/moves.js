// The list of a game's moves, and its download.

import { hasStones, markAt, shortCellName, square } from "../board/cells.js";
import { send } from "../client/api.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, el, enable, scrollWithin, setText, show } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { clockName, variantName } from "../ui/words.js";
import { prefer, preferences } from "./preferences.js";
import { VERDICTS } from "./review.js";

/** @import { Game } from "#api" */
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
    enable($("download-game"), game.moves.length > 0);
    offerFormats(viewer);
  });
}

/**
 * The server writes every format but the plain moves.
 * @param {Viewer} viewer
 */
function offerFormats({ allowsReview, live }) {
  const select = $("game-format", HTMLSelectElement);
  const options = [...select.options];
  for (const option of options) {
    option.disabled =
      option.value === "review" ? !allowsReview : option.value !== "moves" && live.isGone;
  }
  if (select.selectedOptions[0]?.disabled) {
    select.selectedIndex = options.findIndex(({ disabled }) => !disabled);
  }
}

/**
 * @param {Viewer} viewer
 * @param {number} cell
 * @param {number} ply
 */
function moveItem(viewer, cell, ply) {
  const [mark, place] = [markAt(ply - 1), shortCellName(cell, viewer.game.variant)];
  const verdict =
    viewer.insights.review.value?.moves.find((move) => move.ply === ply)?.verdict ?? "ok";
  const { name = "", sign = "" } = VERDICTS[verdict] ?? {};
  const label = `${ply}. ${place}, by ${mark}${name && `, ${name}`}`;
  const attributes = {
    "data-mark": mark,
    "data-verdict": verdict,
    "aria-label": label,
    title: label,
  };
  const button = el("button", attributes, el("small", {}, `${ply}`), el("i"), ` ${place}${sign}`);
  button.addEventListener("click", () => viewer.goTo(ply));
  return el("li", {}, button);
}

/** @param {Viewer} viewer */
async function downloadGame({ game, signal }) {
  const choice = $("game-format", HTMLSelectElement).value;
  if (choice === "moves") return downloadMoves(game);
  const route = choice === "review" ? "/games/{id}/review" : "/games/{id}";
  const format = choice === "review" ? "sgf" : choice;
  const text = await send("get", route, { id: game.id, query: { format }, signal });
  download(fileName(game, format), text);
}

/** @param {Game} game */
export function downloadMoves(game) {
  const squares = game.moves.map((cell) => square(cell, game.variant));
  download(fileName(game, "txt"), `${squares.join("")}\n`);
}

/**
 * @param {Game} game
 * @param {string} ending
 */
function fileName({ id }, ending) {
  return `game-${id.slice(0, 8)}.${ending}`;
}
