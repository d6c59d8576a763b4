// The rulebook beside the board, with the rule behind the move on show marked.

import { markRule, showRules, drawKey } from "../board/rules.js";
import { call, unless } from "../client/api.js";
import { complain } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { rulebookName } from "../ui/words.js";

/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showRulebook(viewer) {
  const { opponent, variant, puzzle } = viewer.game;
  $("rulebook").hidden = true;
  if (opponent === "human" || puzzle || (opponent === "search" && variant.connect !== 5)) return;
  load(viewer, opponent === "search" ? "threats" : opponent).catch(complain);
}

/**
 * @param {Viewer} viewer
 * @param {string} id The rules that choose the computer's moves, or that name those of a search.
 */
async function load(viewer, id) {
  const { game, signal } = viewer;
  const rulebook = await unless(
    "rulebook_not_found",
    call("get", "/rulebooks/{id}", { id, signal }),
  );
  if (!rulebook) return;
  const isOwn = id === game.opponent;
  $("rulebook").hidden = false;
  $("rulebook", HTMLDetailsElement).open = isOwn;
  $("rulebook-title").textContent = isOwn
    ? `Rulebook: ${rulebookName(id)}`
    : "The shapes, and their names";
  $("rulebook-about").textContent = isOwn
    ? (rulebook.about ?? "The first rule that matches decides.")
    : "Looking ahead chooses each move. These rules only give it a name.";
  $("rulebook-link", HTMLAnchorElement).hash = `${new URLSearchParams({ workshop: id })}`;
  $("rules-key").replaceChildren(...drawKey());
  showRules($("rules"), rulebook, { computer: game.players.X === "computer" ? "X" : "O" });
  const mark = () => {
    // An edited rulebook may lack the rule that was recorded.
    const source = viewer.hint || viewer.line ? undefined : viewer.reply?.pattern?.source;
    const isListed = source && rulebook.rules[source.rule - 1]?.text === source.text;
    markRule($("rules"), isListed ? source.rule : null);
  };
  $("rulebook").addEventListener("toggle", mark, { signal });
  viewer.watch(mark);
}
