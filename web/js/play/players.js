// The two players, their clocks, and how the game stands.

import { actor, MARKS, other } from "../board/cells.js";
import { retries } from "../client/api.js";
import { playedMark } from "../client/standing.js";
import { announce } from "../ui/alerts.js";
import { $, setChildren, setText } from "../ui/dom.js";
import { drawTag } from "../ui/names.js";
import { durationText, opponentName, signed, statusText } from "../ui/words.js";

/** @import { Mark } from "#api" */
/** @import { LiveGame } from "../client/live-game.js" */
/** @import { Viewer } from "./viewer.js" */

const LOW_TIME_MS = 10_000;

/** @param {Viewer} viewer */
export function showPlayers(viewer) {
  const { live, signal } = viewer;
  $("players").classList.toggle("with-clocks", Boolean(live.game.clock));
  viewer.watch(() => {
    const { winner, clock } = live.game;
    setText($("status"), status(live));
    setText($("rating-change"), ratingNote(live));
    for (const mark of MARKS) {
      const { game } = live;
      const isTagged = mark !== game.you && !game.record?.has_result && !live.seat?.isImported;
      setText($(`name-${mark}`), playerName(live, mark));
      setChildren($(`tag-${mark}`), isTagged ? drawTag(game, mark, { isLink: true }) : []);
      $(`player-${mark}`).classList.toggle(
        "to-move",
        !live.isGone && mark === (actor(live.game) ?? winner),
      );
      $(`clock-${mark}`).hidden = !clock;
    }
    showClocks(live);
  });
  retries.addEventListener("change", () => viewer.changed(), { signal });
  if (!live.game.clock) return;
  const ticking = setInterval(() => showClocks(live), 50);
  signal.addEventListener("abort", () => clearInterval(ticking));
}

/** @param {LiveGame} live */
export function status({ game, seat, isGone, isCopy, pending, pendingCell }) {
  if (isCopy) return "Not on the server.";
  if (isGone && game.challenge) return "The challenge was withdrawn.";
  if (isGone) return "This game has expired or been deleted.";
  if (pending.length > 0 && retries.cause) return "Not sent yet…";
  if (pendingCell) return game.opponent === "human" ? "Sending…" : "Thinking…";
  if (game.puzzle?.state === "failed")
    return game.status === "resigned" ? "Given up." : "Not that one.";
  if (game.puzzle?.state === "solving" && seat) return `Win in ${game.puzzle.moves_left}.`;
  if (game.puzzle?.state === "solved") return "Solved!";
  return statusText(game, playedMark(game, seat));
}

/**
 * @param {LiveGame} live
 * @param {Mark} mark
 */
function playerName({ game, seat }, mark) {
  const name = game.names?.[mark];
  if (seat?.isImported || game.record?.has_result) return name ?? `Player ${mark}`;
  if (mark === game.you) return name ? `${name} (you)` : "You";
  if (game.players[mark] === "computer") return opponentName(game, other(mark));
  return name ?? game.challenge ?? (game.status === "waiting" && seat ? "Free seat" : "Anonymous");
}

/** @param {LiveGame} live */
function ratingNote({ game: { rating_change: change, you } }) {
  if (!change) return "";
  if (you) return `Your rating: ${signed(change[you])}`;
  return `Ratings: ${MARKS.map((mark) => `${mark} ${signed(change[mark])}`).join(", ")}`;
}

/** @param {LiveGame} live */
function showClocks(live) {
  const { clock } = live.game;
  setText($("first-move"), clockNote(live));
  if (!clock) return;
  for (const mark of MARKS) {
    const [face, ms] = [$(`clock-${mark}`), live.timeLeftMs(mark)];
    const isRunning = clock.running === mark && !live.isCutOff;
    const isLow = ms < LOW_TIME_MS && (isRunning || ms === 0);
    const isNewlyLow = isLow && isRunning && !face.classList.contains("low");
    if (isNewlyLow && mark === live.game.you) announce("You have under ten seconds.");
    face.classList.toggle("running", isRunning);
    face.classList.toggle("low", isLow);
    setText(face, clockText(ms));
  }
}

/** @param {LiveGame} live */
function clockNote({ game, isGone, isCutOff, firstMoveMs }) {
  const turn = actor(game);
  if (!game.clock || !turn || isGone) return "";
  if (isCutOff) return "The clocks will be set when the server answers.";
  if (!firstMoveMs) return "";
  const who = turn === game.you ? "You have" : `${game.you ? "Your opponent" : turn} has`;
  const task = game.opening?.actor ? "for this step" : "to make a first move";
  return `${who} ${durationText(firstMoveMs)} ${task}.`;
}

/**
 * Such as "1:05:00", "4:59" or, when time is low, "0:09.4".
 * @param {number} ms
 */
function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ number) => `${number}`.padStart(2, "0");
  const tenths = ms < LOW_TIME_MS ? `.${Math.floor(ms / 100) % 10}` : "";
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}${tenths}`;
}
