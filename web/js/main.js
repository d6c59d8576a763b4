// Wires the page up, and shows the screen that the address names after its `#`.

import { latestOnly } from "./client/api.js";
import { shareDuty } from "./client/duty.js";
import { followPlayer } from "./client/player-stream.js";
import { account, onOtherPlayer } from "./client/player.js";
import { pollSeats } from "./client/polling.js";
import { mountCalls } from "./lobby/calls.js";
import { mountLobby } from "./lobby/lobby.js";
import { mountImport } from "./play/import.js";
import { mountPlay } from "./play/play.js";
import { mountSetup } from "./play/setup.js";
import { signIn } from "./players/keys.js";
import { openProfile } from "./players/profile.js";
import { mountStudy } from "./study/screen.js";
import { complain, mountAlerts, notify, run } from "./ui/alerts.js";
import { $ } from "./ui/dom.js";
import { confirmLeaving, confirmUnloading, DeadEnd } from "./ui/leaving.js";
import { setTitle } from "./ui/title.js";
import { mountWorkshop } from "./workshop/workshop.js";

/**
 * @typedef {object} Screen
 * @property {string} section
 * @property {string} tab Its link in the header.
 * @property {(address: URLSearchParams, signal: AbortSignal) => Promise<void>} open
 */

mountAlerts();
mountSetup();
mountImport();
const showCalls = mountCalls();
const play = mountPlay(showCalls);
/** @type {{ play: Screen } & Record<string, Screen>} */
const screens = {
  play: { section: "play", tab: "to-play", open: play.openGame },
  puzzles: { section: "play", tab: "to-puzzles", open: play.openPuzzle },
  lobby: { section: "lobby", tab: "to-lobby", open: mountLobby() },
  player: { section: "profile", tab: "to-lobby", open: openProfile },
  study: { section: "study", tab: "to-study", open: mountStudy() },
  workshop: { section: "workshop", tab: "to-workshop", open: mountWorkshop() },
};
const nextVisit = latestOnly();

function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const key = address.get("key");
  if (key !== null) {
    // The key must not stay in the address bar, or in this tab's history.
    showLobby();
    return void run(() => signIn(key));
  }
  const [, screen] = Object.entries(screens).find(([name]) => address.has(name)) ?? [];
  const shown = screen ?? screens.play;
  for (const { section, tab } of Object.values(screens)) {
    $(section).hidden = section !== shown.section;
    $(tab).ariaCurrent = tab === shown.tab ? "page" : null;
  }
  setTitle({ screen: $(shown.tab).innerText });
  scrollTo(0, 0);
  showCalls();
  run(() => shown.open(address, nextVisit()).catch(turnBack));
}

/** @param {unknown} error */
function turnBack(error) {
  if (!(error instanceof DeadEnd)) throw error;
  showLobby();
  notify(error.message, "neutral");
}

function showLobby() {
  history.replaceState(null, "", "#lobby");
  route();
}

/** Some tab has signed in or out, or the key has stopped working. */
function changePlayer() {
  const isClosed = play.closePlayersGame();
  if (isClosed && !$("play").hidden) showLobby();
  else if (!$("lobby").hidden || !$("profile").hidden) route();
  else showCalls();
  if (account()?.isRefused) notify("Your key no longer works, so you are a guest for now.");
}

addEventListener("hashchange", async ({ oldURL }) => {
  if ($("question", HTMLDialogElement).open) return;
  if (await confirmLeaving()) route();
  else history.replaceState(null, "", oldURL);
});
addEventListener("beforeunload", confirmUnloading);
route();
onOtherPlayer(changePlayer);
shareDuty((signal) => {
  pollSeats(signal, complain);
  followPlayer(signal, complain);
});
