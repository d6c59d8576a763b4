// What came of running a program: its verdict, its faults and the game that beats it.

import { Board } from "../../board/board.js";
import { markAt, TICTACTOE as variant } from "../../board/cells.js";
import { Stepper } from "../../board/stepper.js";
import { startGame } from "../../play/start.js";
import { run } from "../../ui/alerts.js";
import { $, el } from "../../ui/dom.js";
import { count } from "../../ui/words.js";
import { drawTally } from "../verdict.js";

/** @import { ProgramLoss } from "#api" */
/** @import { Candidate, Proof } from "./proof.js" */

const MOST_FAULTS = 3;

/**
 * Fills the card afresh.
 * @param {string} tone
 * @param {string} title
 * @param {string} detail
 * @param {string[]} notes
 */
export function showWords(tone, title, detail, notes = []) {
  $("ran").dataset.tone = tone;
  $("ran-title").textContent = title;
  $("ran-detail").replaceChildren(...withCode(detail));
  $("ran-notes").replaceChildren(...notes.map((note) => el("li", {}, ...withCode(note))));
  $("ran-actions").replaceChildren();
  $("ran-tally").hidden = $("ran-loss").hidden = true;
}

/**
 * @param {string} cause The adapter words it for the command, whose flags are fields here.
 * @param {string[]} notes
 */
export function showFailure(cause, notes = []) {
  const namesFlag = /--(call|setup|seat|computer|opponent|blank|base)\b/.test(cause);
  const advice = "Here the call and the marks are set in the two sections under the editor.";
  const words = namesFlag ? `${cause.replace(/--blank=(?=[ `])/, "$&''")} ${advice}` : cause;
  showWords("bad", "It could not be run", words, notes);
}

/**
 * @param {string} error For if it was not meant as a list.
 * @param {string[]} doubts Why the list may not be the one that the program plays.
 * @param {() => unknown} open
 */
export function showList(error, doubts, open) {
  showWords("doubt", "The call gives a list, and no move", error, doubts);
  if (doubts.length === 0) $("ran-actions").append(button("Check it as a list of patterns", open));
}

/**
 * @param {Candidate[]} candidates
 * @param {(request: object) => unknown} choose
 */
export function showCandidates(candidates, choose) {
  showWords("doubt", "Which one is your bot?", "Several functions give moves. Choose one.");
  const buttons = candidates.map((bot) => button(code(bot), () => choose(bot.request)));
  $("ran-actions").append(...buttons);
}

/** @param {Proof} proof */
export function showProof(proof) {
  const { check, program, rulebook, detail } = proof.report;
  if (!check || !program) return showFailure(`${detail}`, proof.doubts);
  const [tone, title, words] = verdict(proof);
  const faults = program.faults.slice(0, MOST_FAULTS).map(({ moves, detail: fault }) => {
    const when = moves.length > 0 ? `After the moves ${moves.join(", ")}` : "On the empty board";
    return `${when}: ${fault}`;
  });
  const more = program.fault_count - faults.length;
  const notes = [...proof.doubts, ...faults, ...(more > 0 ? [count(more, "more fault")] : [])];
  const { blank, base } = proof.bot.read_as;
  const asked =
    `\`${code(proof.bot)}\` was asked about ${count(program.positions, "position")}, with ` +
    `\`${JSON.stringify(blank)}\` as a blank and moves from ${base}.`;
  showWords(tone, title, `${words} ${asked}`, notes);

  // Figures for play that may not be the author's would pass for a verdict.
  if (tone === "doubt") return;
  $("ran-tally").hidden = false;
  $("ran-tally").replaceChildren(...drawTally(check));
  const [loss] = [check.first?.shortest_loss, check.second?.shortest_loss]
    .flatMap((each) => each ?? [])
    .sort((a, b) => a.moves.length - b.moves.length);
  if (loss && loss.moves.length > 0) showLoss(loss);
  if (!rulebook) return;
  const first = check.second ? "human" : "computer";
  $("ran-actions").append(
    button("Play it", () => startGame({ opponent: rulebook, variant: "3,3,3", first })),
    button("Open it as a list", () => (location.hash = `workshop=${rulebook}`)),
  );
}

/**
 * @param {Proof} proof
 * @returns {[tone: string, title: string, words: string]}
 */
function verdict({ report: { verdict: word, check }, doubts, isExhaustive, isSteady }) {
  const seat = !check?.first ? " going second" : !check.second ? " going first" : "";
  if (!isSteady) return ["doubt", "Not proved", "It gave two different answers in the same game."];
  if (word === "beatable") {
    return doubts.length > 0
      ? ["doubt", "Not proved", "It lost a game, but it may not have run as you meant it to."]
      : ["bad", "It can be beaten", `It loses a game${seat}.`];
  }
  return word === "unbeatable" && isExhaustive
    ? ["good", `It never loses${seat}`, "Proved over every game that can be played."]
    : ["", `No loss found${seat}`, "This is no proof: not every outcome of its chance was tried."];
}

/** @param {ProgramLoss} loss */
function showLoss({ moves, mistake, winning_cells: won }) {
  const last = moves.length - 1;
  const board = new Board($("ran-board"));
  const stepper = new Stepper($("ran-steps"), show);
  $("ran-steps").onkeydown = (event) => stepper.onKey(event);
  $("ran-loss").hidden = false;
  show(mistake ? mistake.ply - 1 : last);

  /** @param {number} index */
  function show(index) {
    const slip = index + 1 === mistake?.ply ? mistake : undefined;
    board.show({
      variant,
      moves: moves.slice(0, index + 1),
      won: index === last ? won : [],
      advised: slip?.better ?? [],
      mistake: slip?.cell,
    });
    stepper.show(index, last, `${index + 1} of ${moves.length}`);
    const move = `${markAt(index)} plays cell ${moves[index]}`;
    const better = new Intl.ListFormat("en-GB", { type: "disjunction" });
    const end = won.length > 0 ? " and wins" : ", and your code fails to answer";
    $("ran-caption").textContent = slip
      ? `The mistake: ${move}, where ${better.format(slip.better.map(String))} would not lose.`
      : `${move}${index === last ? end : ""}.`;
  }
}

/** @param {Candidate} bot */
function code({ call, request: { setup } }) {
  return setup ? `${setup}; ${call}` : call;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
function button(label, action) {
  const element = el("button", {}, label);
  element.addEventListener("click", () => run(action));
  return element;
}

/** @param {string} text */
function withCode(text) {
  return `${text}`.split(/`([^`]+)`/).map((part, i) => (i % 2 ? el("code", {}, part) : part));
}
