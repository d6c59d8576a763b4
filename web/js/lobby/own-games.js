// The way back to the games that this browser has a seat in.

import { actor } from "../board/cells.js";
import { call, unless } from "../client/api.js";
import { sitInRematch } from "../client/games.js";
import { forgetSeat, isLive, saveSeat, seatIn, seats, summaryOf } from "../client/seats.js";
import { $, el, setChildren } from "../ui/dom.js";
import { clockName, opponentName, statusText, variantName } from "../ui/words.js";

/** @import { Variant } from "#api" */
/** @import { Seat } from "../client/seats.js" */

const MOST_ENDED = 10;

/**
 * Shows the games as they were last seen, then asks after those that someone else can change.
 * @param {AbortSignal} signal
 */
export async function showOwnGames(signal) {
  render();
  for (const { id, summary } of seats()) {
    if (summary && !isLive(summary)) continue;
    const game = await unless("game_not_found", call("get", "/games/{id}", { id, signal }));
    const seat = seatIn(id);
    if (!game || !seat) forgetSeat(id);
    else saveSeat({ ...seat, summary: summaryOf(game) });
    if (seat && game?.next_game) sitInRematch(seat, game.next_game);
    render();
  }
}

function render() {
  const all = seats().flatMap(({ summary, ...seat }) =>
    summary && !seat.puzzle ? [{ ...seat, summary }] : [],
  );
  const others = all.filter(({ summary }) => {
    const { moves, expires_at } = summary;
    return !isLive(summary) && moves.length > 0 && Date.parse(expires_at) > Date.now();
  });
  const shown = [...all.filter(({ summary }) => isLive(summary)), ...others.slice(0, MOST_ENDED)];
  setChildren($("own-games"), shown.map(ownGameRow));
  $("no-own-games").hidden = shown.length > 0;
}

/** @param {Seat & Required<Pick<Seat, "summary">>} seat */
function ownGameRow({ id, mark, summary, unsent, isImported }) {
  const opponent = summary.status === "waiting" ? "Your invitation" : opponentName(summary, mark);
  const state = unsent?.length
    ? "Your move is not sent yet."
    : statusText(summary, isImported ? undefined : mark);
  const needsMe = isLive(summary) && actor(summary) === mark;
  return gameRow(id, isImported ? "A pasted game" : opponent, summary, state, needsMe);
}

/**
 * @param {string} id
 * @param {string} name
 * @param {{ variant: Variant, clock?: { initial_ms: number, increment_ms: number } | null }} game
 * @param {string} state
 * @param {boolean} isUrgent
 */
export function gameRow(id, name, { variant, clock }, state, isUrgent) {
  const kind = `${variantName(variant)}${clock ? ` · ${clockName(clock)}` : ""}`;
  const parts = [
    el("bdi", {}, name),
    el("span", { class: "kind" }, kind),
    el("span", { class: "state" }, state),
  ];
  return el("li", {}, el("a", { href: `#game=${id}`, class: isUrgent ? "urgent" : "" }, ...parts));
}
