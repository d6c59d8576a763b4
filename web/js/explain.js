// Puts the computer's reasons into words.

import { call } from "./api.js";
import { hasStones } from "./board.js";
import { boardAfter, cellName, isTicTacToe, markAt } from "./cells.js";
import { count, el } from "./dom.js";
import { drawGrid } from "./rules.js";
import { opponentName } from "./setup.js";

/** @import { Analysis, Game, Reply, Variant } from "./types.js" */
/** @import { Note, Scene } from "./board.js" */

/** @param {Reply} reply */
export function nameAndReason({ pattern, search }) {
  if (pattern) return pattern;
  return search
    ? { name: "look-ahead", reason: "The search chose it, and it makes no shape with a name." }
    : { name: "no rule", reason: "No rule matched, so the cell was picked at random." };
}

/**
 * The contents of the card beside the board.
 * @param {string} headline
 * @param {Reply} reply
 * @param {Variant} variant
 */
export function explanation(headline, reply, variant) {
  const { name, reason } = nameAndReason(reply);
  const words = el(
    "div",
    {},
    el("p", { class: "eyebrow" }, headline),
    el("h2", { class: "name" }, name),
    el("p", { class: "reason" }, reason),
    el("p", { class: "source" }, source(reply)),
  );
  if (!reply.pattern || !isTicTacToe(variant)) return [words];
  return [words, drawGrid(reply.pattern.shape.join(""), reply.cell, reply.mark)];
}

/** @param {Reply} reply */
function source({ pattern, search }) {
  if (search) {
    const effort = `${count(search.depth, "move")} deep, ${count(search.nodes, "position")}`;
    const proof = search.forced_win ? " The win is proved: no defence escapes." : "";
    return `Chosen by looking ahead: ${effort}.${proof}`;
  }
  if (!pattern) return "";
  const { rule, rulebook } = pattern.source;
  return `Rule ${rule} of ${opponentName(rulebook)} was the first to match.`;
}

/**
 * What each move is worth, to write on its cell. Unproved moves show their rank.
 * @param {Analysis} analysis
 * @param {Variant} variant
 * @returns {Map<number, Note>}
 */
export function values({ moves }, variant) {
  return new Map(
    moves.map(({ cell, outcome, plies }, index) => {
      if (outcome === "unknown") {
        return [cell, { text: `${index + 1}`, spoken: `choice ${index + 1}`, tone: outcome }];
      }
      const turns = plies && outcome !== "draw" ? Math.ceil(plies / 2) : "";
      const spoken = turns ? `${outcome} in ${turns}` : outcome;
      const isCramped = hasStones(variant) || variant.width > 4;
      const text = isCramped ? `${outcome.charAt(0).toUpperCase()}${turns}` : spoken;
      return [cell, { text, spoken, tone: outcome }];
    }),
  );
}

/**
 * The line that a search expects, a scene for each move.
 * @param {Game} game
 * @param {number[]} before The moves that lead up to the line.
 * @param {NonNullable<Reply["search"]>} search
 * @param {AbortSignal} signal
 * @returns {Promise<(Scene & { caption: string })[]>}
 */
export async function stepsOfLine({ variant }, before, { line, forced_win }, signal) {
  const body = { board: boardAfter([...before, ...line], variant), variant };
  const end = forced_win ? await call("post", "/analysis", { body, signal }) : undefined;
  return line.map((cell, index) => {
    const shown = line.slice(0, index + 1);
    const won = shown.length === line.length ? end?.winning_cells : undefined;
    const move = `${markAt(before.length + index)} plays ${cellName(cell, variant)}`;
    return {
      variant,
      moves: [...before, ...shown],
      won,
      notes: new Map(shown.map((each, place) => [each, { text: `${place + 1}`, tone: "order" }])),
      caption: `${move}${won?.length ? " and wins" : ""}.`,
    };
  });
}
