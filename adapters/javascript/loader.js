// Runs a file one top-level statement at a time, so that its game loop stops nothing else.

const { Retry } = require("./chance.js");
const { Outline } = require("./outline.js");
const { placeIn, scriptsFor } = require("./page.js");
const { ParseError } = require("./statements.js");
const stubs = require("./stubs.js");
const { Stepwise } = require("./syntax.js");
const { tokenize } = require("./tokens.js");
const { Abandon, Interrupt } = require("./watch.js");

const MAX_NOTES = 20;
/** An abandoned statement that drew more random numbers was not just tossing for the start. */
const MAX_IDLE_DRAWS = 1000;

/**
 * What the place where the adapter runs can do for it. A browser's worker needs only `tell`.
 * @typedef {object} Host
 * @property {(label: string) => unknown} tell
 * @property {(name: string, importer: string) => string | undefined} [resolve] a neighbour's path
 * @property {(path: string) => string} [read]
 * @property {() => import("./page.js").Script[]} [scripts] those in the file's folder
 * @property {(name: string, importer: string) => unknown} [require] any other module
 * @property {(path: string) => {filename: string, dirname: string, url: string}} [meta]
 * @property {(code: string) => number | undefined} [errorLine] of a syntax error
 */

/**
 * One load of one file.
 * @typedef {object} Module
 * @property {any} exports
 * @property {string[]} names those at its top
 * @property {string[]} imported
 * @property {(code: string) => any} evaluate
 */

/** @typedef {{place: string, names: string[], run: () => unknown}} Step */

class Loader {
  outline = new Outline();
  /** @type {string[]} a note on each game loop */
  abandoned = [];
  /** @type {string[]} and on each other statement that did not get to its end */
  failed = [];
  /** @type {Set<string>} the names that the game loops would have set */
  lost = new Set();
  /** @type {WeakSet<object>} what is not the author's */
  foreign = new WeakSet([globalThis, stubs.inert]);
  /** @type {Map<string, Module>} */
  modules = new Map();
  /** @type {Map<string, {start: Function, stepwise: Stepwise}>} */
  #compiled = new Map();
  #isLoading = false;
  #host;
  /** @type {import("./page.js").Script[]} */
  #scripts;

  /**
   * @param {string} file
   * @param {string} source
   * @param {import("./chance.js").Chance} chance
   * @param {Host} host
   */
  constructor(file, source, chance, host) {
    this.file = file;
    this.chance = chance;
    this.#scripts = scriptsFor({ file, source }, host.scripts ?? (() => []));
    if (this.#scripts.some((it) => it.source.includes("createCanvas(")))
      stubs.installSketch(chance);
    this.#host = host;
    this.ownGlobals = new Set(Object.keys(globalThis));
  }

  /** Runs the file afresh, and gives it first among its neighbours. */
  async load() {
    for (const name of Object.keys(globalThis)) {
      if (!this.ownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    }
    [this.modules, this.#isLoading] = [new Map(), true];
    try {
      await this.#import(this.file);
    } finally {
      this.#isLoading = false;
    }
    return [...this.modules.values()];
  }

  /** The names by which rewritten code is watched. */
  get hooks() {
    return {
      __tick: () => this.chance.watch.tick(),
      __scaled: (/** @type {number} */ size) => this.chance.scaled(size),
      __rethrow() {
        if (Interrupt.pending) throw Interrupt.pending;
      },
    };
  }

  /**
   * The error, and the last of the author's lines that led to it.
   * @param {any} error
   */
  describe(error) {
    const frames = String(error?.stack).matchAll(/tictactell:(\S+?):(\d+):\d+\)?$/gm);
    const [, file, line] = frames.next().value ?? [];
    return `${file ? this.#place(decodeURIComponent(file), Number(line)) : "the call"}: ${cause(error)}`;
  }

  /**
   * @param {string} file
   * @param {number} line
   */
  #place(file, line) {
    return file === this.file ? placeIn(this.#scripts, line) : `${file} line ${line}`;
  }

  /** @param {string} file */
  #compile(file) {
    const page = this.#scripts.map((it) => it.source).join("\n;");
    const source = file === this.file ? page : (this.#host.read?.(file) ?? "");
    const [tokens, address] = [tokenize(source), `tictactell:${encodeURIComponent(file)}`];
    try {
      const stepwise = new Stepwise(tokens);
      const parameters = Object.keys(this.#given(file, { exports: {} }, [], []));
      const code = `(function (${parameters}) {${stepwise.code}})\n//# sourceURL=${address}`;
      this.outline.add(tokens);
      return { start: (0, eval)(code), stepwise };
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      const line = error.line + (this.#host.errorLine?.(error.statement) ?? 1) - 1;
      throw Object.assign(error, { stack: `${address}:${line}:1` });
    }
  }

  /**
   * @param {string} file
   * @param {{exports: any}} module
   * @param {Step[]} links
   * @param {Step[]} steps
   */
  #given(file, module, links, steps) {
    const meta = this.#host.meta?.(file);
    return {
      ...this.hooks,
      module,
      exports: module.exports,
      require: (/** @type {string} */ name) => this.#require(name, file),
      __filename: meta?.filename,
      __dirname: meta?.dirname,
      __import_meta: meta,
      __imports: Object.create(null),
      __import: (/** @type {string} */ name) => this.#importFrom(name, file),
      /** @type {(line: number, names: string[], run: () => unknown) => unknown} */
      __step: (line, names, run) => steps.push({ place: this.#place(file, line), names, run }),
      /** @type {(name: string, get: () => unknown, set: (value: unknown) => void) => unknown} */
      __export: (name, get, set) =>
        Object.defineProperty(module.exports, name, { get, set, enumerable: true }),
      /** @type {(line: number, name: string, into: object, pairs: string[][]) => void} */
      __link: (line, name, into, pairs) => {
        /** @type {() => Promise<void>} */
        const run = async () => {
          // A file that imports this one back may need the names before it has all loaded.
          const near = this.#host.resolve?.(name, file);
          if (near) bind(into, pairs, () => this.modules.get(near)?.exports);
          const exports = await this.#importFrom(name, file);
          bind(into, pairs, () => exports);
        };
        links.push({ place: this.#place(file, line), names: [], run });
      },
    };
  }

  /**
   * Declares a file's names, and gives what is left to do: its imports, and its statements.
   * @param {string} file
   */
  #start(file) {
    const compiled = this.#compiled.get(file) ?? this.#compile(file);
    this.#compiled.set(file, compiled);
    /** @type {Step[][]} */
    const [links, steps] = [[], []];
    const [module, { names, imported }] = [{ exports: {} }, compiled.stepwise];
    const given = Object.values(this.#given(file, module, links, steps));
    const evaluate = compiled.start.apply(globalThis, given);
    this.modules.set(
      file,
      Object.assign(module, { names: [...names], imported: [...imported], evaluate }),
    );
    return { links, steps };
  }

  /** @param {string} file */
  async #import(file) {
    if (this.modules.has(file)) return;
    const { links, steps } = this.#start(file);
    for (const step of [...links, ...steps]) {
      const { result, fail } = this.#run(step);
      if (!(result instanceof Promise)) continue;
      await (links.includes(step) ? result : stubs.settle(result, () => true)).catch(fail);
    }
  }

  /**
   * @param {string} name
   * @param {string} importer
   */
  async #importFrom(name, importer) {
    const file = this.#host.resolve?.(name, importer);
    if (file) await this.#import(file);
    return this.#require(name, importer);
  }

  /**
   * A neighbour is loaded as the main file is, since it may have a game loop or a page of its own.
   * @param {string} name
   * @param {string} importer
   */
  #require(name, importer) {
    const file = this.#host.resolve?.(name, importer);
    if (file) {
      if (!this.modules.has(file)) this.#start(file).steps.forEach((step) => this.#run(step));
      return this.modules.get(file)?.exports;
    }
    if (/\.(s?css|png|svg)$/.test(name)) return stubs.inert;
    const exports = stubs.keyboardModule(name) ?? this.#host.require?.(name, importer);
    if (exports === undefined) throw new Error(`Cannot find module '${name}'`);
    if (!name.endsWith(".json")) this.foreign.add(Object(exports));
    return exports;
  }

  /** @param {Step} step */
  #run({ place, names, run }) {
    const { chance } = this;
    const [before, count] = [chance.run.copy(), chance.count];
    const fail = (/** @type {unknown} */ error) => {
      if (error instanceof Retry || !this.#isLoading) throw error;
      const isLost = String(run)
        .split(/[^\w$]+/)
        .some((name) => this.lost.has(name));
      const isLoop = error instanceof Abandon || stubs.activity.draws > 0 || isLost;
      note(isLoop ? this.abandoned : this.failed, `${place}: ${cause(error)}`);
      if (isLoop) names.forEach((name) => this.lost.add(name));
      if (isLoop && chance.count - count <= MAX_IDLE_DRAWS) chance.run = before;
    };
    try {
      if (chance.watch.overrun.has(place)) {
        note(this.failed, `${place}: it ran for more than ${chance.watch.timeout} s`);
        return { fail };
      }
      if (this.#isLoading) chance.watch.begin(place);
      if (this.#isLoading) stubs.reset();
      return { result: run(), fail };
    } catch (error) {
      fail(error);
      return { fail };
    }
  }
}

/**
 * Makes names of `into` follow those that a module exports.
 * @param {object} into
 * @param {string[][]} pairs the exported name, and ours
 * @param {() => any} exports
 */
function bind(into, pairs, exports) {
  const all = Object.keys(exports() ?? {}).filter((name) => name !== "default" && !(name in into));
  for (const [theirs, ours] of pairs.flatMap((it) =>
    it[1] === "*" ? all.map((name) => [name, name]) : [it],
  )) {
    const isWhole = () =>
      theirs === "*" || (theirs === "default" && !("default" in Object(exports())));
    Object.defineProperty(into, ours, {
      get: () => (isWhole() ? exports() : exports()?.[theirs]),
      set(value) {
        exports()[theirs] = value;
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/**
 * @param {string[]} notes
 * @param {string} text
 */
function note(notes, text) {
  if (notes.length < MAX_NOTES && !notes.includes(text)) notes.push(text);
}

/** @param {unknown} error */
function cause(error) {
  const text = error instanceof Interrupt ? error.message : String(error);
  return text.replace(/\n[^]*/, "").slice(0, 300);
}

module.exports = { Loader };
