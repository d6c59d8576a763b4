// Runs a file one top-level statement at a time, so that its game loop stops nothing else.

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");
const stubs = require("./stubs.js");
const { parse, stepwise } = require("./syntax.js");

const MAX_ABANDONED = 20;
const RUN_STEP = new vm.Script("__running()");

/**
 * A piece of the main file. A page has one for each script, and they share their names.
 * @typedef {{name: string, source: string}} Part
 */

/**
 * The names at the top of a file.
 * @typedef {object} Scope
 * @property {(code: string) => unknown} evaluate
 * @property {(name: string) => unknown} get
 * @property {(name: string, value: unknown) => void} set
 */

/** @typedef {{place: string, run: () => unknown}} Step */

class Loader {
  /** @type {string[]} */
  abandoned = [];
  drewRandom = false;
  /** @type {Map<string, {exports: any}>} */
  #modules = new Map();
  /** @type {Map<string, Part[]>} */
  #files = new Map();
  #seconds;

  /** @param {number} seconds how long a top-level statement may run */
  constructor(seconds) {
    this.#seconds = seconds;
  }

  /**
   * @param {string} file
   * @param {Part[]} parts
   * @param {Set<string>} wanted the names that the call mentions
   * @returns {Promise<Scope>}
   */
  async loadMain(file, parts, wanted) {
    const { module, steps, evaluate } = this.#compile(path.resolve(file), parts, wanted);
    for (const step of steps) {
      const result = this.#run(step);
      if (result instanceof Promise) {
        await stubs.settle(result, () => true).catch((error) => this.#abandon(step, error));
      }
    }
    // A name that is only exported is the file's own too.
    for (const name of wanted) {
      if (!(name in globalThis) && Object.hasOwn(Object(module.exports), name)) {
        Reflect.set(globalThis, name, module.exports[name]);
      }
    }
    return {
      evaluate,
      get: (name) => evaluate(`typeof ${name} === "undefined" ? undefined : ${name}`),
      set(name, value) {
        Reflect.set(globalThis, name, undefined);
        evaluate(`(__value) => { ${name} = __value; }`)(value);
      },
    };
  }

  /**
   * The error, and the last of the author's lines that led to it.
   * @param {any} error
   */
  describe(error) {
    for (const frame of String(error?.stack).split("\n")) {
      const file = [...this.#files.keys()].find((name) => frame.includes(`${name}:`));
      const line = file && !frame.includes("eval at") && frame.match(/:(\d+):\d+\)?$/)?.[1];
      if (line) return `${this.#place(file, Number(line))}: ${this.#cause(error)}`;
    }
    return `the call: ${this.#cause(error)}`;
  }

  /**
   * @param {string} file
   * @param {Part[]} parts
   * @param {Set<string>} wanted
   */
  #compile(file, parts, wanted) {
    this.#files.set(file, parts);
    const source = parts.map((part) => part.source.replace(/^#!.*/, "")).join("\n;");
    const body = stepwise(source, parse(source, file), wanted);
    const module = { exports: {} };
    this.#modules.set(file, module);
    /** @type {Step[]} */
    const steps = [];
    const given = {
      module,
      exports: module.exports,
      require: (/** @type {string} */ name) => this.#require(name, file),
      __filename: file,
      __dirname: path.dirname(file),
      import_meta: { url: pathToFileURL(file).href, filename: file, dirname: path.dirname(file) },
      /** @type {(line: number, run: () => unknown) => unknown} */
      __step: (line, run) => steps.push({ place: this.#place(file, line), run }),
      /** @type {(name: string, get: () => unknown) => unknown} */
      __export: (name, get) =>
        Object.defineProperty(module.exports, name, { get, enumerable: true }),
    };
    const code = `${body}\nreturn (__code) => eval(__code);`;
    const start = vm.compileFunction(code, Object.keys(given), { filename: file });
    /** @type {(code: string) => any} */
    const evaluate = start.apply(globalThis, Object.values(given));
    return { module: /** @type {{exports: any}} */ (module), steps, evaluate };
  }

  /**
   * A neighbour is loaded as the main file is, since it may have a game loop or a page of its own.
   * @param {string} name
   * @param {string} importer
   */
  #require(name, importer) {
    const real = createRequire(importer);
    if (!name.startsWith(".")) return stubs.keyboardModule(name) ?? real(name);
    const file = real.resolve(name);
    if (!/\.[cm]?js$/.test(file)) return real(name);
    if (!this.#modules.has(file)) {
      const part = { name: path.relative("", file), source: fs.readFileSync(file, "utf8") };
      this.#compile(file, [part], new Set()).steps.forEach((step) => this.#run(step));
    }
    return this.#modules.get(file)?.exports;
  }

  /** @param {Step} step */
  #run(step) {
    // A neighbour's own statements must have the time to be abandoned first.
    const share = /\brequire\(/.test(String(step.run)) ? 3 : 1;
    Reflect.set(globalThis, "__running", step.run);
    stubs.wasDrawn();
    try {
      const timeout = Math.ceil(1000 * share * this.#seconds);
      const result = RUN_STEP.runInThisContext({ timeout, displayErrors: false });
      this.drewRandom ||= stubs.wasDrawn();
      return result;
    } catch (error) {
      return this.#abandon(step, error);
    }
  }

  /**
   * @param {Step} step
   * @param {unknown} error
   */
  #abandon(step, error) {
    if (this.abandoned.length < MAX_ABANDONED) {
      this.abandoned.push(`${step.place}: ${this.#cause(error)}`);
    }
  }

  /** @param {any} error */
  #cause(error) {
    if (error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
      return `it ran for more than ${this.#seconds} s`;
    }
    const text = error instanceof stubs.Abandon ? error.message : String(error);
    return text.replace(/\n[^]*/, "").slice(0, 300);
  }

  /**
   * @param {string} file
   * @param {number} line counted through all the file's parts
   */
  #place(file, line) {
    for (const { name, source } of this.#files.get(file) ?? []) {
      const length = source.split("\n").length;
      if (line <= length) return `${name} line ${line}`;
      line -= length;
    }
    return path.basename(file);
  }
}

module.exports = { Loader };
