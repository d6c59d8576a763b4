// A board of any size, for pointer, keyboard and screen reader.

import { boardAfter, cellName, columnLetter, isTicTacToe } from "./cells.js";
import { el } from "./dom.js";

/** @import { Mark, Variant } from "./types.js" */

/**
 * What a board shows.
 * @typedef {object} Scene
 * @property {Variant} variant
 * @property {number[]} moves
 * @property {Mark} [turn] The mark that a click would place. Without it the board is read-only.
 * @property {number[]} [lit] The cells of a pattern.
 * @property {number[]} [won]
 * @property {number[]} [advised]
 * @property {Map<number, Note>} [notes]
 */

/** @typedef {{ text: string, spoken?: string, tone?: string }} Note */

/** A finger can miss a cell that is narrower than this. */
const FINGER_PX = 32;

/**
 * Large boards are drawn as Gomoku is played, with stones on the crossings.
 * @param {Variant} variant
 */
export function hasStones({ width, height }) {
  return Math.max(width, height) > 7;
}

export class Board {
  #root;
  #onPlay;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Scene | undefined} */
  #scene;

  /**
   * @param {HTMLElement} root
   * @param {(cell: number) => void} [onPlay]
   */
  constructor(root, onPlay) {
    this.#root = root;
    this.#onPlay = onPlay;
  }

  /** @param {Scene} scene */
  show(scene) {
    const { variant, moves, turn, lit, won, advised, notes } = scene;
    const old = this.#scene?.variant;
    if (variant.width !== old?.width || variant.height !== old.height) this.#build(variant);
    this.#scene = scene;
    this.#root.dataset.turn = turn ?? "";
    const marks = boardAfter(moves, variant);
    this.#cells.forEach((element, index) => {
      const [cell, mark = "_"] = [index + 1, marks[index]];
      const note = notes?.get(cell);
      const states = /** @type {const} */ ([
        ["last", "last move", cell === moves.at(-1)],
        ["lit", "in the pattern", lit?.includes(cell)],
        ["won", "in the winning line", won?.includes(cell)],
        ["advised", "advised", advised?.includes(cell)],
      ]).filter(([, , holds]) => holds);
      element.className = ["cell", ...states.map(([name]) => name)].join(" ");
      element.dataset.mark = mark;
      element.dataset.tone = note?.tone ?? "";
      element.firstElementChild?.setAttribute("data-note", note?.text ?? "");
      element.ariaLabel = [cellName(cell, variant), mark === "_" ? "empty" : mark]
        .concat(states.map(([, words]) => words))
        .concat(note ? [note.spoken ?? note.text] : [])
        .join(", ");
    });
  }

  /** @param {Variant} variant */
  #build(variant) {
    const { width, height } = variant;
    const [columns, rows] = [[...Array(width).keys()], [...Array(height).keys()]];
    this.#cells = rows.flatMap((y) =>
      columns.map((x) => {
        const cell = y * width + x + 1;
        const element = el("div", { role: "gridcell", tabindex: "-1", "data-cell": `${cell}` });
        element.toggleAttribute("data-star", isStar(x, y, variant));
        element.append(el("span", { class: "mark" }));
        element.addEventListener("click", (event) => this.#click(cell, element, event));
        element.addEventListener("keydown", (event) => this.#key(x, y, variant, event));
        return element;
      }),
    );
    this.#stopAt(this.#cells[(height >> 1) * width + (width >> 1)]);
    const row = (/** @type {number} */ y) => this.#cells.slice(y * width, (y + 1) * width);
    const grid = el("div", { role: "grid", "aria-label": `Board, ${width} by ${height}` });
    grid.append(...rows.map((y) => el("div", { role: "row" }, ...row(y))));
    this.#root.replaceChildren(
      grid,
      ruler("columns", columns.map(columnLetter)),
      ruler(
        "rows",
        rows.map((y) => `${height - y}`),
      ),
    );
    this.#root.className = `board ${hasStones(variant) ? "stones" : "tiles"}`;
    this.#root.classList.toggle("numbered", isTicTacToe(variant));
    this.#root.style.setProperty("--columns", `${width}`);
    this.#root.style.setProperty("--rows", `${height}`);
  }

  /**
   * On small cells a first touch only aims, and a second plays.
   * @param {number} cell
   * @param {HTMLElement} element
   * @param {MouseEvent} event
   */
  #click(cell, element, event) {
    this.#stopAt(element);
    const mustAim = element.offsetWidth < FINGER_PX && matchMedia("(pointer: coarse)").matches;
    if (mustAim && this.#scene?.turn && !element.classList.contains("aimed")) {
      this.#cells.forEach((each) => each.classList.toggle("aimed", each === element));
    } else if (mustAim || event.detail < 2) {
      this.#onPlay?.(cell);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {Variant} variant
   * @param {KeyboardEvent} event
   */
  #key(x, y, { width, height }, event) {
    if (event.altKey || event.metaKey) return;
    /** @type {Record<string, [number, number]>} */
    const targets = {
      ArrowLeft: [Math.max(x - 1, 0), y],
      ArrowRight: [Math.min(x + 1, width - 1), y],
      ArrowUp: [x, Math.max(y - 1, 0)],
      ArrowDown: [x, Math.min(y + 1, height - 1)],
      Home: [0, y],
      End: [width - 1, y],
      PageUp: [x, 0],
      PageDown: [x, height - 1],
    };
    const target = targets[event.key];
    if (target) {
      const element = this.#cells[target[1] * width + target[0]];
      this.#stopAt(element);
      element?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.#onPlay?.(y * width + x + 1);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {HTMLElement | undefined} element The one cell that Tab stops at. */
  #stopAt(element) {
    this.#cells.forEach((each) => (each.tabIndex = each === element ? 0 : -1));
  }
}

/**
 * @param {string} side
 * @param {string[]} labels
 */
function ruler(side, labels) {
  const attributes = { class: `ruler ${side}`, "aria-hidden": "true" };
  return el("div", attributes, ...labels.map((label) => el("span", {}, label)));
}

/**
 * The dots that help the eye: in the centre, and on the fourth line from each corner.
 * @param {number} x
 * @param {number} y
 * @param {Variant} variant
 */
function isStar(x, y, { width, height }) {
  const isFourth = Math.min(x, width - 1 - x) === 3 && Math.min(y, height - 1 - y) === 3;
  return (
    (isFourth && Math.min(width, height) > 10) || (2 * x + 1 === width && 2 * y + 1 === height)
  );
}
