// People's names as elements. A guest may type any name, so what tells them from a player stands
// outside it.

import { other } from "../board/cells.js";
import { el } from "./dom.js";
import { opponentName } from "./words.js";

/** @import { Game, Mark } from "#api" */
/** @import { Entry, Summary } from "../client/seats.js" */

/** @param {string} name */
export function profileAddress(name) {
  return `#${new URLSearchParams({ player: name })}`;
}

/**
 * The name of whoever plays against `mark`, with its tag.
 * @param {Summary | Entry} game
 * @param {Mark} mark
 */
export function drawOpponent(game, mark) {
  return [el("bdi", {}, opponentName(game, mark)), ...drawTag(game, other(mark))];
}

/**
 * A player's tick, or the word "guest".
 * @param {Pick<Game, "names" | "registered">} game
 * @param {Mark} mark
 * @param {{ isLink?: boolean }} options Whether the tick leads to the profile.
 */
export function drawTag({ names, registered }, mark, { isLink } = {}) {
  const name = names?.[mark];
  if (!name) return [];
  if (!registered?.[mark]) return [el("small", { class: "guest" }, "guest")];
  const tick = { class: "registered", title: "A registered player" };
  return isLink
    ? [el("a", { ...tick, href: profileAddress(name), "aria-label": `Profile of ${name}` })]
    : [el("span", { ...tick, role: "img", "aria-label": "registered" })];
}
