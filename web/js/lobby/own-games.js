// The way back to the games that this browser has a seat in.

import { lookUp } from "../client/games.js";
import { hasCopy, isAwaited, seats } from "../client/seats.js";
import { isYourTurn, playedMark } from "../client/standing.js";
import { onRemembered } from "../client/storage.js";
import { removeCopy } from "../play/copy.js";
import { onPress, run } from "../ui/alerts.js";
import { $, el, setChildren, setText, show } from "../ui/dom.js";
import { kindText, opponentName, statusText, timeText } from "../ui/words.js";

/** @import { Seat, Summary } from "../client/seats.js" */

const PAGE = 10;

/**
 * Shows the games as they were last seen, then asks the server after each.
 * @param {AbortSignal} signal
 */
export async function showOwnGames(signal) {
  let most = 0;
  /** @type {Set<string>} */
  const asked = new Set();

  function render() {
    const live = seats().filter(isAwaited);
    const others = seats().filter((seat) => hasCopy(seat) && !isAwaited(seat));
    const shown = [...live, ...others.slice(0, most)];
    setChildren(
      $("own-games"),
      shown.flatMap((seat) => ownGameRow(seat) ?? []),
    );
    $("no-own-games").hidden = shown.length > 0;
    show($("older-games"), others.length > most);
    setText($("older-games"), `Show older games (${others.length - most})`);
    return shown;
  }

  async function showMore() {
    most += PAGE;
    for (const { id } of render().filter((seat) => !asked.has(seat.id))) {
      asked.add(id);
      await lookUp(id, signal);
    }
  }

  onRemembered("seats", render, signal);
  onPress("older-games", showMore, signal);
  await showMore();
}

/**
 * @param {Seat} seat
 */
function ownGameRow(seat) {
  const { id, summary, isImported, isGone } = seat;
  if (!summary) return undefined;
  const opponent =
    summary.status === "waiting" ? "Your invitation" : opponentName(summary, summary.you ?? "X");
  const name = isImported ? "A pasted game" : opponent;
  const standing = statusText(summary, playedMark(summary, seat));
  if (!isGone) {
    const state = hasUnsentMove(seat) ? "Your move is not sent yet." : standing;
    const isUrgent = summary.opponent === "human" && isYourTurn(summary);
    const row = gameRow(id, name, summary, state, isUrgent);
    const isFinished = !summary.turn && summary.status !== "waiting" && summary.moves.length > 0;
    if (isImported || isFinished) row.querySelector("a")?.setAttribute("href", `#study=${id}`);
    return row;
  }
  const row = gameRow(id, name, summary, "Not on the server.", false);
  const label = `Remove the game: ${name}`;
  const remove = el("button", { class: "small", "aria-label": label }, "Remove");
  remove.addEventListener("click", () => run(() => removeCopy(id)));
  row.append(remove);
  return row;
}

/**
 * A move stays with its seat if only its answer was missed.
 * @param {Seat} seat
 */
function hasUnsentMove({ summary, unsent = [] }) {
  const moves = unsent.filter((change) => change.kind === "move");
  return summary?.turn && moves.some(({ cell }) => !summary.moves.includes(cell));
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Parameters<typeof kindText>[0] & Partial<Pick<Summary, "created_at" | "ended_at">>} game
 * @param {string} state
 * @param {boolean} isUrgent
 */
export function gameRow(id, name, game, state, isUrgent) {
  const time = game.ended_at ?? game.created_at;
  const kind = [kindText(game), time && timeText(time)].filter(Boolean).join(" · ");
  const parts = [
    el("bdi", {}, name),
    el("span", { class: "kind" }, kind),
    el("span", { class: "state" }, state),
  ];
  return el("li", {}, el("a", { href: `#game=${id}`, class: isUrgent ? "urgent" : "" }, ...parts));
}
