// The links that bring a friend or a spectator to a game, and the name that they see.

import { other } from "../board/cells.js";
import { call, send } from "../client/api.js";
import { forgetSeat } from "../client/seats.js";
import { onPress, run, whileBusy } from "../ui/alerts.js";
import { $, show } from "../ui/dom.js";
import { onPressCopy } from "../ui/files.js";
import { leaveFor } from "../ui/leaving.js";
import { prefer, preferences } from "./preferences.js";

/** @import { LiveGame } from "../client/live-game.js" */
/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showSharing(viewer) {
  const { live, signal } = viewer;
  const { game, seat } = live;
  // A token travels after the `#`, which browsers send to no server and no log.
  const token = seat?.friendToken && { [other(seat.mark)]: seat.friendToken };
  $("invite-link", HTMLInputElement).value = link({ game: game.id, ...token });
  $("watch-link", HTMLInputElement).value = link({ watch: game.id });
  $("own-name", HTMLInputElement).value = preferences().name;
  $("listed").hidden = !seat?.isListed;
  onPressCopy("copy-invite", "invite-link", signal);
  onPressCopy("copy-watch", "watch-link", signal);
  onPress("cancel-game", () => whileBusy($("cancel-game"), () => cancel(live)), signal);
  const onSubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    run(() => giveName(live));
  };
  $("naming").addEventListener("submit", onSubmit, { signal });

  viewer.watch(() => {
    const { status, moves, names, opponent } = live.game;
    const mark = live.canAct ? live.seat?.mark : undefined;
    show($("invitation"), mark && (status === "waiting" || (token && moves.length < 2)));
    show($("cancel-game"), status === "waiting");
    const isNameless = mark && opponent === "human" && !token && !names?.[mark];
    show($("naming"), isNameless && status === "playing" && moves.length < 4);
  });
}

/** @param {Record<string, string>} fields */
function link(fields) {
  return new URL(`#${new URLSearchParams(fields)}`, location.href).href;
}

/** @param {LiveGame} live */
async function cancel({ game: { id }, seat, signal }) {
  await send("delete", "/games/{id}", { id, token: seat?.token, signal });
  forgetSeat(id);
  $("to-play", HTMLAnchorElement).hash = "play";
  leaveFor("lobby");
}

/**
 * Joining again with the same token names a seat that has no name.
 * @param {LiveGame} live
 */
async function giveName({ game: { id }, seat, signal }) {
  const name = $("own-name", HTMLInputElement).value.trim();
  if (!name) throw new Error("Type the name that your opponent should see.");
  await call("post", "/games/{id}/join", { id, body: { name, token: seat?.token }, signal });
  prefer({ name });
}
