// Keeps the copies of a guest's games current, by asking after each in which someone else may act.
// That also keeps a listed game in the lobby.

import { pause } from "./api.js";
import { lookUp } from "./games.js";
import { LiveGame } from "./live-game.js";
import { isAwaited, seats } from "./seats.js";

/** @import { Seat } from "./seats.js" */

/** Well within the 30 seconds that a listed game allows for a first move. */
const POLL_MS = 4_000;
/** For this long after the end, the opponent may well offer a rematch. */
const AFTERMATH_MS = 300_000;

/**
 * Each round asks after every game in which time matters, and after one of the others.
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} onError
 */
export async function pollSeats(signal, onError) {
  for (let round = 0; !signal.aborted; round += 1) {
    await pause(POLL_MS, signal);
    const watched = seats().filter(
      (seat) => seat.token && seat.id !== LiveGame.followed && mayChange(seat),
    );
    const slow = watched.filter((seat) => !isUrgent(seat));
    const due = watched.filter((seat) => isUrgent(seat) || seat === slow[round % slow.length]);
    for (const { id } of due) await lookUp(id, signal).catch(onError);
  }
}

/** @param {Seat} seat */
export function mayChange(seat) {
  const { summary, isGone } = seat;
  if (isGone || !summary) return !isGone;
  if (isAwaited(seat) || summary.offer) return true;
  const isRecent = Date.now() - Date.parse(summary.ended_at ?? "") < AFTERMATH_MS;
  return summary.opponent === "human" && isRecent && !summary.next_game;
}

/** @param {Seat} seat */
function isUrgent(seat) {
  const { summary } = seat;
  return !summary || Boolean(summary.offer || (summary.clock && isAwaited(seat)));
}
