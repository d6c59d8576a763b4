// Opens the game or the puzzle that the address names.

import { latestOnly, unless } from "../client/api.js";
import { acceptToken, createGame, joinGame, lookUp } from "../client/games.js";
import { LiveGame } from "../client/live-game.js";
import { copyIn, seatIn, seats, takeSeat } from "../client/seats.js";
import { mountPuzzleChooser } from "../puzzles/chooser.js";
import { today } from "../puzzles/progress.js";
import { notify } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { BAD_LINK } from "../ui/problems.js";
import { showGame } from "./game.js";
import { preferences } from "./preferences.js";

/** @import { Game } from "#api" */

export function mountPlay() {
  mountPuzzleChooser();
  // A game stays open behind the other screens, so its moves get through and its news is heard.
  const nextGame = latestOnly();
  /** @param {(address: URLSearchParams, signal: AbortSignal) => Promise<LiveGame>} find */
  const opener = (find) => async (/** @type {URLSearchParams} */ address) => {
    $("play").ariaBusy = "true";
    showGame(await find(address, nextGame()));
    $("play").ariaBusy = null;
  };
  return { openGame: opener(findGame), openPuzzle: opener(findPuzzle) };
}

/**
 * `#game=ID` or `#watch=ID`. Any other address resumes the last game, or starts one.
 * @param {URLSearchParams} address
 * @param {AbortSignal} signal
 */
async function findGame(address, signal) {
  const named = word(address.get("game") ?? address.get("watch"));
  const id = named ?? seats().find(({ puzzle, isImported }) => !puzzle && !isImported)?.id;
  const role = address.has("watch") ? "watch" : "game";
  if (id) {
    const token = word(address.get("X") ?? address.get("O"));
    if (token && !(await acceptToken(id, token, signal))) notify(BAD_LINK);
    // Without the token, the address is safe to pass on.
    setAddress(`${role}=${id}`);
    const game = await lookUp(id, signal);
    if (game && role === "watch") return new LiveGame(game, undefined, signal);
    if (game) return seated(await joinedIfFree(game, signal), signal);
    const seat = seatIn(id);
    const copy = seat && copyIn(seat);
    if (copy && (named || copy.turn)) return seated(copy, signal);
  }
  const { variant, level } = preferences();
  const game = await createGame({ variant, level }, signal);
  setAddress(`game=${game.id}`);
  if (named) notify("That game has expired or been deleted, so here is a new one.", "neutral");
  return seated(game, signal);
}

/**
 * `#puzzles=ID`, or `#puzzles` for today's. One that was begun or solved is resumed.
 * @param {URLSearchParams} address
 * @param {AbortSignal} signal
 */
async function findPuzzle(address, signal) {
  const [id, day] = [word(address.get("puzzles")), today()];
  const begun = seats().find(
    (seat) => (id ? seat.puzzle === id : seat.day === day) && seat.summary?.status !== "resigned",
  );
  const game =
    (begun && (await lookUp(begun.id, signal))) ??
    (id && (await unless("invalid_request", createGame({ puzzle: id }, signal))));
  if (game) return seated(game, signal);
  if (!id) return seated(await createGame({ puzzle: "daily" }, signal, { day }), signal);
  history.replaceState(null, "", "#puzzles");
  notify("There is no such puzzle, so here is today’s.", "neutral");
  return findPuzzle(new URLSearchParams(), signal);
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function joinedIfFree(game, signal) {
  if (seatIn(game.id)) return game;
  return (await joinGame(game, preferences().name || undefined, signal)) ?? game;
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
function seated(game, signal) {
  const seat = seatIn(game.id);
  if (seat) takeSeat(seat);
  return new LiveGame(game, seat, signal);
}

/** @param {string} hash */
function setAddress(hash) {
  $("to-play", HTMLAnchorElement).hash = hash;
  // The person may have gone to another screen while the game was being made.
  if ($("to-play").ariaCurrent) history.replaceState(null, "", `#${hash}`);
}

/**
 * A link that was copied out of a sentence may end in its punctuation.
 * @param {string | null} text
 */
function word(text) {
  return text?.match(/^[\w-]+/)?.[0];
}
