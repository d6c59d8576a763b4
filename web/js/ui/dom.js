// Small helpers for the document. Nothing here or elsewhere parses text as HTML.

/**
 * The element with this id.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function $(id, type) {
  const found = document.querySelector(`#${id}`);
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
 * Writing the same words again would have a screen reader repeat them.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Replaces the children only if they differ, so that a press or the focus on one is not lost.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function setChildren(parent, children) {
  const old = parent.children;
  const isSame =
    old.length === children.length && children.every((each, i) => each.isEqualNode(old.item(i)));
  if (!isSame) parent.replaceChildren(...children);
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
 * Shows or hides an element. If it held the focus, that goes to the nearest part of the page that
 * can take it, and not back to the top.
 * @param {HTMLElement} element
 * @param {unknown} isShown
 */
export function show(element, isShown) {
  if (!isShown && element.contains(document.activeElement)) {
    const around = element.parentElement?.closest("[tabindex]");
    if (around instanceof HTMLElement) around.focus({ preventScroll: true });
  }
  element.hidden = !isShown;
}

/**
 * Scrolls a list to one of its items without moving the page.
 * @param {HTMLElement} list
 * @param {Element} item
 */
export function scrollWithin(list, item) {
  const [box, frame] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom) {
    list.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
  }
}
