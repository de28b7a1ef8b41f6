// A hint on the board: its pattern's roles and links, the walk through its chains, and the key to its colours.

import { button, byId, input, make, onClick, update } from "../dom.js";
import { curve, outline, polyline } from "../overlay.js";
import { placeOf } from "../places.js";

/** @typedef {import("../board.js").Candidate} Candidate */
/** @typedef {import("../overlay.js").Figure} Figure */
/**
 * @typedef {object} Station one sentence of a walk, which names others by their places
 * @property {string} text
 * @property {(Candidate & {holds: boolean})[]} claims
 * @property {number[]} causes
 * @property {number | null} previous the latest station in force
 * @property {Candidate[]} pattern
 */
/**
 * @typedef {object} Hint
 * @property {number} stage
 * @property {string} text
 * @property {string | null} summary
 * @property {string[]} focus
 * @property {Candidate[]} pattern
 * @property {Candidate[]} placements
 * @property {Candidate[]} eliminations
 * @property {Candidate[]} removed_earlier
 * @property {{name: string, cells: string[]}[]} roles
 * @property {{ends: [Candidate[], Candidate[]], is_strong: boolean}[]} links
 * @property {Station[]} walk
 */

/** More arrows than this at once are a tangle, and are shown only as the player walks. */
const MOST_ARROWS = 24;
/** @type {Record<string, string>} */
const MARKS = {
  pattern: "in the pattern",
  placement: "to write in",
  elimination: "to remove",
  gone: "removed by an earlier step",
  holds: "true in this case",
  fails: "false in this case",
};
/** @type {Record<string, string>} */
const LINES = {
  strong: "if one end is false, the other is true",
  weak: "if one end is true, the other is false",
  forces: "makes a candidate true",
  denies: "makes a candidate false",
};

/** @type {(look: string) => HTMLElement} */
const keyToMark = (look) => make("li", "", make("span", "marks", make("i", look, "5")), MARKS[look] ?? "");
/** @type {(look: string) => HTMLElement} */
const keyToLine = (look) => make("li", "", make("span", `line ${look}`), LINES[look] ?? "");

/** The key to every mark and line, for the help. */
export const wholeKey = () => [...Object.keys(MARKS).map(keyToMark), ...Object.keys(LINES).map(keyToLine)];

export class HintDisplay {
  /** @type {Hint | null} */
  #hint = null;
  /** The station on show, counted from 1. At 0 the whole step is. */
  #at = 0;

  /**
   * @param {import("../board.js").Board} board
   * @param {() => void} onWalk
   */
  constructor(board, onWalk) {
    this.board = board;
    const goTo = (/** @type {number} */ at) => {
      this.#goTo(at);
      onWalk();
    };
    onClick("walk-back", () => goTo(this.#at - 1));
    onClick("walk-on", () => goTo(this.#at + 1));
    input("walk-place").addEventListener("input", () => goTo(input("walk-place").valueAsNumber));
  }

  /** @param {Hint | null} hint */
  take(hint) {
    const isNew = hint?.text !== this.#hint?.text;
    this.#hint = hint;
    if (isNew) this.#goTo(0);
  }

  /** @param {number} at */
  #goTo(at) {
    const hint = this.#hint;
    this.#at = Math.max(0, Math.min(at, hint?.walk.length ?? 0));
    const cell = (hint?.walk[this.#at - 1]?.claims.at(-1) ?? hint?.placements[0] ?? hint?.pattern[0])?.cell ?? hint?.focus[0];
    if (cell) this.board.bringIntoView(placeOf(cell));
  }

  /** Fills the hint's panel, and gives what to put on the board. */
  show() {
    const hint = this.#hint;
    byId("hint-panel").hidden = !hint;
    const station = hint?.walk[this.#at - 1];
    // The last station is the conclusion, which is drawn as the whole step is.
    const drawn = station && station !== hint?.walk.at(-1) ? this.#drawStation(station) : hint && this.#drawStep(hint);
    const { marks, figures } = drawn ?? { marks: [], figures: [] };
    /** @type {Map<string, Map<number, string>>} */
    const marksByCell = new Map();
    for (const [look, { cell, value }] of marks) marksByCell.set(cell, (marksByCell.get(cell) ?? new Map()).set(value, look));
    if (hint) this.#fillPanel(hint, [...marksByCell.values()].flatMap((looks) => [...looks.values()]), figures);
    const rolesOf = (/** @type {string} */ cell) => (hint?.roles ?? []).filter(({ cells }) => cells.includes(cell)).map(({ name }) => name);
    return { marksByCell, figures, rolesOf };
  }

  /**
   * @param {Hint} hint
   * @param {string[]} looks those of the marks on the board
   * @param {Figure[]} figures
   */
  #fillPanel({ text, summary, roles, walk }, looks, figures) {
    update(byId("hint-text"), summary ?? text);
    byId("walk").hidden = !walk.length;
    Object.assign(input("walk-place"), { max: walk.length, value: this.#at });
    button("walk-back").disabled = this.#at === 0;
    button("walk-on").disabled = this.#at === walk.length;
    const station = walk[this.#at - 1];
    update(byId("walk-text"), station ? `${this.#at} of ${walk.length}. ${station.text}` : `Walk through its ${walk.length} sentences with Next.`);
    const inUse = new Set([...looks, ...figures.map(({ look }) => look)].flatMap((look) => look.split(" ")));
    update(
      byId("hint-key"),
      ...roles.map(({ name, cells }, at) => make("li", "", make("span", `role role-${at}`), `${name}: ${cells.join(" ")}`)),
      ...Object.keys(MARKS).filter((look) => inUse.has(look)).map(keyToMark),
      ...Object.keys(LINES).filter((look) => inUse.has(look)).map(keyToLine),
    );
  }

  /** @param {Hint} hint */
  #drawStep(hint) {
    const roles = hint.roles.map(({ cells }, at) => ({ look: `role role-${at}`, path: cells.map((cell) => outline([placeOf(cell)], 0.04)).join("") }));
    const arrows = hint.walk.flatMap((station) => this.#arrowsTo(station, ""));
    const { removed_earlier: gone, pattern, eliminations: elimination, placements: placement } = hint;
    return {
      marks: Object.entries({ gone, pattern, elimination, placement }).flatMap(([look, candidates]) => looking(look, candidates)),
      figures: [...roles, ...hint.links.flatMap((link) => this.#link(link)), ...(arrows.length <= 2 * MOST_ARROWS ? arrows : [])],
    };
  }

  /** @param {Station} station */
  #drawStation(station) {
    const inForce = [];
    for (let at = station.previous; at !== null; at = this.#hint?.walk[at]?.previous ?? null) inForce.push(this.#hint?.walk[at] ?? station);
    /** @type {(of: Station, more?: string) => [string, Candidate][]} */
    const claimsOf = ({ claims }, more = "") => claims.map((claim) => [`${claim.holds ? "holds" : "fails"}${more}`, claim]);
    return {
      marks: [...looking("pattern", station.pattern), ...inForce.flatMap((earlier) => claimsOf(earlier)), ...claimsOf(station, " newest")],
      figures: [...inForce.slice(0, MOST_ARROWS / 2).flatMap((earlier) => this.#arrowsTo(earlier, " faint")), ...this.#arrowsTo(station, "")],
    };
  }

  /**
   * @param {Station} station
   * @param {string} more classes to add
   * @returns {Figure[]}
   */
  #arrowsTo({ claims: [claim], causes }, more) {
    return causes.flatMap((at) => {
      const cause = this.#hint?.walk[at]?.claims[0];
      if (!claim || !cause) return [];
      const { shaft, head } = curve(this.board.pointOf(cause), this.board.pointOf(claim));
      return [{ look: `${claim.holds ? "forces" : "denies"}${more}`, path: shaft }, { look: `head${more}`, path: head }];
    });
  }

  /**
   * An end of several candidates is drawn as one band, and the link joins the nearest two.
   * @param {Hint["links"][number]} link
   * @returns {Figure[]}
   */
  #link({ ends, is_strong: isStrong }) {
    const [one = [], other = []] = ends.map((end) => end.map((candidate) => this.board.pointOf(candidate)));
    const pairs = one.flatMap((a) => other.map((b) => ({ a, b, length: Math.hypot(a[0] - b[0], a[1] - b[1]) })));
    const nearest = pairs.reduce((best, pair) => (pair.length < best.length ? pair : best));
    const bands = [one, other].filter((end) => end.length > 1).map((end) => ({ look: "band", path: polyline(end) }));
    return [...bands, { look: isStrong ? "strong" : "weak", path: curve(nearest.a, nearest.b).shaft }];
  }
}

/** @type {(look: string, candidates: Candidate[]) => [string, Candidate][]} */
const looking = (look, candidates) => candidates.map((candidate) => [look, candidate]);
