// The Lobby, and its list of the games that wait for a player.

import { other } from "../board/cells.js";
import { call, pause } from "../client/api.js";
import { player } from "../client/player.js";
import { seatIn } from "../client/seats.js";
import { showIdentity } from "../players/identity.js";
import { mountLeaders } from "../players/leaders.js";
import { $, el, setChildren } from "../ui/dom.js";
import { drawTag } from "../ui/names.js";
import { kindText } from "../ui/words.js";
import { showOwnGames } from "./own-games.js";
import { showPlayerGames } from "./player-games.js";
import { drawRow } from "./rows.js";

/** @import { Lobby } from "#api" */

const POLL_MS = 3_000;

export function mountLobby() {
  const parts = [showIdentity, showOpenGames, showPlayerGames, showOwnGames, mountLeaders()];
  return async (/** @type {URLSearchParams} */ _address, /** @type {AbortSignal} */ signal) => {
    await Promise.all(parts.map((showPart) => showPart(signal)));
  };
}

/** @param {AbortSignal} signal */
async function showOpenGames(signal) {
  while (!signal.aborted) {
    if (!document.hidden) {
      const { games } = await call("get", "/lobby", { signal, expectedMs: 0 });
      setChildren($("open-games"), games.map(drawOpenGame));
      $("no-open-games").hidden = games.length > 0;
    }
    await pause(POLL_MS, signal);
  }
}

/** @param {Lobby["games"][number]} game */
function drawOpenGame(game) {
  const mark = other(game.free_seat ?? "O");
  const obstacle = seatIn(game.id) ? "Yours" : game.rated && !player() && "Needs a kept name";
  return drawRow({
    href: `#game=${game.id}`,
    who: [el("bdi", {}, game.names[mark] ?? "Anonymous"), ...drawTag(game, mark)],
    kind: kindText(game),
    state: obstacle || "Join",
    isUrgent: !obstacle,
  });
}
