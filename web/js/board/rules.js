// Draws a rulebook: a grid rule as a little board, a line rule as strips of cells.

import { el, scrollWithin } from "../ui/dom.js";
import { other } from "./cells.js";

/** @import { Mark, Rule, Rulebook } from "#api" */

/**
 * Lists the rules in order, with neighbours that share an idea under one heading.
 * @param {HTMLElement} list
 * @param {Pick<Rulebook, "rules" | "warnings">} rulebook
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
  scrollWithin(list, item);
}

/**
 * @param {Rule} rule
 * @param {Mark} computer
 * @param {boolean} isWarned
 */
function drawRule({ rule, text, grid, lines }, computer, isWarned) {
  const inGame = (/** @type {string} */ cells) =>
    cells.replace(/[XO]/g, (mark) => (mark === "X" ? computer : other(computer)));
  const drawing = grid
    ? drawGrid(inGame(grid.cells), grid.move, computer)
    : drawLines(lines ?? [], inGame, computer);
  const number = el("span", { class: "number" }, `${rule}${grid?.symmetric ? " ↻" : ""}`);
  const shapes = lines?.map(({ alternatives }) => alternatives.join(" or ")).join(", and ");
  const label = `Rule ${rule}: ${inGame(shapes ?? text)}`;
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
 * A row for each line that must pass through the move, with the shapes that it may have.
 * @param {NonNullable<Rule["lines"]>} lines
 * @param {(cells: string) => string} inGame
 * @param {Mark} mover
 */
function drawLines(lines, inGame, mover) {
  const drawShape = (/** @type {string} */ shape) => {
    const cells = [...inGame(shape).replace(/[()]/g, "")];
    const drawn = cells.map((cell) => drawCell(cell, cell === "*" && mover));
    return el("span", { class: "mini strip" }, ...drawn);
  };
  const rows = lines.map(({ alternatives, count }, index) => {
    const shapes = alternatives.flatMap((shape) => [el("em", {}, "or"), drawShape(shape)]);
    const row = el("span", {}, ...shapes.slice(1));
    if (index > 0) row.prepend(el("strong", {}, "and on another line"));
    if (count > alternatives.length)
      row.append(el("em", {}, `or ${count - alternatives.length} more`));
    return row;
  });
  return el("span", { class: "lines" }, ...rows);
}

/**
 * @param {string} need
 * @param {Mark | false} mover The mark that goes here, if this is the move.
 */
function drawCell(need, mover) {
  if (!mover) return el("i", { "data-mark": need });
  return el("i", { class: "move", "data-mark": "XO".includes(need) ? need : mover });
}

/** What the cells of the drawings mean. */
export function drawKey() {
  const entry = (/** @type {HTMLElement} */ cell, /** @type {string} */ meaning) =>
    el("li", {}, el("span", { class: "mini" }, cell), meaning);
  return [
    entry(el("i", { class: "move" }), "the move"),
    entry(drawCell("_", false), "blank"),
    entry(drawCell(".", false), "anything"),
    entry(drawCell("=", false), "the edge"),
    el("li", {}, "↻ also turned or mirrored"),
  ];
}
