// What is on the study board. None of it changes a game.

import { markAt, marksAfter, variantText } from "../board/cells.js";
import { call, isRefusal } from "../client/api.js";
import { FOULS } from "../ui/words.js";
import { Move } from "./tree.js";

/** @import { Body, Game, Review, Setup, Variant } from "#api" */

/** Fires `change`. */
export class Study extends EventTarget {
  root = new Move();
  /** The position on show. */
  move = this.root;
  /** Where the line ends that the arrows step along. */
  tip = this.root;
  /** Rises whenever the tree changes. */
  revision = 0;
  /** @type {number | undefined} A move that waits for the server to say that it is legal. */
  pendingCell;
  /** @type {{ variant: Variant, setup: NonNullable<Setup> } | undefined} While stones are set up. */
  draft;
  /** @type {Review | undefined} */
  review;
  /** @type {number | undefined} From 0 to 1, while the review is on its way. */
  reviewDone;
  /** @type {WeakMap<Move, Promise<void>>} */
  #askedFacts = new WeakMap();
  #played = Promise.resolve();

  /**
   * @param {Pick<Game, "variant" | "setup">} start
   * @param {Game | undefined} game Its moves are the main line.
   * @param {AbortSignal} signal
   */
  constructor({ variant, setup }, game, signal) {
    super();
    this.variant = variant;
    this.setup = setup;
    this.game = game;
    this.signal = signal;
    /** The game's last position, or the start. */
    this.lastPlayed = this.root.after(game?.moves ?? []);
    for (const move of this.lastPlayed.path) move.isPlayed = true;
    this.goTo(this.lastPlayed);
  }

  get turn() {
    return markAt(this.move.ply, this.setup);
  }

  get isFinished() {
    return this.move.facts?.turn === null;
  }

  /** The last of the game's moves on the way to the position on show. */
  get branchPly() {
    return this.move.path.findLastIndex(({ isPlayed }) => isPlayed);
  }

  /** The review's account of the move on show. */
  get reviewed() {
    return this.move.isPlayed ? this.review?.moves[this.move.ply - 1] : undefined;
  }

  /** The forbidden move that ended the game, where it would be played. */
  get foul() {
    return (this.move === this.lastPlayed && this.game?.record?.foul) || undefined;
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

  /**
   * @param {Move} move
   * @param {Move} [tip] By default the present one, if it lies ahead.
   */
  goTo(move, tip = this.tip.path.includes(move) ? this.tip : move) {
    [this.move, this.tip] = [move, tip.end];
    this.changed();
  }

  /** @param {number} ply Of the game. */
  goToPlayed(ply) {
    this.goTo(this.lastPlayed.path[ply] ?? this.lastPlayed, this.lastPlayed);
  }

  /**
   * Adds a line that is known to be legal, and shows its first move.
   * @param {Move} from
   * @param {number[]} cells
   */
  branch(from, cells) {
    this.revision += 1;
    this.goTo(from.after(cells.slice(0, 1)), from.after(cells));
  }

  /**
   * Plays for the side to move, after any moves that still wait.
   * @param {number} cell
   */
  play(cell) {
    const played = this.#played.then(() => this.#play(cell));
    this.#played = played.catch(() => {});
    return played;
  }

  promote() {
    this.move.promote();
    this.revision += 1;
    this.changed();
  }

  remove() {
    const { parent = this.root } = this.move;
    this.move.remove();
    this.revision += 1;
    this.goTo(parent, parent);
  }

  /**
   * @param {Move} move
   * @param {Body<"/analysis", "post">} question
   * @param {AbortSignal} signal
   */
  analyse(move, question, signal) {
    const position = { variant: variantText(this.variant), setup: this.setup, moves: move.cells };
    return call("post", "/analysis", { body: { ...position, ...question }, signal });
  }

  /** @param {Move} move */
  loadFacts(move) {
    const ask = async () => {
      move.facts = await this.analyse(move, { think_ms: 0 }, this.signal).catch((error) =>
        this.#blame(move, error),
      );
      this.changed();
    };
    const asked = this.#askedFacts.get(move) ?? ask();
    this.#askedFacts.set(move, asked);
    return asked;
  }

  /**
   * A link or a file may hold moves that cannot be played. Finds the first, and says why.
   * @param {Move} move
   * @param {unknown} error Of the analysis after that move.
   * @returns {Promise<never>}
   */
  async #blame({ parent, cell, ply }, error) {
    if (!parent || !isRefusal(error, "invalid_request")) throw error;
    await this.loadFacts(parent);
    if (!parent.facts?.turn) throw new Error(`Move ${ply} comes after the end of the game.`);
    const foul = parent.facts.forbidden.find((point) => point.cell === cell);
    throw foul
      ? new Error(`Move ${ply} makes ${FOULS[foul.kind].what}, which Renju forbids to X.`)
      : error;
  }

  /** @param {number} cell */
  async #play(cell) {
    const { move } = this;
    if (marksAfter(move.cells, this.setup).has(cell)) return;
    this.pendingCell = cell;
    this.changed();
    await this.loadFacts(move).finally(() => (this.pendingCell = undefined));
    const foul = move.facts?.forbidden.find((point) => point.cell === cell);
    if (move.facts?.turn && !foul && move === this.move) return this.branch(move, [cell]);
    this.changed();
    if (foul) throw new Error(`Renju forbids X to make ${FOULS[foul.kind].what}.`);
  }
}
