//! Puzzles to text. Whatever is written reads back as the same puzzle, or is refused by name.

use std::collections::HashSet;

use super::columns::DETAILS;
use super::fpuzzles::link;
use super::table::{Value, append_csv, printable};
use super::text::SDK_FIELDS;
use super::{Alphabet, Entry, Label, Notation, Syntax, codes, draw, fpuzzles, iss, json, write_line};
use crate::constraint::{Constraint, Role};
use crate::puzzle::{Puzzle, Rules};
use crate::rules::Rule;
use crate::util::bits::ValueSet;
use crate::util::sorting;

/// Why a format cannot hold a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(pub(super) String);

/// Writes puzzles one after another in one format.
///
/// ```
/// use ninefold::format::{Syntax, Writer};
///
/// let puzzle: ninefold::Puzzle = "1......2.3....4.".parse()?;
/// assert_eq!(Writer::new(Syntax::Solo).write(&puzzle.into())?, "2x2:1f2a3d4a\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer {
    syntax: Syntax,
    written: usize,
    /// The fields that have a column in CSV: those of the first puzzle.
    columns: Vec<String>,
}

impl Writer {
    /// A writer that has written nothing.
    pub fn new(syntax: Syntax) -> Self {
        Self { syntax, written: 0, columns: Vec::new() }
    }

    /// The text for the next puzzle, with any header or gap before it, and a line feed after it.
    pub fn write(&mut self, entry: &Entry) -> Result<String, WriteError> {
        self.write_numbered(entry, self.written + 1)
    }

    pub(crate) fn write_numbered(
        &mut self,
        Entry { puzzle, label }: &Entry,
        index: usize,
    ) -> Result<String, WriteError> {
        let (rules, syntax) = (puzzle.rules(), self.syntax);
        if !matches!(syntax, Syntax::Line | Syntax::Json | Syntax::Csv | Syntax::Grid | Syntax::Iss | Syntax::IssLink) {
            rules.require_ordinary(&syntax.to_string()).map_err(with_advice)?;
        }
        let gap = if self.written > 0 { "\n" } else { "" };
        let checked = |text: Result<String, String>| {
            let text = text.and_then(|text| self.check(puzzle, &text).map(|()| text));
            text.map_err(with_advice)
        };
        let without_rules = |text: Result<String, String>| match puzzle.rules().extras().first() {
            Some(rule) => checked(Err(self.syntax.cannot_hold(rule.name()))),
            None => checked(text),
        };
        let text = match self.syntax {
            Syntax::Line => write_line(puzzle, label.alphabet, true) + "\n",
            Syntax::Json => json::write(puzzle, label, index) + "\n",
            Syntax::Csv => self.csv_row(puzzle, label),
            Syntax::Grid if !rules.is_ordinary() => {
                gap.to_owned() + &without_rules(Ok(Notation::new(rules, label.alphabet).rows(puzzle.grid())))?
            }
            // ISS can say nearly any rule in other terms, so the same puzzle may read back as other rules.
            Syntax::Iss => iss::write(puzzle).map_err(with_advice)? + "\n",
            Syntax::IssLink => iss::to_link(&iss::write(puzzle).map_err(with_advice)?) + "\n",
            Syntax::SumoCue => checked(codes::killers::write_sumocue(puzzle))? + "\n",
            Syntax::ShortKiller => checked(codes::killers::write_short(puzzle))? + "\n",
            Syntax::Grid => {
                gap.to_owned() + &without_rules(Ok(draw::draw_plain(puzzle.rules(), puzzle.grid(), label.alphabet)))?
            }
            Syntax::Sdk => gap.to_owned() + &without_rules(Ok(sdk(puzzle, label)))?,
            Syntax::PencilMarks => gap.to_owned() + &without_rules(pencil_marks(puzzle))?,
            Syntax::Solo => checked(codes::solo::write(puzzle))? + "\n",
            Syntax::SudokuWiki => checked(codes::sudokuwiki::write(puzzle))? + "\n",
            Syntax::Fpuzzles => checked(fpuzzles::write(puzzle, label, self.syntax))? + "\n",
            Syntax::FpuzzlesLink => {
                checked(fpuzzles::write(puzzle, label, self.syntax).map(|json| link::to_fpuzzles(&json)))? + "\n"
            }
            Syntax::SudokuPad => {
                checked(fpuzzles::write_for_sudokupad(puzzle, label).map(|json| link::to_sudokupad(&json)))? + "\n"
            }
            Syntax::Hodoku | Syntax::OpenSudoku | Syntax::Dzn | Syntax::Layout => {
                return Err(WriteError(format!("{} is only read", self.syntax)));
            }
        };
        self.written += 1;
        Ok(text)
    }

    /// Reads the text back, and names the first thing of the puzzle's that it lacks.
    fn check(&self, puzzle: &Puzzle, text: &str) -> Result<(), String> {
        let is_lossless = puzzle.is_plain_classic() && puzzle.clashes().is_empty();
        if is_lossless {
            return Ok(());
        }
        let lacks = |what: &str| Err(format!("{} cannot hold {what}", self.syntax));
        let Ok(back) = text.parse::<Puzzle>() else { return lacks(&format!("this {}", puzzle.rules().summary())) };
        if back.side() != puzzle.side() {
            return lacks(&format!("this {}", puzzle.rules().summary()));
        }
        let lost = first_lost(puzzle.rules(), back.rules()).or_else(|| first_lost(back.rules(), puzzle.rules()));
        match lost {
            _ if !puzzle.rules().is_ordinary() && back.rules().board() != puzzle.rules().board() => {
                lacks(&format!("this {}", puzzle.rules().summary()))
            }
            _ if back.rules().regions() != puzzle.rules().regions() => {
                lacks(&format!("the regions of this {}", puzzle.rules().summary()))
            }
            Some(rule) => Err(self.syntax.cannot_hold(rule)),
            None if self.syntax == Syntax::PencilMarks && left_by_givens(&back) == left_by_givens(puzzle) => Ok(()),
            None if back.givens() == puzzle.givens() => Ok(()),
            None => lacks("these pencil marks"),
        }
    }

    fn csv_row(&mut self, puzzle: &Puzzle, label: &Label) -> String {
        const MAIN: [&str; 4] = ["id", "puzzle", "solution", DETAILS];
        let mut out = Vec::new();
        if self.written == 0 {
            self.columns =
                label.fields().map(|(name, _)| name.to_owned()).filter(|name| !MAIN.contains(&name.as_str())).collect();
            let header = MAIN[..3].iter().copied().chain(self.columns.iter().map(String::as_str)).chain([DETAILS]);
            append_csv(&header.map(Value::text).collect::<Vec<_>>(), &mut out);
        }
        // On a board, the puzzle's own field is our JSON, with its rules and any solution.
        let is_ordinary = puzzle.rules().is_ordinary();
        let mut details = if is_ordinary { json::rule_fields(puzzle) } else { Default::default() };
        for (name, value) in label.fields().filter(|(name, _)| !self.columns.iter().any(|column| column == name)) {
            details.entry(name).or_insert(value.into());
        }
        let grids = match is_ordinary {
            true => [Some(puzzle.grid()), label.solution()]
                .map(|grid| grid.map(|grid| Value::Grid(grid.clone(), label.alphabet)).into()),
            false => [Value::json(json::with_solution(puzzle, label)), Value::Missing],
        };
        let mut row: Vec<Value> = [label.id().into()].into_iter().chain(grids).collect();
        row.extend(
            self.columns
                .iter()
                .map(|column| label.fields().find(|(name, _)| name == column).map(|(_, value)| value).into()),
        );
        row.push((!details.is_empty()).then(|| Value::json(details)).into());
        append_csv(&row, &mut out);
        String::from_utf8_lossy(&out).into_owned()
    }
}

fn with_advice(loss: String) -> WriteError {
    WriteError(format!("{loss}; json, csv and line hold any puzzle"))
}

/// The name of the first rule that `other` does not have. A format may reorder a cage's cells or split a rule into
/// several, so a rule that is not stated in the very same way is looked for by its constraints.
fn first_lost(rules: &Rules, other: &Rules) -> Option<&'static str> {
    let stated: HashSet<_> = other.extras().iter().collect();
    let mut restated = rules.extras().iter().filter(|rule| !stated.contains(rule)).peekable();
    restated.peek()?;
    let context = rules.context();
    let known: Vec<_> = other.constraints().iter().cloned().map(without_order).collect();
    let is_known = |constraint| known.contains(&without_order(constraint));
    let is_kept = |rule: &Rule| rule.lower(&context).is_ok_and(|constraints| constraints.into_iter().all(is_known));
    restated.find(|rule| !is_kept(rule)).map(Rule::name)
}

/// A group is the same whatever its role and the order of its cells.
fn without_order(mut constraint: Constraint) -> Constraint {
    if let Constraint::AllDifferent { cells, role } = &mut constraint {
        sorting::sort(cells);
        *role = Role::Extra;
    }
    constraint
}

fn sdk(puzzle: &Puzzle, label: &Label) -> String {
    let comment = |(letter, field): &(char, &str)| {
        let known = label.fields().find(|(name, _)| name == field).map(|(_, value)| value);
        Some(format!("#{letter} {}\n", printable(known.or(label.id().filter(|_| *letter == 'D'))?)))
    };
    let (side, symbol) = (puzzle.side(), |&value: &u8| label.alphabet.symbol(value, puzzle.side()));
    let separator = if side > 9 { " " } else { "" };
    let rows = puzzle
        .grid()
        .values()
        .chunks(side)
        .map(|row| row.iter().map(symbol).collect::<Vec<_>>().join(separator) + "\n");
    SDK_FIELDS.iter().filter_map(comment).chain(rows).collect()
}

/// Each cell's candidates, less the givens that it sees.
fn left_by_givens(puzzle: &Puzzle) -> Vec<ValueSet> {
    let (mut candidates, seen) = (puzzle.givens().candidates(), puzzle.seen_givens());
    candidates.iter_mut().zip(seen).for_each(|(values, seen)| *values = values.without(seen));
    candidates
}

fn pencil_marks(puzzle: &Puzzle) -> Result<String, String> {
    match puzzle.side() {
        _ if !puzzle.clashes().is_empty() => Err("pencilmarks cannot hold givens that clash".to_owned()),
        4..=9 => Ok(draw::draw_plain_candidates(puzzle.rules(), &left_by_givens(puzzle), Alphabet::Numbers)),
        _ => Err("pencilmarks holds grids from 4x4 to 9x9".to_owned()),
    }
}
