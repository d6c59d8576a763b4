// The Lobby's card of players: the bots that are connected, the best by board, and anyone by name.

import { call, latestOnly, pause } from "../client/api.js";
import { player } from "../client/player.js";
import { preferences } from "../play/preferences.js";
import { onSubmit, run } from "../ui/alerts.js";
import { $, el, setChildren, show } from "../ui/dom.js";
import { profileAddress } from "../ui/names.js";
import { count, RATED_VARIANTS } from "../ui/words.js";
import { ratingText } from "./profile.js";

/** @import { Profile } from "#api" */

const POLL_MS = 10_000;

export function mountLeaders() {
  const [board, sought] = [$("leaders-board", HTMLSelectElement), $("sought", HTMLInputElement)];
  const nextBoard = latestOnly();
  for (const [id, { name, text }] of Object.entries(RATED_VARIANTS)) {
    board.append(new Option(name, id, false, text === preferences().variant));
  }
  onSubmit("finding", () => {
    if (sought.value.trim()) location.hash = profileAddress(sought.value.trim());
  });

  /** @param {AbortSignal} visit */
  async function poll(visit) {
    const [variant, signal] = [board.value, AbortSignal.any([visit, nextBoard()])];
    const list = async (/** @type {Record<string, string>} */ query) =>
      (await call("get", "/players", { query, signal, expectedMs: 0 })).players;
    while (!signal.aborted) {
      if (!document.hidden) {
        const leaders = await list({ variant });
        setChildren(
          $("leaders"),
          leaders.map((each) => drawPlayer(each, variant)),
        );
        show($("no-leaders"), leaders.length === 0);
        const bots = await list({ bot: "true" });
        setChildren(
          $("bots"),
          bots.map((each) => drawPlayer(each, variant)),
        );
        show($("bots-title"), bots.length > 0);
      }
      await pause(POLL_MS, signal);
    }
  }

  return (/** @type {AbortSignal} */ signal) => {
    board.addEventListener("change", () => run(() => poll(signal)), { signal });
    return poll(signal);
  };
}

/**
 * @param {Profile} profile
 * @param {string} variant
 */
function drawPlayer({ name, bot, ratings }, variant) {
  const rating = ratings[variant];
  const who = [el("bdi", {}, name), ...(bot ? [el("small", { class: "guest" }, "bot")] : [])];
  const link = el(
    "a",
    { href: profileAddress(name) },
    el("span", { class: "who" }, ...who),
    el("span", { class: "kind" }, rating ? count(rating.games, "game") : "No rated game"),
    el("b", { class: "state" }, rating ? ratingText(rating) : ""),
  );
  const challenge = {
    class: "small",
    "data-setup": "friend",
    "data-challenge": name,
    "aria-label": `Challenge ${name}`,
  };
  const isOwn = name === player()?.name;
  return el("li", { class: isOwn ? "own" : "" }, link, el("button", challenge, "Challenge"));
}
