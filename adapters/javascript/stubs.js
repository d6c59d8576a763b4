// Stands in for the page, the person at the keyboard, the clock and the random numbers.

const { Abandon, Announce } = require("./watch.js");

/** How many timers one statement or call may set off, and how long it may wait for anything else. */
const MAX_TIMERS = 1000;
const MAX_IDLE_MS = 1000;
const PROMISE_ROUNDS = 20;
/** No code that ends by itself touches the page this often. */
const MAX_DRAWS = 10_000_000;
const SHOWN_ON_PAGE = /^(checked|innerHTML|innerText|textContent|value)$/;

const realTimeout = setTimeout;

/** What the code that is running has done to the page. */
const activity = { draws: 0, readsPage: false, hasMoved: () => false };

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
  get(_, key) {
    if (++activity.draws > MAX_DRAWS) throw new Abandon("it draws");
    activity.readsPage ||= typeof key === "string" && SHOWN_ON_PAGE.test(key);
    return Object.hasOwn(INERT_PROPERTIES, key) ? INERT_PROPERTIES[key] : inert;
  },
  set: () => true,
  apply: () => inert,
  construct: () => inert,
});

/** @type {Map<number, () => unknown>} */
const timers = new Map();
let lastTimer = 0;

/** Forgets what earlier code did to the page, and the timers that it left behind. */
function reset() {
  Object.assign(activity, { draws: 0, readsPage: false, hasMoved: () => false });
  timers.clear();
}

/** Lets the promises that are ready go on. */
async function flush() {
  for (let round = 0; round < PROMISE_ROUNDS; round++) await null;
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
    promise
      .then(
        (value) => (result = value),
        () => {},
      )
      .finally(() => (isPending = false));
    await flush();
  }
  const isDone = () => !isPending && (result !== undefined || hasMoved());
  for (let [fired, idle] = [0, 0]; !isDone() && idle < MAX_IDLE_MS;) {
    const [id, run] = timers.entries().next().value ?? [];
    if (id && run) {
      if (++fired > MAX_TIMERS) throw new Abandon("it sleeps in a loop");
      timers.delete(id);
      run();
      await flush();
    } else if (isPending) {
      await new Promise((resolve) => realTimeout(resolve, 1));
      idle += 1;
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

/** @param {string} names */
const allInert = (names) => Object.fromEntries(names.split(/\s+/).map((name) => [name, inert]));

/** @param {object} globals which are not to be taken for the author's */
function define(globals) {
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, {
      value,
      enumerable: false,
      writable: true,
      configurable: true,
    });
  }
}

/**
 * What p5.js gives to the usual game.
 * @param {import("./chance.js").Chance} chance
 */
function installSketch(chance) {
  const { abs, floor, max, min } = Math;
  /** @type {(pick: typeof max) => (...values: any[]) => number} */
  const orList =
    (pick) =>
    (...values) =>
      pick(...(Array.isArray(values[0]) ? values[0] : values));
  define({
    ...allInert("createCanvas createP createButton width height loop noLoop redraw print"),
    ...{ abs, floor },
    max: orList(max),
    min: orList(min),
    createVector: (/** @type {number} */ x, /** @type {number} */ y) => ({ x, y }),
    /** @type {(low?: any, high?: number) => unknown} */
    random(low = 1, high) {
      if (Array.isArray(low)) return low[chance.scaled(low.length)];
      return high === undefined ? low * Math.random() : low + (high - low) * Math.random();
    },
  });
}

/** @param {import("./chance.js").Chance} chance */
function install(chance) {
  const page = `document navigator location Audio Image $ jQuery addEventListener
    removeEventListener requestAnimationFrame matchMedia getComputedStyle setInterval clearInterval`;
  const storage = { getItem: () => null, setItem: inert, removeItem: inert, clear: inert };
  const globals = {
    ...allInert(page),
    console: new Proxy({}, { get: () => () => {} }),
    window: globalThis,
    self: globalThis,
    localStorage: storage,
    sessionStorage: storage,
    alert() {
      if (activity.hasMoved()) throw new Announce();
    },
    prompt: ask,
    confirm: ask,
    /** @type {(run: Function, delay: number, ...given: unknown[]) => number} */
    setTimeout(run, _, ...given) {
      timers.set(++lastTimer, () => typeof run === "function" && run(...given));
      return lastTimer;
    },
    clearTimeout: (/** @type {number} */ id) => timers.delete(id),
  };
  define(globals);
  Math.random = () => chance.fraction();
  /** @param {Uint32Array} array */
  function getRandomValues(array) {
    array.forEach(
      (_, index) => (array[index] = chance.fraction() * 256 ** array.BYTES_PER_ELEMENT),
    );
    return array;
  }
  Object.assign(Reflect.get(globalThis, "crypto") ?? {}, { getRandomValues });
}

module.exports = {
  SHOWN_ON_PAGE,
  activity,
  inert,
  install,
  installSketch,
  keyboardModule,
  reset,
  settle,
};
