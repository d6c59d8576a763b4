// Names for boards, opponents, clocks and results.

import { actor, isTicTacToe, other } from "../board/cells.js";
import { isChallenged, lateMark } from "../client/standing.js";

/** @import { Mark, OfferKind, Variant } from "#api" */
/** @import { Entry, Summary } from "../client/seats.js" */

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
 * @param {{ variant: Variant, opening?: unknown, rated?: boolean, clock?: Parameters<typeof clockName>[0] | null }} game
 */
export function kindText({ variant, opening, clock, rated }) {
  const parts = [
    variantName(variant),
    opening && "Swap2",
    clock && clockName(clock),
    rated && "Rated",
  ];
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
 * @param {Summary | Entry} game
 * @param {Mark} mark
 */
export function opponentName({ opponent, level, names, challenge }, mark) {
  if (opponent === "human") return names?.[other(mark)] ?? challenge ?? "Anonymous";
  if (opponent !== "search") return rulebookName(opponent);
  return level ? `Level ${level}` : "Computer";
}

/**
 * How a game stands.
 * @param {Summary | Entry} game
 * @param {Mark | undefined} mark The reader's, unless they only watch.
 */
export function statusText(game, mark) {
  const { status, winner, ended_by } = game;
  const turn = actor(game);
  if (isChallenged(game)) return "Your answer?";
  if (status === "waiting") return `Waiting for ${game.challenge ? "an answer" : "a player"}…`;
  if (ended_by === "decline") return "The challenge was declined.";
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
 * @param {Summary | Entry} game
 * @param {Mark | undefined} mark The reader's, unless they only watch.
 */
function whyAborted(game, mark) {
  if (game.ended_by === "resignation") return "a player left before both had moved";
  const late = "moves" in game && lateMark(game);
  if (!late) return "a player did not move in time";
  const who = !mark ? `the player of ${late}` : late === mark ? "you" : "your opponent";
  return `${who} did not move in time`;
}

/** @param {Summary | Entry} game */
function drawText(game) {
  const { ended_by } = game;
  if (ended_by === "agreement") return "A draw, by agreement.";
  if (ended_by === "record") return "A draw, says the record.";
  const late = ended_by === "time" && "moves" in game && lateMark(game);
  if (!late) return "A draw.";
  return `A draw: ${late} ran out of time, but ${other(late)} had no line left.`;
}

/**
 * Such as "+12" or "−7".
 * @param {number} number
 */
export function signed(number) {
  return `${number < 0 ? "−" : "+"}${Math.abs(number)}`;
}

/**
 * Such as "29 Dec, 14:05", or in another year "29 Dec 2025", which stays on one line.
 * @param {string} time
 */
export function timeText(time) {
  const date = new Date(time);
  /** @type {Intl.DateTimeFormatOptions} */
  const detail =
    date.getFullYear() === new Date().getFullYear()
      ? { hour: "2-digit", minute: "2-digit" }
      : { year: "numeric" };
  const text = date.toLocaleString("en-GB", { day: "numeric", month: "short", ...detail });
  return text.replaceAll(" ", "\u00a0");
}

/** The boards that have ratings, by their names in the API. */
export const RATED_VARIANTS = {
  gomoku: { name: "Gomoku", text: "15,15,5" },
  renju: { name: "Renju", text: "15,15,5,renju" },
  tictactoe: { name: "Tic-tac-toe", text: "3,3,3" },
};
