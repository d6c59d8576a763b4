// The likely ways to call each function and method of a file, from its names and its data.

const { Call } = require("./call.js");
const { sampled } = require("./chance.js");
const { EMPTY } = require("./fit.js");
const { FRESH } = require("./memory.js");
const { NAMES, Notation } = require("./notation.js");
const { parametersAt } = require("./outline.js");
const roles = require("./roles.js");
const { SHOWN_ON_PAGE, inert } = require("./stubs.js");
const { commaSeparated, tokenize } = require("./tokens.js");

const { asFlag, boardIn, isObject, isUnset, role, says } = roles;

const FORMS = ["board", "rows", "board10", "numbered", "board.join('')"];
const MAX_CALLS = 48;
const CONSTANT = /^-?([\d"']|(true|false|null|Infinity)$)/;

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
 * @typedef {{making: string, name: string, sample?: any}} Instance
 */

/** @typedef {{path: string, name: string, value: any}} Variable */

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

/** @type {<T>(items: T[]) => T[]} */
const distinct = (items) => [...new Map(items.map((it) => [JSON.stringify(it), it])).values()];

/** @param {string[]} statements */
const joined = (...statements) => statements.filter(Boolean).join("; ");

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
    for (const name of [...names, ...imported]) {
      // An import that failed has left its name undeclared.
      this.scope.set(name, evaluate(`typeof ${name} === "undefined" ? undefined : ${name}`));
    }
    const own = new Set(this.scope.values());
    const more = [...entries(exports), ...globals.map((it) => [it, Reflect.get(globalThis, it)])];
    for (const [name, value] of more) {
      if (!this.scope.has(name) && !(isCode(value) && own.has(value))) this.scope.set(name, value);
    }
    if (this.scope.delete("default")) this.scope.set("exports.default", exports.default);
    if (isCode(exports) && !own.has(exports)) this.scope.set("module.exports", exports);
    for (const name of this.outline.undeclared) {
      if (!this.scope.has(name) && !(name in globalThis)) this.scope.set(name, undefined);
    }
  }

  /** Such as `const ai = "O"`, or the blanks of a board. */
  namedMarks() {
    /** @type {Record<string, string>} */
    const found = {};
    const inner = [...this.scope.values()].filter(isObject).flatMap(entries);
    for (const [name, value] of [...this.scope, ...inner]) {
      const [blank, flag] = [boardIn(value)?.blank, value === null ? undefined : asFlag(value)];
      if (blank !== undefined) found.blank ??= blank;
      else if (flag !== undefined && !roles.isScore(name)) found[role(name) ?? ""] ??= flag;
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
        add((await this.#instances(name, "bot"))[0]?.sample, name, true);
    }
    return [...found.values()];
  }

  /**
   * The likeliest first.
   * @param {Target} target
   */
  async guesses(target) {
    this.world.memory.restore(FRESH);
    const parameters = required(target.code);
    if (parameters.length > 6 || parameters.some((it) => role(it) === "cell")) return [];
    const games = [...(await this.#games(target, parameters)), { making: "", name: "" }];
    const bots = target.isMethod
      ? await this.#instances(target.owner, "bot")
      : [{ making: "", name: target.owner, sample: this.scope.get(target.owner) }];
    const found = bots.flatMap((bot) =>
      games.flatMap((game) => [...this.#calls(target, parameters, bot, game)]),
    );
    return distinct(found).slice(0, MAX_CALLS * FORMS.length);
  }

  /**
   * What the code reads from `space`, and from the objects in it.
   * @param {string} prefix
   * @param {Iterable<[string, any]>} space
   * @param {Set<string>} reach
   * @returns {Variable[]}
   */
  #variables(prefix, space, reach, depth = 2) {
    return [...space].flatMap(([name, value]) => {
      if (!reach.has(name.replace("$private_", "#")) || isCode(value)) return [];
      const inner = depth
        ? this.#fields({ name: prefix + name, sample: value }, reach, depth - 1)
        : [];
      return [{ path: prefix + name, name, value }, ...inner];
    });
  }

  /**
   * Those that the game would set later are undefined.
   * @param {Omit<Instance, "making">} instance
   * @param {Set<string>} reach
   */
  #fields({ name, sample }, reach, depth = 2) {
    if (!isObject(sample) || Array.isArray(sample)) return [];
    const own = String(sample.constructor).match(/(?<=\bthis\.)\w+(?= *=[^=])/g) ?? [];
    const later = this.outline.changes.filter(
      (it) => it.isProperty && it.previous.previous.text === name,
    );
    const fields = new Map([...own, ...later.map((it) => it.text)].map((it) => [it, undefined]));
    return this.#variables(`${name}.`, new Map([...fields, ...entries(sample)]), reach, depth);
  }

  /** @param {Variable} variable */
  #isBoard({ name, value }) {
    const [board, isNamed] = [boardIn(value), role(name) === "board"];
    if (!board) return isNamed && isUnset(value);
    return isNamed || (board.blank !== undefined && this.outline.isChanged(name));
  }

  /**
   * The variables that hold the board, and the forms that they may hold it in.
   * @param {Variable[]} variables
   * @param {Set<string>} reach
   */
  #boards(variables, reach) {
    const boards = variables.filter((it) => this.#isBoard(it));
    const forms = distinct(boards.flatMap((it) => boardIn(it.value)?.form ?? []));
    const cells = variables.find(
      (it) => it.value === inert && says(it.name, "cells squares boxes tiles"),
    );
    const texts = [...reach].filter((it) => SHOWN_ON_PAGE.test(it)).map((it) => `${it}: it`);
    if (boards.length || !cells || !texts.length)
      return { boards, forms: forms.length ? forms : FORMS };
    // The page is its board.
    return {
      boards: [cells],
      forms: [`board.map((it) => ({ __proto__: document, ${texts.join(", ")} }))`, ...FORMS],
    };
  }

  /**
   * Ways to set whose turn it is and the like, if they vary. The last sets nothing.
   * @param {Variable[]} variables
   */
  #settings(variables) {
    const { outline, program } = this;
    const options = variables
      .filter((it) => outline.isChanged(it.name) || isUnset(it.value) || program.worlds.length > 1)
      .filter((it) => !NAMES.includes(it.path))
      .map(({ path, name, value }) =>
        roles.atItsTurn(name, value, outline.literals).map((it) => `${path} = ${it}`),
      );
    return distinct([...[0, -1].map((at) => options.flatMap((it) => it.at(at) ?? [])), []]);
  }

  /**
   * Calls that begin a game, and so set what is unset.
   * @param {Variable[]} variables
   * @param {Instance} bot
   */
  #starts(variables, { name: owner, sample }) {
    const unset = variables.filter((it) => isUnset(it.value) && !this.#isBoard(it));
    const methods = isObject(sample) ? entries(Object.getPrototypeOf(sample)) : [];
    return [...this.scope, ...methods]
      .filter(
        ([name, it]) =>
          isCode(it) && !it.length && says(name, "start new init initialize reset setup"),
      )
      .filter(([name]) => unset.some((it) => this.outline.changedBy([name]).has(it.name)))
      .map(([name]) => (this.scope.has(name) ? `${name}()` : `${owner}.${name}()`));
  }

  /**
   * Ways to come by an object of a class.
   * @param {string} kind
   * @param {string} name
   * @returns {Promise<Instance[]>}
   */
  async #instances(kind, name) {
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
   * Objects that hold a board, to be passed for one.
   * @param {Target} target
   * @param {string[]} parameters
   */
  async #games(target, parameters) {
    const reach = this.outline.reach(target.name);
    const found = [];
    for (const [kind, value] of parameters.length ? this.scope : []) {
      const [game] =
        isClass(value) && kind !== target.owner ? await this.#instances(kind, "game") : [];
      if (game && this.#fields(game, reach).some((it) => this.#isBoard(it))) found.push(game);
    }
    return found;
  }

  /**
   * What to pass for it.
   * @param {string} parameter
   * @param {string} form
   */
  #values(parameter, form, isNew = false) {
    const [kind, own] = [role(parameter), this.scope.get(parameter)];
    if (kind !== "board" && isObject(own) && !boardIn(own)) return [parameter];
    /** @type {Record<string, string[]>} */
    const known = {
      board: [form],
      me: ["me"],
      other: ["other"],
      side: ["me", "other", "true", "1", "'O'", "'X'"],
      flag: ["true", "false"],
      depth: ["0", `9 - ${roles.MARKS}`, "9"],
      size: ["3"],
      alpha: ["-Infinity"],
      beta: ["Infinity"],
      level: [...roles.hardest(this.outline.literals), "9", "3", "2", "1"],
    };
    return known[kind ?? ""] ?? (isNew ? ["me", "3", form] : [form, "me", "other", "0", "true"]);
  }

  /**
   * The constants that the file itself passes, if it passes nothing else.
   * @param {string} name
   * @param {number} index
   */
  #passed(name, index) {
    const given = (this.outline.calls.get(name) ?? []).flatMap((it) => it[index] ?? []);
    const isFixed = (/** @type {string} */ it) =>
      this.scope.has(it) &&
      !this.outline.isChanged(it) &&
      !this.outline.parameters.has(it) &&
      !NAMES.includes(it);
    return given.every((it) => isFixed(it) || CONSTANT.test(it)) ? distinct(given) : [];
  }

  /**
   * @param {Target} target
   * @param {string[]} parameters
   * @param {string} board
   */
  #arguments(target, parameters, board) {
    const options = parameters.map((parameter, index) => {
      const [passed, [first, ...rest]] = [
        this.#passed(target.name, index),
        this.#values(parameter, board),
      ];
      if (/^(board|me|other|side)$/.test(role(parameter) ?? "")) return [first, ...passed, ...rest];
      return passed.length ? passed : [first, ...rest];
    });
    return product(options).filter((given) =>
      [board, "me", "other"].every((it) => given.indexOf(it) === given.lastIndexOf(it)),
    );
  }

  /**
   * @param {Target} target
   * @param {string[]} parameters
   * @param {Instance} bot
   * @param {Instance} game
   * @returns {Generator<Guess>}
   */
  *#calls(target, parameters, bot, game) {
    const reach = this.outline.reach(target.name);
    const variables = [
      ...this.#variables("", this.scope, reach),
      ...[bot, game].flatMap((it) => this.#fields(it, reach)),
    ];
    const { boards, forms } = this.#boards(variables, reach);
    const paths = distinct(boards.map((it) => it.path));
    // An object that keeps count of something must last for the game.
    const changed = this.outline.changedBy([target.name, ...reach]);
    const isKept = (/** @type {string} */ name) =>
      changed.has(name) && !boards.some((it) => it.name === name);
    const keeps =
      !bot.making.includes("{form}") && entries(bot.sample).some(([name]) => isKept(name));
    const settings = this.#settings(variables).map((it) => joined(...it));
    for (const [start, form, setting] of product([
      ["", ...this.#starts(variables, bot)],
      forms,
      settings,
    ])) {
      const [own, its] = [bot, game].map((it) => it.making.replace("{form}", form));
      const setup = keeps || start ? joined(own, start) : "";
      const shown = paths.length && paths.join() !== form ? [...paths, form].join(" = ") : "";
      for (const given of this.#arguments(target, parameters, game.name || form)) {
        const isShown = paths.length || given.includes(form) || bot.making.includes("{form}");
        if (!isShown || (game.name && !given.includes(game.name))) continue;
        const last = `${bot.name && `${bot.name}.`}${target.name}(${given.join(", ")})`;
        const call = joined(setup ? "" : own, its, shown, setting, last);
        const sure = [game.name, form, "me", "other"];
        const unsure = parameters.filter(
          (name, at) =>
            !/^(alpha|beta|size)$/.test(role(name) ?? "") &&
            ![...sure, name, ...this.#passed(target.name, at)].includes(given[at]),
        );
        yield { call, setup: setup || undefined, unsure, sets: call.match(/[\w$]+(?= = )/g) ?? [] };
      }
    }
  }
}

module.exports = { Guesser, entries };
