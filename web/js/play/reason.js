// The card that says why the move on show was played, or what was wrong with it.

import { cellName, isTicTacToe, markAt } from "../board/cells.js";
import { drawGrid } from "../board/rules.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, el, setChildren, setText, show } from "../ui/dom.js";
import { count, FOULS, rulebookName } from "../ui/words.js";
import { VERDICTS } from "./review.js";
import { lineOf, mistakeOnShow } from "./scene.js";
import { sameOpponent, startGame } from "./start.js";

/** @import { Reply, ReviewedMove, Variant } from "#api" */
/** @import { Line, Viewer } from "./viewer.js" */

/**
 * @typedef {object} Explanation
 * @property {string} [headline] Which move it is about.
 * @property {string} [name]
 * @property {string} reason
 * @property {string} [footnote]
 * @property {string} [tone]
 * @property {Pick<Reply, "cell" | "mark" | "pattern">} [drawn]
 * @property {Line} [line] Play that bears it out.
 */

/** @param {Viewer} viewer */
export function showReason(viewer) {
  const { signal } = viewer;
  const explore = () => {
    const { line } = explanationOf(viewer);
    if (viewer.line) viewer.goTo(viewer.ply);
    else if (line) viewer.explore(line);
  };
  const turningPoint = () => viewer.insights.review.value?.turning_point;
  onPress("line", explore, signal);
  onPress("to-present", () => viewer.goTo(viewer.game.moves.length), signal);
  onPress("to-turning-point", () => viewer.goTo(turningPoint() ?? viewer.ply), signal);
  onPress("try-again", () => whileBusy($("try-again"), () => tryAgain(viewer)), signal);

  viewer.watch(() => {
    const { game, isPresent, isOver, ply } = viewer;
    const explanation = explanationOf(viewer);
    const { line, tone, reason } = explanation;
    show($("explanation"), reason || explanation.headline);
    $("explanation").dataset.tone = tone ?? "";
    setChildren($("why"), draw(explanation, game.variant));
    show($("line"), viewer.line || (line && line.cells.length > 1));
    setText(
      $("line"),
      viewer.line ? "Back to the game" : `Step through ${line?.isWin ? "the win" : "its plan"}`,
    );
    show($("to-present"), !isOver && !isPresent && !viewer.line);
    show($("to-turning-point"), isPresent && turningPoint() && turningPoint() !== ply);
    const isWorthRetrying = !isPresent || mistakeOnShow(viewer);
    const allowsRetry = viewer.allowsReview || viewer.live.isCopy;
    show($("try-again"), allowsRetry && !game.puzzle && !viewer.line && isWorthRetrying);
  });
}

/**
 * @param {Viewer} viewer
 * @returns {Explanation}
 */
export function explanationOf(viewer) {
  const { game, line, hint, reply, reviewed, ply } = viewer;
  const name = (/** @type {number} */ cell) => cellName(cell, game.variant);
  if (line) {
    const move = `${markAt(line.from + line.shown - 1)} plays ${name(line.cells[line.shown - 1] ?? 0)}`;
    const wins = line.isWin && line.shown === line.cells.length;
    return { headline: "What could follow", reason: `${move}${wins ? " and wins" : ""}.` };
  }
  if (viewer.foul) {
    const { name: foul, what } = FOULS[viewer.foul.kind];
    const reason = `With the ringed stones it would make ${what}, which Renju forbids to X.`;
    return {
      headline: `X may not play ${name(viewer.foul.cell)}`,
      name: foul,
      reason,
      tone: "bad",
    };
  }
  if (hint)
    return { headline: `Hint: play ${name(hint.cell)}`, ...ofReply(hint, ply), tone: "good" };
  const [cell, mistake] = [game.moves[ply - 1], mistakeOnShow(viewer)];
  const headline = cell ? `${markAt(ply - 1)} played ${name(cell)}` : "";
  if (game.opening?.actor) return { reason: "" };
  if (mistake) return { headline, ...ofMistake(mistake, game.variant) };
  if (reply) {
    const explanation = { headline, ...ofReply(reply, ply - 1) };
    // The play that a puzzle's defender expects is its solution.
    return game.puzzle?.state === "solving" ? { ...explanation, line: undefined } : explanation;
  }
  if (reviewed?.pattern) {
    const footnote = reviewed.comment ?? undefined;
    return { headline, ...reviewed.pattern, footnote, drawn: reviewed, tone: "pattern" };
  }
  if (reviewed?.comment) return { headline, reason: reviewed.comment };
  if (viewer.isPresent && !viewer.isOver) return { reason: introduction(viewer) };
  return cell ? { headline, reason: "" } : { reason: "The board is empty, and X is to move." };
}

/**
 * @param {Reply} reply
 * @param {number} from How many moves came before it.
 */
function ofReply(reply, from) {
  const { pattern, search } = reply;
  const { name, reason } =
    pattern ??
    (search
      ? { name: "no pattern", reason: "It makes no shape that has a name." }
      : { name: "no rule", reason: "No rule matched, so the cell was picked at random." });
  const line = search ? { from, cells: search.line, isWin: search.forced_win } : undefined;
  return { name, reason, footnote: howChosen(reply), drawn: reply, line, tone: "pattern" };
}

/** @param {Reply} reply */
function howChosen({ pattern, search }) {
  if (search?.depth === 0 || search?.nodes === 0)
    return "Chosen by the engine at a glance, without looking ahead.";
  if (search) {
    const effort = `${count(search.depth, "move")} deep, ${count(search.nodes, "position")}`;
    return `Chosen by looking ahead: ${effort}.${search.forced_win ? " The win is proved." : ""}`;
  }
  if (!pattern) return "";
  return `Rule ${pattern.source.rule} of ${rulebookName(pattern.source.rulebook)} was the first to match.`;
}

/**
 * @param {ReviewedMove} move
 * @param {Variant} variant
 */
function ofMistake(move, variant) {
  const { verdict, comment, better } = move;
  const why = better?.pattern ? ` (${better.pattern.name}). ${better.pattern.reason}` : ".";
  return {
    name: VERDICTS[verdict]?.name ?? verdict,
    reason: comment ?? "",
    footnote: better ? `Better, in green: ${cellName(better.cell, variant)}${why}` : "",
    line: lineOf(move),
    tone: "bad",
  };
}

/** @param {Viewer} viewer */
function introduction({ game, live }) {
  const { variant, opponent, puzzle, status, moves } = game;
  const renju =
    variant.rule === "renju"
      ? " X may not make six, two fours or two open threes: such points get a cross."
      : "";
  const goal = `${variant.exact ? "Exactly " : ""}${variant.connect} in a row wins.${renju}`;
  if (live.isGone) return "";
  if (!live.seat) return `You are watching. ${goal}`;
  if (puzzle || status === "waiting") return "";
  if (opponent === "human") return moves.length < 2 ? `You play ${live.seat.mark}. ${goal}` : "";
  return `${goal} Make a move: the pattern behind the reply lights up, and is explained here.`;
}

/**
 * @param {Explanation} explanation
 * @param {Variant} variant
 */
function draw({ headline, name, reason, footnote, drawn }, variant) {
  const words = el("div", {});
  if (headline) words.append(el("p", { class: "eyebrow" }, headline));
  if (name) words.append(el("h2", { class: "name" }, name));
  if (reason) words.append(el("p", { class: "reason" }, reason));
  if (footnote) words.append(el("p", { class: "footnote" }, footnote));
  if (!drawn?.pattern || !isTicTacToe(variant)) return [words];
  return [words, drawGrid(drawn.pattern.shape.join(""), drawn.cell, drawn.mark)];
}

/**
 * A new game from the move on show: one's own move is played again, and the other side's answered.
 * @param {Viewer} viewer
 */
function tryAgain({ game, live, ply }) {
  const mark = live.seat && !live.seat.isImported ? live.seat.mark : markAt(Math.max(ply - 1, 0));
  const kept = ply > 0 && markAt(ply - 1) === mark ? ply - 1 : ply;
  return startGame({ ...sameOpponent(game, mark), moves: game.moves.slice(0, kept) });
}
