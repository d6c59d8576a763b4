// Starts games, and opens the one that the address names.

import { call, isRefusal } from "./api.js";
import { $, complain, latestOnly, onPress } from "./dom.js";
import { LiveGame } from "./live.js";
import { acceptInvitation, other, seats, takeSeat } from "./seats.js";
import { chosen, listOpponents, reflect } from "./setup.js";
import { showTable } from "./table.js";

/** @import { Game, Mark, Settings } from "./types.js" */

const nextStart = latestOnly();
/** @type {LiveGame | undefined} */
let live;

/**
 * Opens `#game=ID` or `#watch=ID`. Any other address resumes the last game, or starts one.
 * @param {URLSearchParams} address
 * @param {AbortSignal} signal
 */
export async function openPlay(address, signal) {
  // A link that was copied out of a sentence may end in its punctuation.
  const named = (address.get("game") ?? address.get("watch"))?.match(/^[\w-]+/)?.[0];
  const id = named || seats()[0]?.id;
  const role = address.has("watch") ? "watch" : "game";
  if (id) {
    acceptInvitation(id, address);
    // Without the token, the address is safe to pass on.
    history.replaceState(null, "", `#${new URLSearchParams({ [role]: id })}`);
    try {
      return await open(await call("get", "/games/{id}", { id, signal }), role === "game", signal);
    } catch (error) {
      if (!isRefusal(error, "game_not_found")) throw error;
    }
  }
  const game = await create({}, "X", signal);
  history.replaceState(null, "", `#game=${game.id}`);
  await open(game, true, signal);
  if (named) throw new Error("That game has expired or been deleted, so here is a new one.");
}

/**
 * @param {Settings} settings
 * @param {Mark} mark The one that this person takes. X starts.
 */
export async function startGame(settings, mark) {
  location.hash = `game=${(await create(settings, mark, nextStart())).id}`;
}

/**
 * Every game is protected by tokens, so its id can be given to spectators.
 * @param {Settings} settings
 * @param {Mark} mark
 * @param {AbortSignal} signal
 */
async function create(settings, mark, signal) {
  /** @type {Settings} */
  const againstComputer = { first: mark === "X" ? "human" : "computer", protected: true };
  const body = { ...settings, ...(settings.opponent !== "human" && againstComputer) };
  const game = await call("post", "/games", { body, signal });
  const [token, friendToken] = [mark, other(mark)].map((each) => game.tokens?.[each] ?? undefined);
  takeSeat({ id: game.id, mark, token, friendToken });
  return game;
}

/**
 * @param {Game} game
 * @param {boolean} wantsSeat
 * @param {AbortSignal} signal
 */
async function open(game, wantsSeat, signal) {
  const seat = wantsSeat ? seats().find(({ id }) => id === game.id) : undefined;
  if (seat) takeSeat(seat);
  const rulebook = await rulebookOf(game, signal);
  live = new LiveGame(game, seat, signal);
  showTable(live, rulebook);
  live.follow().catch(complain);
  await reflect(game, seat?.mark, rulebook);
}

/**
 * The rules that choose the computer's moves, or those that name the moves of a search.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function rulebookOf({ opponent, variant }, signal) {
  if (opponent === "human" || (opponent === "search" && variant.connect !== 5)) return undefined;
  const id = opponent === "search" ? "threats" : opponent;
  return call("get", "/rulebooks/{id}", { id, signal }).catch((error) => {
    if (!isRefusal(error, "rulebook_not_found")) throw error;
    return undefined;
  });
}

$("setup").addEventListener("submit", (event) => event.preventDefault());

onPress("new-game", async () => {
  if (!$("setup", HTMLFormElement).reportValidity()) return;
  // The board may have changed a moment ago, to one that the chosen opponent does not play.
  await listOpponents();
  const { settings, mark } = chosen();
  await startGame(settings, mark);
});

onPress("rematch", async () => {
  if (!live?.seat) return;
  const { variant, opponent, think_ms } = live.game;
  await startGame({ variant, opponent, think_ms }, live.seat.mark);
});

onPress("invite", () => startGame({ variant: live?.game.variant, opponent: "human" }, "X"));
