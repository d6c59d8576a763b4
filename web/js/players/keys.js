// A player's token, which the page calls their key, on its way into a browser and out of it.

import { latestOnly } from "../client/api.js";
import { account, ownerOf, setAccount } from "../client/player.js";
import { forgetPlayersSeats } from "../client/seats.js";
import { ask } from "../ui/alerts.js";

/** @import { Account } from "../client/player.js" */

const nextSignIn = latestOnly();

/**
 * The token is after the `#`, which a browser sends to no server and puts in no `Referer`.
 * @param {string} token
 */
export function keyLink(token) {
  return new URL(`#key=${token}`, location.href).href;
}

/**
 * It asks first, or a stranger's link could have someone play under the stranger's name.
 * @param {string} text A token, its link, or the whole file that holds that.
 */
export async function signIn(text) {
  const [token] = text.match(/player_\w+/) ?? [];
  if (!token) throw new Error("That is not a key. Paste the whole link that you kept.");
  const owner = await ownerOf(token, nextSignIn());
  if (!owner) throw new Error("That key does not work. It is cut short, or has been replaced.");
  const { name } = owner;
  if (name !== account()?.name) {
    if (!(await ask(`Play as ${isolated(name)} in this browser?`, "Sign in"))) return;
    if (!(await confirmReplacing())) return;
  }
  become({ name, token, isKeyKept: true });
}

/** Asks before this browser's key is dropped. */
export async function confirmReplacing() {
  const { name, isKeyKept } = account() ?? {};
  if (!name) return true;
  const risk = isKeyKept
    ? "You will need your key to come back."
    : "You have not kept your key, so the name and its games will be lost to you.";
  return ask(`Sign ${isolated(name)} out of this browser? ${risk}`, "Sign out");
}

/**
 * Another person's games do not stay in the browser.
 * @param {Account | undefined} next
 */
export function become(next) {
  const isOther = next?.name !== account()?.name;
  setAccount(next);
  if (isOther) forgetPlayersSeats();
}

/**
 * Keeps a name that is written from the right from turning the sentence around it.
 * @param {string} name
 */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}
