// One game, kept up to date from the server's events and changed on behalf of one player.

import { call, isRefusal, pause, Refusal } from "./api.js";
import { hasTakenEffect, isAboutAnOffer, meantFor, sendChange, stillApplies } from "./changes.js";
import { events } from "./events.js";
import { forgetSeat, hasCopy, noteGame, seatIn, tokenFor, updateSeat } from "./seats.js";
import { isLive, isYourTurn, withYou } from "./standing.js";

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
  /** @type {string | undefined} The id of the game that this tab follows. */
  static followed;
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
   * @param {Game} game With no `you` for a spectator.
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    super();
    this.game = game;
    this.seat = game.you && seatIn(game.id);
    this.signal = signal;
    this.isGone = Boolean(this.seat?.isGone);
  }

  /** The changes that were asked for and that the game does not show yet. */
  get pending() {
    return this.#unsent.filter((change) => stillApplies(change, this.game));
  }

  get pendingCell() {
    return this.pending.find((change) => change.kind === "move")?.cell;
  }

  get canAct() {
    return Boolean(this.seat) && !this.seat?.isImported && !this.isGone;
  }

  get canMove() {
    const isFree = this.pending.every(({ kind }) => kind === "offer" || kind === "decline");
    const isMine = isYourTurn(this.game) && this.game.opening?.awaits !== "choice";
    return this.canAct && isFree && isMine && this.game.puzzle?.state !== "failed";
  }

  /** Whether all that is left of the game is the copy in this person's seat. */
  get isCopy() {
    return this.isGone && this.#hasCopy;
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
    await this.change(meantFor({ kind: "move", cell }, this.game));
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
    const unsent = this.seat?.unsent?.filter((change) => !isAboutAnOffer(change)) ?? [];
    await Promise.all(unsent.map((change) => this.change(change)));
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
    LiveGame.followed = this.game.id;
    signal.addEventListener("abort", () => (LiveGame.followed = undefined));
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

  get #hasCopy() {
    return Boolean(this.seat && hasCopy({ ...this.seat, summary: this.game }));
  }

  get #awaitsOpponent() {
    return Boolean(this.seat) && this.game.opponent === "human" && !this.game.next_game;
  }

  get #address() {
    const onOutage = (/** @type {number} */ sentAt) => void (this.#cutOffAt ??= sentAt);
    return {
      id: this.game.id,
      token: this.seat && tokenFor(this.seat),
      signal: this.signal,
      onOutage,
    };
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
    const stream = events("/games/{id}/events", { ...this.#address, signal });
    for await (const { name, data: game } of stream) {
      if (name !== "game" || (this.seat && !game.you)) return;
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
    try {
      // Undo was pressed more often than there were moves.
      const isSpare = change.kind === "undo" && change.version === undefined && !this.game.can_undo;
      if (!this.seat || isSpare) return;
      if (change.version === undefined) Object.assign(change, meantFor(change, this.game));
      this.#changed();
      await this.#deliver(change);
    } catch (error) {
      const isConflict = error instanceof Refusal && error.problem.game;
      if (!(isConflict && hasTakenEffect(change, this.game))) throw error;
    } finally {
      this.#unsent = this.#unsent.filter((each) => each !== change);
      this.#changed();
    }
  }

  /** @param {Change} change */
  async #deliver(change) {
    const expectedMs = this.game.opponent === "human" ? 0 : this.game.think_ms + 2_000;
    try {
      do {
        await this.#whileGone();
        await this.#settle(sendChange(change, { ...this.#address, expectedMs }));
      } while (this.isGone);
    } catch (error) {
      const isCrossed = isRefusal(error, "stale_version") && change.version !== this.game.version;
      if (!isCrossed || !stillApplies(change, this.game)) throw error;
      change.version = this.game.version;
      await this.#deliver(change);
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
      if (isUnseated && this.seat?.token && !this.#hasCopy) this.#unseat(this.seat);
      else if (isUnseated || isRefusal(error, "game_not_found")) return this.#markGone();
      throw error;
    }
  }

  /** @param {Seat} seat */
  #unseat({ id }) {
    forgetSeat(id);
    [this.seat, this.game] = [undefined, { ...this.game, you: undefined }];
    this.#changed();
  }

  #markGone() {
    this.isGone = true;
    this.#changed();
  }

  /** @param {Game} game */
  #show(game) {
    [this.game, this.isGone] = [withYou(game, this.game), false];
    [this.#receivedAt, this.#cutOffAt] = [performance.now(), undefined];
    this.#planClockCheck();
    if (this.seat && !this.signal.aborted) noteGame(this.game);
    this.#changed();
  }

  #changed() {
    // Once the game is closed, what was unsent stays with the seat for the next visit.
    if (this.signal.aborted) return;
    const { seat, isGone } = this;
    const unsent = this.#unsent.filter((change) => !isAboutAnOffer(change));
    if (seat) updateSeat(seat.id, { isGone, unsent });
    this.dispatchEvent(new Event("change"));
  }
}
