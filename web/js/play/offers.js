// What two people ask of each other: a draw, a move back, a rematch.

import { meantFor } from "../client/changes.js";
import { isYourTurn } from "../client/standing.js";
import { notify, onPress } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";
import { offerWords } from "../ui/words.js";

/** @import { Game, Mark } from "#api" */
/** @import { Viewer } from "./viewer.js" */

const KINDS = /** @type {const} */ (["draw", "takeback", "rematch"]);
const AGAIN = "If you withdraw, you can ask again after your next move.";
/** @type {Record<string, string>} What the maker of an offer should know. */
const TERMS = {
  draw: AGAIN,
  takeback: AGAIN,
  rematch: "It stands for five minutes. If you withdraw, only your opponent can ask.",
};

/** @param {Viewer} viewer */
export function showOffers(viewer) {
  const { live, signal } = viewer;
  const accept = () => {
    const { game } = live;
    return game.offer && live.change(meantFor({ kind: "accept", offer: game.offer.kind }, game));
  };
  for (const offer of KINDS) {
    onPress(`offer-${offer}`, () => live.change({ kind: "offer", offer }), signal);
  }
  onPress("accept", accept, signal);
  onPress("decline", () => live.change(meantFor({ kind: "decline" }, live.game)), signal);

  let [before, isWithdrawing] = [live.game, false];
  viewer.watch(() => {
    const { game } = live;
    render(viewer);
    // Whoever is there when a rematch is agreed goes along. Anyone else is called, or gets a link.
    if (game.next_game && !before.next_game && !$("play").hidden) location.hash = nextAddress(game);
    if (before.offer && !isWithdrawing && cameToNothing(before, game)) {
      notify(`The ${before.offer.kind} was not accepted.`, "neutral");
    }
    [before, isWithdrawing] = [game, live.pending.some(({ kind }) => kind === "decline")];
  });
}

/**
 * @param {NonNullable<Game["offer"]>} offer
 * @param {Mark | undefined} mark The reader's, unless they only watch.
 */
export function offerText({ kind, by }, mark) {
  const { past, present } = offerWords(kind);
  return by === mark ? `You have ${past}.` : `${mark ? "Your opponent" : by} ${present}.`;
}

/** @param {Viewer} viewer */
function render({ live, game, isOver }) {
  const { next_game, status } = game;
  const offer = live.isGone ? null : game.offer;
  const mark = live.canAct && game.opponent === "human" ? game.you : undefined;
  const isFree = !offer && live.pending.every(({ kind }) => kind === "move");
  for (const kind of KINDS) {
    const isTimely =
      kind === "rematch" ? isOver && !game.challenge && !next_game && !offer : status === "playing";
    show($(`offer-${kind}`), mark && isTimely && !(game.rated && kind === "takeback"));
    enable($(`offer-${kind}`), isFree && mark && game.can_offer[mark].includes(kind));
  }

  show($("offer"), offer || next_game);
  setText($("offer-text"), offer ? offerText(offer, mark) : "There is a rematch.");
  setText($("offer-terms"), offer && offer.by === mark ? (TERMS[offer.kind] ?? "") : "");
  show($("accept"), offer && mark && offer.by !== mark);
  show($("decline"), offer && mark);
  enable($("accept"), live.pending.length === 0);
  enable($("decline"), live.pending.length === 0);
  setText($("decline"), offer?.by === mark ? "Withdraw" : "Decline");
  show($("next-game"), next_game);
  $("next-game", HTMLAnchorElement).hash = nextAddress(game);
}

/** @param {Game} game */
function nextAddress({ you, next_game }) {
  return `${you ? "game" : "watch"}=${next_game}`;
}

/**
 * Whether this person's offer is gone with nothing to show for it, and not by their own move.
 * @param {Game} before
 * @param {Game} now
 */
function cameToNothing(before, now) {
  if (!now.you || before.offer?.by !== before.you || now.offer?.by === now.you) return false;
  const hasMoved = now.moves.length > before.moves.length || now.you !== before.you;
  if (before.offer?.kind === "takeback" && isYourTurn(before) && hasMoved) return false;
  return now.status === before.status && now.moves.length >= before.moves.length && !now.next_game;
}
