// Shows one live game: the board, the reason for the last reply, and the rulebook beside it.

import { call } from "./api.js";
import { Board, hasStones } from "./board.js";
import { cellName, isTicTacToe, markAt } from "./cells.js";
import { $, announce, complain, el, enable, latestOnly, onPress, run } from "./dom.js";
import { explanation, nameAndReason, stepsOfLine, values } from "./explain.js";
import { markRule, showRules } from "./rules.js";
import { inviteLink, other, watchLink } from "./seats.js";
import { opponentName } from "./setup.js";
import { stepper } from "./stepper.js";

/** @import { Analysis, Game, Mark, Reply, Rulebook } from "./types.js" */
/** @import { Scene } from "./board.js" */
/** @import { LiveGame } from "./live.js" */

/** @type {LiveGame} */
let live;
/** @type {Rulebook | undefined} */
let rulebook;
/**
 * What has been asked for in the present position. A move clears it.
 * @type {{ game: Game, signal: AbortSignal, analysis?: Analysis, isHinted?: boolean, step?: Scene }}
 */
let view;

const nextPosition = latestOnly();
const showValues = $("values", HTMLInputElement);
const board = new Board($("board"), (cell) =>
  run(() => (view.step ? closeLine() : live.move(cell))),
);

/**
 * @param {LiveGame} game
 * @param {Rulebook | undefined} rules
 */
export function showTable(game, rules) {
  [live, rulebook] = [game, rules];
  const { id, players, variant } = live.game;
  $("table").hidden = false;
  $("table").classList.toggle("with-stones", hasStones(variant));
  const invitation = live.seat ? inviteLink(live.seat) : "";
  $("invitation").hidden = !invitation;
  $("invite-link", HTMLInputElement).value = invitation;
  $("watch-link", HTMLInputElement).value = watchLink(id);
  $("share", HTMLDetailsElement).open = Boolean(invitation);
  $("rulebook").hidden = !rulebook;
  if (rulebook) {
    const isOwn = rulebook.id === live.game.opponent;
    $("rulebook-name").textContent = opponentName(rulebook.id);
    $("rulebook-about").textContent = isOwn
      ? (rulebook.about ?? "The first rule that matches decides.")
      : "The search chooses each move. These rules only give it a name.";
    $("rulebook-link", HTMLAnchorElement).hash =
      `${new URLSearchParams({ workshop: rulebook.id })}`;
    showRules($("rules"), rulebook, { computer: players.X === "computer" ? "X" : "O" });
  }
  game.onChange = () => live === game && update();
  update();
}

function update() {
  const { game } = live;
  const isNew = view?.game !== game;
  if (isNew) view = { game, signal: AbortSignal.any([nextPosition(), live.signal]) };
  render();
  if (isNew || live.isGone) announce(`${lastMove(game)} ${status()}`);
  if (isNew && showValues.checked) analyse().catch(complain);
}

function render() {
  const { game, pending, seat } = live;
  const { variant } = game;
  const hint = view.isHinted ? view.analysis?.reply : null;
  const reply = hint ?? game.reply;
  /** @type {Scene} */
  const position = {
    variant,
    moves: game.moves,
    turn: live.canMove ? seat?.mark : undefined,
    lit: reply?.pattern?.cells,
    won: game.winning_cells,
    advised: hint ? [hint.cell] : [],
    notes: showValues.checked && view.analysis ? values(view.analysis, variant) : undefined,
  };
  const sent = pending?.cell && { variant, moves: [...game.moves, pending.cell] };
  board.show(sent || view.step || position);

  renderControls();
  renderReason(reply, Boolean(hint));
}

function renderControls() {
  const { game, pending, seat } = live;
  $("status").textContent = status();
  $("table").ariaBusy = String(Boolean(pending));
  for (const mark of /** @type {const} */ (["X", "O"])) {
    $(`player-${mark}`).textContent = playerName(mark);
    $(`player-${mark}`).classList.toggle("to-move", mark === (game.turn ?? game.winner));
  }
  enable($("undo"), live.canAct && game.can_undo);
  enable($("hint"), live.canMove);
  $("hint").ariaPressed = String(Boolean(view.isHinted));
  enable($("resign"), live.canAct && game.turn);
  $("rematch").classList.toggle("primary", !game.turn || live.isGone);
  $("actions").hidden = !seat;
  $("values-key").hidden = !showValues.checked || isTicTacToe(game.variant);
}

/**
 * @param {Reply | null} reply
 * @param {boolean} isHint
 */
function renderReason(reply, isHint) {
  const { variant } = live.game;
  if (reply) {
    const headline = `${isHint ? "Hint: play" : `${reply.mark} played`} ${cellName(reply.cell, variant)}`;
    $("why").replaceChildren(...explanation(headline, reply, variant));
  } else {
    $("why").replaceChildren(el("p", { class: "waiting" }, introduction()));
  }
  const search = reply?.search;
  $("line").hidden = !search || search.line.length < 2;
  $("line").classList.toggle("primary", Boolean(search?.forced_win));
  $("line").ariaExpanded = String(Boolean(view.step));
  $("line").textContent = view.step
    ? "Back to the game"
    : `Step through the ${search?.forced_win ? "forced win" : "line it expects"}`;
  if (!view.step) $("line-steps").replaceChildren();

  // An edited rulebook may no longer hold the rule that was recorded.
  const source = isHint ? undefined : reply?.pattern?.source;
  const isListed = source && rulebook?.rules[source.rule - 1]?.text === source.text;
  markRule($("rules"), isListed ? source.rule : null);
}

function status() {
  const { game, seat, pending, isGone } = live;
  if (isGone) return "This game has expired or been deleted.";
  if (view.step) return "Looking ahead";
  if (pending?.cell && game.opponent !== "human") return "Thinking…";
  if (game.turn) return game.turn === seat?.mark ? "Your move." : `${game.turn} to move.`;
  if (!game.winner) return "A draw.";
  const isWon = game.winner === seat?.mark;
  const result = seat ? `You ${isWon ? "win" : "lose"}.` : `${game.winner} wins.`;
  if (game.status !== "resigned") return result;
  return `${other(game.winner)} resigned. ${result}`;
}

/** @param {Mark} mark */
function playerName(mark) {
  const { game, seat } = live;
  if (game.players[mark] === "computer") return opponentName(game.opponent);
  return !seat ? "A person" : mark === seat.mark ? "You" : "Your friend";
}

function introduction() {
  const { game, seat } = live;
  const { connect, exact } = game.variant;
  if (!game.turn) return `${lastMove(game)} ${status()}`;
  const goal = `${exact ? "Exactly " : ""}${connect} in a row wins.`;
  if (!seat) return `You are watching. ${goal}`;
  if (game.opponent === "human") {
    const isAlone = seat.friendToken && game.moves.length < (seat.mark === "X" ? 2 : 1);
    return `You play ${seat.mark}. ${goal}${isAlone ? " Send your friend the link below." : ""}`;
  }
  return `${goal} Make a move: the pattern behind the reply lights up, and is explained here.`;
}

/** @param {Game} game */
function lastMove({ moves, reply, variant }) {
  const cell = moves.at(-1);
  if (!cell) return "";
  const played = `${markAt(moves.length - 1)} played ${cellName(cell, variant)}.`;
  if (!reply) return played;
  const { name, reason } = nameAndReason(reply);
  return `${played} ${name}: ${reason}${reply.search?.forced_win ? " It has a forced win." : ""}`;
}

/** Asks once for each position what its moves are worth. */
async function analyse() {
  const asked = view;
  const { game, signal } = asked;
  if (game.turn && !live.isGone && !asked.analysis) {
    const analysis = await call("get", "/games/{id}/hint", { id: game.id, signal });
    asked.analysis ??= analysis;
  }
  render();
}

function closeLine() {
  view.step = undefined;
  render();
}

onPress("line", async () => {
  if (view.step) return closeLine();
  const { game, signal, isHinted, analysis } = view;
  const hint = isHinted ? analysis?.reply : null;
  const reply = hint ?? game.reply;
  if (!reply) return;
  const before = hint ? game.moves : game.moves.slice(0, -1);
  const steps = await stepsOfLine(game.variant, before, reply, signal);
  const controls = stepper(steps, 0, (step) => {
    view.step = step;
    render();
  });
  $("line-steps").replaceChildren(controls);
  controls.querySelectorAll("button")[2]?.focus({ preventScroll: true });
});

onPress("hint", async () => {
  Object.assign(view, { isHinted: !view.isHinted, step: undefined });
  if (!view.isHinted) return render();
  await analyse();
  const hint = view.analysis?.reply;
  if (!hint) return;
  const { name, reason } = nameAndReason(hint);
  announce(`Hint: play ${cellName(hint.cell, view.game.variant)}. ${name}: ${reason}`);
});

onPress("undo", () => live.act("/games/{id}/undo"));
onPress("resign", () => confirm("Resign this game?") && live.act("/games/{id}/resign"));
showValues.addEventListener("change", () => run(showValues.checked ? analyse : render));

for (const name of ["invite", "watch"]) {
  onPress(`copy-${name}`, async () => {
    const link = $(`${name}-link`, HTMLInputElement);
    link.select();
    // Over plain HTTP there is no `navigator.clipboard`.
    await (navigator.clipboard?.writeText(link.value) ?? document.execCommand("copy"));
    announce("Copied.");
    $(`copy-${name}`).textContent = "Copied";
    setTimeout(() => ($(`copy-${name}`).textContent = "Copy"), 2_000);
  });
}
