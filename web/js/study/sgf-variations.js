// The variations of an SGF whose main line the server has read, and whose syntax it has passed.

import { markAt, marksAfter } from "../board/cells.js";
import { MOST_MOVES } from "./address.js";
import { Move } from "./tree.js";

/** @import { Game, Variant } from "#api" */

/**
 * A variation is cut where it leaves the board, the turn or the limit of a study.
 * @param {string} text
 * @param {number} number Which of its games, counted from 1.
 * @param {Game} game
 * @returns {{ root: Move, leftOut: number }} `leftOut` counts the moves that were cut.
 */
export function readVariations(text, number, { variant, setup, moves }) {
  const root = new Move();
  root.after(moves);
  /** @type {(Move | undefined)[]} */
  const forks = [];
  /** @type {Move | undefined} Undefined once the variation is cut. */
  let move = root;
  let [isMain, room, leftOut] = [true, MOST_MOVES - moves.length, 0];
  for (const [name, value] of partsOf(text, number)) {
    if (name === "(") {
      forks.push(move);
    } else if (name === ")") {
      [move, isMain] = [forks.pop(), false];
    } else if (["AB", "AW", "AE"].includes(name) && !isMain) {
      move = undefined;
    } else if ((name === "B" || name === "W") && value) {
      const cell = cellAt(value, variant);
      if (isMain) {
        move = move?.children[0]?.cell === cell ? move?.children[0] : undefined;
      } else {
        /** @type {boolean} */
        const fits =
          move !== undefined &&
          room > 0 &&
          markAt(move.ply, setup) === (name === "B" ? "X" : "O") &&
          !marksAfter(move.cells, setup).has(cell);
        move = fits && cell ? move?.after([cell]) : undefined;
        if (move) room -= 1;
        else leftOut += 1;
      }
    }
  }
  return { root, leftOut };
}

/**
 * One game's parentheses, and each value with its property's name.
 * @param {string} text
 * @param {number} number
 * @returns {Generator<[string, string]>}
 */
function* partsOf(text, number) {
  const [opening, part] = [/\(\s*;/g, /[()]|(\w+)|\[([^\\\]]*(?:\\.[^\\\]]*)*)\]/gs];
  for (let count = 1, start; count <= number && (start = opening.exec(text)); count += 1) {
    part.lastIndex = start.index;
    let [depth, name] = [0, ""];
    do {
      const [whole, word, value] = part.exec(text) ?? [];
      if (!whole) return;
      // Older files spell names out, as in `Black`, and only their capitals count.
      if (word) name = word.replace(/[a-z]/g, "") || word.toUpperCase();
      else if (count === number) yield value === undefined ? [whole, ""] : [name, value.trim()];
      depth += Number(whole === "(") - Number(whole === ")");
    } while (depth > 0);
    opening.lastIndex = part.lastIndex;
  }
}

/**
 * @param {string} point Such as "hh".
 * @param {Variant} variant
 * @returns {number} 0 if it is not on the board.
 */
function cellAt(point, { width, height }) {
  if (!/^[a-z]{2}$/i.test(point)) return 0;
  const [x = 0, y = 0] = [...point].map((letter) => Number.parseInt(letter, 36) - 10);
  return x < width && y < height ? y * width + x + 1 : 0;
}
