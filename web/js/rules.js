// Draws a rulebook: a grid rule as a little board, a line rule as strips of cells.

import { el } from "./dom.js";

/** @import { Mark, Rule, Rulebook } from "./types.js" */

const MOST_ALTERNATIVES = 8;
const GRID_RULE = /^([XO_.]{3}) ([XO_.]{3}) ([XO_.]{3}) +(\d)( +symmetric)?$/;

/**
 * Lists the rules in order, with neighbours that share an idea under one heading.
 * @param {HTMLElement} list
 * @param {Rulebook} rulebook
 * @param {{ computer: Mark } | { withReasons: true }} view Reasons are worded for a computer that
 *   plays X, so they cannot stand beside rules drawn in another game's marks.
 */
export function showRules(list, { rules, warnings }, view) {
  const computer = "computer" in view ? view.computer : "X";
  const withReasons = "withReasons" in view;
  const warned = new Set(withReasons ? warnings.map(({ rule }) => rule) : []);
  /** @type {{ name: string, reason: string, added: boolean, members: Rule[] }[]} */
  const ideas = [];
  for (const rule of rules) {
    const name = rule.name === `rule-${rule.rule}` ? "" : rule.name;
    const [reason, { added }, idea] = [withReasons ? rule.reason : "", rule, ideas.at(-1)];
    if (idea?.name === name && idea.reason === reason && idea.added === added) {
      idea.members.push(rule);
    } else {
      ideas.push({ name, reason, added, members: [rule] });
    }
  }
  const items = ideas.map(({ name, reason, added, members }) => {
    const words = el("p", { class: "words" }, el("b", {}, name), " ", el("span", {}, reason));
    if (added) words.prepend(el("span", { class: "tag" }, "added"), " ");
    const drawings = members.map((rule) => drawRule(rule, computer, warned.has(rule.rule)));
    return el("li", { class: added ? "idea added" : "idea" }, words, el("ol", {}, ...drawings));
  });
  list.replaceChildren(...items);
}

/**
 * Marks one rule, or none, and scrolls the list to it without moving the page.
 * @param {HTMLElement} list
 * @param {number | null | undefined} number
 */
export function markRule(list, number) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = list.querySelector(`[data-rule="${number}"]`);
  if (!item) return;
  item.setAttribute("aria-current", "true");
  const [box, frame] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom) {
    list.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
  }
}

/**
 * @param {Rule} rule
 * @param {Mark} computer
 * @param {boolean} isWarned
 */
function drawRule({ rule, line, text }, computer, isWarned) {
  const inGame = (/** @type {string} */ cells) =>
    computer === "X" ? cells : cells.replace(/[XO]/g, (mark) => (mark === "X" ? "O" : "X"));
  const [, top = "", middle, bottom, move, symmetric] = inGame(text).match(GRID_RULE) ?? [];
  const drawing = top
    ? drawGrid(top + middle + bottom, Number(move), computer)
    : drawLines(text, inGame, computer);
  const number = el("span", { class: "number" }, `${rule}${symmetric ? " ↻" : ""}`);
  const label = `Rule ${rule}, line ${line}: ${top ? inGame(text) : text}`;
  const figure = el("div", { role: "img", "aria-label": label, title: label }, drawing, number);
  return el("li", { class: isWarned ? "rule warned" : "rule", "data-rule": `${rule}` }, figure);
}

/**
 * @param {string} cells Nine of `X`, `O`, `_` and `.`.
 * @param {number} move
 * @param {Mark} mover
 */
export function drawGrid(cells, move, mover) {
  const drawn = [...cells].map((cell, index) => drawCell(cell, index + 1 === move && mover));
  return el("span", { class: "mini grid" }, ...drawn);
}

/**
 * @param {string} text Such as `line XX* | X*X & two`.
 * @param {(cells: string) => string} inGame
 * @param {Mark} mover
 */
function drawLines(text, inGame, mover) {
  const drawChoice = (/** @type {string} */ choice) => {
    if (!choice.includes("*")) return el("code", {}, choice);
    const cells = [...inGame(choice).replace(/[()]/g, "")];
    const drawn = cells.map((cell) => drawCell(cell, cell === "*" && mover));
    return el("span", { class: "mini strip" }, ...drawn);
  };
  const terms = text.replace(/^line /, "").split(" & ");
  const parts = terms.flatMap((term, index) => {
    const choices = term.split(" | ");
    const more = choices.length - MOST_ALTERNATIVES;
    return [
      ...(index > 0 ? [el("strong", {}, "and")] : []),
      ...choices
        .slice(0, MOST_ALTERNATIVES)
        .flatMap((choice) => [el("em", {}, "or"), drawChoice(choice)])
        .slice(1),
      ...(more > 0 ? [el("em", {}, `or ${more} more`)] : []),
    ];
  });
  return el("span", { class: "lines" }, ...parts);
}

/**
 * @param {string} need
 * @param {Mark | false} mover The mark that goes here, if this is the move.
 */
function drawCell(need, mover) {
  if (!mover) return el("i", { "data-mark": need });
  return el("i", { class: "move", "data-mark": "XO".includes(need) ? need : mover });
}
