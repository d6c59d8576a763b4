// Rewrites a script or a module so that its top-level statements can be run one at a time.

const { declaredBy, head, isLinkage, isVariable, split, unwrapped } = require("./statements.js");
const { between, code, commaSeparated, declared } = require("./tokens.js");

/** @typedef {import("./tokens.js").Token} Token */
/** @typedef {import("./statements.js").Statement} Statement */

const ROUNDS_DOWN = /^(floor|trunc|parseInt|~)$/;

/**
 * The token after an operand such as `moves.length` or `(high - low)`.
 * @param {Token} first
 */
function pastOperand(first) {
  let token = first.after;
  while (/^[.([]$/.test(token.text)) token = token.text === "." ? token.next.next : token.after;
  return token;
}

/**
 * `Math.floor(Math.random() * n)` is how JavaScript draws one of n, so it has just n outcomes.
 * @param {Token} open a bracket
 */
function markFiniteDraw(open) {
  let close = open.partner;
  if (open.previous.text === "(" && close.next.text === ")") close = close.next;
  const scaled = open.next.past("Math . random ( ) *");
  const size = scaled ?? open.next;
  const past = pastOperand(size);
  const rest = scaled ? past : past.past("* Math . random ( )");
  const isFloored = ROUNDS_DOWN.test(close.partner.previous.text) || close.next.past("| 0");
  const end = rest?.past("| 0") ?? (isFloored && (rest?.past("+ 1") ?? rest));
  if (!rest || end !== open.partner) return;
  for (const token of [...between(open.next, size), ...between(past, rest)]) token.output = "";
  size.output = `__scaled(${size.output}`;
  past.previous.output += ")";
}

/**
 * Puts in the hooks by which the code is watched. The loader provides their names.
 * @param {Token[]} tokens
 */
function hook(tokens) {
  for (const token of tokens.filter((it) => !it.isProperty)) {
    const { text, next } = token;
    if (text === "(") markFiniteDraw(token);
    if (token.past("import . meta")) [token.output, next.output] = ["__import_", ""];
    if (token.past("import (")) token.output = "__import";
    if (token.past("while (")) next.output += "__tick(), ";
    const handler = text === "catch" && (next.text === "(" ? next.after : next);
    // Keeps a `catch` around `prompt()` from asking again for ever.
    if (handler && handler.text === "{") handler.output += "__rethrow();";
  }
  // A private field is part of what a bot remembers.
  for (const token of tokens.filter((it) => it.kind === "name" && it.next.text !== "in")) {
    token.output = token.output.replace("#", "$private_");
  }
}

/** The body of a function that hands each statement to `__step`, on its own line of the source. */
class Stepwise {
  /** All become `var`s, so that one is still there when its statement was abandoned. */
  names = new Set(/** @type {string[]} */ ([]));
  imported = new Set(/** @type {string[]} */ ([]));
  #links = "";
  #body = "";
  #line = 1;

  /** @param {Token[]} tokens */
  constructor(tokens) {
    hook(tokens);
    const statements = unwrapped(split(tokens[0], tokens[tokens.length - 1]), tokens);
    statements.forEach((statement) => this.#add(statement));
    this.isModule = statements.some(({ first }) => isLinkage(first) || first.text === "export");
    const strict = this.isModule || /^.use strict.$/.test(tokens[0].text) ? '"use strict";' : "";
    const variables = [...this.names].map((name) => `var ${name};`).join("");
    const body = `${strict}${variables}${this.#links}${this.#body}\nreturn (__code) => eval(__code);`;
    // `with` keeps an import bound to the variable that it came from.
    this.code = `${this.imported.size ? "with (__imports) " : ""}return (function () {${body}}).call(this);`;
  }

  /**
   * @param {Token} first
   * @param {string} piece
   */
  #emit(first, piece) {
    const padded = "\n".repeat(Math.max(0, first.line - this.#line)) + piece;
    this.#line += padded.split("\n").length - 1;
    this.#body += padded;
  }

  /**
   * @param {Statement} statement
   * @param {string} piece
   * @param {string[]} names those that it sets
   */
  #step({ first, end }, piece, names = []) {
    const waits = between(first, end).some((it) => it.text === "await" && it.body === first.body);
    const run = `${waits ? "async " : ""}() => {${piece}}`;
    this.#emit(first, `__step(${first.line}, ${JSON.stringify(names)}, ${run});`);
  }

  /**
   * @param {string} name
   * @param {string} variable
   */
  #export(name, variable) {
    this.#links += `__export(${JSON.stringify(name)}, () => ${variable}, (__it) => ${variable} = __it);`;
  }

  /** @param {Statement} statement */
  #add(statement) {
    const { first, end, target } = statement;
    if (isLinkage(first)) return this.#link(statement);
    const [word, names] = [head(first), declaredBy(statement)];
    const value = first.past("export default");
    const text = () => code(value ?? first.past("export") ?? first, end);
    names.forEach((name) => this.names.add(name));
    if (first.text === "export") names.forEach((it) => this.#export(value ? "default" : it, it));
    if (target || (value && !names.length)) {
      this.#step(statement, `${target ?? "exports.default"} = (${text()})`, names);
    } else if (word.text === "function") {
      this.#emit(first, text());
    } else if (word.text === "class") {
      this.#step(statement, `${names[0]} = ${text()}`, names);
    } else if (isVariable(word)) {
      for (const [from, to] of commaSeparated(word.next, end)) {
        if (from.next !== to)
          this.#step({ first: from, end: to }, `(${code(from, to)})`, declared(from));
      }
    } else {
      this.#hoistVariables(statement);
      this.#step(statement, text());
    }
  }

  /** @param {Statement} statement a `var` in which belongs to the whole file */
  #hoistVariables({ first, end }) {
    for (const token of between(first, end)) {
      if (token.text === "var" && token.body === first.body && token.next.kind === "name") {
        this.names.add(token.next.text);
        if (!between(token, end, "after").some((it) => it.text === ",")) token.output = "";
      }
    }
  }

  /** @param {Statement} statement an `import`, or an `export` of names */
  #link({ first, end }) {
    const parts = between(first.next, end, "after");
    const source = parts.find((it) => it.kind === "string");
    const list = parts.find((it) => it.text === "{" && (!source || it.start < source.start));
    const pairs = (list ? commaSeparated(list.next, list.partner) : []).map(([from, to]) =>
      [from, to.previous].map((it) => it.text.replace(/["']/g, "")),
    );
    const star = parts.find((it) => it.text === "*");
    if (star) pairs.push(["*", star.past("* as")?.text ?? "*"]);
    if (first.next.kind === "name") pairs.push(["default", first.next.text]);
    if (!source) return pairs.forEach(([own, name]) => this.#export(name, own));
    const into = first.text === "import" ? "__imports" : "exports";
    if (first.text === "import") pairs.forEach(([, name]) => this.imported.add(name));
    this.#links += `__link(${first.line}, ${source.text}, ${into}, ${JSON.stringify(pairs)});`;
  }
}

module.exports = { Stepwise, hook };
