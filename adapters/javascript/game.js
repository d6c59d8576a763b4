// One game against the clock, on any board: a reply to each request.

const { Call } = require("./call.js");
const { Chance, sampled } = require("./chance.js");
const { Loader } = require("./loader.js");
const { NAMES, Notation, cellOf, isFault, marked, stated } = require("./notation.js");
const { World } = require("./program.js");
const stubs = require("./stubs.js");
const { plain, shown } = require("./values.js");
const { Abandon, Interrupt, Watch } = require("./watch.js");

/** @typedef {Record<string, any>} Message */

const GIVEN = [...NAMES, "size", "moves", "time_left"];

class Game {
  #loader = /** @type {Loader} */ ({});
  #world = /** @type {World} */ ({});
  #call = /** @type {Call} */ ({});
  /** @type {Message} */
  #terms = {};
  #host;

  /** @param {import("./loader.js").Host} host */
  constructor(host) {
    this.#host = host;
  }

  get chance() {
    return this.#loader.chance;
  }

  /**
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  async handle(request) {
    Interrupt.pending = undefined;
    stubs.reset();
    try {
      if (request.op === "load") return await this.#load(request);
      return await (request.op === "begin" ? this.#begin(request) : this.#move(request));
    } catch (error) {
      return { error: this.#loader.describe?.(error) ?? String(error) };
    }
  }

  /** @param {Message} request */
  async #load({ file, parts, seed, timeout, skip }) {
    const chance = new Chance(seed, new Watch(this.#host.tell, timeout, skip));
    stubs.install(chance);
    const loader = (this.#loader = new Loader(file, parts[0].source, chance, this.#host));
    this.#world = await chance.once(sampled(), () => World.load(loader));
    return { abandoned: loader.abandoned, failed: loader.failed };
  }

  /** @param {Message} request */
  async #begin(request) {
    let setup;
    this.#terms = request;
    try {
      [this.#call, setup] = [request.call, request.setup ?? ""].map((it) => new Call(it, GIVEN));
    } catch (error) {
      return { unreadable: `the call: ${error}` };
    }
    try {
      await this.#evaluate(setup, this.#names(request));
    } catch (error) {
      // What starts a game may go on into its loop.
      if (!(error instanceof Abandon)) throw error;
    }
    return {};
  }

  /**
   * @param {Message} request
   * @returns {Record<string, any>}
   */
  #names({ board, moves, time_left }) {
    const { base, mark, width } = this.#terms;
    const place = (/** @type {number} */ at) => [
      Math.floor(at / width) + base,
      (at % width) + base,
    ];
    const names = new Notation(this.#terms).names(board, width, mark);
    return { ...names, size: width, moves: moves.map(place), time_left };
  }

  /**
   * The file's own `board` is left alone, unless the call names it or has nothing else to go by.
   * @param {Call} call
   * @param {Record<string, any>} names
   */
  #evaluate(call, names) {
    const has = (/** @type {string} */ name) => call.mentioned.has(name);
    const isBlind = call === this.#call && !has("rows") && !has("moves");
    if (has("board") || isBlind) this.#world.show(names.board);
    return call.evaluate(this.#world.main, names);
  }

  /** @param {Message} request */
  async #move(request) {
    const [names, call, world] = [this.#names(request), this.#call, this.#world];
    const before = [...names.board];
    /** @param {unknown} result */
    const mark = (result) => {
      const boards = [result, world.board(), ...call.names.map((it) => names[it])];
      const all = [...boards, ...call.held(world.main)];
      return marked(request.board, before, all, names.me, shown(result));
    };
    const result = await stubs.settle(this.#evaluate(call, names), () => !isFault(mark(undefined)));
    const { base, width } = this.#terms;
    const cell = cellOf(stated(plain(result)) ?? mark(result), request.board, base, width);
    return isFault(cell) ? { illegal: cell.detail } : { cell };
  }
}

module.exports = { Game };
