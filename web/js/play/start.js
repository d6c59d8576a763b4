// Starts a game and goes to it.

import { latestOnly } from "../client/api.js";
import { createGame } from "../client/games.js";
import { confirmLeaving, leaveFor } from "../ui/leaving.js";
import { preferences } from "./preferences.js";

/** @import { Game, Mark, Settings } from "#api" */

export const TOP_LEVEL = 8;

const nextStart = latestOnly();

/** @param {Settings} settings */
export function startGame(settings) {
  return goToNew((signal) => createGame(settings, signal));
}

/**
 * @param {(signal: AbortSignal) => Promise<Game>} create
 * @param {"game" | "study"} screen
 */
export async function goToNew(create, screen = "game") {
  if (!(await confirmLeaving())) return;
  const { id } = await create(nextStart());
  leaveFor(`${screen}=${id}`);
}

/**
 * Settings for playing `mark` from the same start against the same computer, or, after a game between
 * people or a record, against the level last chosen.
 * @param {Game} game
 * @param {Mark} mark
 * @returns {Settings}
 */
export function sameOpponent({ variant, setup, opponent, level, think_ms, record }, mark) {
  /** @type {Settings} */
  const start = { variant, setup, first: mark === "X" ? "human" : "computer" };
  if (opponent === "human" || record) return { ...start, level: preferences().level };
  return level ? { ...start, level } : { ...start, opponent, think_ms };
}

/** @param {Game} game */
export function sameClock({ clock }) {
  return clock && { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms };
}
