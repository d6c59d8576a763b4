// Asks whether the side to move has a forced win, and puts it on the board.

import { latestOnly, unless } from "../client/api.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";
import { count } from "../ui/words.js";

/** @import { Study } from "./study.js" */
/** @import { Move } from "./tree.js" */

const MEANS = /** @type {const} */ ([
  ["fours", "by fours alone"],
  ["threats", "by fours and threes"],
]);
const THINK_MS = 5_000;

/** @param {Study} study */
export function showSolver(study) {
  const nextQuestion = latestOnly();
  /** @type {{ moves: Move[], text: string } | undefined} It stands while one of these is on show. */
  let answer;
  /** @type {Move | undefined} */
  let shown;

  /** @param {(typeof MEANS)[number]} means */
  async function solveBy([solve, words]) {
    const { move, turn } = study;
    const signal = AbortSignal.any([nextQuestion(), study.signal]);
    const ask = (/** @type {number | undefined} */ think_ms) =>
      // The answer also holds an opponent's move, for which this one needs no time.
      study.analyse(move, { solve, think_ms, opponent: "random" }, signal);
    // A server may allow less time.
    const { solution } = (await unless("invalid_request", ask(THINK_MS))) ?? (await ask(undefined));
    const { result = "unknown", line = [] } = solution ?? {};
    const text = {
      win: `${turn} wins ${words}, in ${count(Math.ceil(line.length / 2), "move")}. Step on to see how.`,
      none: `${turn} has no win ${words}. That is proved.`,
      unknown: `No win ${words} was found in the time. There may still be one.`,
    }[result];
    answer = { moves: move.after(line).path.slice(move.ply), text };
    if (result === "win") study.branch(move, line);
    else study.changed();
  }

  for (const means of MEANS) {
    const id = `solve-${means[0]}`;
    onPress(id, () => whileBusy($(id), () => solveBy(means)), study.signal);
  }
  show($("solver"), study.variant.connect === 5);
  study.watch(() => {
    if (shown !== study.move) nextQuestion();
    shown = study.move;
    for (const [name] of MEANS) enable($(`solve-${name}`), !study.isFinished);
    setText($("solution"), answer?.moves.includes(shown) ? answer.text : "");
  });
}
