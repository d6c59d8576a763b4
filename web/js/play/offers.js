// What two people ask of each other: a draw, a move back, a rematch.

import { markAt } from "../board/cells.js";
import { sitInRematch } from "../client/games.js";
import { updateSeat } from "../client/seats.js";
import { notify, onPress } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";

/** @import { Game, Mark } from "#api" */
/** @import { LiveGame } from "../client/live-game.js" */
/** @import { Viewer } from "./viewer.js" */

/** @type {Record<string, string>} */
const OFFERED = { draw: "a draw", takeback: "a takeback", rematch: "a rematch" };
const AGAIN = "If you withdraw, you can ask again after your next move.";
/** @type {Record<string, string>} What the maker of an offer should know. */
const TERMS = {
  draw: AGAIN,
  takeback: AGAIN,
  rematch: "It stands for five minutes. If you withdraw, only your opponent can ask.",
};
/** A little under the five minutes after which an offer of a rematch lapses. */
const LAPSE_MS = 280_000;

/** @param {Viewer} viewer */
export function showOffers(viewer) {
  const { live, signal } = viewer;
  /** @param {NonNullable<Game["offer"]>["kind"]} offer */
  const make = (offer) => {
    if (live.seat && offer === "takeback") {
      live.seat.hasTakenBack = true;
      updateSeat(live.seat.id, { hasTakenBack: true });
    }
    return live.change({ kind: "offer", offer });
  };
  onPress("offer-draw", () => make("draw"), signal);
  onPress("offer-takeback", () => make("takeback"), signal);
  onPress("offer-rematch", () => make("rematch"), signal);
  onPress("accept", () => live.game.offer && make(live.game.offer.kind), signal);
  onPress("decline", () => live.change({ kind: "decline" }), signal);

  let [before, markBefore, wasWithdrawn] = [live.game, live.seat?.mark, false];
  /** Unknown for an offer that was already open. */
  let offeredAt = -Infinity;
  viewer.watch(() => {
    const { game, seat } = live;
    if (seat && game.next_game) sitInRematch(seat, game.next_game);
    render(viewer);
    // Whoever is there when a rematch is agreed goes along. A later visitor gets a link.
    if (game.next_game && !before.next_game && !$("play").hidden) location.hash = nextAddress(live);
    if (seat && seat.mark === markBefore && !wasWithdrawn && isRefused(before, game, seat.mark)) {
      const mayHaveLapsed = before.offer?.kind === "rematch" && Date.now() - offeredAt > LAPSE_MS;
      notify(
        mayHaveLapsed ? "Your offer of a rematch was not taken up." : "Your opponent declined.",
        "neutral",
      );
    }
    if (game.offer && game.offer.by !== before.offer?.by) offeredAt = Date.now();
    [before, markBefore] = [game, seat?.mark];
    wasWithdrawn = live.pending.some(
      ({ kind }) => kind !== "move" || game.offer?.kind === "takeback",
    );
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
  const { next_game, moves, status } = game;
  const offer = live.isGone ? null : game.offer;
  const mark = live.canAct ? live.seat?.mark : undefined;
  const isPlayer = mark && game.opponent === "human";
  const isFree = !offer && live.pending.every(({ kind }) => kind === "move");
  show($("offer-draw"), isPlayer && status === "playing");
  show($("offer-takeback"), isPlayer && status === "playing");
  show($("offer-rematch"), isPlayer && isOver && !next_game && !offer);
  enable($("offer-draw"), isFree);
  enable($("offer-takeback"), isFree && moves.length > (mark === markAt(0, game.setup) ? 0 : 1));
  enable($("offer-rematch"), isFree);

  show($("offer"), offer || next_game);
  const terms = offer && offer.by === mark ? ` ${TERMS[offer.kind] ?? ""}` : "";
  setText($("offer-text"), offer ? offerText(offer, mark) + terms : "There is a rematch.");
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
function isRefused(before, now, mark) {
  const isUnchanged = now.status === before.status && now.moves.length >= before.moves.length;
  return before.offer?.by === mark && now.offer?.by !== mark && isUnchanged && !now.next_game;
}
