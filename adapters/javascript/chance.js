// Runs code once for each way that its random draws can fall.

const { Interrupt, now } = require("./watch.js");

/** A fraction's two ends, and an even spread between. */
const FRACTIONS = [1e-12, ...Array.from({ length: 14 }, (_, step) => (step + 0.5) / 14), 1 - 1e-12];
// A loop that draws until it likes the result is known by how it sticks on one that it dislikes.
const LONGEST_RETRY = 3;
const [STUCK_ROUNDS, STUCK_AGAIN_ROUNDS, FREED_ROUNDS] = [300, 12, 500];
const [SEARCH_MS, SAMPLE_MS, QUICK_MS] = [20_000, 250, 2];
const MIN_SAMPLES = 3;

/** The draw was thrown away for another, so it leads nowhere that the others do not. */
class Retry extends Interrupt {}

/**
 * Enough to repeat a run.
 * @typedef {object} Luck
 * @property {number[]} script the outcomes of its first draws
 * @property {number} limit how many ways its draws may have before the rest are left to the seed
 * @property {number} seed
 */

/** @typedef {{outcome: number, size: number, site: string}} Draw */

/** @type {(seed?: number) => Luck} */
const sampled = (seed = 0) => ({ script: [], limit: 0, seed });

/** The draws of one run. */
class Run {
  /** @type {Draw[]} */
  draws = [];
  ways = 1;
  /** Whether some draw was left to the seed. */
  isSampled = false;
  /** Whether some draw was of a fraction. */
  isSpread = false;
  /** @type {{start: number, period: number} | undefined} where the draws began to repeat */
  cycle;

  /** @param {Luck} luck */
  constructor(luck) {
    this.luck = luck;
  }

  get rounds() {
    return this.cycle ? Math.floor((this.draws.length - this.cycle.start) / this.cycle.period) : 0;
  }

  copy() {
    return Object.assign(new Run(this.luck), this, { draws: [...this.draws] });
  }
}

class Chance {
  run = new Run(sampled());
  count = 0;
  #state = 0;
  /** @type {Set<string>} */
  #retrySites = new Set();

  /**
   * @param {number} seed
   * @param {import("./watch.js").Watch} watch
   */
  constructor(seed, watch) {
    this.seed = seed;
    this.watch = watch;
  }

  /** A counter, scrambled with MurmurHash3's finaliser. */
  #uniform() {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  #unsearched() {
    this.count += 1;
    this.run.isSampled = true;
    this.watch.tick();
    return this.#uniform();
  }

  fraction() {
    if (this.run.isSampled || !this.run.luck.limit) return this.#unsearched();
    this.run.isSpread = true;
    return FRACTIONS[this.below(FRACTIONS.length)];
  }

  /**
   * `Math.random() * size`, for one who will round it down.
   * @param {number} size
   */
  scaled(size) {
    return Number.isInteger(size) && size > 0 ? this.below(size) : size && this.fraction() * size;
  }

  /** @param {number} size */
  below(size) {
    const { run } = this;
    const { draws, luck } = run;
    if (size === 1) return 0;
    if (run.cycle && draws[draws.length - run.cycle.period].size !== size) run.cycle = undefined;
    if (run.isSampled || (!run.cycle && run.ways > luck.limit)) {
      return Math.floor(size * this.#unsearched());
    }
    this.count += 1;
    const site = run.cycle ? "" : callSite();
    let outcome = luck.script[draws.length] % size;
    if (draws.length >= luck.script.length) {
      const last = draws.slice(-LONGEST_RETRY).reverse();
      const period = 1 + last.findIndex((it) => it.size === size && it.site === site);
      run.cycle ??= period ? { start: draws.length, period } : undefined;
      outcome = run.cycle ? this.#repeat(run.cycle, size) : 0;
    }
    draws.push({ outcome, size, site });
    run.ways *= size;
    return outcome;
  }

  /**
   * @param {{start: number, period: number}} cycle
   * @param {number} size
   */
  #repeat({ start, period }, size) {
    const { draws, rounds } = this.run;
    if (rounds >= STUCK_AGAIN_ROUNDS && this.#retrySites.has(draws[start].site)) throw new Retry();
    this.run.isSampled = rounds >= FREED_ROUNDS;
    if (rounds < STUCK_ROUNDS) return draws[draws.length - period].outcome;
    return Math.floor(size * this.#uniform());
  }

  /** @param {Luck} luck */
  start(luck) {
    this.run = new Run(luck);
    this.#state = this.seed + Math.imul(luck.seed, 0x2c1b3c6d);
  }

  /**
   * @template T
   * @param {Luck} luck
   * @param {() => Promise<T>} action
   */
  once(luck, action) {
    this.start(luck);
    return action();
  }

  /**
   * One run, or a few if it draws.
   * @template T
   * @param {() => Promise<T>} action
   */
  async sample(action) {
    const results = [await this.once(sampled(), action)];
    const count = this.run.isSampled ? MIN_SAMPLES : 1;
    while (results.length < count) results.push(await this.once(sampled(results.length), action));
    return results;
  }

  /**
   * What `action` gives for each outcome, or for a sample if they are more than `limit`.
   * `isWhole` counts a fraction's spread as all of it.
   * @template T
   * @param {() => Promise<T>} action
   * @param {number} limit
   * @param {number} samples
   */
  async search(action, limit, samples) {
    /** @type {[T[], number[][]]} */
    const [results, pending] = [[], [[]]];
    const began = now();
    let [isWhole, isSpread, runs] = [true, false, 0];
    const hasTime = () => runs <= MIN_SAMPLES || now() < began + (isWhole ? SEARCH_MS : SAMPLE_MS);
    while (pending.length && runs < limit && hasTime()) {
      const script = pending.pop() ?? [];
      let isRetry = true;
      try {
        results.push(await this.once({ script, limit, seed: runs }, action));
        isRetry = this.run.rounds >= STUCK_ROUNDS && !this.run.isSampled;
      } catch (error) {
        if (!(error instanceof Retry)) throw error;
      }
      const { cycle, isSampled } = this.run;
      let { draws } = this.run;
      runs += 1;
      if (isRetry && cycle) {
        this.#retrySites.add(draws[cycle.start].site);
        draws = draws.slice(0, cycle.start);
      }
      isSpread ||= this.run.isSpread;
      if (isSampled || draws.reduce((ways, it) => ways * it.size, 1) > limit) {
        [isWhole, draws] = [false, draws.slice(0, 1)];
      }
      for (const branch of branches(draws, script.length, limit)) pending.push(branch);
    }
    isWhole &&= !pending.length;
    for (let sample = 0; !isWhole && sample < samples; sample++, runs++) {
      if (sample >= MIN_SAMPLES && !hasTime()) break;
      results.push(await this.once(sampled(limit + sample), action));
    }
    return { results, isWhole, isSpread, isQuick: now() <= began + runs * QUICK_MS };
  }
}

/**
 * The scripts that part from a run at one of its draws from `start` on.
 * @param {Draw[]} draws
 * @param {number} start
 * @param {number} limit
 */
function* branches(draws, start, limit) {
  for (let index = start; index < draws.length; index++) {
    const { outcome: taken, size } = draws[index];
    const before = draws.slice(0, index).map((it) => it.outcome);
    const spread = FRACTIONS.map((part) => Math.floor(size * part));
    for (const outcome of size <= limit ? Array(size).keys() : spread) {
      if (outcome !== taken) yield [...before, outcome];
    }
  }
}

/** Without repeats, so that a function that calls itself to try again draws from the same site. */
function callSite() {
  return [...new Set(String(new Error().stack).split("\n"))].join();
}

module.exports = { Chance, Retry, sampled };
