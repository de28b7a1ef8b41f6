// The table of what each propagation scheme leaves. One of them can be shown on the board.

import { byId, make, makeButton, update } from "../dom.js";
import { board, repaint } from "./bench.js";

/** @typedef {import("./analysis.js").Scheme} Scheme */

const SHAVING = "+shave";

/** @type {{name?: string}} The scheme on the board, which stays chosen from draft to draft. */
export const chosenScheme = {};

/** @param {Scheme} scheme */
function result({ scheme: name, solved, candidates }) {
  const left = candidates && board.shape.cells.flatMap((index) => candidates[index] ?? []).length;
  const words = solved ? "solves" : left === undefined ? "–" : left ? left.toLocaleString("en") : "fails";
  const choose = () => {
    chosenScheme.name = chosenScheme.name === name ? undefined : name;
    for (const radio of byId("shown-on-board").querySelectorAll("input")) radio.checked = !chosenScheme.name && radio.defaultChecked;
    repaint();
  };
  return make("td", "", Object.assign(makeButton(solved ? "chip solves" : "chip", choose, words), { name, ariaLabel: `${name} ${words}` }));
}

/** @param {Scheme[]} schemes */
export function showSchemes(schemes) {
  const row = (/** @type {Scheme} */ { scheme: name, meaning }) => {
    const results = schemes.filter(({ scheme }) => scheme === name || scheme === name + SHAVING).map(result);
    return make("tr", "", make("th", "", name), make("td", "meaning", meaning), ...results);
  };
  const table = byId("schemes");
  // The table is made again only for new results, so that a button with the focus keeps it.
  for (const chip of table.querySelectorAll("button")) chip.ariaPressed = null;
  update(table, ...schemes.filter(({ scheme }) => !scheme.endsWith(SHAVING)).map(row));
  for (const chip of table.querySelectorAll("button")) chip.ariaPressed = String(chip.name === chosenScheme.name);
}
