// The way back to the games that only this browser knows to be the person's.

import { lookUp } from "../client/games.js";
import { player } from "../client/player.js";
import { hasCopy, isAwaited, seats } from "../client/seats.js";
import { onRemembered } from "../client/storage.js";
import { removeCopy } from "../play/copy.js";
import { onPress, run } from "../ui/alerts.js";
import { $, el, setChildren, setText, show } from "../ui/dom.js";
import { drawRow, rowOf } from "./rows.js";

/** @import { Seat } from "../client/seats.js" */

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
    const own = seats().filter((seat) => seat.token || seat.isGone);
    const others = own.filter((seat) => hasCopy(seat) && !isAwaited(seat));
    const shown = [...own.filter(isAwaited), ...others.slice(0, most)];
    setChildren(
      $("own-games"),
      shown.flatMap((seat) => drawSeat(seat) ?? []),
    );
    show($("own-games-title"), player() && shown.length > 0);
    show($("no-own-games"), !player() && shown.length === 0);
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

/** @param {Seat} seat */
function drawSeat(seat) {
  const { id, summary, isGone } = seat;
  if (!summary) return undefined;
  const row = rowOf(id, summary, seat);
  if (!isGone) return drawRow(row);
  const item = drawRow({
    ...row,
    href: `#game=${id}`,
    state: "Not on the server.",
    isUrgent: false,
  });
  const remove = el(
    "button",
    { class: "small", "aria-label": `Remove the game: ${row.kind}` },
    "Remove",
  );
  remove.addEventListener("click", () => run(() => removeCopy(id)));
  item.append(remove);
  return item;
}
