// Cells count from 1, row by row from the top left.

/** @import { Mark, Setup, Variant } from "#api" */

export const MARKS = /** @type {const} */ (["X", "O"]);

/** @type {Variant} */
export const TICTACTOE = { width: 3, height: 3, connect: 3, exact: false };

/** @param {Variant} variant */
export function isTicTacToe({ width, height }) {
  return width === 3 && height === 3;
}

/** @param {number} x Counted from 0. */
export function columnLetter(x) {
  return String.fromCharCode(97 + x);
}

/**
 * Large boards are drawn as Gomoku is played, with stones on the crossings.
 * @param {Variant} variant
 */
export function hasStones({ width, height }) {
  return Math.max(width, height) > 7;
}

/**
 * A cell in a sentence: "cell 5" or "h8".
 * @param {number} cell
 * @param {Variant} variant
 */
export function cellName(cell, variant) {
  return `${isTicTacToe(variant) ? "cell " : ""}${shortCellName(cell, variant)}`;
}

/**
 * "5" in tic-tac-toe, as its rules number the cells, and a square such as "h8" elsewhere.
 * @param {number} cell
 * @param {Variant} variant
 */
export function shortCellName(cell, variant) {
  return isTicTacToe(variant) ? `${cell}` : square(cell, variant);
}

/**
 * Such as "h8".
 * @param {number} cell
 * @param {Variant} variant
 */
export function square(cell, { width, height }) {
  return `${columnLetter((cell - 1) % width)}${height - Math.floor((cell - 1) / width)}`;
}

/**
 * @param {number} ply Counted from 0.
 * @param {Setup} [setup]
 * @returns {Mark}
 */
export function markAt(ply, setup) {
  const first = setup?.turn ?? "X";
  return ply % 2 === 0 ? first : other(first);
}

/**
 * The mark on each cell that has one.
 * @param {number[]} moves
 * @param {Setup} [setup]
 * @returns {Map<number, Mark>}
 */
export function marksAfter(moves, setup) {
  const marks = new Map(moves.map((cell, ply) => [cell, markAt(ply, setup)]));
  for (const mark of MARKS) setup?.[mark].forEach((cell) => marks.set(cell, mark));
  return marks;
}

/**
 * @param {Mark} mark
 * @returns {Mark}
 */
export function other(mark) {
  return mark === "X" ? "O" : "X";
}

/**
 * The cells of the lines that the last of these moves completes, to draw the end of a line of play.
 * @param {number[]} moves
 * @param {Variant} variant
 * @param {Setup} [setup]
 */
export function completedLines(moves, { width, connect }, setup) {
  const [marks, last] = [marksAfter(moves, setup), moves.at(-1) ?? 0];
  const isOwn = (/** @type {number} */ cell) =>
    marks.has(cell) && marks.get(cell) === marks.get(last);
  /** @type {(cell: number, dx: number, dy: number) => number[]} */
  const beyond = (cell, dx, dy) => {
    const [x, next] = [((cell - 1) % width) + dx, cell + dy * width + dx];
    return x >= 0 && x < width && isOwn(next) ? [next, ...beyond(next, dx, dy)] : [];
  };
  /** @type {(dx: number, dy: number) => number[]} */
  const line = (dx, dy) => [last, ...beyond(last, dx, dy), ...beyond(last, -dx, -dy)];
  const lines = [line(1, 0), line(0, 1), line(1, 1), line(1, -1)];
  return lines.filter((cells) => cells.length >= connect).flat();
}

/**
 * The mark of whoever must act. In a Swap2 opening that need not be the side to move.
 * @param {Pick<import("#api").Game, "turn" | "opening">} game
 */
export function actor({ turn, opening }) {
  return opening?.actor ?? turn;
}

/**
 * A board as requests and links give it, such as "15,15,5,renju".
 * @param {Variant} variant
 */
export function variantText({ width, height, connect, rule = "freestyle" }) {
  return `${width},${height},${connect}${rule === "freestyle" ? "" : `,${rule}`}`;
}

/**
 * @param {string} text As `variantText` writes it.
 * @returns {Variant}
 */
export function parseVariant(text) {
  const [width = 0, height = 0, connect = 0] = text.split(",").map(Number);
  const rule = text.split(",")[3] ?? "freestyle";
  return { width, height, connect, exact: rule === "exact", rule };
}
