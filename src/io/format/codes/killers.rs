//! Two codes for a 9x9 killer with no givens: SumoCue's, and the short form of one character for each cell.

use std::collections::BTreeMap;

use crate::io::format::draft::{Draft, quote};
use crate::io::format::{Alphabet, Syntax};
use crate::model::{Cell, Grid};
use crate::puzzle::Puzzle;
use crate::rules::Rule;

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;
const SUMOCUE_START: &str = "3x3:";
/// A number of SumoCue is its cage's total times this, plus the cage's own number.
const TOTAL_FACTOR: u32 = 256;
/// The character of each total in the short form, from 0.
const TOTALS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
/// Each points down and right by so much, to another cell of its cage. Writers prefer the earlier ones.
const POINTERS: [(char, i8, i8); 8] =
    [('<', 0, -1), ('^', -1, 0), ('>', 0, 1), ('v', 1, 0), ('`', -1, -1), ('\'', -1, 1), (',', 1, -1), ('.', 1, 1)];
/// With fewer pointers than this that no grid could have, a line is likelier a damaged grid.
const FEWEST_POINTERS: usize = 9;

fn killer(cages: impl Iterator<Item = (Vec<Cell>, u32)>) -> Draft {
    // A total of 0 is none.
    let extras = cages.map(|(cells, sum)| Rule::Cage { cells, sum: (sum > 0).then_some(sum) }).collect();
    Draft { extras, ..Draft::new(Grid::blank(SIDE), Alphabet::Numbers) }
}

pub(in crate::io::format) fn detect(text: &str) -> Option<Syntax> {
    is_sumocue(text).then_some(Syntax::SumoCue).or(is_short(text).then_some(Syntax::ShortKiller))
}

pub(in crate::io::format) fn is_sumocue(text: &str) -> bool {
    text.strip_prefix(SUMOCUE_START).is_some_and(|rest| rest.starts_with(":k:") || rest.starts_with("d:k:"))
}

pub(in crate::io::format) fn read_sumocue(text: &str) -> Result<Draft, String> {
    let (kind, numbers) =
        text.split_once(":k:").filter(|_| is_sumocue(text)).ok_or_else(|| format!("{} is not SumoCue", quote(text)))?;
    let number = |word: &str| word.trim().parse::<u32>().map_err(|_| format!("{} is not a number", quote(word)));
    let numbers = numbers.trim_end().split_terminator(':').map(number).collect::<Result<Vec<_>, _>>()?;
    if numbers.len() != CELLS {
        return Err(format!("SumoCue has {CELLS} numbers, and this has {}", numbers.len()));
    }
    let mut cages = BTreeMap::<u32, (Vec<Cell>, u32)>::new();
    for (cell, number) in numbers.into_iter().enumerate().filter(|&(_, number)| number >= TOTAL_FACTOR) {
        let (cells, total) = cages.entry(number % TOTAL_FACTOR).or_insert((Vec::new(), number / TOTAL_FACTOR));
        cells.push(Cell::at(cell, SIDE));
        if *total != number / TOTAL_FACTOR {
            return Err(format!("the cage at {} has two totals, {total} and {}", cells[0], number / TOTAL_FACTOR));
        }
    }
    let mut draft = killer(cages.into_values());
    draft.extras.extend(Rule::DIAGONALS.into_iter().filter(|_| kind.ends_with('d')));
    Ok(draft)
}

pub(in crate::io::format) fn is_short(text: &str) -> bool {
    text.len() == CELLS
        && text.matches(['<', '^', '>', '`', '\'']).count() >= FEWEST_POINTERS
        && text.chars().all(|symbol| TOTALS.contains(symbol) || POINTERS.iter().any(|pointer| pointer.0 == symbol))
}

pub(in crate::io::format) fn read_short(text: &str) -> Result<Draft, String> {
    let symbols: Vec<_> = text.chars().collect();
    if symbols.len() != CELLS {
        return Err(format!("a short killer has {CELLS} characters, and this has {}", symbols.len()));
    }
    let head_of = |start: Cell| {
        let mut cell = start;
        for _ in 0..CELLS {
            let symbol = symbols[cell.index(SIDE)];
            let Some(&(_, down, right)) = POINTERS.iter().find(|pointer| pointer.0 == symbol) else {
                return Ok((
                    cell,
                    TOTALS
                        .find(symbol)
                        .ok_or_else(|| format!("`{}` at {cell} is not a total or a pointer", symbol.escape_default()))?
                        as u32,
                ));
            };
            cell = cell.step(down, right, SIDE).ok_or_else(|| format!("the pointer at {cell} leaves the grid"))?;
        }
        Err(format!("the pointers from {start} go round in a loop"))
    };
    let mut cages = BTreeMap::<_, Vec<Cell>>::new();
    for cell in (0..CELLS).map(|cell| Cell::at(cell, SIDE)) {
        cages.entry(head_of(cell)?).or_default().push(cell);
    }
    // One cell with no total says nothing, and is how a cell in no cage is written.
    Ok(killer(
        cages.into_iter().map(|((_, sum), cells)| (cells, sum)).filter(|(cells, sum)| cells.len() > 1 || *sum > 0),
    ))
}

/// The cages of a puzzle that has no givens. The caller reads the text back, and so finds any other rule that is lost.
fn cages_of(puzzle: &Puzzle, syntax: Syntax) -> Result<Vec<(&[Cell], u32)>, String> {
    if puzzle.side() != SIDE || puzzle.clues() > 0 {
        return Err(format!("{syntax} holds only a {SIDE}x{SIDE} with no givens"));
    }
    let cage = |rule| {
        if let &Rule::Cage { ref cells, sum } = rule { Some((cells.as_slice(), sum.unwrap_or(0))) } else { None }
    };
    Ok(puzzle.rules().extras().iter().filter_map(cage).collect())
}

pub(in crate::io::format) fn write_sumocue(puzzle: &Puzzle) -> Result<String, String> {
    let mut numbers = [0; CELLS];
    for ((cells, total), own) in cages_of(puzzle, Syntax::SumoCue)?.into_iter().zip(0..TOTAL_FACTOR) {
        cells.iter().for_each(|cell| numbers[cell.index(SIDE)] = total.saturating_mul(TOTAL_FACTOR) | own);
    }
    let kind = if Rule::DIAGONALS.iter().all(|rule| puzzle.rules().extras().contains(rule)) { "d" } else { "" };
    Ok(format!("{SUMOCUE_START}{kind}:k:{}", numbers.map(|number| format!("{number}:")).concat()))
}

pub(in crate::io::format) fn write_short(puzzle: &Puzzle) -> Result<String, String> {
    let mut symbols = ['0'; CELLS];
    for (cells, total) in cages_of(puzzle, Syntax::ShortKiller)? {
        let refusal = || Syntax::ShortKiller.cannot_hold("killer cage");
        let mut joined = Vec::from_iter(cells.iter().copied().min());
        symbols[joined[0].index(SIDE)] = TOTALS.chars().nth(total as usize).ok_or_else(refusal)?;
        while joined.len() < cells.len() {
            let mut ways = POINTERS.iter().flat_map(|pointer| cells.iter().map(move |&cell| (pointer, cell)));
            let joins = |&(&(_, down, right), cell): &(_, Cell)| {
                !joined.contains(&cell) && cell.step(down, right, SIDE).is_some_and(|to| joined.contains(&to))
            };
            let (&(pointer, ..), cell) = ways.find(joins).ok_or_else(refusal)?;
            symbols[cell.index(SIDE)] = pointer;
            joined.push(cell);
        }
    }
    let text = String::from_iter(symbols);
    if is_short(&text) { Ok(text) } else { Err("short-killer needs more cages, to be told from a grid".to_owned()) }
}
