// The button that plays a game again from one of its moves.

import { markAt } from "../board/cells.js";
import { playedMark } from "../client/standing.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, setText, show } from "../ui/dom.js";
import { sameOpponent, startGame } from "./start.js";

/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showRetry(viewer) {
  const tryAgain = () => {
    const [{ game }, kept] = [viewer, keptMoves(viewer) ?? 0];
    const settings = sameOpponent(game, markAt(kept, game.setup));
    return startGame({ ...settings, moves: game.moves.slice(0, kept) });
  };
  onPress("try-again", () => whileBusy($("try-again"), tryAgain), viewer.signal);
  viewer.watch(() => {
    const kept = keptMoves(viewer);
    const allowsRetry = (viewer.allowsReview || viewer.live.isCopy) && !viewer.game.puzzle;
    show($("try-again"), allowsRetry && kept !== undefined);
    setText($("retry-place"), ` from move ${(kept ?? 0) + 1}`);
  });
}

/**
 * How many moves a new try keeps. The loser goes back to their last fair chance. Before that, one's
 * own move on show is played again, and the other side's is answered.
 * @param {Viewer} viewer
 */
function keptMoves({ game, live, ply, insights }) {
  const mark = playedMark(game, live.seat);
  const isOwn = (/** @type {number} */ move) => !mark || markAt(move - 1, game.setup) === mark;
  const lastChance = insights.review.value?.retry_from;
  if (lastChance && ply >= lastChance && isOwn(lastChance)) return lastChance - 1;
  if (ply === game.moves.length) return undefined;
  if (ply > 0 && isOwn(ply)) return ply - 1;
  return isOwn(ply + 1) ? ply : ply + 1;
}
