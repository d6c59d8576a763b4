// People's names as elements.

import { el } from "./dom.js";

/** @import { Game, Mark } from "#api" */

/**
 * @param {Pick<Game, "names">} game
 * @param {Mark} mark
 */
export function drawName({ names }, mark) {
  return [el("bdi", {}, names?.[mark] ?? "Anonymous")];
}
