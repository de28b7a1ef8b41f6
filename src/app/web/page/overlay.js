// The two drawings that lie over the cells: the puzzle's lines and marks, and what a hint or a tool points out.

import { nameOf, plus } from "./places.js";

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {import("./places.js").Place} Place */
/** @typedef {[number, number]} Point across and down, in cells */
/** @typedef {{look: string, path: string}} Figure an SVG path, and its classes */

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

/**
 * @param {{rows: number, columns: number}} shape
 * @param {Figure[]} figures
 */
export function overlay({ rows, columns }, figures) {
  const drawing = document.createElementNS(SVG, "svg");
  drawing.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
  drawing.setAttribute("class", "overlay");
  drawing.setAttribute("aria-hidden", "true");
  for (const { look, path } of figures) {
    const element = drawing.appendChild(document.createElementNS(SVG, "path"));
    element.setAttribute("d", path);
    element.setAttribute("class", look);
  }
  return drawing;
}

/**
 * A curve between two candidates, so that two along one row do not hide each other, and the head that makes it an arrow.
 * @param {Point} from
 * @param {Point} to
 */
export function curve(from, to) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(across, down) || 1;
  const at = (/** @type {number} */ along, /** @type {number} */ aside) =>
    `${from[0] + (along * across - aside * down) / length} ${from[1] + (along * down + aside * across) / length}`;
  const gap = Math.min(0.15, length / 3);
  return {
    shaft: `M${at(gap, 0.02)}Q${at(length / 2, 0.1 * Math.sqrt(length) + 0.05)} ${at(length - gap, 0.02)}`,
    head: `M${at(length - gap - 0.1, 0.11)}L${at(length - gap, 0.02)}L${at(length - gap - 0.12, -0.02)}`,
  };
}

/** @type {(points: Point[]) => string} */
export const polyline = (points) => (points.length ? `M${points.join("L")}h0` : "");

/** @type {(place: Place) => Point} */
export const centreOf = ({ row, column }) => [column + 0.5, row + 0.5];

/**
 * The border of some places.
 * @param {Place[]} places
 * @param {number} inset how far inside their edges it runs
 */
export function outline(places, inset) {
  const names = new Set(places.map(nameOf));
  const has = (/** @type {Place} */ place) => names.has(nameOf(place));
  const edge = (/** @type {Place} */ place, /** @type {Place} */ outward) => {
    const end = (/** @type {number} */ sign) => {
      const along = { row: sign * outward.column, column: sign * outward.row };
      // It stops short of an outer corner, and runs on past an inner one.
      const reach = 0.5 + (has(plus(place, along)) ? (has(plus(plus(place, along), outward)) ? inset : 0) : -inset);
      const [x, y] = centreOf(place);
      return [x + outward.column * (0.5 - inset) + along.column * reach, y + outward.row * (0.5 - inset) + along.row * reach];
    };
    return has(plus(place, outward)) ? "" : `M${end(-1)}L${end(1)}`;
  };
  const sides = [-1, 1].flatMap((sign) => [{ row: sign, column: 0 }, { row: 0, column: sign }]);
  return places.flatMap((place) => sides.map((outward) => edge(place, outward))).join("");
}
