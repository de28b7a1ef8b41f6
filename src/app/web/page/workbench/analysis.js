// What the program says of the workbench's puzzle. A new draft stops the questions about the last.

import { byId, counted, inWords, make } from "../dom.js";
import { call } from "../server.js";

/** @typedef {{count: number, exact: boolean, solution: number[] | null, reason: string | null}} Count */
/** @typedef {{rating: number, rating_is_bound: boolean, level: string, hardest_in_words: string | null}} Grade */
/** @typedef {{scheme: string, meaning: string, solved?: boolean, candidates?: number[][], reason?: string}} Scheme */
/** @typedef {(Node | string)[]} Words */

/** The ids of the lines of the analysis, each with what it says while it waits. */
const WAITING = {
  count: "Counting…",
  candidates: "Searching…",
  grade: "Grading…",
  redundant: "Testing each given…",
  "redundant-rules": "Testing each rule…",
  "schemes-note": "Propagating…",
};
/** @typedef {keyof typeof WAITING} Line */
const LINES = /** @type {Line[]} */ (Object.keys(WAITING));

const NO_CANDIDATES = "None";

/** @param {number} log10 */
function magnitude(log10) {
  if (log10 < 6) return [Number((10 ** log10).toPrecision(2)).toLocaleString("en")];
  const [digits = "", carry] = (10 ** (log10 % 1)).toExponential(1).split("e");
  return [`${digits} × 10`, make("sup", "", String(Math.floor(log10) + Number(carry)))];
}

export class Analysis {
  /** @type {number[] | null} */
  solution = null;
  /** @type {number[][] | undefined} The true candidates. */
  candidates;
  /** @type {string[]} */
  redundant = [];
  /** @type {number[]} */
  redundantRules = [];
  /** @type {Map<number, import("../draft.js").Rule>} */
  shorterRules = new Map();
  /** @type {{clues: string[], rules: number[]}} */
  conflict = { clues: [], rules: [] };
  /** @type {Scheme[]} */
  schemes = [];
  /** @type {Promise<unknown>} */
  done = Promise.resolve();
  /** @type {import("./bench.js").Drawing | undefined} */
  #drawing;
  #stop = new AbortController();

  /** @param {() => void} onResult */
  constructor(onResult) {
    this.onResult = onResult;
    for (const line of LINES) say(line, [WAITING[line]], "muted");
    byId("minimal").hidden = true;
  }

  get signal() {
    return this.#stop.signal;
  }

  stop() {
    this.#stop.abort();
  }

  /** @param {unknown} cause why there is no puzzle to ask about */
  refuse(cause) {
    for (const line of LINES) say(line, ["Not known."], "muted");
    say("count", [`Not counted. ${inWords(cause)}`], "problem");
  }

  /** @param {import("./bench.js").Drawing} drawing */
  start(drawing) {
    this.#drawing = drawing;
    if (drawing.puzzle) this.done = this.#run(drawing.faults.map(({ words }) => inWords(words)));
    else this.refuse(drawing.problem);
  }

  /**
   * @template T
   * @param {unknown} question
   * @returns {Promise<T>}
   */
  async ask(question) {
    /** @type {T} */
    const answer = await call("workbench/ask", { puzzle: this.#drawing?.puzzle, question }, this.signal);
    this.signal.throwIfAborted();
    return answer;
  }

  /**
   * Fills a line with the answer to a question, or with why there is none. It gives the answer.
   * @template T
   * @param {Line} line
   * @param {string} question
   * @param {(answer: T) => Words} show
   * @param {string} [failure] what to say before the reason
   */
  async #fill(line, question, show, failure = "Not known") {
    try {
      /** @type {T} */
      const answer = await this.ask(question);
      say(line, show(answer), "");
      this.onResult();
      return answer;
    } catch (error) {
      if (!this.signal.aborted) say(line, [`${failure}. ${inWords(error)}`], "muted");
      return undefined;
    }
  }

  /** @param {string[]} faults */
  async #run(faults) {
    if (faults.length) return this.#showNone(faults.slice(0, 3).join(" ") + (faults.length > 3 ? ` There are ${faults.length - 3} more faults.` : ""));
    const propagating = this.#fill("schemes-note", "schemes", (/** @type {Scheme[]} */ schemes) => {
      this.schemes = schemes;
      return schemes.some(({ reason }) => reason) ? ["A dash means that the time limit was reached first."] : [];
    });
    const asked = [propagating, this.#findCandidates()];
    const { count = 0, exact = false } = (await this.#fill("count", "count", (/** @type {Count} */ answer) => this.#showCount(answer))) ?? {};
    if (this.signal.aborted) return;
    if (exact && count === 0) return Promise.all([...asked, this.#explainNone()]);
    if (count === 0) return this.#skipTheRest("Not known, as no solution was found in time.");
    const isProper = exact && count === 1;
    if (!isProper) say("grade", ["It needs exactly one solution."], "muted");
    return Promise.all([...asked, this.#findRedundant(isProper), isProper ? this.#grade() : exact || this.#estimate(count)]);
  }

  /** @param {Count} answer */
  #showCount({ count, exact, solution, reason }) {
    this.solution = solution;
    if (exact) return [["None", "Exactly one"][count] ?? count.toLocaleString("en")];
    return [`${count ? `At least ${count.toLocaleString("en")}` : "Not known"}${reason ? `: ${reason}` : ""}`];
  }

  /** @param {string} words */
  #skipTheRest(words) {
    for (const line of /** @type {Line[]} */ (["grade", "redundant", "redundant-rules"])) say(line, [words], "muted");
  }

  /** @param {string} cause */
  #showNone(cause) {
    this.#skipTheRest("It needs a solution.");
    say("count", [`None. ${cause}`], "problem");
    say("candidates", [NO_CANDIDATES], "");
    say("schemes-note", [], "");
  }

  async #explainNone() {
    this.#showNone("Looking for the cause…");
    const explain = (/** @type {Analysis["conflict"]} */ conflict) => {
      this.conflict = conflict;
      const { clues, rules } = conflict;
      const statements = rules.map((place) => this.#drawing?.items.find((item) => item.place === place)?.statement?.replace(/\.$/, ""));
      const parts = [...(clues.length ? [`the ${clues.length > 1 ? "givens" : "given"} at ${clues.join(" ")}`] : []), ...statements];
      return [make("span", "problem", parts.length ? `None. No grid on this board has all of these: ${parts.join("; ")}.` : "None. No grid fills this board, with its regions and any pencil marks.")];
    };
    await this.#fill("count", "conflict", explain, "None, but the cause was not found");
  }

  /** @param {number} seen */
  #estimate(seen) {
    const show = (/** @type {{log10: [number, number, number], rough: boolean}} */ { log10: [mean, low, high], rough }) => [
      rough ? "Very roughly " : "About ",
      ...magnitude(mean),
      make("small", "", "An estimate. Its 95% interval is from ", ...magnitude(low), " to ", ...magnitude(high), "."),
    ];
    return this.#fill("count", "estimate", show, `At least ${seen.toLocaleString("en")}, with no estimate`);
  }

  #findCandidates() {
    return this.#fill("candidates", "candidates", (/** @type {number[][]} */ candidates) => {
      this.candidates = candidates;
      if (!candidates[0]?.length) return [NO_CANDIDATES];
      const open = candidates.filter((values) => values.length > 1);
      return [open.length ? `${open.flat().length.toLocaleString("en")}, in ${counted(open.length, "open cell")}` : "Every cell is settled"];
    });
  }

  #grade() {
    return this.#fill("grade", "grade", (/** @type {Grade} */ { rating, rating_is_bound: isBound, level, hardest_in_words: hardest }) => [
      `${inWords(level)} Rating ${isBound ? "at least " : ""}${rating.toFixed(1)}${hardest ? `, for ${hardest}` : ""}`,
    ]);
  }

  /** @param {boolean} isProper */
  async #findRedundant(isProper) {
    const ofGivens = this.#fill("redundant", "redundant", (/** @type {string[]} */ cells) => {
      this.redundant = cells;
      return [cells.length ? `${cells.length}, ringed: any one can go` : "None"];
    });
    const showRules = (/** @type {{rules: number[], shorter: [number, import("../draft.js").Rule][]}} */ { rules, shorter }) => {
      [this.redundantRules, this.shorterRules] = [rules, new Map(shorter)];
      const lines = shorter.length ? `. ${counted(shorter.length, "line")} can be shorter` : "";
      return [(rules.length ? `${rules.length}, dotted and marked in the list: any one can go` : "None") + lines];
    };
    const hasRules = Boolean(this.#drawing?.items.length);
    if (!hasRules) say("redundant-rules", ["None"], "");
    const [givens, rules] = await Promise.all([ofGivens, hasRules ? this.#fill("redundant-rules", "redundant-rules", showRules) : { rules: [] }]);
    // Pencil marks are clues too, and are not tested.
    const hasMarks = "excluded" in (this.#drawing?.puzzle ?? {});
    if (!this.signal.aborted) byId("minimal").hidden = !(isProper && !hasMarks && givens?.length === 0 && rules?.rules.length === 0);
  }
}

/**
 * @param {Line} line
 * @param {Words} words
 * @param {string} look
 */
function say(line, words, look) {
  byId(line).replaceChildren(...words);
  byId(line).className = look;
}
