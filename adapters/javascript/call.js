// The author's call: an expression, or statements that end in one.

const { isVariable, split } = require("./statements.js");
const { hook } = require("./syntax.js");
const { between, code, tokenize } = require("./tokens.js");

/** @typedef {import("./loader.js").Module} Module */

const IS_STATEMENT = /^(const|do|for|if|let|return|switch|throw|try|var|while)$/;

/** It becomes a function's body, so that the names that it is given are its alone. */
class Call {
  /** @type {WeakMap<Module, {run: Function, held: (() => unknown)[]}>} */
  #compiled = new WeakMap();
  /** @type {string[]} what it assigns to, such as `grid` or `game.cells` */
  #targets = [];
  #code;

  /**
   * @param {string} text
   * @param {readonly string[]} names
   */
  constructor(text, names) {
    const tokens = tokenize(text);
    hook(tokens);
    const statements = split(tokens[0], tokens[tokens.length - 1]);
    for (const { first, end } of statements.filter((it) => !isVariable(it.first))) {
      const signs = between(first, end, "after").filter((it) => it.text === "=");
      this.#targets.push(...signs.map((sign, at) => code(signs[at - 1]?.next ?? first, sign)));
    }
    this.text = text;
    this.mentioned = new Set(tokens.filter((it) => !it.isProperty).map((it) => it.text));
    this.names = names.filter((name) => this.mentioned.has(name) || name === "board");
    const lines = statements.map(({ first, end }, index) => {
      const isValue = index === statements.length - 1 && !IS_STATEMENT.test(first.text);
      return isValue ? `return (${code(first, end)});` : `${code(first, end)};`;
    });
    const own = this.names.filter((name) => !this.#targets.includes(name));
    const shared = this.names.filter((name) => !own.includes(name));
    const start = shared.map((name) => `${name} = __given.${name};`).join("");
    const kind = this.mentioned.has("await") ? "async " : "";
    this.#code = `${kind}({${own}}, __given) => {${start}{${lines.join("")}}}`;
  }

  /**
   * @param {Module} module
   * @param {Record<string, unknown>} given
   */
  evaluate(module, given) {
    // So that `g = new Game()` needs no `let` even in a strict file, and an export is a name too.
    for (const name of this.mentioned) {
      const isExported =
        Object.hasOwn(Object(module.exports), name) && !module.names.includes(name);
      if ((isExported || this.#targets.includes(name)) && !(name in globalThis)) {
        Reflect.set(globalThis, name, isExported ? module.exports[name] : undefined);
      }
    }
    return this.#in(module).run(given, given);
  }

  /**
   * What is now in all that it assigns to.
   * @param {Module} module
   */
  held(module) {
    return this.#in(module).held.map((get) => get());
  }

  /** @param {Module} module */
  #in(module) {
    const getter = (/** @type {string} */ it) =>
      module.evaluate(`() => { try { return ${it}; } catch {} }`);
    const compiled = this.#compiled.get(module) ?? {
      run: module.evaluate(this.#code),
      held: this.#targets.map(getter),
    };
    this.#compiled.set(module, compiled);
    return compiled;
  }
}

module.exports = { Call };
