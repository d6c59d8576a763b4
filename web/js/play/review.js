// The review of a game: how the chances went, and where it turned.

import { cellName } from "../board/cells.js";
import { onPress } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { drawGraph } from "./graph.js";

/** @import { Game, Review } from "#api" */
/** @import { Viewer } from "./viewer.js" */

/** @type {Record<string, { name: string, sign: string }>} */
export const VERDICTS = {
  losing_move: { name: "losing move", sign: "??" },
  missed_win: { name: "missed win", sign: "?" },
  doubtful: { name: "doubtful move", sign: "?!" },
};

/** @param {Viewer} viewer */
export function showReview(viewer) {
  const { signal } = viewer;
  const mistakes = () =>
    viewer.insights.review.value?.moves.filter(({ verdict }) => verdict !== "ok") ?? [];
  const nextMistake = () => mistakes().find(({ ply }) => ply > viewer.ply) ?? mistakes()[0];
  onPress("ask-review", () => viewer.insights.review.load(), signal);
  onPress("next-mistake", () => viewer.goTo(nextMistake()?.ply ?? viewer.ply), signal);
  const point = (/** @type {PointerEvent} */ { buttons, clientX }) => {
    const { left, width } = $("graph").getBoundingClientRect();
    const share = Math.max(0, Math.min((clientX - left) / width, 1));
    if (buttons === 1) viewer.goTo(Math.round(share * viewer.game.moves.length));
  };
  $("graph").addEventListener("pointerdown", point, { signal });
  $("graph").addEventListener("pointermove", point, { signal });

  /** @type {Review | undefined} */
  let drawn;
  viewer.watch(() => {
    const { game, insights, ply } = viewer;
    const { value: review, isLoading } = insights.review;
    show($("ask-review"), viewer.allowsReview && !review);
    enable($("ask-review"), !isLoading);
    show($("review"), review || isLoading);
    show($("chances"), review);
    show($("next-mistake"), mistakes().length > 0);
    setText($("review-summary"), review ? summary(review, game) : "Going through the moves…");
    if (review && review !== drawn)
      $("graph").replaceChildren(...drawGraph((drawn = review), game.moves.length));
    $("graph").style.setProperty("--now", `${ply / game.moves.length}`);
  });
}

/**
 * @param {Review} review
 * @param {Game} game
 */
function summary({ moves, turning_point }, { variant }) {
  const turn = moves.find(({ ply }) => ply === turning_point);
  const tallies = ["X", "O"].map((side) => {
    const counts = Object.entries(VERDICTS).flatMap(([kind, { name }]) => {
      const { length } = moves.filter(({ mark, verdict }) => mark === side && verdict === kind);
      return length ? [count(length, name)] : [];
    });
    return `${side}: ${counts.join(", ") || "no mistake found"}.`;
  });
  const turned =
    turn &&
    `It turned at move ${turn.ply}, when ${turn.mark} played ${cellName(turn.cell, variant)}.`;
  return [turned, ...tallies].filter(Boolean).join("\n");
}
