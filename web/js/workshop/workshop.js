// Checks, repairs and downloads a list of patterns.

import { call, isRefusal, latestOnly, pause, send } from "../client/api.js";
import { prefer } from "../play/preferences.js";
import { startGame } from "../play/start.js";
import { announce, onPress, run, whileBusy } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { checkSize, download, onFile, onPressCopy, readText } from "../ui/files.js";
import { Editor } from "./editor.js";
import { clearFindings, isAdded, showErrors, showReport } from "./findings.js";
import { linkTo, listIn } from "./link.js";
import { CodeRun } from "./run/run.js";
import { withoutOutputs } from "./run/source.js";

/** @import { Rulebook } from "#api" */
/** @import { Draft } from "./editor.js" */

const TYPING_PAUSE_MS = 600;
const FORMAT_1 = /^\s*format\s*:/im;

export function mountWorkshop() {
  const workshop = new Workshop();
  return workshop.open.bind(workshop);
}

class Workshop {
  #nextJob = latestOnly();
  #editor = new Editor((event) => run(() => this.#edited(event)));
  #codeRun = new CodeRun(this.#editor, this.#nextJob, (text) =>
    this.#replace({ text, options: {} }),
  );

  constructor() {
    const examples = $("examples", HTMLSelectElement);
    examples.addEventListener(
      "change",
      () => examples.value && run(() => this.#load(examples.value)),
    );
    examples.addEventListener("blur", () => (examples.value = ""));
    onPress("check", () => this.#check());
    $("source").addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run(() => this.#check());
    });
    onPress("try-example", () =>
      this.#replace({ text: $("example").textContent ?? "", options: {} }),
    );
    onFile("open-file", $("workshop"), (file) => run(() => this.#openFile(file)));
    onPress("list-only", () => this.#settle({ list_only: "true" }));
    for (const button of ["marks-swapped", "marks-as-read"]) {
      onPress(button, () => {
        const { computer = "", opponent = "" } = $(button).dataset;
        return this.#settle({ computer, opponent });
      });
    }
    onPress("put-back", () => {
      this.#editor.putBack();
      $("check").focus();
      return this.#check();
    });
    this.#onPressChecked("repair", (rulebook) => this.#repair(rulebook));
    this.#onPressChecked("play-it", play);
    this.#onPressChecked("download-text", async ({ id }) =>
      download("patterns.txt", await this.#text(id)),
    );
    this.#onPressChecked("download-python", async ({ id }) =>
      download("patterns.py", await this.#text(id, "python")),
    );
    this.#onPressChecked("share-list", (rulebook) => this.#share(rulebook));
  }

  /**
   * Opens `#workshop`. With `=ID` or `&list=…`, that list goes in the editor.
   * @param {URLSearchParams} address
   * @param {AbortSignal} signal
   */
  async open(address, signal) {
    const [id, examples] = [address.get("workshop"), $("examples", HTMLSelectElement)];
    const shared = address.get("list");
    history.replaceState(null, "", "#workshop");
    onPressCopy("copy-list", "list-link", signal);
    signal.addEventListener("abort", () => this.#codeRun.stop());
    const listBuiltIns = async () => {
      const { rulebooks } = await call("get", "/rulebooks", { signal });
      examples.append(...rulebooks.map((rulebook) => new Option(rulebook.id)));
    };
    await Promise.all([
      examples.length === 1 && listBuiltIns(),
      shared ? this.#openShared(shared) : id ? this.#load(id) : this.#check(),
    ]);
  }

  /** Uploads the editor's text and shows what the server makes of it. */
  async #check() {
    const [{ text, options }, signal] = [this.#editor.draft, this.#nextJob()];
    if (!text.trim()) return clearFindings();
    try {
      checkSize(new Blob([text]));
      const rulebook = await call("post", "/rulebooks", { content: text, query: options, signal });
      showReport(rulebook, this.#editor);
      return rulebook;
    } catch (error) {
      if (isRefusal(error, "invalid_rulebook")) return showErrors(error.problem, this.#editor);
      if (!signal.aborted) clearFindings();
      throw error;
    }
  }

  /**
   * An answer about the text as it was must not replace, or describe, the text as it is.
   * @param {Event} event
   */
  async #edited(event) {
    const signal = this.#nextJob();
    $("workshop").classList.add("stale");
    const isPaste = event instanceof InputEvent && /^insertFrom(Paste|Drop)/.test(event.inputType);
    // Errors go away as they are corrected, and an option takes effect as it is set.
    const isAwaited = $("remarks").dataset.kind === "error" || event.target !== $("source");
    if (!isPaste && !isAwaited) return;
    if (!isPaste) await pause(TYPING_PAUSE_MS, signal);
    if (!signal.aborted) await this.#check();
  }

  /** @param {Draft} draft */
  #replace(draft) {
    this.#editor.replace(draft);
    $("workshop").classList.add("stale");
    return this.#check();
  }

  /** @param {string} id */
  async #load(id) {
    await this.#replace({ text: await this.#text(id), options: {} });
  }

  /**
   * Options that were set with no list in the editor can only be meant for this one.
   * @param {File} file
   */
  async #openFile(file) {
    const { text, options } = this.#editor.draft;
    const opened = await readText(await withoutOutputs(file));
    await this.#replace({ text: opened, options: text.trim() ? {} : options });
  }

  /** @param {string} packed */
  async #openShared(packed) {
    if (!(await this.#replace({ text: await listIn(packed), options: {} }))) return;
    $("verdict").scrollIntoView({ block: "nearest" });
    $("play-it").focus({ preventScroll: true });
  }

  /**
   * Answers a question that the verdict asked.
   * @param {Record<string, string>} options
   */
  async #settle(options) {
    this.#editor.addOptions(options);
    await this.#check();
    $("verdict").focus();
  }

  /**
   * @param {string} id
   * @param {"text" | "python"} format
   */
  #text(id, format = "text") {
    return send("get", "/rulebooks/{id}", { id, query: { format }, signal: this.#nextJob() });
  }

  /** The format that keeps the marks, numbering and types of what is in the editor. */
  get #ownFormat() {
    return FORMAT_1.test(this.#editor.draft.text) ? "text" : "python";
  }

  /** @param {Rulebook} rulebook */
  async #repair(rulebook) {
    announce("Repairing…");
    const { id } = await call("post", "/rulebooks/{id}/repair", {
      id: rulebook.id,
      signal: this.#nextJob(),
    });
    const text = await this.#text(id, this.#ownFormat);
    const repaired = await this.#replace({ text, options: {} });
    this.#editor.scrollTo(repaired?.rules.find(isAdded)?.line ?? 1);
    $("added-note").hidden = false;
    $("added").scrollIntoView({ block: "nearest" });
    $("added").focus({ preventScroll: true });
  }

  /** @param {Rulebook} rulebook */
  async #share({ id }) {
    const link = $("list-link", HTMLInputElement);
    link.value = await linkTo(await this.#text(id, this.#ownFormat));
    $("sharing-list").hidden = false;
    $("sharing-list").scrollIntoView({ block: "nearest" });
    link.select();
  }

  /**
   * Acts on the text as it is now, which may have been edited since its last check.
   * @param {string} button
   * @param {(rulebook: Rulebook) => Promise<void>} action
   */
  #onPressChecked(button, action) {
    const checkAndAct = async () => {
      const rulebook = await this.#check();
      if (rulebook) await action(rulebook);
    };
    onPress(button, () => whileBusy($(button), checkAndAct));
  }
}

/**
 * Starts a game against a rulebook, on a board that it is meant for.
 * @param {Rulebook} rulebook
 */
function play({ id, boards }) {
  const connect = Number(boards.match(/^connect (\d+)$/)?.[1] ?? 3);
  const side = connect < 5 ? 3 * (connect - 2) : Math.max(15, connect);
  const settings = { opponent: id, variant: `${side},${side},${connect}` };
  prefer(settings);
  return startGame(settings);
}
