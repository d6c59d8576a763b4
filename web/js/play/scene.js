// What the board shows for each state of a viewer.

import { numbered } from "../board/board.js";
import { completedLines, hasStones, markAt } from "../board/cells.js";
import { FOULS } from "../ui/words.js";
import { preferences } from "./preferences.js";

/** @import { Analysis, ReviewedMove, Variant } from "#api" */
/** @import { Note, Scene } from "../board/board.js" */
/** @import { Line, Viewer } from "./viewer.js" */

/**
 * @param {Viewer} viewer
 * @returns {Scene}
 */
export function sceneOf(viewer) {
  const { variant, setup } = viewer.game;
  return { variant, setup, ...contents(viewer) };
}

/**
 * @param {Viewer} viewer
 * @returns {Omit<Scene, "variant">}
 */
function contents(viewer) {
  const { game, live, line, hint, effect, ply, isPresent } = viewer;
  const { variant, setup } = game;
  if (line) {
    const cells = line.cells.slice(0, line.shown);
    const moves = [...game.moves.slice(0, line.from), ...cells];
    const won =
      line.isWin && line.shown === line.cells.length ? completedLines(moves, variant, setup) : [];
    return { moves, won, notes: numbered(cells) };
  }
  const mistake = mistakeOnShow(viewer);
  if (mistake) {
    const { from, cells } = lineOf(mistake);
    const advised = mistake.better ? [mistake.better.cell] : [];
    const moves = game.moves.slice(0, from);
    return {
      moves,
      imagined: cells,
      advised,
      mistake: mistake.cell,
      effect: from === ply ? { makes: effect?.makes, stops: effect?.stops } : undefined,
      notes: numbered(cells),
    };
  }
  const moves = game.moves.slice(0, ply);
  const isNumbered = hasStones(variant) && !game.puzzle && preferences().numbersStones;
  const notes = numbered(isNumbered ? moves : []);
  const lit = (hint ?? viewer.reply ?? viewer.reviewed)?.pattern?.cells;
  if (!isPresent) return { moves, notes, lit, effect };
  if (live.pendingCell) return { moves, notes, unsent: live.pendingCell };
  const analysis = viewer.showsValues && viewer.allowsValues && viewer.insights.analysis.value;
  return {
    moves,
    turn: live.canMove ? markAt(moves.length, setup) : undefined,
    lit: viewer.foul?.cells ?? lit,
    effect: viewer.foul ? undefined : effect,
    forbidden: new Map(viewer.fouls.map(({ cell, kind }) => [cell, FOULS[kind].what])),
    won: game.winning_cells,
    advised: hint ? [hint.cell] : [],
    notes: analysis ? new Map([...notes, ...valueNotes(analysis, variant)]) : notes,
  };
}

/**
 * The review's objection to the move on show. It is not drawn over a board that awaits a move.
 * @param {Viewer} viewer
 */
export function mistakeOnShow({ reviewed, ply, game, isOver }) {
  const isAwaitingMove = ply === game.moves.length && (!isOver || game.ended_by === "foul");
  return reviewed && reviewed.verdict !== "ok" && !isAwaitingMove ? reviewed : undefined;
}

/**
 * The win that a mistake allows, which follows it, or that it let go, which replaces it.
 * @param {ReviewedMove} move
 * @returns {Line}
 */
export function lineOf({ ply, verdict, line }) {
  return { from: verdict === "missed_win" ? ply - 1 : ply, cells: line, isWin: true };
}

/**
 * What each move is worth, to write on its cell. Unproved moves show their rank.
 * @param {Analysis} analysis
 * @param {Variant} variant
 * @returns {[number, Note][]}
 */
function valueNotes({ moves }, variant) {
  const isCramped = Math.max(variant.width, variant.height) > 4;
  return moves.map(({ cell, outcome, plies }, index) => {
    const turns = plies && outcome !== "draw" ? Math.ceil(plies / 2) : "";
    const worth = turns ? `${outcome} in ${turns}` : outcome;
    const [short, spoken] =
      outcome === "unknown"
        ? [`${index + 1}`, `choice ${index + 1}`]
        : [`${outcome.charAt(0).toUpperCase()}${turns}`, worth];
    return [cell, { text: isCramped ? short : spoken, spoken, tone: outcome }];
  });
}
