// What the server made of a list: its errors, or its rules, warnings and verdict.

import { drawKey, showRules } from "../board/rules.js";
import { announce } from "../ui/alerts.js";
import { $, el } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { showLoss } from "./loss.js";
import { showVerdict } from "./verdict.js";

/** @import { Problem, Rulebook } from "#api" */
/** @import { Editor } from "./editor.js" */

/**
 * @typedef {object} Remark
 * @property {number} line
 * @property {number} [column]
 * @property {number | null} [notebook_cell] Then `line` counts within that cell.
 * @property {string} detail
 */

const MOST_REMARKS = 100;
/** How a Python list's comment marks a rule that a repair inserted. */
const NEW = /^NEW: /;

/** @param {Rulebook["rules"][number]} rule */
export function isAdded({ added, reason }) {
  return added || NEW.test(reason);
}

/** @returns {undefined} */
export function clearFindings() {
  $("report").hidden = $("draft").hidden = $("remarks").hidden = $("ran").hidden = true;
  $("sharing-list").hidden = $("added-note").hidden = $("program").hidden = true;
  $("remarks").dataset.kind = "";
  $("primer").hidden = false;
  $("workshop").classList.remove("stale");
}

/**
 * @param {Partial<Problem>} problem
 * @param {Editor} editor
 * @returns {undefined}
 */
export function showErrors({ errors, error_count, call: suggested }, editor) {
  clearFindings();
  $("primer").hidden = true;
  if (suggested) {
    $("program").hidden = false;
    announce("This is a program. Run it to have its bot judged.");
    return;
  }
  const title = showRemarks("error", errors ?? [], error_count ?? 0, editor);
  editor.markLines(linesOf(errors ?? [], "error"));
  announce(`The list has ${title}.`);
}

/**
 * @param {Rulebook} rulebook
 * @param {Editor} editor
 */
export function showReport(rulebook, editor) {
  const { warnings, warning_count, read_as: readAs } = rulebook;
  const rules = rulebook.rules.map((rule) => ({
    ...rule,
    added: isAdded(rule),
    reason: rule.reason.replace(NEW, ""),
  }));
  const added = rules.filter((rule) => rule.added);
  clearFindings();
  $("primer").hidden = true;
  $("report").hidden = $("draft").hidden = false;
  // The verdict says this, with the buttons that answer it.
  const listed = warnings.filter(({ code }) => code !== "code_not_run");
  const total = warning_count - warnings.length + listed.length;
  const title = showRemarks("warning", listed, total, editor);
  editor.markLines([...linesOf(added, "added"), ...linesOf(listed, "warning")]);
  $("read-as").textContent =
    `Read with “${readAs.computer}” as the computer, “${readAs.opponent}” as its opponent, ` +
    `“${readAs.blank}” as a blank, “${readAs.any}” as anything, and cells from ${readAs.base}.`;
  showRules($("draft-rules"), { rules, warnings }, { withReasons: true });
  $("draft-key").replaceChildren(...drawKey());
  $("added").hidden = added.length === 0;
  $("added-title").textContent = `The repair added ${count(added.length, "rule")}`;
  showRules($("added-rules"), { rules: added, warnings: [] }, { withReasons: true });
  showVerdict(rulebook, "list_only" in editor.draft.options);
  showLoss(rulebook);
  announce(`${$("verdict-title").textContent}. ${$("verdict-detail").textContent} ${title}.`);
}

/**
 * @param {"error" | "warning"} kind
 * @param {Remark[]} remarks
 * @param {number} total
 * @param {Editor} editor
 */
function showRemarks(kind, remarks, total, editor) {
  const items = remarks.slice(0, MOST_REMARKS).map(({ line, column, notebook_cell, detail }) => {
    const place = notebook_cell
      ? el("b", {}, `Cell ${notebook_cell}, line ${line}`)
      : el("button", {}, `Line ${line}${column ? `:${column}` : ""}`);
    if (!notebook_cell) place.addEventListener("click", () => editor.goTo(line, column));
    const words = detail.split(/`([^`]+)`/).map((part, i) => (i % 2 ? el("code", {}, part) : part));
    return el("li", { class: kind }, place, el("span", {}, ...words));
  });
  const title = count(Math.max(total, items.length), kind);
  $("remarks").hidden = items.length === 0;
  $("remarks").dataset.kind = kind;
  $("remarks-title").textContent =
    total > items.length ? `${title}, the first ${items.length}` : title;
  $("remark-list").replaceChildren(...items);
  return title;
}

/**
 * The editor holds a notebook as its JSON, where a cell's lines are not the text's.
 * @param {Omit<Remark, "detail">[]} places
 * @param {string} kind
 */
function linesOf(places, kind) {
  return places.filter((place) => !place.notebook_cell).map(({ line }) => ({ line, kind }));
}
