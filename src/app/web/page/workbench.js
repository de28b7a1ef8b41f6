// The Workbench tab: drawing a puzzle, and taking it elsewhere.

import { Analysis } from "./analysis.js";
import { Board, valueOfKey } from "./board.js";
import { button, byId, input, inWords, isForBoard, make, makeButton, notify, offer, onClick, onSubmit, range, select, typed } from "./dom.js";
import { Draft, emptyPuzzle } from "./draft.js";
import { current, request } from "./game.js";
import { call, send } from "./server.js";

/** @typedef {import("./board.js").Picture & {labels: number[], rules: string, clashes: string[], problem: string | null}} Drawing */
/** @typedef {{backends: string[], formats: string[], largest_side: number}} Choices */

const HELP = {
  values: "Choose a cell, and type or press a value. 0 erases.",
  regions: "Choose a region, and drag over its cells, or press Space on them. The small number is its size.",
  cages: "Drag over cells, or press Space on them, then give the sum.",
};
/** @type {Record<string, string>} */
const EXTENSIONS = { fpuzzles: "json", line: "txt", grid: "txt", pencilmarks: "txt", solo: "txt", sudokupad: "txt", sudokuwiki: "txt", "fpuzzles-link": "txt" };

const board = new Board(byId("draft"), choose);
const draft = new Draft(() => void refresh());
/** @type {Set<number>} */
const picked = new Set();
/** @type {keyof typeof HELP} */
let tool = "values";
let brush = 0;
/** @type {Drawing | undefined} */
let drawing;
/** @type {Analysis | undefined} */
let analysis;

const labels = () => draft.puzzle.regions ?? drawing?.labels ?? [];
/** The golden angle keeps neighbouring numbers far apart in hue. */
const colourOf = (/** @type {number} */ region) => `oklch(0.75 0.13 ${region * 137.5} / 0.42)`;

async function refresh() {
  const shown = analysis?.scheme?.scheme;
  analysis?.stop();
  const own = (analysis = new Analysis(draft.puzzle, show));
  if (board.side === draft.side) show();
  try {
    /** @type {Drawing} */
    const drawn = await call("workbench/draw", draft.puzzle, own.signal);
    own.signal.throwIfAborted();
    if (board.side !== draft.side) {
      brush = 0;
      picked.clear();
    }
    drawing = drawn;
    board.lay(draft.side, drawn);
    byId("draft-rules").textContent = drawn.problem === null ? drawn.rules : "";
    show();
    await (drawn.problem === null ? own.run(shown) : own.refuse(drawn.problem));
  } catch (error) {
    if (!own.signal.aborted) notify(inWords(error));
  }
}

function show() {
  const { puzzle: givens, excluded } = draft.puzzle;
  const regions = labels();
  const solution = input("show-solution").checked ? analysis?.solution : null;
  const isPainted = tool === "regions" || Boolean(drawing?.problem && draft.puzzle.regions);
  board.show((index) => {
    const name = board.name(index);
    const given = givens[index] ?? 0;
    const region = regions[index] ?? 0;
    const allowed = excluded?.[name] && range(board.side).map((slot) => slot + 1).filter((value) => !excluded[name]?.includes(value));
    const left = analysis?.scheme?.candidates?.[index] ?? allowed ?? [];
    const value = given || solution?.[index] || (left.length === 1 && left[0]) || 0;
    const spare = analysis?.redundant.includes(name) ?? false;
    const duplicate = drawing?.clashes.includes(name) ?? false;
    const is = { given: given > 0, ghost: given === 0, spare, duplicate, region: isPainted, picked: picked.has(index) };
    return { value, marks: new Map(left.map((mark) => [mark, ""])), is, colour: colourOf(region), notes: isPainted ? [`region ${region + 1}`] : [] };
  });
  showTools(regions);
}

/** @param {number[]} regions */
function showTools(regions) {
  for (const name of Object.keys(HELP)) button(`tool-${name}`).ariaPressed = String(name === tool);
  board.element.classList.toggle("drawing", tool !== "values");
  byId("tool-help").textContent = HELP[tool];
  byId("cage-form").hidden = tool !== "cages";
  const pad = byId("draft-pad");
  pad.hidden = tool === "cages";
  // The keypad's buttons are made again only for another tool or size, so that one with the focus keeps it.
  if (pad.dataset["for"] !== `${tool} ${board.side}`) {
    pad.dataset["for"] = `${tool} ${board.side}`;
    const keys = range(board.side).map((slot) => makeButton("", () => type(slot + 1), String(slot + 1), make("small", "")));
    pad.replaceChildren(...keys, ...(tool === "values" ? [Object.assign(makeButton("", () => type(0), "×"), { ariaLabel: "Erase" })] : []));
  }
  if (tool !== "regions") return;
  pad.querySelectorAll("button").forEach((key, region) => {
    Object.assign(key, { className: "region", ariaPressed: String(region === brush) }).style.setProperty("--region", colourOf(region));
    key.lastChild?.replaceWith(make("small", "", String(regions.filter((label) => label === region).length)));
  });
}

/** @param {"key" | "press" | "drag"} how */
function choose(how) {
  if (how !== "key" && tool === "regions") draft.paint(board.cursor, brush, labels());
  if (how !== "key" && tool === "cages" && (how === "drag" || !picked.delete(board.cursor))) picked.add(board.cursor);
  show();
}

/** @param {number} value */
function type(value) {
  if (tool === "values") draft.write(board.cursor, value);
  if (tool === "regions" && value > 0) brush = value - 1;
  show();
}

/** @param {boolean} makesOne */
function recage(makesOne) {
  const cells = [...(picked.size ? picked : [board.cursor])].sort((a, b) => a - b).map((index) => board.name(index));
  const sum = input("cage-sum").valueAsNumber;
  picked.clear();
  input("cage-sum").value = "";
  draft.recage(cells, makesOne ? [{ type: "cage", cells, ...(sum ? { sum } : {}) }] : []);
  show();
  board.focus();
}

/** @param {string} text */
async function read(text) {
  /** @type {{puzzle: import("./draft.js").Puzzle, notices: string[]}} */
  const { puzzle, notices } = await call("workbench/read", { text, variant: select("paste-variant").value });
  notices.forEach(notify);
  draft.replace(puzzle);
}

async function download() {
  const to = select("export-format").value;
  const href = URL.createObjectURL(await (await send("workbench/export", { puzzle: draft.puzzle, to })).blob());
  Object.assign(make("a", ""), { href, download: `puzzle.${EXTENSIONS[to] ?? to}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (!isForBoard(event, "workbench")) return;
  const value = valueOfKey(event, board.shape.values);
  const isOnBoard = board.element.contains(document.activeElement);
  if (event.ctrlKey || event.metaKey) {
    if (event.key !== "z") return;
    draft.undo();
  } else if (tool === "cages" && isOnBoard && value) {
    // Moving the focus now lets the browser type this digit into the cage's sum.
    input("cage-sum").focus();
    return;
  } else if (value !== undefined) {
    type(value);
  } else if (event.key === " " && isOnBoard) {
    choose("press");
  } else if (!board.steer(event)) {
    return;
  }
  event.preventDefault();
}

/**
 * @param {Choices} choices
 * @param {string[]} variants
 */
export function startWorkbench({ backends, formats, largest_side: largest }, variants) {
  offer("paste-variant", variants);
  offer("export-format", formats);
  offer("draft-size", [["", "Empty…"], ...range(largest - 3).map((slot) => /** @type {[number, string]} */ ([slot + 4, `${slot + 4}×${slot + 4}`]))]);
  select("draft-size").addEventListener("change", () => {
    draft.replace(emptyPuzzle(Number(select("draft-size").value)));
    select("draft-size").value = "";
  });
  for (const name of /** @type {(keyof typeof HELP)[]} */ (Object.keys(HELP))) {
    onClick(`tool-${name}`, () => {
      tool = name;
      picked.clear();
      show();
    });
  }
  onClick("draft-undo", () => draft.undo());
  onClick("show-solution", show);
  onClick("cage-remove", () => recage(false));
  onSubmit("cage-form", () => recage(true));
  onSubmit("paste-form", () => read(typed("paste", HTMLTextAreaElement).value));
  typed("paste", HTMLTextAreaElement).addEventListener("paste", () => setTimeout(() => typed("paste-form", HTMLFormElement).requestSubmit()));
  onClick("race", async () => {
    button("race").disabled = true;
    await analysis?.race(backends).finally(() => (button("race").disabled = false));
  });
  onClick("export", download);
  onClick("print", () => print());
  onClick("play-draft", async () => {
    await request("own/classic", () => new Blob([JSON.stringify(draft.puzzle)]));
    location.hash = "game";
  });
  onClick("to-workbench", () => {
    draft.replace(current.layout?.puzzle ?? draft.puzzle);
    location.hash = "workbench";
  });
  document.addEventListener("keydown", press);
}

export function enterWorkbench() {
  if (!analysis) void refresh();
}
