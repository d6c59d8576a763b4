// The ways in which this browser gets a seat in a game.

import { call, unless } from "./api.js";
import { seatIn, takeSeat } from "./seats.js";
import { recall, remember } from "./storage.js";

/** @import { Game, Mark, Settings } from "#api" */
/** @import { Seat } from "./seats.js" */

/**
 * Every game is protected by tokens, so that its id can be given to spectators.
 * @param {Settings} settings
 * @param {AbortSignal} signal
 * @param {Partial<Seat>} notes
 */
export async function createGame(settings, signal, notes = {}) {
  const body = settings.opponent === "human" ? settings : { ...settings, protected: true };
  return sitDown(await call("post", "/games", { body, signal }), {
    isListed: settings.listed ?? undefined,
    ...notes,
  });
}

/**
 * @param {string | Blob} content A move string, or a Piskvork or SGF record.
 * @param {Record<string, string>} settings
 * @param {AbortSignal} signal
 */
export async function importGame(content, settings, signal) {
  const query = { ...settings, protected: "true" };
  const game = await call("post", "/games/import", { content, query, signal });
  return sitDown(game, { isImported: true });
}

/**
 * Takes the free seat of a game, if it has one. The token is chosen here and saved first, so that
 * neither a lost answer nor a reload loses the seat.
 * @param {Game} game
 * @param {string | undefined} name
 * @param {AbortSignal} signal
 * @returns {Promise<Game | undefined>} Undefined if there was no seat to take.
 */
export async function joinGame({ id, status }, name, signal) {
  const isRepeat = recall("joining")?.id === id;
  if (status !== "waiting" && !isRepeat) return undefined;
  if (!isRepeat) remember("joining", { id, token: randomToken() });
  const body = { name, token: recall("joining").token };
  const game = await unless("game_full", call("post", "/games/{id}/join", { id, body, signal }));
  if (game) sitDown(game);
  remember("joining", null);
  return game;
}

/**
 * Takes the seat whose token a link holds, as in `#game=ID&O=TOKEN`, unless the link is this
 * browser's own invitation to someone else.
 * @param {string} id
 * @param {Mark} mark
 * @param {string} token
 */
export function acceptToken(id, mark, token) {
  const held = seatIn(id);
  if (token !== held?.friendToken && token !== held?.token) takeSeat({ id, mark, token });
}

/**
 * Carries a seat over to the rematch, where the same token plays the other mark.
 * @param {Seat} seat
 * @param {string} id
 */
export function sitInRematch({ mark, token }, id) {
  if (!seatIn(id)) takeSeat({ id, mark: mark === "X" ? "O" : "X", token });
}

/**
 * @param {Game} game An answer that holds one token.
 * @param {Partial<Seat>} notes
 */
function sitDown(game, notes = {}) {
  const mark = game.tokens?.X ? "X" : "O";
  takeSeat({ id: game.id, mark, token: game.tokens?.[mark], puzzle: game.puzzle?.id, ...notes });
  return game;
}

/** `crypto.randomUUID` is missing over plain HTTP. */
function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
