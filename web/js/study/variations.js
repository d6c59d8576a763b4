// The moves of a study as a tree, and the buttons that prune it.

import { hasStones } from "../board/cells.js";
import { moveButton } from "../play/moves.js";
import { onPreference } from "../play/preferences.js";
import { ask, onPress } from "../ui/alerts.js";
import { $, el, enable, scrollWithin, show } from "../ui/dom.js";

/** @import { Study } from "./study.js" */
/** @import { Move } from "./tree.js" */

/** @param {Study} study */
export function showVariations(study) {
  const [{ signal }, tree] = [study, $("variations")];
  const remove = async () => {
    const { length } = study.move.all();
    if (length === 1 || (await ask(`Delete these ${length} moves?`, "Delete"))) study.remove();
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const fork = study.move.path.findLast(({ parent }) => parent && parent.children.length > 1);
    const choices = fork?.parent?.children ?? [];
    const next = fork && choices[choices.indexOf(fork) + by];
    if (next) study.goTo(next);
  };
  onPress("delete-move", remove, signal);
  onPress("promote-move", () => study.promote(), signal);
  onPreference("study-numbers", "numbersStones", () => study.changed(), signal);
  $("study-numbers-field").hidden = !hasStones(study.variant);
  tree.addEventListener("keydown", onKey, { signal });

  /** @type {Map<Move, HTMLElement>} */
  const buttons = new Map();
  /** @param {Move} move */
  const item = (move) => {
    const button = moveButton(study, move.cell, move.ply, move.isPlayed ? study.review : undefined);
    button.addEventListener("click", () => study.goTo(move, move));
    buttons.set(move, button);
    return el("li", {}, button);
  };
  /**
   * A line, with each variation after the move that it replaces.
   * @param {Move} from
   * @returns {HTMLElement[]}
   */
  const itemsAfter = (from) =>
    from.end.path
      .slice(from.ply + 1)
      .flatMap((move) => [item(move), ...(move.parent?.children.slice(1).map(variation) ?? [])]);
  /** @param {Move} move */
  const variation = (move) =>
    el(
      "li",
      { class: "variation" },
      el("ol", { "aria-label": "Variation" }, item(move), ...itemsAfter(move)),
    );

  /** @type {unknown[]} */
  let drawn = [];
  study.watch(() => {
    const { move, root, revision, review } = study;
    if (drawn[0] === revision && drawn[1] === review && drawn[2] === move) return;
    const hadFocus = tree.contains(document.activeElement);
    if (drawn[0] !== revision || drawn[1] !== review) {
      buttons.clear();
      tree.replaceChildren(...itemsAfter(root));
    }
    drawn = [revision, review, move];
    const stop = buttons.get(move === root ? (root.children[0] ?? root) : move);
    for (const [each, button] of buttons) {
      button.ariaCurrent = each === move ? "step" : null;
      button.tabIndex = button === stop ? 0 : -1;
    }
    show(tree, stop);
    if (stop) scrollWithin(tree, stop);
    if (hadFocus) stop?.focus({ preventScroll: true });
    enable($("delete-move"), !move.isPlayed);
    enable($("promote-move"), move.canPromote);
  });
}
