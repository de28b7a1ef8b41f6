// The keys of a rule as the controls of a form.

import { make } from "../dom.js";

/**
 * @typedef {object} Field
 * @property {string} key in the rule's JSON. The empty key is the whole rule
 * @property {string} label
 * @property {keyof typeof TYPES | "choice" | "flag"} type
 * @property {boolean} [isOptional]
 * @property {boolean} [leads] whether a drag goes on into the next field after one cell, as from an arrow's bulb
 * @property {string[]} [choices]
 * @property {string} [example]
 */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @param {string} text */
export function parseCells(text) {
  const cell = /r\s*0*(\d+)\s*c\s*0*(\d+)/gi;
  const [stray] = text.replace(cell, " ").match(/[^\s,;]+/) ?? [];
  if (stray) throw new Error(`“${stray}” is not a cell such as r2c4`);
  return [...text.matchAll(cell)].map(([, row, column]) => `r${row}c${column}`);
}

/** @param {string} text */
function parseNumbers(text) {
  return (text.match(/[^\s,;]+/g) ?? []).map((word) => {
    if (!/^-?\d{1,9}$/.test(word)) throw new Error(`“${word}” is not a whole number of up to nine digits`);
    return Number(word);
  });
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} count
 * @param {string} what
 */
function exactly(items, count, what) {
  if (items.length !== count) throw new Error(`it needs ${what}, not ${items.length}`);
  return items;
}

/** How each type of field is read from its text. The board fills those of the first five. */
const TYPES = {
  cell: (/** @type {string} */ text) => exactly(parseCells(text), 1, "one cell")[0],
  pair: (/** @type {string} */ text) => exactly(parseCells(text), 2, "two cells"),
  line: parseCells,
  area: parseCells,
  lists: (/** @type {string} */ text) => text.split(";").map(parseCells).filter((cells) => cells.length),
  number: (/** @type {string} */ text) => exactly(parseNumbers(text), 1, "one number")[0],
  numbers: parseNumbers,
  text: (/** @type {string} */ text) => text,
  json: (/** @type {string} */ text) => /** @type {unknown} */ (JSON.parse(text)),
};

/** @type {(field: Field) => boolean} */
export const hasCells = ({ type }) => ["cell", "pair", "line", "area", "lists"].includes(type);

/**
 * @param {Field} field
 * @returns {Control}
 */
export function controlFor({ key, type, choices = [], isOptional, example }) {
  const control = type === "choice" ? make("select", "", ...choices.map((choice) => new Option(choice))) : make(type === "json" ? "textarea" : "input", "");
  const inputMode = type === "number" ? "numeric" : "text";
  Object.assign(control, { name: key, placeholder: example ?? (isOptional ? "optional" : ""), spellcheck: false, autocomplete: "off", inputMode });
  return type === "flag" ? Object.assign(control, { type: "checkbox" }) : control;
}

/**
 * @param {Field} field
 * @param {Control} control
 * @param {unknown} value
 */
export function write({ type }, control, value) {
  /** @type {(item: unknown) => string} */
  const inWords = (item) => (Array.isArray(item) ? item.map(inWords).join(Array.isArray(item[0]) ? "; " : " ") : String(item));
  if (type === "flag") Object.assign(control, { checked: Boolean(value) });
  else if (value !== undefined) control.value = type === "json" ? JSON.stringify(value) : inWords(value);
  else if (type !== "choice") control.value = "";
}

/**
 * It is undefined for a key to leave out. An error names the field.
 * @param {Field} field
 * @param {Control} control
 */
export function read(field, control) {
  const [{ type, label, isOptional }, text] = [field, control.value.trim()];
  if (type === "flag") return ("checked" in control && control.checked) || undefined;
  if (!text && isOptional) return undefined;
  if (!text) throw new Error(`${label}: ${hasCells(field) ? "choose on the board, or type such as r2c4" : "it is needed"}`);
  try {
    return TYPES[type === "choice" ? "text" : type](text);
  } catch (cause) {
    throw new Error(`${label}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
