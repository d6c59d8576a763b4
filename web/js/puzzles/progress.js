// Which puzzles this browser has solved, and its streaks.

import { recall, remember } from "../client/storage.js";

const DAY_MS = 86_400_000;

const FRESH = {
  /** @type {string[]} */
  solved: [],
  /** @type {string[]} Those that took a wrong move or a hint, and so cannot add to the streak. */
  helped: [],
  /** Solved in a row at the first try. */
  streak: 0,
  bestStreak: 0,
  /** Daily puzzles solved on days in a row, up to `lastDay`. */
  days: 0,
  lastDay: "",
};

/** The daily puzzle changes at midnight UTC. */
export function today() {
  return dayAt(Date.now());
}

/** @returns {typeof FRESH} */
export function progress() {
  const stored = { ...FRESH, ...recall("puzzles") };
  return stored.lastDay < dayAt(Date.now() - DAY_MS) ? { ...stored, days: 0 } : stored;
}

/**
 * @param {string} id
 * @param {string | undefined} day Set for a daily puzzle.
 */
export function recordSolved(id, day) {
  const now = progress();
  if (day && day > now.lastDay) [now.days, now.lastDay] = [now.days + 1, day];
  if (!now.solved.includes(id)) {
    now.solved = [...now.solved, id];
    if (!now.helped.includes(id)) now.streak += 1;
  }
  remember("puzzles", { ...now, bestStreak: Math.max(now.bestStreak, now.streak) });
}

/**
 * A wrong move ends the streak. A hint only keeps this puzzle out of it.
 * @param {string} id
 * @param {"wrong move" | "hint"} help
 */
export function recordHelp(id, help) {
  const now = progress();
  if (now.solved.includes(id)) return;
  const streak = help === "hint" ? now.streak : 0;
  remember("puzzles", { ...now, streak, helped: [...new Set([...now.helped, id])] });
}

/** @param {number} time */
function dayAt(time) {
  return new Date(time).toISOString().slice(0, 10);
}
