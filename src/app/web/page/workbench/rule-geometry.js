// Where a rule lies, and the same rule somewhere else. It works on a rule's JSON, so also on one that has a fault.

import { range } from "../dom.js";
import { isSame, minus, nameOf, placeOf, plus } from "../places.js";
import { board } from "./bench.js";

/** @typedef {import("../places.js").Place} Place */
/** @typedef {import("../draft.js").Rule} Rule */
/** @typedef {{keys: Record<string, unknown>, margin: Place, places: Place[]}} Sight what an outside clue sees from its place in the margin */

const CELL_NAME = /^r\d+c\d+$/i;
/** The keys whose text is not a cell of the rule's mark, whatever it looks like. */
const NO_CELLS = ["name", "pattern", "labels", "missing"];
/** @type {Record<string, Place>} */
const DIAGONALS = {
  "down-right": { row: 1, column: 1 },
  "down-left": { row: 1, column: -1 },
  "up-right": { row: -1, column: 1 },
  "up-left": { row: -1, column: -1 },
};

/**
 * The same JSON with each cell changed.
 * @param {unknown} value
 * @param {(place: Place) => Place} change
 * @returns {unknown}
 */
function withCells(value, change) {
  if (typeof value === "string") return CELL_NAME.test(value) ? nameOf(change(placeOf(value))) : value;
  if (Array.isArray(value)) return value.map((item) => withCells(item, change));
  if (typeof value !== "object" || !value) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, NO_CELLS.includes(key) ? item : withCells(item, change)]));
}

/**
 * @param {Place} start
 * @param {Place} step
 * @param {Sight["keys"]} keys
 * @returns {Sight}
 */
function sight(start, step, keys) {
  const places = [];
  for (let place = start; isInGrid(place); place = plus(place, step)) places.push(place);
  return { keys, margin: minus(start, step), places };
}

/** @type {(place: Place) => boolean} */
const isInGrid = ({ row, column }) => row >= 0 && column >= 0 && row < board.shape.height && column < board.shape.width;

/**
 * Every sight along the rows and columns, or along the diagonals.
 * @param {"line" | "diagonal"} along
 */
export function sights(along) {
  const { height, width } = board.shape;
  if (along === "diagonal") {
    const cells = board.shape.cells.map(board.placeAt).filter(isInGrid);
    return Object.entries(DIAGONALS).flatMap(([direction, step]) =>
      cells.filter((cell) => !isInGrid(minus(cell, step))).map((cell) => sight(cell, step, { cell: nameOf(cell), direction })),
    );
  }
  return [false, true].flatMap((reversed) => [
    ...range(height).map((row) => sight({ row, column: reversed ? width - 1 : 0 }, { row: 0, column: reversed ? -1 : 1 }, { line: `r${row + 1}`, reversed })),
    ...range(width).map((column) => sight({ row: reversed ? height - 1 : 0, column }, { row: reversed ? -1 : 1, column: 0 }, { line: `c${column + 1}`, reversed })),
  ]);
}

/**
 * The sight of an outside clue, which may be unfinished.
 * @param {Record<string, unknown>} rule
 */
export function sightOf(rule) {
  const fits = (/** @type {Sight} */ { keys }) => Object.entries(keys).every(([key, value]) => String(rule[key] ?? false).toLowerCase() === String(value));
  return "line" in rule || "direction" in rule ? sights("line" in rule ? "line" : "diagonal").find(fits) : undefined;
}

/**
 * The places that a rule names. An outside clue has its place in the margin, and those that it sees.
 * @param {Rule} rule
 */
export function placesOf(rule) {
  const seen = sightOf(rule);
  /** @type {Place[]} */
  const places = [];
  withCells(rule, (place) => (places.push(place), place));
  return seen ? [seen.margin, ...seen.places] : places;
}

/**
 * The rule after one of its places has been carried to another. It is undefined if that would be off the board.
 * @param {Rule} rule
 * @param {Place} from
 * @param {Place} to
 * @returns {Rule | undefined}
 */
export function carried(rule, from, to) {
  const others = sightOf(rule) && !board.has(to) ? sights("line" in rule ? "line" : "diagonal") : [];
  const there = others.find(({ margin }) => isSame(margin, to));
  const shifted = moved(rule, minus(to, from));
  return there && !(shifted && isSame(sightOf(shifted)?.margin ?? from, to)) ? withSight(rule, there) : shifted;
}

/**
 * A sandwich is the same from either end, and has no key for that.
 * @param {Rule} rule
 * @param {Sight} seen
 * @returns {Rule}
 */
function withSight(rule, { keys: { reversed, ...keys } }) {
  return JSON.parse(JSON.stringify({ ...rule, ...keys, reversed: (reversed && "clue" in rule) || undefined }));
}

/**
 * The rule a step away. It is undefined if that would be off the board.
 * @param {Rule} rule
 * @param {Place} step
 * @returns {Rule | undefined}
 */
export function moved(rule, step) {
  const seen = sightOf(rule);
  if (!seen) return placesOf(rule).every((place) => board.has(plus(place, step))) ? /** @type {Rule} */ (withCells(rule, (place) => plus(place, step))) : undefined;
  // An outside clue goes on looking the same way, along whichever line it has been moved onto.
  const heading = (/** @type {Sight} */ { margin, places: [first = margin] }) => minus(first, margin);
  const reached = [seen.margin, ...seen.places].map((place) => plus(place, step));
  const isThere = (/** @type {Sight} */ other) => isSame(heading(other), heading(seen)) && other.places.some((place) => reached.some((own) => isSame(own, place)));
  const there = sights("line" in rule ? "line" : "diagonal").find(isThere);
  return there && withSight(rule, there);
}
