// The best lines and X's chance, searched for longer and longer while the position stays.

import { other, shortCellName } from "../board/cells.js";
import { withoutThreat } from "../board/effect.js";
import { latestOnly, unless } from "../client/api.js";
import { onPreference, preferences } from "../play/preferences.js";
import { complain } from "../ui/alerts.js";
import { $, el, enable, setChildren, setText, show } from "../ui/dom.js";

/** @import { Analysis, Mark } from "#api" */
/** @import { Note } from "../board/board.js" */
/** @import { Study } from "./study.js" */
/** @import { Move } from "./tree.js" */

/** @typedef {Analysis["moves"][number]} Line */

const LETTERS = ["A", "B", "C"];
/** The first is the server's own default, which it always allows. */
const THINK_MS = [undefined, 800, 2_000, 5_000];

/** @param {Study} study */
export function showLines(study) {
  const { signal } = study;
  onPreference("study-engine", "showsLines", () => study.changed(), signal);
  onPreference("study-threats", "showsThreats", () => study.changed(), signal);
  const buttons = LETTERS.map((_, index) => {
    const button = el("button");
    button.addEventListener("click", () => {
      const line = study.move.analysis?.moves[index];
      if (line) study.branch(study.move, [line.cell]);
    });
    return button;
  });
  $("best-lines").replaceChildren(...buttons.map((button) => el("li", {}, button)));

  const nextSearch = latestOnly();
  /** @type {Move | undefined} */
  let searched;
  study.watch(() => {
    const { move, draft, isFinished } = study;
    const wanted = preferences().showsLines && !draft && !isFinished ? move : undefined;
    if (wanted !== searched) {
      const search = AbortSignal.any([nextSearch(), signal]);
      if ((searched = wanted)) deepen(study, move, search).catch(complain);
    }
    const analysis = wanted?.analysis;
    show($("best-lines"), wanted);
    setText($("search-state"), wanted ? searchState(analysis) : "");
    buttons.forEach((button, index) => {
      const line = analysis?.moves[index];
      setChildren(button, line ? drawLine(study, line, index) : [el("span", {}, "…")]);
      enable(button, line);
      show(button, line || !analysis);
    });
    showChance(study, analysis);
  });
}

/**
 * The best moves' letters, to write on their cells.
 * @param {Study} study
 * @returns {[number, Note][]}
 */
export function lineNotes({ move, turn }) {
  const lines = (preferences().showsLines && move.analysis?.moves) || [];
  return lines.map((line, index) => {
    const text = LETTERS[index] ?? "";
    return [line.cell, { text, spoken: `line ${text}: ${worth(line, turn)}`, tone: line.outcome }];
  });
}

/**
 * @param {Study} study
 * @param {Move} move
 * @param {AbortSignal} signal
 */
async function deepen(study, move, signal) {
  for (
    let round = move.analysis?.rounds ?? 0;
    round < THINK_MS.length;
    round = move.analysis.rounds
  ) {
    const asked = study.analyse(move, { lines: LETTERS.length, think_ms: THINK_MS[round] }, signal);
    // A server may allow less time than the later rounds ask for.
    const longer = await (move.analysis ? unless("invalid_request", asked) : asked);
    const found = /** @type {Analysis} */ (longer ?? move.analysis);
    const isLast = !longer || found.moves.every(({ outcome }) => outcome !== "unknown");
    move.analysis = { ...found, rounds: isLast ? THINK_MS.length : round + 1 };
    study.changed();
  }
}

/** @param {Move["analysis"]} analysis */
function searchState(analysis) {
  if (!analysis) return "Thinking…";
  const depth = analysis.reply?.search?.depth;
  const reach = analysis.moves[0]?.outcome === "unknown" ? `Depth ${depth ?? 0}` : "Proved";
  return analysis.rounds < THINK_MS.length ? `${reach}, thinking…` : reach;
}

/**
 * @param {Study} study
 * @param {Analysis | undefined} analysis
 */
function showChance({ move, reviewed, isFinished }, analysis) {
  const ending = { X: 1, O: 0, draw: 0.5 }[move.facts?.winner ?? "draw"];
  const chance = isFinished ? ending : (analysis?.moves[0]?.chance ?? reviewed?.chance);
  const bar = $("chance");
  // While a search begins, the bar stays where it was, dimmed.
  bar.ariaHidden = String(chance === undefined);
  if (chance === undefined) return;
  bar.ariaValueNow = `${Math.round(100 * chance)}`;
  bar.style.setProperty("--chance", `${chance}`);
}

/**
 * @param {Study} study
 * @param {Line} line
 * @param {number} index
 */
function drawLine({ variant, turn }, line, index) {
  const squares = (line.line ?? [line.cell]).map((cell) => shortCellName(cell, variant));
  const effect =
    line.effect && (preferences().showsThreats ? line.effect : withoutThreat(line.effect));
  return [
    el("b", { class: "letter", "data-tone": line.outcome }, LETTERS[index] ?? ""),
    el("b", { class: "worth" }, worth(line, turn)),
    el("span", { class: "squares" }, squares.join(" ")),
    el("span", { class: "does", title: effect?.text ?? "" }, effect?.text ?? ""),
  ];
}

/**
 * @param {Line} line
 * @param {Mark} turn
 */
function worth({ outcome, plies, chance = 0.5 }, turn) {
  if (outcome === "draw") return "A draw";
  // Only a proof is certain.
  if (outcome === "unknown") return `X ${Math.min(Math.max(Math.round(100 * chance), 1), 99)}%`;
  const length = plies ? ` in ${Math.ceil(plies / 2)}` : "";
  return `${outcome === "win" ? turn : other(turn)} wins${length}`;
}
