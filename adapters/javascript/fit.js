// Whether a call's answers follow the board, and in which notation they follow it best.

const { COUNTING, Notation, WIPED, cellOf, count, isFault } = require("./notation.js");
const { newGame } = require("./player.js");

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./player.js").Turn} Turn */
/** @typedef {import("./notation.js").Fault} Fault */

const EMPTY = "_".repeat(9);
const LINES = "012 345 678 036 147 258 048 246".split(" ").map((line) => [...line].map(Number));
/**
 * Boards that are quick to search, by who is to move. A star is the only good move: a win or a block.
 * @type {Record<string, string[]>}
 */
const PROBES = {
  X: `XOX_*__O_ __*_OX_OX *O__XOOXX ___XOO__X O*O__XXOX XX*OO____ X_OOXX_O* __XX_O_O_
    XO__OX_*_ ____OO*XX _*OOXX_XO ___X_OO_X OX_XOX_O* X_O*__X_O OOXX_*O_X __O_OXX__`.split(/\s+/),
  O: `_X__*OOXX X_XX__O*O X_*XO_OX_ O____XX__ X*X_O____ X_O__*XXO OX_XO_X_* ___X__OX_
    OX_X*_OX_ XOXXO__*_ *_X_OX_XO X___X___O X__X_O*__ _X_*OOX_X XXO_OX*__ __O__XX__`.split(/\s+/),
};
/** A call that gives nothing like a move this many times is given no more boards. */
const FIRST_PROBES = 3;
/** The share of its moves that must be legal for a call to be taken for a bot. */
const MOSTLY = 0.75;
const USUAL_BLANKS = ["", "null", " ", "0", "-", "_", ".", "*", "#", "E", "e", "-1", "2"];
const USUAL_MARKS =
  "O,X o,x 0,X O,x o,X ⭕,❌ 1,-1 2,1 1,0 5,3 computer,human ai,human computer,player"
    .split(" ")
    .map((pair) => pair.split(","));

/** Each is a share of the boards that were tried. */
class Fit {
  /**
   * @param {number} legal
   * @param {number} sound
   */
  constructor(legal, sound) {
    this.legal = legal;
    this.sound = sound;
    /** Greater for the better fit. */
    this.rank = 1000 * legal + sound;
    this.isPerfect = legal === 1 && sound === 1;
  }

  /** @param {Fit} other */
  isFarBetterThan(other) {
    const seesMore = this.sound >= Math.max(other.sound + 0.15, 0.6);
    return this.legal === 1 && (other.legal < MOSTLY || seesMore);
  }
}

/** What a player does on the probes. */
class Trial {
  /** @type {Map<string, Turn[]>} */
  turns = new Map();
  isEndless = false;

  /**
   * @param {Player} player
   * @param {string} seats
   * @param {string} label
   */
  constructor(player, seats, label) {
    this.player = player;
    this.seats = seats;
    this.label = label;
  }

  /**
   * Also settles what the player's moves count from.
   * @param {number | undefined} base
   */
  async run(base) {
    const { player, seats } = this;
    for (const seat of player.program.watch.overrun.has(this.label) ? "" : seats) {
      await player.program.watch.trial(() => this.#probe(seat));
    }
    player.base = base ?? Number(this.fit(seats, 1).rank >= this.fit(seats, 0).rank);
    return this;
  }

  /** @param {string} seat */
  async #probe(seat) {
    let misses = 0;
    for (const [index, probe] of PROBES[seat].entries()) {
      const turns = await this.#ask(probe.replace("*", "_"));
      const faults = turns.map((turn) => turn.move).filter(isFault);
      this.turns.set(probe, turns);
      this.isEndless ||= faults.some((it) => it.fault === "timeout");
      this.isEndless ||= turns.some((it) => it.error instanceof RangeError);
      misses += Number(faults.length === turns.length);
      if (
        this.isEndless ||
        faults.includes(WIPED) ||
        (misses === FIRST_PROBES && misses === index + 1)
      )
        return;
    }
  }

  /** @param {string} board */
  async #ask(board) {
    const { player, label } = this;
    let past = newGame(player.program.worlds[0]);
    // One that counts its turns is first given as many as it would have had.
    /** @type {Turn[]} */
    let turns = [];
    for (let left = count(board, "O"); left >= 0; left--) {
      const later = await player.program.chance.sample(() => player.play(board, past, label));
      // It may have noted that its last move ended the game.
      if (turns.length && isFault(later[0].move)) break;
      turns = later;
      if (turns[0].after.state.key === past.state.key && !player.replays) break;
      past = turns[0].after;
    }
    return turns;
  }

  fit(seats = this.seats, base = this.player.base) {
    const probes = [...seats].flatMap((seat) => PROBES[seat]);
    let [legal, sound] = [0, 0];
    for (const probe of probes) {
      const cells = this.turns
        .get(probe)
        ?.map((it) => cellOf(it.move, probe.replace("*", "_"), base));
      legal += Number(cells?.every((cell) => !isFault(cell)) ?? 0);
      sound += Number(cells?.every((cell) => cell === probe.indexOf("*")) ?? 0);
    }
    return new Fit(legal / probes.length, sound / probes.filter((it) => it.includes("*")).length);
  }

  get firstTurns() {
    return [...this.turns.values()].map((turns) => turns[0]);
  }

  /** As text, to be compared. */
  get moves() {
    return JSON.stringify(this.firstTurns.map((turn) => turn.move));
  }

  /** A bot whose memory cannot be put back, such as a closure, answers differently the second time. */
  async settleMemory() {
    const { player, seats, label } = this;
    player.replays ||=
      (await new Trial(player, seats, label).run(player.base)).moves !== this.moves;
    return player.replays ? new Trial(player, seats, label).run(undefined) : this;
  }
}

/** @type {(board: string, cell: number, mark: string) => string} */
const put = (board, cell, mark) => board.slice(0, cell) + mark + board.slice(cell + 1);

/** @param {string} board */
const hasLine = (board) =>
  LINES.some(([a, b, c]) => board[a] !== "_" && board[a] === board[b] && board[a] === board[c]);

/**
 * The boards after each move of the opponent of `seat`.
 * @param {string} board
 * @param {string} seat
 */
function replies(board, seat) {
  const blanks = hasLine(board) ? [] : [...board].flatMap((it, cell) => (it === "_" ? [cell] : []));
  return blanks.map((cell) => put(board, cell, seat === "X" ? "O" : "X"));
}

/**
 * Each board that its games lead to, shortest first, with its answers and the boards after those.
 * @param {Player} player
 * @param {string} seat
 */
async function* games(player, seat) {
  const boards = new Set(seat === "X" ? [EMPTY] : replies(EMPTY, seat));
  for (const board of boards) {
    const cells = await player.cells(board);
    const onward = cells.flatMap((it) => (isFault(it) ? [] : replies(put(board, it, seat), seat)));
    yield { board, cells, onward };
    onward.filter((it) => it.includes("_") && !hasLine(it)).forEach((it) => boards.add(it));
  }
}

/**
 * @param {Player} player
 * @param {string} seats
 */
async function loses(player, seats) {
  for (const seat of [...seats].reverse()) {
    for await (const { cells, onward } of games(player, seat)) {
      if (cells.some(isFault) || onward.some(hasLine)) return true;
    }
  }
  return false;
}

/**
 * Its first two moves of each game, up to any that runs out of time.
 * @param {Player} player
 * @param {string} seats
 */
async function earlyAnswers(player, seats) {
  const found = [];
  for (const seat of seats) {
    for await (const { board, cells } of games(player, seat)) {
      if (count(board, seat) > 1) break;
      found.push({ cells, moves: (await player.answers(board)).moves.map((it) => it.move) });
      if (player.program.watch.overrun.has(board)) return found;
    }
  }
  return found;
}

/**
 * For a bot that is lost outside its own games. Undefined if it could be either.
 * @param {Player} player
 * @param {string} seats
 */
async function baseInPlay(player, seats) {
  const shares = [];
  let hasNumbers = false;
  for (player.base of [0, 1]) {
    const answers = await earlyAnswers(player, seats);
    const cells = answers.flatMap((it) => it.cells);
    shares.push(cells.filter((cell) => !isFault(cell)).length / cells.length);
    hasNumbers ||= answers.some((it) => it.moves.some(Array.isArray));
  }
  return hasNumbers && shares[0] && shares[0] === shares[1]
    ? undefined
    : Number(shares[1] >= shares[0]);
}

/**
 * Whether it names the same cells whatever it is shown, taken or not.
 * @param {Player} player
 * @param {string} seats
 */
async function ignoresTheBoard(player, seats) {
  const answers = await earlyAnswers(player, seats);
  const different = new Set(answers.map(({ moves }) => moves.map(String).sort().join(" ")));
  return answers.length > 1 && different.size === 1 && answers[0].moves.every(Array.isArray);
}

/**
 * The likely ones that agree with the flags, likeliest first.
 * @param {Notation} given
 * @param {Set<string>} literals the file's constants, as a flag would give them
 * @param {Record<string, string>} named the marks that it gives names to, by role
 */
function notations(given, literals, named) {
  const usualBlanks = [named.blank, ...USUAL_BLANKS.filter((it) => literals.has(it)), " ", "null"];
  const blanks = given.blank === undefined ? [...usualBlanks, ...COUNTING] : [given.blank];
  const pairs = USUAL_MARKS.filter((pair) => pair.some((mark) => literals.has(mark)));
  const own = named.me && named.other ? [[named.me, named.other]] : [];
  const usual = [[], ...own, ...pairs.flatMap((pair) => [pair, [...pair].reverse()])];
  const marks =
    (given.computer ?? given.opponent) === undefined ? usual : [[given.computer, given.opponent]];
  const found = blanks
    .filter((blank) => blank !== undefined)
    .map((blank) => (blank === " " ? undefined : blank))
    .flatMap((blank) =>
      marks.map(([computer, opponent]) => new Notation({ computer, opponent, blank })),
    );
  return [...new Map(found.filter(isPlain).map((it) => [JSON.stringify(it), it])).values()];
}

/** @param {Notation} notation whether no blank could be taken for a mark */
function isPlain(notation) {
  const [[me, other], { board }] = [notation.marks("X"), notation.names(EMPTY)];
  return me !== other && !board.includes(me) && !board.includes(other);
}

module.exports = { EMPTY, MOSTLY, Trial, baseInPlay, ignoresTheBoard, loses, notations };
