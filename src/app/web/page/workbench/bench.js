// What the parts of the workbench share: the board, the draft, and what the program has said of that.

import { Board } from "../board.js";
import { byId } from "../dom.js";
import { call } from "../server.js";
import { DraftHistory } from "../draft.js";

/** @typedef {import("../places.js").Place} Place */
/**
 * @typedef {object} Item one rule of the draft. Those of its variant come after its own
 * @property {string} [statement]
 * @property {string[]} [cells]
 * @property {number} [place] its place among the rules of the puzzle, by which the analysis names it
 * @property {string} [problem] why it is no rule, in which case it has nothing else
 */
/**
 * @typedef {object} Verdicts
 * @property {(number | null)[]} regions for each place of the rectangle
 * @property {string} rules in words
 * @property {Item[]} items
 * @property {string[]} clashes
 * @property {{words: string, place: number | null}[]} faults
 * @property {{regions: string | null, variant: string | null}} problems
 * @property {string | null} problem the first that keeps the draft from being a puzzle
 * @property {string[]} warnings
 * @property {object | null} puzzle
 */
/** @typedef {import("../board.js").Picture & Verdicts} Drawing */
/**
 * @typedef {object} Tool what the pointer and the keys do on the board
 * @property {string} panel the id of its controls
 * @property {() => string} help
 * @property {() => void} [enter]
 * @property {() => void} [show] brings its controls up to date
 * @property {() => number} [room] the margin that it needs around the grid
 * @property {(place: Place) => void} [press]
 * @property {(place: Place) => void} [drag] to each place that the pointer crosses. A board without it scrolls under a finger
 * @property {(wasDragged: boolean) => void} [release]
 * @property {() => void} [abandon] takes back a stroke that turns out to be the start of a scroll
 * @property {() => boolean} [cutsCorners] whether a drag may take diagonal steps
 * @property {(event: KeyboardEvent) => boolean} [key] says whether the key was its own
 * @property {(name: string) => Partial<import("../board.js").Shown>} [decorate]
 * @property {() => import("../overlay.js").Figure[]} [figures]
 */

/** It has the events `draft`, for a change of the draft; `look`, for a change of what to show; and `tool`. */
export const events = new EventTarget();
export const repaint = () => void events.dispatchEvent(new Event("look"));

export const board = new Board(byId("draft"), byId("draft-zoom"), repaint);
export const draft = new DraftHistory(() => events.dispatchEvent(new Event("draft")));

/** @type {{tool: string, drawing?: Drawing, drawn?: import("../draft.js").Draft}} `drawn` is the draft that the drawing is of. */
export const bench = { tool: "values" };

/** The drawing, unless the draft has changed since. */
export const freshDrawing = () => (bench.drawn === draft.now ? bench.drawing : undefined);

/** @param {string} tool */
export function takeUp(tool) {
  board.typing.finish();
  bench.tool = tool;
  events.dispatchEvent(new Event("tool"));
}

/**
 * Takes a draft only if its board can be drawn.
 * @param {import("../draft.js").Draft} fresh
 */
export async function adopt(fresh) {
  await call("workbench/draw", fresh);
  draft.replace(fresh);
}
