// A game as a row of a list.

import { isChallenged, isLive, isYourTurn, playedMark } from "../client/standing.js";
import { el } from "../ui/dom.js";
import { drawOpponent } from "../ui/names.js";
import { kindText, signed, statusText, timeText } from "../ui/words.js";

/** @import { Entry, Seat, Summary } from "../client/seats.js" */

/**
 * @typedef {object} Row
 * @property {string} href
 * @property {(Node | string)[]} who
 * @property {string} kind
 * @property {string} state
 * @property {boolean} [isUrgent]
 * @property {number} [points] What the game did to a rating.
 */

/** @param {Row} row */
export function drawRow({ href, who, kind, state, isUrgent, points }) {
  const standing = el("span", { class: "state" }, state);
  if (points !== undefined)
    standing.append(" ", el("b", { class: points < 0 ? "fell" : "rose" }, signed(points)));
  const parts = [
    el("span", { class: "who" }, ...who),
    el("span", { class: "kind" }, kind),
    standing,
  ];
  return el("li", {}, el("a", { href, class: isUrgent ? "urgent" : "" }, ...parts));
}

/**
 * A finished game opens in the study, where no click can change it.
 * @param {string} id
 * @param {Summary | Entry} game
 * @param {Seat} [seat]
 * @returns {Row}
 */
export function rowOf(id, game, seat) {
  const { you = "X", status, turn, challenge, rating_change } = game;
  const time = game.ended_at ?? game.created_at;
  const isFinished =
    !turn && status !== "waiting" && ("moves" in game ? game.moves.length : game.plies) > 0;
  const label = seat?.isImported
    ? "A pasted game"
    : status === "waiting" && !challenge && "Your invitation";
  return {
    href: `#${seat?.isImported || isFinished ? "study" : "game"}=${id}`,
    who: label ? [el("bdi", {}, label)] : drawOpponent(game, you),
    kind: [kindText(game), time && timeText(time)].filter(Boolean).join(" · "),
    state:
      seat && hasUnsentMove(seat)
        ? "Your move is not sent yet."
        : statusText(game, playedMark(game, seat)),
    isUrgent: isChallenged(game) || (isLive(game) && isYourTurn(game)),
    points: rating_change?.[you],
  };
}

/**
 * A move stays with its seat if only its answer was missed.
 * @param {Seat} seat
 */
function hasUnsentMove({ summary, unsent = [] }) {
  const moves = unsent.filter((change) => change.kind === "move");
  return summary?.turn && moves.some(({ cell }) => !summary.moves.includes(cell));
}
