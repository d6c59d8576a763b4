// What the person chose last time.

import { recall, remember } from "../client/storage.js";

const NEWCOMER = {
  variant: "3,3,3",
  /** A rulebook, `search` for full strength, or nothing for `level`. */
  opponent: "",
  level: 1,
  thinkMs: 200,
  side: "X",
  clock: "",
  name: "",
  swap2: false,
  numbersStones: true,
};

/** @returns {typeof NEWCOMER} */
export function preferences() {
  return { ...NEWCOMER, ...recall("preferences") };
}

/** @param {Partial<typeof NEWCOMER>} change */
export function prefer(change) {
  remember("preferences", { ...preferences(), ...change });
}
