// The form that chooses the board, the opponent and who starts.

import { call } from "./api.js";
import { $, complain, latestOnly } from "./dom.js";

/** @import { Game, Mark, Rulebook, Settings, Variant } from "./types.js" */

const board = $("variant", HTMLSelectElement);
const opponent = $("opponent", HTMLSelectElement);
const ownMark = $("own-mark", HTMLSelectElement);
const think = $("think", HTMLSelectElement);
const exact = $("exact", HTMLInputElement);
const sizes = /** @type {const} */ (["width", "height", "connect"]).map((name) => {
  return { name, input: $(name, HTMLInputElement) };
});

const nextListing = latestOnly();
/** @type {Rulebook | undefined} The server lists no uploads, so the last one played is kept. */
let upload;

/** What the form says. */
export function chosen() {
  /** @type {Settings} */
  const settings = { variant: chosenVariant(), opponent: opponent.value || undefined };
  if (opponent.value === "search") settings.think_ms = Number(think.value);
  return { settings, mark: /** @type {Mark} */ (ownMark.value) };
}

/**
 * Sets the form to the game that is being shown.
 * @param {Game} game
 * @param {Mark | undefined} mark
 * @param {Rulebook | undefined} rulebook
 */
export async function reflect(game, mark, rulebook) {
  if (rulebook && isUpload(rulebook.id)) upload = rulebook;
  board.value = variantText(game.variant);
  board.value ||= "custom";
  for (const { name, input } of sizes) input.valueAsNumber = game.variant[name];
  exact.checked = Boolean(game.variant.exact);
  ownMark.value = mark ?? "X";
  think.value = `${game.think_ms}`;
  think.value ||= "200";
  await listOpponents(game.opponent);
}

/** @param {string} id */
export function opponentName(id) {
  return id === "human" ? "A friend" : isUpload(id) ? `Upload ${id.slice(0, 6)}` : id;
}

/**
 * A board on which this rulebook can play.
 * @param {Rulebook} rulebook
 */
export function variantFor({ boards }) {
  const connect = Number(boards.match(/^connect (\d+)$/)?.[1] ?? 3);
  const side = connect < 5 ? 3 * (connect - 2) : Math.max(15, connect);
  return variantText({ width: side, height: side, connect, exact: false });
}

/** @param {string} wanted Kept if it plays the chosen board. Otherwise the strongest is chosen. */
export async function listOpponents(wanted = opponent.value) {
  showFields();
  const [variant, signal] = [chosenVariant(), nextListing()];
  if (!$("setup", HTMLFormElement).checkValidity()) return;
  const { opponents } = await call("get", "/opponents", { query: { variant }, signal });
  const ids = opponents.map(({ id }) => id);
  const strongest = ids.at(-1) ?? "human";
  if (upload && plays(upload, variant)) ids.push(upload.id);
  ids.push("human");
  opponent.replaceChildren(...ids.map((id) => new Option(opponentName(id), id)));
  opponents.forEach(({ about }, index) => opponent.item(index)?.setAttribute("title", about ?? ""));
  opponent.value = ids.includes(wanted) ? wanted : strongest;
  showFields();
}

function showFields() {
  const isCustom = board.value === "custom";
  $("sizes", HTMLFieldSetElement).disabled = $("sizes").hidden = !isCustom;
  $("think-field").hidden = opponent.value !== "search";
  const sides = sizes.slice(0, 2).map(({ input }) => Number(input.value));
  $("connect", HTMLInputElement).max = `${Math.max(3, ...sides)}`;
}

function chosenVariant() {
  if (board.value !== "custom") return board.value;
  const [width = 0, height = 0, connect = 0] = sizes.map(({ input }) => input.valueAsNumber);
  return variantText({ width, height, connect, exact: exact.checked });
}

/** @param {Variant} variant */
function variantText(variant) {
  return `${variant.width},${variant.height},${variant.connect}${variant.exact ? ",exact" : ""}`;
}

/**
 * @param {Rulebook} rulebook
 * @param {string} variant
 */
function plays({ boards }, variant) {
  if (boards === "tictactoe") return variant.startsWith("3,3,");
  return boards === "any" || boards === `connect ${variant.split(",")[2]}`;
}

/** @param {string} id */
function isUpload(id) {
  return /^[0-9a-f]{32}$/.test(id);
}

opponent.addEventListener("change", showFields);
for (const field of [board, $("sizes")]) {
  field.addEventListener("change", () => listOpponents().catch(complain));
}
