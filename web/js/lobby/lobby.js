// The games that wait for a player.

import { call, pause } from "../client/api.js";
import { seatIn } from "../client/seats.js";
import { prefer, preferences } from "../play/preferences.js";
import { $, setChildren } from "../ui/dom.js";
import { gameRow, showOwnGames } from "./own-games.js";

/** @import { Lobby } from "#api" */

const POLL_MS = 3_000;

export function mountLobby() {
  const name = $("lobby-name", HTMLInputElement);
  name.addEventListener("input", () => prefer({ name: name.value.trim() }));
  return async (/** @type {URLSearchParams} */ _address, /** @type {AbortSignal} */ signal) => {
    name.value = preferences().name;
    await Promise.all([showOpenGames(signal), showOwnGames(signal)]);
  };
}

/** @param {AbortSignal} signal */
async function showOpenGames(signal) {
  while (!signal.aborted) {
    if (!document.hidden) {
      const { games } = await call("get", "/lobby", { signal, expectedMs: 0 });
      setChildren($("open-games"), games.map(openGameRow));
      $("no-open-games").hidden = games.length > 0;
    }
    await pause(POLL_MS, signal);
  }
}

/** @param {Lobby["games"][number]} game */
function openGameRow(game) {
  const name = game.names.X ?? game.names.O ?? "Anonymous";
  return gameRow(game.id, name, game, seatIn(game.id) ? "Yours" : "Join", !seatIn(game.id));
}
