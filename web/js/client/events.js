// Server-sent events. `EventSource` hides the keep-alive comments, so it cannot tell a
// quiet stream from a proxy that has stopped forwarding.

import { request } from "./api.js";

const FIRST_EVENT_MS = 4_000;
/** The server writes at least every 15 seconds. */
const SILENCE_MS = 18_000;

/**
 * Each event, until the stream ends, breaks or falls silent.
 * @param {"/games/{id}/events" | "/players/me/events"} route
 * @param {import("./api.js").Options} options
 * @returns {AsyncGenerator<{ name: string, data: any }>}
 */
export async function* events(route, options) {
  const silence = new AbortController();
  const signal = AbortSignal.any([options.signal, silence.signal]);
  let timer = setTimeout(() => silence.abort(), FIRST_EVENT_MS);
  try {
    const { ok, body } = await request("get", route, { ...options, signal });
    if (!ok || !body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), SILENCE_MS);
      const whole = (unfinished + chunk.value).split("\n\n");
      unfinished = whole.pop() ?? "";
      for (const event of whole) {
        const name = field(event, "event");
        if (name) yield { name, data: JSON.parse(field(event, "data")) };
      }
    }
  } catch {
    // However it ended, the caller connects again.
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}

/**
 * @param {string} event
 * @param {string} name
 */
function field(event, name) {
  const line = event.split("\n").find((each) => each.startsWith(`${name}:`));
  return line?.slice(name.length + 1).trim() ?? "";
}
