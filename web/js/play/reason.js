// The card that says why the move on show was played, or what was wrong with it.

import { cellName, isTicTacToe, markAt } from "../board/cells.js";
import { drawEffectKey } from "../board/effect.js";
import { drawGrid } from "../board/rules.js";
import { onPress } from "../ui/alerts.js";
import { $, el, setChildren, setText, show } from "../ui/dom.js";
import { count, FOULS, rulebookName } from "../ui/words.js";
import { VERDICTS } from "./review.js";
import { lineOf, mistakeOnShow } from "./scene.js";

/** @import { Effect, Game, Reply, ReviewedMove, Variant } from "#api" */
/** @import { Line, Viewer } from "./viewer.js" */

/**
 * @typedef {object} Explanation
 * @property {string} [headline] Which move it is about.
 * @property {string} [name]
 * @property {string} reason
 * @property {string} [footnote]
 * @property {string} [tone]
 * @property {Pick<Reply, "cell" | "mark" | "pattern">} [drawn]
 * @property {Effect} [effect]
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

  viewer.watch(() => {
    const { game, isPresent, isOver, ply } = viewer;
    const explanation = explanationOf(viewer);
    const { line, tone, reason } = explanation;
    show($("explanation"), reason || explanation.headline);
    $("explanation").dataset.tone = tone ?? "";
    setChildren($("why"), drawExplanation(explanation, game.variant));
    show($("line"), viewer.line || (line && line.cells.length > 1));
    setText(
      $("line"),
      viewer.line ? "Back to the game" : `Step through ${line?.isWin ? "the win" : "its plan"}`,
    );
    show($("to-present"), !isOver && !isPresent && !viewer.line);
    show($("to-turning-point"), isPresent && turningPoint() && turningPoint() !== ply);
  });
}

/**
 * @param {Viewer} viewer
 * @returns {Explanation}
 */
export function explanationOf(viewer) {
  const { game, line, hint, reply, reviewed, effect, ply } = viewer;
  const { setup } = game;
  const place = (/** @type {number} */ cell) => cellName(cell, game.variant);
  if (line) {
    const move = `${markAt(line.from + line.shown - 1, setup)} plays ${place(line.cells[line.shown - 1] ?? 0)}`;
    const wins = line.isWin && line.shown === line.cells.length;
    return { headline: "What could follow", reason: `${move}${wins ? " and wins" : ""}.` };
  }
  if (viewer.foul)
    return ofFoul(viewer.foul, viewer.isOver ? "lost by playing" : "may not play", game.variant);
  if (hint)
    return {
      headline: `Hint: play ${place(hint.cell)}`,
      ...ofReply(hint, ply, effect),
      tone: "good",
    };
  const [cell, mistake] = [game.moves[ply - 1], mistakeOnShow(viewer)];
  const headline = cell ? `${markAt(ply - 1, setup)} played ${place(cell)}` : "";
  if (game.opening?.actor) return { reason: "" };
  if (mistake) return { headline, ...ofMistake(mistake, game.variant) };
  if (reply) {
    const explanation = { headline, ...ofReply(reply, ply - 1, effect) };
    // The play that a puzzle's defender expects is its solution.
    return viewer.isUnsolved ? { ...explanation, line: undefined } : explanation;
  }
  if (reviewed?.pattern || effect) {
    const [name, reason] = [reviewed?.pattern?.name, effect?.text || reviewed?.pattern?.reason];
    const footnote = reviewed?.comment ?? undefined;
    return {
      headline,
      name,
      reason: reason ?? "",
      footnote,
      drawn: reviewed,
      effect,
      tone: "pattern",
    };
  }
  if (reviewed?.comment) return { headline, reason: reviewed.comment };
  if (viewer.isPresent && !viewer.isOver) return { reason: introduction(viewer) };
  if (cell) return { headline, reason: "" };
  return {
    reason: `${setup ? "This position was set up" : "The board is empty"}, and ${markAt(0, setup)} is to move.`,
  };
}

/**
 * @param {Game["forbidden"][number]} foul
 * @param {string} deed Such as "may not play".
 * @param {Variant} variant
 */
export function ofFoul({ cell, kind }, deed, variant) {
  const { name, what } = FOULS[kind];
  const reason = `With the ringed stones it would make ${what}, which Renju forbids to X.`;
  return { headline: `X ${deed} ${cellName(cell, variant)}`, name, reason, tone: "bad" };
}

/**
 * @param {Reply} reply
 * @param {number} from How many moves came before it.
 * @param {Effect | undefined} effect
 */
function ofReply(reply, from, effect) {
  const { pattern, search } = reply;
  const { name, reason } =
    pattern ??
    (search
      ? { name: "no pattern", reason: "It makes no shape that has a name." }
      : { name: "no rule", reason: "No rule matched, so the cell was picked at random." });
  const line = search ? { from, cells: search.line, isWin: search.forced_win } : undefined;
  // A rule that chose the move gives the reason. After a search it only names the move.
  const words = (search && effect?.text) || reason;
  const footnote = [howChosen(reply), !search && effect?.text].filter(Boolean).join(" ");
  return { name, reason: words, footnote, drawn: reply, effect, line, tone: "pattern" };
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
 * The comment says why the better move is better, so the footnote only points to it.
 * @param {ReviewedMove} move
 * @param {Variant} variant
 */
export function ofMistake(move, variant) {
  const { verdict, comment, better } = move;
  return {
    name: VERDICTS[verdict]?.name ?? verdict,
    reason: comment ?? "",
    footnote: better ? `Better, in green: ${cellName(better.cell, variant)}.` : "",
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
  if (live.isGone || live.seat?.isImported) return "";
  if (!live.seat) return `You are watching. ${goal}`;
  if (puzzle || status === "waiting") return "";
  if (opponent === "human") return moves.length < 2 ? `You play ${game.you}. ${goal}` : "";
  return `${goal} Make a move: the pattern behind the reply lights up, and is explained here.`;
}

/**
 * @param {Explanation} explanation
 * @param {Variant} variant
 */
export function drawExplanation({ headline, name, reason, footnote, drawn, effect }, variant) {
  const words = el("div", {});
  if (headline) words.append(el("p", { class: "eyebrow" }, headline));
  if (name) words.append(el("h2", { class: "name" }, name));
  if (reason) words.append(el("p", { class: "reason" }, reason));
  if (effect?.text) words.append(drawEffectKey(effect));
  if (footnote) words.append(el("p", { class: "footnote" }, footnote));
  if (!drawn?.pattern || !isTicTacToe(variant)) return [words];
  return [words, drawGrid(drawn.pattern.shape.join(""), drawn.cell, drawn.mark)];
}
