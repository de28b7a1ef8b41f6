// The Workbench tab: it sends each draft to be drawn and analysed, shows what comes back, and hands input to the tool.

import { button, byId, counted, input, isForBoard, onClick, reportingAt } from "../dom.js";
import { outline } from "../overlay.js";
import { placeOf } from "../places.js";
import { call } from "../server.js";
import { Analysis } from "./analysis.js";
import { bench, board, draft, events, freshDrawing, repaint, takeUp } from "./bench.js";
import { boardTool, startEmptyDialog } from "./board-tool.js";
import { drawTool } from "./draw-tool.js";
import { hasLink } from "../link.js";
import { race } from "./race.js";
import { regionBorders, regionsTool, showRegion } from "./regions-tool.js";
import { editor, faultOf } from "./rule-editor.js";
import { sightOf } from "./rule-geometry.js";
import { showRuleList } from "./rule-list.js";
import { chosenScheme, showSchemes } from "./schemes.js";
import { coveredBy, selectTool } from "./select-tool.js";
import { watchStrokes } from "./strokes.js";
import { openLink, showVariant, startTransfer } from "./transfer.js";
import { valuesTool } from "./values-tool.js";

/** @typedef {import("./bench.js").Tool} Tool */
/** @typedef {{backends: string[], formats: string[], largest_side: number, variants: import("./transfer.js").Variant[], seconds: number}} Choices */

const VALUES = valuesTool();
/** @type {Record<string, Tool>} */
const TOOLS = { values: VALUES, draw: drawTool(), select: selectTool(), regions: regionsTool(), board: boardTool() };
const tool = () => TOOLS[bench.tool] ?? VALUES;
const isHalfDrawn = () => bench.tool === "draw" && editor.isHalfDrawn;

/** @type {Analysis | undefined} */
let analysis;

async function refresh() {
  analysis?.stop();
  const [own, drawn] = [(analysis = new Analysis(repaint)), draft.now];
  repaint();
  try {
    /** @type {import("./bench.js").Drawing} */
    const drawing = await call("workbench/draw", drawn, own.signal);
    own.signal.throwIfAborted();
    Object.assign(bench, { drawing, drawn });
    own.start(drawing);
    repaint();
  } catch (error) {
    if (!own.signal.aborted) own.refuse(error);
  }
}

/** @param {Analysis} of */
function candidatesOnShow({ schemes, solution, candidates }) {
  if (chosenScheme.name) return schemes.find(({ scheme }) => scheme === chosenScheme.name)?.candidates;
  if (input("show-solution").checked) return solution?.map((number) => [number]);
  return input("show-candidates").checked ? candidates : undefined;
}

/**
 * @param {import("./bench.js").Drawing} drawing
 * @param {Analysis} of
 */
function showBoard(drawing, of) {
  const [{ givens, excluded }, { values }, candidates] = [draft.now, board.shape, candidatesOnShow(of)];
  const hasBadRegions = Boolean(drawing.problems.regions) && bench.tool !== "regions";
  const ruleFigures = draft.now.rules.flatMap((rule, index) => {
    const place = freshDrawing()?.items[index]?.place ?? -1;
    const look = faultOf(index) || of.conflict.rules.includes(place) ? "fault" : of.redundantRules.includes(place) ? "spare" : "";
    const margin = look === "spare" && sightOf(rule)?.margin;
    return look ? { look, path: outline(margin ? [margin] : coveredBy(index), 0.03) } : [];
  });
  board.show((name, index) => {
    const [given, left, ruledOut] = [values.indexOf(givens[name] ?? NaN) + 1, candidates?.[index], excluded[name]];
    /** @type {Map<number, string>} */
    const marks = new Map(ruledOut ? [] : left?.map((mark) => [mark, left.length === values.length ? "free" : ""]));
    values.forEach((value, slot) => ruledOut?.includes(value) === false && marks.set(slot + 1, left?.includes(slot + 1) === false ? "gone" : "clue"));
    const more = { ...(hasBadRegions ? showRegion(name) : {}), ...tool().decorate?.(name) };
    const duplicate = drawing.clashes.includes(name) || of.conflict.clues.includes(name);
    const is = { given: given > 0, ghost: given === 0, spare: of.redundant.includes(name), duplicate, region: Boolean(more.colour), ...more.is };
    return { value: given || (!ruledOut && left?.length === 1 && left[0]) || 0, marks, notes: [], ...more, is };
  }, [...(hasBadRegions ? regionBorders() : []), ...ruleFigures, ...(tool().figures?.() ?? [])]);
}

function showControls() {
  for (const [name, { panel }] of Object.entries(TOOLS)) {
    button(`tool-${name}`).ariaPressed = String(name === bench.tool);
    byId(panel).hidden = panel !== tool().panel;
  }
  board.frame.classList.toggle("drawing", Boolean(tool().drag));
  byId("tool-help").textContent = tool().help();
  tool().show?.();
  button("draft-undo").disabled = !draft.canUndo && !isHalfDrawn();
  button("draft-redo").disabled = !draft.canRedo;
  showVariant();
}

function show() {
  const { drawing } = bench;
  if (!drawing || !analysis) return;
  board.lay(drawing, tool().room?.());
  showControls();
  showBoard(drawing, analysis);
  showRuleList(analysis);
  showSchemes(analysis.schemes);
  const givens = Object.entries(draft.now.givens).filter(([name, value]) => board.has(placeOf(name)) && board.shape.values.includes(value)).length;
  const marked = Object.keys(draft.now.excluded).length;
  byId("clues").textContent = [counted(givens, "given"), counted(drawing.items.length, "rule"), ...(marked ? [counted(marked, "marked cell")] : [])].join(", ");
  byId("draft-rules").textContent = drawing.rules;
  byId("draft-warnings").textContent = [draft.problem, ...drawing.warnings].join(" ").trim();
}

/** @param {KeyboardEvent} event */
function pressOnBoard(event) {
  const from = board.place;
  // A button that has the focus keeps Space and Enter.
  if ([" ", "Enter"].includes(event.key) && event.target instanceof Element && event.target.matches("button, a, input, summary")) return false;
  if (tool().key?.(event)) return true;
  if (event.key === " ") {
    tool().press?.(from);
  } else if (!board.steer(event)) {
    return false;
  } else if (event.shiftKey && tool().drag) {
    for (const place of [from, board.place]) tool().drag?.(place);
  } else {
    return true;
  }
  tool().release?.(false);
  return true;
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (!isForBoard(event, "workbench")) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    board.typing.finish();
    button(key === "z" && !event.shiftKey ? "draft-undo" : "draft-redo").click();
  } else if (!pressOnBoard(event)) {
    return;
  }
  event.preventDefault();
}

/** @param {Choices} choices */
export function startWorkbench({ backends, formats, largest_side: largestSide, variants, seconds }) {
  let isDue = false;
  // Many parts may ask for a new picture in answer to one event.
  events.addEventListener("look", () => {
    if (!isDue) queueMicrotask(() => ((isDue = false), show()));
    isDue = true;
  });
  events.addEventListener("draft", () => void refresh());
  events.addEventListener("tool", () => {
    tool().enter?.();
    repaint();
  });
  for (const name of Object.keys(TOOLS)) {
    onClick(`tool-${name}`, () => {
      if (editor.selected) editor.select(undefined);
      takeUp(name);
    });
  }
  editor.start();
  watchStrokes(tool);
  startEmptyDialog(largestSide, variants);
  startTransfer(formats, variants);
  byId("time-limit").textContent = String(seconds);
  byId("shown-on-board").addEventListener("click", () => {
    chosenScheme.name = undefined;
    repaint();
  });
  onClick("draft-undo", () => (isHalfDrawn() ? editor.cancel() : draft.undo()));
  onClick("draft-redo", () => draft.redo());
  onClick("race", reportingAt("search-problem", () => analysis && race(backends, analysis)));
  document.addEventListener("keydown", press);
}

/** Nothing is analysed until the tab is first shown. */
export async function enterWorkbench() {
  if (byId("workbench").hidden) return;
  if (!analysis) void refresh();
  if (hasLink(location.hash)) await openLink();
}
