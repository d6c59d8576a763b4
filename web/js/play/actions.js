// The buttons of a game against the computer, and resigning from any game.

import { isTicTacToe } from "../board/cells.js";
import { meantFor } from "../client/changes.js";
import { player } from "../client/player.js";
import { firstMark, playedMark } from "../client/standing.js";
import { ask, onPress, run, whileBusy } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";
import { prefer } from "./preferences.js";
import { sameClock, sameOpponent, startGame, TOP_LEVEL } from "./start.js";

/** @import { Settings } from "#api" */
/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showActions(viewer) {
  const { live, signal } = viewer;
  const values = $("values", HTMLInputElement);
  const resign = async () => {
    const { game } = live;
    if (game.puzzle) {
      if (await ask("Give this puzzle up?", "Give up")) await live.change({ kind: "resign" });
    } else if (!game.can_abort) {
      if (await ask(`Resign this ${game.rated ? "rated " : ""}game?`, "Resign"))
        await live.change({ kind: "resign" });
    } else if (await ask("Call this game off? Nobody wins or loses.", "Call off")) {
      // With its version, since after the opponent's move it could count as a loss.
      await live.change(meantFor({ kind: "callOff" }, game));
    }
  };
  const undo = async () => {
    const question = "Take the last move back? The game’s ending and its review will be lost.";
    const isEnding = viewer.isOver && !live.game.puzzle;
    if (!isEnding || (await ask(question, "Undo"))) await live.change({ kind: "undo" });
  };
  const playAgain = (/** @type {Settings} */ change = {}) =>
    startGame({
      ...sameOpponent(live.game, firstMark(live.game)),
      opening: live.game.opening?.rule,
      clock: sameClock(live.game),
      rated: (live.game.rated && Boolean(player())) || undefined,
      ...change,
    });
  const levelUp = () => {
    const level = (live.game.level ?? 0) + 1;
    prefer({ opponent: "", level });
    return playAgain({ level });
  };
  onPress("undo", undo, signal);
  onPress(
    "study-game",
    () => (location.hash = `study=${live.game.id}&at=${studiedPly(viewer)}`),
    signal,
  );
  onPress("hint", () => viewer.toggleHint(), signal);
  onPress("resign", resign, signal);
  onPress("play-again", () => whileBusy($("play-again"), playAgain), signal);
  onPress("level-up", () => whileBusy($("level-up"), levelUp), signal);
  values.addEventListener("change", () => run(() => viewer.setShowsValues(values.checked)), {
    signal,
  });
  viewer.setShowsValues(values.checked);
  viewer.watch(() => render(viewer));
}

/**
 * The move on show, or for a puzzle that was given up, where it began.
 * @param {Viewer} viewer
 */
function studiedPly({ game: { puzzle, status, moves }, ply }) {
  return puzzle && status === "resigned"
    ? moves.length - 2 * (puzzle.win_in - puzzle.moves_left)
    : ply;
}

/** @param {Viewer} viewer */
function render(viewer) {
  const { game, live, isOver } = viewer;
  const { level, puzzle } = game;
  const isSolo = live.seat && !live.seat.isImported && game.opponent !== "human";
  const hasEnded = isOver || live.isGone;
  const isWon = isOver && game.winner === playedMark(game, live.seat);
  const canLevelUp = isWon && level && level < TOP_LEVEL;
  show(
    $("undo"),
    isSolo &&
      !live.isGone &&
      !game.rated &&
      puzzle?.state !== "solved" &&
      (!isOver || game.can_undo),
  );
  enable($("undo"), live.canAct && (game.can_undo || live.pendingCell));
  $("undo").classList.toggle("primary", puzzle?.state === "failed");
  show($("hint"), isSolo && !hasEnded && !game.rated && !game.opening?.actor);
  enable($("hint"), puzzle?.state !== "failed");
  setText($("hint"), viewer.isHintAwaited ? "Thinking…" : "Hint");
  $("hint").ariaBusy = String(viewer.isHintAwaited);
  $("hint").ariaPressed = String(Boolean(viewer.hint));
  show($("resign"), live.canAct && game.status === "playing");
  setText($("resign"), puzzle ? "Give up" : game.can_abort ? "Call off" : "Resign");
  show($("study-game"), viewer.allowsReview && (isOver || live.seat?.isImported));
  show($("play-again"), isSolo && hasEnded && !puzzle);
  $("play-again").classList.toggle("primary", !canLevelUp);
  show($("level-up"), canLevelUp);
  setText($("level-up"), `Try level ${(level ?? 0) + 1}`);
  show($("values-field"), viewer.allowsValues);
  show($("values-key"), viewer.allowsValues && viewer.showsValues && !isTicTacToe(game.variant));
}
