// A board in the forms and the marks that a program expects, and its move read back.
// Our own boards are text such as `X___O___X`, row by row, in which X moves first.

const { inert } = require("./stubs.js");

const NAMES = ["board", "board10", "rows", "numbered", "me", "other"];
const OPPOSITES = new Map(
  Object.entries({ O: "X", 0: "X", o: "x", x: "o", 1: "-1", "-1": "1", 2: "1" }),
);
/** Blanks that hold their own place on the board. */
const COUNTING = ["index", "number", "digit"];
const PAIRS = ["row col", "row column", "r c", "i j", "x y"].map((it) => it.split(" "));

/** @typedef {{fault: string, detail: string}} Fault */

/**
 * A plain number is the index of the cell that it marked. A list is a cell's number, or its row
 * and column, before it is known what they count from.
 * @typedef {Fault | number[] | number} Move
 */

/** @type {(move: Move) => move is Fault} */
const isFault = (move) => typeof move === "object" && "fault" in move;

/** @type {(detail: string) => Fault} */
const illegal = (detail) => ({ fault: "illegal_move", detail });

const WIPED = illegal("It changed cells that were taken.");

/** @type {(board: string, mark: string) => number} */
const count = (board, mark) => board.split(mark).length - 1;

/** @param {string} board */
const mover = (board) => (count(board, "X") > count(board, "O") ? "O" : "X");

/** @param {string} mark */
function typed(mark) {
  if (/^[-+]?\d+$/.test(mark)) return Number(mark);
  if (mark === "undefined") return undefined;
  return mark === "None" || mark === "null" ? null : mark;
}

/** As the flags give it. Without marks, X goes first and O second. */
class Notation {
  /** @param {{computer?: string | null, opponent?: string | null, blank?: string | null}} flags */
  constructor({ computer, opponent, blank }) {
    this.computer = computer ?? undefined;
    this.opponent = opponent ?? undefined;
    this.blank = blank ?? undefined;
  }

  /** @param {string} turn */
  marks(turn) {
    const opposite = (/** @type {string} */ mark) => OPPOSITES.get(mark) ?? "O";
    const computer =
      this.computer ?? (this.opponent === undefined ? turn : opposite(this.opponent));
    return [computer, this.opponent ?? opposite(computer)].map(typed);
  }

  /** @param {number} index */
  empty(index) {
    const counted = [index, index + 1, String(index + 1)][COUNTING.indexOf(this.blank ?? "")];
    return counted ?? typed(this.blank ?? " ");
  }

  /**
   * @param {string} text
   * @returns {Record<string, any>}
   */
  names(text, width = 3, turn = mover(text)) {
    const [me, other] = this.marks(turn);
    const board = [...text].map((it, at) =>
      it === "_" ? this.empty(at) : it === turn ? me : other,
    );
    return {
      board,
      board10: [this.blank === "index" ? 0 : this.empty(-1), ...board],
      rows: Array.from({ length: text.length / width }, (_, row) =>
        board.slice(row * width, (row + 1) * width),
      ),
      numbered: Object.fromEntries(board.map((cell, at) => [at + 1, cell])),
      me,
      other,
    };
  }
}

/**
 * @param {any} value
 * @returns {number[] | undefined}
 */
function stated(value) {
  const isObject = Object(value) === value && !Array.isArray(value);
  const keys = isObject && PAIRS.find((it) => it.every((key) => key in value));
  const pair = keys ? keys.map((key) => value[key]) : value;
  const parts = Array.isArray(pair) && pair.length === 2 ? pair : [pair];
  const numbers = parts.map((part) => (typeof part === "string" ? typed(part.trim()) : part));
  return numbers.every(Number.isInteger) ? numbers : undefined;
}

/**
 * The cells of a board in any of its forms.
 * @param {any} board
 * @param {unknown[]} before
 * @returns {unknown[]}
 */
function cellsOf(board, before) {
  if (typeof board === "string")
    return before.some((it) => board.includes(`${it}`)) ? [...board] : [];
  if (Object(board) !== board || typeof board === "function") return [];
  const cells = Array.isArray(board) ? board.flat() : Object.values(board);
  return (cells.length === before.length + 1 ? cells.slice(1) : cells).map((cell, at) => {
    // An element of the page shows its mark in one of its properties.
    if (typeof cell !== "object" || Object.getPrototypeOf(cell ?? {}) !== inert) return cell;
    return Object.values(cell).find((it) => it !== before[at]) ?? before[at];
  });
}

/**
 * The one cell in which any of `boards` differs from what the call was given.
 * @param {string} text
 * @param {unknown[]} before
 * @param {unknown[]} boards
 * @param {unknown} me
 * @param {string} shown
 * @returns {Fault | number}
 */
function marked(text, before, boards, me, shown) {
  /** @type {Map<number, unknown>} */
  const changed = new Map();
  for (const cells of boards.map((board) => cellsOf(board, before))) {
    if (cells.length !== before.length) continue;
    cells.forEach((cell, at) => (cell ?? null) !== (before[at] ?? null) && changed.set(at, cell));
  }
  if ([...changed.keys()].filter((at) => text[at] !== "_").length > 1) return WIPED;
  if (changed.size > 1) return illegal(`It gave ${shown}, and changed ${changed.size} cells.`);
  for (const [index, mark] of changed) {
    const problem = `It changed a cell, but not to its own mark ${JSON.stringify(me)}.`;
    return mark === me ? index : illegal(`${problem} See \`--computer\`.`);
  }
  return illegal(`It gave ${shown}, which is no cell, and marked none.`);
}

/**
 * The index of the blank that it names, if numbers count from `base`.
 * @param {Move} move
 * @param {string} board
 * @param {number} base
 * @returns {Fault | number}
 */
function cellOf(move, board, base, width = 3) {
  if (isFault(move)) return move;
  const [first, column] = typeof move === "number" ? [move + base] : move;
  let [index, given] = [first - base, `${typeof move === "number" ? "cell " : ""}${first}`];
  if (column !== undefined) {
    index = column >= base && column < width + base ? index * width + column - base : -1;
    given = `row ${first} and column ${column}`;
  }
  if (board[index] === "_") return index;
  const problem = board[index] ? "taken" : "off the board";
  return illegal(`It chose ${given}, counting from ${base}, which is ${problem}.`);
}

module.exports = {
  COUNTING,
  NAMES,
  Notation,
  WIPED,
  cellOf,
  count,
  isFault,
  marked,
  mover,
  stated,
};
