// The list of a game's moves, and its download.

import { hasStones, markAt, shortCellName } from "../board/cells.js";
import { oneLine, writeSgf } from "../board/sgf.js";
import { send } from "../client/api.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, el, enable, scrollWithin, setText, show } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { kindText } from "../ui/words.js";
import { onPreference } from "./preferences.js";
import { VERDICTS } from "./review.js";

/** @import { Game, Review } from "#api" */
/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showMoves(viewer) {
  const { signal } = viewer;
  const { variant, puzzle } = viewer.game;
  const list = $("move-list");
  setText($("game-kind"), kindText(viewer.game));
  $("numbers-field").hidden = !hasStones(variant) || Boolean(puzzle);
  $("threats-field").hidden = variant.connect !== 5 || Boolean(puzzle);
  onPreference("numbers", "numbersStones", () => viewer.changed(), signal);
  onPreference("threats", "showsThreats", () => viewer.changed(), signal);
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
    enable($("download-game"), game.moves.length > 0 || game.setup);
    offerFormats(viewer);
    showPictureLink($("picture", HTMLAnchorElement), viewer.live.isGone ? undefined : game, ply);
  });
}

/**
 * @param {HTMLAnchorElement} link
 * @param {Game | undefined} game
 * @param {number} ply How many of its moves to draw.
 */
export function showPictureLink(link, game, ply) {
  show(link, game);
  if (game) link.href = `games/${game.id}?format=png&ply=${ply}`;
}

/**
 * Only SGF holds a set-up, or a game that the server lacks.
 * @param {Viewer} viewer
 */
function offerFormats({ allowsReview, live, game }) {
  const select = $("game-format", HTMLSelectElement);
  const options = [...select.options];
  for (const option of options) {
    option.disabled =
      option.value === "review"
        ? !allowsReview
        : option.value !== "sgf" && (live.isGone || Boolean(game.setup));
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
  const button = moveButton(viewer.game, cell, ply, viewer.insights.review.value);
  button.addEventListener("click", () => viewer.goTo(ply));
  return el("li", {}, button);
}

/**
 * @param {Pick<Game, "variant" | "setup">} start
 * @param {number} cell
 * @param {number} ply
 * @param {Review | undefined} review
 */
export function moveButton({ variant, setup }, cell, ply, review) {
  const [mark, place] = [markAt(ply - 1, setup), shortCellName(cell, variant)];
  const verdict = review?.moves[ply - 1]?.verdict ?? "ok";
  const { name = "", sign = "" } = VERDICTS[verdict] ?? {};
  const label = `${ply}. ${place}, by ${mark}${name && `, ${name}`}`;
  const attributes = {
    "data-mark": mark,
    "data-verdict": verdict,
    "aria-label": label,
    title: label,
  };
  return el("button", attributes, el("small", {}, `${ply}`), el("i"), ` ${place}${sign}`);
}

/** @param {Viewer} viewer */
function downloadGame({ game, live, signal }) {
  if (live.isGone) return downloadCopy(game);
  return downloadFromServer(game, $("game-format", HTMLSelectElement).value, signal);
}

/**
 * @param {Game} game
 * @param {string} choice A format, or `review`.
 * @param {AbortSignal} signal
 */
export async function downloadFromServer(game, choice, signal) {
  const route = choice === "review" ? "/games/{id}/review" : "/games/{id}";
  const format = choice === "review" ? "sgf" : choice;
  const text = await send("get", route, { id: game.id, query: { format }, signal });
  download(fileName(game, format === "moves" ? "txt" : format), text);
}

/**
 * The page writes only a game that the server lacks.
 * @param {Game} game
 */
export function downloadCopy(game) {
  download(fileName(game, "sgf"), writeSgf(game, oneLine(game.moves)));
}

/**
 * @param {Game} game
 * @param {string} ending
 */
function fileName({ id }, ending) {
  return `game-${id.slice(0, 8)}.${ending}`;
}
