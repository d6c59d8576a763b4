// The text of a rulebook, with line numbers, and the options that say how to read it.

import { recall, remember } from "../client/storage.js";
import { $, el } from "../ui/dom.js";

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {Record<string, string>} options They belong to this text, and go when it does.
 */

const MOST_KEPT = 10;

export class Editor {
  #source = $("source", HTMLTextAreaElement);
  #options = $("options", HTMLFormElement);
  /** @type {Draft[]} What files, built-ins and repairs have replaced. */
  #replaced = recallOwn("replaced") ?? [];

  /** @param {(event: Event) => void} onEdit */
  constructor(onEdit) {
    for (const field of [this.#source, this.#options]) {
      field.addEventListener("input", (event) => {
        this.#changed();
        onEdit(event);
      });
    }
    this.#source.addEventListener("beforeinput", () => {
      const { value, selectionStart, selectionEnd } = this.#source;
      const isReplaced = value.trim() && selectionEnd - selectionStart >= value.trim().length;
      if (isReplaced) this.#options.reset();
    });
    this.#options.addEventListener("submit", (event) => event.preventDefault());
    this.#source.addEventListener("scroll", () => {
      $("editor").style.setProperty("--scrolled", `${this.#source.scrollTop}px`);
    });
    this.#set(recallOwn("draft") ?? this.draft);
  }

  /** @returns {Draft} */
  get draft() {
    const given = [...new FormData(this.#options)].filter(([, value]) => value !== "");
    const options = Object.fromEntries(given.map(([name, value]) => [name, `${value}`]));
    return { text: this.#source.value, options };
  }

  /**
   * Puts another draft in the editor, and keeps what was there for {@link putBack}.
   * @param {Draft} next
   */
  replace(next) {
    const old = this.draft;
    if (old.text.trim() && old.text !== next.text) this.#replaced.push(old);
    if (old.text.trim()) this.#options.reset();
    this.#set(next);
  }

  /** @param {Record<string, string>} options */
  addOptions(options) {
    const { draft } = this;
    this.#set({ ...draft, options: { ...draft.options, ...options } });
  }

  putBack() {
    const back = this.#replaced.pop() ?? this.draft;
    this.#options.reset();
    this.#set(back);
  }

  /**
   * Colours the lines that the server had something to say about.
   * @param {{ line: number, kind: string }[]} marks
   */
  markLines(marks) {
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
  goTo(line, column = 1) {
    const lines = this.#source.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const caret = start + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
    this.#source.setSelectionRange(caret, caret);
    this.#source.focus();
    this.scrollTo(line);
  }

  /** @param {number} line */
  scrollTo(line) {
    this.#source.scrollTop = (line - 4) * parseFloat(getComputedStyle(this.#source).lineHeight);
  }

  /** @param {Draft} draft */
  #set({ text, options }) {
    rememberOwn("replaced", this.#replaced.slice(-MOST_KEPT));
    $("put-back").hidden = this.#replaced.length === 0;
    this.#source.value = text;
    this.#source.scrollTo(0, 0);
    for (const input of this.#options.querySelectorAll("input")) {
      if (input.type === "checkbox") input.checked = input.name in options;
      else input.value = options[input.name] ?? "";
    }
    // Options change the verdict, so they are never in force unseen.
    if (Object.keys(options).length > 0) $("notation", HTMLDetailsElement).open = true;
    this.#changed();
  }

  #changed() {
    const { draft } = this;
    const numbers = draft.text.split("\n").map((_, index) => index + 1);
    $("line-numbers").textContent = numbers.join("\n");
    const { length } = Object.keys(draft.options);
    $("options-set").textContent = length > 0 ? `${length} set` : "";
    this.markLines([]);
    rememberOwn("draft", draft);
  }
}

/**
 * Each tab keeps its own draft, and a new tab starts from the last one written.
 * @param {string} key
 */
function recallOwn(key) {
  return recall(key, "sessionStorage") ?? recall(key);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function rememberOwn(key, value) {
  remember(key, value, "sessionStorage");
  remember(key, value);
}
