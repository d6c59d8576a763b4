// Text on its way out of the page, or into it.

import { announce, onPress } from "./alerts.js";
import { $, el } from "./dom.js";

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} button
 * @param {string} field The input whose text the button copies.
 * @param {AbortSignal} signal
 */
export function onPressCopy(button, field, signal) {
  const copy = async () => {
    const input = $(field, HTMLInputElement);
    input.select();
    // Over plain HTTP there is no `navigator.clipboard`.
    await (navigator.clipboard?.writeText(input.value) ?? document.execCommand("copy"));
    announce("Copied.");
    $(button).textContent = "Copied";
    setTimeout(() => ($(button).textContent = "Copy"), 2_000);
  };
  onPress(button, copy, signal);
}

/**
 * Refuses what the server would, which may hang up on a large body before it can say why.
 * @param {{ size: number }} content
 */
export function checkSize({ size }) {
  if (size > 1 << 20) throw new Error("That is over 1 MiB, the most that the server reads.");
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
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file.`);
  return text;
}

/**
 * Opens the file that is picked with a button, or dropped while `area` is on show.
 * @param {string} button
 * @param {HTMLElement} area
 * @param {(file: File) => void} open
 */
export function onFile(button, area, open) {
  const picker = el("input", { type: "file", hidden: "" });
  $(button).after(picker);
  onPress(button, () => picker.click());
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) open(file);
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!area.checkVisibility() || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (file && type === "drop") open(file);
    });
  }
}
