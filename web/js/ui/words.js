// Names for boards, opponents, clocks and results.

import { actor, isTicTacToe, other } from "../board/cells.js";
import { lateMark } from "../client/standing.js";

/** @import { Mark, OfferKind, Variant } from "#api" */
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
function clockName({ initial_ms, increment_ms }) {
  return `${Number((initial_ms / 60_000).toFixed(2))}+${increment_ms / 1000}`;
}

/**
 * Such as "Gomoku · Swap2 · 5+3".
 * @param {{ variant: Variant, opening?: unknown, clock?: Parameters<typeof clockName>[0] | null }} game
 */
export function kindText({ variant, opening, clock }) {
  const parts = [variantName(variant), opening && "Swap2", clock && clockName(clock)];
  return parts.filter(Boolean).join(" · ");
}

/** @param {OfferKind} kind */
export function offerWords(kind) {
  const [past, present] = kind === "takeback" ? ["asked for", "asks for"] : ["offered", "offers"];
  return { past: `${past} a ${kind}`, present: `${present} a ${kind}` };
}

/**
 * Such as "2 h 24 min", "4 min 59 s" or "30 s".
 * @param {number} ms
 */
export function durationText(ms) {
  const seconds = Math.ceil(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours) return `${hours} h ${minutes % 60} min`;
  return minutes ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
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
  const { status, winner, ended_by } = game;
  const turn = actor(game);
  if (status === "waiting") return "Waiting for a player…";
  if (status === "aborted") return `Called off: ${whyAborted(game, mark)}.`;
  if (turn === mark && mark) return "Your turn.";
  if (turn) return game.opening?.actor ? "The opening." : `${turn} to move.`;
  if (!winner) return drawText(game);
  const result = mark ? `You ${winner === mark ? "win" : "lose"}.` : `${winner} wins.`;
  if (ended_by === "record") return `${winner} wins, says the record.`;
  if (ended_by === "foul") return `X played a forbidden move. ${result}`;
  if (status === "resigned") return `${other(winner)} resigned. ${result}`;
  return status === "timeout" ? `${other(winner)} ran out of time. ${result}` : result;
}

/**
 * @param {Summary} game
 * @param {Mark | undefined} mark The reader's, unless they only watch.
 */
function whyAborted(game, mark) {
  if (game.ended_by === "resignation") return "a player left before both had moved";
  const late = lateMark(game);
  const who = !mark ? `the player of ${late}` : late === mark ? "you" : "your opponent";
  return `${who} did not move in time`;
}

/** @param {Summary} game */
function drawText(game) {
  const { ended_by } = game;
  if (ended_by === "agreement") return "A draw, by agreement.";
  if (ended_by === "record") return "A draw, says the record.";
  if (ended_by !== "time") return "A draw.";
  const late = lateMark(game);
  return `A draw: ${late} ran out of time, but ${other(late)} had no line left.`;
}

/**
 * Such as "29 Dec, 14:05", which stays on one line.
 * @param {string} time
 */
export function timeText(time) {
  const parts = /** @type {const} */ ({
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  return new Date(time).toLocaleString("en-GB", parts).replaceAll(" ", "\u00a0");
}
