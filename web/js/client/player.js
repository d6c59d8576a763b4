// Which registered player this browser is, if any.

import { call, unless } from "./api.js";
import { onRemembered, recall, remember } from "./storage.js";

/**
 * @typedef {object} Account
 * @property {string} name
 * @property {string} token
 * @property {boolean} [isKeyKept] Whether the person has the token somewhere other than here.
 * @property {boolean} [isRefused] Whether the server did not know the token when last asked. It
 *   stays, since it may be the only copy, and a server may come back with the right store.
 */

/** @returns {Account | undefined} */
export function account() {
  return recall("player") ?? undefined;
}

/** Undefined for a guest. */
export function player() {
  return account()?.isRefused ? undefined : account();
}

/** @param {Account | undefined} next */
export function setAccount(next) {
  remember("player", next ?? null);
}

/**
 * Hears when any tab has become another player, or a guest.
 * @param {() => void} listener
 */
export function onOtherPlayer(listener) {
  const standing = () => JSON.stringify([account()?.name, Boolean(player())]);
  let last = standing();
  onRemembered("player", () => {
    if (standing() === last) return;
    last = standing();
    listener();
  });
}

/**
 * @param {string} token
 * @param {AbortSignal} signal
 * @returns Undefined if it is nobody's.
 */
export function ownerOf(token, signal) {
  return unless("unauthorized", call("get", "/players/me", { token, signal, expectedMs: 0 }));
}

/**
 * Asks whether the token still works.
 * @param {AbortSignal} signal
 */
export async function checkAccount(signal) {
  const token = account()?.token;
  if (!token) return;
  const isRefused = !(await ownerOf(token, signal));
  const now = account();
  if (now?.token === token && isRefused !== Boolean(now.isRefused))
    setAccount({ ...now, isRefused });
}
