// The card for a game that the server lacks, and that lives on in this browser's copy.

import { unless } from "../client/api.js";
import { createGame } from "../client/games.js";
import { forgetSeat } from "../client/seats.js";
import { playedMark } from "../client/standing.js";
import { ask, notify, onPress, whileBusy } from "../ui/alerts.js";
import { $, setText, show } from "../ui/dom.js";
import { leaveFor } from "../ui/leaving.js";
import { statusText } from "../ui/words.js";
import { downloadCopy } from "./moves.js";
import { preferences } from "./preferences.js";
import { goToNew, sameClock, sameOpponent } from "./start.js";

/** @import { Game, Mark, Settings } from "#api" */
/** @import { LiveGame } from "../client/live-game.js" */
/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showCopy(viewer) {
  const { live, signal } = viewer;
  const remove = async () => {
    if (!(await removeCopy(live.game.id))) return;
    $("to-play", HTMLAnchorElement).hash = "play";
    leaveFor("lobby");
  };
  onPress("go-on", () => whileBusy($("go-on"), () => goOn(live)), signal);
  onPress("save-copy", () => downloadCopy(live.game), signal);
  onPress("remove-copy", remove, signal);
  viewer.watch(() => {
    const { game, seat, isCopy } = live;
    show($("copy"), isCopy);
    // The marks of an opening are not settled, so a new game could not say who plays which.
    show($("go-on"), !viewer.isOver && !game.opening?.actor);
    const result = statusText(game, playedMark(game, seat));
    setText($("copy-result"), viewer.isOver ? result : "");
  });
}

/**
 * Says whether the person agreed.
 * @param {string} id
 */
export async function removeCopy(id) {
  const isAgreed = await ask(
    "Remove this game? Its moves are kept only in this browser.",
    "Remove",
  );
  if (isAgreed) forgetSeat(id);
  return isAgreed;
}

/** @param {LiveGame} live */
function goOn({ game, pendingCell }) {
  const mark = game.you ?? "X";
  const moves = pendingCell ? [...game.moves, pendingCell] : game.moves;
  const settings = game.opponent === "human" ? invitation(game, mark) : sameOpponent(game, mark);
  return goToNew(async (signal) => {
    const same = await unless("unknown_opponent", createGame({ ...settings, moves }, signal));
    if (same) return same;
    // An upload is lost along with the games against it.
    const { level } = preferences();
    notify(`That opponent is no longer on the server, so level ${level} plays on.`, "neutral");
    const { variant, setup, first } = settings;
    return createGame({ variant, setup, first, level, moves }, signal);
  });
}

/**
 * @param {Game} game
 * @param {Mark} mark
 * @returns {Settings}
 */
function invitation(game, mark) {
  const { variant, setup, names } = game;
  return {
    variant,
    setup,
    opponent: "human",
    seat: mark,
    name: names[mark],
    clock: sameClock(game),
  };
}
