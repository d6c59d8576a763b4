// `--call auto`: finds the function that chooses the move, and how to call it.

const { Call } = require("./call.js");
const { MOSTLY, Trial, loses, notations } = require("./fit.js");
const { Guesser, entries } = require("./guesses.js");
const { NAMES, WIPED, stated } = require("./notation.js");
const { Player } = require("./player.js");
const { isBot, isChore, isObject, role } = require("./roles.js");
const { Abandon, now } = require("./watch.js");

/** @typedef {import("./guesses.js").Guess} Guess */
/** @typedef {import("./guesses.js").Target} Target */
/** @typedef {import("./notation.js").Notation} Notation */

/**
 * `seats` are those in which it plays by the rules.
 * @typedef {{target: Target, guess: Guess, trial: Trial, seats: string}} Candidate
 */

/** How many ways to call one function, of those that fit best, are played out. */
const MAX_RIVALS = 12;
const MAX_TRIALS = 1500;
const SEARCHES = /minimax|minmax|negamax|alpha_?beta/i;
/** Where a search that returns its score leaves its move. */
const RESULTS = /move|choice|best/i;

/** @param {Candidate} candidate */
const rank = ({ trial, seats }) => 1e4 * seats.length + trial.fit(seats).rank;

/** @param {Candidate} candidate */
async function neverLoses({ trial, seats }) {
  await trial.settleMemory();
  return !(await loses(trial.player, seats));
}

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
        if (isChore(target.name)) continue;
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
    const ways = [];
    let [left, deadline] = [MAX_TRIALS, now() + 100 * this.program.watch.timeout];
    for await (const { guess, trial } of this.#trials(target)) {
      const seats = [...this.seats].filter((seat) => trial.fit(seat).legal >= MOSTLY).join("");
      const way = { target, guess, trial, seats };
      // What goes on to ask for input is the game, and not its bot.
      const isGame = trial.firstTurns.some((it) => it.error instanceof Abandon);
      const isConstant = new Set(trial.firstTurns.map((it) => String(it.move))).size < 3;
      if (
        seats &&
        !(isGame || isConstant) &&
        !ways.some((it) => it.guess.call === guess.call && it.trial.moves === trial.moves)
      ) {
        ways.push(way);
        const began = now();
        if (seats === this.seats && trial.fit().isPerfect && (await neverLoses(way))) return [way];
        deadline += now() - began;
      }
      if (!left-- || (ways.length && now() > deadline)) break;
    }
    ways.sort((a, b) => rank(b) - rank(a));
    // A list of rules may be sound only in its own games, which the probes do not show.
    const measure = this.#searches(target.name)
      ? rank
      : (/** @type {Candidate} */ it) => it.seats.length;
    return ways.filter((it) => measure(it) === measure(ways[0])).slice(0, MAX_RIVALS);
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
        for (const pick of trial.fit().legal < 1 ? this.#picks(target, trial) : []) {
          const picking = {
            ...guess,
            call: guess.call.replace(/(?<=^|; )[^;]*$/, (last) => pick.split("@").join(last)),
          };
          yield { guess: picking, trial: await attempt(new Call(picking.call, NAMES), notation) };
        }
        // No other marks would mend these.
        const isLost = (/** @type {unknown} */ it) =>
          it instanceof ReferenceError || it instanceof Abandon;
        if (trial.firstTurns.every((it) => isLost(it.error) || it.move === WIPED)) break;
      }
    }
  }

  /**
   * For a call, written `@`, that gives its move with a score or leaves it somewhere.
   * @param {Target} target
   * @param {Trial} trial
   */
  #picks(target, trial) {
    const turn = trial.firstTurns.find((it) => it.error === undefined);
    if (!turn) return [];
    const [{ value }, changed] = [turn, [...this.outline.changedBy([target.name])]];
    const picks = changed
      .filter((it) => RESULTS.test(it) && this.guesser.scope.has(it))
      .map((it) => `@; ${it}`);
    if (Array.isArray(value)) {
      if (stated(value)) picks.push("@.toReversed()");
      // A list of the free cells is no move with a score.
      const parts = this.#searches(target.name) ? value.slice(0, 3) : [];
      picks.push(...parts.flatMap((part, at) => (stated(part) ? [`@[${at}]`] : [])));
      if (parts.length === 3) picks.push("@.slice(0, 2)", "@.slice(1)");
    } else if (isObject(value)) {
      if (stated([value.y, value.x])) picks.push("[@].flatMap(({ x, y }) => [y, x])");
      const parts = entries(value).filter(([, it]) => stated(it));
      picks.push(...parts.slice(0, 4).map(([key]) => `@.${key}`));
    }
    return stated(value) ? [...picks, "@; undefined"] : picks;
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
    for (const way of ways) if (await neverLoses(way)) return way;
    const [way, { player }] = [ways[0], ways[0].trial];
    // One that is always O was written to go second.
    const goesSecond = !/^x$/i.test(player.notation.computer ?? "X") && way.seats === "XO";
    return goesSecond && !(await loses(player, "O")) ? { ...way, seats: "O" } : way;
  }

  /**
   * The functions that use it and are named like a bot, though no way to call them was found.
   * @param {Candidate} way
   */
  callers({ target: { name } }) {
    const names = this.#tried.map((it) => it.name).filter(isBot);
    return names.filter((it) => it !== name && this.outline.reach(it).has(name));
  }

  /**
   * Why a loss might be our guess's fault and not the bot's.
   * @param {Candidate} way
   */
  doubts(way) {
    const {
      target: { name },
      guess,
      trial,
      seats,
    } = way;
    const [{ outline }, fit] = [this, trial.fit(seats)];
    const reach = outline.reach(name).add(name);
    const found = guess.unsure.map((parameter) => `the value of \`${parameter}\` is a guess`);
    if (fit.legal < 1) found.push("some of its moves are not legal, so the notation may be wrong");
    const searches = this.#tried.map((it) => it.name).filter((it) => SEARCHES.test(it));
    for (const other of [...this.callers(way), ...searches].filter((it) => !reach.has(it))) {
      found.push(`\`${other}\` may be the bot, and no way to call it was found`);
    }
    const own = outline.changedBy(reach);
    for (const { text, isProperty, previous } of outline.changes) {
      const isState = isProperty ? previous.previous.text === "this" : this.guesser.scope.has(text);
      const isStale = reach.has(text) && !own.has(text) && !guess.sets.includes(text);
      if (isState && isStale && outline.isChanged(text) && role(text) !== "board") {
        found.push(`it reads \`${text}\`, which the rest of the game changes`);
      }
    }
    if (fit.sound < 0.5 && this.#searches(name)) {
      found.push("it searches but misses plain wins, so the marks may be wrong");
    }
    return found.slice(0, 1).map((doubt) => `\`--call auto\` may have called it wrongly: ${doubt}`);
  }
}

module.exports = { Finder };
