// How a rulebook fares in every game of tic-tac-toe.

import { $, el } from "../ui/dom.js";
import { count } from "../ui/words.js";

/** @import { Check, Rulebook } from "#api" */

/** @type {Record<string, string>} */
const DOUBTS = {
  changed_by_code: "code changes the list in a way that could not be followed",
  not_read: "something among the rules could not be read",
  doubtful_notation: "the rules make little sense in the notation that they were read in",
  marks_swapped: "it looks written with the other mark as the computer",
};

/**
 * The codes of the doubts about the list itself, as against the code around it.
 * @param {Rulebook} rulebook
 */
export function doubtsAboutList({ certain, warnings }) {
  // Once the marks are settled, `marks_swapped` is only advice about one rule.
  const doubts = warnings.filter(({ code, rule }) => !certain && code in DOUBTS && rule === null);
  return [...new Set(doubts.map(({ code }) => code))];
}

/**
 * @param {Rulebook} rulebook
 * @param {boolean} isAlone Whether the list was to be judged whatever its code does.
 */
export function showVerdict(rulebook, isAlone) {
  const { check, certain, read_as: readAs } = rulebook;
  const doubts = doubtsAboutList(rulebook);
  const [tone, title, detail] = verdict(rulebook, doubts, isAlone);
  $("verdict").dataset.tone = tone;
  $("verdict-title").textContent = title;
  $("verdict-detail").textContent = detail;
  $("advice").hidden = doubts.every((code) => code === "marks_swapped");
  $("run-unproved").hidden = !rulebook.warnings.some(({ code }) => code === "code_not_run");
  $("list-only").hidden = certain || doubts.length > 0;
  askMarks("marks-swapped", readAs.opponent, readAs.computer, doubts);
  askMarks("marks-as-read", readAs.computer, readAs.opponent, doubts);
  $("repair").hidden = !check || check.unbeatable || !certain;
  $("play-it").hidden = doubts.includes("marks_swapped");
  for (const button of ["share-list", "download-text", "download-python"]) {
    $(button).hidden = !certain;
  }
  // Figures for a list that may not be the author's would pass for a verdict.
  $("tally").hidden = !check || doubts.length > 0;
  $("tally").replaceChildren(...drawTally(check ?? {}));
}

/**
 * @param {string} button
 * @param {string} computer
 * @param {string} opponent
 * @param {string[]} doubts
 */
function askMarks(button, computer, opponent, doubts) {
  $(button).hidden = !doubts.includes("marks_swapped");
  $(button).textContent = `The computer is ${computer}`;
  Object.assign($(button).dataset, { computer, opponent });
}

/**
 * @param {Rulebook} rulebook
 * @param {string[]} doubts
 * @param {boolean} isAlone
 * @returns {[tone: string, title: string, detail: string]}
 */
function verdict({ check, certain, boards, rules }, doubts, isAlone) {
  const size = count(rules.length, "rule");
  if (doubts.length > 0) {
    const why = new Intl.ListFormat("en-GB").format(doubts.flatMap((code) => DOUBTS[code] ?? []));
    return [
      "doubt",
      "Not proved",
      `What was read (${size}) may not be the list that your program plays: ${why}.`,
    ];
  }
  if (!check)
    return ["", "Ready to play", `${size} for “${boards}” boards. Only tic-tac-toe can be proved.`];
  const subject = certain && !isAlone ? "It" : "The list alone";
  const title = `${subject} ${check.unbeatable ? "never loses" : "can be beaten"}`;
  if (!certain) {
    const step = "Run it, or judge the list alone.";
    return ["doubt", title, `Your code was not run, so nothing is proved of your program. ${step}`];
  }
  if (check.unbeatable)
    return ["good", title, `${size}, proved over every game that can be played.`];
  const mistakes = check.mistakes.toLocaleString("en-GB");
  return ["bad", title, `${size}, which might go wrong in ${mistakes} of the 4,520 positions.`];
}

/** @typedef {Pick<Check["first"], "wins" | "draws" | "losses" | "win_chance">} Tally */

/**
 * A table's head and body.
 * @param {{ first?: Tally | null, second?: Tally | null }} seats
 */
export function drawTally({ first, second }) {
  const titles = ["Games", "Won", "Drawn", "Lost", "Beats random play"];
  const head = el("tr", {}, ...titles.map((title) => el("th", { scope: "col" }, title)));
  const rows = [
    first && tallyRow("Going first", first),
    second && tallyRow("Going second", second),
  ];
  return [el("thead", {}, head), el("tbody", {}, ...rows.flatMap((row) => row ?? []))];
}

/**
 * @param {string} seat
 * @param {Tally} record
 */
function tallyRow(seat, { wins, draws, losses, win_chance }) {
  const games = [wins, draws, losses].map((number) => number.toLocaleString("en-GB"));
  const figures = [...games, `${(100 * win_chance).toFixed(1)}%`];
  return el("tr", {}, el("th", { scope: "row" }, seat), ...figures.map((f) => el("td", {}, f)));
}
