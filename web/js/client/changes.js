// What a player can do to a game, as data that survives a reload and is safe to send twice.

import { call } from "./api.js";

/** @import { Choice, Game, OfferKind } from "#api" */

/**
 * `version` is that of the game that the change was meant for, and `basis` what mattered about it.
 * @typedef {{ version?: number, basis?: string } & (
 *   | { kind: "move", cell: number }
 *   | { kind: "choice", choice: Choice }
 *   | { kind: "offer" | "accept", offer: OfferKind }
 *   | { kind: "undo" | "resign" | "callOff" | "decline" | "takeUp" | "turnDown" }
 * )} Change
 */

/**
 * Ties a change to the game as the person saw it.
 * @template {Change} C
 * @param {C} change
 * @param {Game} game
 */
export function meantFor(change, game) {
  return { ...change, version: game.version, basis: basisOf(change, game) };
}

/**
 * Whether the game is still as the change found it, whatever offers and names have come between.
 * @param {Change} change
 * @param {Game} game
 */
export function stillApplies(change, game) {
  const { version = game.version, basis } = change;
  return version === game.version || basis === basisOf(change, game);
}

/**
 * Offers, and answers to them and to challenges, are for the moment, and are not sent on a later visit.
 * @param {Change} change
 */
export function isAboutAnOffer({ kind }) {
  return ["offer", "accept", "decline", "takeUp", "turnDown"].includes(kind);
}

/**
 * @param {Change} change
 * @param {Game} game
 */
function basisOf(change, { status, moves, opening, offer }) {
  const asked = isAboutAnOffer(change) ? offer : null;
  return JSON.stringify([status, moves, opening?.actor, opening?.awaits, asked]);
}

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
    case "accept": {
      const body = { kind: change.offer, accept: true };
      return call("post", "/games/{id}/offers", { ...to, body: { ...body, version } });
    }
    case "decline":
      return call("delete", "/games/{id}/offers", { ...to, query: { version: `${version}` } });
    case "takeUp":
      return call("post", "/games/{id}/join", { ...to, body: {} });
    case "turnDown":
      return call("post", "/games/{id}/decline", to);
  }
}

/**
 * Whether the game is as a refused change would have left it, as when only its answer was lost.
 * @param {Change} change
 * @param {Game} game
 */
export function hasTakenEffect(change, game) {
  switch (change.kind) {
    case "move":
      return game.opening?.taken === null
        ? game.moves.includes(change.cell)
        : game.board.join("")[change.cell - 1] === game.you;
    case "choice":
      return game.opening?.awaits !== "choice";
    case "undo":
    case "takeUp":
    case "turnDown":
      return false;
    case "resign":
    case "callOff":
      return !game.turn;
    case "offer":
      if (game.offer?.kind === change.offer) return game.offer.by === game.you;
      return isAgreed(change.offer, game);
    case "accept":
      return isAgreed(change.offer, game);
    case "decline":
      return !game.offer;
  }
}

/**
 * @param {OfferKind} offer
 * @param {Game} game
 */
function isAgreed(offer, { ended_by, next_game }) {
  return offer === "draw" ? ended_by === "agreement" : offer === "rematch" && Boolean(next_game);
}
