// Picks the next puzzle, of the kind that the person asks for.

import { call, latestOnly } from "../client/api.js";
import { forgetSeat, seats } from "../client/seats.js";
import { recall, remember } from "../client/storage.js";
import { onPress, run, whileBusy } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { variantName } from "../ui/words.js";
import { progress } from "./progress.js";

/** @import { Puzzle } from "#api" */

/** @type {Record<string, (puzzle: Puzzle) => string[]>} What a puzzle counts as, for each select. */
const FILTERS = {
  "puzzle-board": ({ variant }) => [variantName(variant)],
  "puzzle-length": ({ win_in }) => [`Win in ${win_in}`],
  "puzzle-theme": ({ themes }) => themes,
};

export function mountPuzzleChooser() {
  const nextListing = latestOnly();
  /** @type {Puzzle[] | undefined} Easiest first. */
  let puzzles;
  /** @type {Set<string | undefined>} */
  const passed = new Set();

  async function list() {
    puzzles ??= (await call("get", "/puzzles", { signal: nextListing() })).puzzles;
    showChoices(puzzles);
    return puzzles;
  }

  async function next() {
    const all = await list();
    const current = all.find(({ id }) => id === $("puzzle").dataset.id);
    const fitting = all.filter((puzzle) => puzzle !== current && fits(puzzle));
    const { solved } = progress();
    passed.add(current?.id);
    const alike = (/** @type {Puzzle} */ { variant }) =>
      variantName(variant) === (current && variantName(current.variant));
    /** @type {((puzzle: Puzzle) => boolean)[]} The weightiest first. */
    const wishes = [
      ({ id }) => !solved.includes(id),
      alike,
      ({ id }) => !passed.has(id),
      ({ win_in }) => win_in >= (current?.win_in ?? 0),
    ];
    const [puzzle] = wishes.reduce(
      (left, wish) => (left.some(wish) ? left.filter(wish) : left),
      fitting,
    );
    if (!puzzle) throw new Error("There is no other puzzle of that kind.");
    if (passed.has(puzzle.id)) passed.clear();
    // One that is set again starts afresh.
    const won = seats().filter((seat) => seat.puzzle === puzzle.id && seat.summary?.winner);
    for (const { id } of won) forgetSeat(id);
    location.hash = `puzzles=${puzzle.id}`;
  }

  const choose = () => {
    const chosen = Object.keys(FILTERS).map((id) => [id, $(id, HTMLSelectElement).value]);
    remember("puzzle kind", Object.fromEntries(chosen));
    return list();
  };
  $("puzzle-kinds").addEventListener("toggle", () => run(list));
  $("puzzle-kinds").addEventListener("change", () => run(choose));
  for (const id of ["next-puzzle", "pick-puzzle"]) onPress(id, () => whileBusy($(id), next));
}

/** @returns {Record<string, string | undefined>} The last choice in each select. */
function kind() {
  return recall("puzzle kind") ?? {};
}

/**
 * @param {Puzzle} puzzle
 * @param {string} [ignored] A select whose choice does not count.
 */
function fits(puzzle, ignored) {
  const chosen = kind();
  return Object.entries(FILTERS).every(([id, valuesOf]) => {
    const value = chosen[id];
    return id === ignored || !value || valuesOf(puzzle).includes(value);
  });
}

/**
 * Each select offers only what goes with the choices in the others.
 * @param {Puzzle[]} puzzles
 */
function showChoices(puzzles) {
  for (const [id, valuesOf] of Object.entries(FILTERS)) {
    const values = new Set(puzzles.filter((puzzle) => fits(puzzle, id)).flatMap(valuesOf));
    const options = [...values]
      .sort()
      .map((text) => new Option(text, text, false, text === kind()[id]));
    $(id, HTMLSelectElement).replaceChildren(new Option("Any", ""), ...options);
  }
}
