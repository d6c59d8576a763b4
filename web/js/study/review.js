// The review of the game that is studied.

import { fetchReview } from "../play/insights.js";
import { ReviewCard } from "../play/review.js";
import { complain } from "../ui/alerts.js";

/** @import { Study } from "./study.js" */

/** @param {Study} study */
export function showReview(study) {
  const card = new ReviewCard("study-", (ply) => study.goToPlayed(ply), study.signal);
  const { variant, game } = study;
  study.watch(() => {
    const { review, reviewDone, lastPlayed } = study;
    card.show({ variant, moves: lastPlayed.cells }, study.branchPly, review, reviewDone);
  });
  if (game?.moves.length) load(study, game.id).catch(complain);
}

/**
 * @param {Study} study
 * @param {string} id
 */
async function load(study, id) {
  const setDone = (/** @type {number | undefined} */ done) => {
    study.reviewDone = done;
    study.changed();
  };
  setDone(0);
  try {
    study.review = await fetchReview(id, study.signal, setDone);
  } finally {
    setDone(undefined);
  }
}
