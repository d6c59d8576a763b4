// Has a program's call chosen, and answers the server's questions with it until there is a proof.

import { call } from "../../client/api.js";
import { Halt } from "./worker.js";

/** @import { ProgramReport } from "#api" */
/** @import { Adapter } from "./adapter.js" */

/**
 * @typedef {object} Candidate
 * @property {string} call
 * @property {{ blank: unknown, base: number }} read_as
 * @property {{ setup?: string | null }} request How to have it chosen again.
 */

/**
 * @typedef {object} Proof
 * @property {ProgramReport} report What the server makes of the answers.
 * @property {Candidate} bot
 * @property {string[]} doubts Why a loss may not be the program's own.
 * @property {boolean} isExhaustive Whether every outcome of its chance was tried.
 * @property {boolean} isSteady Whether the same game always got the same answer.
 */

/**
 * @typedef {{ proof: Proof } | { ambiguous: Candidate[] }
 *   | { error: string, list?: string, random?: boolean }} Outcome
 */

/** After so many the server asks no more. */
const MOST_TIMEOUTS = 3;
const WAS_SLOW = "It ran out of time, and might not on a faster computer. You can give it longer.";

/**
 * @param {Adapter} adapter
 * @param {object} choice The call and the marks.
 * @param {(words: string) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
export async function prove(adapter, choice, onProgress, signal) {
  await adapter.load();
  onProgress("Finding out how to call it");
  const bot = await adapter.persist(() => adapter.request({ op: "choose", ...choice }));
  if (!bot.call) return bot;
  adapter.resume = { ...bot.request, checked: true };

  /** @type {Record<string, any>} */
  const answers = {};
  const doubts = new Set(bot.doubts);
  let [asked, timeouts, isExhaustive, isSteady] = [0, 0, true, true];
  for (;;) {
    const body = { answers, seat: bot.seat ?? undefined };
    const { ask, report } = await call("post", "/checks", { body, signal });
    if (report) {
      const all = [...adapter.failed, ...doubts, ...(timeouts > 0 ? [WAS_SLOW] : [])];
      return { proof: { report, bot, doubts: all, isExhaustive, isSteady } };
    }
    for (const board of ask) {
      onProgress(`Asking for its move in position ${(asked += 1)}`);
      const { cells, fault, ...answer } = await answerTo(board, adapter);
      answers[board] = fault ? { ...fault, cells } : cells;
      isExhaustive &&= answer.exhaustive;
      isSteady &&= answer.steady;
      for (const doubt of answer.doubts) doubts.add(doubt);
      if (fault?.fault === "timeout" && (timeouts += 1) >= MOST_TIMEOUTS) break;
    }
  }
}

/**
 * @param {string} board
 * @param {Adapter} adapter
 */
async function answerTo(board, adapter) {
  let fault = adapter.stopped.get(board);
  try {
    if (!fault) return await adapter.request({ op: "ask", board });
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    fault = error.fault;
  }
  return { cells: [], fault, exhaustive: true, steady: true, doubts: [] };
}
