// The likely ways to call each function and method of a file, from its names and its data.

const { Call } = require("./call.js");
const { sampled } = require("./chance.js");
const { EMPTY } = require("./fit.js");
const { FRESH } = require("./memory.js");
const { NAMES, Notation } = require("./notation.js");
const { parametersAt } = require("./outline.js");
const { inert } = require("./stubs.js");
const { commaSeparated, tokenize } = require("./tokens.js");

/** The first of these that has a word of a name says what the name is for. */
const ROLES = Object.entries({
  flag: "is maximizing maximising maximize maximise maximizer ismax max",
  board: "board gameboard reboard grid state cells squares field matrix table tablero b bo brd",
  depth: "depth ply",
  alpha: "alpha",
  beta: "beta",
  level: "level difficulty mode",
  blank: "empty blank",
  me: "computer comp com ai bot cpu machine robot pc me my own",
  other: "opponent opp other human hu enemy user them person",
  cell: "move row col column index idx pos position square cell spot event e id x y i j",
  side: "player mark marker letter symbol sign turn side piece token char color choice",
}).map(([name, words]) => ({ name, words: words.split(" ") }));
const HARDEST = /^(impossible|unbeatable|expert|hard)$/i;
const FORMS = ["board", "rows", "board10", "numbered", "board.join('')"];
const MAX_CALLS = 48;

/**
 * @typedef {object} Guess
 * @property {string} call
 * @property {string} [setup]
 * @property {string[]} unsure the parameters whose values are a matter of luck
 * @property {string[]} sets the names that the call sets
 */

/**
 * A function, or a method with the class or the object that has it.
 * @typedef {{name: string, code: Function, owner: string, isMethod: boolean}} Target
 */

/**
 * A statement that makes an object, its name after that, and a sample of it.
 * @typedef {{making: string, name: string, sample?: any}} Receiver
 */

/** @param {string} name */
function role(name) {
  const words = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.map((it) => it.toLowerCase()) ?? [];
  return ROLES.find((it) => words.some((word) => it.words.includes(word)))?.name;
}

/** @param {unknown} value undefined for what is no mark */
function asFlag(value) {
  const isText = typeof value === "string" && value.length < 12;
  return isText || value === null || Number.isInteger(value) ? String(value) : undefined;
}

/** @type {(value: any) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && value !== globalThis;

/** @type {(value: any) => boolean} */
const isCode = (value) =>
  typeof value === "function" && value !== inert && !String(value).endsWith("[native code] }");

/** @type {(value: any) => boolean} */
const isClass = (value) =>
  isCode(value) &&
  (/^class\b/.test(String(value)) ||
    (/^[A-Z]/.test(value.name) && /\bthis\.\w+ *=/.test(String(value))));

/** @param {any} item without what only a getter would give */
const entries = (item) =>
  Object.entries(Object.getOwnPropertyDescriptors(Object(item)))
    .filter(([name, it]) => /^[a-z_$][\w$]*$/i.test(name) && "value" in it && name !== "prototype")
    .map(([name, it]) => /** @type {[string, any]} */ ([name, it.value]));

/**
 * The form and the blank of an empty board.
 * @param {any} value
 */
function boardIn(value) {
  if (!isObject(value)) return undefined;
  const items = Array.isArray(value) ? [...value] : Object.values(value);
  const isGrid = items.length === 3 && items.every((row) => Array.isArray(row) && row.length === 3);
  const flat = Array.isArray(value) ? { 9: "board", 10: "board10" }[items.length] : undefined;
  const form = isGrid ? "rows" : Object.keys(value).join("") === "123456789" ? "numbered" : flat;
  const cells = isGrid ? items.flatMap((row) => [...row]) : items.slice(-9);
  if (!form || cells.some((cell) => Object(cell) === cell)) return undefined;
  const counting = { "012345678": "index", 123456789: cells[0] === 1 ? "number" : "digit" }[
    cells.join("")
  ];
  const same = cells.every((cell) => cell === cells[0])
    ? (asFlag(cells[0]) ?? String(cells[0]))
    : undefined;
  return { form, blank: counting ?? same };
}

/** @param {Function} code the parameters that have no default */
function required(code) {
  const tokens = tokenize(String(code));
  const start =
    tokens[0].text === "class" ? tokens.find((it) => it.past("constructor (")) : tokens[0];
  const open =
    start &&
    (parametersAt(start) ?? tokens.find((it) => it.text === "(" && it.start > start.start));
  if (open?.text !== "(") return open ? [open.text] : [];
  const pieces = commaSeparated(open.next, open.partner);
  return pieces.filter(([first, end]) => first.after === end).map(([first]) => first.text);
}

/**
 * @template T
 * @param {T[][]} lists
 * @returns {T[][]}
 */
const product = (lists) =>
  lists.reduce(
    (all, list) => all.flatMap((some) => list.map((it) => [...some, it])).slice(0, MAX_CALLS),
    /** @type {T[][]} */ ([[]]),
  );

class Guesser {
  /** @type {Map<string, any>} */
  scope = new Map();

  /** @param {import("./program.js").Program} program */
  constructor(program) {
    this.program = program;
    this.outline = program.loader.outline;
    this.world = program.worlds[0];
    this.world.memory.restore(FRESH);
    const { names, imported, exports, evaluate } = this.world.main;
    const globals = Object.keys(globalThis).filter((it) => !program.loader.ownGlobals.has(it));
    for (const name of [...names, ...imported]) this.scope.set(name, evaluate(name));
    const own = new Set(this.scope.values());
    const more = [...entries(exports), ...globals.map((it) => [it, Reflect.get(globalThis, it)])];
    for (const [name, value] of more) {
      if (!this.scope.has(name) && !(isCode(value) && own.has(value))) this.scope.set(name, value);
    }
    if (this.scope.delete("default")) this.scope.set("exports.default", exports.default);
    if (isCode(exports) && !own.has(exports)) this.scope.set("module.exports", exports);
  }

  /** Such as `const ai = "O"`, or the blanks of a board. */
  namedMarks() {
    /** @type {Record<string, string>} */
    const found = {};
    const inner = [...this.scope.values()].filter(isObject).flatMap(entries);
    for (const [name, value] of [...this.scope, ...inner]) {
      const [blank, flag] = [boardIn(value)?.blank, value === null ? undefined : asFlag(value)];
      if (blank !== undefined) found.blank ??= blank;
      else if (flag !== undefined && !/score|win/i.test(name)) found[role(name) ?? ""] ??= flag;
    }
    return { other: found.side, ...found };
  }

  /**
   * Those that the file defines, or those that it takes from its neighbours.
   * @param {boolean} isImported
   * @returns {Promise<Target[]>}
   */
  async targets(isImported) {
    const { main, memory } = this.world;
    /** @type {Map<Function, Target>} */
    const found = new Map();
    /** @type {(holder: any, owner: string, isMethod: boolean) => void} */
    const add = (holder, owner, isMethod) => {
      for (const [name, code] of entries(holder).filter(([, it]) => isCode(it) && !isClass(it))) {
        if (!found.has(code)) found.set(code, { name, code, owner, isMethod });
      }
    };
    const own = [...this.scope].filter(([name]) => main.imported.includes(name) === isImported);
    for (const [name, code] of own.filter(([, it]) => isCode(it) && !isClass(it))) {
      found.set(code, { name, code, owner: "", isMethod: false });
    }
    for (const [name, value] of own.filter(([, it]) => memory.known.has(it))) {
      add(value, name, false);
      if (!isClass(value)) continue;
      add(value.prototype, name, true);
      if (!/^class\b/.test(String(value)))
        add((await this.#objects(name, "bot"))[0]?.sample, name, true);
    }
    return [...found.values()];
  }

  /**
   * The likeliest first.
   * @param {Target} target
   */
  async guesses(target) {
    this.world.memory.restore(FRESH);
    const [reach, parameters] = [this.outline.reach(target.name), required(target.code)];
    if (parameters.length > 6 || parameters.some((it) => role(it) === "cell")) return [];
    const games = await this.#games(target, reach, parameters);
    const receivers = target.isMethod
      ? await this.#objects(target.owner, "bot")
      : [{ making: "", name: target.owner, sample: this.scope.get(target.owner) }];
    const found = receivers.flatMap((receiver) => {
      const held = [
        ...this.#boards(this.scope, reach),
        ...this.#boards(entries(receiver.sample), reach, `${receiver.name}.`),
      ];
      const own = held.flatMap((it) => it.form ?? []);
      const paths = [...new Set(held.map((it) => it.path))];
      return [...new Set(own.length ? own : FORMS)].flatMap((form) => [
        ...this.#calls(target, parameters, receiver, { form, paths, games }),
      ]);
    });
    return [...new Map(found.map((it) => [it.setup + it.call, it])).values()];
  }

  /**
   * The path to each board that the code reads from `space`, and its form if that shows.
   * @param {Iterable<[string, any]>} space
   * @param {Set<string>} reach
   * @returns {{path: string, form?: string}[]}
   */
  #boards(space, reach, prefix = "", depth = 2) {
    return [...space].flatMap(([name, value]) => {
      if (!reach.has(name.replace("$private_", "#"))) return [];
      const [board, path, isNamed] = [boardIn(value), prefix + name, role(name) === "board"];
      const isChanged = this.outline.changes.some((it) => it.text === name);
      if (board)
        return isNamed || (board.blank !== undefined && isChanged)
          ? [{ path, form: board.form }]
          : [];
      const isUnset =
        value === undefined || value === null || (Array.isArray(value) && !value.length);
      if (isUnset) return isNamed ? [{ path }] : [];
      return depth && isObject(value)
        ? this.#boards(entries(value), reach, `${path}.`, depth - 1)
        : [];
    });
  }

  /**
   * Ways to come by an object of a class.
   * @param {string} kind
   * @param {string} name
   * @returns {Promise<Receiver[]>}
   */
  async #objects(kind, name) {
    const made = this.scope.get(kind);
    while (this.scope.has(name)) name += "_";
    const found = [];
    const options = required(made).map((it) => this.#values(it, "{form}", true));
    for (const given of product(options).slice(0, 4)) {
      const source = `new ${kind}(${given.join(", ")})`;
      const sample = await this.#sample(source.replace("{form}", "board"));
      if (sample) found.push({ making: `${name} = ${source}`, name, sample });
    }
    const own = [...this.scope].find(([, it]) => it !== inert && it instanceof made);
    return own ? [...found, { making: "", name: own[0], sample: own[1] }] : found;
  }

  /** @param {string} source */
  async #sample(source) {
    const [{ watch, chance }, label] = [this.program, `trying ${source}`];
    if (watch.overrun.has(label)) return undefined;
    watch.begin(label);
    chance.start(sampled());
    const make = async () =>
      new Call(source, NAMES).evaluate(this.world.main, new Notation({}).names(EMPTY));
    return watch.trial(make).catch(() => undefined);
  }

  /**
   * What to pass for it.
   * @param {string} parameter
   * @param {string} form
   */
  #values(parameter, form, isNew = false) {
    const [kind, own] = [role(parameter), this.scope.get(parameter)];
    if (kind !== "board" && isObject(own) && !boardIn(own)) return [parameter];
    const hardest = [...this.outline.literals]
      .filter((it) => HARDEST.test(it))
      .map((it) => `'${it}'`);
    const blanks = "board.filter((cell) => cell !== me && cell !== other).length";
    /** @type {Record<string, string[]>} */
    const known = {
      board: [form],
      me: ["me"],
      other: ["other"],
      side: ["me", "other", "true", "1"],
      flag: ["true", "false"],
      depth: ["0", blanks, "9"],
      alpha: ["-Infinity"],
      beta: ["Infinity"],
      level: [...hardest, "9", "3", "2", "1"],
    };
    return known[kind ?? ""] ?? (isNew ? ["me", "3", form] : [form, "me", "other", "0", "true"]);
  }

  /**
   * Ways to pass an object that holds the board: the statements, and its name.
   * @param {Target} target
   * @param {Set<string>} reach
   * @param {string[]} parameters
   */
  async #games(target, reach, parameters) {
    const found = [];
    for (const [kind, value] of parameters.length ? this.scope : []) {
      const [game] =
        isClass(value) && kind !== target.owner ? await this.#objects(kind, "game") : [];
      for (const { path, form } of game
        ? this.#boards(entries(game.sample), reach, `${game.name}.`)
        : []) {
        const statements = `${game.making && `${game.making}; `}${path} = {form}`;
        found.push([statements.replaceAll("{form}", form ?? "board"), game.name]);
      }
    }
    return found;
  }

  /**
   * @param {Target} target
   * @param {string[]} parameters
   * @param {Receiver} receiver
   * @param {{form: string, paths: string[], games: string[][]}} boards
   * @returns {Generator<Guess>}
   */
  *#calls(target, parameters, { making, name: owner, sample }, { form, paths, games }) {
    const reach = this.outline.reach(target.name);
    const isUnset = (/** @type {string} */ it) =>
      this.scope.has(it) && !this.scope.get(it) && this.scope.get(it) !== 0;
    const marks = [...reach]
      .filter(
        (it) =>
          /^(me|other)$/.test(role(it) ?? "") &&
          isUnset(it) &&
          this.scope.get(it) !== false &&
          !NAMES.includes(it),
      )
      .map((it) => `${it} = ${role(it)}`);
    const options = parameters.map((it) => [
      ...this.#values(it, form).map((value) => ["", value]),
      ...((role(it) ?? "board") === "board" ? games : []),
    ]);
    const changed = this.outline.changedBy([target.name, ...reach]);
    // An object that keeps count of something must last for the game.
    const keeps = entries(sample).some(
      ([it]) => changed.has(it) && !paths.includes(`${owner}.${it}`),
    );
    const [start, isKept] = [making.replace("{form}", form), keeps && !making.includes("{form}")];
    const setting = paths.length && paths.join() !== form ? `${paths.join(" = ")} = ${form}` : "";
    for (const chosen of product(options)) {
      const [made, given] = [0, 1].map((part) => chosen.map((it) => it[part]));
      const isShown =
        paths.length || made.some(Boolean) || given.includes(form) || making.includes("{form}");
      if (
        !isShown ||
        [form, "me", "other"].some((it) => given.indexOf(it) !== given.lastIndexOf(it))
      )
        continue;
      const last = `${owner && `${owner}.`}${target.name}(${given.join(", ")})`;
      const call = [isKept ? "" : start, ...made, setting, ...marks, last]
        .filter(Boolean)
        .join("; ");
      const isSure = (/** @type {string} */ name, /** @type {number} */ at) =>
        made[at] || [form, "me", "other", name].includes(given[at]) || /alpha|beta/.test(name);
      yield {
        call,
        setup: (isKept && start) || undefined,
        unsure: parameters.filter((name, at) => !isSure(name, at)),
        sets: call.match(/[\w$]+(?= = )/g) ?? [],
      };
    }
  }
}

module.exports = { Guesser, entries, isObject, role };
