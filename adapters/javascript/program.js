// A loaded file, once for each way that chance can have loaded it.

const { sampled } = require("./chance.js");
const { Memory, Variables } = require("./memory.js");
const { inert } = require("./stubs.js");

/** @typedef {import("./loader.js").Loader} Loader */

const MAX_LOADS = 24;
const SAMPLED_LOADS = 2;

/** One load of the file. */
class World {
  /**
   * @param {Loader} loader
   * @param {import("./loader.js").Module[]} modules
   */
  constructor(loader, modules) {
    this.luck = loader.chance.run.luck;
    this.main = modules[0];
    const exported = modules.map((it) => Object(it.exports));
    const roots = [Variables.global(loader.ownGlobals), ...modules.map(Variables.of), ...exported];
    this.memory = new Memory(
      roots.filter((it) => it !== inert),
      loader.foreign,
    );
    /** @type {() => unknown} */
    this.board = this.main.evaluate("() => typeof board === 'undefined' ? undefined : board");
    /** @type {(value: unknown) => void} */
    this.setBoard = this.main.evaluate(
      [...this.main.names, ...this.main.imported].includes("board")
        ? "(__it) => { board = __it; }"
        : "(__it) => { globalThis.board = __it; }",
    );
  }

  /** @param {Loader} loader */
  static async load(loader) {
    return new World(loader, await loader.load());
  }

  /**
   * `board` replaces a global of that name, unless that is a function or a class.
   * @param {unknown} board
   * @returns {() => void} how to take it away again
   */
  show(board) {
    const own = this.board();
    if (typeof own === "function") return () => {};
    this.setBoard(board);
    return () => this.setBoard(own);
  }
}

class Program {
  /** How often a position is asked about if its outcomes are too many to search. */
  tries = 50;

  /**
   * @param {Loader} loader
   * @param {World[]} worlds
   * @param {boolean} isExhaustive
   */
  constructor(loader, worlds, isExhaustive) {
    this.loader = loader;
    this.chance = loader.chance;
    this.watch = loader.chance.watch;
    this.worlds = worlds;
    this.isExhaustive = isExhaustive;
  }

  /** @param {Loader} loader */
  static async load(loader) {
    const [{ chance }, load] = [loader, () => World.load(loader)];
    const worlds = [await chance.once({ ...sampled(), limit: MAX_LOADS }, load)];
    const { isSampled, ways } = chance.run;
    if (isSampled || ways > MAX_LOADS) {
      while (worlds.length <= SAMPLED_LOADS)
        worlds.push(await chance.once(sampled(worlds.length), load));
      return new Program(loader, worlds, false);
    }
    if (ways === 1) return new Program(loader, worlds, true);
    const { results, isWhole, isSpread } = await chance.search(load, MAX_LOADS, SAMPLED_LOADS);
    return new Program(loader, results, isWhole && !isSpread);
  }
}

module.exports = { Program, World };
