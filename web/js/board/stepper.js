// Buttons that step through a game or a line of play.

import { el, enable, setText } from "../ui/dom.js";

export class Stepper {
  #now = 0;
  #last = 0;
  #onStep;
  #label = el("span", { class: "place" });
  #buttons;

  /**
   * @param {HTMLElement} root
   * @param {(index: number) => void} onStep
   */
  constructor(root, onStep) {
    this.#onStep = onStep;
    /** @type {[string, string, number][]} */
    const jumps = [
      ["To the start", "first", -Infinity],
      ["Previous move", "previous", -1],
      ["Next move", "next", 1],
      ["To the end", "final", Infinity],
    ];
    this.#buttons = jumps.map(([label, name, by]) => {
      const button = el("button", { class: name, "aria-label": label, title: label });
      button.addEventListener("click", () => this.#step(by));
      return { button, by };
    });
    const buttons = this.#buttons.map(({ button }) => button);
    root.replaceChildren(...buttons.slice(0, 2), this.#label, ...buttons.slice(2));
  }

  /**
   * @param {number} now Counted from 0.
   * @param {number} last
   * @param {string} label
   */
  show(now, last, label) {
    [this.#now, this.#last] = [now, last];
    setText(this.#label, label);
    for (const { button, by } of this.#buttons) enable(button, this.#target(by) !== now);
  }

  /**
   * Takes the arrow keys from all of the page that has no use for them.
   * @param {() => boolean} isActive
   * @param {AbortSignal} signal
   */
  followKeys(isActive, signal) {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const isTaken =
        event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
      if (isActive() && !isTaken && !event.defaultPrevented) this.onKey(event);
    };
    addEventListener("keydown", onKey, { signal });
  }

  /**
   * Steps on the left and right arrow keys.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.#step(by);
  }

  /** @param {number} by */
  #step(by) {
    if (this.#target(by) !== this.#now) this.#onStep(this.#target(by));
  }

  /** @param {number} by */
  #target(by) {
    return Math.max(0, Math.min(this.#now + by, this.#last));
  }
}
