// Time limits, without signals: the host is told what is running, and ends what overruns.

const HEARTBEAT_MS = 100;
/** How long a `while` loop may go on in a call that is only a guess. */
const TRIAL_MS = 2000;
const MAX_TRIAL_ROUNDS = 100_000;

const now = Date.now;

/** Leaves the author's code, past any `catch` of theirs. Its message says why. */
class Interrupt extends Error {
  /** @type {Interrupt | undefined} the one that is on its way out */
  static pending;

  /** @param {string} [message] */
  constructor(message) {
    super(message);
    Interrupt.pending = this;
  }
}

/** The code turned out to be a game loop. */
class Abandon extends Interrupt {}

/** It has moved and tells the person so. It might then clear the board for the next game. */
class Announce extends Interrupt {}

/** A trial went into a loop that shows no sign of ending. */
class Endless extends Interrupt {}

class Watch {
  isTrial = false;
  #tell;
  #label = "";
  #told = 0;
  #deadline = 0;
  #rounds = 0;

  /**
   * @param {(label: string) => unknown} tell
   * @param {number} timeout in seconds
   * @param {string[]} overrun the labels of what the host had to end in earlier sessions
   */
  constructor(tell, timeout, overrun) {
    this.#tell = tell;
    this.timeout = timeout;
    this.overrun = new Set(overrun);
  }

  /**
   * Gives the next piece of the author's code its time.
   * @param {string} label
   */
  begin(label) {
    const time = now();
    Interrupt.pending = undefined;
    [this.#deadline, this.#rounds] = [time + Math.min(TRIAL_MS, 500 * this.timeout), 0];
    if (label !== this.#label || time > this.#told + Math.min(HEARTBEAT_MS, 100 * this.timeout)) {
      [this.#label, this.#told] = [label, time];
      this.#tell(label);
    }
  }

  /**
   * @template T
   * @param {() => Promise<T>} action
   */
  async trial(action) {
    this.isTrial = true;
    try {
      return await action();
    } finally {
      this.isTrial = false;
    }
  }

  /** Called in each round of a `while` loop, and for each draw that is not searched. */
  tick() {
    if (this.isTrial && (++this.#rounds > MAX_TRIAL_ROUNDS || now() > this.#deadline)) {
      throw new Endless("it loops without end");
    }
  }
}

module.exports = { Abandon, Announce, Endless, Interrupt, Watch, now };
