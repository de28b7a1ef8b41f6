// The tool that draws a rule: the cells that are pressed or dragged over go into the form.

import { centreOf, outline, polyline } from "../overlay.js";
import { isSame, minus, nameOf, placeOf } from "../places.js";
import { board } from "./bench.js";
import { editor, pressFormKey } from "./rule-editor.js";
import { sightOf, sights } from "./rule-geometry.js";

/** @typedef {import("../places.js").Place} Place */
/** @typedef {import("./rule-editor.js").Row} Row */

/** @type {Record<string, string>} */
const HELP = {
  cell: "Press a cell, or Space on it.",
  pair: "Press two cells, or drag from one to the other.",
  line: "Drag along the cells in order, or press each and then Enter.",
  area: "Drag over the cells, or press each. Then type any clue, and Enter.",
  lists: "Drag over each list of cells in turn, or press the cells and type ; between lists. Then Enter.",
  outside: "Press a dashed place, or a cell that the clue sees, and again for its next direction. Then type the clue, and Enter.",
  none: "It needs no cells: fill in any fields, and press Add.",
};
/** @type {Record<string, number>} */
const MOST_CELLS = { cell: 1, pair: 2 };

/** @type {string | undefined} A cell that was chosen already when it was pressed. It goes, unless a drag starts from it. */
let pressedAgain;
/** @type {Place | undefined} A pressed cell that does not join the line so far. A drag from it starts the line afresh. */
let apart;
/** @type {{keys: Record<string, unknown>, active?: Row}} The form as it was before the stroke. */
let before = { keys: {} };

/** @type {(row: Row | undefined) => string[][]} */
const listsOf = (row) => (row?.control.value ?? "").toLowerCase().split(";").map((text) => text.match(/r\d+c\d+/g) ?? []);
/** The list that the board adds to. */
const openList = () => listsOf(editor.active).at(-1) ?? [];

/** @param {string[]} cells */
function setOpenList(cells) {
  const row = editor.active;
  const inReadingOrder = (/** @type {string} */ a, /** @type {string} */ b) => board.indexOf(placeOf(a)) - board.indexOf(placeOf(b));
  if (row) editor.set({ [row.field.key]: listsOf(row).with(-1, row.field.type === "area" ? cells.toSorted(inReadingOrder) : cells) });
}

function startNextList() {
  if (editor.active?.field.type === "lists" && openList().length) editor.set({ [editor.active.field.key]: [...listsOf(editor.active), []] });
}

/** The next field for cells, if that is still empty. */
function nextRow() {
  const next = editor.cellRows[editor.cellRows.findIndex((row) => row === editor.active) + 1];
  return next && !next.control.value && !next.field.isOptional ? next : undefined;
}

/** @param {Place} place */
function add(place) {
  const [name, cells, field] = [nameOf(place), openList(), editor.active?.field];
  if (!field || !board.has(place)) return;
  const closesLoop = editor.kind.mayLoop && cells.length > 2 && name === cells[0] && name !== cells.at(-1);
  const isBulb = editor.cellRows.some((row) => row.field.leads && row !== editor.active && listsOf(row).flat().includes(name));
  if ((cells.includes(name) && !closesLoop) || (isBulb && field.type === "line")) return;
  setOpenList([...cells, name].slice(-(MOST_CELLS[field.type] ?? Infinity)));
  if (field.leads && nextRow()) editor.activate(nextRow());
}

/**
 * Chooses where an outside clue is. A place that has several sights gives the next each time, the nearest first.
 * @param {Place} place
 * @param {"line" | "diagonal"} along
 */
function aim(place, along) {
  const distance = (/** @type {Place} */ to) => Math.hypot(...Object.values(minus(to, place)));
  const hasFarEnd = along === "diagonal" || "reversed" in editor.keys;
  const all = sights(along).filter(({ margin, places }) => [margin, ...places].some((own) => isSame(own, place)));
  const choices = all.sort((a, b) => distance(a.margin) - distance(b.margin)).map(({ keys }) => (hasFarEnd ? keys : { ...keys, reversed: false }));
  const distinct = [...new Set(choices.map((keys) => JSON.stringify(keys)))];
  const next = distinct[(distinct.indexOf(JSON.stringify(sightOf(editor.keys)?.keys)) + 1) % distinct.length];
  if (next) editor.set(JSON.parse(next));
}

/** @param {Place} place */
function press(place) {
  const [{ looksAlong }, name] = [editor.kind, nameOf(place)];
  before = { keys: editor.keys, active: editor.active };
  pressedAgain = openList().includes(name) && !looksAlong ? name : undefined;
  const end = editor.kind.fields.some(({ leads }) => leads) ? editor.cellRows.flatMap(listsOf).flat().at(-1) : openList().at(-1);
  const gap = end ? Math.max(...Object.values(minus(place, placeOf(end))).map(Math.abs)) : 0;
  apart = editor.active?.field.type === "line" && gap > 1 && !pressedAgain ? place : undefined;
  if (looksAlong) aim(place, looksAlong);
  else if (!pressedAgain) add(place);
}

/** @param {Place} start */
function startAfresh(start) {
  // One drag fills all the fields of an arrow, and one field of a pair of clones.
  const rows = editor.kind.fields.some(({ leads }) => leads) ? editor.cellRows : editor.cellRows.filter((row) => row === editor.active);
  editor.set(Object.fromEntries(rows.map(({ field }) => [field.key, undefined])));
  editor.activate(rows[0]);
  add(start);
}

/** @param {Place} place */
function drag(place) {
  if (apart) startAfresh(apart);
  const cells = openList();
  pressedAgain = apart = undefined;
  if (editor.kind.looksAlong) return;
  // Going back along a line rubs it out.
  if (editor.active?.field.type === "line" && cells.at(-2) === nameOf(place)) setOpenList(cells.slice(0, -1));
  else add(place);
}

/** @param {boolean} wasDragged */
function release(wasDragged) {
  const type = editor.active?.field.type ?? "";
  if (pressedAgain) setOpenList(openList().filter((cell) => cell !== pressedAgain));
  pressedAgain = apart = undefined;
  if (wasDragged) startNextList();
  const isComplete = type in MOST_CELLS ? openList().length === MOST_CELLS[type] : type === "line" && wasDragged;
  const isTooShort = type === "line" && editor.cellRows.flatMap(listsOf).flat().length < 2;
  if (!isComplete || isTooShort || editor.kind.looksAlong) return;
  if (nextRow()) editor.activate(nextRow());
  else if (editor.isFilled && !editor.selected) editor.submit();
}

function abandon() {
  editor.set(before.keys);
  editor.activate(before.active);
}

/** @param {KeyboardEvent} event */
function key(event) {
  if (event.key === ";") startNextList();
  else if (event.key === "Backspace" || event.key === "Delete") setOpenList(openList().slice(0, -1));
  else return pressFormKey(event);
  return true;
}

/** The lists of places in the form, and whether each is a line. */
function chosen() {
  const sight = editor.kind.looksAlong && sightOf(editor.keys);
  if (sight) return [{ places: [sight.margin, ...sight.places], isLine: true }];
  return editor.cellRows.flatMap((row) => listsOf(row).map((cells) => ({ places: cells.map(placeOf), isLine: row.field.type === "line" })));
}

function figures() {
  const { looksAlong } = editor.kind;
  const vacant = looksAlong ? sights(looksAlong).map(({ margin }) => outline([margin], 0.18)) : [];
  return [
    { look: "vacant", path: [...new Set(vacant)].join("") },
    ...chosen().flatMap(({ places, isLine }) =>
      isLine
        ? [{ look: "stroke", path: polyline(places.map(centreOf)) }, { look: "stroke start", path: polyline(places.slice(0, 1).map(centreOf)) }]
        : [{ look: "picked", path: outline(places, 0.06) }],
    ),
  ];
}

/** @returns {import("./bench.js").Tool} */
export function drawTool() {
  /** @type {Set<string>} */
  let picked = new Set();
  return {
    panel: "rule-panel",
    help: () => HELP[editor.kind.looksAlong ? "outside" : (editor.active?.field.type ?? "none")] ?? "",
    room: () => (editor.kind.looksAlong ? 1 : 0),
    cutsCorners: () => ["line", "pair"].includes(editor.active?.field.type ?? "") || Boolean(editor.active?.field.leads),
    show() {
      picked = new Set(chosen().flatMap(({ places }) => places.map(nameOf)));
      editor.show(true);
    },
    decorate: (name) => ({ is: { picked: picked.has(name) } }),
    press,
    drag,
    release,
    abandon,
    key,
    figures,
  };
}
