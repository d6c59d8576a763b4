// The page's side of one worker that runs someone's code.

/** @import { Start } from "./host.js" */

/**
 * Why a worker had to be ended, as `POST /checks` takes it.
 * @typedef {{ fault: "crash" | "timeout", detail: string }} Fault
 */

/** The author's code ran out of time, or broke the worker. */
export class Halt extends Error {
  /**
   * @param {Fault["fault"]} fault
   * @param {string} detail
   */
  constructor(fault, detail) {
    super(detail);
    /** @type {Fault} */
    this.fault = { fault, detail };
  }
}

export class CodeWorker {
  #gate;
  #port;
  #signal;
  #onLabel;
  /** @type {{ resolve: (reply: any) => void, reject: (error: unknown) => void } | undefined} */
  #waiting;
  /** @type {((name: string) => Promise<Blob | null>) | undefined} Gone before any code is sent. */
  #file;
  #seconds = Infinity;
  #timer = 0;

  /**
   * @param {string} host The text of host.js.
   * @param {(label: string) => void} onLabel Is told of each piece of code before it runs.
   * @param {AbortSignal} signal Ends the worker.
   */
  constructor(host, onLabel, signal) {
    signal.throwIfAborted();
    const { port1, port2 } = new MessageChannel();
    this.#gate = new Worker(new URL("gate.js", import.meta.url));
    this.#port = port1;
    this.#signal = signal;
    this.#onLabel = onLabel;
    port1.onmessage = (event) => this.#receive(event);
    this.#gate.onerror = () => this.#end(new Error("This browser could not start the code."));
    this.#gate.postMessage(host, [port2]);
    signal.addEventListener("abort", () => this.#end(signal.reason));
  }

  /**
   * @param {Start} start
   * @param {(name: string) => Promise<Blob | null>} file Gets one of Pyodide's files.
   */
  async start(start, file) {
    this.#file = file;
    await this.ask(start, Infinity, Infinity);
    this.#file = undefined;
  }

  /**
   * @param {object} request
   * @param {number} firstWait In seconds, until it answers or begins a piece of the author's code.
   * @param {number} seconds For each such piece.
   * @returns {Promise<any>} The author's code could have written it, so it is only ever shown as text.
   */
  async ask(request, firstWait, seconds) {
    this.#signal.throwIfAborted();
    this.#seconds = seconds;
    this.#restartClock(firstWait);
    this.#port.postMessage(request);
    try {
      return await new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
    } finally {
      clearTimeout(this.#timer);
      this.#seconds = Infinity;
    }
  }

  /** @param {MessageEvent} event */
  #receive({ data, ports: [port] }) {
    if ("label" in data) {
      this.#restartClock(this.#seconds);
      this.#onLabel(`${data.label}`);
    } else if ("file" in data) {
      this.#file?.(`${data.file}`).then(
        (blob) => port?.postMessage(blob),
        (error) => this.#end(error),
      );
    } else if ("reply" in data) {
      this.#waiting?.resolve(data.reply);
    } else {
      this.#end(new Halt("crash", `It broke down: ${data.failure}`));
    }
  }

  /** @param {number} seconds */
  #restartClock(seconds) {
    clearTimeout(this.#timer);
    const giveUp = () => this.#end(new Halt("timeout", `It gave no answer in ${seconds} s.`));
    if (seconds < Infinity) this.#timer = setTimeout(giveUp, 1000 * seconds);
  }

  /** @param {unknown} cause */
  #end(cause) {
    this.#gate.terminate();
    this.#port.close();
    this.#waiting?.reject(cause);
  }
}
