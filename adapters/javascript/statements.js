// Finds where statements end, by asking the engine whether what comes before would compile.

const { between, code, commaSeparated, declared } = require("./tokens.js");

/** @typedef {import("./tokens.js").Token} Token */

/**
 * @typedef {object} Statement
 * @property {Token} first
 * @property {Token} end the token after it
 * @property {string} [target] for the `return` of a wrapper, the name that gets its value
 */

const AsyncFunction = /** @type {FunctionConstructor} */ (async function () {}.constructor);
const GOES_ON = /^(catch|else|finally|in|instanceof)$/;
const ENDS_WITH_BLOCK = /^(\{|class|for|function|if|switch|try|while)$/;
const ON_LOAD = /DOMContentLoaded|["'`]load["'`]|\bonload\b|\.ready\(|^(\$|jQuery)\($/;
/** After this many tries at one statement, it has an error. */
const MAX_TRIES = 200;

class ParseError extends SyntaxError {
  /**
   * @param {string} message
   * @param {number} line where the statement begins
   * @param {string} statement
   */
  constructor(message, line, statement) {
    super(message);
    this.line = line;
    this.statement = statement;
  }
}

/**
 * Its first token but for `export`, `default` and `async`.
 * @param {Token} first
 */
function head(first) {
  const token = first.past("export default") ?? first.past("export") ?? first;
  return token.past("async function") ? token.next : token;
}

/** @param {Token} first whether it begins an `import`, or an `export` of names */
function isLinkage(first) {
  const next = first.next.text;
  return first.text === "import"
    ? !/^[(.]$/.test(next)
    : first.text === "export" && /^[{*]$/.test(next);
}

/**
 * @param {Token} first
 * @param {Token} end
 */
function errorIn(first, end) {
  const value = first.past("export default");
  const text = value ? `_ = ${code(value, end)}` : code(first.past("export") ?? first, end);
  try {
    new AsyncFunction(text);
    return undefined;
  } catch (error) {
    return new ParseError(/** @type {Error} */ (error).message, first.line, text);
  }
}

/**
 * @param {Token} first
 * @param {Token} next
 */
function mayEndBefore(first, next) {
  const last = next.previous;
  if (GOES_ON.test(next.text)) return false;
  if (last.text === ";" || (last.text === "}" && ENDS_WITH_BLOCK.test(head(first).text)))
    return true;
  const begins = /^(name|number|string)$/.test(next.kind) || /^(\+\+|--|[{!~])$/.test(next.text);
  return begins && last.endsOperand && next.space.includes("\n");
}

/**
 * @param {Token} first
 * @param {Token} limit
 */
function endOf(first, limit) {
  if (isLinkage(first)) {
    let token = first.next;
    if (first.text === "export" && token.text === "{" && token.after.text !== "from")
      return token.after;
    while (token.kind !== "string" && token.kind !== "end") token = token.after;
    return token.next.past("with {") || token.next.past("assert {")
      ? token.next.next.after
      : token.next;
  }
  let tries = 0;
  for (let next = first.after; next.start < limit.start && tries < MAX_TRIES; next = next.after) {
    if (!mayEndBefore(first, next)) continue;
    if (!errorIn(first, next)) return next;
    tries += 1;
  }
  const error = errorIn(first, limit);
  if (error) throw error;
  return limit;
}

/**
 * @param {Token} first
 * @param {Token} limit
 * @returns {Statement[]} without their semicolons
 */
function split(first, limit) {
  const found = [];
  while (first.start < limit.start) {
    const next = first.text === ";" ? first.next : endOf(first, limit);
    const isBare = next.previous.text === ";" && !next.previous.previous.endsControl;
    if (first.text !== ";") found.push({ first, end: isBare ? next.previous : next });
    first = next;
  }
  return found;
}

/** @param {Token} token */
const isVariable = (token) => /^(const|let|var)$/.test(token.text) && !token.isProperty;

/**
 * The names that it declares where it stands.
 * @param {Statement} statement
 * @returns {string[]}
 */
function declaredBy({ first, end, target }) {
  const word = head(first);
  if (target) return [target];
  if (isVariable(word)) return commaSeparated(word.next, end).flatMap(([it]) => declared(it));
  const name = word.past("function *") ?? word.past("function") ?? word.past("class");
  return name?.kind === "name" && name.text !== "extends" ? [name.text] : [];
}

/**
 * The body of a function that the statement has run once: at once, or when the page has loaded.
 * @param {Statement} statement
 * @param {Token[]} tokens all of the file's
 */
function wrapped({ first, end }, tokens) {
  const body = between(first, end).find((it) => it.opensFunction);
  if (!body || first.text === "export") return undefined;
  const [before, after] = [between(first, body), between(body.after, end)].map((part) =>
    part.map((it) => it.text).join(""),
  );
  const [, name, wrapper] = before.match(/^(?:(?:const|let|var)([\w$]+)=)?(.*)$/) ?? [];
  const start = wrapper.replace(/(async)?(function[\w$]*\([\w$,]*\)|(\([\w$,]*\)|\w+)=>)$/, "");
  const isCalled = /^[(!]$/.test(start) && /^\)?\((jQuery|window|document|,)*\)\)?$/.test(after);
  if (isCalled || (!name && ON_LOAD.test(start))) return { body, name };
  const own = first.past("function")?.past(`${first.next.text} ( ) {`) && first.next.text;
  const isStart = own && tokens.filter((it) => it.text === own).length === 2;
  const holdsGame = () =>
    split(body.next, body.partner).filter((it) => it.first.text === "function");
  return isStart && holdsGame().length > 2 ? { body, stub: own } : undefined;
}

/**
 * Pages keep their game inside a handler, or a function that is called at once. Its statements
 * take its place, so that a call can reach them, unless their names would clash with others.
 * @param {Statement[]} statements
 * @param {Token[]} tokens
 * @param {Set<string>} known
 * @returns {Statement[]}
 */
function unwrapped(statements, tokens, known = new Set(statements.flatMap(declaredBy))) {
  return statements.flatMap((statement) => {
    const found = wrapped(statement, tokens);
    if (!found) return [statement];
    const inner = split(found.body.next, found.body.partner);
    const names = inner.flatMap(declaredBy);
    const returns = between(found.body, found.body.partner).filter(
      (it) => it.text === "return" && it.body === found.body,
    );
    const result = inner.find((it) => it.first === returns[0]);
    if (names.some((name) => known.has(name)) || returns.length > Number(Boolean(result))) {
      return [statement];
    }
    names.forEach((name) => known.add(name));
    if (result && found.name)
      Object.assign(result, { first: result.first.next, target: found.name });
    if (found.stub) {
      found.body.output = "{}";
      inner.unshift({ first: statement.first, end: found.body.next });
    }
    return unwrapped(inner, tokens, known);
  });
}

module.exports = { ParseError, declaredBy, head, isLinkage, isVariable, split, unwrapped };
