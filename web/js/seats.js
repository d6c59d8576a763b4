// Who this browser is in each game, and the links that let others in.

import { recall, remember } from "./storage.js";

/** @import { Mark } from "./types.js" */

/**
 * @typedef {object} Seat
 * @property {string} id The game's.
 * @property {Mark} mark
 * @property {string} [token]
 * @property {string} [friendToken] Kept by whoever started a game between two people.
 */

const MOST_SEATS = 50;

/** @returns {Seat[]} The latest first. */
export function seats() {
  /** @type {Seat[]} */
  const all = recall("seats").flat();
  return all.filter((seat, index) => all.findIndex(({ id }) => id === seat.id) === index);
}

/** @param {Seat} seat */
export function takeSeat(seat) {
  remember("seats", [seat, ...seats().filter(({ id }) => id !== seat.id)].slice(0, MOST_SEATS));
}

/**
 * @param {Mark} mark
 * @returns {Mark}
 */
export function other(mark) {
  return mark === "X" ? "O" : "X";
}

/**
 * The token travels after the `#`, which browsers send to no server and no log.
 * @param {Seat} seat
 */
export function inviteLink({ id, mark, friendToken }) {
  return friendToken ? link({ game: id, [other(mark)]: friendToken }) : "";
}

/**
 * Takes the seat that an invitation offers, if this link is one.
 * @param {string} id
 * @param {URLSearchParams} invitation
 */
export function acceptInvitation(id, invitation) {
  const mark = invitation.has("X") ? "X" : "O";
  const token = invitation.get(mark)?.match(/^[\w-]+/)?.[0];
  if (!token) return;
  // Someone who follows their own invitation changes sides, and must not lose the other token.
  const held = seats().find((seat) => seat.id === id);
  takeSeat({ id, mark, token, friendToken: held?.mark === mark ? held.friendToken : held?.token });
}

/** @param {string} id */
export function watchLink(id) {
  return link({ watch: id });
}

/** @param {Record<string, string>} fields */
function link(fields) {
  return new URL(`#${new URLSearchParams(fields)}`, location.href).href;
}
