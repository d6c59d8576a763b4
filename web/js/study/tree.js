// Moves and their variations.

/** @import { Analysis } from "#api" */

/** A position, reached by one move from its parent's. */
export class Move {
  /** @type {Move[]} The main line first. */
  children = [];
  /** Whether the game that is studied went this way. Such a move cannot be removed. */
  isPlayed = false;
  /** @type {Analysis | undefined} The server's word on whose turn it is, and what is forbidden. */
  facts;
  /** @type {(Analysis & { rounds: number }) | undefined} The longest search so far. */
  analysis;

  /**
   * With no arguments, the start.
   * @param {Move} [parent]
   */
  constructor(parent, cell = 0) {
    this.parent = parent;
    this.cell = cell;
    /** @type {number} */
    this.ply = parent ? parent.ply + 1 : 0;
  }

  /** @returns {Move[]} From the start, which is among them, to here. */
  get path() {
    const path = [];
    for (let move = /** @type {Move | undefined} */ (this); move; move = move.parent)
      path.push(move);
    return path.reverse();
  }

  /** The cells that were played to get here. */
  get cells() {
    return this.path.slice(1).map(({ cell }) => cell);
  }

  /** @returns {Move} Where the main line from here ends. */
  get end() {
    return this.children[0]?.end ?? this;
  }

  /** Whether it can become the main line, which the game's own moves always are. */
  get canPromote() {
    const turns = this.path.filter((move) => move.parent && move.parent.children[0] !== move);
    return turns.length > 0 && !turns.some(({ parent }) => parent?.children[0]?.isPlayed);
  }

  /**
   * The position after these moves. Those that are new become a variation.
   * @param {number[]} cells
   * @returns {Move}
   */
  after(cells) {
    return cells.reduce((move, cell) => move.#child(cell), /** @type {Move} */ (this));
  }

  promote() {
    for (const move of this.path) {
      move.parent?.children.sort((a, b) => Number(b === move) - Number(a === move));
    }
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  /** @returns {Move[]} This and all that follow it, each line before its variations. */
  all() {
    /** @type {[Move[], Move[]]} */
    const [found, waiting] = [[], [this]];
    for (let move; (move = waiting.pop());) {
      found.push(move);
      waiting.push(...move.children.toReversed());
    }
    return found;
  }

  /** @param {number} cell */
  #child(cell) {
    const known = this.children.find((move) => move.cell === cell);
    const child = known ?? new Move(this, cell);
    if (!known) this.children.push(child);
    return child;
  }
}
