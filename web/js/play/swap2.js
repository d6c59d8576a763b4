// The card that leads both players through a Swap2 opening.

import { markAt } from "../board/cells.js";
import { meantFor } from "../client/changes.js";
import { onPress } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";

/** @import { Choice, Game } from "#api" */
/** @import { Viewer } from "./viewer.js" */

/** @type {Choice[]} */
const CHOICES = ["X", "O", "place"];
/** What was chosen stays up until each side has moved after the longest opening. */
const REASON_PLIES = 6;

/** @param {Viewer} viewer */
export function showSwap2(viewer) {
  const { live, signal } = viewer;
  for (const choice of CHOICES) {
    const choose = () => live.change(meantFor({ kind: "choice", choice }, live.game));
    onPress(`choose-${choice}`, choose, signal);
  }
  viewer.watch(() => {
    const { opening, moves, you } = live.game;
    const reason = moves.length <= REASON_PLIES && !viewer.isOver && outcome(live.game);
    const text = [reason, task(live.game)].filter(Boolean).join(" ");
    show($("swap2"), text && !live.isGone);
    setText($("swap2-text"), text);
    for (const choice of CHOICES) {
      const isMine = live.canAct && opening?.actor === you;
      show($(`choose-${choice}`), isMine && opening?.choices.includes(choice));
      enable($(`choose-${choice}`), live.pending.length === 0);
    }
  });
}

/** @param {Game} game */
function outcome({ opening, you, names }) {
  if (!opening?.taken) return opening?.reason;
  const { taken, reason } = opening;
  if (!you) return reason ?? `${names[taken] ?? "The chooser"} took ${taken}.`;
  if (taken === you) return `You took ${taken}.`;
  return `${reason ?? `Your opponent took ${taken}.`} You play ${you}.`;
}

/** @param {Game} game */
function task({ opening, moves, you: mark }) {
  if (!opening?.actor) return "";
  const stones = moves.length < 3 ? "three stones" : "two more stones";
  if (opening.actor !== mark) {
    const who = mark ? "Your opponent" : `The player seated as ${opening.actor}`;
    return `${who} ${opening.awaits === "stone" ? `places ${stones}` : "chooses a side"}.`;
  }
  if (opening.awaits === "choice") return "Which side would you rather have? O moves next.";
  return `Place ${stones}, for both sides: ${markAt(moves.length)} is next. Your opponent then picks a side, so keep it even.`;
}
