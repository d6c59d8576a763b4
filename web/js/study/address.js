// A study as an address, such as `#study&moves=h8i9(j10)(g7f6)&at=2&board=15,15,5`.

import { MARKS, marksAfter, parseVariant, square, variantText } from "../board/cells.js";
import { variantProblem } from "../board/variant-field.js";

/** @import { Game, Variant } from "#api" */
/** @import { Study } from "./study.js" */
/** @import { Move } from "./tree.js" */

export const MOST_MOVES = 5_000;
const DAMAGED = "This link is cut short or damaged.";

/**
 * It holds the moves even beside a game's id, so that it outlasts the game.
 * @param {Pick<Study, "variant" | "setup" | "root" | "move" | "game">} study
 */
export function addressOf(study) {
  const { variant, root, move, game } = study;
  /** @type {(from: Move) => string} */
  const write = ({ children }) =>
    children
      .map((child) => square(child.cell, variant) + write(child))
      .map((line) => (children.length > 1 ? `(${line})` : line))
      .join("");
  const moves =
    root.children.length > 0 ? `&moves=${write(root)}&at=${root.all().indexOf(move)}` : "";
  return `study${game ? `=${game.id}` : ""}${moves}&${startText(study)}`;
}

/** @param {Pick<Game, "variant" | "setup">} start */
export function startText({ variant, setup }) {
  const squares = (/** @type {number[]} */ cells) =>
    cells.map((cell) => square(cell, variant)).join("");
  const stones = setup ? `X=${squares(setup.X)}&O=${squares(setup.O)}&turn=${setup.turn}&` : "";
  return `${stones}board=${variantText(variant)}`;
}

/**
 * @param {URLSearchParams} address
 * @returns {Pick<Game, "variant" | "setup">}
 */
export function startIn(address) {
  const board = address.get("board")?.replace(/\W+$/, "") ?? "15,15,5";
  if (!/^\d+,\d+,\d+(,(freestyle|exact|renju))?$/.test(board) || variantProblem(board)) {
    throw new Error(`${DAMAGED} It names no board that can be played.`);
  }
  const variant = parseVariant(board);
  if (!MARKS.some((mark) => address.has(mark))) return { variant, setup: null };
  const stones = (/** @type {string} */ mark) =>
    words(address.get(mark)).map((word) => cellAt(word, variant));
  const [X, O] = [stones("X"), stones("O")];
  if (new Set([...X, ...O]).size < X.length + O.length) {
    throw new Error(`${DAMAGED} It has two stones on one point.`);
  }
  return { variant, setup: { X, O, turn: address.get("turn") === "O" ? "O" : "X" } };
}

/**
 * Adds the address's moves, and goes to the one that `at` counts to, or else to the end.
 * @param {Study} study
 * @param {URLSearchParams} address
 */
export function readMoves(study, address) {
  const { root, variant, setup } = study;
  const [read, forks] = [[root], /** @type {Move[]} */ ([])];
  let move = root;
  for (const word of words(address.get("moves"))) {
    if (word === "(") {
      forks.push(move);
    } else if (word === ")" && forks.length > 0) {
      move = forks.pop() ?? root;
    } else {
      const cell = cellAt(word, variant);
      if (marksAfter(move.cells, setup).has(cell))
        throw new Error(`${DAMAGED} It plays ${word} twice.`);
      read.push((move = move.after([cell])));
    }
  }
  if (forks.length > 0) throw new Error(`${DAMAGED} A variation does not end.`);
  const counted = read.length > 1 ? read : root.all();
  study.goTo(counted[Number.parseInt(address.get("at") ?? "")] ?? root.end);
}

/** @param {string | null} text */
function words(text) {
  const found = text?.toLowerCase().match(/[a-z]\d+|[^\s,]/g) ?? [];
  if (found.filter((word) => !"()".includes(word)).length <= MOST_MOVES) return found;
  throw new Error(
    `A link may hold ${MOST_MOVES.toLocaleString("en-GB")} moves, and this has more.`,
  );
}

/**
 * @param {string} word
 * @param {Variant} variant
 */
function cellAt(word, { width, height }) {
  const [x, row] = [word.charCodeAt(0) - 97, Number(word.slice(1))];
  if (x >= 0 && x < width && row >= 1 && row <= height) return (height - row) * width + x + 1;
  throw new Error(`${DAMAGED} “${word}” is not on its board.`);
}
