// Stands in for the page, the person at the keyboard, the clock and the random numbers.

const crypto = require("node:crypto");
const { setTimeout: realSleep, setImmediate: realTick } = require("node:timers/promises");

/** How many timers one statement or call may set off, and how long it may wait for anything else. */
const MAX_TIMERS = 1000;
const MAX_IDLE_MS = 1000;

/** Leaves a statement that cannot finish. Its message says why. */
class Abandon extends Error {}

/** @returns {never} */
function ask() {
  throw new Abandon("it asks for input");
}

/** @type {Record<PropertyKey, unknown>} */
const INERT_PROPERTIES = {
  [Symbol.iterator]: () => [].values(),
  [Symbol.toPrimitive]: () => "",
  // These end the loops that empty an element, and keep `await` from taking it for a promise.
  length: 0,
  firstChild: null,
  lastChild: null,
  hasChildNodes: () => false,
  then: undefined,
  toJSON: undefined,
};

/**
 * Any part of a page: it takes every call and does nothing.
 * @type {any}
 */
const inert = new Proxy(function () {}.bind(null), {
  get: (_, key) => (Object.hasOwn(INERT_PROPERTIES, key) ? INERT_PROPERTIES[key] : inert),
  set: () => true,
  apply: () => inert,
  construct: () => inert,
});

/** @param {unknown} value */
const isInert = (value) => value === inert;

/** @type {Map<number, () => unknown>} */
const timers = new Map();
let lastTimer = 0;
let state = 0;
let isDrawn = false;

/** A counter, scrambled with MurmurHash3's finaliser. */
function random() {
  isDrawn = true;
  state = (state + 0x9e3779b9) | 0;
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Also forgets the timers that earlier code left behind.
 * @param {number} seed
 */
function reseed(seed) {
  [state, isDrawn] = [seed, false];
  timers.clear();
}

/** Whether any number was drawn since this was last asked. */
function wasDrawn() {
  const was = isDrawn;
  isDrawn = false;
  return was;
}

/**
 * Sets off timers at once and in order, until `result` is settled and there is a move to be seen.
 * Those that are left might clear the board for the next game.
 * @param {unknown} result
 * @param {() => boolean} hasMoved
 */
async function settle(result, hasMoved) {
  let isPending = result instanceof Promise;
  if (result instanceof Promise) {
    const promise = result;
    promise.then((value) => (result = value), inert).finally(() => (isPending = false));
    await realTick();
  }
  const isDone = () => !isPending && (result !== undefined || hasMoved());
  for (let [fired, idle] = [0, 0]; !isDone() && fired < MAX_TIMERS && idle < MAX_IDLE_MS;) {
    const [id, run] = timers.entries().next().value ?? [];
    if (id && run) {
      timers.delete(id);
      fired += 1;
      run();
      await realTick();
    } else if (isPending) {
      idle += await realSleep(1, 1);
    } else {
      break;
    }
  }
  if (isPending) throw new Abandon("it waits for something that never happens");
  return result;
}

/**
 * The stand-in for a module that reads the keyboard, installed or not.
 * @param {string} name
 */
function keyboardModule(name) {
  const lines = new Proxy({}, { get: (_, key) => (key === "question" ? ask : inert) });
  /** @type {Record<string, unknown>} */
  const modules = {
    "prompt-sync": () => ask,
    "readline-sync": new Proxy({}, { get: (_, key) => (key === "default" ? undefined : ask) }),
    readline: { createInterface: () => lines },
    "readline/promises": { createInterface: () => lines },
  };
  return modules[name.replace(/^node:/, "")];
}

function install() {
  const page = `document navigator location alert Audio Image $ jQuery addEventListener console
    removeEventListener requestAnimationFrame matchMedia getComputedStyle setInterval clearInterval`;
  const storage = { getItem: () => null, setItem: inert, removeItem: inert, clear: inert };
  const globals = {
    ...Object.fromEntries(page.split(/\s+/).map((name) => [name, inert])),
    window: globalThis,
    self: globalThis,
    localStorage: storage,
    sessionStorage: storage,
    prompt: ask,
    confirm: ask,
    /** @type {(run: Function, delay: number, ...given: unknown[]) => number} */
    setTimeout(run, _, ...given) {
      timers.set(++lastTimer, () => typeof run === "function" && run(...given));
      return lastTimer;
    },
    clearTimeout: (/** @type {number} */ id) => timers.delete(id),
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  Math.random = random;
  Object.assign(crypto, {
    /** @type {(low: number, high?: number) => number} */
    randomInt: (low, high) =>
      high === undefined ? Math.floor(random() * low) : low + Math.floor(random() * (high - low)),
  });
  Object.assign(crypto.webcrypto, {
    getRandomValues(/** @type {Uint32Array} */ array) {
      array.forEach((_, index) => (array[index] = random() * 2 ** 32));
      return array;
    },
  });
  process.exit = () => {
    throw new Abandon("it exits");
  };
  // What goes wrong in the background of a game that nobody plays is no fault of its moves.
  process.on("uncaughtException", () => {}).on("unhandledRejection", () => {});
}

module.exports = { Abandon, install, isInert, keyboardModule, reseed, settle, wasDrawn };
