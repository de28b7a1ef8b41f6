//! Graphviz: the Sudoku graph, and beside it the rules that a plain edge cannot say.

use super::joined;
use crate::constraint::{Automaton, Constraint, Relation};
use crate::model::Cell;
use crate::puzzle::Puzzle;
use crate::util::bits::ValueSet;
use crate::util::budget::{Limit, Meter};

/// Graphviz reads no quoted text of more than 16,384 bytes, but it joins several with `+`.
const ITEMS_IN_A_QUOTE: usize = 1000;

const OPENING: &str = "\
// A node is a cell, with its `values` if they are restricted. A plain edge joins cells that differ.
// An edge with a `relation` says that of its ends, in order. A box is a weighted sum with a `total`.
graph sudoku {
  layout=neato
  node [shape=circle, fixedsize=true, width=0.6]
  edge [color=gray]
";
const OTHER_KINDS: &str =
    "  // A box with a `kind` is another constraint. One of kind `any` needs all the boxes of one of its branches.\n";

pub(super) fn write(puzzle: &Puzzle, meter: &mut Meter) -> Result<String, Limit> {
    let (rules, side, mut text) = (puzzle.rules(), puzzle.side(), OPENING.to_owned());
    let name = |cell| Cell::at(cell, side);
    for (cell, (given, domain)) in puzzle.givens().candidates().into_iter().zip(rules.domains()).enumerate() {
        let values = given & domain;
        text += &format!("  {} [pos=\"{},{}!\"", name(cell), cell % side, side - 1 - cell / side);
        if values.len() < rules.value_count() {
            text += &format!(", values=\"{}\"", joined(values.iter(), " "));
        }
        if let Some(value) = values.single() {
            text += &format!(", label={value}, style=filled");
        }
        text += "]\n";
    }
    for (cell, peers) in rules.peer_lists().iter().enumerate() {
        meter.tick(8 * peers.len())?;
        let later = peers.iter().map(|&peer| usize::from(peer)).filter(|&peer| peer > cell);
        text.extend(later.map(|peer| format!("  {} -- {}\n", name(cell), name(peer))));
    }
    let mut boxes =
        Boxes { text, side, value_count: rules.value_count(), rule: "", placed: 0, has_other_kinds: false, meter };
    for (index, constraint) in rules.constraints().iter().enumerate() {
        let rule = rules.origin(index);
        match *constraint {
            // These are among the nodes and the plain edges.
            Constraint::OneOf { .. }
            | Constraint::AllDifferent { .. }
            | Constraint::Pair { relation: Relation::Different, .. } => {}
            Constraint::Pair { a, b, relation } => {
                let (a, b) = (name(a), name(b));
                boxes.text +=
                    &format!("  {a} -- {b} [relation=\"{relation}\", tooltip=\"{rule}: {relation}\", color=red]\n");
            }
            Constraint::Linear { .. }
            | Constraint::Table(_)
            | Constraint::Automaton(_)
            | Constraint::Count(_)
            | Constraint::LinearRange(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_)
            | Constraint::Any(_) => {
                boxes.rule = rule;
                boxes.add(constraint, &index.to_string())?;
            }
        }
    }
    Ok(boxes.text + "}\n")
}

/// Writes constraints as boxes that are joined to their cells.
struct Boxes<'a> {
    text: String,
    side: usize,
    value_count: usize,
    /// The name of the rule that is being written.
    rule: &'static str,
    /// The number of boxes that stand beside the grid.
    placed: usize,
    has_other_kinds: bool,
    meter: &'a mut Meter,
}

impl Boxes<'_> {
    /// Gives the name of the box, which ends with `id`.
    fn add(&mut self, constraint: &Constraint, id: &str) -> Result<String, Limit> {
        let values = |values: ValueSet| format!(", values=\"{}\"", joined(values.iter(), " "));
        let (kind, details) = match constraint {
            Constraint::Linear { terms, total } => {
                return Ok(self.add_sum(id, terms, &format!("total={total}, label=\"= {total}\"")));
            }
            Constraint::LinearRange(sum) => {
                let (min, max) = sum.range().into_inner();
                let details = format!("min={min}, max={max}, label=\"{min}..{max}\", {}", self.next_place());
                return Ok(self.add_sum(id, sum.terms(), &details));
            }
            Constraint::Any(disjunction) => return self.add_any(id, disjunction.branches()),
            Constraint::AllDifferent { .. } => ("differ", String::new()),
            Constraint::Pair { relation, .. } => ("pair", format!(", relation=\"{relation}\"")),
            Constraint::OneOf { values: allowed, .. } => ("in", values(*allowed)),
            Constraint::Count(count) => {
                let (min, max) = count.range().into_inner();
                ("count", format!("{}, min={min}, max={max}", values(count.values())))
            }
            Constraint::Table(table) => {
                let tuples = table.tuples().map(|tuple| tuple.iter().map(|&value| value.into()).collect());
                ("table", format!(", allowed={}", self.quoted(tuples)?))
            }
            Constraint::Connected(area) => ("connected", values(area.values())),
            // The later half of its cells hold the labels of the earlier half.
            Constraint::Partition(_) => ("partition", String::new()),
            Constraint::Automaton(automaton) => {
                (if automaton.is_deterministic() { "dfa" } else { "nfa" }, self.describe(automaton)?)
            }
        };
        let name = self.add_box(kind, id, &details);
        for (position, cell) in (1..).zip(constraint.scope()) {
            self.text += &format!("  {name} -- {} [position={position}, color=blue]\n", Cell::at(cell, self.side));
        }
        self.meter.tick(8 * self.side).map(|()| name)
    }

    /// Boxes fill columns to the right of the grid, where they hide no cell. They lie between its rows, so that their
    /// edges do not run along those.
    fn next_place(&mut self) -> String {
        let (column, row) = (self.placed / self.side, self.placed % self.side);
        self.placed += 1;
        format!("pos=\"{},{}.5!\"", self.side + column, self.side - 1 - row)
    }

    fn add_box(&mut self, kind: &str, id: &str, details: &str) -> String {
        if !std::mem::replace(&mut self.has_other_kinds, true) {
            self.text += OTHER_KINDS;
        }
        let (name, rule, place) = (format!("{kind}{id}"), self.rule, self.next_place());
        self.text +=
            &format!("  {name} [shape=box, kind={kind}{details}, label={kind}, {place}, tooltip=\"{rule}\"]\n");
        name
    }

    fn add_sum(&mut self, id: &str, terms: &[(usize, i64)], details: &str) -> String {
        let name = format!("sum{id}");
        self.text += &format!("  {name} [shape=box, {details}, tooltip=\"{}\"]\n", self.rule);
        for &(cell, weight) in terms {
            self.text += &format!("  {name} -- {} [coefficient={weight}, color=blue]\n", Cell::at(cell, self.side));
        }
        name
    }

    fn add_any(&mut self, id: &str, branches: &[Vec<Constraint>]) -> Result<String, Limit> {
        let name = self.add_box("any", id, "");
        for (branch, parts) in (1..).zip(branches) {
            for (number, part) in (1..).zip(parts) {
                let part = self.add(part, &format!("{id}_{branch}_{number}"))?;
                self.text += &format!("  {name} -- {part} [branch={branch}, color=darkgreen, style=dashed]\n");
            }
        }
        Ok(name)
    }

    fn describe(&mut self, automaton: &Automaton) -> Result<String, Limit> {
        let (states, values) = (0..automaton.states(), ValueSet::up_to(self.value_count).iter());
        let transitions = states.clone().flat_map(|state| {
            values
                .clone()
                .flat_map(move |value| automaton.next(state, value).map(move |to| vec![state, value.into(), to]))
        });
        let accepting = states.filter(|&state| automaton.accepts(state)).map(|state| vec![state]);
        Ok(format!(", transitions={}, accepting={}", self.quoted(transitions)?, self.quoted(accepting)?))
    }

    /// Lists of numbers in quotes, as in `"1 2, 2 1"`.
    fn quoted(&mut self, lists: impl Iterator<Item = Vec<usize>>) -> Result<String, Limit> {
        let mut items = Vec::new();
        for list in lists {
            self.meter.tick(8 * list.len())?;
            for (place, number) in list.into_iter().enumerate() {
                let separator = match (items.is_empty(), place) {
                    (true, _) => "",
                    (false, 0) => ", ",
                    (false, _) => " ",
                };
                items.push(format!("{separator}{number}"));
            }
        }
        Ok(format!("\"{}\"", joined(items.chunks(ITEMS_IN_A_QUOTE).map(<[String]>::concat), "\" + \"")))
    }
}
