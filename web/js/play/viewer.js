// What is on show of a live game: which move, a hint, a line of play. None of it changes the game.

import { withoutThreat } from "../board/effect.js";
import { latestOnly } from "../client/api.js";
import { isLive } from "../client/standing.js";
import { complain } from "../ui/alerts.js";
import { insightsInto } from "./insights.js";
import { preferences } from "./preferences.js";

/** @import { Game, Reply } from "#api" */
/** @import { LiveGame } from "../client/live-game.js" */

/**
 * Moves that were not played, from a position of the game.
 * @typedef {object} Line
 * @property {number} from How many of the game's moves lead up to it.
 * @property {number[]} cells
 * @property {boolean} isWin
 */

/**
 * Whether this is a puzzle that has been neither solved nor given up.
 * @param {Game} game
 */
function isUnsolved({ puzzle, status }) {
  return Boolean(puzzle) && puzzle?.state !== "solved" && status !== "resigned";
}

/**
 * No engine helps while two people play or a rating is at stake, or gives a puzzle away.
 * @param {Game} game
 */
export function allowsEngine(game) {
  return !isLive(game) && !(game.rated && game.turn) && !isUnsolved(game);
}

/** Fires `change`. */
export class Viewer extends EventTarget {
  /** @type {(Line & { shown: number }) | undefined} */
  line;
  isHintAwaited = false;
  showsValues = false;
  #isHinted = false;
  /** @type {number | undefined} */
  #forbiddenCell;
  #nextPosition = latestOnly();
  #position;

  /** @param {LiveGame} live */
  constructor(live) {
    super();
    this.live = live;
    this.signal = live.signal;
    /** How many of the game's moves are on the board. */
    this.ply = this.game.moves.length;
    this.#position = this.game;
    this.insights = this.#newInsights();
    live.addEventListener("change", () => this.#follow());
    this.#ask();
  }

  get game() {
    return this.live.game;
  }

  /** Whether the board shows the game as it stands. */
  get isPresent() {
    return !this.line && this.ply === this.game.moves.length;
  }

  get isOver() {
    return !this.game.turn && this.game.status !== "waiting";
  }

  get allowsReview() {
    return this.game.moves.length > 0 && !this.live.isGone && allowsEngine(this.game);
  }

  get isUnsolved() {
    return isUnsolved(this.game);
  }

  /** What the hint or the last move on show does. */
  get effect() {
    const { effect } = this.hint ?? this.reply ?? this.reviewed ?? {};
    if (!effect || this.game.opening?.actor) return undefined;
    return preferences().showsThreats && !this.isUnsolved ? effect : withoutThreat(effect);
  }

  get allowsValues() {
    return !this.live.isGone && !this.isOver && allowsEngine(this.game);
  }

  get hint() {
    return (this.#isHinted && this.isPresent && this.insights.analysis.value?.reply) || undefined;
  }

  /** The points that Renju forbids, or the one at which a record's X lost. */
  get fouls() {
    const { record, forbidden } = this.game;
    return record?.foul ? [record.foul] : forbidden;
  }

  /** The forbidden point that was last pressed, or that ended the game. */
  get foul() {
    const isPressed = (/** @type {{ cell: number }} */ { cell }) => cell === this.#forbiddenCell;
    return this.isPresent ? (this.game.record?.foul ?? this.fouls.find(isPressed)) : undefined;
  }

  /**
   * The computer's account of the last move on show, if it made that move.
   * @returns {Reply | undefined}
   */
  get reply() {
    if (this.ply === this.game.moves.length) return this.game.reply ?? undefined;
    const move = this.insights.history.value?.moves[this.ply - 1];
    return move && "decided_by" in move ? move : undefined;
  }

  /** The review's account of the last move on show. */
  get reviewed() {
    return this.insights.review.value?.moves.find(({ ply }) => ply === this.ply);
  }

  /**
   * Calls `render` now and after every change.
   * @param {() => void} render
   */
  watch(render) {
    this.addEventListener("change", render, { signal: this.signal });
    render();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} ply */
  goTo(ply) {
    [this.ply, this.line] = [ply, undefined];
    if (!this.isPresent && this.game.opponent !== "human" && !this.live.isGone) {
      this.insights.history.load().catch(complain);
    }
    this.changed();
  }

  /** @param {number | undefined} forbiddenCell */
  pointAt(forbiddenCell) {
    this.#forbiddenCell = forbiddenCell;
    this.changed();
  }

  /** @param {Line} line */
  explore(line, shown = 1) {
    this.line = { ...line, shown };
    this.changed();
  }

  /** A second press while the hint is on its way does not call it off. */
  async toggleHint() {
    if (this.isHintAwaited) return;
    this.#forbiddenCell = undefined;
    this.#isHinted = !this.hint;
    this.isHintAwaited = this.#isHinted;
    this.goTo(this.game.moves.length);
    if (!this.isHintAwaited) return;
    try {
      await this.live.settled;
      this.#isHinted = true;
      if (!this.isOver) await this.insights.analysis.load();
    } finally {
      this.isHintAwaited = false;
      this.changed();
    }
  }

  /** @param {boolean} showsValues */
  setShowsValues(showsValues) {
    this.showsValues = showsValues;
    this.#ask();
    this.changed();
  }

  #follow() {
    const [before, { moves, status }] = [this.#position, this.game];
    if (status !== before.status || `${moves}` !== `${before.moves}`) {
      // A player must see the new move. A spectator who is looking back may go on doing so.
      const isLookingBack =
        !this.live.seat && this.ply < Math.min(before.moves.length, moves.length);
      if (!isLookingBack) this.ply = moves.length;
      [this.#position, this.line, this.#isHinted] = [this.game, undefined, false];
      this.insights = this.#newInsights();
      this.#ask();
    }
    this.changed();
  }

  #newInsights() {
    const signal = AbortSignal.any([this.#nextPosition(), this.signal]);
    return insightsInto(this.game, signal, () => this.changed());
  }

  /** Asks for what is shown without a press. */
  #ask() {
    const { analysis, review } = this.insights;
    if (this.showsValues && this.allowsValues) analysis.load().catch(complain);
    if (this.allowsReview && !this.game.puzzle && this.isOver) {
      review.load().catch(complain);
    }
  }
}
