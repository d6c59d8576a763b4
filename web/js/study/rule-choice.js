// The card that says when a pasted record named no rule, and lets another be chosen.

import { variantText } from "../board/cells.js";
import { ruleOptions } from "../board/variant-field.js";
import { send } from "../client/api.js";
import { importGame } from "../client/games.js";
import { forgetSeat, seatIn, updateSeat } from "../client/seats.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, setText, show } from "../ui/dom.js";
import { variantName } from "../ui/words.js";
import { goToNew } from "../play/start.js";
import { saveVariations } from "./saving.js";

/** @import { Study } from "./study.js" */

/** @param {Study} study */
export function showRuleChoice({ game, root, signal }) {
  const isAssumed = game && seatIn(game.id)?.isRuleAssumed;
  show($("assumed"), isAssumed);
  if (!isAssumed) return;
  const { id, variant } = game;
  const select = $("assumed-rule", HTMLSelectElement);
  setText($("assumed-text"), `The record names no rule. It is read as ${variantName(variant)}.`);
  select.replaceChildren(...ruleOptions(variant.connect));
  select.value = variant.rule ?? "freestyle";

  const readAgain = async () => {
    const rule = select.value;
    const record = await send("get", "/games/{id}", { id, query: { format: "sgf" }, signal });
    const again = await importGame(record, { variant: variantText({ ...variant, rule }) }, signal);
    updateSeat(again.id, { isRuleAssumed: true });
    // By another rule the last move may be a foul, which no study can hold.
    if (again.moves.length === game.moves.length) saveVariations(again, root);
    forgetSeat(id);
    return again;
  };
  onPress(
    "change-rule",
    () => whileBusy($("change-rule"), () => goToNew(readAgain, "study")),
    signal,
  );
}
