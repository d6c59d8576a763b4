// Starts a game against a level, from a position of the study.

import { markAt } from "../board/cells.js";
import { prefer, preferences } from "../play/preferences.js";
import { startGame, TOP_LEVEL } from "../play/start.js";
import { onPress, whileBusy } from "../ui/alerts.js";
import { $, enable, setText, show } from "../ui/dom.js";

/** @import { Study } from "./study.js" */
/** @import { Move } from "./tree.js" */

export function mountPlayOn() {
  const levels = Array.from({ length: TOP_LEVEL }, (_, index) => index + 1);
  $("study-level").append(...levels.map((level) => new Option(`Level ${level}`, `${level}`)));
  return showPlayOn;
}

/** @param {Study} study */
function showPlayOn(study) {
  const { variant, setup, signal } = study;
  const select = $("study-level", HTMLSelectElement);
  const playFrom = (/** @type {Move} */ { cells, ply }) => {
    const level = Number(select.value);
    prefer({ level });
    const first = markAt(ply, setup) === "X" ? "human" : "computer";
    return startGame({ variant, setup, moves: cells, level, first });
  };
  const lastChance = () => study.lastPlayed.path[(study.review?.retry_from ?? 0) - 1];
  const retry = () => playFrom(lastChance() ?? study.move);
  select.value = `${preferences().level}`;
  onPress("play-on", () => whileBusy($("play-on"), () => playFrom(study.move)), signal);
  onPress("study-retry", () => whileBusy($("study-retry"), retry), signal);
  study.watch(() => {
    setText($("play-on"), `Play on as ${study.turn}`);
    enable($("play-on"), !study.isFinished);
    show($("study-retry"), lastChance());
    setText($("study-retry"), `Try again from move ${study.review?.retry_from}`);
  });
}
