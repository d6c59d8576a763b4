// The review of a game: how the chances went, and where it turned.

import { cellName } from "../board/cells.js";
import { onPress } from "../ui/alerts.js";
import { $, el, enable, setText, show } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { drawGraph } from "./graph.js";

/** @import { Game, Review, Variant } from "#api" */
/** @import { Viewer } from "./viewer.js" */

/** @type {Record<string, { name: string, sign: string }>} */
export const VERDICTS = {
  losing_move: { name: "losing move", sign: "??" },
  missed_win: { name: "missed win", sign: "?" },
  doubtful: { name: "doubtful move", sign: "?!" },
};

/** @param {Viewer} viewer */
export function showReview(viewer) {
  const card = new ReviewCard("", (ply) => viewer.goTo(ply), viewer.signal);
  onPress("ask-review", () => viewer.insights.review.load(), viewer.signal);
  viewer.watch(() => {
    const { game, insights, ply } = viewer;
    const { value: review, isLoading } = insights.review;
    show($("ask-review"), viewer.allowsReview && !review);
    enable($("ask-review"), !isLoading);
    card.show(game, ply, review, isLoading ? insights.reviewDone : undefined);
  });
}

export class ReviewCard {
  #prefix;
  #ply = 0;
  /** @type {Review | undefined} */
  #review;

  /**
   * Fills `#<prefix>review`.
   * @param {string} prefix Of its elements' ids.
   * @param {(ply: number) => void} goTo
   * @param {AbortSignal} signal
   */
  constructor(prefix, goTo, signal) {
    this.#prefix = prefix;
    $(`${prefix}review`).replaceChildren(...drawCard(prefix));
    const next = () => this.#mistakes.find(({ ply }) => ply > this.#ply) ?? this.#mistakes[0];
    onPress(`${prefix}next-mistake`, () => goTo(next()?.ply ?? this.#ply), signal);
    const graph = $(`${prefix}graph`);
    const point = (/** @type {PointerEvent} */ { buttons, clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      const share = Math.max(0, Math.min((clientX - left) / width, 1));
      if (buttons === 1) goTo(Math.round(share * (this.#review?.moves.length ?? 0)));
    };
    graph.addEventListener("pointerdown", point, { signal });
    graph.addEventListener("pointermove", point, { signal });
  }

  get #mistakes() {
    return this.#review?.moves.filter(({ verdict }) => verdict !== "ok") ?? [];
  }

  /**
   * @param {Pick<Game, "variant" | "moves">} game
   * @param {number} ply
   * @param {Review | undefined} review
   * @param {number | undefined} done From 0 to 1, while the review is on its way.
   */
  show({ variant, moves }, ply, review, done) {
    const part = (/** @type {string} */ name) => $(this.#prefix + name);
    if (review && review !== this.#review) {
      part("graph").replaceChildren(...drawGraph(review, moves.length));
    }
    [this.#review, this.#ply] = [review, ply];
    show(part("review"), review || done !== undefined);
    show(part("review-progress"), !review);
    show(part("chances"), review);
    show(part("next-mistake"), this.#mistakes.length > 0);
    part("review-progress").setAttribute("value", `${done ?? 0}`);
    setText(part("opening-name"), review?.opening_name ? `Opening: ${review.opening_name}` : "");
    setText(part("review-summary"), review ? summary(review, variant) : "Going through the moves…");
    part("graph").style.setProperty("--now", `${ply / moves.length}`);
  }
}

/** @param {string} prefix */
function drawCard(prefix) {
  const named = (/** @type {string} */ name) => ({ id: prefix + name, class: name });
  const graph = {
    ...named("graph"),
    role: "img",
    "aria-label": "Graph of each side’s chances, move by move",
  };
  return [
    el(
      "div",
      { class: "heading" },
      el("h2", {}, "Review"),
      el("p", { ...named("opening-name"), class: "quiet" }),
    ),
    el("progress", { ...named("review-progress"), "aria-label": "How far the review has come" }),
    el(
      "div",
      named("chances"),
      el("span", {}, "X wins"),
      el("div", graph),
      el("span", {}, "O wins"),
    ),
    el(
      "div",
      { class: "heading" },
      el("p", { ...named("review-summary"), "aria-live": "polite" }),
      el("button", named("next-mistake"), "Next mistake"),
    ),
  ];
}

/**
 * @param {Review} review
 * @param {Variant} variant
 */
function summary({ moves, turning_point }, variant) {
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
