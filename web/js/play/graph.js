// X's chances through a game, with a dot on each mistake.

import { el } from "../ui/dom.js";

/** @import { Review } from "#api" */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {Review} review
 * @param {number} plies
 */
export function drawGraph({ moves, turning_point }, plies) {
  const points = moves.map(({ ply, chance }) => `${ply},${1 - chance}`);
  const area = document.createElementNS(SVG, "polygon");
  area.setAttribute(
    "points",
    `0,1 0,${1 - (moves[0]?.chance ?? 0.5)} ${points.join(" ")} ${plies},1`,
  );
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${plies} 1`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.append(area);
  // The picture is stretched to its box, which would squash dots drawn inside it.
  const dots = moves
    .filter(({ ply, verdict }) => verdict !== "ok" || ply === turning_point)
    .map(({ ply, chance, verdict }) => {
      const dot = el("i", {
        "data-verdict": verdict,
        class: ply === turning_point ? "turning-point" : "",
      });
      dot.style.left = `${(100 * ply) / plies}%`;
      dot.style.bottom = `${100 * chance}%`;
      return dot;
    });
  return [svg, ...dots];
}
