// Every kind of rule that can be drawn, with the fields of its form. The keys are those of `docs/rules.md`.

/** @typedef {import("./fields.js").Field} Field */
/** @typedef {import("../draft.js").Rule} Rule */
/**
 * @typedef {object} Kind
 * @property {string} label
 * @property {Partial<Rule>} fixed the keys that all its rules have
 * @property {Field[]} fields
 * @property {"line" | "diagonal"} [looksAlong] for a clue outside the grid
 * @property {boolean} [mayLoop] whether a line can end on its first cell
 */

/** @type {(key: string, label: string, type: Field["type"], more?: Partial<Field>) => Field} */
const field = (key, label, type, more) => ({ key, label, type, ...more });
/** @type {(needed: Field) => Field} */
const optional = (needed) => ({ ...needed, isOptional: true });
/** @type {(key: string, label: string, ...choices: string[]) => Field} */
const choice = (key, label, ...choices) => field(key, label, "choice", { choices });
/** @type {(label: string, rule: string | Rule, ...fields: Field[]) => Kind} */
const kind = (label, rule, ...fields) => ({ label, fixed: typeof rule === "string" ? { type: rule } : rule, fields });

const CELL = field("cell", "Cell", "cell");
const LINE = field("cells", "Cells", "line");
const AREA = field("cells", "Cells", "area");
const PAIR = field("cells", "Cells", "pair");
const SUM = field("sum", "Sum", "number");
const VALUES = field("values", "Values", "numbers", { example: "2 4 6" });
const RANGE = [optional(field("min", "At least", "number")), optional(field("max", "At most", "number"))];
const DIFFERENCE = optional(field("difference", "Difference", "number"));
const RELATION = field("relation", "Relation", "text", { example: "difference 2, not sum 7, …" });
const GRID_LINE = field("line", "Row or column", "text", { example: "r2 or c4" });
const SIZE = optional(field("size", "Size", "number"));
const NAME = optional(field("name", "Name", "text"));
const WITHOUT_START = field("without_start", "Not itself", "flag");

/** @type {(label: string, type: string) => Kind} */
const outside = (label, type) => ({
  ...kind(label, type, GRID_LINE, field("reversed", "From far end", "flag"), field("clue", "Clue", "number")),
  looksAlong: "line",
});
/** @type {(label: string, relation: string) => Kind} */
const dot = (label, relation) => kind(label, { type: "pair", relation }, PAIR);
/** @type {(label: string, step: number[], relation: string) => Kind} */
const move = (label, step, relation) => kind(label, { type: "move", step, relation });

/** @type {Kind} It takes a rule that has no form of its own. */
const AS_JSON = { label: "Any rule, as JSON", fixed: {}, fields: [field("", "Rule", "json", { example: '{"type": "odd", "cell": "r1c1"}' })] };

/** @type {Record<string, Kind[]>} Of two kinds that fit a rule, the earlier is taken. */
export const GROUPS = {
  "Cages and counts": [
    kind("Killer cage", "cage", AREA, optional(SUM)),
    kind("Extra group", "group", AREA),
    kind("Digital root cage", "digital-root", AREA, field("root", "Root", "number")),
    kind("Rellik cage", "rellik", AREA, SUM),
    kind("Equality cage", "equality-cage", AREA),
    kind("Lunchbox", "lunchbox", LINE, SUM),
    kind("Equal sums", "equal-sums", field("segments", "Segments", "lists")),
    kind("Look-and-say cage", "look-and-say", AREA, field("clue", "Clue", "text", { example: "2304: two 3s, no 4" })),
    kind("Quadruple", "quadruple", field("cell", "Top left cell", "cell"), VALUES),
    kind("Contains values", "contains", AREA, VALUES, field("exactly", "Exactly", "flag")),
    kind("Counting circles", "counting-circles", AREA),
    kind("Count of distinct values", "count-distinct", field("counter", "Counter", "cell", { leads: true }), AREA),
  ],
  Lines: [
    kind("Thermometer", "thermometer", LINE),
    kind("Arrow", "arrow", field("bulb", "Bulb", "line", { leads: true }), field("shaft", "Shaft", "line")),
    { ...kind("Whispers", "whispers", LINE, DIFFERENCE), mayLoop: true },
    kind("Renban", "renban", LINE),
    kind("Nabner", "nabner", LINE),
    kind("Palindrome", "palindrome", LINE),
    kind("Slow thermometer", "slow-thermometer", LINE),
    kind("Between line", "between", LINE),
    kind("Lockout line", "lockout", LINE, DIFFERENCE),
    kind("Entropic line", "entropic", LINE),
    kind("Modular line", "modular", LINE, optional(field("modulus", "Modulus", "number"))),
    kind("Zipper line", "zipper", LINE),
    kind("Region sum line", "region-sum", LINE),
    kind("Sum line", "sum-line", LINE, SUM, field("closed", "Closed", "flag")),
    kind("Double arrow", "double-arrow", LINE),
  ],
  "Dots and signs": [
    dot("White dot", "difference 1"),
    dot("Black dot", "ratio 2"),
    dot("X", "sum 10"),
    dot("V", "sum 5"),
    dot("Less than", "less"),
    kind("Another relation", "pair", PAIR, RELATION),
  ],
  "Outside clues": [
    { ...kind("Sandwich", "sandwich", GRID_LINE, SUM), looksAlong: "line" },
    {
      ...kind("Little killer", "little-killer", CELL, choice("direction", "Direction", "down-right", "down-left", "up-right", "up-left"), SUM),
      looksAlong: "diagonal",
    },
    outside("X-sum", "x-sum"),
    outside("Skyscraper", "skyscraper"),
    outside("Hidden skyscraper", "hidden-skyscraper"),
    outside("Numbered room", "numbered-room"),
    outside("Full rank", "full-rank"),
  ],
  "Cells and clones": [
    kind("Odd", "odd", CELL),
    kind("Even", "even", CELL),
    kind("Minimum or maximum", "extremum", CELL, choice("is", "It is a", "minimum", "maximum")),
    kind("Indexer", "indexer", CELL, choice("of", "Of its", "column", "row", "box")),
    kind("One of some values", "values", AREA, VALUES),
    kind("Value index", "value-index", field("value", "Value cell", "cell", { leads: true }), field("index", "Index cell", "cell", { leads: true }), LINE),
    kind("Clones", "clones", LINE, field("copy", "Their copies", "line")),
    kind("Same values", "same-values", field("sets", "Sets", "lists")),
  ],
  "The whole grid": [
    kind("Diagonal", "diagonal", choice("direction", "Direction", "falling", "rising")),
    kind("Windows", "windows"),
    kind("Disjoint groups", "disjoint-groups"),
    move("Anti-knight", [1, 2], "different"),
    move("Anti-king", [1, 1], "different"),
    move("Non-consecutive", [0, 1], "not difference 1"),
    kind("Cells a step apart", "move", field("step", "Step", "numbers", { example: "1 2 for a knight" }), RELATION),
    kind("Anti-consecutive", "anti-consecutive"),
    kind("Anti-taxicab", "anti-taxicab"),
    kind("Global entropy", "global-entropy"),
    kind("Global modular", "global-modular"),
    kind("Dutch flatmates", "dutch-flatmates"),
    kind("Same house values", "same-house-values"),
    kind("Doppelganger", "doppelganger"),
    kind("Full rank ties", "full-rank-ties", choice("allowed", "Allowed", "only-unclued", "none", "any")),
  ],
  "Areas and unknown regions": [
    kind("Connected area", "connected", optional(AREA), VALUES, SIZE),
    kind("Chaos construction", "chaos", SIZE),
    kind("Chaos arrow", "chaos-arrow", CELL, optional(field("arms", "Arms", "lists")), WITHOUT_START),
    kind("Chaos count", "chaos-count", CELL, optional(AREA), WITHOUT_START),
  ],
  "Your own": [
    kind("Weighted sum", "linear", LINE, optional(field("weights", "Weights", "numbers")), ...RANGE),
    kind("Count of values", "count", AREA, VALUES, ...RANGE),
    kind("Regular expression", "regex", LINE, field("pattern", "Pattern", "text", { example: "[1-3]+9?" })),
    kind("Table", "table", LINE, field("allowed", "Allowed", "json", { example: "[[7, 8], [8, 7]]" })),
    kind("Table of pairs", "pair-table", LINE, field("allowed", "Allowed", "json", { example: "[[1, 2], [2, 4]]" }), field("all_pairs", "Every two", "flag"), NAME),
    kind(
      "Automaton",
      "automaton",
      LINE,
      field("starts", "Starts", "numbers"),
      field("accepting", "Accepting", "numbers"),
      field("transitions", "Transitions", "json", { example: "[[0, 5, 1], …]: state, value, state" }),
      NAME,
    ),
    kind("One of some lists of rules", "any", field("of", "Lists", "json", { example: '[[{"type": "odd", "cell": "r1c1"}], …]' })),
    kind("All of some rules", "all", field("of", "Rules", "json")),
    kind("Rules at many places", "replicate", optional(field("at", "Places", "area")), optional(field("origin", "Origin", "cell")), field("rules", "Rules", "json")),
    AS_JSON,
  ],
};

export const KINDS = Object.values(GROUPS).flat();

/** @param {Rule} rule */
export function kindOf(rule) {
  const fits = (/** @type {Kind} */ { fixed }) => Object.entries(fixed).every(([key, value]) => String(rule[key]) === String(value));
  return KINDS.find(fits) ?? AS_JSON;
}
