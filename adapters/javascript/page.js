// A page's scripts share their globals, so one that needs another's is run with it, as one text.

const { free } = require("./outline.js");
const { Stepwise } = require("./syntax.js");
const { tokenize } = require("./tokens.js");

/** A longer file is a library. */
const MAX_LENGTH = 100_000;

/** @typedef {{file: string, source: string}} Script */

/** @param {Script} script undefined for a module, or for what does not parse */
function outlined(script) {
  try {
    const tokens = tokenize(script.source);
    const { isModule, names } = new Stepwise(tokens);
    const used = free(tokens).filter((it) => !it.isProperty);
    // What starts the game must come after all that it uses.
    const starts = used.filter(
      (it) => !it.body && it.next.text === "(" && it.previous.text !== "function",
    );
    const needs = new Set(used.map((it) => it.text));
    return isModule ? undefined : { ...script, names: [...names], needs, starts: starts.length };
  } catch {
    return undefined;
  }
}

/**
 * The script, and those beside it that declare what it lacks and nothing that it has.
 * @param {Script} main
 * @param {() => Script[]} neighbours
 * @returns {Script[]} in the order to run them
 */
function scriptsFor(main, neighbours) {
  const first = outlined(main);
  if (!first) return [main];
  const [found, declared] = [[first], new Set(first.names)];
  const others = neighbours().filter(
    (it) => it.file !== main.file && it.source.length < MAX_LENGTH,
  );
  for (const { needs } of found) {
    for (const name of [...needs].filter((it) => !(it in globalThis))) {
      const words = ["function", "class", "const", "let", "var"].map((it) => `${it} ${name}`);
      const script = (declared.has(name) ? [] : others)
        .filter((it) => words.some((declaration) => it.source.includes(declaration)))
        .map(outlined)
        .find((it) => it?.names.includes(name) && !it.names.some((own) => declared.has(own)));
      script?.names.forEach((it) => declared.add(it));
      if (script) found.push(script);
    }
  }
  return found.sort((a, b) => a.starts - b.starts);
}

/**
 * Where a line of the joined text came from.
 * @param {Script[]} scripts
 * @param {number} line
 */
function placeIn(scripts, line) {
  const lines = scripts.map((it) => it.source.split("\n").length);
  let at = 0;
  while (at < scripts.length - 1 && line > lines[at]) line -= lines[at++];
  return `${scripts[at].file} line ${line}`;
}

module.exports = { placeIn, scriptsFor };
