// What the server can say about one position of a game. Each is asked for once, when it is needed.

import { call } from "../client/api.js";

/** @import { Game } from "#api" */

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @param {() => void} onChange Hears when a request starts or ends.
 */
export function insightsInto({ id }, signal, onChange) {
  const options = () => ({ id, signal });
  return {
    analysis: new Lazy(() => call("get", "/games/{id}/hint", options()), onChange),
    history: new Lazy(() => call("get", "/games/{id}/moves", options()), onChange),
    review: new Lazy(() => call("get", "/games/{id}/review", options()), onChange),
  };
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
