// How a rulebook fares in every game of tic-tac-toe, and the shortest game that beats it.

import { call } from "./api.js";
import { Board } from "./board.js";
import { boardAfter, markAt, TICTACTOE as variant } from "./cells.js";
import { $, count, el } from "./dom.js";
import { nameAndReason } from "./explain.js";
import { markRule } from "./rules.js";
import { stepper } from "./stepper.js";

/** @import { Check, Loss, Rulebook } from "./types.js" */

const board = new Board($("loss-board"));

/**
 * @param {Rulebook} rulebook
 * @param {AbortSignal} signal
 */
export async function showVerdict({ id, check, boards, rules }, signal) {
  const size = count(rules.length, "rule");
  const added = rules.filter((rule) => rule.added).length;
  const [tone, title, detail] = !check
    ? ["", "Ready to play", `${size} for “${boards}” boards. Only tic-tac-toe can be proved.`]
    : check.unbeatable
      ? ["good", "It never loses", `${size}, proved over every game that can be played.`]
      : ["bad", "It can be beaten", `${size}, which might go wrong in ${mistakes(check)}.`];
  $("verdict").dataset.tone = tone;
  $("verdict-title").textContent = title;
  $("verdict-detail").textContent = added ? `${detail} A repair added ${added}.` : detail;
  $("repair").hidden = !check || check.unbeatable;
  $("record").hidden = !check;
  $("record-rows").replaceChildren(
    ...(check ? [row("Going first", check.first), row("Going second", check.second)] : []),
  );

  $("loss").hidden = true;
  const [loss] = [check?.first.shortest_loss, check?.second.shortest_loss]
    .flatMap((each) => each ?? [])
    .sort((a, b) => a.moves.length - b.moves.length);
  if (!loss) return;
  const steps = await Promise.all(loss.moves.map((_, ply) => stepOfLoss(id, loss, ply, signal)));
  $("loss").hidden = false;
  $("loss-sides").textContent = `The list plays ${markAt(loss.mistake.ply - 1)}.`;
  const controls = stepper(steps, loss.mistake.ply - 1, (step) => {
    board.show(step);
    markRule($("draft-rules"), step.rule);
  });
  $("loss-steps").replaceChildren(controls);
}

/** @param {Check} check */
function mistakes(check) {
  return `${check.mistakes.toLocaleString("en-GB")} of the 4,520 positions`;
}

/**
 * @param {string} seat
 * @param {Check["first"]} record
 */
function row(seat, { wins, draws, losses, win_chance }) {
  const games = [wins, draws, losses].map((number) => number.toLocaleString("en-GB"));
  const figures = [...games, `${(100 * win_chance).toFixed(1)}%`];
  return el("tr", {}, el("th", { scope: "row" }, seat), ...figures.map((f) => el("td", {}, f)));
}

/**
 * One move of the lost game, with the rule behind it if the list made it.
 * @param {string} opponent
 * @param {Loss} loss
 * @param {number} ply Counted from 0.
 * @param {AbortSignal} signal
 */
async function stepOfLoss(opponent, { moves: all, mistake }, ply, signal) {
  const analyse = (/** @type {number[]} */ played) =>
    call("post", "/analysis", { body: { board: boardAfter(played, variant), opponent }, signal });
  const [moves, cell, mark] = [all.slice(0, ply + 1), all[ply], markAt(ply)];
  const step = { variant, moves, rule: undefined, caption: `${mark} plays cell ${cell}.` };
  if (moves.length === all.length) {
    const won = (await analyse(moves)).winning_cells;
    return { ...step, won, caption: `${mark} plays cell ${cell} and wins.` };
  }
  const reply = mark === markAt(mistake.ply - 1) && (await analyse(moves.slice(0, -1))).reply;
  if (!reply) return step;

  const rule = reply.pattern?.source.rule;
  const why = `${rule ? `Rule ${rule}: ` : ""}${nameAndReason(reply).reason}`;
  const isMistake = ply + 1 === mistake.ply;
  const better = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    mistake.better.map(String),
  );
  return {
    ...step,
    rule,
    // Where the rule fits several cells, the analysis may have picked another of them.
    lit: reply.cell === cell ? reply.pattern?.cells : [],
    advised: isMistake ? mistake.better : [],
    caption: isMistake
      ? `The mistake: ${mark} plays cell ${cell}, where ${better} would not lose.\n${why}`
      : `${step.caption}\n${why}`,
  };
}
