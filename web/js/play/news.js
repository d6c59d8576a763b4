// Reaches someone who is not looking at the board: through a screen reader, the tab's title, or a
// question as they leave.

import { cellName, markAt } from "../board/cells.js";
import { isChallenged, isLive, isYourTurn } from "../client/standing.js";
import { announce } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { warnOnLeaving } from "../ui/leaving.js";
import { setTitle } from "../ui/title.js";
import { offerText } from "./offers.js";
import { status } from "./players.js";
import { explanationOf } from "./reason.js";

/** @import { LiveGame } from "../client/live-game.js" */
/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export function showNews(viewer) {
  const { live } = viewer;
  let said = "";
  viewer.watch(() => {
    const news = headline(live);
    setTitle({ news });
    $("to-play").classList.toggle("has-news", Boolean(news));
    warnOnLeaving($("play").hidden ? "" : leavingWarning(live));
    if (live.pending.length > 0) return;
    const words = spoken(viewer);
    if (words !== said) announce((said = words));
  });
  viewer.signal.addEventListener("abort", () => setTitle({ news: "" }));
}

/** @param {LiveGame} live */
function headline({ game, seat, isGone }) {
  if (!seat || isGone || game.opponent !== "human") return "";
  if (isChallenged(game)) return "A challenge";
  if (isYourTurn(game)) return "Your turn";
  return game.offer && game.offer.by !== game.you
    ? offerText(game.offer, game.you).slice(0, -1)
    : "";
}

/** @param {LiveGame} live */
function leavingWarning({ game, canAct }) {
  if (!canAct || !(isLive(game) || (game.clock && game.turn))) return "";
  if (game.status === "waiting") {
    return game.clock && !game.challenge
      ? "If someone joins while you are away, the game may be called off. Leave it?"
      : "";
  }
  return `This game is still being played${game.clock ? ", and the clocks keep running" : ""}. Leave it? You can come back from the Lobby.`;
}

/** @param {Viewer} viewer */
function spoken(viewer) {
  const { game, live, ply } = viewer;
  const { headline: what, name, reason } = explanationOf(viewer);
  const cell = game.moves[ply - 1];
  const move =
    what || (cell && `${markAt(ply - 1, game.setup)} played ${cellName(cell, game.variant)}`);
  const offer = game.offer && offerText(game.offer, game.you);
  const why = name ? `${name}: ${reason}` : what && reason;
  return [move && `${move}.`, why, viewer.isPresent && status(live), offer]
    .filter(Boolean)
    .join(" ");
}
