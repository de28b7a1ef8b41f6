// The draft's rules as a list, each with what is wrong with it or whether it can go.

import { byId, inWords, make, makeButton, update } from "../dom.js";
import { board, draft, freshDrawing, takeUp } from "./bench.js";
import { editor, faultOf } from "./rule-editor.js";
import { kindOf } from "./rule-kinds.js";

/** A row is kept from draft to draft, so that it keeps the focus and any click that has begun on it. */
class Row {
  /** @type {import("../draft.js").Rule | undefined} */
  #shorter;

  /** @param {number} index */
  constructor(index) {
    this.index = index;
    this.statement = makeButton("statement", () => {
      if (editor.selected && !editor.apply()) return;
      editor.select(index);
      takeUp("select");
      board.focus();
    });
    // A field that lost the focus now could shift the list before the click ends.
    this.statement.addEventListener("mousedown", (event) => event.preventDefault());
    this.remove = Object.assign(make("button", "quiet", "×"), { type: "button" });
    // The next rule moves into this row, where a second click would delete it too.
    this.remove.addEventListener("click", ({ detail }) => detail <= 1 && freshDrawing() && editor.remove(index));
    this.shorten = makeButton("quiet", () => this.#shorter && freshDrawing() && draft.change({ rules: draft.now.rules.with(index, this.#shorter) }), "Shorten it");
    this.remarks = make("div", "");
    this.element = make("li", "", make("div", "row", this.statement, this.remove), this.remarks, this.shorten);
  }

  /**
   * @param {import("./bench.js").Item} item
   * @param {import("./analysis.js").Analysis} analysis
   */
  show({ statement, place = -1 }, analysis) {
    const rule = draft.now.rules[this.index];
    const words = inWords(statement ?? (rule ? kindOf(rule).label : "a rule")).slice(0, -1) + (rule ? "" : " (from the variant)");
    update(this.statement, words);
    Object.assign(this.statement, { disabled: !rule, ariaPressed: String(editor.selected?.index === this.index) });
    Object.assign(this.remove, { hidden: !rule, ariaLabel: `Delete ${words}` });
    this.#shorter = rule && analysis.shorterRules.get(place);
    this.shorten.hidden = !this.#shorter;
    const remarks = [
      ["problem", faultOf(this.index)],
      ["problem", analysis.conflict.rules.includes(place) ? "It is part of the conflict." : ""],
      ["spare", analysis.redundantRules.includes(place) ? "Redundant: it can go." : ""],
    ];
    update(this.remarks, ...remarks.flatMap(([look = "", text]) => (text ? make("p", look, text) : [])));
  }
}

/** @type {Row[]} */
const rows = [];

/** @param {import("./analysis.js").Analysis} analysis */
export function showRuleList(analysis) {
  const items = freshDrawing()?.items;
  if (!items) return;
  byId("rules-card").hidden = !items.length;
  for (const gone of rows.splice(items.length)) gone.element.remove();
  items.forEach((item, index) => {
    const row = (rows[index] ??= new Row(index));
    if (!row.element.isConnected) byId("rule-list").append(row.element);
    row.show(item, analysis);
  });
}
