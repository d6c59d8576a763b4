// The card of a challenge that awaits its answer.

import { isChallenged } from "../client/standing.js";
import { onPress } from "../ui/alerts.js";
import { $, el, enable, setChildren, show } from "../ui/dom.js";
import { drawOpponent } from "../ui/names.js";
import { kindText } from "../ui/words.js";

/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showChallenge(viewer) {
  const { live, signal } = viewer;
  onPress("accept-challenge", () => live.change({ kind: "takeUp" }), signal);
  onPress("decline-challenge", () => live.change({ kind: "turnDown" }), signal);
  viewer.watch(() => {
    const { game } = live;
    const you = live.canAct && game.status === "waiting" && game.challenge && game.you;
    show($("challenge"), you);
    if (!you) return;
    const [name, isAsked] = [drawOpponent(game, you), isChallenged(game)];
    const words = isAsked ? [...name, " challenges you."] : ["You have challenged ", ...name, "."];
    const terms = el("span", { class: "quiet" }, `${kindText(game)} · You play ${you}`);
    setChildren($("challenge-text"), [el("b", {}, ...words), terms]);
    for (const id of ["accept-challenge", "decline-challenge"]) {
      show($(id), isAsked);
      enable($(id), live.pending.length === 0);
    }
    show($("withdraw-challenge"), !isAsked);
  });
}
