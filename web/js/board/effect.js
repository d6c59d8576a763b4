// What a move does, as much of it as the person wants to see.

import { el } from "../ui/dom.js";

/** @import { Effect } from "#api" */

/** The server's sentence on what a move threatens. */
const THREAT_SENTENCE = /\s*Left alone,[^.]*\./;

/**
 * For a player who would rather find the threat alone.
 * @param {Effect} effect
 * @returns {Effect}
 */
export function withoutThreat(effect) {
  return { ...effect, threatens: null, text: effect.text.replace(THREAT_SENTENCE, "").trim() };
}

/**
 * What the rings and numbers on the board mean.
 * @param {Effect} effect
 */
export function drawEffectKey({ makes, stops, threatens, prevents }) {
  const entries = Object.entries({ makes, stops, threatens, prevents })
    .filter(([, drawn]) => drawn?.length)
    .map(([name]) => el("span", { class: name }, name));
  return el("p", { class: "effect-key", "aria-hidden": "true" }, ...entries);
}
