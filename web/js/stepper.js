// Buttons that step through a line of play.

import { el, enable } from "./dom.js";

/**
 * @template {{ caption: string }} Step
 * @param {Step[]} steps
 * @param {number} start
 * @param {(step: Step) => void} onStep Also called at once, for `start`.
 */
export function stepper(steps, start, onStep) {
  const last = steps.length - 1;
  let now = start;
  /** @type {[string, string, () => number][]} */
  const jumps = [
    ["First move", "«", () => 0],
    ["Previous move", "‹", () => Math.max(now - 1, 0)],
    ["Next move", "›", () => Math.min(now + 1, last)],
    ["Last move", "»", () => last],
  ];
  const buttons = jumps.map(([label, arrow, target]) => {
    const button = el("button", { "aria-label": label, title: label }, arrow);
    button.addEventListener("click", () => go(target()));
    return { button, target };
  });
  const place = el("span", { class: "place" });
  const caption = el("p", { class: "caption", "aria-live": "polite" });
  const controls = el("div", { class: "controls" }, ...buttons.map(({ button }) => button), place);
  controls.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft") go(now - 1);
    if (key === "ArrowRight") go(now + 1);
  });

  /** @param {number} index */
  function go(index) {
    const step = steps[index];
    if (!step) return;
    now = index;
    place.textContent = `${now + 1} of ${steps.length}`;
    caption.textContent = step.caption;
    for (const { button, target } of buttons) enable(button, target() !== now);
    onStep(step);
  }

  go(start);
  return el("div", { class: "stepper" }, controls, caption);
}
