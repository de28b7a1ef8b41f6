// The tool for givens, and for the pencil marks that a puzzle comes with.

import { button, byId, makeButton, onClick } from "../dom.js";
import { nameOf } from "../places.js";
import { board, draft, repaint } from "./bench.js";

let isMarking = false;

/**
 * @template T
 * @param {Record<string, T>} byCell
 * @param {string} cell
 * @param {T | null} entry
 */
function withEntry(byCell, cell, entry) {
  const others = Object.entries(byCell).filter(([name]) => name !== cell);
  return entry === null ? Object.fromEntries(others) : { ...byCell, [cell]: entry };
}

/**
 * A cell with no marks allows every value, so its first mark rules the others out.
 * @param {string} cell
 * @param {number} value
 */
function toggleMark(cell, value) {
  const { values } = board.shape;
  const before = draft.now.excluded[cell] ?? values;
  const after = values.filter((other) => before.includes(other) !== (other === value));
  draft.change({ excluded: withEntry(draft.now.excluded, cell, after.length % values.length ? after : null) });
}

/**
 * @param {boolean} isMark
 * @returns {import("../typing.js").Write}
 */
function writer(isMark) {
  const cell = nameOf(board.place);
  return (value) => {
    const { givens, excluded } = draft.now;
    if (value === null && !(cell in givens)) draft.change({ excluded: withEntry(excluded, cell, null) });
    else if (value !== null && isMark) toggleMark(cell, value);
    else draft.change({ givens: withEntry(givens, cell, value) });
  };
}

/** @returns {import("./bench.js").Tool} */
export function valuesTool() {
  onClick("draft-erase", () => writer(false)(null));
  onClick("draft-marking", () => {
    isMarking = !isMarking;
    repaint();
  });
  return {
    panel: "values-panel",
    help: () =>
      isMarking
        ? "Choose a cell, and type or press the values that it may hold."
        : "Choose a cell, and type or press its given. With Shift you pencil in the values that it may hold.",
    key: (event) => board.typing.press(event, board.shape.values, writer(isMarking !== event.shiftKey)),
    show() {
      const [pad, { values }] = [byId("draft-pad"), board.shape];
      button("draft-marking").ariaPressed = String(isMarking);
      pad.classList.toggle("marking", isMarking);
      // The buttons are made again only for other values, so that one with the focus keeps it.
      if (pad.textContent !== values.join("")) pad.replaceChildren(...values.map((value) => makeButton("", () => writer(isMarking)(value), String(value))));
    },
  };
}
