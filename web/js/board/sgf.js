// Writes as SGF what only this browser holds.

import { markAt, MARKS } from "./cells.js";

/** @import { Game, Variant } from "#api" */

/**
 * A move and what may follow it, the main line first.
 * @typedef {{ cell: number, children: Branch[] }} Branch
 */

const COLOURS = { X: "B", O: "W" };
/** @type {Record<string, string>} */
const FIVE_RULES = { freestyle: "Freestyle", exact: "Standard", renju: "Renju" };

/**
 * @param {Pick<Game, "variant"> & Partial<Game>} game
 * @param {Branch[]} branches The first moves.
 */
export function writeSgf(game, branches) {
  const { variant, setup, names, record } = game;
  const { width, height } = variant;
  const point = (/** @type {number} */ cell) =>
    `[${String.fromCharCode(97 + ((cell - 1) % width), 97 + Math.floor((cell - 1) / width))}]`;
  /** @type {(choices: Branch[], ply: number) => string} */
  const write = (choices, ply) =>
    choices
      .map(
        ({ cell, children }) =>
          `;${COLOURS[markAt(ply, setup)]}${point(cell)}${write(children, ply + 1)}`,
      )
      .map((line) => (choices.length > 1 ? `\n(${line})` : line))
      .join("");
  const header = Object.entries({
    SZ: width === height ? `${width}` : `${width}:${height}`,
    RU: ruleName(variant),
    PB: names?.X,
    PW: names?.O,
    DT: record?.date,
    RE: result(game),
    PL: setup && COLOURS[setup.turn],
  }).map(([name, value]) => (value ? `${name}[${value.replace(/[\\\]]/g, "\\$&")}]` : ""));
  const stones = MARKS.map((mark) =>
    setup?.[mark].length ? `A${COLOURS[mark]}${setup[mark].map(point).join("")}` : "",
  );
  return `(;FF[4]GM[4]CA[UTF-8]${header.join("")}${stones.join("")}\n${write(branches, 0)})\n`;
}

/**
 * Moves with no variations.
 * @param {number[]} moves
 */
export function oneLine(moves) {
  return moves.reduceRight((children, cell) => [{ cell, children }], /** @type {Branch[]} */ ([]));
}

/** @param {Variant} variant */
function ruleName({ connect, exact, rule = "freestyle" }) {
  return connect === 5 ? FIVE_RULES[rule] : `${exact ? "exactly " : ""}${connect} in a row`;
}

/** @param {Partial<Game>} game */
function result({ status, winner, ended_by }) {
  if (!winner) return status === "draw" ? "0" : "";
  return `${COLOURS[winner]}+${ended_by === "resignation" ? "R" : ended_by === "time" ? "T" : ""}`;
}
