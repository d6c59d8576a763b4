// This browser's token for each of its games, with its own copy of each as it was last seen.

import { completedLines } from "../board/cells.js";
import { player } from "./player.js";
import { isLive } from "./standing.js";
import { recall, remember } from "./storage.js";

/** @import { Game, ListedGame, Mark } from "#api" */

/**
 * @typedef {object} Seat
 * @property {string} id The game's.
 * @property {string} [token] A player's seat has none, since their own token holds it.
 * @property {string} [puzzle] The id of the puzzle that the game is.
 * @property {string} [day] The date on which that was the daily puzzle.
 * @property {boolean} [isListed] Whether the game was put in the lobby.
 * @property {boolean} [isImported] Then neither side's moves need be this person's.
 * @property {boolean} [isRuleAssumed] Whether its record named no rule.
 * @property {boolean} [isGone] Whether the server lacked the game, or this seat, when last asked.
 * @property {import("./changes.js").Change[]} [unsent]
 * @property {Summary} [summary] The game when it was last seen.
 */

/** @typedef {Pick<Game, (typeof KEPT)[number]>} Summary */
/**
 * What a list shows of a game, whether that is a seat's copy or an entry of the server's list.
 * @typedef {Omit<ListedGame, "mark" | "actor"> & Pick<Summary, "you" | "opening">} Entry
 */

const KEPT = /** @type {const} */ ([
  "variant",
  "opponent",
  "level",
  "think_ms",
  "names",
  "registered",
  "challenge",
  "rated",
  "rating_change",
  "version",
  "status",
  "turn",
  "winner",
  "ended_by",
  "created_at",
  "ended_at",
  "setup",
  "moves",
  "opening",
  "clock",
  "offer",
  "can_abort",
  "next_game",
  "you",
]);
const RECENT_SEATS = 50;

/** @returns {Seat[]} The last to be opened first. */
export function seats() {
  return (recall("seats") ?? []).map(upgraded);
}

/**
 * An earlier release kept the mark beside the game.
 * @param {Seat & { mark?: Mark }} stored
 * @returns {Seat}
 */
function upgraded({ mark, ...seat }) {
  return mark && seat.summary ? { ...seat, summary: { you: mark, ...seat.summary } } : seat;
}

/** @param {string} id */
export function seatIn(id) {
  return seats().find((seat) => seat.id === id);
}

/**
 * The token to send with a request about a game.
 * @param {Seat | undefined} seat
 */
export function tokenFor(seat) {
  return seat?.token ?? player()?.token;
}

/**
 * Puts a seat first.
 * @param {Seat} seat
 */
export function takeSeat(seat) {
  store([seat, ...seats().filter(({ id }) => id !== seat.id)]);
}

/**
 * Adds a seat that was heard of and not opened, unless it is known.
 * @param {Seat} seat
 */
export function addSeat(seat) {
  if (!seatIn(seat.id)) store(seats().toSpliced(1, 0, seat));
}

/**
 * Keeps a game that was seen from a seat. The seat's token holds a seat in its rematch too.
 * @param {Game} game
 */
export function noteGame(game) {
  const seat = seatIn(game.id);
  if (!seat) return;
  const rematch = game.next_game !== seat.summary?.next_game && game.next_game;
  updateSeat(game.id, { summary: summaryOf(game), isGone: false });
  if (rematch) addSeat({ id: rematch, token: seat.token });
}

/**
 * An old seat is dropped only if nobody waits in its game, and it holds no moves that the server
 * does not keep for a player.
 * @param {Seat[]} all
 */
function store(all) {
  const kept = all.filter(
    (each, index) =>
      index < RECENT_SEATS || isAwaited(each) || (hasCopy(each) && (each.token || each.isGone)),
  );
  remember("seats", kept);
}

/**
 * Changes a seat where it stands. A needless write could undo another tab's.
 * @param {string} id
 * @param {Partial<Seat>} change
 */
export function updateSeat(id, change) {
  const all = seats();
  const updated = all.map((seat) => (seat.id === id ? { ...seat, ...change } : seat));
  if (JSON.stringify(updated) !== JSON.stringify(all)) remember("seats", updated);
}

/** @param {string} id */
export function forgetSeat(id) {
  const others = seats().filter((seat) => seat.id !== id);
  remember("seats", others);
}

export function forgetPlayersSeats() {
  store(seats().filter(({ token }) => token));
}

/**
 * Whether the seat holds moves, which only the person may remove. A puzzle can be set again.
 * @param {Seat} seat
 */
export function hasCopy({ summary, puzzle }) {
  return !puzzle && Boolean(summary?.moves.length || summary?.setup);
}

/**
 * Whether someone else is, or may soon be, playing in the seat's game.
 * @param {Seat} seat
 */
export function isAwaited({ summary, isGone }) {
  return Boolean(summary && isLive(summary) && !isGone);
}

/**
 * What a seat keeps of a game.
 * @param {Game} game
 */
export function summaryOf(game) {
  return /** @type {Summary} */ (Object.fromEntries(KEPT.map((field) => [field, game[field]])));
}

/**
 * A seat's copy as a game that can be shown, though not played.
 * @param {Seat} seat
 * @returns {Game | undefined}
 */
export function copyIn(seat) {
  const { id, summary } = seat;
  if (!summary || !hasCopy(seat)) return undefined;
  const kindOf = (/** @type {Mark} */ each) =>
    each === summary.you || summary.opponent === "human" ? "human" : "computer";
  /** @type {Partial<Game>} */
  const game = {
    ...summary,
    id,
    players: { X: kindOf("X"), O: kindOf("O") },
    winning_cells:
      summary.status === "won" ? completedLines(summary.moves, summary.variant, summary.setup) : [],
    legal_moves: [],
    forbidden: [],
  };
  return /** @type {Game} */ (game);
}
