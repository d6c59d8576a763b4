// One game, kept up to date from the server's events and changed on behalf of one player.

import { call, isRefusal, pause, Refusal, url } from "./api.js";

/** @import { Game } from "./types.js" */
/** @import { Seat } from "./seats.js" */

const RECONNECT_MS = 2_000;

export class LiveGame {
  /** Whether the game has expired or been deleted. */
  isGone = false;
  onChange = () => {};
  /** @type {{ version: number, cell?: number } | null} */
  #sent = null;

  /**
   * @param {Game} game
   * @param {Seat | undefined} seat None for a spectator.
   * @param {AbortSignal} signal
   */
  constructor(game, seat, signal) {
    this.game = game;
    this.seat = seat;
    this.signal = signal;
  }

  /** The change that is on its way to the server. */
  get pending() {
    return this.#sent?.version === this.game.version ? this.#sent : null;
  }

  get canAct() {
    return Boolean(this.seat) && !this.pending && !this.isGone && !this.signal.aborted;
  }

  get canMove() {
    return this.canAct && this.game.turn === this.seat?.mark;
  }

  /** @param {number} cell */
  async move(cell) {
    if (!this.canMove || !this.game.legal_moves.includes(cell)) return;
    await this.#change(cell, (to, version) =>
      call("post", "/games/{id}/moves", { ...to, body: { cell, version } }),
    );
  }

  /** @param {"/games/{id}/undo" | "/games/{id}/resign"} route */
  async act(route) {
    await this.#change(undefined, (to, version) =>
      call("post", route, { ...to, body: { version } }),
    );
  }

  /** Listens until the game is gone. Where streams cannot get through, this becomes polling. */
  async follow() {
    const { signal } = this;
    while (!this.isGone && !signal.aborted) {
      // A browser opens only six connections to a server, so hidden tabs give theirs up.
      if (document.hidden) {
        await first(signal, [document, "visibilitychange"]);
        continue;
      }
      const stream = new EventSource(url("/games/{id}/events", this.game.id));
      stream.addEventListener("game", (event) => this.#accept(JSON.parse(event.data)));
      const { type } = await first(
        signal,
        [stream, "error"],
        [stream, "gone"],
        [window, "offline"],
        [document, "visibilitychange"],
      );
      stream.close();
      if (type === "visibilitychange") continue;
      // A stream cannot say why it ended. A plain request can, and it retries until it is answered.
      await this.#settle(call("get", "/games/{id}", { id: this.game.id, signal }));
      await pause(RECONNECT_MS, signal);
    }
  }

  /**
   * @param {number | undefined} cell
   * @param {(to: import("./api.js").Options, version: number) => Promise<Game>} request
   */
  async #change(cell, request) {
    const { id, version } = this.game;
    const sent = (this.#sent = { version, cell });
    this.onChange();
    try {
      await this.#settle(request({ id, token: this.seat?.token, signal: this.signal }, version));
    } finally {
      if (this.#sent === sent) this.#sent = null;
      if (this.game.version === version) this.onChange();
    }
  }

  /** @param {Promise<Game>} answer */
  async #settle(answer) {
    try {
      this.#accept(await answer);
    } catch (error) {
      if (error instanceof Refusal && error.problem.game) return this.#accept(error.problem.game);
      if (isRefusal(error, "unauthorized")) {
        this.seat = undefined;
        throw new Error("Your link does not let you play this game. Ask for the invitation again.");
      }
      if (!isRefusal(error, "game_not_found")) throw error;
      this.isGone = true;
      this.onChange();
    }
  }

  /** @param {Game} game Answers and events overtake each other, so it may be an old one. */
  #accept(game) {
    if (game.version <= this.game.version) return;
    this.game = game;
    this.onChange();
  }
}

/**
 * Waits for whichever of these events comes first.
 * @param {AbortSignal} signal
 * @param {[EventTarget, string][]} events
 * @returns {Promise<Event>}
 */
function first(signal, ...events) {
  signal.throwIfAborted();
  const listening = new AbortController();
  return new Promise((resolve) => {
    signal.addEventListener("abort", resolve, { signal: listening.signal });
    for (const [target, type] of events) {
      target.addEventListener(type, resolve, { signal: listening.signal });
    }
  }).finally(() => listening.abort());
}
