// All that a call may answer on a board: over its draws, and over the games that lead there.

const { Retry } = require("./chance.js");
const { FRESH } = require("./memory.js");
const { cellOf, isFault, marked, mover, stated } = require("./notation.js");
const { World } = require("./program.js");
const stubs = require("./stubs.js");
const { plain, shown } = require("./values.js");
const { Abandon, Announce, Endless, Interrupt } = require("./watch.js");

/** @typedef {import("./call.js").Call} Call */
/** @typedef {import("./notation.js").Move} Move */

// How many outcomes are tried for a position: at first, and once a proof is out of reach.
const [WIDE_SEARCH, NARROW_SEARCH] = [20_000, 100];
// How many different pasts are followed through a position, likewise.
const [WIDE_PASTS, NARROW_PASTS] = [600, 2];
// What a whole proof may take: runs of the call, and characters kept of what it remembers.
const MAX_RUNS = 150_000;
const MAX_REMEMBERED = 50_000_000;

/**
 * A game so far, as the bot knows it.
 * @typedef {object} Past
 * @property {World} world
 * @property {import("./memory.js").State} state
 * @property {[string, import("./chance.js").Luck][]} turns
 */

/** @typedef {{move: Move, after: Past, value: any, error: unknown}} Turn */

/**
 * @typedef {object} Answers
 * @property {{move: Move, pasts: Map<string, Past>}[]} moves with the pasts that follow each
 * @property {number} tries
 * @property {boolean} isExhaustive
 * @property {boolean} isSteady
 */

/** @type {(world: World) => Past} */
const newGame = (world) => ({ world, state: FRESH, turns: [] });

class Player {
  base = 1;
  /** Whether each game is played again from a new load, since its memory cannot be put back. */
  replays = false;
  readsPage = false;
  #isWide = true;
  #runs = 0;
  #remembered = 0;
  /** @type {Map<string, Answers>} */
  #known = new Map();
  /** @type {Map<string, Past[]>} */
  #reached = new Map();

  /**
   * @param {import("./program.js").Program} program
   * @param {Call} call
   * @param {Call | undefined} setup
   * @param {import("./notation.js").Notation} notation
   */
  constructor(program, call, setup, notation) {
    this.program = program;
    this.call = call;
    this.setup = setup;
    this.notation = notation;
  }

  /**
   * One run of the call, with whatever luck is in force.
   * @param {string} board
   * @param {Past} past
   * @param {string} label
   * @returns {Promise<Turn>}
   */
  async play(board, past, label) {
    const { chance, loader, watch } = this.program;
    const { luck } = chance.run;
    let { world, state } = past;
    if (this.replays) {
      world = await chance.once(world.luck, () => World.load(loader));
      for (const [index, [earlier, itsLuck]] of past.turns.entries()) {
        watch.begin(label);
        await chance.once(itsLuck, () => this.#evaluate(earlier, world, index === 0));
      }
      chance.start(luck);
    } else {
      world.memory.restore(state);
    }
    watch.begin(label);
    const { move, value, error } = await this.#evaluate(board, world, !past.turns.length);
    this.#runs += 1;
    if (this.#remembered > MAX_REMEMBERED) {
      this.#isWide = false;
    } else if (!this.replays && !isFault(move)) {
      state = world.memory.capture();
      this.#remembered += state === past.state ? 0 : state.key.length;
    }
    return { move, value, error, after: { ...past, state, turns: [...past.turns, [board, luck]] } };
  }

  /**
   * @param {string} board
   * @param {World} world
   * @param {boolean} isFirst
   */
  async #evaluate(board, world, isFirst) {
    const names = this.notation.names(board);
    const [before, { main }] = [[...names.board], world];
    const hide = world.show(names.board);
    /** @param {unknown} result */
    const mark = (result) => {
      const boards = [result, world.board(), ...this.call.names.map((name) => names[name])];
      return marked(board, before, [...boards, ...this.call.held(main)], names.me, shown(result));
    };
    let result, error;
    stubs.reset();
    try {
      if (isFirst) await this.#start(main, board);
      stubs.activity.hasMoved = () => !isFault(mark(undefined));
      result = await stubs.settle(this.call.evaluate(main, names), stubs.activity.hasMoved);
    } catch (thrown) {
      if (thrown instanceof Retry) throw thrown;
      if (!(thrown instanceof Announce)) error = thrown ?? "it threw nothing";
    }
    this.readsPage ||= stubs.activity.readsPage;
    const value = plain(result);
    /** @type {Move} */
    let move = stated(value) ?? mark(result);
    // A game may move, and go straight on to ask the person or to exit.
    if (error !== undefined && !(error instanceof Abandon && typeof move === "number")) {
      const fault = error instanceof Endless ? "timeout" : "crash";
      move = { fault, detail: this.program.loader.describe(error) };
    }
    // The board that it was shown is not something that it remembers.
    hide();
    return { move, value, error };
  }

  /**
   * @param {import("./loader.js").Module} main
   * @param {string} board
   */
  async #start(main, board) {
    try {
      await this.setup?.evaluate(main, this.notation.names(board));
    } catch (error) {
      // What starts a game may go on into its loop.
      if (!(error instanceof Abandon)) throw error;
      Interrupt.pending = undefined;
    }
    stubs.reset();
  }

  /** @param {string} board */
  async answers(board) {
    let answers = this.#known.get(board + this.base);
    if (!answers) {
      const pasts = await this.#pasts(board);
      answers = await this.#search(board, pasts.length ? pasts : this.program.worlds.map(newGame));
      this.#known.set(board + this.base, answers);
    }
    return answers;
  }

  /** @param {string} board */
  async cells(board) {
    return (await this.answers(board)).moves.map(({ move }) => cellOf(move, board, this.base));
  }

  /**
   * Those in which its own moves lead to `board`.
   * @param {string} board
   * @returns {Promise<Past[]>}
   */
  async #pasts(board) {
    if (!board.includes(mover(board))) return this.program.worlds.map(newGame);
    let reached = this.#reached.get(board + this.base);
    if (!reached) {
      const found = new Map();
      for (const { earlier, cell } of earlierBoards(board)) {
        if (!(await this.#pasts(earlier)).length) continue;
        for (const { move, pasts } of (await this.answers(earlier)).moves) {
          if (cellOf(move, earlier, this.base) === cell)
            pasts.forEach((it, key) => found.set(key, it));
        }
      }
      this.#reached.set(board + this.base, (reached = [...found.values()]));
    }
    return reached;
  }

  /**
   * @param {string} board
   * @param {Past[]} pasts
   * @returns {Promise<Answers>}
   */
  async #search(board, pasts) {
    const { chance, watch, worlds, tries } = this.program;
    /** @type {(detail: string) => Answers["moves"]} */
    const timeout = (detail) => [{ move: { fault: "timeout", detail }, pasts: new Map() }];
    if (watch.overrun.has(board)) {
      const moves = timeout(`It gave no answer within ${watch.timeout}s.`);
      return { moves, tries: 1, isExhaustive: true, isSteady: true };
    }
    const most = this.#isWide ? WIDE_PASTS : Math.max(NARROW_PASTS, worlds.length);
    /** @type {Map<string, Answers["moves"][0]>} */
    const moves = new Map();
    let [isWhole, isSpread, isSteady] = [pasts.length <= most, false, true];
    const [runs, stride] = [this.#runs, Math.ceil(pasts.length / most)];
    for (const past of pasts.filter((_, index) => index % stride === 0)) {
      this.#isWide &&= this.#runs < MAX_RUNS;
      const limit = this.#isWide ? WIDE_SEARCH : NARROW_SEARCH;
      const search = await chance.search(() => this.play(board, past, board), limit, tries);
      isWhole &&= search.isWhole;
      isSpread ||= search.isSpread;
      this.#isWide &&= isWhole;
      for (const { move, after } of search.results) {
        const entry = moves.get(JSON.stringify(move)) ?? { move, pasts: new Map() };
        const key = this.replays ? JSON.stringify(after.turns) : after.state.key;
        entry.pasts.set(`${worlds.indexOf(after.world)} ${key}`, after);
        moves.set(JSON.stringify(move), entry);
      }
      if (search.isQuick && search.isWhole && search.results.length && past === pasts[0]) {
        isSteady = await this.#repeats(board, past, search.results[0]);
      }
    }
    const isKept = this.#remembered <= MAX_REMEMBERED;
    return {
      moves: moves.size
        ? [...moves.values()]
        : timeout("It draws random numbers for ever, and likes none."),
      tries: this.#runs - runs,
      isExhaustive: isWhole && !isSpread && isKept && this.program.isExhaustive,
      isSteady,
    };
  }

  /**
   * Whether the same past and the same luck give the same move.
   * @param {string} board
   * @param {Past} past
   * @param {Turn} turn
   */
  async #repeats(board, past, turn) {
    const [[, luck], runs] = [turn.after.turns[past.turns.length], this.#runs];
    const again = await this.program.chance
      .once(luck, () => this.play(board, past, board))
      .catch(() => turn);
    this.#runs = runs;
    return JSON.stringify(again.move) === JSON.stringify(turn.move);
  }
}

/**
 * Each board on which it may have had its last turn, and the cell that it then played.
 * @param {string} board
 */
function* earlierBoards(board) {
  const [marks, me] = [[...board], mover(board)];
  for (const [cell, mine] of marks.entries()) {
    for (const [reply, theirs] of mine === me ? marks.entries() : []) {
      if (theirs === me || theirs === "_") continue;
      yield {
        earlier: marks.map((it, at) => (at === cell || at === reply ? "_" : it)).join(""),
        cell,
      };
    }
  }
}

module.exports = { Player, newGame };
