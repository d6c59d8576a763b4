// Wires the page up, and shows the screen that the address names after its `#`.

import { latestOnly } from "./client/api.js";
import { shareDuty } from "./client/duty.js";
import { pollSeats } from "./client/polling.js";
import { mountCalls } from "./lobby/calls.js";
import { mountLobby } from "./lobby/lobby.js";
import { mountImport } from "./play/import.js";
import { mountPlay } from "./play/play.js";
import { mountSetup } from "./play/setup.js";
import { mountStudy } from "./study/screen.js";
import { complain, mountAlerts, notify, run } from "./ui/alerts.js";
import { $ } from "./ui/dom.js";
import { confirmLeaving, confirmUnloading, DeadEnd } from "./ui/leaving.js";
import { setTitle } from "./ui/title.js";
import { mountWorkshop } from "./workshop/workshop.js";

mountAlerts();
mountSetup();
mountImport();
const showCalls = mountCalls();
const play = mountPlay(showCalls);
const screens = {
  play: { section: "play", open: play.openGame },
  puzzles: { section: "play", open: play.openPuzzle },
  lobby: { section: "lobby", open: mountLobby() },
  study: { section: "study", open: mountStudy() },
  workshop: { section: "workshop", open: mountWorkshop() },
};
const nextVisit = latestOnly();

function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [, screen] = Object.entries(screens).find(([name]) => address.has(name)) ?? [];
  const shown = screen ?? screens.play;
  for (const [name, each] of Object.entries(screens)) {
    $(each.section).hidden = each.section !== shown.section;
    $(`to-${name}`).ariaCurrent = each === shown ? "page" : null;
    if (each === shown) setTitle({ screen: $(`to-${name}`).innerText });
  }
  scrollTo(0, 0);
  showCalls();
  run(() => shown.open(address, nextVisit()).catch(turnBack));
}

/** @param {unknown} error */
function turnBack(error) {
  if (!(error instanceof DeadEnd)) throw error;
  history.replaceState(null, "", "#lobby");
  route();
  notify(error.message, "neutral");
}

addEventListener("hashchange", async ({ oldURL }) => {
  if ($("question", HTMLDialogElement).open) return;
  if (await confirmLeaving()) route();
  else history.replaceState(null, "", oldURL);
});
addEventListener("beforeunload", confirmUnloading);
route();
shareDuty((signal) => pollSeats(signal, complain));
