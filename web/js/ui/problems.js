// The server words its errors for programmers. These are the same errors for a player.

import { Refusal } from "../client/api.js";

export const BAD_LINK = "Your link does not let you play this game. Ask for the invitation again.";

/** @type {Record<string, string>} */
const REFUSALS = {
  unauthorized: BAD_LINK,
  game_not_found: "This game has expired or been deleted.",
  rulebook_not_found: "That rulebook has expired. Check its list in the Workshop again.",
  unknown_opponent: "That opponent has expired, or does not play this board. Choose another.",
  stale_version: "The game had changed, so that was not done. This is how it stands now.",
  game_over: "The game had already ended.",
  not_your_turn: "It is not your turn.",
  cell_taken: "That cell is taken.",
  forbidden_move: "Renju forbids that point to X.",
  cannot_offer: "The game or the offer had just changed, so nothing was done.",
  cannot_undo: "There is no move to take back.",
  not_started: "The game begins when someone joins.",
  game_full: "Someone else has taken that seat.",
  game_in_progress: "That has to wait until the game has ended.",
  player_not_found: "No player has that name.",
  name_taken: "That name, or one that looks like it, is taken. Choose another.",
  too_many_challenges: "You have too many challenges out. Withdraw one, or wait for an answer.",
  too_large: "That is too large for the server to read.",
  internal: "Something went wrong in the server. Please try again.",
};

/** @type {Record<string, string>} */
const RETRIES = {
  rate_limited: "The server asks for a moment’s pause.",
  busy: "The server is busy.",
  store_full: "The server has no room for more games.",
  store_unavailable: "The server cannot reach its games.",
};

/** @type {Record<string, string>} What the page's forms call the fields of a request. */
const FIELDS = {
  any: "Anything",
  base: "First cell",
  blank: "Blank",
  challenge: "The challenge",
  clock: "Clock",
  computer: "Computer",
  format: "Download",
  moves: "The moves",
  name: "Your name",
  opponent: "Opponent",
  rated: "Rated",
  setup: "The position",
  think_ms: "The thinking time, in milliseconds",
  variant: "Board",
};

/** @param {Error} error */
export function problemText(error) {
  if (!(error instanceof Refusal)) return error.message;
  const { record } = error.problem;
  if (record?.remedy === "variant") {
    return `Line ${record.line}, column ${record.column}: ${record.problem} Try choosing another board or rule.`;
  }
  const inFormWords = error.message.replace(/`([^`]*)`/g, (_, word) =>
    Object.hasOwn(FIELDS, word) ? `${FIELDS[word]}` : `“${word}”`,
  );
  return REFUSALS[error.problem.code ?? ""] ?? inFormWords;
}

/** @param {string | undefined} cause */
export function retryText(cause) {
  return cause ? `${RETRIES[cause] ?? "The connection is lost."} Trying again…` : "";
}
