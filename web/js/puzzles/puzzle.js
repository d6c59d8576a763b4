// The card that sets a puzzle's task and keeps the score.

import { $, setText, show } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { progress, recordHelp, recordSolved, today } from "./progress.js";

/** @import { Game, Mark } from "#api" */
/** @import { Viewer } from "../play/viewer.js" */

const FAILURES = {
  defence: "The defence holds against that move.",
  no_threat: "That move threatens no win in time.",
};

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
    setText($("puzzle-task"), task(puzzle, viewer.game.you ?? "X", viewer.game.status));
    setText($("streak"), `${streak}`);
    setText($("best-streak"), `${bestStreak}`);
    setText($("daily-streak"), `${days}`);
    setText($("solved-count"), `${solved.length}`);
    show($("next-puzzle"), true);
    setText($("next-puzzle"), viewer.isUnsolved ? "Skip" : "Next puzzle");
    $("next-puzzle").classList.toggle("primary", !viewer.isUnsolved);
  });
}

/**
 * @param {NonNullable<Game["puzzle"]>} puzzle
 * @param {Mark} mark
 * @param {Game["status"]} status
 */
function task({ id, state, win_in, moves_left, failed_by }, mark, status) {
  if (state === "solved") return "You found the win.";
  if (status === "resigned") return `${mark} could win in ${win_in} moves. Study it to see how.`;
  if (state === "failed") {
    const why = failed_by ? FAILURES[failed_by] : "That move does not win.";
    return `${why} Undo it, and look again.`;
  }
  if (moves_left < win_in) return `Go on: win in ${count(moves_left, "more move")}.`;
  const again = progress().solved.includes(id) ? " You have solved this one before." : "";
  return `Play ${mark} and win in ${win_in} moves.${again}`;
}
