// Cuts source into tokens and pairs their brackets. What they mean is left to the engine.

const SPACE = /(?:\s+|\/\/.*|\/\*[^]*?\*\/|^#!.*)*/y;
const REGEX = /\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\/\w*/y;
const TEMPLATE_TEXT = /(?:\\[^]|\$(?!\{)|[^`\\$])*/y;
const KINDS = /** @type {const} */ ([
  ["name", /#?[\p{ID_Start}$_][\p{ID_Continue}$]*/uy],
  ["number", /0[box]\w+|(?:\d[\d_]*\.?|\.\d)\d*(?:e[-+]?\d+)?n?/iy],
  ["string", /"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'/y],
  [
    "sign",
    /\.\.\.|\?\.(?!\d)|=>|\+\+|--|[=!]==?|(?:\*\*|<<|>>>?|&&|\|\||\?\?|[-+*/%&|^<>])=?|[^]/y,
  ],
]);
const BEFORE_OPERAND =
  /^(await|case|delete|do|else|in|instanceof|new|of|return|typeof|void|yield)$/;
const CONTROL = /^(await|catch|for|if|switch|while|with)$/;

class Token {
  /** For a bracket, the one that pairs with it. @type {Token} */
  partner = this;
  /** Past either end there is a token with no text. @type {Token} */
  previous = this;
  /** @type {Token} */
  next = this;
  /** The innermost `{` of a function that it is in. @type {Token | undefined} */
  body;

  /**
   * @param {string} kind
   * @param {string} text
   * @param {string} space what comes before it
   * @param {number} line
   * @param {number} start
   */
  constructor(kind, text, space, line, start) {
    this.kind = kind;
    this.text = text;
    this.space = space;
    this.line = line;
    this.start = start;
    /** What is run in its place. */
    this.output = text;
  }

  /** @returns {Token} the token after it, or after all that it encloses */
  get after() {
    return (this.partner.start > this.start ? this.partner : this).next;
  }

  get isProperty() {
    return this.previous.text === "." || this.previous.text === "?.";
  }

  /** Whether it is the `)` of an `if` or the like. */
  get endsControl() {
    const word = this.partner.previous;
    return this.text === ")" && CONTROL.test(word.text) && !word.isProperty;
  }

  get endsOperand() {
    if (this.kind === "name") return this.isProperty || !BEFORE_OPERAND.test(this.text);
    return this.kind === "sign" ? /^([)\]}]|\+\+|--)$/.test(this.text) : this.kind !== "end";
  }

  get opensFunction() {
    const { previous } = this;
    const follows = previous.text === "=>" || (previous.text === ")" && !previous.endsControl);
    return this.text === "{" && follows;
  }

  /**
   * The token after `texts`, if they come in a row from this one on.
   * @param {string} texts with spaces between
   */
  past(texts) {
    /** @type {Token} */
    let token = this;
    for (const text of texts.split(" ")) {
      if (token.text !== text) return undefined;
      token = token.next;
    }
    return token;
  }
}

/**
 * @param {RegExp} pattern
 * @param {string} source
 * @param {number} at
 */
function match(pattern, source, at) {
  pattern.lastIndex = at;
  return pattern.exec(source)?.[0] ?? "";
}

/**
 * A template is one token, whatever it holds.
 * @param {string} source
 * @param {number} start
 */
function template(source, start) {
  let at = start + 1;
  while (source[(at += match(TEMPLATE_TEXT, source, at).length)] === "$") {
    at = (tokenize(source, at + 2, true).at(-1)?.start ?? source.length) + 1;
  }
  return source.slice(start, at + 1);
}

/**
 * @param {string} source
 * @param {number} at
 * @param {Token} previous
 * @returns {[string, string]} the kind and the text of the token there
 */
function scan(source, at, previous) {
  if (source[at] === "`") return ["template", template(source, at)];
  const regex = (!previous.endsOperand || previous.endsControl) && match(REGEX, source, at);
  if (regex) return ["regex", regex];
  for (const [kind, pattern] of KINDS) {
    const text = match(pattern, source, at);
    if (text) return [kind, text];
  }
  return ["end", ""];
}

/**
 * The last token is of the kind "end".
 * @param {string} source
 * @param {number} at
 * @param {boolean} isEmbedded whether it ends at a `}` that it did not open
 */
function tokenize(source, at = 0, isEmbedded = false) {
  /** @type {Token[][]} */
  const [tokens, open] = [[], []];
  let [previous, line] = [new Token("end", "", "", 1, -1), 1];
  do {
    const space = match(SPACE, source, at);
    at += space.length;
    line += (previous.text + space).split("\n").length - 1;
    const isOver = isEmbedded && !open.length && source[at] === "}";
    const [kind, text] = isOver ? ["end", ""] : scan(source, at, previous);
    const token = new Token(kind, text, space, line, at);
    [token.previous, previous.next] = [previous, token];
    const opener = /^[)\]}]$/.test(text) ? open.pop() : undefined;
    if (opener) [opener.partner, token.partner] = [token, opener];
    const around = open.at(-1);
    token.body = around?.opensFunction ? around : around?.body;
    if (/^[([{]$/.test(text)) open.push(token);
    tokens.push((previous = token));
    at += text.length;
  } while (previous.kind !== "end");
  return tokens;
}

/**
 * The tokens from `first` up to `end`, which is left out.
 * @param {Token} first
 * @param {Token} end
 * @param {"next" | "after"} step whether to go into brackets, or over them
 */
function between(first, end, step = "next") {
  const tokens = [];
  for (let it = first; it.start < end.start && it.kind !== "end"; it = it[step]) tokens.push(it);
  return tokens;
}

/**
 * The pieces between the commas, each as its first token and the one after its last.
 * @param {Token} first
 * @param {Token} end
 * @returns {[Token, Token][]}
 */
function commaSeparated(first, end) {
  const stops = [...between(first, end, "after").filter((it) => it.text === ","), end];
  /** @type {[Token, Token][]} */
  const pieces = stops.map((stop, index) => [stops[index - 1]?.next ?? first, stop]);
  return pieces.filter(([from, to]) => from !== to);
}

/**
 * What is run for them, on the same lines.
 * @param {Token} first
 * @param {Token} end
 */
function code(first, end) {
  return between(first, end)
    .map((token) => (token === first ? "" : token.space) + token.output)
    .join("");
}

/**
 * The names that a variable, or a pattern in brackets, declares.
 * @param {Token} target
 */
function declared(target) {
  const isBound = (/** @type {Token} */ it) =>
    it === target || (/^([{[,:]|\.\.\.)$/.test(it.previous.text) && it.next.text !== ":");
  return between(target, target.after)
    .filter((it) => it.kind === "name" && isBound(it))
    .map((it) => it.text);
}

module.exports = { Token, between, code, commaSeparated, declared, tokenize };
