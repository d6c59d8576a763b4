// How a rulebook fares in every game of tic-tac-toe.

import { $, el } from "../ui/dom.js";
import { count } from "../ui/words.js";

/** @import { Check, Rulebook } from "#api" */

/** @type {Record<string, string>} */
const DOUBTS = {
  changed_by_code: "code changes the list in a way that could not be followed",
  not_read: "something among the rules could not be read",
  doubtful_notation: "the rules make little sense in the notation that they were read in",
};

/** @param {Rulebook} rulebook */
export function showVerdict(rulebook) {
  const { check, certain } = rulebook;
  const [tone, title, detail] = verdict(rulebook);
  $("verdict").dataset.tone = tone;
  $("verdict-title").textContent = title;
  $("verdict-detail").textContent = detail;
  $("advice").hidden = certain;
  $("repair").hidden = !check || check.unbeatable || !certain;
  // Figures for a list that may not be the author's would pass for a verdict.
  $("tally").hidden = !check || !certain;
  const rows = check ? [row("Going first", check.first), row("Going second", check.second)] : [];
  $("tally-rows").replaceChildren(...rows);
}

/**
 * @param {Rulebook} rulebook
 * @returns {[tone: string, title: string, detail: string]}
 */
function verdict({ check, certain, boards, rules, warnings }) {
  const size = count(rules.length, "rule");
  if (!certain) {
    const doubts = new Set(warnings.flatMap(({ code }) => DOUBTS[code] ?? []));
    const why = new Intl.ListFormat("en-GB").format(doubts) || "see the warnings";
    return [
      "doubt",
      "Not proved",
      `What was read (${size}) may not be the list that your program plays: ${why}.`,
    ];
  }
  if (!check)
    return ["", "Ready to play", `${size} for “${boards}” boards. Only tic-tac-toe can be proved.`];
  if (check.unbeatable)
    return ["good", "It never loses", `${size}, proved over every game that can be played.`];
  const mistakes = check.mistakes.toLocaleString("en-GB");
  return [
    "bad",
    "It can be beaten",
    `${size}, which might go wrong in ${mistakes} of the 4,520 positions.`,
  ];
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
