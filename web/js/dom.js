// Small helpers for the document. Nothing here or elsewhere parses text as HTML.

/**
 * The element with this id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function $(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {T} */ (found);
}

/**
 * Builds an element. Strings among the children become text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Acts on a button unless it is dimmed, and only once for a double click.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onPress(id, action) {
  $(id).addEventListener("click", (event) => {
    if ($(id).ariaDisabled !== "true" && event.detail < 2) run(action);
  });
}

/**
 * Dims a button. Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} button
 * @param {unknown} isEnabled
 */
export function enable(button, isEnabled) {
  button.ariaDisabled = String(!isEnabled);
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

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Error && error.name !== "AbortError") notify(error.message);
}

/** @param {string} text */
export function notify(text) {
  $("notice").textContent = text;
}

/**
 * Tells a screen reader what has changed.
 * @param {string} text
 */
export function announce(text) {
  $("announcer").textContent = text;
}

/** Hands out signals, each of which cancels the one before, so a slow answer cannot win. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/**
 * Such as "1 rule" or "4,520 positions".
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en-GB")} ${noun}${number === 1 ? "" : "s"}`;
}
