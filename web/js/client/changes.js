// What a player can do to a game, as data that survives a reload and is safe to send twice.

import { call } from "./api.js";

/** @import { Choice, Game, Mark, OfferKind } from "#api" */

/**
 * `version` is that of the game that the change was meant for.
 * @typedef {{ version?: number } & (
 *   | { kind: "move", cell: number }
 *   | { kind: "choice", choice: Choice }
 *   | { kind: "offer", offer: OfferKind }
 *   | { kind: "undo" | "resign" | "callOff" | "decline" }
 * )} Change
 */

/**
 * A change carries its version only where repeating it would do harm. The others must go through
 * even if the opponent has just moved.
 * @param {Change} change
 * @param {import("./api.js").Options} to
 * @returns {Promise<Game>}
 */
export function sendChange(change, to) {
  const { version } = change;
  switch (change.kind) {
    case "move":
      return call("post", "/games/{id}/moves", { ...to, body: { cell: change.cell, version } });
    case "choice":
      return call("post", "/games/{id}/choice", {
        ...to,
        body: { choice: change.choice, version },
      });
    case "undo":
      return call("post", "/games/{id}/undo", { ...to, body: { version } });
    case "resign":
      return call("post", "/games/{id}/resign", to);
    case "callOff":
      return call("post", "/games/{id}/resign", { ...to, body: { version } });
    case "offer": {
      const body = { kind: change.offer, ...(change.offer === "takeback" && { version }) };
      return call("post", "/games/{id}/offers", { ...to, body });
    }
    case "decline":
      return call("delete", "/games/{id}/offers", to);
  }
}

/**
 * Whether the game is as a refused change would have left it, as when only its answer was lost.
 * @param {Change} change
 * @param {Game} game
 * @param {Mark} mark
 */
export function hasTakenEffect(change, game, mark) {
  switch (change.kind) {
    case "move":
      return game.board.join("")[change.cell - 1] === mark;
    case "choice":
      return game.opening?.awaits !== "choice";
    case "undo":
      return false;
    case "resign":
    case "callOff":
      return !game.turn;
    case "offer":
      if (game.offer?.kind === change.offer) return game.offer.by === mark;
      return change.offer === "draw" ? game.status === "draw" : Boolean(game.next_game);
    case "decline":
      return !game.offer;
  }
}
