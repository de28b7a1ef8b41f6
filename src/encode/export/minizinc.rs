//! MiniZinc, with a variable for each cell.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::joined;
use crate::constraint::{Automaton, Connected, Constraint, Relation, Table};
use crate::puzzle::Puzzle;
use crate::util::bits::ValueSet;
use crate::util::budget::{Limit, Meter};

const OUTPUT: &str = r#"solve :: int_search(array1d(x), dom_w_deg, indomain_min) satisfy;
output [show(x[r, c]) ++ (if c = n then "\n" else " " endif) | r, c in 1..n];
"#;

// Gecode's library in MiniZinc 2.6 cannot load the whole of globals.mzn, so each global is included by itself.
const TABLE: &str = "include \"table.mzn\";\n";
const REGULAR: &str = "include \"regular.mzn\";\n";
const ACCEPTS: &str = "\
% As `regular` from state 1, which cannot stand in a disjunction.
predicate accepts(array[int] of var int: word, array[int, int] of int: next, set of int: final) =
  let { array[0..length(word)] of var index_set_1of2(next): state } in
  state[0] = 1 /\\ state[length(word)] in final /\\ forall(i in index_set(word))(state[i] = next[state[i - 1], word[i]]);
";

const MAY_ACCEPT: &str = "\
% Some path of a nondeterministic automaton reads the word, from state 1.
predicate may_accept(array[int] of var int: word, array[int, int] of set of int: next, set of int: final) =
  let { array[0..length(word)] of var index_set_1of2(next): state } in
  state[0] = 1 /\\ state[length(word)] in final /\\ forall(i in index_set(word))(state[i] in next[state[i - 1], word[i]]);
";

const CONNECTED: &str = "\
% The cells that are inside form one area. `steps` is the distance from its first cell, and n for a cell outside.
predicate one_area(array[int] of var bool: inside, array[int] of set of int: touching) =
  let { int: n = length(inside); array[1..n] of var 0..n: steps } in
  exists(inside) /\\ forall(i in 1..n)(
    (inside[i] <-> steps[i] < n) /\\
    (steps[i] = 0 <-> inside[i] /\\ not exists(j in 1..i - 1)(inside[j])) /\\
    (steps[i] in 1..n - 1 -> steps[i] = 1 + min([n] ++ [steps[j] | j in touching[i]])));
";

pub(super) fn write(puzzle: &Puzzle, meter: &mut Meter) -> Result<String, Limit> {
    let (rules, side) = (puzzle.rules(), puzzle.side());
    let mut writer = Writer { side, value_count: rules.value_count(), definitions: BTreeSet::new(), meter };
    let mut constraints = String::new();
    for (cell, values) in puzzle.givens().candidates().into_iter().enumerate() {
        if values.len() < rules.value_count() {
            constraints += &format!("constraint {}; % given\n", writer.one_of(cell, values));
        }
    }
    for (index, constraint) in rules.constraints().iter().enumerate() {
        constraints +=
            &format!("constraint {}; % {}\n", writer.expression(constraint, Place::Top)?, rules.origin(index));
    }
    let definitions: String = writer.definitions.into_iter().collect();
    Ok(format!(
        "% x[r,c] is the value in row r, column c.\n\
         include \"all_different.mzn\";\n\
         {definitions}int: n = {side};\n\
         array[1..n, 1..n] of var 1..n: x;\n\
         {constraints}{OUTPUT}"
    ))
}

/// Where an expression stands. Solvers lack the reified `table` and `regular` that a disjunction would need.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    InDisjunction,
}

struct Writer<'a> {
    side: usize,
    value_count: usize,
    /// What the expressions so far need before them.
    definitions: BTreeSet<&'static str>,
    meter: &'a mut Meter,
}

impl Writer<'_> {
    fn expression(&mut self, constraint: &Constraint, place: Place) -> Result<String, Limit> {
        self.meter.tick(8 * self.side)?;
        Ok(match constraint {
            Constraint::AllDifferent { cells, .. } => {
                let annotation = if place == Place::Top { " :: domain" } else { "" };
                format!("all_different({}){annotation}", self.array(cells))
            }
            Constraint::Linear { terms, total } => format!("{} = {total}", self.sum(terms)),
            Constraint::Pair { a, b, relation } => related(&self.cell(*a), &self.cell(*b), *relation),
            Constraint::OneOf { cell, values } => self.one_of(*cell, *values),
            Constraint::Table(table) => self.table(table, place)?,
            Constraint::Automaton(automaton) => self.automaton(automaton, place)?,
            Constraint::Count(count) => {
                let (cells, values) = (self.array(count.cells()), joined(count.values().iter(), ", "));
                within(&format!("sum(v in {cells})(bool2int(v in {{{values}}}))"), count.range())
            }
            Constraint::LinearRange(sum) => within(&self.sum(sum.terms()), sum.range()),
            Constraint::Connected(area) => self.connected(area),
            Constraint::Partition(partition) => {
                let both = |(cell, label)| format!("{} * {} + {}", self.value_count, self.cell(label), self.cell(cell));
                format!("all_different([{}])", joined(partition.members().map(both), ", "))
            }
            Constraint::Any(disjunction) => {
                let mut branches = Vec::new();
                for branch in disjunction.branches() {
                    let parts = branch.iter().map(|part| self.expression(part, Place::InDisjunction));
                    branches.push(format!("forall([{}])", parts.collect::<Result<Vec<_>, _>>()?.join(", ")));
                }
                format!("exists([{}])", branches.join(", "))
            }
        })
    }

    fn cell(&self, cell: usize) -> String {
        format!("x[{},{}]", cell / self.side + 1, cell % self.side + 1)
    }

    fn array(&self, cells: &[usize]) -> String {
        format!("[{}]", joined(cells.iter().map(|&cell| self.cell(cell)), ", "))
    }

    fn one_of(&self, cell: usize, values: ValueSet) -> String {
        match values.single() {
            Some(value) => format!("{} = {value}", self.cell(cell)),
            None => format!("{} in {{{}}}", self.cell(cell), joined(values.iter(), ", ")),
        }
    }

    fn sum(&self, terms: &[(usize, i64)]) -> String {
        let term = |&(cell, weight): &(usize, i64)| match weight {
            1 => self.cell(cell),
            _ => format!("{weight} * {}", self.cell(cell)),
        };
        joined(terms.iter().map(term), " + ")
    }

    fn table(&mut self, table: &Table, place: Place) -> Result<String, Limit> {
        let (cells, mut rows) = (self.array(table.cells()), Vec::new());
        for tuple in table.tuples() {
            self.meter.tick(8 * tuple.len())?;
            rows.push(joined(tuple, ", "));
        }
        if rows.is_empty() {
            return Ok("false".to_owned());
        }
        let (matrix, height, width) = (format!("[| {} |]", rows.join(" | ")), rows.len(), table.cells().len());
        if place == Place::Top {
            self.definitions.insert(TABLE);
            return Ok(format!("table({cells}, {matrix})"));
        }
        Ok(format!(
            "let {{ array[int, int] of int: allowed = {matrix} }} in \
             exists(t in 1..{height})(forall(i in 1..{width})({cells}[i] = allowed[t, i]))"
        ))
    }

    fn connected(&mut self, area: &Connected) -> String {
        self.definitions.insert(CONNECTED);
        let touching = |place| format!("{{{}}}", joined(area.neighbours(place).iter().map(|other| other + 1), ", "));
        let (cells, values) = (self.array(area.cells()), joined(area.values().iter(), ", "));
        format!(
            "one_area([v in {{{values}}} | v in {cells}], [{}])",
            joined((0..area.cells().len()).map(touching), ", ")
        )
    }

    /// MiniZinc numbers the states from 1, and goes to 0 to reject a word.
    fn automaton(&mut self, automaton: &Automaton, place: Place) -> Result<String, Limit> {
        let (states, value_count, mut rows) = (automaton.states(), self.value_count, Vec::new());
        for state in 0..states {
            self.meter.tick(8 * value_count)?;
            let next = |value| {
                let states = joined(automaton.next(state, value).map(|next| next + 1), ", ");
                match automaton.is_deterministic() {
                    true if states.is_empty() => "0".to_owned(),
                    true => states,
                    false => format!("{{{states}}}"),
                }
            };
            rows.push(joined(ValueSet::up_to(value_count).iter().map(next), ", "));
        }
        let accepting = joined((0..states).filter(|&state| automaton.accepts(state)).map(|state| state + 1), ", ");
        let (cells, next) = (self.array(automaton.cells()), format!("[| {} |]", rows.join(" | ")));
        Ok(match place {
            _ if accepting.is_empty() => "false".to_owned(),
            _ if !automaton.is_deterministic() => {
                self.definitions.insert(MAY_ACCEPT);
                format!("may_accept({cells}, {next}, {{{accepting}}})")
            }
            Place::Top => {
                self.definitions.insert(REGULAR);
                format!("regular({cells}, {states}, {value_count}, {next}, 1, {{{accepting}}})")
            }
            Place::InDisjunction => {
                self.definitions.insert(ACCEPTS);
                format!("accepts({cells}, {next}, {{{accepting}}})")
            }
        })
    }
}

fn within(number: &str, range: RangeInclusive<impl Display>) -> String {
    format!("({number}) in {}..{}", range.start(), range.end())
}

fn related(a: &str, b: &str, relation: Relation) -> String {
    match relation {
        Relation::Different => format!("{a} != {b}"),
        Relation::Less => format!("{a} < {b}"),
        Relation::Difference(gap) => format!("abs({a} - {b}) = {gap}"),
        Relation::NotDifference(gap) => format!("{a} != {b} + {gap} /\\ {b} != {a} + {gap}"),
        Relation::Ratio(factor) => format!("{a} = {factor} * {b} \\/ {b} = {factor} * {a}"),
        Relation::NotRatio(factor) => format!("{a} != {factor} * {b} /\\ {b} != {factor} * {a}"),
        Relation::Sum(total) => format!("{a} + {b} = {total}"),
        Relation::NotSum(total) => format!("{a} + {b} != {total}"),
    }
}
