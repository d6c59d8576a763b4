// A game's server-sent events. `EventSource` hides the keep-alive comments, so it cannot tell a
// quiet game from a proxy that has stopped forwarding.

import { request } from "./api.js";

/** @import { Game } from "#api" */

const FIRST_EVENT_MS = 4_000;
/** The server writes at least every 15 seconds. */
const SILENCE_MS = 18_000;

/**
 * The game as it is, then after each change, until the stream ends, breaks or falls silent.
 * @param {import("./api.js").Options} options
 * @returns {AsyncGenerator<Game>}
 */
export async function* gameEvents(options) {
  const silence = new AbortController();
  const signal = AbortSignal.any([options.signal, silence.signal]);
  let timer = setTimeout(() => silence.abort(), FIRST_EVENT_MS);
  try {
    const { ok, body } = await request("get", "/games/{id}/events", { ...options, signal });
    if (!ok || !body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), SILENCE_MS);
      const events = (unfinished + chunk.value).split("\n\n");
      unfinished = events.pop() ?? "";
      for (const event of events) {
        if (field(event, "event") === "game") yield JSON.parse(field(event, "data"));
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
