// The links that bring a friend or a spectator to a game, and the name that they see.

import { call, send, unless } from "../client/api.js";
import { forgetSeat, tokenFor } from "../client/seats.js";
import { onPress, onSubmit, whileBusy } from "../ui/alerts.js";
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
  $("invite-link", HTMLInputElement).value = link({ game: game.id });
  $("watch-link", HTMLInputElement).value = link({ watch: game.id });
  $("own-name", HTMLInputElement).value = preferences().name;
  $("listed").hidden = !seat?.isListed;
  onPressCopy("copy-invite", "invite-link", signal);
  onPressCopy("copy-watch", "watch-link", signal);
  for (const id of ["cancel-game", "withdraw-challenge"]) {
    onPress(id, () => whileBusy($(id), () => cancel(live)), signal);
  }
  onSubmit("naming", () => giveName(live), signal);

  viewer.watch(() => {
    const { status, moves, names, opponent, challenge } = live.game;
    const mark = live.canAct ? live.game.you : undefined;
    show($("invitation"), mark && status === "waiting" && !challenge);
    const isNameless = mark && opponent === "human" && !names?.[mark];
    show($("naming"), isNameless && status === "playing" && moves.length < 4);
  });
}

/** @param {Record<string, string>} fields */
function link(fields) {
  return new URL(`#${new URLSearchParams(fields)}`, location.href).href;
}

/** @param {LiveGame} live */
async function cancel({ game: { id }, seat, signal }) {
  // It is gone already if the answer to an earlier try was lost.
  await unless(
    "game_not_found",
    send("delete", "/games/{id}", { id, token: tokenFor(seat), signal }),
  );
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
