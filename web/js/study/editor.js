// Sets up stones, and begins a new study from them.

import { MARKS, marksAfter, parseVariant, variantText } from "../board/cells.js";
import { VariantField } from "../board/variant-field.js";
import { call } from "../client/api.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, show } from "../ui/dom.js";
import { startText } from "./address.js";

/** @import { Mark } from "#api" */
/** @import { Study } from "./study.js" */

const radios = (/** @type {string} */ name) =>
  /** @type {RadioNodeList} */ ($("stone-editor", HTMLFormElement).elements.namedItem(name));
const chosen = (/** @type {string} */ name) => /** @type {Mark} */ (radios(name).value);

export function mountEditor() {
  const board = new VariantField("study-");
  $("stone-editor").addEventListener("submit", (event) => event.preventDefault());
  return (/** @type {Study} */ study) => showEditor(study, board);
}

export function chosenStone() {
  return chosen("stone");
}

/**
 * Puts the chosen stone on a cell, or takes it off.
 * @param {Study} study
 * @param {number} cell
 */
export function placeStone(study, cell) {
  if (!study.draft) return;
  const [{ setup }, stone] = [study.draft, chosenStone()];
  const wasThere = setup[stone].includes(cell);
  for (const mark of MARKS) setup[mark] = setup[mark].filter((each) => each !== cell);
  if (!wasThere) setup[stone].push(cell);
  study.changed();
}

/**
 * @param {Study} study
 * @param {VariantField} board
 */
function showEditor(study, board) {
  const { signal } = study;
  const setDraft = (/** @type {Study["draft"]} */ draft) => {
    study.draft = draft;
    study.changed();
  };
  const begin = () => {
    const { variant, move, turn } = study;
    const marks = [...marksAfter(move.cells, study.setup)];
    const stones = (/** @type {Mark} */ own) =>
      marks.flatMap(([cell, mark]) => (mark === own ? [cell] : []));
    board.value = variantText(variant);
    radios("turn").value = turn;
    setDraft({ variant, setup: { X: stones("X"), O: stones("O"), turn } });
  };
  const followForm = (keepsStones = true) => {
    if (!study.draft || board.problem) return;
    const [{ variant: old, setup }, variant] = [study.draft, parseVariant(board.value)];
    const fits = keepsStones && variant.width === old.width && variant.height === old.height;
    setDraft({ variant, setup: { ...(fits ? setup : { X: [], O: [] }), turn: chosen("turn") } });
  };
  const clear = () => {
    radios("turn").value = "X";
    followForm(false);
  };
  const finish = async () => {
    if (!study.draft) return;
    const { variant, setup } = study.draft;
    await call("post", "/analysis", {
      body: { variant: board.checked(), setup, think_ms: 0 },
      signal,
    });
    const isEmpty = setup.X.length + setup.O.length === 0 && setup.turn === "X";
    setDraft(undefined);
    // As a new address, so that Back returns to the study before it.
    location.hash = `study&${startText({ variant, setup: isEmpty ? null : setup })}`;
  };
  onPress("set-up", begin, signal);
  onPress("clear-stones", clear, signal);
  onPress("cancel-set-up", () => setDraft(undefined), signal);
  onPress("finish-set-up", () => whileBusy($("finish-set-up"), finish), signal);
  $("stone-editor").addEventListener("change", () => followForm(), { signal });
  study.watch(() => {
    show($("stone-editor"), study.draft);
    show($("study-cards"), !study.draft);
  });
}
