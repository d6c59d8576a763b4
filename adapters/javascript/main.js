// Loads someone's JavaScript and evaluates a call for each question. ../README.md has the protocol.

const fs = require("node:fs");
const { inspect } = require("node:util");
const { Loader } = require("./loader.js");
const stubs = require("./stubs.js");
const { parse, walk } = require("./syntax.js");

/** Room for a rulebook of the greatest size. */
const LONGEST_VALUE = 2 << 20;

/** @typedef {Record<string, unknown>} Names */

/** Takes the pipes for the protocol, and leaves the program with nothing to read or write to. */
function openChannel() {
  const [input, output] = [fs.openSync("/dev/fd/0", "r"), fs.openSync("/dev/fd/1", "w")];
  for (const descriptor of [0, 1]) {
    fs.closeSync(descriptor);
    fs.openSync("/dev/null", "r+");
  }
  const { readSync, writeFileSync } = fs;
  const chunk = Buffer.alloc(1 << 16);
  return {
    /** @returns {any} the next request, which is sent only once the last is answered */
    receive() {
      const chunks = [];
      for (let size; (size = readSync(input, chunk));) {
        chunks.push(Buffer.from(chunk.subarray(0, size)));
        if (chunk[size - 1] === 10) return JSON.parse(Buffer.concat(chunks).toString());
      }
      return null;
    },
    /** @param {object} reply */
    send: (reply) => writeFileSync(output, JSON.stringify(reply) + "\n"),
  };
}

/**
 * Null for what JSON cannot hold.
 * @param {unknown} value
 * @returns {unknown}
 */
function plain(value) {
  /** @type {(key: string, item: any) => unknown} */
  const convert = (_, item) => {
    if (item instanceof RegExp) return item.source;
    if (item instanceof Map) return Object.fromEntries(item);
    return ArrayBuffer.isView(item) ? Array.from(/** @type {any} */ (item)) : item;
  };
  try {
    const text = JSON.stringify(value, convert);
    return text.length > LONGEST_VALUE ? null : JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * Whether the file means something else by a name that is otherwise ours to set.
 * @param {string} name
 * @param {unknown} own
 * @param {unknown} ours
 */
function meansAnotherThing(name, own, ours) {
  if (stubs.isInert(own)) return typeof ours === "object";
  const isOtherSize =
    typeof own === "number" || (name === "rows" && Array.isArray(own) && own.length > 3);
  return typeof own === "function" || (typeof ours === "object" && isOtherSize);
}

/**
 * @param {import("./loader.js").Scope} scope
 * @param {string} call
 * @param {Names} names
 * @param {Loader} loader
 */
async function answer(scope, call, names, loader) {
  const now = () => Object.keys(names).map((name) => scope.get(name));
  const state = () => JSON.stringify([plain(names), plain(now())]);
  let reply;
  try {
    Object.entries(names).forEach(([name, value]) => scope.set(name, value));
    const before = JSON.stringify([names, now()]);
    const value = await stubs.settle(scope.evaluate(call), () => state() !== before);
    const shown = inspect(value, { breakLength: Infinity, maxArrayLength: 10, compact: true });
    reply = { value: plain(value), shown: shown.slice(0, 200) };
  } catch (error) {
    reply = { error: loader.describe(error), left: error instanceof stubs.Abandon };
  }
  const given = Object.values(names);
  const rebound = now().filter((value, index) => value !== given[index]);
  return { ...reply, after: plain(names) ?? {}, rebound: rebound.map(plain) };
}

async function main() {
  const { receive, send } = openChannel();
  const { file, parts, call, seed, statement_seconds: seconds } = receive();
  const loader = new Loader(seconds);
  /** @type {Set<string>} */
  const mentioned = new Set();
  let scope;
  stubs.install();
  stubs.reseed(seed);
  try {
    walk(parse(call, "the call"), (node) => {
      if (node.type === "Identifier") mentioned.add(node.name);
      // So that `g = new Game()` needs no `let`, even in a strict file.
      if (node.type === "AssignmentExpression" && node.left.name) {
        Reflect.set(globalThis, node.left.name, Reflect.get(globalThis, node.left.name));
      }
    });
    scope = await loader.loadMain(file, parts, mentioned);
  } catch (error) {
    return send({ error: loader.describe(error) });
  }
  send({ abandoned: loader.abandoned, random: loader.drewRandom });
  /** @type {string[] | undefined} */
  let ours;
  for (let question; (question = receive());) {
    const { names } = question;
    ours ??= Object.keys(names).filter(
      (name) => mentioned.has(name) || !meansAnotherThing(name, scope.get(name), names[name]),
    );
    stubs.reseed(question.seed);
    const taken = Object.fromEntries(ours.map((name) => [name, names[name]]));
    const reply = await answer(scope, call, taken, loader);
    send({ ...reply, random: stubs.wasDrawn() });
  }
}

main().catch((error) => fs.writeSync(2, `${error}\n`));
