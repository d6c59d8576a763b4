// Requests to the server. Every URL is relative, so the page works behind a path prefix.

/** @import { Answer, Body, Method, Problem, Route } from "#api" */

/**
 * @typedef {object} Options
 * @property {string} [id] Fills `{id}` or `{name}` in the route.
 * @property {Record<string, string>} [query]
 * @property {string | Blob} [content] A body that is not JSON.
 * @property {string} [token]
 * @property {number} [expectedMs] How long the server may need. After that, the request is repeated.
 * @property {(sentAt: number) => void} [onOutage] Hears of each try that reached no game.
 * @property {AbortSignal} signal Gives up, retries included.
 */

const PASSING_STATUSES = [429, 502, 503, 504];
const OUTAGES = ["unreachable", "store_unavailable"];
const LONGEST_PAUSE_MS = 3_000;
/** A browser keeps this many to a server, and a proxy that fell silent may have spoilt them all. */
const CONNECTIONS = 6;

/** The server's no. */
export class Refusal extends Error {
  /** @param {Partial<Problem>} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** The requests that are being tried again. Fires `change`. */
class Retries extends EventTarget {
  /** @type {Map<Options, string>} */
  #causes = new Map();

  /** A problem's code, `unreachable`, or undefined while all is well. */
  get cause() {
    return [...this.#causes.values()].at(-1);
  }

  /**
   * @param {Options} options
   * @param {string} cause
   */
  add(options, cause) {
    this.#causes.set(options, cause);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Options} options */
  delete(options) {
    if (this.#causes.delete(options)) this.dispatchEvent(new Event("change"));
  }
}

export const retries = new Retries();

/**
 * Calls a route as /openapi.json describes it.
 * @template {Route} R
 * @template {Method<R>} M
 * @param {M} method
 * @param {R} route
 * @param {Options & { body?: Body<R, M> }} options
 * @returns {Promise<Answer<R, M>>}
 */
export async function call(method, route, { body, ...options }) {
  return JSON.parse(await send(method, route, { content: JSON.stringify(body), ...options }));
}

/**
 * Tries until the server answers, and gives the answer as text.
 * @param {string} method
 * @param {Route} route
 * @param {Options} options
 */
export async function send(method, route, options) {
  const { signal, expectedMs = 30_000 } = options;
  try {
    for (let tries = 0; ; tries += 1) {
      const sentAt = performance.now();
      const nextTryAt = sentAt + Math.min(500 * 2 ** tries, LONGEST_PAUSE_MS);
      const timeoutMs = expectedMs + (tries < CONNECTIONS ? 3_000 : 10_000);
      const answer = await attempt(method, route, options, timeoutMs).catch(() => null);
      signal.throwIfAborted();
      if (answer?.ok) return answer.text;
      if (answer && !PASSING_STATUSES.includes(answer.status)) throw new Refusal(answer.problem);
      const cause = answer?.problem.code ?? "unreachable";
      if (OUTAGES.includes(cause)) options.onOutage?.(sentAt);
      retries.add(options, cause);
      await pause(answer?.retryAfterMs || nextTryAt - performance.now(), signal);
    }
  } finally {
    retries.delete(options);
  }
}

/**
 * @param {string} method
 * @param {Route} route
 * @param {Options} options
 * @param {number} timeoutMs
 */
async function attempt(method, route, options, timeoutMs) {
  const signal = AbortSignal.any([options.signal, AbortSignal.timeout(timeoutMs)]);
  const response = await request(method, route, { ...options, signal });
  const { ok, status, headers } = response;
  const text = await response.text();
  // A proxy's own errors are not problem documents.
  const isProblem = headers.get("content-type")?.startsWith("application/problem+json");
  /** @type {Partial<Problem>} */
  const problem = isProblem ? JSON.parse(text) : { detail: `The server answered ${status}.` };
  return { ok, status, text, problem, retryAfterMs: 1000 * Number(headers.get("retry-after")) };
}

/**
 * One request, with no retry.
 * @param {string} method
 * @param {Route} route
 * @param {Options} options
 */
export function request(method, route, { id = "", query, content, token, signal }) {
  const url = new URL(`.${route.replace(/{\w+}/, encodeURIComponent(id))}`, location.href);
  url.search = String(new URLSearchParams(query));
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  // Through its cache, a browser holds a request back until an earlier one for that URL has ended.
  return fetch(url, { method, body: content, headers, signal, cache: "no-store" });
}

/**
 * Waits, unless `signal` cuts it short.
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", end);
    function end() {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve(undefined);
    }
  });
}

/** Hands out signals, each of which cancels the one before, so a slow answer cannot win. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/**
 * @param {unknown} error
 * @param {Problem["code"]} code
 * @returns {error is Refusal}
 */
export function isRefusal(error, code) {
  return error instanceof Refusal && error.problem.code === code;
}

/**
 * The answer, or undefined where the server refuses with this code.
 * @template T
 * @param {Problem["code"]} code
 * @param {Promise<T>} answer
 */
export function unless(code, answer) {
  return answer.catch((error) => {
    if (!isRefusal(error, code)) throw error;
    return undefined;
  });
}
