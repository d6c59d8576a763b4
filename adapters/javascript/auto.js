// `--call auto`: finds the function that chooses the move, and how to call it.

const { Call } = require("./call.js");
const { MOSTLY, Trial, loses, notations } = require("./fit.js");
const { Guesser, entries, isObject, role } = require("./guesses.js");
const { NAMES, stated } = require("./notation.js");
const { Player } = require("./player.js");
const { Abandon, now } = require("./watch.js");

/** @typedef {import("./guesses.js").Guess} Guess */
/** @typedef {import("./guesses.js").Target} Target */
/** @typedef {import("./notation.js").Notation} Notation */

/**
 * `seats` are those in which it plays by the rules.
 * @typedef {{target: Target, guess: Guess, trial: Trial, seats: string}} Candidate
 */

/** How many ways to call one function, all fitting equally well, are played out. */
const MAX_RIVALS = 8;
const MAX_TRIALS = 1500;
const SEARCHES = /minimax|minmax|negamax|alpha_?beta/i;
const CHOOSES = /comp|ai|bot|cpu|best/i;
/** Where a search that returns its score leaves its move. */
const RESULTS = /move|choice|best/i;

/** @param {Candidate} candidate */
const rank = ({ trial, seats }) => 1e4 * seats.length + trial.fit(seats).rank;

class Finder {
  /** @type {Target[]} */
  #tried = [];

  /**
   * @param {import("./program.js").Program} program
   * @param {Notation} given
   * @param {string} seats
   * @param {number | undefined} base
   */
  constructor(program, given, seats, base) {
    this.program = program;
    this.outline = program.loader.outline;
    this.seats = seats;
    this.base = base;
    this.guesser = new Guesser(program);
    this.notations = notations(given, this.outline.literals, this.guesser.namedMarks());
  }

  /** For each function that plays and is no other's helper, its best ways to be called. */
  async bots() {
    /** @type {Candidate[][]} */
    const found = [];
    const size = (/** @type {Target} */ { name }) => this.outline.reach(name).add(name).size;
    for (const isImported of [false, true]) {
      const targets = found.length ? [] : await this.guesser.targets(isImported);
      // Callers come before their helpers.
      for (const target of targets.sort((a, b) => size(b) - size(a))) {
        const callers = found.map(([way]) => way.target.name).filter((it) => it !== target.name);
        if (callers.some((caller) => this.outline.reach(caller).has(target.name))) continue;
        this.#tried.push(target);
        const ways = await this.#bestCalls(target);
        if (ways.length) found.push(ways);
      }
    }
    return found;
  }

  /** @param {Target} target */
  async #bestCalls(target) {
    /** @type {Candidate[]} */
    let best = [];
    let left = MAX_TRIALS;
    const deadline = now() + 100 * this.program.watch.timeout;
    for await (const { guess, trial } of this.#trials(target)) {
      if (!left-- || (best.length && now() > deadline)) break;
      const seats = [...this.seats].filter((seat) => trial.fit(seat).legal >= MOSTLY).join("");
      // What goes on to ask for input is the game, and not its bot.
      if (!seats || trial.firstTurns.some((it) => it.error instanceof Abandon)) continue;
      const candidate = { target, guess, trial, seats };
      if (!best.length || rank(candidate) > rank(best[0])) best = [candidate];
      else if (rank(candidate) === rank(best[0]) && best.length < MAX_RIVALS) best.push(candidate);
      if (best.length === MAX_RIVALS && best[0].trial.fit().isPerfect) break;
    }
    return best;
  }

  /** @param {Target} target */
  async *#trials(target) {
    for (const guess of await this.guesser.guesses(target)) {
      const [hopeless, call] = [new Set(), new Call(guess.call, NAMES)];
      const setup = guess.setup ? new Call(guess.setup, NAMES) : undefined;
      /** @type {(call: Call, notation: Notation) => Promise<Trial>} */
      const attempt = (it, notation) =>
        new Trial(
          new Player(this.program, it, setup, notation),
          this.seats,
          `trying ${target.name}`,
        ).run(this.base);
      for (const notation of this.notations) {
        if (hopeless.has(notation.blank)) continue;
        const trial = await attempt(call, notation);
        yield { guess, trial };
        if (trial.isEndless) hopeless.add(notation.blank);
        for (const ending of trial.fit().legal < 1 ? this.#picks(target, trial) : []) {
          const picking = { ...guess, call: guess.call + ending };
          yield { guess: picking, trial: await attempt(new Call(picking.call, NAMES), notation) };
        }
        // No other marks would mend these.
        const errors = trial.firstTurns.map((turn) => turn.error);
        if (errors.every((it) => it instanceof ReferenceError || it instanceof Abandon)) break;
      }
    }
  }

  /**
   * Endings for a call that gives its move along with a score, or leaves it somewhere.
   * @param {Target} target
   * @param {Trial} trial
   */
  #picks(target, trial) {
    const turn = trial.firstTurns.find((it) => it.error === undefined);
    if (!turn) return [];
    const [{ value }, changed] = [turn, [...this.outline.changedBy([target.name])]];
    const isGlobal = (/** @type {string} */ it) => this.guesser.scope.has(it) || it in globalThis;
    const endings = changed.filter((it) => RESULTS.test(it) && isGlobal(it)).map((it) => `; ${it}`);
    if (Array.isArray(value)) {
      // A list of the free cells is no move with a score.
      const parts = this.#searches(target.name) ? value.slice(0, 3) : [];
      endings.push(...parts.flatMap((part, at) => (stated(part) ? [`[${at}]`] : [])));
      if (parts.length === 3) endings.push(".slice(0, 2)", ".slice(1)");
    } else if (isObject(value)) {
      const keys = entries(value)
        .filter(([, it]) => stated(it))
        .map(([key]) => key);
      endings.push(...keys.slice(0, 4).map((key) => `.${key}`));
    }
    return stated(value) ? [...endings, "; undefined"] : endings;
  }

  /** @param {string} name */
  #searches(name) {
    return [...this.outline.reach(name)].some((it) => this.outline.isRecursive(it));
  }

  /**
   * A way that loses no game, if there is one: a loss may be of our own making.
   * @param {Candidate[]} ways
   */
  async settle(ways) {
    for (const way of ways) {
      await way.trial.settleMemory();
      if (!(await loses(way.trial.player, way.seats))) return way;
    }
    const [way, { player }] = [ways[0], ways[0].trial];
    // One that is always O was written to go second.
    const goesSecond = !/^x$/i.test(player.notation.computer ?? "X") && way.seats === "XO";
    return goesSecond && !(await loses(player, "O")) ? { ...way, seats: "O" } : way;
  }

  /**
   * Why a loss might be our guess's fault and not the bot's.
   * @param {Candidate} way
   */
  doubts({ target: { name }, guess, trial, seats }) {
    const [{ outline }, fit] = [this, trial.fit(seats)];
    const reach = outline.reach(name).add(name);
    const found = guess.unsure.map((parameter) => `the value of \`${parameter}\` is a guess`);
    if (fit.legal < 1) found.push("some of its moves are not legal, so the notation may be wrong");
    if (fit.sound < 0.5 && this.#searches(name)) {
      found.push("it searches but misses plain wins, so the marks may be wrong");
    }
    for (const other of this.#tried.map((it) => it.name).filter((it) => !reach.has(it))) {
      const isCaller = outline.reach(other).has(name) && CHOOSES.test(other);
      if (isCaller || SEARCHES.test(other)) {
        found.push(`\`${other}\` may be the bot, and no way to call it was found`);
      }
    }
    const own = outline.changedBy(reach);
    for (const { text, isProperty, previous } of outline.changes) {
      const isState = isProperty ? previous.previous.text === "this" : this.guesser.scope.has(text);
      if (
        isState &&
        reach.has(text) &&
        !own.has(text) &&
        !guess.sets.includes(text) &&
        role(text) !== "board"
      ) {
        found.push(`it reads \`${text}\`, which the rest of the game changes`);
      }
    }
    return found.slice(0, 1).map((doubt) => `\`--call auto\` may have called it wrongly: ${doubt}`);
  }
}

module.exports = { Finder };
