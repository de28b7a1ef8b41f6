// The draft's rules as a list, each with what is wrong with it or whether it can go.

import { byId, inWords, make, makeButton, update } from "../dom.js";
import { board, draft, freshDrawing, takeUp } from "./bench.js";
import { editor, faultOf } from "./rule-editor.js";
import { kindOf } from "./rule-kinds.js";

/**
 * @param {import("./bench.js").Item} item
 * @param {number} index
 * @param {import("./analysis.js").Analysis} analysis
 */
function row({ statement, place = -1 }, index, analysis) {
  const rule = draft.now.rules[index];
  const words = inWords(statement ?? (rule ? kindOf(rule).label : "a rule of the variant")).slice(0, -1);
  const choose = () => {
    editor.select(index);
    takeUp("select");
    board.focus();
  };
  const remove = () => {
    editor.remove(index);
    board.focus();
  };
  const controls = rule
    ? [
        Object.assign(makeButton("statement", choose, words), { ariaPressed: String(editor.selected?.index === index) }),
        Object.assign(makeButton("quiet", remove, "×"), { ariaLabel: `Delete ${words}` }),
      ]
    : [make("span", "statement", `${words} (from the variant)`)];
  const shorter = analysis.shorterRules.get(place);
  const shorten = () => shorter && draft.change({ rules: draft.now.rules.with(index, shorter) });
  const remarks = [
    faultOf(index) && make("p", "problem", faultOf(index)),
    analysis.conflict.rules.includes(place) && make("p", "problem", "It is part of the conflict."),
    analysis.redundantRules.includes(place) && make("p", "spare", "Redundant: it can go."),
    shorter && rule && make("p", "spare", "It can be shorter. ", Object.assign(makeButton("quiet", shorten, "Shorten"), { value: JSON.stringify(shorter) })),
  ];
  return make("li", "", make("div", "row", ...controls), ...remarks.flatMap((remark) => remark || []));
}

/** @param {import("./analysis.js").Analysis} analysis */
export function showRuleList(analysis) {
  const items = freshDrawing()?.items;
  // The list of an earlier draft stays for the moment that the next takes, but its buttons would hit the wrong rules.
  byId("rule-list").inert = !items;
  if (!items) return;
  byId("rules-card").hidden = !items.length;
  update(byId("rule-list"), ...items.map((item, index) => row(item, index, analysis)));
}
