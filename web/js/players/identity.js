// The Lobby's card that says who the person is, and turns a guest's name into a player's.

import { call } from "../client/api.js";
import { randomToken } from "../client/games.js";
import { account, player } from "../client/player.js";
import { onPreference, prefer, preferences } from "../play/preferences.js";
import { onPress, onSubmit, whileBusy } from "../ui/alerts.js";
import { chime } from "../ui/chime.js";
import { $, setText, show } from "../ui/dom.js";
import { profileAddress } from "../ui/names.js";
import { become, confirmReplacing, signIn } from "./keys.js";

/** @param {AbortSignal} signal */
export function showIdentity(signal) {
  const [name, key, me] = [
    $("lobby-name", HTMLInputElement),
    $("key-input", HTMLInputElement),
    player(),
  ];
  show($("as-guest"), !me);
  show($("as-player"), me);
  show($("refused"), account()?.isRefused);
  show($("keep-reminder"), me && !me.isKeyKept);
  setText($("refused-name"), account()?.name ?? "");
  setText($("own-player-name"), me?.name ?? "");
  $("to-profile", HTMLAnchorElement).href = profileAddress(me?.name ?? "");
  name.value = preferences().name;
  name.addEventListener("input", () => prefer({ name: name.value.trim() }), { signal });
  onPreference("sounds", "sounds", () => preferences().sounds && chime(), signal);
  onPress("forget-refused", async () => (await confirmReplacing()) && become(undefined), signal);
  onSubmit(
    "registering",
    () => whileBusy($("register"), () => register(name.value.trim())),
    signal,
  );
  const useKey = async () => {
    await signIn(key.value);
    key.value = "";
  };
  onSubmit("signing-in", () => whileBusy($("sign-in"), useKey), signal);
}

/** @param {string} wanted */
async function register(wanted) {
  if (!wanted) throw new Error("Type the name that you would like to keep.");
  if (!(await confirmReplacing())) return;
  // The answer has the only copy of the token, so leaving the screen must not cancel it.
  const { signal } = new AbortController();
  const body = { name: wanted, secret: randomToken() };
  const { name, token } = await call("post", "/players", { body, signal });
  become({ name, token });
  location.hash = profileAddress(name);
}
