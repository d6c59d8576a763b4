// A board of any size, for pointer, keyboard and screen reader.

import { el } from "../ui/dom.js";
import { cellName, columnLetter, hasStones, isTicTacToe, marksAfter } from "./cells.js";

/** @import { Effect, Mark, Setup, Variant } from "#api" */

/**
 * What a board shows.
 * @typedef {object} Scene
 * @property {Variant} variant
 * @property {Setup} [setup]
 * @property {number[]} moves
 * @property {Mark} [turn] The mark that a click would place. Without it the board is read-only.
 * @property {number[]} [imagined] Moves that would follow `moves`. They are drawn faint.
 * @property {number} [unsent] A move that the server has not confirmed.
 * @property {number[]} [lit] The cells of a pattern.
 * @property {Partial<Effect> | null} [effect] What a move does.
 * @property {number[]} [won]
 * @property {number[]} [advised]
 * @property {number} [mistake]
 * @property {Map<number, string>} [forbidden] What X would make at each point that Renju forbids.
 * @property {Map<number, Note>} [notes]
 */

/** @typedef {{ text: string, spoken: string, tone: string }} Note */

/** A finger can miss a cell that is narrower than this. */
const FINGER_PX = 32;

/**
 * Notes that number these cells from 1.
 * @param {number[]} cells
 * @returns {Map<number, Note>}
 */
export function numbered(cells) {
  const note = (/** @type {number} */ n) => ({ text: `${n}`, spoken: `move ${n}`, tone: "order" });
  return new Map(cells.map((cell, index) => [cell, note(index + 1)]));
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
    const { variant, moves, turn, imagined = [], unsent, notes, effect } = scene;
    const old = this.#scene;
    if (variant.width !== old?.variant.width || variant.height !== old.variant.height) {
      this.#build(variant);
    }
    this.#scene = scene;
    this.#root.dataset.turn = turn ?? "";
    const placed = [...moves, ...(unsent ? [unsent] : imagined)];
    const marks = marksAfter(placed, scene.setup);
    const [made, stopped] = [effect?.makes, effect?.stops].map((shapes) =>
      shapes?.flatMap(({ cells }) => cells),
    );
    const isSamePosition = turn && moves.length === old?.moves.length;
    this.#cells.forEach((element, index) => {
      const cell = index + 1;
      const [mark, note] = [
        marks.get(cell),
        notes?.get(cell) ?? threatNote(cell, effect?.threatens),
      ];
      const states = /** @type {const} */ ([
        ["last", "last move", cell === moves.at(-1)],
        ["imagined", "not played", imagined.includes(cell)],
        ["unsent", "not sent yet", cell === unsent],
        ["lit", "in the pattern", scene.lit?.includes(cell)],
        ["made", "in a shape that the move makes", made?.includes(cell)],
        ["stopped", "in a shape that the move stops", stopped?.includes(cell)],
        ["prevented", "in the win that it prevents", !mark && effect?.prevents?.includes(cell)],
        ["won", "in the winning line", scene.won?.includes(cell)],
        ["advised", "advised", scene.advised?.includes(cell)],
        ["mistake", "the mistake", cell === scene.mistake],
        ["forbidden", `forbidden: ${scene.forbidden?.get(cell)}`, scene.forbidden?.has(cell)],
        [
          "aimed",
          "tap again to play",
          isSamePosition && !mark && element.classList.contains("aimed"),
        ],
      ]).filter(([, , holds]) => holds);
      element.className = ["cell", ...states.map(([name]) => name)].join(" ");
      element.dataset.mark = mark ?? "_";
      element.dataset.tone = note?.tone ?? "";
      element.firstElementChild?.setAttribute("data-note", note?.text ?? "");
      element.ariaLabel = [cellName(cell, variant), mark ?? "empty"]
        .concat(states.map(([, words]) => words))
        .concat(note ? [note.spoken] : [])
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
    this.#root.classList.toggle("tictactoe", isTicTacToe(variant));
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
    const isFree = this.#scene?.turn && element.dataset.mark === "_";
    if (mustAim && isFree && !element.classList.contains("aimed")) {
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
 * @param {number} cell
 * @param {number[] | null} [threat]
 * @returns {Note | undefined}
 */
function threatNote(cell, threat) {
  const step = (threat?.indexOf(cell) ?? -1) + 1;
  if (!step) return undefined;
  const tone = step % 2 ? "threat" : "answer";
  return { text: `${step}`, spoken: `move ${step} of the threatened win`, tone };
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
