// The dialog that brings in a game played elsewhere.

import { VariantField } from "../board/variant-field.js";
import { isRefusal } from "../client/api.js";
import { importGame } from "../client/games.js";
import { saveVariations } from "../study/saving.js";
import { readVariations } from "../study/sgf-variations.js";
import { notify, notifyOnArrival, run, whileBusy } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { checkSize, onFile, readText } from "../ui/files.js";
import { count } from "../ui/words.js";
import { goToNew } from "./start.js";

export function mountImport() {
  const [dialog, record] = [$("import", HTMLDialogElement), $("record", HTMLTextAreaElement)];
  const board = new VariantField("import-", "The record’s own");
  const [picker, number] = [$("game-number-field"), $("game-number", HTMLInputElement)];
  /** @type {File | undefined} A file that names its encoding, which the server then goes by. */
  let original;
  for (const button of document.querySelectorAll("[data-import]")) {
    button.addEventListener("click", () => {
      notify("");
      // A board that was chosen for the last record would overrule the next one's.
      board.value = "";
      dialog.showModal();
      record.select();
    });
  }
  onFile("record-file", dialog, (file) => run(() => take(file)));
  record.addEventListener("input", () => ([original, picker.hidden] = [undefined, true]));
  $("import-cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    run(() => whileBusy($("import-open"), () => open().catch(offerGames)));
  });

  /** @param {File} file */
  async function take(file) {
    record.value = await readText(file);
    [original, picker.hidden] = [record.value.includes("CA[") ? file : undefined, true];
  }

  async function open() {
    if (!record.value.trim()) throw new Error("Paste the moves of a game, or open a file.");
    const content = original ?? new Blob([record.value]);
    checkSize(content);
    if (!picker.hidden && !number.checkValidity()) {
      throw new Error(`Choose a game from 1 to ${number.max}.`);
    }
    const variant = board.checked();
    const settings = {
      ...(variant && { variant }),
      ...(!picker.hidden && { game: `${number.valueAsNumber}` }),
    };
    let news = "";
    await goToNew(async (signal) => {
      const game = await importGame(content, settings, signal);
      const { root, leftOut } = readVariations(record.value, Number(settings.game ?? 1), game);
      saveVariations(game, root);
      if (leftOut)
        news = `Left out of the variations: ${count(leftOut, "move")} that could not be played, or were too many.`;
      return game;
    }, "study");
    dialog.close();
    if (news) notifyOnArrival(news);
  }

  /** @param {unknown} error */
  function offerGames(error) {
    const games = isRefusal(error, "invalid_record") && error.problem.record?.game_count;
    if (!games) throw error;
    [picker.hidden, number.max, number.value] = [false, `${games}`, "1"];
    $("game-count").textContent = `This holds ${games} games. Which one?`;
    number.focus();
  }
}
