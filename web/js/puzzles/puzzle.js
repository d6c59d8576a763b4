// The card that sets a puzzle's task and keeps the score.

import { $, setText, show } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { progress, recordHelp, recordSolved, today } from "./progress.js";

/** @import { Game, Mark } from "#api" */
/** @import { Viewer } from "../play/viewer.js" */

/** @param {Viewer} viewer */
export function showPuzzle(viewer) {
  const { seat } = viewer.live;
  for (const id of ["puzzle", "more-puzzles"]) $(id).hidden = !(seat && viewer.game.puzzle);
  $("next-puzzle").hidden = true;
  viewer.watch(() => {
    const { puzzle } = viewer.game;
    if (!seat || !puzzle) return;
    if (puzzle.state === "solved") recordSolved(puzzle.id, seat.day);
    if (puzzle.state === "failed") recordHelp(puzzle.id, "wrong move");
    if (viewer.hint) recordHelp(puzzle.id, "hint");
    const { streak, bestStreak, days, solved } = progress();
    $("puzzle").dataset.state = puzzle.state;
    $("puzzle").dataset.id = puzzle.id;
    setText($("puzzle-title"), seat.day === today() ? "Today’s puzzle" : "Puzzle");
    setText($("puzzle-task"), task(puzzle, seat.mark));
    setText($("streak"), `${streak}`);
    setText($("best-streak"), `${bestStreak}`);
    setText($("daily-streak"), `${days}`);
    setText($("solved-count"), `${solved.length}`);
    show($("next-puzzle"), true);
    setText($("next-puzzle"), puzzle.state === "solved" ? "Next puzzle" : "Skip");
    $("next-puzzle").classList.toggle("primary", puzzle.state === "solved");
  });
}

/**
 * @param {NonNullable<Game["puzzle"]>} puzzle
 * @param {Mark} mark
 */
function task({ state, win_in, moves_left }, mark) {
  if (state === "solved") return "You found the win.";
  if (state === "failed") return "The defence holds against that move. Undo it, and look again.";
  return moves_left < win_in
    ? `Right so far. Win in ${count(moves_left, "more move")}.`
    : `Play ${mark} and win in ${win_in} moves, with a threat each time.`;
}
