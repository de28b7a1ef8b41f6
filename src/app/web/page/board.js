// A grid of cells for keyboard, mouse, touch and screen readers. It shows what it is given, and knows no rule.

import { make, range } from "./dom.js";
import { backdrop, chains } from "./overlay.js";

/**
 * @typedef {object} Shown
 * @property {number} value
 * @property {Map<number, string>} marks each with its class
 * @property {Record<string, boolean>} is the cell's classes
 * @property {string[]} notes for screen readers
 * @property {string} [colour]
 */
/**
 * @typedef {object} Shape
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} cells the places, in the square that the board lies in, that are cells
 * @property {number[]} values the true value of each number from 1
 * @property {number[]} margins the cells' room that text takes above, right of, below and left of the grid
 * @property {boolean} is_ordinary
 */
/** @typedef {{backdrop: string, glyphs: {type: string}[], shape: Shape}} Picture the puzzle's lines and glyphs as SVG, and the glyphs in it */
/** @typedef {{cell: string, value: number}} Candidate */
/** @typedef {Candidate & {holds: boolean, causes: number[]}} Link */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, string>} */
const SPOKEN = { given: "given", wrong: "wrong", duplicate: "breaks a rule", focus: "hinted", spare: "redundant", picked: "picked" };

/**
 * The number of a key's value among `values`, from 1. It is 0 for a key that erases, and nothing for any other.
 * @param {KeyboardEvent} event
 * @param {number[]} values
 */
export function valueOfKey(event, values) {
  if (["Delete", "Backspace", "."].includes(event.key)) return 0;
  const value = parseInt(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? (event.key.length === 1 ? event.key : ""), 36);
  return values.includes(value) || value === 0 ? values.indexOf(value) + 1 : undefined;
}

export class Board {
  side = 0;
  cursor = 0;
  /** @type {Shape} */
  shape = { rows: 0, columns: 0, cells: [], values: [], margins: [], is_ordinary: true };
  /** @type {HTMLElement[]} By place, with gaps where there is no cell. */
  #cells = [];
  #drawn = "";
  #across = 3;
  /** The shares of a cell that its marks leave free: above, and on the other sides. */
  #inset = { top: 0, rest: 0 };

  /**
   * @param {HTMLElement} element
   * @param {(how: "key" | "press" | "drag") => void} onChoose
   */
  constructor(element, onChoose) {
    this.element = element;
    this.onChoose = onChoose;
    element.addEventListener("pointerdown", (event) => this.#point(event, "press"));
    element.addEventListener("pointermove", (event) => {
      if (event.buttons === 1 && element.classList.contains("drawing")) this.#point(event, "drag");
    });
    // A screen reader moves the focus with no pointer and no key.
    element.addEventListener("focusin", (event) => {
      const index = this.#cells.findIndex((cell) => cell === event.target);
      if (index >= 0 && index !== this.cursor) this.#choose(index, "key");
    });
  }

  /**
   * @param {number} side
   * @param {Picture} picture
   */
  lay(side, { backdrop: drawing, glyphs, shape }) {
    const outline = (/** @type {Shape} */ of) => JSON.stringify([of.cells, of.values]);
    const isNew = side !== this.side || outline(shape) !== outline(this.shape);
    this.shape = shape;
    if (isNew) this.#build(side);
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    this.element.querySelector("svg:not(.overlay)")?.remove();
    this.element.append(backdrop(drawing));
    const has = (/** @type {string} */ type) => glyphs.some((glyph) => glyph.type === type);
    const { rows, columns, values, margins: [above = 0, right = 0, below = 0, left = 0] } = shape;
    const span = Math.max(left + columns + right, above + rows + below);
    this.#style({ rows, columns, span, left: (span + left - columns - right) / 2, top: (span + above - rows - below) / 2 });
    // A cage's sum and a footnote's letter take the top of a cell.
    this.#inset = has("cage") || has("footnote") ? { top: 0.27, rest: 0.1 } : { top: 0.05, rest: 0.05 };
    const { top, rest } = this.#inset;
    const height = (1 - top - rest) / Math.ceil(values.length / this.#across);
    const size = 0.82 * Math.min(height, (1 - 2 * rest) / this.#across / (Math.max(...values) > 9 ? 1.1 : 1), 0.36);
    this.element.style.setProperty("--mark-inset", `${100 * top}% ${100 * rest}% ${100 * rest}%`);
    this.element.style.setProperty("--mark-size", String(size));
  }

  /** @param {number} side */
  #build(side) {
    const { rows, columns, cells, values } = this.shape;
    Object.assign(this, { side, cursor: cells[0] ?? 0 });
    this.#drawn = "";
    this.#across = Math.ceil(Math.sqrt(values.length));
    this.#cells = [];
    for (const index of cells) {
      const cell = (this.#cells[index] = Object.assign(make("div", "cell"), { role: "gridcell" }));
      cell.style.setProperty("--wave", String(Math.floor(index / side) + (index % side)));
    }
    const row = (/** @type {number} */ at) =>
      Object.assign(make("div", "", ...range(columns).map((column) => this.#cells[at * side + column] ?? make("div", ""))), { role: "row" });
    this.element.replaceChildren(Object.assign(make("div", "", ...range(rows).map(row)), { role: "grid", ariaLabel: "Sudoku" }));
    this.element.classList.toggle("wide-values", Math.max(...values) > 9);
    this.#style({ across: this.#across, down: Math.ceil(values.length / this.#across) });
  }

  /** @param {Record<string, number>} numbers */
  #style(numbers) {
    for (const [name, value] of Object.entries(numbers)) this.element.style.setProperty(`--${name}`, String(value));
  }

  /** @param {number} number from 1 */
  symbol(number) {
    return String(this.shape.values[number - 1]);
  }

  /** @param {number} index */
  name(index) {
    return `r${Math.floor(index / this.side) + 1}c${(index % this.side) + 1}`;
  }

  /** @param {string} name */
  index(name) {
    const [row = 1, column = 1] = name.slice(1).split("c").map(Number);
    return (row - 1) * this.side + column - 1;
  }

  /** @param {(index: number) => Shown} shownAt */
  show(shownAt) {
    this.#cells.forEach((cell, index) => {
      const { value, marks, is, notes, colour } = shownAt(index);
      const classes = Object.keys(is).filter((name) => is[name]);
      const isChosen = index === this.cursor;
      cell.className = ["cell", ...classes, ...(isChosen ? ["chosen"] : [])].join(" ");
      cell.style.setProperty("--region", colour ?? null);
      cell.tabIndex = isChosen ? 0 : -1;
      cell.ariaSelected = String(isChosen);
      const place = `Row ${Math.floor(index / this.side) + 1}, column ${(index % this.side) + 1}`;
      const content = value ? this.symbol(value) : marks.size ? `marks ${[...marks.keys()].map((mark) => this.symbol(mark)).join(" ")}` : "blank";
      cell.ariaLabel = [place, content, ...classes.flatMap((name) => SPOKEN[name] ?? []), ...notes].join(", ");
      const mark = (/** @type {number} */ slot) => make("i", marks.get(slot + 1) ?? "", marks.has(slot + 1) ? this.symbol(slot + 1) : "");
      const inside = value || !marks.size ? make("span", "", value ? content : "") : make("span", "marks", ...range(this.shape.values.length).map(mark));
      cell.replaceChildren(inside);
    });
  }

  /** @param {Link[][]} lines */
  showChains(lines) {
    /** @type {(link: Link) => [number, number]} */
    const place = ({ cell, value }) => {
      const index = this.index(cell);
      const { top, rest } = this.#inset;
      const across = this.#across;
      const x = rest + ((((value - 1) % across) + 0.5) * (1 - 2 * rest)) / across;
      const y = top + ((Math.floor((value - 1) / across) + 0.5) * (1 - top - rest)) / Math.ceil(this.shape.values.length / across);
      return [(index % this.side) + x, Math.floor(index / this.side) + y];
    };
    const arrows = lines.flatMap((line) =>
      line.flatMap((link) => link.causes.map((cause) => ({ from: place(line[cause] ?? link), to: place(link), isStrong: link.holds }))),
    );
    this.element.querySelector(".overlay")?.remove();
    if (arrows.length) this.element.append(chains(this.shape, arrows));
  }

  /**
   * Says whether the key was an arrow.
   * @param {KeyboardEvent} event
   */
  steer(event) {
    const step = STEPS[event.key];
    const side = this.side;
    if (!step) return false;
    // The cursor jumps over gaps, and wraps round at the edges.
    const around = (/** @type {number} */ line, /** @type {number} */ steps) => (line + steps + side) % side;
    const ahead = range(side).map((at) => around(Math.floor(this.cursor / side), (at + 1) * step[0]) * side + around(this.cursor % side, (at + 1) * step[1]));
    this.#choose(ahead.find((index) => this.#cells[index]) ?? this.cursor, "key");
    this.focus();
    return true;
  }

  focus() {
    this.#cells[this.cursor]?.focus({ preventScroll: true });
  }

  /**
   * @param {PointerEvent} event
   * @param {"press" | "drag"} how
   */
  #point(event, how) {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const index = this.#cells.findIndex((cell) => cell === under);
    if (index >= 0 && (how === "press" || index !== this.cursor)) this.#choose(index, how);
  }

  /**
   * @param {number} index
   * @param {"key" | "press" | "drag"} how
   */
  #choose(index, how) {
    this.cursor = index;
    this.onChoose(how);
  }
}
