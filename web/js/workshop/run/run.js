// "Run my code": proves the program in the editor, which runs in this browser and nowhere else.

import { announce, onPress, run } from "../../ui/alerts.js";
import { $, setText, show } from "../../ui/dom.js";
import { clearFindings } from "../findings.js";
import { Adapter } from "./adapter.js";
import { Kit } from "./kit.js";
import { showCandidates, showFailure, showList, showProof, showWords } from "./outcome.js";
import { prove } from "./proof.js";
import { readSource } from "./source.js";

/** @import { Editor } from "../editor.js" */

const PROGRESS_MS = 200;
const DEFAULT_SECONDS = 30;
/** How an empty string is typed, since an empty field says nothing. */
const EMPTY = /^(""|'')$/;

export class CodeRun {
  #form = $("run-form", HTMLFormElement);
  #stop = new AbortController();
  #editor;
  #nextJob;
  #openList;

  /**
   * @param {Editor} editor
   * @param {() => AbortSignal} nextJob Its signal says that the Workshop has moved on.
   * @param {(text: string) => unknown} openList Opens the list that a call gave.
   */
  constructor(editor, nextJob, openList) {
    this.#editor = editor;
    this.#nextJob = nextJob;
    this.#openList = openList;
    for (const button of ["run-code", "run-unproved", "run-unread"]) {
      onPress(button, () => this.#run());
    }
    onPress("stop-code", () => this.#stop.abort());
    // The call belongs to the text, as the notation does.
    $("options").addEventListener("reset", () => this.#form.reset());
    this.#form.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) run(() => this.#run());
    });
  }

  /** Ends the run, if there is one. */
  stop() {
    this.#stop.abort();
  }

  /** @param {object} [request] The call and the marks, where they are not the forms'. */
  async #run(request) {
    const { text, options } = this.#editor.draft;
    if (!text.trim()) throw new Error("Paste your code, or open its file, first.");
    if (!this.#form.checkValidity()) $("calling", HTMLDetailsElement).open = true;
    if (!this.#form.reportValidity()) return;
    const { call = "auto", setup, seat, language, seconds = DEFAULT_SECONDS } = this.#fields;
    const { computer, opponent, blank, base } = options;
    if (setup && call === "auto") throw new Error("With a setup, give the call too.");
    const notation = {
      computer,
      opponent,
      blank: blank?.replace(EMPTY, ""),
      base: base ? Number(base) : undefined,
    };
    const [choice, source] = [
      request ?? { call, setup, seat, ...notation },
      readSource(text, language),
    ];

    const [job, stop] = [this.#nextJob(), (this.#stop = new AbortController())];
    const signal = AbortSignal.any([job, stop.signal]);
    let stage = "Starting";
    const ticker = setInterval(() => setText($("ran-detail"), `${stage}…`), PROGRESS_MS);
    /** @type {Adapter | undefined} */
    let adapter;
    this.#begin();
    try {
      const kit = await Kit.fetch(signal);
      const isPython = source.language === "python";
      $("ran-where").textContent = isPython
        ? `Python runs in your browser, with Pyodide from ${kit.pyodide}`
        : "JavaScript runs in your browser.";
      stage = isPython ? "Loading Python and your code" : "Loading your code";
      adapter = new Adapter(kit, source, Number(seconds), signal);
      this.#show(await prove(adapter, choice, (words) => (stage = words), signal), adapter);
    } catch (error) {
      // A later run has the card now.
      if (stop !== this.#stop) return;
      const place = adapter?.doing ? ` Your code had got to: ${adapter.doing}.` : "";
      if (signal.aborted) showWords("", "Stopped", `Nothing was proved.${place}`);
      else showFailure(error instanceof Error ? error.message : `${error}`);
    } finally {
      clearInterval(ticker);
      stop.abort();
      if (stop === this.#stop) this.#end(job.aborted);
    }
  }

  /** @returns {Partial<Record<string, string>>} Those that are filled in. */
  get #fields() {
    const all = [...new FormData(this.#form)].map(([name, value]) => [name, `${value}`.trim()]);
    return Object.fromEntries(all.filter(([, value]) => value));
  }

  /**
   * @param {import("./proof.js").Outcome} outcome
   * @param {Adapter} adapter
   */
  #show(outcome, { failed, abandoned }) {
    if ("proof" in outcome) return showProof(outcome.proof);
    if ("ambiguous" in outcome) return showCandidates(outcome.ambiguous, (it) => this.#run(it));
    const { error, list, random } = outcome;
    if (!list) return showFailure(error, [...failed, ...abandoned]);
    const doubts = [...failed, ...(random ? ["It drew random numbers as it made the list."] : [])];
    showList(error, doubts, () => this.#openList(list));
  }

  #begin() {
    clearFindings();
    this.#editor.markLines([]);
    $("primer").hidden = true;
    $("ran").hidden = $("stop-row").hidden = false;
    $("ran-where").textContent = "";
    showWords("", "Running your code", "Starting…");
    $("ran").scrollIntoView({ block: "nearest" });
    $("stop-code").focus({ preventScroll: true });
  }

  /** @param {boolean} isBusyElsewhere Whether the author is typing, say, and must not be moved. */
  #end(isBusyElsewhere) {
    show($("stop-row"), false);
    if (isBusyElsewhere) return;
    $("ran").scrollIntoView({ block: "nearest" });
    announce(`${$("ran-title").textContent}. ${$("ran-detail").textContent}`);
  }
}
