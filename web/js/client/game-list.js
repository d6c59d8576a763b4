// The server's list of a player's games, as far back as it has been read.

import { call } from "./api.js";
import { player } from "./player.js";

/** @import { Entry } from "./seats.js" */

const PAGE = 20;
const LARGEST_PAGE = 100;

export class GameList {
  /** @type {Entry[]} Newest first. */
  entries = [];
  /** @type {string | null | undefined} Undefined until the first page is read, null after the last. */
  next;
  #name;
  #signal;
  #reading = Promise.resolve();

  /**
   * @param {string} name `me` gives all of one's own games, and any other name the rated ones.
   * @param {AbortSignal} signal
   */
  constructor(name, signal) {
    this.#name = name;
    this.#signal = signal;
  }

  readMore() {
    return this.#inTurn(async () => {
      if (this.next === null) return;
      const { entries, next } = await this.#page(PAGE, this.next);
      [this.entries, this.next] = [[...this.entries, ...entries], next];
    });
  }

  /** Reads as many again from the newest on, since any of them may have changed or gone. */
  refresh() {
    return this.#inTurn(async () => {
      // One that was read to its end stays so, though a game has been added.
      const wanted = Math.max(PAGE, this.entries.length + (this.next === null ? PAGE : 0));
      /** @type {Entry[]} */
      const fresh = [];
      /** @type {string | null | undefined} */
      let after;
      while (after !== null && fresh.length < wanted) {
        const { entries, next } = await this.#page(
          Math.min(LARGEST_PAGE, wanted - fresh.length),
          after,
        );
        fresh.push(...entries);
        after = next;
      }
      [this.entries, this.next] = [fresh, after];
    });
  }

  /** @param {() => Promise<void>} read */
  #inTurn(read) {
    const done = this.#reading.then(read);
    this.#reading = done.catch(() => {});
    return done;
  }

  /**
   * @param {number} limit
   * @param {string | undefined} after
   * @returns {Promise<{ entries: Entry[], next: string | null }>}
   */
  async #page(limit, after) {
    const { games, next } = await call("get", "/players/{name}/games", {
      id: this.#name,
      query: { limit: `${limit}`, ...(after && { after }) },
      token: this.#name === "me" ? player()?.token : undefined,
      signal: this.#signal,
    });
    const entries = games.map(({ mark, actor, ...game }) => ({
      ...game,
      you: mark ?? undefined,
      turn: actor,
      opening: null,
    }));
    return { entries, next };
  }
}
