// The shortest game that beats a list, move by move.

import { Board } from "../board/board.js";
import { markAt, TICTACTOE as variant } from "../board/cells.js";
import { markRule } from "../board/rules.js";
import { Stepper } from "../board/stepper.js";
import { $ } from "../ui/dom.js";
import { doubtsAboutList } from "./verdict.js";

/** @import { Loss, Rulebook } from "#api" */

/** @param {Rulebook} rulebook */
export function showLoss(rulebook) {
  const [{ check }, isKnown] = [rulebook, doubtsAboutList(rulebook).length === 0];
  const [loss] = [check?.first.shortest_loss, check?.second.shortest_loss]
    .flatMap((each) => each ?? [])
    .sort((a, b) => a.moves.length - b.moves.length);
  $("loss").hidden = !loss || !isKnown;
  if (!loss || !isKnown) return;
  const { moves, steps, mistake, winning_cells } = loss;
  const board = new Board($("loss-board"));
  const stepper = new Stepper($("loss-steps"), (index) => show(index, caption(loss, index)));
  $("loss-steps").onkeydown = (event) => stepper.onKey(event);
  $("loss-sides").textContent = `The list plays ${markAt(mistake.ply - 1)}.`;
  show(mistake.ply - 1, caption(loss, mistake.ply - 1));

  /**
   * @param {number} index
   * @param {string} words
   */
  function show(index, words) {
    const [pattern, isMistake] = [steps[index]?.pattern, index + 1 === mistake.ply];
    const shape = [...(pattern?.shape.join("") ?? "")];
    board.show({
      variant,
      moves: moves.slice(0, index + 1),
      lit: shape.flatMap((need, place) => (need === "." ? [] : [place + 1])),
      won: index === moves.length - 1 ? winning_cells : [],
      advised: isMistake ? mistake.better : [],
      mistake: isMistake ? mistake.cell : undefined,
    });
    stepper.show(index, moves.length - 1, `${index + 1} of ${moves.length}`);
    $("loss-caption").textContent = words;
    markRule($("draft-rules"), pattern?.rule);
  }
}

/**
 * @param {Loss} loss
 * @param {number} index
 */
function caption({ moves, steps, mistake }, index) {
  const move = `${markAt(index)} plays cell ${moves[index]}`;
  if (index === moves.length - 1) return `${move} and wins.`;
  if (markAt(index) !== markAt(mistake.ply - 1)) return `${move}.`;
  const pattern = steps[index]?.pattern;
  const why = pattern
    ? `Rule ${pattern.rule}: ${pattern.reason}`
    : "No rule matches, so it is a random cell.";
  if (index + 1 !== mistake.ply) return `${move}.\n${why}`;
  const better = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    mistake.better.map(String),
  );
  return `The mistake: ${move}, where ${better} would not lose.\n${why}`;
}
