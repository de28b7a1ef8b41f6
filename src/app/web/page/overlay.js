// The two drawings that lie over the cells: the puzzle's lines and marks, and a hint's chains.

const SVG = "http://www.w3.org/2000/svg";

/**
 * The program draws in greys, for paper. Here they become shares of the theme's ink, and its colours let the paper through.
 * @param {string} text
 */
export function backdrop(text) {
  const drawing = document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
  drawing.querySelector("rect")?.remove();
  drawing.setAttribute("aria-hidden", "true");
  for (const shape of drawing.children) {
    for (const paint of ["fill", "stroke"]) {
      const colour = shape.getAttribute(paint) ?? "";
      const grey = parseInt(colour.slice(1, 3), 16);
      // 1 and 254 are Kropki dots, whose colours are their meaning. Shading lets a highlight through.
      if (!(shape instanceof SVGElement) || Number.isNaN(grey) || grey === 1 || grey === 254) continue;
      const ground = grey > 220 && grey < 255 ? "transparent" : "var(--paper)";
      const mix = /^#(..)\1\1$/.test(colour) ? `var(--ink) ${100 - grey / 2.55}%, ${ground}` : `${colour} ${paint === "fill" ? 35 : 60}%, transparent`;
      shape.style.setProperty(paint, `color-mix(in srgb, ${mix})`);
    }
  }
  return drawing;
}

/** @typedef {{from: [number, number], to: [number, number], isStrong: boolean}} Arrow */

/**
 * @param {{rows: number, columns: number}} shape
 * @param {Arrow[]} arrows in units of one cell
 */
export function chains({ rows, columns }, arrows) {
  const drawing = document.createElementNS(SVG, "svg");
  drawing.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
  drawing.setAttribute("class", "overlay");
  drawing.setAttribute("aria-hidden", "true");
  const add = (/** @type {string} */ outline, className = "") => {
    const path = drawing.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", outline);
    path.setAttribute("class", className);
  };
  for (const { from, to, isStrong } of arrows) {
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    const length = Math.hypot(across, down);
    const at = (/** @type {number} */ along, /** @type {number} */ aside) =>
      `${from[0] + (along * across - aside * down) / length} ${from[1] + (along * down + aside * across) / length}`;
    // A curve, so that two links along one row do not hide each other.
    const gap = Math.min(0.15, length / 3);
    add(`M${at(gap, 0.02)}Q${at(length / 2, 0.1 * Math.sqrt(length) + 0.05)} ${at(length - gap, 0.02)}`, isStrong ? "" : "weak");
    add(`M${at(length - gap - 0.1, 0.11)}L${at(length - gap, 0.02)}L${at(length - gap - 0.12, -0.02)}`);
  }
  return drawing;
}
