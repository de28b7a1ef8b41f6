// The tool that shapes the board, and the dialog that starts an empty one.

import { byId, input, offer, onClick, onSubmit, range, reportingAt, select, typed } from "../dom.js";
import { outline } from "../overlay.js";
import { isSame, nameOf, placeOf } from "../places.js";
import { adopt, board, draft, events } from "./bench.js";
import { emptyDraft, square } from "../draft.js";
import { parseCells } from "./fields.js";

/** @typedef {import("../draft.js").BoardKeys} BoardKeys */
/** @typedef {import("../draft.js").Draft} Draft */

const SMALLEST_OFFERED = 4;
const DRAWN = "drawn";
const field = (/** @type {string} */ name) => input(`board-${name}`);

/** @param {Draft} of */
function boxesInWords({ boxes, regions }) {
  if (regions) return DRAWN;
  return boxes?.includes(1) ? "none" : (boxes?.join("x") ?? "usual");
}

function fill() {
  const { height, width, min, max, grids = [], houses = true, holes = [], extra_cells: extra = [] } = draft.now.board;
  const corners = grids.map(([row, column]) => nameOf({ row, column }));
  const texts = { height, width, min, max, boxes: boxesInWords(draft.now), grids: corners.join(" "), holes: holes.join(" "), extra: extra.join(" ") };
  for (const [name, text] of Object.entries(texts)) field(name).value = String(text ?? "");
  field("houses").checked = houses;
  byId("board-problem").textContent = "";
}

/** @returns {Pick<Draft, "boxes" | "regions">} */
function readBoxes() {
  const text = field("boxes").value.trim().toLowerCase();
  const [, height, width] = /^(\d+)\s*[x×*]\s*(\d+)$/.exec(text === "none" ? "1x1" : text) ?? [];
  if (height) return { boxes: [Number(height), Number(width)], regions: undefined };
  if (![DRAWN, "usual", ""].includes(text)) throw new Error("boxes are `usual`, `none`, or a height and a width such as 2x3");
  return { boxes: undefined, regions: text === DRAWN ? draft.now.regions : undefined };
}

/** @returns {BoardKeys} */
function readBoard() {
  const [height = 0, width = 0, min = 1, max = 1] = ["height", "width", "min", "max"].map((name) => field(name).valueAsNumber);
  const corners = parseCells(field("grids").value).map(placeOf);
  const reach = (/** @type {"row" | "column"} */ along) => Math.max(...corners.map((corner) => corner[along])) + max - min + 1;
  return {
    ...(corners.length ? { height: reach("row"), width: reach("column") } : { height, width }),
    min,
    max,
    grids: corners.map(({ row, column }) => [row, column]),
    ...(field("houses").checked ? {} : { houses: false }),
    holes: parseCells(field("holes").value),
    extra_cells: parseCells(field("extra").value),
  };
}

const apply = reportingAt("board-problem", () => adopt({ ...draft.now, board: readBoard(), ...readBoxes() }));

/** A new size brings the values and the boxes that usually go with it, and the old size brings back its own. */
function followSize() {
  const [height, width, { board: keys }] = [field("height").valueAsNumber, field("width").valueAsNumber, draft.now];
  const isOld = height === keys.height && width === keys.width;
  field("max").value = String(isOld ? keys.max : field("min").valueAsNumber + Math.max(height, width) - 1);
  field("boxes").value = isOld ? boxesInWords(draft.now) : "usual";
}

/** @param {import("../places.js").Place} place */
function toggleCell(place) {
  const list = field(place.row < board.shape.height && place.column < board.shape.width ? "holes" : "extra");
  const [cells, name] = [list.value.split(" ").filter(Boolean), nameOf(place)];
  list.value = (cells.includes(name) ? cells.filter((cell) => cell !== name) : [...cells, name]).join(" ");
  void apply();
}

/** The holes, and the places beside the board where an extra cell can go. */
function emptyPlaces() {
  const { rows, columns, height, width } = board.shape;
  const places = range(rows + 1).flatMap((row) => range(columns + 1).map((column) => ({ row, column })));
  const isBetweenGrids = (/** @type {typeof places[0]} */ place) => place.row < height && place.column < width && !draft.now.board.holes?.includes(nameOf(place));
  return places.filter((place) => !board.has(place) && !isBetweenGrids(place));
}

/**
 * @param {number} largestSide
 * @param {{name: string, board: BoardKeys | null}[]} variants
 */
export function startEmptyDialog(largestSide, variants) {
  const sides = range(largestSide + 1).slice(SMALLEST_OFFERED);
  const layouts = variants.filter(({ board: keys }) => keys?.grids);
  offer("empty-board", [...sides.map((side) => /** @type {[number, string]} */ ([side, `${side}×${side}`])), ...layouts.map(({ name }) => name)]);
  select("empty-board").value = "9";
  const dialog = typed("empty-dialog", HTMLDialogElement);
  onClick("open-empty", () => dialog.showModal());
  onSubmit("empty-form", () => {
    const { value } = select("empty-board");
    draft.replace(emptyDraft(layouts.find(({ name }) => name === value)?.board ?? square(Number(value))));
    dialog.close();
  });
}

/** @returns {import("./bench.js").Tool} */
export function boardTool() {
  onSubmit("board-panel", apply);
  for (const name of ["height", "width"]) field(name).addEventListener("input", followSize);
  events.addEventListener("draft", fill);
  /** @type {import("../places.js").Place | undefined} */
  let pressed;
  return {
    panel: "board-panel",
    help: () => "Press a cell to make it a hole, or a dashed place to make it a cell. Givens and rules stay as they are.",
    enter: fill,
    room: () => 1,
    press: (place) => void (pressed = [...emptyPlaces(), ...board.shape.cells.map(board.placeAt)].find((own) => isSame(own, place))),
    release: () => pressed && toggleCell(pressed),
    figures: () => [{ look: "vacant", path: emptyPlaces().map((place) => outline([place], 0.18)).join("") }],
  };
}
