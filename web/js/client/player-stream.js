// Keeps the seats' copies of a player's games current, from the one stream that tells of them all.

import { pause } from "./api.js";
import { events } from "./events.js";
import { lookUp } from "./games.js";
import { account, checkAccount, player } from "./player.js";
import { mayChange } from "./polling.js";
import { addSeat, noteGame, seatIn, seats, summaryOf } from "./seats.js";
import { isLive } from "./standing.js";
import { onRemembered, remember } from "./storage.js";

/** @import { Game } from "#api" */

/** The open games come first, and have all come by then. */
const OPENING_MS = 2_000;
const RETRY_MS = 2_000;
const REFUSED_RETRY_MS = 20_000;

/**
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} onError
 */
export async function followPlayer(signal, onError) {
  let current = new AbortController();
  onRemembered("player", () => current.abort(), signal);
  while (!signal.aborted) {
    const connection = AbortSignal.any([signal, (current = new AbortController()).signal]);
    const token = player()?.token;
    if (token) await listen(token, connection, onError);
    // A stream does not say why it ended.
    await checkAccount(connection).catch(onError);
    await pause(account()?.isRefused ? REFUSED_RETRY_MS : RETRY_MS, connection);
  }
}

/**
 * Hears, in any tab, when the list of the player's games may have changed.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onPlayerNews(listener, signal) {
  onRemembered("news", listener, signal);
}

/**
 * @param {string} token
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} onError
 */
async function listen(token, signal, onError) {
  const untold = new Set(
    seats()
      .filter((seat) => !seat.token && mayChange(seat))
      .map(({ id }) => id),
  );
  // These have ended while nobody listened.
  const catchUp = async () => {
    for (const id of untold) await lookUp(id, signal);
    tellNews();
  };
  const timer = setTimeout(() => catchUp().catch(onError), OPENING_MS);
  for await (const { name, data } of events("/players/me/events", { token, signal })) {
    untold.delete(data.id);
    if (name === "game") hear(data);
    else if (seatIn(data.id)) lookUp(data.id, signal).catch(onError);
    tellNews();
  }
  clearTimeout(timer);
}

/** @param {Game} game */
function hear(game) {
  const seat = seatIn(game.id);
  // A seat with a token of its own is a guest's, even if it faces this player.
  if (!game.you || seat?.token || game.version < (seat?.summary?.version ?? 0)) return;
  if (seat) noteGame(game);
  else if (isLive(game) || game.offer) addSeat({ id: game.id, summary: summaryOf(game) });
}

function tellNews() {
  remember("news", Math.random());
}
