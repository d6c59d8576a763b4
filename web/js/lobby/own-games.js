// The way back to the games that this browser has a seat in.

import { actor } from "../board/cells.js";
import { lookUp, sitInRematch } from "../client/games.js";
import { hasCopy, isAwaited, playedMark, seats } from "../client/seats.js";
import { removeCopy } from "../play/copy.js";
import { onPress, run } from "../ui/alerts.js";
import { $, el, setChildren, setText, show } from "../ui/dom.js";
import { clockName, opponentName, statusText, timeText, variantName } from "../ui/words.js";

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
      shown.flatMap((seat) => ownGameRow(seat, render) ?? []),
    );
    $("no-own-games").hidden = shown.length > 0;
    show($("older-games"), others.length > most);
    setText($("older-games"), `Show older games (${others.length - most})`);
    return shown;
  }

  /** @param {Seat} seat */
  async function askAfter(seat) {
    asked.add(seat.id);
    const { next_game } = (await lookUp(seat.id, signal)) ?? {};
    const rematch = next_game && !asked.has(next_game) && sitInRematch(seat, next_game);
    if (rematch) await askAfter(rematch);
  }

  async function showMore() {
    most += PAGE;
    for (const seat of render()) {
      if (!asked.has(seat.id)) await askAfter(seat);
      render();
    }
  }

  onPress("older-games", showMore, signal);
  await showMore();
}

/**
 * @param {Seat} seat
 * @param {() => void} onRemoved
 */
function ownGameRow({ id, mark, summary, unsent, isImported, isGone }, onRemoved) {
  if (!summary) return undefined;
  const opponent = summary.status === "waiting" ? "Your invitation" : opponentName(summary, mark);
  const name = isImported ? "A pasted game" : opponent;
  const standing = statusText(summary, playedMark(summary, { mark, isImported }));
  if (!isGone) {
    const state = unsent?.length ? "Your move is not sent yet." : standing;
    const isUrgent = summary.opponent === "human" && actor(summary) === mark;
    const row = gameRow(id, name, summary, state, isUrgent);
    if (isImported) row.querySelector("a")?.setAttribute("href", `#study=${id}`);
    return row;
  }
  const row = gameRow(id, name, summary, "Not on the server.", false);
  const label = `Remove the game: ${name}`;
  const remove = el("button", { class: "small", "aria-label": label }, "Remove");
  remove.addEventListener("click", () => run(async () => (await removeCopy(id)) && onRemoved()));
  row.append(remove);
  return row;
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Pick<Summary, "variant" | "clock"> & Partial<Summary>} game
 * @param {string} state
 * @param {boolean} isUrgent
 */
export function gameRow(id, name, { variant, clock, created_at, ended_at }, state, isUrgent) {
  const time = ended_at ?? created_at;
  const kind = [variantName(variant), clock && clockName(clock), time && timeText(time)]
    .filter(Boolean)
    .join(" · ");
  const parts = [
    el("bdi", {}, name),
    el("span", { class: "kind" }, kind),
    el("span", { class: "state" }, state),
  ];
  return el("li", {}, el("a", { href: `#game=${id}`, class: isUrgent ? "urgent" : "" }, ...parts));
}
