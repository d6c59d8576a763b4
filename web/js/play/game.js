// Puts one game on show. Each part wires itself for as long as the game stays open.

import { Board } from "../board/board.js";
import { hasStones } from "../board/cells.js";
import { Stepper } from "../board/stepper.js";
import { showPuzzle } from "../puzzles/puzzle.js";
import { complain, run } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { showActions } from "./actions.js";
import { showChallenge } from "./challenge.js";
import { showCopy } from "./copy.js";
import { showMoves } from "./moves.js";
import { showNews } from "./news.js";
import { showOffers } from "./offers.js";
import { showPlayers } from "./players.js";
import { showReason } from "./reason.js";
import { showReview } from "./review.js";
import { showRetry } from "./retry.js";
import { showRulebook } from "./rulebook.js";
import { sceneOf } from "./scene.js";
import { showSharing } from "./sharing.js";
import { showSwap2 } from "./swap2.js";
import { Viewer } from "./viewer.js";

/** @import { LiveGame } from "../client/live-game.js" */

const PARTS = [
  showBoard,
  showStepper,
  showPlayers,
  showCopy,
  showPuzzle,
  showChallenge,
  showSwap2,
  showOffers,
  showReason,
  showActions,
  showRetry,
  showReview,
  showMoves,
  showRulebook,
  showSharing,
  showNews,
];

/** @param {LiveGame} live */
export function showGame(live) {
  const viewer = new Viewer(live);
  $("game").hidden = false;
  $("game").classList.toggle("with-stones", hasStones(live.game.variant));
  for (const showPart of PARTS) showPart(viewer);
  live.resend().catch(complain);
  live.follow(complain);
}

/** @param {Viewer} viewer */
function showBoard(viewer) {
  const { live } = viewer;
  const board = new Board($("board"), (cell) => {
    const isForbidden = viewer.isPresent && live.game.forbidden.some((foul) => foul.cell === cell);
    viewer.pointAt(isForbidden ? cell : undefined);
    if (viewer.isPresent) run(() => live.move(cell));
    else if (!viewer.isOver) viewer.goTo(viewer.game.moves.length);
  });
  viewer.watch(() => {
    $("game").classList.toggle("at-play", viewer.isPresent && !viewer.isOver);
    board.show(sceneOf(viewer));
  });
}

/** @param {Viewer} viewer */
function showStepper(viewer) {
  const stepper = new Stepper($("steps"), (index) =>
    viewer.line ? viewer.explore(viewer.line, index + 1) : viewer.goTo(index),
  );
  viewer.watch(() => {
    const { line, ply, game } = viewer;
    if (line)
      stepper.show(
        line.shown - 1,
        line.cells.length - 1,
        `Line: ${line.shown} of ${line.cells.length}`,
      );
    else
      stepper.show(
        ply,
        game.moves.length,
        ply ? `Move ${ply} of ${game.moves.length}` : "The start",
      );
  });
  stepper.followKeys(() => !$("play").hidden, viewer.signal);
}
