// The dialog that starts a game against the computer, a friend, a player or anyone in the lobby.

import { VariantField } from "../board/variant-field.js";
import { call, latestOnly } from "../client/api.js";
import { player } from "../client/player.js";
import { complain, notify, run, whileBusy } from "../ui/alerts.js";
import { $, el } from "../ui/dom.js";
import { isUpload, RATED_VARIANTS, rulebookName } from "../ui/words.js";
import { prefer, preferences } from "./preferences.js";
import { startGame, TOP_LEVEL } from "./start.js";

/** @import { Settings } from "#api" */

/** @type {Record<string, string>} */
const START_LABELS = {
  computer: "Start",
  friend: "Get the link",
  lobby: "Wait in the lobby",
  player: "Challenge",
};

const select = (/** @type {string} */ id) => $(id, HTMLSelectElement);
const input = (/** @type {string} */ id) => $(id, HTMLInputElement);
const radios = (/** @type {string} */ name) =>
  /** @type {RadioNodeList} */ ($("setup-form", HTMLFormElement).elements.namedItem(name));

/** @type {VariantField} */
let board;
/** The name of the player who is to be challenged, if any. */
let challenged = "";

const against = () => (challenged ? "player" : radios("against").value);

export function mountSetup() {
  board = new VariantField("");
  const [dialog, nextListing] = [$("setup", HTMLDialogElement), latestOnly()];
  let listed = Promise.resolve();
  const relist = (/** @type {string} */ wanted) => {
    listed = listRulebooks(wanted, nextListing()).catch(complain);
  };
  $("levels").prepend(...levelOptions());
  // Lists make their buttons later.
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-setup]");
    if (!button) return;
    challenged = button.getAttribute("data-challenge") ?? "";
    if (challenged && !player()) {
      return notify("To challenge a player, first keep a name in the Lobby.", "neutral");
    }
    notify("");
    relist(fill(button.getAttribute("data-setup") ?? ""));
    showFields();
    dialog.showModal();
  });
  $("against").addEventListener("input", fillClock);
  // Typing sends the first, and some ways of choosing send only the second.
  for (const type of ["input", "change"]) dialog.addEventListener(type, showFields);
  $("board-field").addEventListener("change", () => relist(select("opponent").value));
  $("setup-cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const start = async () => {
      // The board may have changed a moment ago, to one that the chosen opponent does not play.
      if (against() === "computer") await listed;
      await startGame(chosen());
      dialog.close();
    };
    run(() => whileBusy($("start"), start));
  });
}

function levelOptions() {
  return Array.from({ length: TOP_LEVEL }, (_, index) => {
    const about = "Higher levels see further ahead and overlook less. Level 1 is for beginners.";
    return el("option", { value: `level ${index + 1}`, title: about }, `Level ${index + 1}`);
  });
}

/**
 * Sets the form to the last choices, and gives the opponent among them.
 * @param {string} whom
 */
function fill(whom) {
  const { variant, opponent, level, thinkMs, side, name, swap2, rated } = preferences();
  input("use-swap2").checked = swap2;
  input("rated").checked = rated;
  radios("against").value = whom;
  radios("side").value = whom === "lobby" || challenged ? "random" : side;
  $("against").hidden = Boolean(challenged);
  $("setup-title").replaceChildren(
    ...(challenged ? ["Challenge ", el("bdi", {}, challenged)] : ["New game"]),
  );
  board.value = variant;
  select("think").value = `${thinkMs}`;
  fillClock();
  input("setup-name").value = name;
  return opponent || `level ${level}`;
}

function fillClock() {
  const clock = preferences()[against() === "computer" ? "soloClock" : "clock"];
  select("clock").value = clock;
  if (select("clock").selectedIndex < 0) {
    select("clock").value = "custom";
    [input("minutes").value = "", input("increment").value = ""] = clock.split("+");
  }
}

/**
 * @param {string} wanted Stays chosen if it plays the chosen board.
 * @param {AbortSignal} signal
 */
async function listRulebooks(wanted, signal) {
  const [variant, last, opponent] = [board.value, preferences(), select("opponent")];
  const choose = (/** @type {string} */ value) => {
    opponent.value = value;
    opponent.value ||= `level ${last.level}`;
    showFields();
  };
  choose(wanted);
  if (board.problem) return;
  const shown = opponent.value;
  const { opponents } = await call("get", "/opponents", { query: { variant }, signal });
  const rulebooks = opponents.filter(({ id }) => id !== "search");
  // The server lists no uploads, so the last one played is added.
  if (isUpload(last.opponent) && last.variant === variant) {
    rulebooks.push({ id: last.opponent, about: "Your list from the Workshop." });
  }
  const latest = opponent.value === shown ? wanted : opponent.value;
  const options = rulebooks.map(({ id, about }) =>
    el("option", { value: id, title: about }, rulebookName(id)),
  );
  $("rulebooks").replaceChildren(...options);
  choose(latest);
}

function showFields() {
  const noClock = $("no-clock", HTMLOptionElement);
  // A stranger who walks away must not hold the game up.
  noClock.disabled = against() === "lobby" || isRated();
  if (noClock.disabled && noClock.selected) select("clock").value = "5+3";
  $("computer-fields").hidden = against() !== "computer";
  $("name-field").hidden = against() === "computer" || Boolean(player());
  $("rated-field").hidden = !allowsRating();
  $("swap2-field").hidden = !allowsSwap2();
  $("think-field").hidden = select("opponent").value !== "search";
  $("clock-fields").hidden = select("clock").value !== "custom";
  $("opponent-about").textContent = select("opponent").selectedOptions[0]?.title ?? "";
  $("start").textContent = START_LABELS[against()] ?? "";
}

/** It is for five in a row, and a rulebook cannot choose a side. */
function allowsSwap2() {
  const canChoose = against() !== "computer" || /^(level |search$)/.test(select("opponent").value);
  return canChoose && board.value.split(",")[2] === "5";
}

/** Of the computer's opponents, only the levels have ratings. */
function allowsRating() {
  const hasRating = against() !== "computer" || select("opponent").value.startsWith("level ");
  return (
    hasRating && player() && Object.values(RATED_VARIANTS).some(({ text }) => text === board.value)
  );
}

function isRated() {
  return Boolean(allowsRating() && input("rated").checked);
}

function chosenClock() {
  if (select("clock").value !== "custom") return select("clock").value;
  const [minutes, increment] = [input("minutes"), input("increment")];
  if (minutes.checkValidity() && increment.checkValidity()) {
    return `${minutes.valueAsNumber}+${increment.valueAsNumber}`;
  }
  throw new Error(
    "A clock has from 0.05 to 1,440 minutes, and a move adds from 0 to 3,600 whole seconds.",
  );
}

/**
 * What the form says, which is also remembered.
 * @returns {Settings}
 */
function chosen() {
  const [variant, clock] = [board.checked(), chosenClock()];
  const side = /** @type {"X" | "O" | "random"} */ (radios("side").value);
  const swap2 = input("use-swap2").checked;
  const terms = {
    variant,
    opening: swap2 && allowsSwap2() ? /** @type {const} */ ("swap2") : undefined,
    clock: clock || undefined,
    rated: isRated() || undefined,
  };
  prefer({ variant, swap2, rated: input("rated").checked });
  if (against() !== "computer") {
    const name = input("setup-name").value.trim();
    prefer({ clock, name });
    return {
      ...terms,
      opponent: "human",
      seat: side,
      listed: against() === "lobby",
      challenge: challenged || undefined,
      name: (!player() && name) || undefined,
    };
  }
  const [opponent = "", level] = select("opponent").value.split(/(?<=^level) /);
  const thinkMs = Number(select("think").value);
  prefer({
    side,
    thinkMs,
    soloClock: clock,
    ...(level ? { opponent: "", level: Number(level) } : { opponent }),
  });
  const first = side === "X" || (side === "random" && Math.random() < 0.5) ? "human" : "computer";
  if (level) return { ...terms, first, level: Number(level) };
  return { ...terms, first, opponent, think_ms: opponent === "search" ? thinkMs : undefined };
}
