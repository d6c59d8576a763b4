// Keeps this browser's games in the lobby, whichever screen is on show, and says when one is joined.
// The server lists a game only while its creator asks after it.

import { pause } from "../client/api.js";
import { lookUp } from "../client/games.js";
import { isAwaited, seats } from "../client/seats.js";
import { complain } from "../ui/alerts.js";
import { $, el } from "../ui/dom.js";
import { setTitle } from "../ui/title.js";

/** Well within the 30 seconds that a listed game allows for a first move. */
const POLL_MS = 4_000;

export async function keepListed() {
  const { signal } = new AbortController();
  addEventListener("hashchange", () => {
    $("joined").replaceChildren();
    setTitle({ call: "" });
  });
  for (;;) {
    // Taken before the pause, since the open game may hear of the join first.
    const waiting = seats().filter(isWaitingInLobby);
    await pause(POLL_MS, signal);
    for (const { id } of waiting) {
      const game = await lookUp(id, signal).catch(complain);
      if (game?.status === "playing" && location.hash !== `#game=${id}`) callTo(id);
    }
  }
}

/** @param {import("../client/seats.js").Seat} seat */
function isWaitingInLobby(seat) {
  return seat.isListed && isAwaited(seat) && seat.summary?.status === "waiting";
}

/** @param {string} id */
function callTo(id) {
  const link = el("a", { href: `#game=${id}` }, "Go to it");
  $("joined").replaceChildren("Someone has joined your game. ", link);
  setTitle({ call: "Someone has joined" });
}
