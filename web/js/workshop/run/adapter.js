// The adapter with a program loaded, started anew whenever that has to be ended. It is to the page
// what src/bot/adapter.rs is to the command, and adapters/README.md has the requests.

import { CodeWorker, Halt } from "./worker.js";

/** @import { Kit } from "./kit.js" */
/** @import { Source } from "./source.js" */
/** @import { Fault } from "./worker.js" */

/** How many pieces of the author's code may have to be ended in the course of one request. */
const MOST_RESTARTS = 6;
/** For the adapter's own work as it starts, before any of the author's code runs. */
const START_SECONDS = 60;

export class Adapter {
  /** @type {CodeWorker | undefined} */
  #worker;
  #kit;
  #source;
  #seconds;
  #signal;
  /** The label of the code that is running. */
  doing = "";
  /** @type {Map<string, Fault>} The code that had to be ended, by label. It is not run again. */
  stopped = new Map();
  /** @type {object | undefined} What a new worker is sent after it has loaded the file. */
  resume;
  /** @type {string[]} The top-level statements that are game loops. */
  abandoned = [];
  /** @type {string[]} The others that did not get to their end. */
  failed = [];

  /**
   * @param {Kit} kit
   * @param {Source} source
   * @param {number} seconds For one answer or one top-level statement.
   * @param {AbortSignal} signal
   */
  constructor(kit, source, seconds, signal) {
    this.#kit = kit;
    this.#source = source;
    this.#seconds = seconds;
    this.#signal = signal;
  }

  async load() {
    this.#worker ??= await this.persist(() => this.#launch());
    return this.#worker;
  }

  /** @param {object} request */
  async request(request) {
    return this.#exchange(await this.load(), request);
  }

  /**
   * Does `action` again for as long as each failure adds to the code that is passed over.
   * @template T
   * @param {() => Promise<T>} action
   */
  async persist(action) {
    for (const most = this.stopped.size + MOST_RESTARTS; ;) {
      const before = this.stopped.size;
      try {
        return await action();
      } catch (error) {
        if (this.stopped.size === before || this.stopped.size >= most) throw error;
      }
    }
  }

  async #launch() {
    const { file, parts } = this.#source;
    const worker = new CodeWorker(this.#kit.host, (label) => (this.doing = label), this.#signal);
    await this.#kit.start(worker, this.#source);
    const skip = [...this.stopped.keys()];
    const load = { op: "load", file, parts, seed: 0, timeout: this.#seconds, skip };
    const { error, abandoned, failed } = await this.#exchange(worker, load, START_SECONDS);
    if (error) throw new Error(error);
    [this.abandoned, this.failed] = [abandoned, failed];
    if (this.resume) await this.#exchange(worker, this.resume);
    return worker;
  }

  /**
   * @param {CodeWorker} worker
   * @param {object} request
   */
  async #exchange(worker, request, firstWait = this.#seconds) {
    try {
      return await worker.ask(request, firstWait, this.#seconds);
    } catch (error) {
      if (error instanceof Halt) {
        if (this.doing) this.stopped.set(this.doing, error.fault);
        [this.#worker, this.doing] = [undefined, ""];
      }
      throw error;
    }
  }
}
