// Opens the game or the puzzle that the address names.

import { isRefusal, latestOnly, Refusal, unless } from "../client/api.js";
import { acceptToken, createGame, isJoining, joinGame, lookUp } from "../client/games.js";
import { LiveGame } from "../client/live-game.js";
import { player } from "../client/player.js";
import { copyIn, seatIn, seats, takeSeat, tokenFor } from "../client/seats.js";
import { mountPuzzleChooser } from "../puzzles/chooser.js";
import { today } from "../puzzles/progress.js";
import { ask, notify } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { DeadEnd, warnOnLeaving } from "../ui/leaving.js";
import { BAD_LINK, problemText } from "../ui/problems.js";
import { kindText } from "../ui/words.js";
import { mountDock } from "./dock.js";
import { showGame } from "./game.js";
import { prefer, preferences } from "./preferences.js";

/** @import { Game } from "#api" */

const GONE = "That game is no longer there. It was cancelled or deleted, or has expired.";

/** @param {() => void} onOpened */
export function mountPlay(onOpened) {
  mountDock();
  mountPuzzleChooser();
  // A game stays open behind the other screens, so its moves get through and its news is heard.
  const nextGame = latestOnly();
  /** @type {LiveGame | undefined} */
  let open;
  /** @param {(address: URLSearchParams, signal: AbortSignal) => Promise<LiveGame>} find */
  const opener = (find) => async (/** @type {URLSearchParams} */ address) => {
    $("play").ariaBusy = "true";
    open = await find(address, nextGame()).catch(giveUp);
    showGame(open);
    $("play").ariaBusy = null;
    $("play").dataset.id = open.game.id;
    onOpened();
  };
  /** Closes the open game if it was a player's, and says whether it did. */
  const closePlayersGame = () => {
    if (!open?.seat || open.seat.token) return false;
    nextGame();
    open = undefined;
    warnOnLeaving("");
    $("to-play", HTMLAnchorElement).hash = "play";
    return true;
  };
  return { openGame: opener(findGame), openPuzzle: opener(findPuzzle), closePlayersGame };
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function giveUp(error) {
  if (!(error instanceof Refusal) || $("play").hidden) throw error;
  $("to-play", HTMLAnchorElement).hash = "play";
  throw new DeadEnd(isRefusal(error, "game_not_found") ? GONE : problemText(error));
}

/**
 * `#game=ID` or `#watch=ID`. Any other address resumes the last game, or starts one.
 * @param {URLSearchParams} address
 * @param {AbortSignal} signal
 */
async function findGame(address, signal) {
  const named = word(address.get("game") ?? address.get("watch"));
  const id =
    named ?? seats().find((seat) => !seat.puzzle && !seat.isImported && tokenFor(seat))?.id;
  const role = address.has("watch") ? "watch" : "game";
  if (id) {
    const token = word(address.get("X") ?? address.get("O"));
    if (token && !(await acceptToken(id, token, signal))) notify(BAD_LINK);
    // Without the token, the address is safe to pass on.
    setAddress(`${role}=${id}`);
    const game = await lookUp(id, signal);
    if (game) return seated(role === "watch" ? game : await joinedIfFree(game, signal), signal);
    const seat = seatIn(id);
    const copy = seat && copyIn(seat);
    if (copy && (named || copy.turn)) return seated(copy, signal);
    if (named) throw new Refusal({ code: "game_not_found" });
  }
  const { variant, level } = preferences();
  const game = await createGame({ variant, level }, signal);
  setAddress(`game=${game.id}`);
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
  const { id, status, opponent } = game;
  // A seat with no `you` is that of a player who is signed out.
  if (game.you || opponent !== "human" || seatIn(id)) return game;
  const isFree = isJoining(id) || (status === "waiting" && (await isWelcome(game)));
  signal.throwIfAborted();
  const joined = isFree ? await join(id, signal) : game;
  if (joined.you) return joined;
  setAddress(`watch=${id}`);
  if (joined.turn) notify("Someone else has taken the seat, so you are watching.", "neutral");
  return joined;
}

/**
 * Whether this person may take the free seat, and wants to. A link must not stake a rating unasked.
 * @param {Game} game
 */
function isWelcome(game) {
  if (!game.challenge && !game.rated) return true;
  if (!game.challenge && player()) return ask(`Join this game? ${kindText(game)}.`, "Join");
  const why = game.challenge
    ? "This game is a challenge, which only its player can accept."
    : "This game is rated. To join it, first keep a name in the Lobby.";
  notify(why, "neutral");
  return false;
}

/**
 * A name that is refused must not cost the seat. Another can be given in the game.
 * @param {string} id
 * @param {AbortSignal} signal
 */
function join(id, signal) {
  const name = preferences().name || undefined;
  return joinGame(id, name, signal).catch((error) => {
    if (!name || !isRefusal(error, "invalid_request")) throw error;
    prefer({ name: "" });
    notify(`You have joined with no name. ${problemText(error)}`);
    return joinGame(id, undefined, signal);
  });
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
function seated(game, signal) {
  const seat = seatIn(game.id);
  if (seat) takeSeat(seat);
  return new LiveGame(game, signal);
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
