// The card that leads both players through a Swap2 opening.

import { markAt } from "../board/cells.js";
import { onPress } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";

/** @import { Choice, Game, Mark } from "#api" */
/** @import { Viewer } from "./viewer.js" */

/** @type {Choice[]} */
const CHOICES = ["X", "O", "place"];
/** The computer's reason for its choice stays up until the first move after the longest opening. */
const REASON_PLIES = 6;

/** @param {Viewer} viewer */
export function showSwap2(viewer) {
  const { live, signal } = viewer;
  for (const choice of CHOICES) {
    const choose = () => live.change({ kind: "choice", choice, version: live.game.version });
    onPress(`choose-${choice}`, choose, signal);
  }
  viewer.watch(() => {
    const { opening, moves } = live.game;
    const reason = moves.length <= REASON_PLIES && !viewer.isOver ? opening?.reason : undefined;
    const text = [reason, task(live.game, live.seat?.mark)].filter(Boolean).join(" ");
    show($("swap2"), text && !live.isGone);
    setText($("swap2-text"), text);
    for (const choice of CHOICES) {
      const isMine = live.canAct && opening?.actor === live.seat?.mark;
      show($(`choose-${choice}`), isMine && opening?.choices.includes(choice));
      enable($(`choose-${choice}`), live.pending.length === 0);
    }
  });
}

/**
 * @param {Game} game
 * @param {Mark | undefined} mark The reader's, unless they only watch.
 */
function task({ opening, moves }, mark) {
  if (!opening?.actor) return "";
  const stones = moves.length < 3 ? "three stones" : "two more stones";
  if (opening.actor !== mark) {
    const who = mark ? "Your opponent" : `The player seated as ${opening.actor}`;
    return `${who} ${opening.awaits === "stone" ? `places ${stones}` : "chooses a side"}.`;
  }
  if (opening.awaits === "choice") return "Which side would you rather have? O moves next.";
  return `Place ${stones}, for both sides: ${markAt(moves.length)} is next. Your opponent then picks a side, so keep it even.`;
}
