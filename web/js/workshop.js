// Checks, repairs and downloads a list of patterns.

import { call, isRefusal, send } from "./api.js";
import { $, announce, complain, count, el, enable, latestOnly, onPress, run } from "./dom.js";
import { checkSize, draft, goTo, markLines, putBack, readText, replaceText } from "./editor.js";
import { startGame } from "./play.js";
import { showRules } from "./rules.js";
import { variantFor } from "./setup.js";
import { showVerdict } from "./verdict.js";

/** @import { Rulebook } from "./types.js" */
/** @typedef {{ kind: string, line: number, column?: number, detail: string }} Remark */

const MOST_REMARKS = 100;

const nextJob = latestOnly();
const examples = $("examples", HTMLSelectElement);
const picker = $("file", HTMLInputElement);

/**
 * Opens `#workshop`, or `#workshop=ID` with that rulebook in the editor.
 * @param {URLSearchParams} address
 * @param {AbortSignal} signal
 */
export async function openWorkshop(address, signal) {
  const id = address.get("workshop");
  history.replaceState(null, "", "#workshop");
  const { rulebooks } = await call("get", "/rulebooks", { signal });
  examples.length = 1;
  examples.append(...rulebooks.map((rulebook) => new Option(rulebook.id)));
  await (id ? load(id, nextJob()) : draft().text.trim() && check());
}

/** Uploads the editor's text and shows what the server makes of it, unless it is unreadable. */
async function check() {
  const [{ text, options }, signal] = [draft(), nextJob()];
  checkSize(new Blob([text]));
  try {
    const rulebook = await call("post", "/rulebooks", { text, query: options, signal });
    await showReport(rulebook, signal);
    return rulebook;
  } catch (error) {
    if (!isRefusal(error, "invalid_rulebook")) throw error;
    $("report").hidden = $("draft").hidden = $("primer").hidden = true;
    const { errors, error_count } = error.problem;
    const remarks = (errors ?? []).map((each) => ({ ...each, kind: "error" }));
    const title = count(error_count ?? remarks.length, "error");
    showRemarks(title, remarks, error_count ?? 0);
    announce(`The list has ${title}.`);
    return undefined;
  }
}

/**
 * @param {Rulebook} rulebook
 * @param {AbortSignal} signal
 */
async function showReport(rulebook, signal) {
  const { warnings, rules, read_as: readAs } = rulebook;
  const remarks = warnings.map((warning) => ({ ...warning, kind: "warning" }));
  const title = count(remarks.length, "warning");
  showRemarks(title, remarks, remarks.length);
  const added = rules.filter((rule) => rule.added).map(({ line }) => ({ line, kind: "added" }));
  markLines([...added, ...remarks]);
  $("read-as").textContent =
    `Read with “${readAs.computer}” as the computer, “${readAs.opponent}” as its opponent, ` +
    `“${readAs.blank}” as a blank, “${readAs.any}” as anything, and cells from ${readAs.base}.`;
  showRules($("draft-rules"), rulebook, { withReasons: true });
  $("report").hidden = $("draft").hidden = false;
  $("primer").hidden = true;
  $("workshop").classList.remove("stale");
  await showVerdict(rulebook, signal);
  announce(`${$("verdict-title").textContent}. ${$("verdict-detail").textContent} ${title}.`);
}

/**
 * @param {string} title
 * @param {Remark[]} remarks
 * @param {number} total
 */
function showRemarks(title, remarks, total) {
  const items = remarks.slice(0, MOST_REMARKS).map(({ kind, line, column, detail }) => {
    const place = el("button", {}, `Line ${line}${column ? `:${column}` : ""}`);
    place.addEventListener("click", () => goTo(line, column));
    const words = detail.split(/`([^`]+)`/).map((part, i) => (i % 2 ? el("code", {}, part) : part));
    return el("li", { class: kind }, place, el("span", {}, ...words));
  });
  $("remarks").hidden = items.length === 0;
  $("remarks-title").textContent =
    total > items.length ? `${title}, the first ${items.length}` : title;
  $("remark-list").replaceChildren(...items);
  markLines(remarks);
}

/** @param {string} text */
async function replace(text) {
  replaceText(text);
  $("workshop").classList.add("stale");
  await check();
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function load(id, signal) {
  await replace(await send("get", "/rulebooks/{id}", { id, accept: "text/plain", signal }));
}

/**
 * Acts on the text as it is now, which may have been edited since its last check.
 * @param {string} button
 * @param {(rulebook: Rulebook, signal: AbortSignal) => Promise<void>} action
 */
function onPressChecked(button, action) {
  onPress(button, async () => {
    enable($(button), false);
    try {
      const rulebook = await check();
      if (rulebook) await action(rulebook, nextJob());
    } finally {
      enable($(button), true);
    }
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (file) await replace(await readText(file));
}

onPress("check", check);
onPress("try-example", () => replace($("example").textContent ?? ""));
onPress("open-file", () => picker.click());
onPress("put-back", async () => {
  putBack();
  $("check").focus();
  await check();
});

onPressChecked("repair", async ({ id }, signal) => {
  announce("Repairing…");
  await load((await call("post", "/rulebooks/{id}/repair", { id, signal })).id, signal);
  $("play-it").focus();
});
onPressChecked("play-it", (rulebook) =>
  startGame({ opponent: rulebook.id, variant: variantFor(rulebook) }, "X"),
);
onPressChecked("download-text", async ({ id }, signal) => {
  const text = await send("get", "/rulebooks/{id}", { id, accept: "text/plain", signal });
  download("patterns.txt", text);
});
onPressChecked("download-python", async ({ id }, signal) => {
  const text = await send("get", "/rulebooks/{id}", { id, query: { format: "python" }, signal });
  download("patterns.py", text);
});

examples.addEventListener(
  "change",
  () => examples.value && run(() => load(examples.value, nextJob())),
);
examples.addEventListener("blur", () => (examples.value = ""));
picker.addEventListener("change", async () => {
  await run(() => openFile(picker.files?.[0]));
  picker.value = "";
});

$("compose").addEventListener("input", (event) => {
  // An answer about the text as it was must not replace, or describe, the text as it is.
  nextJob();
  $("workshop").classList.add("stale");
  const isPaste = event instanceof InputEvent && /^insertFrom(Paste|Drop)/.test(event.inputType);
  if (isPaste) check().catch(complain);
});
$("source").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run(check);
});
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  document.addEventListener(type, (event) => {
    if ($("workshop").hidden || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") run(() => openFile(event.dataTransfer?.files[0]));
  });
}
