// Who this browser is in each of its games.

import { recall, remember } from "./storage.js";

/** @import { Game, Mark } from "#api" */

/**
 * @typedef {object} Seat
 * @property {string} id The game's.
 * @property {Mark} mark
 * @property {string} [token]
 * @property {string} [friendToken] In a game that was made with both tokens, the one to give away.
 * @property {string} [puzzle] The id of the puzzle that the game is.
 * @property {string} [day] The date on which that was the daily puzzle.
 * @property {boolean} [isListed] Whether the game was put in the lobby.
 * @property {boolean} [isImported] Then neither side's moves need be this person's.
 * @property {import("./changes.js").Change[]} [unsent]
 * @property {Summary} [summary] The game when it was last seen.
 */

/** @typedef {ReturnType<typeof summaryOf>} Summary */

const MOST_SEATS = 50;

/** @returns {Seat[]} The last to be opened first. */
export function seats() {
  return recall("seats") ?? [];
}

/** @param {string} id */
export function seatIn(id) {
  return seats().find((seat) => seat.id === id);
}

/**
 * Puts a seat first. Someone may be waiting in an older game, so those are never dropped.
 * @param {Seat} seat
 */
export function takeSeat(seat) {
  const all = [seat, ...seats().filter(({ id }) => id !== seat.id)];
  const kept = all.filter(
    ({ summary }, index) => index < MOST_SEATS || (summary && isLive(summary)),
  );
  remember("seats", kept);
}

/**
 * Updates a seat where it stands.
 * @param {Seat} seat
 */
export function saveSeat(seat) {
  const updated = seats().map((each) => (each.id === seat.id ? seat : each));
  remember("seats", updated);
}

/** @param {string} id */
export function forgetSeat(id) {
  const others = seats().filter((seat) => seat.id !== id);
  remember("seats", others);
}

/**
 * What a list of games shows of one.
 * @param {Game} game
 */
export function summaryOf(game) {
  const { variant, opponent, level, names, clock, status, turn, winner, moves, expires_at } = game;
  const { opening } = game;
  return {
    variant,
    opponent,
    level,
    names,
    clock,
    status,
    turn,
    winner,
    moves,
    expires_at,
    opening,
  };
}

/**
 * Whether this is a game between people that has not ended.
 * @param {Summary} game
 */
export function isLive({ opponent, status }) {
  return opponent === "human" && (status === "playing" || status === "waiting");
}
