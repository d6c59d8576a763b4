// Puts the computer's reasons into words.

import { call } from "./api.js";
import { boardAfter, cellName, isTicTacToe, markAt } from "./cells.js";
import { count, el } from "./dom.js";
import { drawGrid } from "./rules.js";
import { opponentName } from "./setup.js";

/** @import { Analysis, Reply, Variant } from "./types.js" */
/** @import { Note, Scene } from "./board.js" */

/** @param {Reply} reply */
export function nameAndReason({ pattern, search }) {
  if (pattern) return pattern;
  return search
    ? { name: "no pattern", reason: "It makes no shape that has a name." }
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
  if (search?.nodes === 0) return "Chosen by the search, with no need to look ahead.";
  if (search) {
    const effort = `${count(search.depth, "move")} deep, ${count(search.nodes, "position")}`;
    const proof = search.forced_win ? " The win is proved." : "";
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
  const isCramped = Math.max(variant.width, variant.height) > 4;
  return new Map(
    moves.map(({ cell, outcome, plies }, index) => {
      const turns = plies && outcome !== "draw" ? Math.ceil(plies / 2) : "";
      const worth = turns ? `${outcome} in ${turns}` : outcome;
      const [short, spoken] =
        outcome === "unknown"
          ? [`${index + 1}`, `choice ${index + 1}`]
          : [`${outcome.charAt(0).toUpperCase()}${turns}`, worth];
      const text = isCramped ? short : spoken;
      return [cell, { text, spoken, tone: outcome }];
    }),
  );
}

/**
 * The line that a search expects, a scene for each move.
 * @param {Variant} variant
 * @param {number[]} before The moves that lead up to the line.
 * @param {Reply} reply The first move of the line.
 * @param {AbortSignal} signal
 * @returns {Promise<(Scene & { caption: string })[]>}
 */
export async function stepsOfLine(variant, before, { pattern, search }, signal) {
  const line = search?.line ?? [];
  const body = { board: boardAfter([...before, ...line], variant), variant };
  const end = search?.forced_win ? await call("post", "/analysis", { body, signal }) : undefined;
  return line.map((cell, index) => {
    const shown = line.slice(0, index + 1);
    const won = shown.length === line.length ? end?.winning_cells : undefined;
    const move = `${markAt(before.length + index)} plays ${cellName(cell, variant)}`;
    return {
      variant,
      moves: [...before, ...shown],
      lit: index === 0 ? pattern?.cells : [],
      won,
      notes: new Map(shown.map((each, place) => [each, { text: `${place + 1}`, tone: "order" }])),
      caption: `${move}${won?.length ? " and wins" : ""}.`,
    };
  });
}
