// A grid of cells for keyboard, mouse, touch and screen readers. It shows what it is given, and knows no rule.

import { make, range } from "./dom.js";
import { backdrop, overlay } from "./overlay.js";
import { nameOf, placeOf } from "./places.js";
import { Typing } from "./typing.js";

/** @typedef {import("./places.js").Place} Place */
/**
 * @typedef {object} Shown
 * @property {number} value its number from 1, or 0 for a blank
 * @property {Map<number, string>} marks each with its classes
 * @property {Record<string, boolean>} is the cell's classes
 * @property {string[]} notes for screen readers
 * @property {string} [colour]
 * @property {string} [tag] small text in a corner
 */
/**
 * @typedef {object} Shape
 * @property {number} height of the rectangle
 * @property {number} width
 * @property {number} rows with any extra cells
 * @property {number} columns
 * @property {number[]} cells the places, in the square that the board lies in, that are cells
 * @property {number[]} values the true value of each number from 1
 * @property {number[]} margins the cells' room that text takes above, right of, below and left of the grid
 * @property {boolean} is_ordinary
 */
/** @typedef {{side: number, backdrop: string, glyphs: {type: string}[], shape: Shape}} Picture the puzzle's lines and glyphs as SVG, and the glyphs in it */
/** @typedef {{cell: string, value: number}} Candidate */

/** @type {Record<string, Place>} */
export const ARROWS = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};
/** @type {Record<string, string>} */
const SPOKEN = { given: "given", wrong: "wrong", duplicate: "breaks a rule", focus: "hinted", spare: "redundant", picked: "picked" };
/** The height of a pencil mark on a zoomed board, in pixels. */
const READABLE_MARK = 12;
const LEAST_ZOOM = 1.5;

export class Board {
  side = 0;
  cursor = 0;
  /** @type {Shape} */
  shape = { height: 0, width: 0, rows: 0, columns: 0, cells: [], values: [], margins: [], is_ordinary: true };
  typing = new Typing((digits) => this.#cells[this.cursor]?.setAttribute("data-typed", digits));
  /** @type {HTMLElement[]} By place, with gaps where there is no cell. */
  #cells = [];
  #drawn = "";
  #across = 3;
  /** The shares of a cell that its marks leave free: above, and on the other sides. */
  #inset = { top: 0, rest: 0 };

  /**
   * @param {HTMLElement} viewport it scrolls over the frame, which holds the grid and its margins
   * @param {HTMLElement} zoom the button that enlarges the frame
   * @param {() => void} onMove
   */
  constructor(viewport, zoom, onMove) {
    this.viewport = viewport;
    this.element = make("div", "board");
    this.frame = viewport.appendChild(make("div", "frame", this.element));
    this.onMove = onMove;
    this.frame.addEventListener("pointerdown", (event) => this.moveTo(this.placeUnder(event).place));
    // A digit that waits for a second is written before any button acts.
    addEventListener("click", () => this.typing.finish(), { capture: true });
    // A screen reader moves the focus with no pointer and no key.
    this.element.addEventListener("focusin", (event) => {
      const index = this.#cells.findIndex((cell) => cell === event.target);
      if (index >= 0) this.moveTo(this.placeAt(index));
    });
    zoom.addEventListener("click", () => {
      zoom.ariaPressed = String(viewport.classList.toggle("zoomed"));
      this.bringIntoView(this.place);
    });
  }

  /**
   * @param {Picture} picture
   * @param {number} [room] the least margin on each side, in cells
   */
  lay({ side, backdrop: drawing, glyphs, shape }, room = 0) {
    const outline = (/** @type {Shape} */ of) => JSON.stringify([of.cells, of.values]);
    const isNew = side !== this.side || outline(shape) !== outline(this.shape);
    this.shape = shape;
    if (isNew) this.#build(side);
    if (drawing !== this.#drawn) {
      this.#drawn = drawing;
      this.element.querySelector("svg:not(.overlay)")?.remove();
      this.element.append(backdrop(drawing));
    }
    const { rows, columns, values } = shape;
    const [above = 0, right = 0, below = 0, left = 0] = shape.margins.map((margin) => Math.max(margin, room));
    const ruler = 0.2 + 0.03 * Math.max(rows, columns);
    const span = Math.max(left + columns + right, above + rows + below) + 1.4 * ruler;
    const centred = (/** @type {number} */ excess) => (span + 0.6 * ruler + excess) / 2;
    // A cage's sum and a footnote's letter take the top of a cell.
    this.#inset = glyphs.some(({ type }) => type === "cage" || type === "footnote") ? { top: 0.27, rest: 0.1 } : { top: 0.05, rest: 0.05 };
    const { top, rest } = this.#inset;
    const height = (1 - top - rest) / Math.ceil(values.length / this.#across);
    const markSize = 0.82 * Math.min(height, (1 - 2 * rest) / this.#across / (Math.max(...values) > 9 ? 1.1 : 1), 0.36);
    this.#style({ rows, columns, span, ruler, above, before: left, left: centred(left - columns - right), top: centred(above - rows - below) });
    this.#style({
      "mark-size": markSize,
      "mark-inset": `${100 * top}% ${100 * rest}% ${100 * rest}%`,
      zoomed: `max(${100 * LEAST_ZOOM}%, ${(span * READABLE_MARK) / markSize}px)`,
    });
  }

  /** @param {number} side */
  #build(side) {
    const { rows, columns, cells, values } = this.shape;
    const [last, hadFocus] = [this.place, this.element.contains(document.activeElement)];
    this.side = side;
    this.#drawn = "";
    this.#across = Math.ceil(Math.sqrt(values.length));
    this.#cells = [];
    for (const index of cells) {
      const cell = (this.#cells[index] = Object.assign(make("div", "cell"), { role: "gridcell", tabIndex: -1 }));
      cell.style.setProperty("--wave", String(Math.floor(index / side) + (index % side)));
    }
    this.cursor = this.has(last) ? this.indexOf(last) : (cells[0] ?? 0);
    const row = (/** @type {number} */ at) =>
      Object.assign(make("div", "", ...range(columns).map((column) => this.#cells[at * side + column] ?? make("div", ""))), { role: "row" });
    const ruler = (/** @type {string} */ look, /** @type {number} */ count) =>
      Object.assign(make("div", `ruler ${look}`, ...range(count).map((at) => make("span", "", String(at + 1)))), { ariaHidden: "true" });
    const grid = Object.assign(make("div", "", ...range(rows).map(row)), { role: "grid", ariaLabel: "Sudoku" });
    this.element.replaceChildren(grid, ruler("of-rows", rows), ruler("of-columns", columns));
    this.element.classList.toggle("wide-values", Math.max(...values) > 9);
    this.#style({ across: this.#across, down: Math.ceil(values.length / this.#across) });
    if (hadFocus) this.focus();
  }

  /** @param {Record<string, number | string>} properties */
  #style(properties) {
    for (const [name, value] of Object.entries(properties)) this.frame.style.setProperty(`--${name}`, String(value));
  }

  /** Where the cursor is. */
  get place() {
    return this.placeAt(this.cursor);
  }

  /** @type {(index: number) => Place} */
  placeAt = (index) => ({ row: Math.floor(index / this.side), column: index % this.side });

  /** @type {(place: Place) => number} */
  indexOf = ({ row, column }) => row * this.side + column;

  /** @type {(place: Place) => boolean} */
  has = (place) => place.column >= 0 && place.column < this.side && this.indexOf(place) in this.#cells;

  /**
   * The place may be off the board. `reach` is how far from its middle the pointer is, in cells.
   * @param {PointerEvent} event
   */
  placeUnder({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    const [x, y] = [((clientX - box.left) / box.width) * this.shape.columns, ((clientY - box.top) / box.height) * this.shape.rows];
    const place = { row: Math.floor(y), column: Math.floor(x) };
    return { place, reach: Math.hypot(x - place.column - 0.5, y - place.row - 0.5) };
  }

  /**
   * Where a candidate's pencil mark is.
   * @param {Candidate} candidate
   * @returns {import("./overlay.js").Point}
   */
  pointOf({ cell, value }) {
    const [{ row, column }, { top, rest }, across] = [placeOf(cell), this.#inset, this.#across];
    const x = rest + ((((value - 1) % across) + 0.5) * (1 - 2 * rest)) / across;
    const y = top + ((Math.floor((value - 1) / across) + 0.5) * (1 - top - rest)) / Math.ceil(this.shape.values.length / across);
    return [column + x, row + y];
  }

  /**
   * @param {(name: string, index: number) => Shown} shownAt
   * @param {import("./overlay.js").Figure[]} figures
   */
  show(shownAt, figures) {
    const symbol = (/** @type {number} */ number) => String(this.shape.values[number - 1]);
    this.#cells.forEach((cell, index) => {
      const place = this.placeAt(index);
      const { value, marks, is, notes, colour, tag } = shownAt(nameOf(place), index);
      const classes = Object.keys(is).filter((name) => is[name]);
      const isChosen = index === this.cursor;
      cell.className = ["cell", ...classes, ...(isChosen ? ["chosen"] : [])].join(" ");
      cell.style.setProperty("--region", colour ?? null);
      cell.setAttribute("data-tag", tag ?? "");
      cell.tabIndex = isChosen ? 0 : -1;
      cell.ariaSelected = String(isChosen);
      const left = [...marks].filter(([, look]) => look !== "gone").map(([mark]) => symbol(mark));
      const content = value ? symbol(value) : left.length ? `marks ${left.join(" ")}` : "blank";
      const spoken = classes.flatMap((name) => SPOKEN[name] ?? []);
      cell.ariaLabel = [`Row ${place.row + 1}, column ${place.column + 1}`, content, ...spoken, ...notes].join(", ");
      // A large board has thousands of marks, and most moves change few of them.
      const look = value || !marks.size ? String(value) : JSON.stringify([...marks]);
      if (cell.dataset["shows"] === look) return;
      cell.dataset["shows"] = look;
      const mark = (/** @type {number} */ slot) => make("i", marks.get(slot + 1) ?? "", marks.has(slot + 1) ? symbol(slot + 1) : "");
      cell.replaceChildren(value || !marks.size ? make("span", "", value ? content : "") : make("span", "marks", ...range(this.shape.values.length).map(mark)));
    });
    this.element.querySelector(".overlay")?.remove();
    if (figures.length) this.element.append(overlay(this.shape, figures));
  }

  /**
   * Says whether the key was an arrow.
   * @param {KeyboardEvent} event
   */
  steer(event) {
    const [step, { row, column }] = [ARROWS[event.key], this.place];
    if (!step) return false;
    // The cursor jumps over gaps, and wraps round at the edges.
    const around = (/** @type {number} */ line) => (line + this.side) % this.side;
    const ahead = range(this.side).map((at) => ({ row: around(row + (at + 1) * step.row), column: around(column + (at + 1) * step.column) }));
    this.moveTo(ahead.find(this.has) ?? this.place);
    this.focus();
    this.bringIntoView(this.place);
    return true;
  }

  /**
   * Scrolls a zoomed board until a cell is in its middle, unless the cell can be seen. The page stays where it is.
   * @param {Place} place
   */
  bringIntoView(place) {
    const [cell, view] = [this.#cells[this.indexOf(place)]?.getBoundingClientRect(), this.viewport.getBoundingClientRect()];
    if (!cell || (cell.left >= view.left && cell.right <= view.right && cell.top >= view.top && cell.bottom <= view.bottom)) return;
    this.viewport.scrollBy((cell.left + cell.right - view.left - view.right) / 2, (cell.top + cell.bottom - view.top - view.bottom) / 2);
  }

  focus() {
    this.#cells[this.cursor]?.focus({ preventScroll: true });
  }

  /** @param {Place} place */
  moveTo(place) {
    if (!this.has(place) || this.indexOf(place) === this.cursor) return;
    this.typing.finish();
    this.cursor = this.indexOf(place);
    this.onMove();
  }
}
