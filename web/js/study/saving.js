// Keeps a study in the address and in the browser, and lets it out as a link or a file.

import { writeSgf } from "../board/sgf.js";
import { recall, remember } from "../client/storage.js";
import { downloadFromServer, showPictureLink } from "../play/moves.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $ } from "../ui/dom.js";
import { download, onPressCopy } from "../ui/files.js";
import { addressOf } from "./address.js";

/** @import { Game } from "#api" */
/** @import { Move } from "./tree.js" */
/** @import { Study } from "./study.js" */

const KEPT_STUDIES = 20;
/** Safari refuses an address that changes as fast as a key repeats. */
const SETTLE_MS = 200;

/**
 * The address of the last study, or of the last study of a game.
 * @param {string} [id]
 */
export function savedStudy(id) {
  const found = saved().find((address) => !id || address.startsWith(`study=${id}&`));
  return found ? new URLSearchParams(found) : undefined;
}

/**
 * Has a game's study open with these variations, at the game's end.
 * @param {Game} game
 * @param {Move} root
 */
export function saveVariations(game, root) {
  const { variant, setup, moves } = game;
  save(addressOf({ variant, setup, game, root, move: root.after(moves) }));
}

/** @param {Study} study */
export function showSaving(study) {
  const { game, root, signal } = study;
  const saveSgf = () => {
    const { variant, setup, lastPlayed } = study;
    // The result is the game's, and not that of moves that were added after its end.
    const told = lastPlayed === root.end ? game : { names: game?.names, record: game?.record };
    download("study.sgf", writeSgf({ ...told, variant, setup }, root.children));
  };
  const saveGame = async () => {
    const choice = $("study-format", HTMLSelectElement).value;
    if (!game || choice === "study") return saveSgf();
    await downloadFromServer(game, choice, signal);
  };
  onPressCopy("copy-study", "study-link", signal);
  onPress("download-study", () => whileBusy($("download-study"), saveGame), signal);
  const format = $("study-format", HTMLSelectElement);
  format.value = "study";
  for (const option of [...format.options].slice(1)) {
    option.disabled = !game || (Boolean(game.setup) && ["psq", "moves"].includes(option.value));
  }

  let [kept, revision, timer] = ["", -1, 0];
  study.watch(() => {
    showPictureLink($("study-picture", HTMLAnchorElement), game, study.branchPly);
    const address = addressOf(study);
    if (address === kept) return;
    kept = address;
    // An empty board that was only looked at must not take the last study's place.
    if (study.revision > 0 || study.setup || root.children.length > 0) save(address);
    $("study-link", HTMLInputElement).value = new URL(`#${address}`, location.href).href;
    clearTimeout(timer);
    if (revision === study.revision)
      timer = setTimeout(() => signal.aborted || setAddress(address), SETTLE_MS);
    else setAddress(address);
    revision = study.revision;
  });
}

/** @returns {string[]} The latest first. */
function saved() {
  return recall("studies") ?? [];
}

/** @param {string} address */
function save(address) {
  const subject = (/** @type {string} */ text) => text.split("&", 1)[0];
  const others = saved().filter((other) => subject(other) !== subject(address));
  remember("studies", [address, ...others].slice(0, KEPT_STUDIES));
}

/** @param {string} address */
function setAddress(address) {
  history.replaceState(null, "", `#${address}`);
}
