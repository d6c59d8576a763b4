// The text of a rulebook, with line numbers, and the options that say how to read it.

import { $, el } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @typedef {{ text: string, options: Record<string, string> }} Draft */

const MOST_BYTES = 1 << 20;
const MOST_KEPT = 10;

const source = $("source", HTMLTextAreaElement);
const options = $("options", HTMLFormElement);
/** @type {Draft[]} What files, built-ins and repairs have replaced. */
const replaced = recall("replaced")[0] ?? [];

/** @returns {Draft} */
export function draft() {
  const given = [...new FormData(options)].filter(([, value]) => value !== "");
  return { text: source.value, options: Object.fromEntries(given.map(([k, v]) => [k, `${v}`])) };
}

/**
 * Puts other text in the editor, and keeps what was there for {@link putBack}.
 * @param {string} text
 */
export function replaceText(text) {
  const old = draft();
  if (old.text.trim() && old.text !== text) replaced.push(old);
  setDraft({ text, options: {} });
}

export function putBack() {
  setDraft(replaced.pop() ?? draft());
}

/** @param {Draft} next */
function setDraft(next) {
  remember("replaced", replaced.slice(-MOST_KEPT));
  $("put-back").hidden = replaced.length === 0;
  source.value = next.text;
  source.scrollTo(0, 0);
  for (const input of options.querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = input.name in next.options;
    else input.value = next.options[input.name] ?? "";
  }
  edited();
}

/**
 * Colours the lines that the server had something to say about.
 * @param {{ line: number, kind: string }[]} marks
 */
export function markLines(marks) {
  const bars = marks.map(({ line, kind }) => {
    const bar = el("div", { class: kind });
    bar.style.setProperty("--line", `${line}`);
    return bar;
  });
  $("line-marks").replaceChildren(...bars);
}

/**
 * Puts the caret at a place in the text. Both count from 1.
 * @param {number} line
 * @param {number} column In characters, of which an emoji is one.
 */
export function goTo(line, column = 1) {
  const lines = source.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const caret = start + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
  source.setSelectionRange(caret, caret);
  source.focus();
  source.scrollTop = (line - 4) * parseFloat(getComputedStyle(source).lineHeight);
}

/**
 * Refuses what the server would, which may hang up on a large body before it can say why.
 * @param {Blob} content
 */
export function checkSize({ size }) {
  if (size > MOST_BYTES) throw new Error("That is over 1 MiB, the most that a rulebook may hold.");
}

/**
 * Reads a file as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252.
 * @param {File} file
 */
export async function readText(file) {
  checkSize(file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [a, b] = bytes;
  const wide = a === 0xff || b === 0 ? "utf-16le" : a === 0xfe || a === 0 ? "utf-16be" : null;
  let text;
  try {
    text = new TextDecoder(wide ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  if (text.includes("\0")) throw new Error(`${file.name} is not text. Save it as text or CSV.`);
  return text;
}

function edited() {
  $("line-numbers").textContent = source.value
    .split("\n")
    .map((_, index) => index + 1)
    .join("\n");
  markLines([]);
  remember("draft", draft());
}

source.addEventListener("input", edited);
options.addEventListener("input", edited);
options.addEventListener("submit", (event) => event.preventDefault());
source.addEventListener("scroll", () => {
  $("editor").style.setProperty("--scrolled", `${source.scrollTop}px`);
});
setDraft(recall("draft")[0] ?? draft());
