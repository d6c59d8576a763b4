// Notes what a bot remembers, and puts it back, so that no game sees another's.

/**
 * @typedef {object} State
 * @property {string} key equal for states that hold equal values
 * @property {[any, unknown[]][]} changes each object that is not as it was after loading
 */

/** @type {State} */
const FRESH = { key: "", changes: [] };

/** Variables, which no object holds. */
class Variables {
  /**
   * @param {() => unknown[]} get
   * @param {(values: any[]) => unknown} set
   */
  constructor(get, set) {
    this.read = get;
    this.write = set;
  }

  /** @param {import("./loader.js").Module} module */
  static of({ names, evaluate }) {
    return new Variables(evaluate(`() => [${names}]`), evaluate(`(__all) => [${names}] = __all`));
  }

  /** @param {Set<string>} own the globals that are not the author's */
  static global(own) {
    const names = () => Object.keys(globalThis).filter((name) => !own.has(name));
    return new Variables(
      () => names().flatMap((name) => [name, Reflect.get(globalThis, name)]),
      (saved) => {
        names().forEach((name) => Reflect.deleteProperty(globalThis, name));
        pairs(saved).forEach(([name, value]) => Reflect.set(globalThis, name, value));
      },
    );
  }
}

/** @type {(flat: any[]) => [any, any][]} */
const pairs = (flat) => flat.flatMap((key, at) => (at % 2 ? [] : [[key, flat[at + 1]]]));

/** @param {any} item */
function fields(item) {
  return Object.keys(item).filter((key) => !Object.getOwnPropertyDescriptor(item, key)?.get);
}

/**
 * @param {any} item
 * @returns {unknown[]}
 */
function read(item) {
  if (item instanceof Variables) return item.read();
  if (Array.isArray(item)) return item.slice();
  if (item instanceof Set || ArrayBuffer.isView(item)) return Array.from(/** @type {any} */ (item));
  const flat = [];
  if (item instanceof Map) for (const [key, value] of item) flat.push(key, value);
  else for (const key of fields(item)) flat.push(key, item[key]);
  return flat;
}

/**
 * @param {any} item
 * @param {any[]} saved
 */
function put(item, saved) {
  if (item instanceof Variables) {
    item.write(saved);
  } else if (Array.isArray(item) || ArrayBuffer.isView(item)) {
    if (Array.isArray(item)) Reflect.set(item, "length", 0);
    saved.forEach((value, index) => Reflect.set(item, index, value));
    Reflect.set(item, "length", saved.length);
  } else if (item instanceof Set) {
    item.clear();
    saved.forEach((value) => item.add(value));
  } else if (item instanceof Map) {
    item.clear();
    pairs(saved).forEach(([key, value]) => item.set(key, value));
  } else {
    fields(item).forEach((key) => Reflect.deleteProperty(item, key));
    pairs(saved).forEach(([key, value]) => Reflect.set(item, key, value));
  }
}

/** @param {[any, unknown[]]} pair */
function differs([item, saved]) {
  const now = Array.isArray(item) ? item : read(item);
  if (now.length !== saved.length) return true;
  for (let at = 0; at < now.length; at++) if (!Object.is(now[at], saved[at])) return true;
  return false;
}

class Memory {
  /** @type {Map<unknown, number>} a number for each object that was there after loading */
  known = new Map();
  #current = FRESH;
  #fresh;
  #foreign;

  /**
   * @param {object[]} roots
   * @param {WeakSet<object>} foreign
   */
  constructor(roots, foreign) {
    this.#foreign = foreign;
    this.#fresh = this.#walk(roots).changes;
    this.#fresh.forEach(([item], number) => this.known.set(item, number));
  }

  capture() {
    const changed = this.#fresh.filter(differs).map(([item]) => item);
    const { changes } = this.#current;
    const before = new Set(changes.map(([item]) => item));
    if (changed.some((item) => !before.has(item)) || changes.some(differs)) {
      this.#current = this.#walk(changed);
    }
    return this.#current;
  }

  /** @param {State} state */
  restore(state) {
    for (const [item, saved] of [...this.#fresh.filter(differs), ...state.changes])
      put(item, saved);
    this.#current = state;
  }

  /**
   * @param {any[]} roots
   * @returns {State}
   */
  #walk(roots) {
    const places = new Map(roots.map((root, place) => [root, place]));
    /** @param {any} part */
    const name = (part) => {
      if (Object(part) !== part)
        return typeof part === "string" ? JSON.stringify(part) : String(part);
      if (this.#foreign.has(part)) return "?";
      if (this.known.has(part)) return `@${this.known.get(part)}`;
      if (!places.has(part)) places.set(part, places.size);
      return `#${places.get(part)}`;
    };
    /** @type {State} */
    const state = { key: "", changes: [] };
    for (const item of places.keys()) {
      const saved = read(item);
      state.changes.push([item, saved]);
      state.key += `${name(item)}[${saved.map(name)}]`;
    }
    return state;
  }
}

module.exports = { FRESH, Memory, Variables };
