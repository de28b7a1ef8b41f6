// The form that makes a new rule of one kind, or edits one that the draft has.

import { byId, button, inWords, make, onClick, onSubmit, select } from "../dom.js";
import { board, draft, events, freshDrawing, repaint, takeUp } from "./bench.js";
import { controlFor, hasCells, read, write } from "./fields.js";
import { GROUPS, kindOf, KINDS } from "./rule-kinds.js";

/** @typedef {import("../draft.js").Rule} Rule */
/** @typedef {import("./fields.js").Field} Field */
/** @typedef {import("./rule-kinds.js").Kind} Kind */
/** @typedef {{field: Field, control: import("./fields.js").Control}} Row */

/** The keys that say where an outside clue is. */
const SIGHT_KEYS = ["line", "reversed", "direction"];

const chosenKind = () => KINDS[select("rule-kind").selectedIndex] ?? kindOf({ type: "" });

/**
 * What is wrong with a rule of the draft, once the program has seen it.
 * @param {number} index
 */
export function faultOf(index) {
  const drawing = freshDrawing();
  const { problem, place = -1 } = drawing?.items[index] ?? {};
  const words = problem ?? drawing?.faults.find((fault) => fault.place === place)?.words;
  return words ? inWords(words) : "";
}

class RuleEditor {
  kind = kindOf({ type: "cage" });
  /** @type {Row[]} */
  rows = [];
  /** @type {Row | undefined} The one that the board fills. */
  active;
  /** @type {{index: number, rule: Rule, among: number} | undefined} The rule of the draft that the form is of, and the number of rules. */
  selected;
  /** @type {Rule | undefined} The one last made, whose faults are shown beside the form too. */
  #made;
  #refusal = "";

  start() {
    const group = (/** @type {[string, Kind[]]} */ [label, kinds]) => Object.assign(make("optgroup", "", ...kinds.map((kind) => new Option(kind.label))), { label });
    select("rule-kind").replaceChildren(...Object.entries(GROUPS).map(group));
    select("rule-kind").addEventListener("change", () => this.#changeKind());
    onSubmit("rule-panel", () => this.submit());
    // The second click of a double click would meet the form that the first has emptied.
    button("rule-submit").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
    byId("rule-fields").addEventListener("change", () => this.selected && this.apply());
    byId("rule-fields").addEventListener("input", repaint);
    byId("rule-fields").addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
    onClick("rule-clear", () => this.cancel());
    events.addEventListener("draft", () => this.#followDraft());
    this.select(undefined);
  }

  /**
   * Opens a rule of the draft, or an empty form for a new one.
   * @param {number | undefined} index
   */
  select(index) {
    const rule = draft.now.rules[index ?? -1];
    this.selected = index !== undefined && rule ? { index, rule, among: draft.now.rules.length } : undefined;
    this.#open(rule ? kindOf(rule) : chosenKind(), rule);
  }

  /**
   * @param {Kind} kind
   * @param {Rule} [rule]
   */
  #open(kind, rule) {
    if (kind !== this.kind || !this.rows.length) {
      this.kind = kind;
      this.rows = kind.fields.map((field) => ({ field, control: controlFor(field) }));
      byId("rule-fields").replaceChildren(...this.rows.map(({ field, control }) => make("label", "", make("span", "", field.label), control)));
      for (const row of this.cellRows) row.control.addEventListener("focus", () => this.activate(row));
    }
    for (const { field, control } of this.rows) write(field, control, field.key ? rule?.[field.key] : rule);
    this.#refusal = "";
    this.activate(this.cellRows[0]);
  }

  /** The cells of a line or an area stay chosen for another, so a wrong kind costs nothing. */
  #changeKind() {
    const cells = this.cellRows.map(({ control }) => control.value).join(" ").trim();
    this.select(undefined);
    const { field, control } = this.active ?? {};
    if (control && ["line", "area"].includes(field?.type ?? "") && !field?.leads) control.value = cells;
    repaint();
  }

  /** After an undo, or a change in another tab, the selected rule may be elsewhere in the list, changed or gone. */
  #followDraft() {
    if (!this.selected) return;
    const [{ index, rule, among }, { rules }] = [this.selected, draft.now];
    const found = rules.findIndex((other) => JSON.stringify(other) === JSON.stringify(rule));
    this.select(found >= 0 ? found : rules.length === among && rules[index]?.type === rule.type ? index : undefined);
  }

  /** Whether a new rule has been begun. */
  get isHalfDrawn() {
    return !this.selected && this.rows.some(({ field, control }) => (hasCells(field) || field.key === "line") && control.value);
  }

  get cellRows() {
    return this.rows.filter(({ field }) => hasCells(field));
  }

  /** The fields that say where the rule is. */
  get #placingRows() {
    return this.rows.filter(({ field }) => hasCells(field) || SIGHT_KEYS.includes(field.key));
  }

  /** The first field that is typed and not drawn. */
  get clueRow() {
    return this.rows.find(({ field }) => !hasCells(field) && !SIGHT_KEYS.includes(field.key) && !["choice", "flag"].includes(field.type));
  }

  /** Whether every field that is needed has something in it. */
  get isFilled() {
    return this.rows.every(({ field, control }) => field.isOptional || control.value.trim());
  }

  /** @param {Row | undefined} row */
  activate(row) {
    this.active = row;
    repaint();
  }

  /** What the board can fill in, as it stands in the form. */
  get keys() {
    return Object.fromEntries(this.#placingRows.map(({ field, control }) => [field.key, field.type === "flag" ? read(field, control) : control.value.trim()]));
  }

  /** @param {Record<string, unknown>} keys */
  set(keys) {
    for (const { field, control } of this.rows) if (field.key in keys) write(field, control, keys[field.key]);
    this.#refusal = "";
    repaint();
  }

  /** The rule in the form. If there is none, the form says why. */
  #read() {
    try {
      const keys = Object.fromEntries(this.rows.map(({ field, control }) => [field.key, read(field, control)]));
      /** @type {Rule} */
      const rule = JSON.parse(JSON.stringify("" in keys ? keys[""] : { ...this.selected?.rule, ...this.kind.fixed, ...keys }));
      if (typeof rule?.type !== "string") throw new Error("a rule is an object with a `type`");
      this.#refusal = "";
      return rule;
    } catch (error) {
      this.refuse(inWords(error));
      return undefined;
    }
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#refusal = reason;
    repaint();
  }

  submit() {
    if (!this.selected) this.#add();
    else if (this.apply()) this.#backToBoard();
  }

  #backToBoard() {
    if (this.selected) takeUp("select");
    board.focus();
  }

  /** Puts the form in the place of the selected rule, and says whether it could. */
  apply() {
    const rule = this.#read();
    if (rule) this.replaceSelected(rule);
    return Boolean(rule);
  }

  /** @param {Rule} rule */
  replaceSelected(rule) {
    if (this.selected) draft.change({ rules: draft.now.rules.with(this.selected.index, rule) });
  }

  /** A rule that is drawn just where there is one of its kind takes its place. */
  #add() {
    const rule = this.#read();
    if (!rule) return;
    // A rule that names no cell, such as a connected area of some values, has no place to take.
    const placing = this.#placingRows.map(({ field }) => field.key);
    const hasPlace = placing.some((key) => key in rule);
    // A line is in the same place whichever end it is drawn from.
    const eitherWay = (/** @type {unknown} */ cells) => (Array.isArray(cells) ? [String(cells), String(cells.toReversed())].sort() : cells);
    // One cell can index both its row and its column, which the key `of` tells apart.
    const siteOf = (/** @type {Rule} */ own) => JSON.stringify(hasPlace ? [...placing, "of"].map((key) => eitherWay(own[key])) : own);
    const { rules } = draft.now;
    // Several rules of a setter's own may well share their cells.
    const isOnePerPlace = !GROUPS["Your own"]?.includes(this.kind) || !hasPlace;
    const twin = rules.findIndex((other) => isOnePerPlace && kindOf(other) === kindOf(rule) && siteOf(other) === siteOf(rule));
    this.#made = rule;
    // A setting such as a line's difference stays for the next rule. A clue does not.
    const isSetting = (/** @type {Row} */ { field }) => field.type === "choice" || (field.isOptional && field.key !== "sum" && !hasCells(field));
    for (const row of this.rows) if (!isSetting(row)) write(row.field, row.control, undefined);
    draft.change({ rules: twin < 0 ? [...rules, rule] : rules.with(twin, rule) });
    this.activate(this.cellRows[0]);
    board.focus();
  }

  /** @param {number} index */
  remove(index) {
    if (index === this.selected?.index) this.select(undefined);
    draft.change({ rules: draft.now.rules.toSpliced(index, 1) });
    board.focus();
  }

  /** Empties the form, or gives up the changes to the selected rule. */
  cancel() {
    this.#made = undefined;
    this.select(this.selected?.index);
    this.#backToBoard();
  }

  /** @param {boolean} isDrawing whether the board is filling the form */
  show(isDrawing) {
    const { selected } = this;
    const shown = {
      "rule-kind-row": isDrawing && !selected,
      "rule-title": selected,
      "rule-fields": isDrawing || selected,
      "rule-actions": isDrawing || selected,
      "rule-clear": isDrawing,
      "rule-edits": !isDrawing && selected,
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    byId("rule-title").textContent = this.kind.label;
    byId("rule-submit").textContent = selected ? "Apply" : "Add";
    byId("rule-clear").textContent = selected ? "Cancel" : "Clear";
    for (const row of this.cellRows) row.control.classList.toggle("active", isDrawing && row === this.active && this.cellRows.length > 1);
    byId("rule-problem").textContent = this.#refusal || faultOf(selected?.index ?? (this.#made ? draft.now.rules.indexOf(this.#made) : -1));
  }
}

export const editor = new RuleEditor();

/**
 * The keys that both tools for rules have.
 * @param {KeyboardEvent} event
 */
export function pressFormKey({ key }) {
  if (key === "Enter") editor.submit();
  else if (key === "Escape") editor.cancel();
  else if (/^\d$/.test(key) && editor.clueRow) typeInto(editor.clueRow, key);
  else return false;
  return true;
}

/**
 * @param {Row} row
 * @param {string} first
 */
function typeInto({ control }, first) {
  control.value = first;
  control.focus();
}
