// What the person chose last time.

import { recall, remember } from "../client/storage.js";
import { $ } from "../ui/dom.js";

const NEWCOMER = {
  variant: "3,3,3",
  /** A rulebook, `search` for full strength, or nothing for `level`. */
  opponent: "",
  level: 1,
  thinkMs: 200,
  side: "X",
  clock: "",
  /** Against the computer. */
  soloClock: "",
  rated: false,
  name: "",
  swap2: false,
  numbersStones: true,
  showsThreats: true,
  showsLines: true,
  sounds: true,
};

/** @returns {typeof NEWCOMER} */
export function preferences() {
  return { ...NEWCOMER, ...recall("preferences") };
}

/** @param {Partial<typeof NEWCOMER>} change */
export function prefer(change) {
  remember("preferences", { ...preferences(), ...change });
}

/**
 * Ties a tick box to a preference.
 * @param {string} id
 * @param {"numbersStones" | "showsThreats" | "showsLines" | "sounds"} name
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function onPreference(id, name, onChange, signal) {
  const box = $(id, HTMLInputElement);
  box.checked = preferences()[name];
  const toggle = () => {
    prefer({ [name]: box.checked });
    onChange();
  };
  box.addEventListener("change", toggle, { signal });
}
