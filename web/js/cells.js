// Cells count from 1, row by row from the top left.

/** @import { Mark, Variant } from "./types.js" */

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
 * "cell 5" in tic-tac-toe, as its rules number them, and a square such as "h8" elsewhere.
 * @param {number} cell
 * @param {Variant} variant
 */
export function cellName(cell, variant) {
  if (isTicTacToe(variant)) return `cell ${cell}`;
  const { width, height } = variant;
  return `${columnLetter((cell - 1) % width)}${height - Math.floor((cell - 1) / width)}`;
}

/**
 * @param {number} ply Counted from 0.
 * @returns {Mark}
 */
export function markAt(ply) {
  return ply % 2 === 0 ? "X" : "O";
}

/**
 * The board after these moves, as one letter a cell.
 * @param {number[]} moves
 * @param {Variant} variant
 */
export function boardAfter(moves, { width, height }) {
  const cells = Array(width * height).fill("_");
  moves.forEach((cell, ply) => (cells[cell - 1] = markAt(ply)));
  return cells.join("");
}
