// Asks before someone walks away from a game that needs them.

import { ask } from "./alerts.js";

let warning = "";

/** @param {string} text Why leaving would matter, or nothing if it would not. */
export function warnOnLeaving(text) {
  warning = text;
}

/** Once they have agreed, the steps that follow do not ask again. */
export async function confirmLeaving() {
  if (warning && !(await ask(warning, "Leave"))) return false;
  warning = "";
  return true;
}

/**
 * Goes to another address without asking.
 * @param {string} hash
 */
export function leaveFor(hash) {
  warning = "";
  location.hash = hash;
}

/** @param {BeforeUnloadEvent} event */
export function confirmUnloading(event) {
  if (warning) event.preventDefault();
}

/** Why a screen cannot be opened. The Lobby opens in its place, and says so. */
export class DeadEnd extends Error {}
