// What the server can say about one position of a game. Each is asked for once, when it is needed.

import { call, pause } from "../client/api.js";

/** @import { Game } from "#api" */

const PROGRESS_MS = 500;
const SLOWEST_REVIEW_MS = 120_000;

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @param {() => void} onChange Hears when a request starts or ends.
 */
export function insightsInto({ id }, signal, onChange) {
  const options = () => ({ id, signal });
  const onProgress = (/** @type {number} */ done) => {
    insights.reviewDone = done;
    onChange();
  };
  const insights = {
    reviewDone: 0,
    analysis: new Lazy(() => call("get", "/games/{id}/hint", options()), onChange),
    history: new Lazy(() => call("get", "/games/{id}/moves", options()), onChange),
    review: new Lazy(() => fetchReview(id, signal, onProgress), onChange),
  };
  return insights;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(done: number) => void} onProgress From 0 to 1.
 */
export function fetchReview(id, signal, onProgress) {
  const arrival = new AbortController();
  const waiting = AbortSignal.any([signal, arrival.signal]);
  const poll = async () => {
    for (;;) {
      await pause(PROGRESS_MS, waiting);
      onProgress((await call("get", "/games/{id}/review/progress", { id, signal: waiting })).done);
    }
  };
  // The review's own request reports whatever is wrong.
  poll().catch(() => {});
  const review = call("get", "/games/{id}/review", { id, signal, expectedMs: SLOWEST_REVIEW_MS });
  return review.finally(() => arrival.abort());
}

/** @template T */
class Lazy {
  /** @type {T | undefined} */
  value;
  /** @type {Promise<void> | undefined} */
  #loading;
  #fetch;
  #onChange;

  /**
   * @param {() => Promise<T>} fetch
   * @param {() => void} onChange
   */
  constructor(fetch, onChange) {
    this.#fetch = fetch;
    this.#onChange = onChange;
  }

  get isLoading() {
    return Boolean(this.#loading);
  }

  async load() {
    if (!this.value && !this.#loading) {
      this.#loading = this.#fetch()
        .then((value) => void (this.value = value))
        .finally(() => {
          this.#loading = undefined;
          this.#onChange();
        });
      this.#onChange();
    }
    await this.#loading;
  }
}
