// Names for boards, opponents, clocks and results.

import { actor, isTicTacToe, markAt, other } from "../board/cells.js";

/** @import { Mark, Variant } from "#api" */
/** @import { Summary } from "../client/seats.js" */

export const FOULS = {
  overline: { name: "overline", what: "six or more in a row" },
  double_four: { name: "double four", what: "two fours at once" },
  double_three: { name: "double three", what: "two open threes at once" },
};

/**
 * Such as "1 rule" or "4,520 positions".
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en-GB")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {Variant} variant */
export function variantName(variant) {
  const { width, height, connect, exact } = variant;
  if (isTicTacToe(variant)) return "Tic-tac-toe";
  if (variant.rule === "renju")
    return width === 15 && height === 15 ? "Renju" : `${width}×${height} Renju`;
  if (width === 15 && height === 15 && connect === 5) return `Gomoku${exact ? ", exact" : ""}`;
  return `${width}×${height}, ${exact ? "exactly " : ""}${connect} in a row`;
}

/**
 * As players write it: minutes, plus the seconds that each move adds.
 * @param {{ initial_ms: number, increment_ms: number }} clock
 */
export function clockName({ initial_ms, increment_ms }) {
  return `${Number((initial_ms / 60_000).toFixed(2))}+${increment_ms / 1000}`;
}

/** @param {string} id */
export function isUpload(id) {
  return /^[0-9a-f]{32}$/.test(id);
}

/** @param {string} id */
export function rulebookName(id) {
  return isUpload(id) ? `List ${id.slice(0, 6)}` : id;
}

/**
 * The name of whoever plays against `mark`.
 * @param {Summary} game
 * @param {Mark} mark
 */
export function opponentName({ opponent, level, names }, mark) {
  if (opponent === "human") return names?.[other(mark)] ?? "Anonymous";
  if (opponent !== "search") return rulebookName(opponent);
  return level ? `Level ${level}` : "Computer";
}

/**
 * How a game stands.
 * @param {Summary} game
 * @param {Mark | undefined} mark The reader's, unless they only watch.
 */
export function statusText(game, mark) {
  const { status, winner, moves } = game;
  const turn = actor(game);
  if (status === "waiting") return "Waiting for a player…";
  if (status === "aborted") return `Called off: ${markAt(moves.length)} did not move.`;
  if (turn) return turn === mark ? "Your turn." : `${turn} to move.`;
  if (!winner) return "A draw.";
  const result = mark ? `You ${winner === mark ? "win" : "lose"}.` : `${winner} wins.`;
  if (status === "resigned") return `${other(winner)} resigned. ${result}`;
  return status === "timeout" ? `${other(winner)} ran out of time. ${result}` : result;
}
