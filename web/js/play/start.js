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

/** @param {(signal: AbortSignal) => Promise<Game>} create */
export async function goToNew(create) {
  if (!(await confirmLeaving())) return;
  const { id } = await create(nextStart());
  leaveFor(`game=${id}`);
}

/**
 * Settings for playing `mark` on the same board against the same computer, or, after a game between
 * people, against the level last chosen.
 * @param {Game} game
 * @param {Mark} mark
 * @returns {Settings}
 */
export function sameOpponent({ variant, opponent, level, think_ms }, mark) {
  const first = mark === "X" ? "human" : "computer";
  if (opponent === "human") return { variant, first, level: preferences().level };
  return level ? { variant, first, level } : { variant, first, opponent, think_ms };
}
