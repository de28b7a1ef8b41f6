// The puzzle on the workbench, with its history. Both are kept in the browser, and all its tabs share them.

import { call } from "./server.js";

/** @typedef {{type: string} & Record<string, unknown>} Rule */
/**
 * @typedef {object} BoardKeys
 * @property {number} [height]
 * @property {number} [width]
 * @property {number} [min]
 * @property {number} [max]
 * @property {[number, number][]} [grids]
 * @property {boolean} [houses]
 * @property {string[]} [holes]
 * @property {string[]} [extra_cells]
 */
/**
 * @typedef {object} Draft
 * @property {BoardKeys} board
 * @property {[number, number]} [boxes]
 * @property {(number | null)[]} [regions]
 * @property {Record<string, number>} givens
 * @property {Record<string, number[]>} excluded
 * @property {Rule[]} rules
 * @property {string} [variant]
 */

/** The version of a draft's format, in the browser's storage and in links. */
export const FORMAT = 1;
const STORAGE_KEY = `ninefold-draft-${FORMAT}`;
const MOST_STEPS = 500;
/** The most characters to store. A browser allows a site about five million. */
const MOST_STORED = 2_000_000;

/** @type {(board: BoardKeys) => Draft} */
export const emptyDraft = (board) => ({ board, givens: {}, excluded: {}, rules: [] });

/** @type {(side: number) => BoardKeys} */
export const square = (side) => ({ height: side, width: side, min: 1, max: side });

/**
 * The puzzle that a draft states, as the program's own JSON object.
 * @param {Draft} draft
 */
export async function puzzleOf(draft) {
  /** @type {{puzzle: object | null, problem: string | null}} */
  const { puzzle, problem } = await call("workbench/draw", draft);
  if (!puzzle) throw new Error(`first mend the draft: ${problem}`);
  return puzzle;
}

export class DraftHistory {
  #steps = [emptyDraft(square(9))];
  #at = 0;
  /** Why the last change was not stored, if it was not. */
  problem = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.#load();
    addEventListener("storage", ({ key }) => key === STORAGE_KEY && this.#load() && onChange());
  }

  get now() {
    return this.#steps[this.#at] ?? emptyDraft(square(9));
  }

  get canUndo() {
    return this.#at > 0;
  }

  get canRedo() {
    return this.#at + 1 < this.#steps.length;
  }

  /** @param {Partial<Draft>} changes */
  change(changes) {
    this.replace({ ...this.now, ...changes });
  }

  /** @param {Draft} draft */
  replace(draft) {
    if (JSON.stringify(draft) === JSON.stringify(this.now)) return;
    this.#steps = [...this.#steps.slice(0, this.#at + 1), draft].slice(-MOST_STEPS);
    this.#goTo(this.#steps.length - 1);
  }

  undo() {
    if (this.canUndo) this.#goTo(this.#at - 1);
  }

  redo() {
    if (this.canRedo) this.#goTo(this.#at + 1);
  }

  /** @param {number} at */
  #goTo(at) {
    this.#at = at;
    this.#store();
    this.onChange();
  }

  #load() {
    /** @type {{steps: Draft[], at: number} | null} */
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
    if (stored) [this.#steps, this.#at] = [stored.steps, stored.at];
    return Boolean(stored);
  }

  /** If the history is too long, its oldest steps are left out. */
  #store() {
    const textFrom = (/** @type {number} */ first) => JSON.stringify({ steps: this.#steps.slice(first), at: this.#at - first });
    let [first, text] = [0, textFrom(0)];
    while (text.length > MOST_STORED && first < this.#at) {
      first = Math.ceil((first + this.#at) / 2);
      text = textFrom(first);
    }
    try {
      localStorage.setItem(STORAGE_KEY, text);
      this.problem = "";
    } catch {
      this.problem = "The browser would not store this draft. Copy its link or export it before you close the tab.";
    }
  }
}
