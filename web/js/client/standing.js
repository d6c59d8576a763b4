// Where this person stands in a game. All of it follows from the game and its `you`, which is the
// server's word on which mark a token holds.

import { actor, markAt, other } from "../board/cells.js";

/** @import { Game, Mark } from "#api" */
/** @import { Seat, Summary } from "./seats.js" */

/**
 * The answer to a change has no `you`. It is as before, unless Swap2 has swapped the marks.
 * @param {Game} game
 * @param {Game} before
 * @returns {Game}
 */
export function withYou(game, { you, opening }) {
  if (game.you || !you) return game;
  return { ...game, you: game.opening?.opener === opening?.opener ? you : other(you) };
}

/**
 * The mark with which this person began.
 * @param {Summary} game
 */
export function firstMark({ you = "X", opening }) {
  return opening?.opener === "O" ? other(you) : you;
}

/**
 * The side whose result is this person's own. A game that came here ended, or as a record, has none.
 * @param {Pick<Summary, "you" | "version" | "winner">} game
 * @param {Seat | undefined} seat
 */
export function playedMark({ you, version, winner }, seat) {
  return seat?.isImported || (winner && version === 0) ? undefined : you;
}

/** @param {Pick<Summary, "you" | "turn" | "opening">} game */
export function isYourTurn(game) {
  return Boolean(game.you) && actor(game) === game.you;
}

/**
 * Whether this is a game between people that has not ended.
 * @param {Pick<Summary, "opponent" | "status">} game
 */
export function isLive({ opponent, status }) {
  return opponent === "human" && (status === "playing" || status === "waiting");
}

/**
 * Whether the game is a challenge that awaits this player's answer.
 * @param {Pick<Summary, "status" | "you" | "registered" | "challenge">} game
 */
export function isChallenged({ status, you, registered, challenge }) {
  return Boolean(status === "waiting" && challenge && you && !registered[you]);
}

/**
 * Whose time ran out, in a game that ended so. In Swap2 one person places both sides' stones.
 * @param {Summary} game
 * @returns {Mark}
 */
export function lateMark({ opening, moves, setup }) {
  if (!opening || opening.taken) return markAt(moves.length, setup);
  return moves.length === 3 || moves.length === 4 ? "O" : "X";
}
