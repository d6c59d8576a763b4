// Shows the part of the page that the address names after its `#`.

import { trouble } from "./api.js";
import { $, latestOnly, notify, run } from "./dom.js";
import { openPlay } from "./play.js";
import { openWorkshop } from "./workshop.js";

const nextVisit = latestOnly();

function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const isWorkshop = address.has("workshop");
  for (const part of ["play", "workshop"]) {
    const isShown = isWorkshop === (part === "workshop");
    $(part).hidden = !isShown;
    $(`to-${part}`).ariaCurrent = isShown ? "page" : null;
  }
  document.title = `${isWorkshop ? "Workshop" : "Play"} · tictactell`;
  run(() => (isWorkshop ? openWorkshop : openPlay)(address, nextVisit()));
}

trouble.onChange = (why) => {
  // Setting the same words again would have a screen reader repeat them.
  if ($("connection").textContent !== why) $("connection").textContent = why;
};
$("notice").addEventListener("click", () => notify(""));
addEventListener("hashchange", route);
route();
