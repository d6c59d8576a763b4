// Which function uses what, by bare names, in all the files that were loaded.

const { isVariable } = require("./statements.js");
const { between, code, commaSeparated, declared } = require("./tokens.js");

/** @typedef {import("./tokens.js").Token} Token */

const ASSIGNS = /^(\+\+|--|[-+*/%|&?]*=)$/;
const MUTATORS = /^(add|delete|fill|pop|push|set|shift|splice|unshift)$/;

/**
 * Where the parameters of the function that begins at `first` are, if one does.
 * @param {Token} first
 */
function parametersAt(first) {
  const start = first.past("async") ?? first;
  const named = start.past("function *") ?? start.past("function");
  if (named) return named.text === "(" ? named : named.next;
  return start.after.text === "=>" ? start : undefined;
}

/**
 * The tokens of the function that `name` names, if it is being defined there.
 * @param {Token} name
 */
function definition(name) {
  const { next } = name;
  if (next.text === "(") return next.after.opensFunction ? between(next, next.after.after) : [];
  const parameters = /^[=:]$/.test(next.text) && parametersAt(next.next);
  if (!parameters) return [];
  let end = (parameters.after.past("=>") ?? parameters.after).after;
  const goesOn = (/** @type {Token} */ it) =>
    !/^[,;)\]}]?$/.test(it.text) && !(it.kind === "name" && it.previous.endsOperand);
  while (goesOn(end)) end = end.after;
  return between(parameters, end);
}

/** @param {Token} name whether it, or something in it, is being given a value */
function isChanged(name) {
  let next = name.next;
  while (next.text === "[") next = next.after;
  const isMutated = next.text === "." && MUTATORS.test(next.next.text);
  return isMutated || ASSIGNS.test(next.text) || /^(\+\+|--)$/.test(name.previous.text);
}

/**
 * The names that a function's tokens use, without its own variables.
 * @param {Token[]} tokens
 */
function free(tokens) {
  const lists = tokens.filter((it) => it.after.text === "=>" || it.after.opensFunction);
  const variables = tokens.filter(isVariable).map((it) => it.next);
  const own = new Set(
    [...lists, ...variables].flatMap((it) => (it.text === "(" ? parameterNames(it) : declared(it))),
  );
  const isKey = (/** @type {Token} */ it) =>
    it.next.text === ":" && /^[{,]$/.test(it.previous.text);
  return tokens.filter(
    (it) => it.kind === "name" && !isKey(it) && (it.isProperty || !own.has(it.text)),
  );
}

/** @param {Token} open */
const parameterNames = (open) =>
  commaSeparated(open.next, open.partner).flatMap(([it]) => declared(it));

class Outline {
  /** @type {Map<string, Token[]>} the names that each function uses */
  functions = new Map();
  /** @type {Set<string>} as a flag would give them */
  literals = new Set();
  /** @type {Token[]} each name that is changed inside some function */
  changes = [];
  /** @type {Set<string>} the globals that are given a value and never declared */
  undeclared = new Set();
  /** @type {Set<string>} */
  parameters = new Set();
  /** @type {Map<string, string[][]>} by function, the arguments that others pass it */
  calls = new Map();

  /** @param {Token[]} tokens */
  add(tokens) {
    for (const token of tokens) {
      const { kind, text, previous, next } = token;
      if (kind === "string" || kind === "template") this.literals.add(text.slice(1, -1));
      if (kind === "number") this.literals.add(previous.text === "-" ? `-${text}` : text);
      if (text === "null" || text === "undefined") this.literals.add("null");
      if (kind !== "name") continue;
      const uses = definition(token);
      if (uses.length) this.functions.set(text, [...this.uses(text), ...free(uses)]);
      if (token.body && !isVariable(previous) && isChanged(token)) this.changes.push(token);
      const isCall = next.text === "(" && !uses.length && !this.uses(text).includes(token);
      const given = isCall ? commaSeparated(next.next, next.partner).map((it) => code(...it)) : [];
      if (given.length) this.calls.set(text, [...(this.calls.get(text) ?? []), given]);
    }
    const lists = tokens.filter(
      (it) => it.text === "(" && (it.after.opensFunction || it.after.text === "=>"),
    );
    lists.flatMap(parameterNames).forEach((name) => this.parameters.add(name));
    for (const token of free(tokens)) {
      if (!token.isProperty && isChanged(token)) this.undeclared.add(token.text);
    }
  }

  /** @param {string} name A constructor changes nothing, unless it does so by chance. */
  isChanged(name) {
    const steady = this.draws("constructor") ? [] : this.uses("constructor");
    return this.changes.some((it) => it.text === name && !steady.includes(it));
  }

  /** @param {string} name of a function */
  draws(name) {
    return this.uses(name).some((it) => it.text === "random");
  }

  /** @param {string} name */
  uses(name) {
    return this.functions.get(name) ?? [];
  }

  /**
   * All that a function reads or calls, itself or through others.
   * @param {string} name
   */
  reach(name) {
    const found = new Set(this.uses(name).map((it) => it.text));
    for (const inner of found) this.uses(inner).forEach((it) => found.add(it.text));
    return found;
  }

  /** @param {string} name */
  isRecursive(name) {
    return this.reach(name).has(name);
  }

  /** @param {Iterable<string>} names of functions */
  changedBy(names) {
    const uses = [...names].flatMap((name) => this.uses(name));
    return new Set(uses.filter(isChanged).map((it) => it.text));
  }
}

module.exports = { Outline, free, parametersAt };
