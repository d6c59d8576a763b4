// What two people ask of each other: a draw, a move back, a rematch.

import { sitInRematch } from "../client/games.js";
import { notify, onPress } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";

/** @import { Game, Mark } from "#api" */
/** @import { LiveGame } from "../client/live-game.js" */
/** @import { Viewer } from "./viewer.js" */

/** @type {Record<string, string>} */
const OFFERED = { draw: "a draw", takeback: "a takeback", rematch: "a rematch" };

/** @param {Viewer} viewer */
export function showOffers(viewer) {
  const { live, signal } = viewer;
  /** @param {NonNullable<Game["offer"]>["kind"]} offer */
  const make = (offer) => live.change({ kind: "offer", offer });
  onPress("offer-draw", () => make("draw"), signal);
  onPress("offer-takeback", () => make("takeback"), signal);
  onPress("offer-rematch", () => make("rematch"), signal);
  onPress("accept", () => live.game.offer && make(live.game.offer.kind), signal);
  onPress("decline", () => live.change({ kind: "decline" }), signal);

  let [before, wasWithdrawn] = [live.game, false];
  viewer.watch(() => {
    const { game, seat } = live;
    if (seat && game.next_game) sitInRematch(seat, game.next_game);
    render(viewer);
    // Whoever is there when a rematch is agreed goes along. A later visitor gets a link.
    if (game.next_game && !before.next_game && !$("play").hidden) location.hash = nextAddress(live);
    if (seat && !wasWithdrawn && isDeclined(before, game, seat.mark)) {
      notify("Your opponent declined.", "neutral");
    }
    [before, wasWithdrawn] = [game, live.pending.some(({ kind }) => kind !== "move")];
  });
}

/**
 * @param {NonNullable<Game["offer"]>} offer
 * @param {Mark | undefined} mark The reader's, unless they only watch.
 */
export function offerText({ kind, by }, mark) {
  const [past, present] = kind === "takeback" ? ["asked for", "asks for"] : ["offered", "offers"];
  const who = by === mark ? `You have ${past}` : `${mark ? "Your opponent" : by} ${present}`;
  return `${who} ${OFFERED[kind] ?? kind}.`;
}

/** @param {Viewer} viewer */
function render({ live, game, isOver }) {
  const { offer, next_game, moves, status } = game;
  const mark = live.canAct ? live.seat?.mark : undefined;
  const isPlayer = mark && game.opponent === "human";
  const isFree = !offer && live.pending.every(({ kind }) => kind === "move");
  show($("offer-draw"), isPlayer && status === "playing");
  show($("offer-takeback"), isPlayer && status === "playing");
  show($("offer-rematch"), isPlayer && isOver && !next_game && !offer);
  enable($("offer-draw"), isFree);
  enable($("offer-takeback"), isFree && moves.length > (mark === "X" ? 0 : 1));
  enable($("offer-rematch"), isFree);

  show($("offer"), offer || next_game);
  setText($("offer-text"), offer ? offerText(offer, mark) : "There is a rematch.");
  show($("accept"), offer && mark && offer.by !== mark);
  show($("decline"), offer && mark);
  enable($("accept"), live.pending.length === 0);
  enable($("decline"), live.pending.length === 0);
  setText($("decline"), offer?.by === mark ? "Withdraw" : "Decline");
  show($("next-game"), next_game);
  $("next-game", HTMLAnchorElement).hash = nextAddress(live);
}

/** @param {LiveGame} live */
function nextAddress({ game, seat }) {
  return `${seat ? "game" : "watch"}=${game.next_game}`;
}

/**
 * Whether the offer that `mark` had made is gone, with nothing to show for it.
 * @param {Game} before
 * @param {Game} now
 * @param {Mark} mark
 */
function isDeclined(before, now, mark) {
  const isUnchanged = now.status === before.status && now.moves.length >= before.moves.length;
  return before.offer?.by === mark && now.offer?.by !== mark && isUnchanged && !now.next_game;
}
