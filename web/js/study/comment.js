// The card that says what the move on show does, or what was wrong with it.

import { cellName, markAt, other } from "../board/cells.js";
import { withoutThreat } from "../board/effect.js";
import { preferences } from "../play/preferences.js";
import { drawExplanation, ofFoul, ofMistake } from "../play/reason.js";
import { lineOf } from "../play/scene.js";
import { announce, onPress } from "../ui/alerts.js";
import { $, setChildren, show } from "../ui/dom.js";

/** @import { Effect } from "#api" */
/** @import { Explanation } from "../play/reason.js" */
/** @import { Study } from "./study.js" */

/** @param {Study} study */
export function showComment(study) {
  const { signal } = study;
  const showBetter = () => {
    const [{ better } = {}, { parent }] = [study.reviewed, study.move];
    if (better && parent) study.branch(parent, better.search?.line ?? [better.cell]);
  };
  const showWin = () => {
    const line = study.reviewed && lineOf(study.reviewed);
    if (line) study.branch(study.move.path[line.from] ?? study.root, line.cells);
  };
  onPress("study-better", showBetter, signal);
  onPress("study-win", showWin, signal);
  onPress("study-back", () => study.goToPlayed(study.branchPly), signal);

  let said = "";
  study.watch(() => {
    const { reviewed, move, game } = study;
    const explanation = explanationOf(study);
    $("study-comment").dataset.tone = explanation.tone ?? "";
    setChildren($("study-why"), drawExplanation(explanation, study.variant));
    show($("study-better"), reviewed?.better);
    show($("study-win"), reviewed?.line.length);
    show($("study-back"), game && !move.isPlayed);
    const { headline, name, reason } = explanation;
    const words = [headline && `${headline}.`, name && `${name}:`, reason]
      .filter(Boolean)
      .join(" ");
    if (words !== said) announce((said = words));
  });
}

/**
 * The server tells the whole effect of a move that it has reviewed or advised, and of any other
 * only what it threatens.
 * @param {Study} study
 * @returns {Effect | undefined}
 */
export function effectOnShow({ move, reviewed, review, setup, variant }) {
  const better = move.parent?.isPlayed ? review?.moves[move.ply - 1]?.better : undefined;
  const advised = [better, ...(move.parent?.analysis?.moves ?? [])].find(
    (each) => each?.cell === move.cell,
  );
  const threatens = move.facts?.threat ?? null;
  const [first] = threatens ?? [];
  const text = first
    ? `Left alone, ${other(markAt(move.ply, setup))} wins from ${cellName(first, variant)}.`
    : "";
  const effect = reviewed?.effect ??
    advised?.effect ?? { makes: [], stops: [], threatens, prevents: null, text };
  return preferences().showsThreats ? effect : withoutThreat(effect);
}

/**
 * @param {Study} study
 * @returns {Explanation}
 */
function explanationOf(study) {
  const { move, reviewed, variant, setup, foul } = study;
  if (foul) return ofFoul(foul, "lost by playing", variant);
  const effect = effectOnShow(study);
  if (!move.parent)
    return { reason: effect?.text || "Play for both sides, or set up stones.", effect };
  const headline = `${markAt(move.ply - 1, setup)} played ${cellName(move.cell, variant)}`;
  if (reviewed?.better) return { headline, effect, ...ofMistake(reviewed, variant) };
  const reason = effect?.text || reviewed?.pattern?.reason || "";
  return { headline, reason, effect, footnote: reviewed?.comment ?? undefined };
}
