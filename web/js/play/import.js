// The dialog that brings in a game played elsewhere.

import { importGame } from "../client/games.js";
import { notify, run, whileBusy } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { checkSize, onFile, readText } from "../ui/files.js";
import { preferences } from "./preferences.js";
import { goToNew } from "./start.js";

export function mountImport() {
  const [dialog, record] = [$("import", HTMLDialogElement), $("record", HTMLTextAreaElement)];
  for (const button of document.querySelectorAll("[data-import]")) {
    button.addEventListener("click", () => {
      notify("");
      dialog.showModal();
      record.select();
    });
  }
  onFile("record-file", dialog, (file) => run(async () => (record.value = await readText(file))));
  $("import-cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    run(() => whileBusy($("import-open"), open));
  });

  async function open() {
    if (!record.value.trim()) throw new Error("Paste the moves of a game, or open a file.");
    checkSize(new Blob([record.value]));
    const variant = $("import-variant", HTMLSelectElement).value;
    const settings = { level: `${preferences().level}`, ...(variant && { variant }) };
    await goToNew((signal) => importGame(record.value, settings, signal));
    dialog.close();
  }
}
