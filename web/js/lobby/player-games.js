// A player's games, from the server: those that someone waits in, and then the newest first.

import { pause, unless } from "../client/api.js";
import { GameList } from "../client/game-list.js";
import { onPlayerNews } from "../client/player-stream.js";
import { player } from "../client/player.js";
import { isAwaited, seats } from "../client/seats.js";
import { onRemembered } from "../client/storage.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, setChildren, show } from "../ui/dom.js";
import { drawRow, rowOf } from "./rows.js";

const REFRESH_MS = 1_000;

/** @param {AbortSignal} signal */
export async function showPlayerGames(signal) {
  show($("player-games-part"), player());
  if (!player()) return;
  const list = new GameList("me", signal);

  function render() {
    const live = seats().filter((seat) => !seat.token && isAwaited(seat));
    // The page starts a game unasked, which is not yet one of theirs.
    const others = list.entries.filter(
      ({ id, opponent, turn, plies }) =>
        !live.some((seat) => seat.id === id) && !(opponent !== "human" && turn && plies === 0),
    );
    const rows = [
      ...live.flatMap((seat) => (seat.summary ? rowOf(seat.id, seat.summary, seat) : [])),
      ...others.map((entry) => rowOf(entry.id, entry)),
    ];
    setChildren($("player-games"), rows.map(drawRow));
    show($("no-player-games"), list.next === null && rows.length === 0);
    show($("older-player-games"), list.next);
  }

  let isStale = true;
  const readMore = () => list.readMore().then(render);
  onPlayerNews(() => (isStale = true), signal);
  onRemembered("seats", render, signal);
  onPress("older-player-games", () => whileBusy($("older-player-games"), readMore), signal);
  render();
  while (!signal.aborted) {
    if (isStale && !document.hidden) {
      isStale = false;
      // The stream finds out if the token has stopped working.
      await unless("unauthorized", list.refresh());
      render();
    }
    await pause(REFRESH_MS, signal);
  }
}
