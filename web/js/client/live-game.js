// One game, kept up to date from the server's events and changed on behalf of one player.

import { actor } from "../board/cells.js";
import { call, isRefusal, pause, Refusal } from "./api.js";
import { hasTakenEffect, sendChange } from "./changes.js";
import { gameEvents } from "./events.js";
import { forgetSeat, hasCopy, isLive, summaryOf, updateSeat } from "./seats.js";

/** @import { Game, Mark } from "#api" */
/** @import { Change } from "./changes.js" */
/** @import { Seat } from "./seats.js" */

const POLL_MS = 2_000;
const IDLE_POLL_MS = 10_000;
/** A clock stops short of zero, since only the server can say that a flag has fallen. */
const LAST_TICK_MS = 100;
const SOONEST_CHECK_MS = 1_500;

/** Fires `change`. */
export class LiveGame extends EventTarget {
  /** Whether the server lacks the game, or this person's seat in it. It may yet come back. */
  isGone;
  /** Resolves once every change asked for so far has been answered. */
  settled = Promise.resolve();
  /** @type {Change[]} */
  #unsent = [];
  #receivedAt = performance.now();
  /** @type {number | undefined} */
  #cutOffAt;
  /** @type {number | undefined} */
  #clockCheck;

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
    this.isGone = Boolean(seat?.isGone);
    if (seat && game.opening?.actor) {
      seat.markBeforeSwap = seat.mark;
      updateSeat(seat.id, { markBeforeSwap: seat.mark });
    }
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
    return Boolean(this.seat) && !this.seat?.isImported && !this.isGone;
  }

  get canMove() {
    const isFree = this.pending.every(({ kind }) => kind === "offer" || kind === "decline");
    const isMine = actor(this.game) === this.seat?.mark && this.game.opening?.awaits !== "choice";
    return this.canAct && isFree && isMine && this.game.puzzle?.state !== "failed";
  }

  /** Whether all that is left of the game is the copy in this person's seat. */
  get isCopy() {
    return this.isGone && Boolean(this.seat && hasCopy(this.seat));
  }

  /** The server charges nobody for an outage, so the clocks on show stop until it answers. */
  get isCutOff() {
    return this.isGone || this.#cutOffAt !== undefined;
  }

  /** @param {Mark} mark */
  timeLeftMs(mark) {
    const { clock } = this.game;
    return clock?.running === mark ? this.#countDown(clock[mark]) : (clock?.[mark] ?? 0);
  }

  /** What is left for a first move, while one is awaited. */
  get firstMoveMs() {
    const ms = this.game.clock?.first_move_ms;
    return ms ? this.#countDown(ms) : undefined;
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
   * Listens until the game is closed. Where streams cannot get through, this becomes polling.
   * @param {(error: unknown) => void} onError
   */
  async follow(onError) {
    const { signal } = this;
    let current = new AbortController();
    document.addEventListener("visibilitychange", () => current.abort(), { signal });
    addEventListener("offline", () => current.abort(), { signal });
    const interruption = () => AbortSignal.any([signal, (current = new AbortController()).signal]);
    this.#changed();
    this.#planClockCheck();
    while (!signal.aborted) {
      // A browser opens only six connections to a server, so a hidden tab gives up its stream.
      if (!document.hidden && !this.isGone) await this.#listen(interruption());
      const interrupted = interruption();
      // A stream does not say why it ended. A plain request does, and retries until it is answered.
      if (!document.hidden || this.#awaitsOpponent) await this.#fetch().catch(onError);
      const isIdle = this.isGone || (document.hidden && !isLive(this.game));
      await pause(isIdle ? IDLE_POLL_MS : POLL_MS, interrupted);
    }
  }

  get #awaitsOpponent() {
    return Boolean(this.seat) && this.game.opponent === "human" && !this.game.next_game;
  }

  get #address() {
    const onOutage = (/** @type {number} */ sentAt) => void (this.#cutOffAt ??= sentAt);
    return { id: this.game.id, token: this.seat?.token, signal: this.signal, onOutage };
  }

  /** @param {number} ms As the server read it when it made `game`. */
  #countDown(ms) {
    if (this.isGone) return ms;
    const passed = Math.max(0, (this.#cutOffAt ?? performance.now()) - this.#receivedAt);
    return Math.max(LAST_TICK_MS, ms - passed);
  }

  /** An outage can leave a stream open and silent, so ask again once half of the time has gone. */
  #planClockCheck() {
    const { clock } = this.game;
    const ms = clock?.running ? clock[clock.running] : clock?.first_move_ms;
    clearTimeout(this.#clockCheck);
    if (!ms) return;
    // `follow` reports whatever else is wrong.
    const check = () => this.isCutOff || this.#fetch().catch(() => {});
    this.#clockCheck = setTimeout(check, Math.max(ms / 2, SOONEST_CHECK_MS));
  }

  /** @param {AbortSignal} signal */
  async #listen(signal) {
    let previous = Infinity;
    for await (const game of gameEvents({ ...this.#address, signal })) {
      if (this.seat && !game.you) return;
      // An answer may have overtaken this event. But a stream's first event is the truth, as is one
      // that goes backwards: a store can come back with older data.
      if (game.version >= this.game.version || game.version <= previous) this.#show(game);
      previous = game.version;
    }
  }

  #fetch() {
    const answer = call("get", "/games/{id}", { ...this.#address, expectedMs: 0 }).then((game) => {
      if (this.seat && !game.you) throw new Refusal({ code: "unauthorized" });
      return game;
    });
    return this.#settle(answer);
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
      do {
        await this.#whileGone();
        await this.#settle(sendChange(change, { ...this.#address, expectedMs }));
      } while (this.isGone);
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

  async #whileGone() {
    while (this.isGone) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }

  /** @param {Promise<Game>} answer */
  async #settle(answer) {
    const before = this.game;
    try {
      const game = await answer;
      this.#cutOffAt = undefined;
      if (this.game === before || game.version >= this.game.version) this.#show(game);
    } catch (error) {
      if (error instanceof Refusal && error.problem.game) this.#show(error.problem.game);
      const isUnseated = isRefusal(error, "unauthorized");
      if (isUnseated && this.seat && !hasCopy(this.seat)) this.#unseat(this.seat);
      else if (isUnseated || isRefusal(error, "game_not_found")) return this.#markGone();
      throw error;
    }
  }

  /** @param {Seat} seat */
  #unseat({ id }) {
    forgetSeat(id);
    this.seat = undefined;
    this.#changed();
  }

  #markGone() {
    this.isGone = true;
    this.#changed();
  }

  /** @param {Game} game */
  #show(game) {
    [this.game, this.isGone] = [game, false];
    [this.#receivedAt, this.#cutOffAt] = [performance.now(), undefined];
    this.#planClockCheck();
    // Swap2 can give a person the other mark.
    const { X, O } = game.players;
    const mark = X === O ? game.you : X === "human" ? "X" : "O";
    if (this.seat) Object.assign(this.seat, { summary: summaryOf(game) }, mark && { mark });
    this.#changed();
  }

  #changed() {
    // Once the game is closed, what was unsent stays with the seat for the next visit.
    if (this.signal.aborted) return;
    const { seat, isGone } = this;
    // Another tab may have seen more of a game before it went.
    const seen = isGone ? {} : { mark: seat?.mark, summary: seat?.summary };
    if (seat) updateSeat(seat.id, { ...seen, isGone, unsent: this.#unsent });
    this.dispatchEvent(new Event("change"));
  }
}
