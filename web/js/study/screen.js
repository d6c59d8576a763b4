// Opens the study that the address names. Each part wires itself for as long as it stays open.

import { lookUp } from "../client/games.js";
import { copyIn, seatIn } from "../client/seats.js";
import { allowsEngine } from "../play/viewer.js";
import { complain, notify } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { readMoves, startIn } from "./address.js";
import { showBoard } from "./board.js";
import { showComment } from "./comment.js";
import { mountEditor } from "./editor.js";
import { showLines } from "./lines.js";
import { mountPlayOn } from "./play-on.js";
import { showReview } from "./review.js";
import { showRuleChoice } from "./rule-choice.js";
import { savedStudy, showSaving } from "./saving.js";
import { showSolver } from "./solver.js";
import { Study } from "./study.js";
import { showVariations } from "./variations.js";

export function mountStudy() {
  const parts = [
    showBoard,
    showComment,
    showLines,
    showSolver,
    showVariations,
    showReview,
    mountEditor(),
    mountPlayOn(),
    showSaving,
    showRuleChoice,
  ];
  /**
   * @param {URLSearchParams} address
   * @param {AbortSignal} signal
   */
  return async (address, signal) => {
    $("study").ariaBusy = "true";
    const study = await findStudy(address, signal).catch((error) => {
      signal.throwIfAborted();
      complain(error);
      return findStudy(new URLSearchParams("board=15,15,5"), signal);
    });
    for (const showPart of parts) showPart(study);
    $("study").ariaBusy = null;
  };
}

/**
 * An address with no moves or board of its own goes on with what was last studied there.
 * @param {URLSearchParams} asked
 * @param {AbortSignal} signal
 */
async function findStudy(asked, signal) {
  const isWhole = ["moves", "board", "X", "O"].some((name) => asked.has(name));
  const address = (!isWhole && savedStudy(gameId(asked))) || asked;
  if (asked.has("at")) address.set("at", asked.get("at") ?? "");
  const id = gameId(address);
  const game = id ? await lookUp(id, signal) : undefined;
  if (game && !allowsEngine(game)) throw new Error("That game can be studied once it has ended.");
  const seat = id && !game ? seatIn(id) : undefined;
  const copy = seat && copyIn(seat);
  const study = new Study(game ?? copy ?? startIn(address), game, signal);
  study.root.after(copy?.moves ?? []);
  readMoves(study, address);
  if (id && !game) notify("That game has expired or been deleted, so it has no review.", "neutral");
  return study;
}

/** @param {URLSearchParams} address */
function gameId(address) {
  return address.get("study")?.match(/^[\w-]+/)?.[0];
}
