// The tool that picks a rule up, to move it, edit it or delete it.

import { ARROWS } from "../board.js";
import { onClick } from "../dom.js";
import { outline } from "../overlay.js";
import { isSame, placeOf } from "../places.js";
import { board, draft, freshDrawing, repaint, takeUp } from "./bench.js";
import { editor, pressFormKey } from "./rule-editor.js";
import { carried, moved, placesOf } from "./rule-geometry.js";

/** @typedef {import("../places.js").Place} Place */
/** @typedef {import("../draft.js").Rule} Rule */

/** @type {{from: Place, to: Place, wasSelected: boolean} | undefined} */
let grip;

/**
 * The places that a rule covers, which may be more than it names.
 * @param {number} index
 */
export function coveredBy(index) {
  const rule = draft.now.rules[index];
  return [...(rule ? placesOf(rule) : []), ...(freshDrawing()?.items[index]?.cells ?? []).map(placeOf)];
}

/**
 * The rules at a place, the smallest first.
 * @param {Place} place
 */
function rulesAt(place) {
  const all = draft.now.rules.map((_, index) => ({ index, places: coveredBy(index) }));
  const there = all.filter(({ places }) => places.some((own) => isSame(own, place)));
  return there.sort((a, b) => a.places.length - b.places.length).map(({ index }) => index);
}

/** @param {(rule: Rule) => Rule | undefined} change */
function move(change) {
  if (!editor.selected) return;
  const rule = change(editor.selected.rule);
  if (!rule) editor.refuse("That would be off the board.");
  else if (JSON.stringify(rule) === JSON.stringify(editor.selected.rule)) editor.refuse("That leaves it where it is. An outside clue can be dragged to another side.");
  else editor.replaceSelected(rule);
}

/** @param {Place} place */
function press(place) {
  // A press comes before the field that has the focus reports its change. If that is refused, the rule stays selected.
  if (editor.selected && !editor.apply()) return;
  const there = rulesAt(place);
  grip = { from: place, to: place, wasSelected: there.includes(editor.selected?.index ?? -1) };
  if (!grip.wasSelected) editor.select(there[0]);
}

/** @param {boolean} wasDragged */
function release(wasDragged) {
  if (!grip) return;
  const [{ from, to, wasSelected }, there] = [grip, rulesAt(grip.from)];
  grip = undefined;
  if (!isSame(from, to)) move((rule) => carried(rule, from, to));
  else if (wasSelected && !wasDragged) editor.select(there[(there.indexOf(editor.selected?.index ?? -1) + 1) % there.length]);
  repaint();
}

/** @param {KeyboardEvent} event */
function key(event) {
  const [step, { selected }] = [ARROWS[event.key], editor];
  if (!selected) return false;
  if (step && event.shiftKey) move((rule) => moved(rule, step));
  else if (event.key === "Delete" || event.key === "Backspace") editor.remove(selected.index);
  else return pressFormKey(event);
  return true;
}

function figures() {
  const { selected } = editor;
  const lifted = selected && grip && !isSame(grip.from, grip.to) && carried(selected.rule, grip.from, grip.to);
  return selected ? [{ look: "picked", path: outline(lifted ? placesOf(lifted) : coveredBy(selected.index), 0.02) }] : [];
}

/** @returns {import("./bench.js").Tool} */
export function selectTool() {
  for (const [name, step] of Object.entries(ARROWS)) onClick(`rule-${name}`, () => move((rule) => moved(rule, step)));
  onClick("rule-delete", () => editor.selected && editor.remove(editor.selected.index));
  onClick("rule-redraw", () => {
    takeUp("draw");
    board.focus();
  });
  return {
    panel: "rule-panel",
    help: () =>
      editor.selected
        ? "Drag it, or use Shift with the arrows. Type to change its clue. Press again for the next rule in the cell."
        : "Press a rule on the board, or Space on one of its cells, or choose it in the list.",
    cutsCorners: () => true,
    drag(place) {
      if (grip) grip.to = place;
      repaint();
    },
    abandon: () => void (grip = undefined),
    show: () => editor.show(false),
    press,
    release,
    key,
    figures,
  };
}
