// Requests to the server. Every URL is relative, so the page works behind a path prefix.

/** @import { Answer, Body, Method, Problem, Route } from "./types.js" */

/**
 * @typedef {object} Options
 * @property {string} [id] Fills `{id}` in the route.
 * @property {Record<string, string>} [query]
 * @property {string} [text] A body that is not JSON.
 * @property {string} [accept]
 * @property {string} [token]
 * @property {AbortSignal} signal Gives up, retries included.
 */

const PASSING_STATUSES = [429, 502, 503, 504];
const TIMEOUT_MS = 30_000;
const LONGEST_WAIT_MS = 5_000;

/** The server's no. Its message says what to do instead. */
export class Refusal extends Error {
  /** @param {Partial<Problem>} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** Hears why requests are being retried, and `""` once they no longer are. */
export const trouble = { onChange: /** @type {(why: string) => void} */ (() => {}) };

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
  return JSON.parse(await send(method, route, { text: JSON.stringify(body), ...options }));
}

/**
 * Tries until the server answers. That is safe because every change carries its version.
 * @param {string} method
 * @param {Route} route
 * @param {Options} options
 */
export async function send(method, route, options) {
  for (let wait = 500; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    const answer = await attempt(method, route, options).catch(() => null);
    if (options.signal.aborted || (answer && !PASSING_STATUSES.includes(answer.status))) {
      if (wait > 500) trouble.onChange("");
      options.signal.throwIfAborted();
      if (answer?.ok) return answer.text;
      throw new Refusal(answer?.problem ?? { detail: `The server answered ${answer?.status}.` });
    }
    trouble.onChange(`${answer?.problem?.detail ?? "The connection is lost."} Trying again…`);
    await pause(answer?.retryAfterMs || wait, options.signal);
  }
}

/**
 * @param {string} method
 * @param {Route} route
 * @param {Options} options
 */
async function attempt(method, route, { id, query, text, accept, token, signal }) {
  const response = await fetch(url(route, id, query), {
    method,
    body: text,
    headers: {
      accept: accept ?? "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    },
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  });
  const { ok, status, headers } = response;
  const content = await response.text();
  // A proxy's own errors are not problem documents.
  const isProblem = headers.get("content-type")?.startsWith("application/problem+json");
  const problem = isProblem ? /** @type {Problem} */ (JSON.parse(content)) : null;
  const retryAfterMs = 1000 * Number(headers.get("retry-after"));
  return { ok, status, text: content, problem, retryAfterMs };
}

/**
 * @param {Route} route
 * @param {string} [id]
 * @param {Record<string, string>} [query]
 */
export function url(route, id = "", query = {}) {
  const address = new URL(`.${route.replace("{id}", encodeURIComponent(id))}`, location.href);
  address.search = String(new URLSearchParams(query));
  return address;
}

/**
 * Waits, unless `signal` cuts it short.
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    signal.addEventListener("abort", end);
    function end() {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve(undefined);
    }
  });
}

/**
 * @param {unknown} error
 * @param {Problem["code"]} code
 * @returns {error is Refusal}
 */
export function isRefusal(error, code) {
  return error instanceof Refusal && error.problem.code === code;
}
