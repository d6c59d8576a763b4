// Tells the person what has happened or gone wrong, and asks before what cannot be undone.

import { retries } from "../client/api.js";
import { $, setText } from "./dom.js";
import { problemText, retryText } from "./problems.js";

export function mountAlerts() {
  retries.addEventListener("change", () => setText($("connection"), retryText(retries.cause)));
  $("notice").addEventListener("click", () => notify(""));
  addEventListener("keydown", ({ key }) => key === "Escape" && notify(""));
}

/**
 * An open dialog covers the page, so it shows the message itself.
 * @param {string} text
 * @param {"bad" | "neutral"} tone
 */
export function notify(text, tone = "bad") {
  for (const stale of document.querySelectorAll("#notice, dialog .problem")) stale.textContent = "";
  const place = document.querySelector("dialog[open] .problem") ?? $("notice");
  place.setAttribute("data-tone", tone);
  place.textContent = text;
  if (text && place.matches(".problem")) place.scrollIntoView({ block: "nearest" });
}

/**
 * For the screen that the address has just been changed to, whose opening clears any notice.
 * @param {string} text
 */
export function notifyOnArrival(text) {
  addEventListener("hashchange", () => notify(text, "neutral"), { once: true });
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Error && error.name !== "AbortError") notify(problemText(error));
}

/**
 * Tells a screen reader what has changed.
 * @param {string} text
 */
export function announce(text) {
  $("announcer").textContent = text;
}

/**
 * Does what the person asked, and tells them if it fails.
 * @param {() => unknown} action
 */
export async function run(action) {
  notify("");
  try {
    await action();
  } catch (error) {
    complain(error);
  }
}

/**
 * Acts on every press of a button, unless it is dimmed.
 * @param {string} id
 * @param {() => unknown} action
 * @param {AbortSignal} [signal]
 */
export function onPress(id, action, signal) {
  $(id).addEventListener("click", () => $(id).ariaDisabled !== "true" && run(action), { signal });
}

/**
 * @param {string} id A form's.
 * @param {() => unknown} action
 * @param {AbortSignal} [signal]
 */
export function onSubmit(id, action, signal) {
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    run(action);
  };
  $(id).addEventListener("submit", submit, { signal });
}

/**
 * Shows a button as busy while its action runs. A press meanwhile asks for what is already coming.
 * @param {HTMLElement} button
 * @param {() => unknown} action
 */
export async function whileBusy(button, action) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    await action();
  } finally {
    button.ariaBusy = null;
  }
}

/**
 * `confirm` would stop the clocks on show and the events behind it.
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(question, yes) {
  const dialog = $("question", HTMLDialogElement);
  $("question-text").textContent = question;
  $("question-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
