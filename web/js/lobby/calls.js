// Calls the person to a game that needs them, from whichever screen or tab is open.

import { isOnDuty } from "../client/duty.js";
import { seats, tokenFor } from "../client/seats.js";
import { isChallenged, isYourTurn } from "../client/standing.js";
import { onRemembered, recall, remember } from "../client/storage.js";
import { preferences } from "../play/preferences.js";
import { chime } from "../ui/chime.js";
import { $, el, setChildren } from "../ui/dom.js";
import { drawOpponent } from "../ui/names.js";
import { setTitle } from "../ui/title.js";
import { offerWords } from "../ui/words.js";

/** @import { Seat, Summary } from "../client/seats.js" */

/**
 * @typedef {object} Call
 * @property {string} key Differs whenever there is something new to tell.
 * @property {string} id The game's.
 * @property {Summary} game
 * @property {string} title
 * @property {string} words They follow the opponent's name.
 */

/** Gives a function to call when another screen or game is on show. */
export function mountCalls() {
  let heard = currentCalls().map(({ key }) => key);
  const update = () => {
    const calls = currentCalls();
    const isNew = calls.some(({ key }) => !heard.includes(key));
    heard = calls.map(({ key }) => key);
    render(calls);
    if (isNew && isOnDuty() && preferences().sounds) chime();
  };
  onRemembered("seats", update);
  onRemembered("dismissed", update);
  document.addEventListener("visibilitychange", update);
  return update;
}

function currentCalls() {
  return seats().flatMap((seat) => (tokenFor(seat) && callTo(seat)) || []);
}

/**
 * @param {Seat} seat
 * @returns {Call | undefined}
 */
function callTo({ id, summary: game, isGone }) {
  if (!game?.you || game.opponent !== "human" || isGone) return undefined;
  const { you, offer, opening, moves } = game;
  /** @type {(title: string, words: string, step?: number) => Call} */
  const call = (title, words, step = 0) => ({
    key: `${id} ${title} ${step}`,
    id,
    game,
    title,
    words,
  });
  if (isChallenged(game)) return call("A challenge", "challenges you.");
  if (offer && offer.by !== you) return call("An offer", `${offerWords(offer.kind).present}.`);
  if (isYourTurn(game)) {
    // One turn of an opening has several stones.
    return call("Your turn", "is waiting for your move.", opening?.actor ? 0 : moves.length);
  }
  if (game.can_abort && moves.length === 0) return call("Your game has begun", "is ready to play.");
  return undefined;
}

/** @param {Call[]} calls */
function render(calls) {
  const onShow = $("play").hidden || document.hidden ? undefined : $("play").dataset.id;
  const dismissed = recall("dismissed") ?? [];
  const challengesFirst = calls.toSorted(
    (a, b) => Number(isChallenged(b.game)) - Number(isChallenged(a.game)),
  );
  const call = challengesFirst.find(({ id, key }) => id !== onShow && !dismissed.includes(key));
  setTitle({ call: call?.title ?? "" });
  setChildren($("call"), call ? drawCall(call) : []);
}

/** @param {Call} call */
function drawCall({ id, key, game, words }) {
  const dismiss = el("button", { "aria-label": "Dismiss", "data-key": key }, "×");
  dismiss.addEventListener("click", () => {
    const keys = currentCalls().map((call) => call.key);
    /** @type {string[]} */
    const earlier = recall("dismissed") ?? [];
    remember("dismissed", [key, ...earlier.filter((each) => keys.includes(each))]);
  });
  return [
    el("span", {}, ...drawOpponent(game, game.you ?? "X"), ` ${words}`),
    el("a", { href: `#game=${id}` }, "Go to it"),
    dismiss,
  ];
}
