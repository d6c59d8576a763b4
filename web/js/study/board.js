// The study's board, and what stands above and under it.

import { Board, numbered } from "../board/board.js";
import { hasStones, MARKS, other } from "../board/cells.js";
import { Stepper } from "../board/stepper.js";
import { seatIn } from "../client/seats.js";
import { playedMark } from "../client/standing.js";
import { preferences } from "../play/preferences.js";
import { complain, run } from "../ui/alerts.js";
import { $, setText, show } from "../ui/dom.js";
import { drawTag } from "../ui/names.js";
import { FOULS, kindText, opponentName, statusText, variantName } from "../ui/words.js";
import { effectOnShow } from "./comment.js";
import { chosenStone, placeStone } from "./editor.js";
import { lineNotes } from "./lines.js";

/** @import { Mark } from "#api" */
/** @import { Scene } from "../board/board.js" */
/** @import { Study } from "./study.js" */
/** @import { Move } from "./tree.js" */

/** @param {Study} study */
export function showBoard(study) {
  const board = new Board($("study-board"), (cell) =>
    run(() => (study.draft ? placeStone(study, cell) : study.play(cell))),
  );
  const stepper = new Stepper($("study-steps"), (ply) =>
    study.goTo(study.tip.path[ply] ?? study.tip),
  );
  stepper.followKeys(() => !study.draft, study.signal);
  setText($("study-kind"), study.game ? kindText(study.game) : variantName(study.variant));
  for (const mark of MARKS) {
    const { game } = study;
    const tag = game && !game.record ? drawTag(game, mark, { isLink: true }) : [];
    setText($(`study-name-${mark}`), playerName(study, mark));
    $(`study-tag-${mark}`).replaceChildren(...tag);
  }

  /** @type {Move | undefined} */
  let shown;
  study.watch(() => {
    const { move, tip, draft } = study;
    if (move !== shown) study.loadFacts((shown = move)).catch(complain);
    $("study").classList.toggle("with-stones", hasStones((draft ?? study).variant));
    board.show(draft ? { ...draft, moves: [], turn: chosenStone() } : sceneOf(study));
    setText($("study-status"), draft ? "Set up" : status(study));
    show($("study-steps"), !draft);
    stepper.show(move.ply, tip.ply, move.ply ? `Move ${move.ply} of ${tip.ply}` : "The start");
  });
}

/** @param {Study} study */
function status({ game, move, lastPlayed, turn, isFinished }) {
  if (game && !game.turn && move === lastPlayed)
    return statusText(game, playedMark(game, seatIn(game.id)));
  if (!isFinished) return `${turn} to move.`;
  return move.facts?.winner ? `${move.facts.winner} wins.` : "A draw.";
}

/**
 * @param {Study} study
 * @param {Mark} mark
 */
function playerName({ game }, mark) {
  if (!game || game.record) return game?.names[mark] ?? "";
  if (game.players[mark] === "computer") return opponentName(game, other(mark));
  return game.names[mark] ?? (mark === playedMark(game, seatIn(game.id)) ? "You" : "");
}

/**
 * @param {Study} study
 * @returns {Scene}
 */
function sceneOf(study) {
  const { variant, setup, move, reviewed, foul } = study;
  const { forbidden = [], winning_cells: won } = move.facts ?? {};
  const moves = move.cells;
  const numbers = numbered(hasStones(variant) && preferences().numbersStones ? moves : []);
  return {
    variant,
    setup,
    moves,
    won,
    turn: study.isFinished ? undefined : study.turn,
    unsent: study.pendingCell,
    lit: foul?.cells,
    effect: foul ? undefined : drawnEffect(study),
    mistake: reviewed?.better ? reviewed.cell : undefined,
    advised: reviewed?.better ? [reviewed.better.cell] : [],
    forbidden: new Map(forbidden.map(({ cell, kind }) => [cell, FOULS[kind].what])),
    notes: new Map([...numbers, ...lineNotes(study)]),
  };
}

/**
 * The best moves' letters would cover parts of a long win, so beside them only its start is drawn.
 * @param {Study} study
 */
function drawnEffect(study) {
  const effect = effectOnShow(study);
  if (!effect || !preferences().showsLines) return effect;
  return {
    ...effect,
    threatens: effect.threatens?.slice(0, 1),
    prevents: effect.prevents?.slice(0, 1),
  };
}
