// The ways in which this browser gets a seat in a game.

import { call, isRefusal, Refusal, unless } from "./api.js";
import { checkAccount, player } from "./player.js";
import {
  addSeat,
  forgetSeat,
  hasCopy,
  noteGame,
  seatIn,
  summaryOf,
  takeSeat,
  tokenFor,
  updateSeat,
} from "./seats.js";
import { recall, remember } from "./storage.js";

/** @import { Game, Settings } from "#api" */
/** @import { Seat } from "./seats.js" */

/**
 * Every game is protected by tokens, so that its id can be given to spectators. A puzzle is not one
 * of a player's games.
 * @param {Settings} settings
 * @param {AbortSignal} signal
 * @param {Partial<Seat>} notes
 */
export async function createGame(settings, signal, notes = {}) {
  const body = settings.opponent === "human" ? settings : { ...settings, protected: true };
  const token = settings.puzzle ? undefined : player()?.token;
  return sitDown(await call("post", "/games", { body, token, signal }), {
    ...(token && { token: undefined }),
    isListed: settings.listed ?? undefined,
    ...notes,
  });
}

/**
 * @param {string | Blob} content A record in any form.
 * @param {Record<string, string>} settings
 * @param {AbortSignal} signal
 */
export async function importGame(content, settings, signal) {
  const query = { ...settings, protected: "true" };
  const game = await call("post", "/games/import", { content, query, signal });
  return sitDown(game, { isImported: true, isRuleAssumed: game.read_as?.variant === "assumed" });
}

/**
 * Whether a join was sent and never answered, so that the seat may be this browser's.
 * @param {string} id
 */
export function isJoining(id) {
  return recall("joining")?.id === id;
}

/**
 * Takes the free seat of a game. The token is chosen here and saved first, so that neither a lost
 * answer nor a reload loses the seat.
 * @param {string} id
 * @param {string | undefined} name
 * @param {AbortSignal} signal
 * @returns {Promise<Game>} With no `you` if someone else was quicker.
 */
export async function joinGame(id, name, signal) {
  if (!isJoining(id)) remember("joining", { id, token: randomToken() });
  const body = { name, token: recall("joining").token };
  const token = player()?.token;
  const game = await call("post", "/games/{id}/join", { id, body, token, signal }).then(
    (answer) => sitDown(answer, token ? { token: undefined } : {}),
    (error) => {
      if (error instanceof Refusal) remember("joining", null);
      if (isRefusal(error, "game_full") && error.problem.game) return error.problem.game;
      throw error;
    },
  );
  remember("joining", null);
  return game;
}

/**
 * Takes the seat whose token a link holds, as in `#game=ID&O=TOKEN`.
 * @param {string} id
 * @param {string} token
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} False if the game has no such seat. Any that is held is then kept.
 */
export async function acceptToken(id, token, signal) {
  const game = await fetchGame(id, token, signal);
  if (game?.you) takeSeat({ ...seatIn(id), id, token, summary: summaryOf(game) });
  return !game || Boolean(game.you);
}

/**
 * Asks after a game, and brings this browser's seat in it up to date.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Game | undefined>} Undefined if the server lacks the game as it was played.
 */
export async function lookUp(id, signal) {
  const seat = seatIn(id);
  const game = await fetchGame(id, tokenFor(seat), signal).catch(async (error) => {
    if (!isRefusal(error, "unauthorized")) throw error;
    // The player's token has been replaced.
    await checkAccount(signal);
    return fetchGame(id, tokenFor(seat), signal);
  });
  if (!seat && game?.you) addSeat({ id, summary: summaryOf(game) });
  if (!seat) return game;
  if (game && !tokenFor(seat)) {
    // The seat waits for its player's key to work again.
    updateSeat(id, { isGone: false });
    return game;
  }
  if (game?.you) {
    // The open game may have heard something newer meanwhile.
    const isNews = seatIn(id)?.summary?.version === seat.summary?.version;
    if (isNews) noteGame(game);
    return game;
  }
  if (game && !hasCopy(seat)) {
    forgetSeat(id);
    return game;
  }
  updateSeat(id, { isGone: true });
  return undefined;
}

/**
 * @param {string} id
 * @param {string | undefined} token
 * @param {AbortSignal} signal
 */
function fetchGame(id, token, signal) {
  return unless("game_not_found", call("get", "/games/{id}", { id, token, signal, expectedMs: 0 }));
}

/**
 * @param {Game} answer It holds one token.
 * @param {Partial<Seat>} notes
 * @returns {Game}
 */
function sitDown(answer, notes = {}) {
  const { id, tokens, puzzle } = answer;
  const you = tokens?.X ? "X" : "O";
  /** @type {Game} */
  const game = { ...answer, you };
  takeSeat({ id, token: tokens?.[you], puzzle: puzzle?.id, summary: summaryOf(game), ...notes });
  return game;
}

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
