// What a worker needs, which the page has to fetch for it: its script, an adapter, and Pyodide.

/** @import { Start } from "./host.js" */
/** @import { Source } from "./source.js" */
/** @import { CodeWorker } from "./worker.js" */

/** Without these Pyodide would wait for ever. The rest are packages. */
const PYODIDE_CORE = /^(pyodide[.-]|python_stdlib\.zip$)/;

export class Kit {
  #adapters;
  #signal;

  /** @param {AbortSignal} signal */
  static async fetch(signal) {
    const [runner, host] = await Promise.all([
      get(new URL("runner.json", location.href), signal).then((it) => it.json()),
      get(new URL("host.js", import.meta.url), signal).then((it) => it.text()),
    ]);
    return new Kit(runner, host, signal);
  }

  /**
   * @param {{ pyodide: string, adapters: Record<Start["language"], Start["adapter"]> }} runner
   * @param {string} host
   * @param {AbortSignal} signal
   */
  constructor({ pyodide, adapters }, host, signal) {
    this.host = host;
    /** The folder that Pyodide is in. */
    this.pyodide = new URL(pyodide, location.href).href;
    this.#adapters = adapters;
    this.#signal = signal;
  }

  /**
   * @param {CodeWorker} worker
   * @param {Source} source
   */
  async start(worker, { language, imports }) {
    const start = { language, adapter: this.#adapters[language], imports };
    try {
      await worker.start(start, (name) => this.#pyodideFile(name));
    } catch (cause) {
      if (language !== "python" || !(cause instanceof Error)) throw cause;
      throw new Error(
        `Python could not be loaded from ${this.pyodide}, so your code was not run. ` +
          `${cause.message}\nCheck your connection, or ask whoever runs this server to set ` +
          "`--pyodide`.",
        { cause },
      );
    }
  }

  /** @param {string} name */
  async #pyodideFile(name) {
    try {
      return await (
        await get(new URL(encodeURIComponent(name), this.pyodide), this.#signal)
      ).blob();
    } catch (cause) {
      if (PYODIDE_CORE.test(name)) throw new Error(`The file ${name} did not arrive.`, { cause });
      return null;
    }
  }
}

/**
 * @param {URL} url
 * @param {AbortSignal} signal
 */
async function get(url, signal) {
  const response = await fetch(url, { signal }).catch((cause) => {
    throw new Error("The server cannot be reached.", { cause });
  });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${url}.`);
  return response;
}
