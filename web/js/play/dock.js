// On a phone the buttons, and whatever awaits an answer, are fixed to the foot of the screen. The
// styles need their height, to keep the board and the alerts clear of them.

import { $ } from "../ui/dom.js";

export function mountDock() {
  const dock = $("dock");
  const measure = () =>
    document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`);
  new ResizeObserver(measure).observe(dock);
}
