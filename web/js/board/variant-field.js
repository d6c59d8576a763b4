// The part of a form that chooses a board and its rule.

import { $, el } from "../ui/dom.js";

const BOARDS = {
  "3,3,3": "Tic-tac-toe",
  "4,4,4": "4×4, 4 in a row",
  "6,6,4": "6×6, 4 in a row",
  "15,15,5": "Gomoku",
  "15,15,5,exact": "Gomoku, exactly five",
  "15,15,5,renju": "Renju",
  custom: "Another size…",
};

/** @param {number} connect */
export function ruleOptions(connect) {
  const options = [new Option("Freestyle", "freestyle"), new Option("Exact", "exact")];
  return connect === 5 ? [...options, new Option("Renju", "renju")] : options;
}

export class VariantField {
  #board;
  #sizes;
  #rule;
  #custom;
  #problem;

  /**
   * Fills `#<prefix>board-field`.
   * @param {string} prefix Of its elements' ids.
   * @param {string} [none] What to call the choice of no board, if there is to be one.
   */
  constructor(prefix, none) {
    const size = (/** @type {string} */ name, /** @type {string} */ value) =>
      el("input", { id: prefix + name, type: "number", min: "3", max: "26", value });
    const boards = Object.entries({ ...(none && { "": none }), ...BOARDS });
    const options = boards.map(([value, name]) => new Option(name, value));
    this.#board = el("select", { id: `${prefix}variant` }, ...options);
    const [width, height, connect] = [
      size("width", "9"),
      size("height", "9"),
      size("connect", "5"),
    ];
    this.#sizes = [width, height, connect];
    this.#rule = el("select", { id: `${prefix}rule` }, ...ruleOptions(5));
    this.#problem = el("p", { id: `${prefix}size-problem`, class: "size-problem", role: "alert" });
    this.#custom = el(
      "div",
      { class: "fields", hidden: "" },
      el("label", {}, "Width", width),
      el("label", {}, "Height", height),
      el("label", {}, "In a row", connect),
      el("label", { class: "rule-field" }, "Rule", this.#rule),
      this.#problem,
    );
    const root = $(`${prefix}board-field`);
    root.replaceChildren(el("label", {}, "Board", this.#board), this.#custom);
    // Typing sends the first, and some ways of choosing send only the second.
    for (const type of ["input", "change"]) root.addEventListener(type, () => this.#show());
  }

  /** Such as "15,15,5,renju". */
  get value() {
    if (this.#board.value !== "custom") return this.#board.value;
    const sizes = this.#sizes.map(({ valueAsNumber }) => valueAsNumber).join();
    return this.#rule.value === "freestyle" ? sizes : `${sizes},${this.#rule.value}`;
  }

  set value(text) {
    this.#board.value = !text || text in BOARDS ? text : "custom";
    if (this.#board.value === "custom") {
      const parts = text.split(",");
      this.#sizes.forEach((input, index) => (input.value = parts[index] ?? ""));
      this.#rule.value = parts[3] ?? "freestyle";
    }
    this.#show();
  }

  /** What is wrong with the choice, if anything. */
  get problem() {
    return this.value && variantProblem(this.value);
  }

  /** The value, if it can be used. */
  checked() {
    if (this.problem) throw new Error("Correct the size of the board first.");
    return this.value;
  }

  #show() {
    this.#custom.hidden = this.#board.value !== "custom";
    this.#problem.textContent = this.problem;
  }
}

/** @param {string} text */
export function variantProblem(text) {
  const [width = 0, height = 0, connect = 0] = text.split(",").map(Number);
  if (![width, height].every((side) => Number.isInteger(side) && side >= 3 && side <= 26)) {
    return "The width and the height are whole numbers from 3 to 26.";
  }
  if (!Number.isInteger(connect) || connect < 3) return "A winning line has 3 or more in a row.";
  if (text.endsWith("renju") && connect !== 5) return "Renju is five in a row.";
  return connect > Math.max(width, height)
    ? `${connect} in a row does not fit on a ${width}×${height} board. Shorten the line, or enlarge the board.`
    : "";
}
