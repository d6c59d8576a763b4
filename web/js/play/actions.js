// The buttons of a game against the computer, and resigning from any game.

import { isTicTacToe } from "../board/cells.js";
import { ask, onPress, run, whileBusy } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";
import { prefer } from "./preferences.js";
import { sameOpponent, startGame, TOP_LEVEL } from "./start.js";

/** @import { Settings } from "#api" */
/** @import { LiveGame } from "../client/live-game.js" */
/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showActions(viewer) {
  const { live, signal } = viewer;
  const values = $("values", HTMLInputElement);
  const resign = async () => {
    const { version } = live.game;
    if (!canCallOff(live)) {
      if (await ask("Resign this game?", "Resign")) await live.change({ kind: "resign" });
    } else if (await ask("Call this game off? Nobody wins or loses.", "Call off")) {
      // With its version, since after the opponent's move it could count as a loss.
      await live.change({ kind: "callOff", version });
    }
  };
  const playAgain = (/** @type {Settings} */ change = {}) =>
    startGame({
      ...sameOpponent(live.game, live.seat?.mark ?? "X"),
      opening: live.game.opening?.rule,
      ...change,
    });
  const levelUp = () => {
    const level = (live.game.level ?? 0) + 1;
    prefer({ opponent: "", level });
    return playAgain({ level });
  };
  onPress("undo", () => live.change({ kind: "undo" }), signal);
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
 * Whether it is sure that not both have moved, in a game that one of them joined.
 * @param {LiveGame} live
 */
function canCallOff({ game: { moves, opening, clock }, seat }) {
  if (!seat?.isByInvitation || seat.hasTakenBack) return false;
  if (opening) return moves.length < 3 || (moves.length === 3 && opening.awaits === "choice");
  return moves.length < 2 || Boolean(clock?.first_move_ms);
}

/** @param {Viewer} viewer */
function render(viewer) {
  const { game, live, isOver } = viewer;
  const { level, puzzle } = game;
  const isSolo = live.seat && game.opponent !== "human";
  const hasEnded = isOver || live.isGone;
  const isWon = isOver && game.winner === live.seat?.mark && !live.seat?.isImported;
  const canLevelUp = isWon && level && level < TOP_LEVEL;
  show($("undo"), isSolo && !live.isGone && puzzle?.state !== "solved");
  enable($("undo"), live.canAct && (game.can_undo || live.pendingCell));
  $("undo").classList.toggle("primary", puzzle?.state === "failed");
  show($("hint"), isSolo && !hasEnded && !game.opening?.actor);
  enable($("hint"), puzzle?.state !== "failed");
  setText($("hint"), viewer.isHintAwaited ? "Thinking…" : "Hint");
  $("hint").ariaBusy = String(viewer.isHintAwaited);
  $("hint").ariaPressed = String(Boolean(viewer.hint));
  show($("resign"), live.canAct && game.status === "playing" && !puzzle);
  setText($("resign"), canCallOff(live) ? "Call off" : "Resign");
  show($("play-again"), isSolo && hasEnded && !puzzle);
  $("play-again").classList.toggle("primary", !canLevelUp);
  show($("level-up"), canLevelUp);
  setText($("level-up"), `Try level ${(level ?? 0) + 1}`);
  show($("values-field"), viewer.allowsValues);
  show($("values-key"), viewer.allowsValues && viewer.showsValues && !isTicTacToe(game.variant));
}
