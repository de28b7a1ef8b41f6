// The tool that paints jigsaw regions. Each has a number and a border as well as a colour.

import { byId, inWords, make, makeButton, onClick, range } from "../dom.js";
import { outline } from "../overlay.js";
import { placeOf } from "../places.js";
import { bench, board, draft, repaint } from "./bench.js";

/** @typedef {import("../places.js").Place} Place */

/** @type {number | null} The region to paint, counted from 0, or none. */
let brush = 0;
/** @type {(number | null)[] | undefined} The regions during a stroke, which is one step to undo. */
let wet;

const regions = () => wet ?? draft.now.regions ?? bench.drawing?.regions ?? [];
/** The golden angle keeps neighbouring numbers far apart in hue. */
const colourOf = (/** @type {number} */ region) => `oklch(0.75 0.13 ${region * 137.5} / 0.35)`;

/** @param {Place} place */
function indexInRectangle(place) {
  const { height, width } = board.shape;
  return board.has(place) && place.row < height && place.column < width ? place.row * width + place.column : -1;
}

/** @param {number} region */
const placesOf = (region) => board.shape.cells.map(board.placeAt).filter((place) => regions()[indexInRectangle(place)] === region);

/** As many as there are already, or as it takes to cover the board. */
function brushes() {
  const { cells, values } = board.shape;
  const needed = Math.ceil(cells.map(board.placeAt).filter((place) => indexInRectangle(place) >= 0).length / values.length);
  return range(Math.max(needed, ...regions().map((region) => (region ?? 0) + 1)));
}

/** @param {Place} place */
function paint(place) {
  const index = indexInRectangle(place);
  if (index >= 0 && regions()[index] !== brush) wet = regions().with(index, brush);
  repaint();
}

/** @param {number | null} region */
function dip(region) {
  brush = region;
  repaint();
}

/** @param {string} name */
export function showRegion(name) {
  const region = regions()[indexInRectangle(placeOf(name))] ?? null;
  return region === null ? {} : { colour: colourOf(region), tag: String(region + 1), notes: [`region ${region + 1}`] };
}

export const regionBorders = () => brushes().map((region) => ({ look: "border", path: outline(placesOf(region), 0) }));

function showPad() {
  const [pad, all] = [byId("region-pad"), brushes()];
  if (pad.children.length !== all.length) pad.replaceChildren(...all.map((region) => makeButton("region", () => dip(region), String(region + 1), make("small", ""))));
  pad.querySelectorAll("button").forEach((key, region) => {
    const size = placesOf(region).length;
    Object.assign(key, { ariaPressed: String(region === brush), ariaLabel: `Region ${region + 1}, ${size} cells` });
    key.style.setProperty("--region", colourOf(region));
    key.lastElementChild?.replaceChildren(String(size));
  });
  byId("no-region").ariaPressed = String(brush === null);
  const problem = bench.drawing?.problems.regions;
  byId("regions-problem").textContent = problem ? inWords(problem) : "";
}

/** @returns {import("./bench.js").Tool} */
export function regionsTool() {
  onClick("no-region", () => dip(null));
  onClick("usual-regions", () => draft.change({ regions: undefined, boxes: undefined }));
  return {
    panel: "regions-panel",
    help: () => "Type or press a region's number, and drag over its cells, or use Space and Shift with the arrows. The small number is its size.",
    press: paint,
    drag: paint,
    abandon: () => void (wet = undefined),
    release() {
      const painted = wet;
      wet = undefined;
      if (painted) draft.change({ regions: painted, boxes: undefined });
    },
    key: (event) => board.typing.press(event, brushes().map((region) => region + 1), (number) => dip(number === null ? null : number - 1)),
    decorate: showRegion,
    figures: regionBorders,
    show: showPad,
  };
}
