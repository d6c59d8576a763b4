// One game, kept up to date from the server's events and changed on behalf of one player.

import { actor } from "../board/cells.js";
import { call, isRefusal, pause, Refusal } from "./api.js";
import { hasTakenEffect, sendChange } from "./changes.js";
import { gameEvents } from "./events.js";
import { forgetSeat, isLive, saveSeat, summaryOf } from "./seats.js";

/** @import { Game, Mark } from "#api" */
/** @import { Change } from "./changes.js" */
/** @import { Seat } from "./seats.js" */

const POLL_MS = 2_000;
const IDLE_POLL_MS = 10_000;

/** Fires `change`. */
export class LiveGame extends EventTarget {
  /** Whether the game has expired or been deleted. */
  isGone = false;
  /** Resolves once every change asked for so far has been answered. */
  settled = Promise.resolve();
  /** @type {Change[]} */
  #unsent = [];
  #receivedAt = performance.now();

  /**
   * @param {Game} game
   * @param {Seat | undefined} seat None for a spectator.
   * @param {AbortSignal} signal
   */
  constructor(game, seat, signal) {
    super();
    this.game = game;
    this.seat = seat;
    this.signal = signal;
  }

  /** The changes that were asked for and that the game does not show yet. */
  get pending() {
    return this.#unsent.filter(
      ({ version }) => (version ?? this.game.version) === this.game.version,
    );
  }

  get pendingCell() {
    return this.pending.find((change) => change.kind === "move")?.cell;
  }

  get canAct() {
    return Boolean(this.seat) && !this.isGone;
  }

  get canMove() {
    const isFree = this.pending.every(({ kind }) => kind === "offer" || kind === "decline");
    const isMine = actor(this.game) === this.seat?.mark && this.game.opening?.awaits !== "choice";
    return this.canAct && isFree && isMine && this.game.puzzle?.state !== "failed";
  }

  /** The time since the server made `game`, and so since its clock was read. */
  get ageMs() {
    return performance.now() - this.#receivedAt;
  }

  /** @param {Mark} mark */
  timeLeftMs(mark) {
    const { clock } = this.game;
    return clock ? Math.max(0, clock[mark] - (clock.running === mark ? this.ageMs : 0)) : 0;
  }

  /** @param {number} cell */
  async move(cell) {
    if (!this.canMove || !this.game.legal_moves.includes(cell)) return;
    await this.change({ kind: "move", cell, version: this.game.version });
  }

  /**
   * Sends a change after those before it. It is kept with the seat until it has been answered.
   * @param {Change} change
   */
  change(change) {
    this.#unsent.push(change);
    this.#changed();
    const answered = this.settled.then(() => this.#send(change));
    this.settled = answered.catch(() => {});
    return answered;
  }

  /** Sends what an earlier visit left unsent. */
  async resend() {
    await Promise.all(this.seat?.unsent?.map((change) => this.change(change)) ?? []);
  }

  /**
   * Listens until the game is gone. Where streams cannot get through, this becomes polling.
   * @param {(error: unknown) => void} onError
   */
  async follow(onError) {
    const { signal } = this;
    let current = new AbortController();
    document.addEventListener("visibilitychange", () => current.abort(), { signal });
    addEventListener("offline", () => current.abort(), { signal });
    const interruption = () => AbortSignal.any([signal, (current = new AbortController()).signal]);
    this.#changed();
    while (!this.isGone && !signal.aborted) {
      // A browser opens only six connections to a server, so a hidden tab gives up its stream.
      if (!document.hidden) await this.#listen(interruption());
      const interrupted = interruption();
      // A stream does not say why it ended. A plain request does, and retries until it is answered.
      if (!document.hidden || this.#awaitsOpponent) await this.#fetch().catch(onError);
      await pause(document.hidden && !isLive(this.game) ? IDLE_POLL_MS : POLL_MS, interrupted);
    }
  }

  get #awaitsOpponent() {
    return Boolean(this.seat) && this.game.opponent === "human" && !this.game.next_game;
  }

  get #address() {
    return { id: this.game.id, token: this.seat?.token, signal: this.signal };
  }

  /** @param {AbortSignal} signal */
  async #listen(signal) {
    let previous = Infinity;
    for await (const game of gameEvents({ ...this.#address, signal })) {
      // An answer may have overtaken this event. But a stream's first event is the truth, as is one
      // that goes backwards: a store can come back with older data.
      if (game.version >= this.game.version || game.version <= previous) this.#show(game);
      previous = game.version;
    }
  }

  #fetch() {
    return this.#settle(call("get", "/games/{id}", { ...this.#address, expectedMs: 0 }));
  }

  /** @param {Change} change */
  async #send(change) {
    const { version, can_undo, opponent, think_ms } = this.game;
    const mark = this.seat?.mark;
    try {
      // Undo was pressed more often than there were moves.
      const isSpare = change.kind === "undo" && change.version === undefined && !can_undo;
      if (!mark || isSpare) return;
      change.version ??= version;
      this.#changed();
      const expectedMs = opponent === "human" ? 0 : think_ms + 2_000;
      await this.#settle(sendChange(change, { ...this.#address, expectedMs }));
      if (this.seat && change.kind === "choice" && change.choice !== "place")
        this.seat.mark = change.choice;
    } catch (error) {
      const isConflict = error instanceof Refusal && error.problem.game;
      if (!(isConflict && mark && hasTakenEffect(change, this.game, mark))) throw error;
    } finally {
      this.#unsent = this.#unsent.filter((each) => each !== change);
      this.#changed();
    }
  }

  /** @param {Promise<Game>} answer */
  async #settle(answer) {
    const before = this.game;
    try {
      const game = await answer;
      if (this.game === before || game.version > this.game.version) this.#show(game);
    } catch (error) {
      if (error instanceof Refusal && error.problem.game) this.#show(error.problem.game);
      if (isRefusal(error, "unauthorized")) this.#unseat();
      if (!isRefusal(error, "game_not_found")) throw error;
      this.isGone = true;
      forgetSeat(this.game.id);
      this.#changed();
    }
  }

  #unseat() {
    if (this.seat) forgetSeat(this.seat.id);
    this.seat = undefined;
    this.#changed();
  }

  /** @param {Game} game */
  #show(game) {
    this.game = game;
    this.#receivedAt = performance.now();
    // Swap2 can give a person the other mark.
    const { X, O } = game.players;
    const mark = X === O ? game.you : X === "human" ? "X" : "O";
    if (this.seat && mark) this.seat.mark = mark;
    this.#changed();
  }

  #changed() {
    // Once the game is closed, what was unsent stays with the seat for the next visit.
    if (this.signal.aborted) return;
    if (this.seat && !this.isGone) {
      saveSeat({ ...this.seat, unsent: this.#unsent, summary: summaryOf(this.game) });
    }
    this.dispatchEvent(new Event("change"));
  }
}
