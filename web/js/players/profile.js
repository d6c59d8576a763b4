// A player's ratings and rated games, at `#player=NAME`.

import { call, Refusal } from "../client/api.js";
import { GameList } from "../client/game-list.js";
import { player } from "../client/player.js";
import { drawRow, rowOf } from "../lobby/rows.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, el, setText, show } from "../ui/dom.js";
import { DeadEnd } from "../ui/leaving.js";
import { setTitle } from "../ui/title.js";
import { count, RATED_VARIANTS } from "../ui/words.js";
import { showAccount } from "./account.js";

/** @import { Profile } from "#api" */
/** @import { Entry } from "../client/seats.js" */

/** With a deviation above this, a rating says little yet. */
const UNSURE = 110;

/**
 * @param {URLSearchParams} address
 * @param {AbortSignal} signal
 */
export async function openProfile(address, signal) {
  $("profile").ariaBusy = "true";
  show($("account"), false);
  const asked = { id: address.get("player") || (player()?.name ?? "me"), signal };
  const profile = await call("get", "/players/{name}", asked).catch((error) => {
    throw error instanceof Refusal ? new DeadEnd("No player has that name.") : error;
  });
  const { name, bot, created_at } = profile;
  const isOwn = name === player()?.name;
  const since = new Date(created_at).toLocaleDateString("en-GB", { dateStyle: "long" });
  setTitle({ screen: name });
  setText($("profile-name"), name);
  setText($("profile-since"), `${bot ? "A bot" : "A player"} since ${since}`);
  $("ratings").replaceChildren(...drawRatings(profile));
  $("challenge-player").dataset.challenge = name;
  show($("challenge-player"), !isOwn);
  showAccount(isOwn, signal);
  $("rated-games").replaceChildren();
  $("profile").ariaBusy = null;
  await showRatedGames(name, signal);
}

/** @param {NonNullable<Profile["ratings"][string]>} rating */
export function ratingText({ rating, deviation }) {
  return `${rating}${deviation > UNSURE ? "?" : ""}`;
}

/** @param {Profile} profile */
function drawRatings({ ratings }) {
  return Object.entries(RATED_VARIANTS).map(([id, { name }]) => {
    const rating = ratings[id];
    const basis = rating ? `± ${rating.deviation} · ${count(rating.games, "game")}` : "No game";
    const figure = el(
      "dd",
      {},
      el("b", {}, rating ? ratingText(rating) : "–"),
      el("small", {}, basis),
    );
    return el("div", {}, el("dt", {}, name), figure);
  });
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function showRatedGames(name, signal) {
  const list = new GameList(name, signal);
  const readMore = async () => {
    await list.readMore();
    $("rated-games").replaceChildren(...list.entries.map(drawRatedGame));
    show($("no-rated-games"), list.entries.length === 0);
    show($("older-rated-games"), list.next);
  };
  onPress("older-rated-games", () => whileBusy($("older-rated-games"), readMore), signal);
  await readMore();
}

/** @param {Entry} game */
function drawRatedGame(game) {
  const { id, status, winner, you } = game;
  /** @type {Record<string, string>} */
  const states = { waiting: "Waiting", playing: "Being played", aborted: "Called off" };
  const state = states[status] ?? (!winner ? "Drawn" : winner === you ? "Won" : "Lost");
  const row = rowOf(id, game);
  return drawRow({
    ...row,
    href: status in states ? `#watch=${id}` : row.href,
    state,
    isUrgent: false,
  });
}
