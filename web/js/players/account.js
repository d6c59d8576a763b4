// What only a player sees on their profile: their key, and the ways to end it.

import { call, send } from "../client/api.js";
import { randomToken } from "../client/games.js";
import { player, setAccount } from "../client/player.js";
import { onRemembered } from "../client/storage.js";
import { ask, notify, notifyOnArrival, onPress, whileBusy } from "../ui/alerts.js";
import { $, show } from "../ui/dom.js";
import { download, onPressCopy } from "../ui/files.js";
import { become, confirmReplacing, isolated, keyLink } from "./keys.js";

/** Once asked for, these go through whatever screen the person moves to. */
const uncancelled = () => ({ token: player()?.token, signal: new AbortController().signal });

/**
 * @param {boolean} isOwn Whether the profile on show is this browser's player's.
 * @param {AbortSignal} signal
 */
export function showAccount(isOwn, signal) {
  const field = $("key-link", HTMLInputElement);
  const render = () => {
    const me = isOwn ? player() : undefined;
    show($("account"), me);
    field.value = me ? keyLink(me.token) : "";
    $("account").classList.toggle("unkept", !me?.isKeyKept);
    if (!me?.isKeyKept) $("key", HTMLDetailsElement).open = true;
  };
  $("key", HTMLDetailsElement).open = false;
  render();
  onRemembered("player", render, signal);
  onPressCopy("copy-key", "key-link", signal);
  onPress("copy-key", noteKept, signal);
  field.addEventListener("copy", noteKept, { signal });
  const actions = {
    "save-key": saveKey,
    "save-games": saveGames,
    "new-key": replaceKey,
    "sign-out": signOut,
    "delete-player": deletePlayer,
  };
  for (const [id, action] of Object.entries(actions)) {
    onPress(id, () => whileBusy($(id), action), signal);
  }
}

function noteKept() {
  const me = player();
  if (me) setAccount({ ...me, isKeyKept: true });
}

function saveKey() {
  const link = $("key-link", HTMLInputElement).value;
  download(
    "tictactell-key.txt",
    `Open this link to play as ${player()?.name}. Show it to nobody.\n\n${link}\n`,
  );
  noteKept();
}

async function saveGames() {
  const options = { ...uncancelled(), id: "me", query: { format: "sgf" }, expectedMs: 300_000 };
  download("tictactell-games.sgf", await send("get", "/players/{name}/games", options));
}

async function replaceKey() {
  const question =
    "Make a new key? The old one stops working, and your other devices are signed out.";
  if (!(await ask(question, "New key"))) return;
  const body = { secret: randomToken() };
  const { name, token } = await call("post", "/players/me/token", { ...uncancelled(), body });
  become({ name, token });
  notify("This is your new key. Keep it in place of the old one.", "neutral");
}

async function signOut() {
  if (await confirmReplacing()) leave("You are signed out.");
}

async function deletePlayer() {
  const question = `Delete ${isolated(player()?.name ?? "")} for good? You resign your open games, and lose your ratings and your list of games. Anyone may then take the name.`;
  if (!(await ask(question, "Delete"))) return;
  await send("delete", "/players/me", uncancelled());
  leave("Your name is deleted.");
}

/** @param {string} news */
function leave(news) {
  location.hash = "lobby";
  become(undefined);
  notifyOnArrival(news);
}
