// Picks the next puzzle, of the kind that the person asks for.

import { call, latestOnly } from "../client/api.js";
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
    const current = $("puzzle").dataset.id;
    const fitting = (await list()).filter((puzzle) => puzzle.id !== current && fits(puzzle));
    const unsolved = fitting.filter(({ id }) => !progress().solved.includes(id));
    passed.add(current);
    const choices = unsolved.length > 0 ? unsolved : fitting;
    if (choices.every(({ id }) => passed.has(id))) passed.clear();
    const puzzle = choices.find(({ id }) => !passed.has(id));
    if (!puzzle) throw new Error("There is no other puzzle of that kind.");
    location.hash = `puzzles=${puzzle.id}`;
  }

  $("puzzle-kinds").addEventListener("toggle", () => run(list));
  $("puzzle-kinds").addEventListener("change", () => run(list));
  for (const id of ["next-puzzle", "pick-puzzle"]) onPress(id, () => whileBusy($(id), next));
}

/**
 * @param {Puzzle} puzzle
 * @param {string} [ignored] A select whose choice does not count.
 */
function fits(puzzle, ignored) {
  return Object.entries(FILTERS).every(([id, valuesOf]) => {
    const { value } = $(id, HTMLSelectElement);
    return id === ignored || !value || valuesOf(puzzle).includes(value);
  });
}

/**
 * Each select offers only what goes with the choices in the others.
 * @param {Puzzle[]} puzzles
 */
function showChoices(puzzles) {
  for (const [id, valuesOf] of Object.entries(FILTERS)) {
    const select = $(id, HTMLSelectElement);
    const values = new Set(puzzles.filter((puzzle) => fits(puzzle, id)).flatMap(valuesOf));
    const options = [...values]
      .sort()
      .map((text) => new Option(text, text, false, text === select.value));
    select.replaceChildren(new Option("Any", ""), ...options);
  }
}
