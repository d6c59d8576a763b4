// The adapter's core: a reply to each request. It needs nothing of Node's.

const { Finder } = require("./auto.js");
const { Call } = require("./call.js");
const { Chance, sampled } = require("./chance.js");
const fit = require("./fit.js");
const { Guesser } = require("./guesses.js");
const { Loader } = require("./loader.js");
const { COUNTING, NAMES, Notation, isFault } = require("./notation.js");
const { Player, newGame } = require("./player.js");
const { Program } = require("./program.js");
const stubs = require("./stubs.js");
const { plain, shown } = require("./values.js");
const { Watch } = require("./watch.js");

/** @typedef {Record<string, any>} Message */

/** @type {Record<string, string>} */
const SEATS = { first: "X", second: "O" };
const TRYING = "trying the call";
const ADVICE =
  "Give its marks with `--blank`, `--computer` and `--opponent`, or try `--call auto`.";
const READS_PAGE = "it reads from the page, which was only stood in for";
const NO_BOT =
  "No function in it was found to give legal moves. Say how to ask for one, as in " +
  "`--call 'bestMove(board, me)'`.";
const NO_BASE =
  "As many of its answers land on blanks counting from 0 as counting from 1. Say which it " +
  "means with `--base 0` or `--base 1`.";

/** @type {(caller: string, way: import("./auto.js").Candidate) => string} */
const uncalled = (caller, { target, guess }) =>
  `\`${caller}\` may be the bot, but no way to call it was found. Say how with \`--call\`. It ` +
  `draws random numbers, so it may not play as its helper \`${target.name}\` does, whose call ` +
  `is: ${guess.call}`;

class Session {
  #program = /** @type {Program} */ ({});
  #player = /** @type {Player} */ ({});
  #evaluations = 0;
  #host;

  /** @param {import("./loader.js").Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** For a host that has sources of chance of its own to hand over. */
  get chance() {
    return this.loader?.chance;
  }

  /**
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  async handle(request) {
    try {
      if (request.op === "load") return await this.#load(request);
      if (request.op === "choose") return await this.#choose(request);
      return await (request.op === "ask" ? this.#ask(request) : this.#evaluate(request));
    } catch (error) {
      const detail = `The adapter could not follow this program: ${error}`;
      if (request.op !== "ask") return { error: detail };
      const reply = { cells: [], fault: { fault: "crash", detail }, doubts: [detail] };
      return { ...reply, exhaustive: false, steady: true, tries: 1 };
    }
  }

  /** @param {Message} request */
  async #load({ file, parts, seed = 0, timeout, skip = [] }) {
    const chance = new Chance(seed, new Watch(this.#host.tell, timeout, skip));
    stubs.install(chance);
    const loader = (this.loader = new Loader(file, parts[0].source, chance, this.#host));
    try {
      this.#program = await Program.load(loader);
    } catch (error) {
      return { error: loader.describe(error) };
    }
    return { abandoned: loader.abandoned, failed: loader.failed };
  }

  /** @param {Message} request */
  async #choose(request) {
    const [program, given] = [this.#program, new Notation(request)];
    const [seats, base] = [SEATS[request.seat] ?? "XO", request.base ?? undefined];
    program.tries = request.tries ?? program.tries;
    if (request.call === "auto") return this.#find(new Finder(program, given, seats, base));
    let player;
    try {
      const setup = request.setup ? new Call(request.setup, NAMES) : undefined;
      player = new Player(program, new Call(request.call, NAMES), setup, given);
    } catch (error) {
      return { error: `the call: ${error}` };
    }
    if (!request.checked) return this.#check(player, seats, base);
    await (await new fit.Trial(player, seats, TRYING).run(base)).settleMemory();
    this.#player = Object.assign(player, { base });
    return described(player, seats);
  }

  /** @param {Finder} finder */
  async #find(finder) {
    const bots = await finder.bots();
    if (!bots.length) return { error: NO_BOT };
    if (bots.length > 1)
      return { ambiguous: bots.map(([it]) => described(it.trial.player, it.seats)) };
    const way = await finder.settle(bots[0]);
    // It may play well, and its caller at random.
    const caller = finder.callers(way).find((it) => finder.outline.draws(it));
    if (caller) return { error: uncalled(caller, way) };
    this.#player = way.trial.player;
    return { ...described(this.#player, way.seats), doubts: finder.doubts(way) };
  }

  /**
   * Makes sure that the call is shown the board in a notation that it understands.
   * @param {Player} player
   * @param {string} seats
   * @param {number | undefined} base
   */
  async #check(player, seats, base) {
    let trial = await new fit.Trial(player, seats, TRYING).run(base);
    const turns = [...trial.turns.values()].flat();
    if (turns.length && turns.every((turn) => isList(turn.value) && isFault(turn.move))) {
      for (const world of this.#program.worlds.slice(1)) {
        turns.push(await player.play(fit.EMPTY, newGame(world), TRYING));
      }
      const lists = turns.map((turn) => JSON.stringify(turn.value));
      const error = `It never gave a legal move. ${Object(turns[0].move).detail}`;
      return { list: lists[0], random: new Set(lists).size > 1, error };
    }
    trial = await trial.settleMemory();
    const found =
      base ?? (trial.fit().legal === 1 ? player.base : await fit.baseInPlay(player, seats));
    player.base = found ?? 1;
    if (!trial.fit().isPerfect && (await fit.loses(player, seats))) {
      const better =
        (await this.#betterNotation(trial, base)) ?? (await this.#ownMark(player, seats));
      if (better || (await fit.ignoresTheBoard(player, seats))) {
        const advice = better ? `They do with \`${flags(better).map(quoted).join(" ")}\`.` : ADVICE;
        return { error: `Its answers do not follow the board as it was shown. ${advice}` };
      }
    }
    this.#player = player;
    return found === undefined ? { error: NO_BASE } : { ...described(player, seats), doubts: [] };
  }

  /**
   * @param {fit.Trial} trial
   * @param {number | undefined} base
   */
  async #betterNotation(trial, base) {
    const [program, { player }, now] = [this.#program, trial, trial.fit()];
    // Marks that were given are doubted only if they lead to moves that are not legal.
    const given = now.legal >= fit.MOSTLY ? player.notation : new Notation({});
    const [named, hopeless] = [new Guesser(program).namedMarks(), new Set()];
    let [best, found] = [now, /** @type {Notation | undefined} */ (undefined)];
    for (const notation of fit.notations(given, program.loader.outline.literals, named)) {
      if (hopeless.has(notation.blank) || best.isPerfect) continue;
      const rival = new Player(program, player.call, player.setup, notation);
      rival.replays = player.replays;
      const other = await new fit.Trial(rival, trial.seats, "trying other notations").run(base);
      if (other.isEndless) hopeless.add(notation.blank);
      if (other.fit().rank > best.rank && other.fit().isFarBetterThan(now)) {
        [best, found] = [other.fit(), notation];
      }
    }
    return found;
  }

  /**
   * For one that is not told its mark, and never loses if it always has the same.
   * @param {Player} player
   * @param {string} seats
   */
  async #ownMark({ call, setup, notation: given, base, replays }, seats) {
    const isTold = (given.computer ?? given.opponent) !== undefined || call.mentioned.has("me");
    for (const computer of isTold ? "" : "XO") {
      const notation = new Notation({ ...given, computer });
      const rival = Object.assign(new Player(this.#program, call, setup, notation), {
        base,
        replays,
      });
      if (computer !== seats && !(await fit.loses(rival, seats))) return notation;
    }
    return undefined;
  }

  /** @param {Message} request */
  async #ask({ board }) {
    const { isExhaustive, isSteady, tries } = await this.#player.answers(board);
    const cells = await this.#player.cells(board);
    return {
      cells: [...new Set(cells.flatMap((it) => (isFault(it) ? [] : [it + 1])))].sort(
        (a, b) => a - b,
      ),
      fault: cells.find(isFault) ?? null,
      exhaustive: isExhaustive,
      steady: isSteady,
      tries,
      doubts: this.#player.readsPage ? [READS_PAGE] : [],
    };
  }

  /**
   * Runs a call once, on the file as earlier calls left it.
   * @param {Message} request
   */
  async #evaluate({ call, names }) {
    const { chance, loader, worlds } = this.#program;
    let reply;
    chance.start(sampled(++this.#evaluations));
    stubs.reset();
    try {
      worlds[0].show(names.board);
      const result = new Call(call, Object.keys(names)).evaluate(worlds[0].main, names);
      const value = await stubs.settle(result, () => false);
      reply = { value: plain(value), shown: shown(value) };
    } catch (error) {
      reply = { error: loader.describe(error) };
    }
    return { ...reply, after: plain(names) ?? {} };
  }
}

/** @param {any} value */
const isList = (value) => value !== null && Object.keys(value).length > 0;

/** @param {object} options */
const flags = (options) =>
  Object.entries(options).flatMap(([name, value]) =>
    value === undefined ? [] : `--${name}=${value}`,
  );

/** @param {string} word as a shell takes it */
const quoted = (word) => (/^[\w=.-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * How to ask for the same again.
 * @param {Player} player
 * @param {string} seats
 */
function described({ call, setup, notation, base }, seats) {
  const seat = Object.keys(SEATS).find((name) => SEATS[name] === seats);
  const options = { setup: setup?.text, ...notation, base, seat };
  const [computer, opponent] = notation.marks("X");
  const blank = COUNTING.includes(notation.blank ?? "")
    ? notation.blank
    : (notation.empty(0) ?? null);
  return {
    call: call.text,
    flags: flags(options),
    seat: seat ?? null,
    read_as: { computer, opponent, blank, base },
    request: { op: "choose", call: call.text, ...options },
  };
}

module.exports = { Session };
