//! The parts of a text that are whole grids, restated as items.

use super::layout::LARGEST_SIDE;
use crate::io::format::codes::killers;
use crate::io::format::draft::Draft;
use crate::model::{Cell, Regions};
use crate::puzzle::Rules;
use crate::rules::iss::grid_cell_name;

/// `None` if the part is none of the grids that ISS knows. They are tried in its order.
pub(super) fn as_items(part: &str) -> Option<Result<String, String>> {
    let text: String = part.split_whitespace().collect();
    let symbols: Vec<char> = text.chars().collect();
    if let Some(solution) = symbols.strip_prefix(&['=']) {
        return givens(solution).map(Ok);
    } else if killers::is_short(&text) {
        return Some(killers::read_short(&text).and_then(of_killer));
    } else if killers::is_sumocue(&text) {
        return Some(killers::read_sumocue(&text).and_then(of_killer));
    }
    let (first_half, second_half) = symbols.split_at(symbols.len() / 2);
    let both = || Some(givens(first_half)? + &jigsaw(second_half)?).filter(|_| first_half.len() == second_half.len());
    both()
        .or_else(|| jigsaw(&symbols))
        .or_else(|| givens(&symbols))
        .or_else(|| numbers(part))
        .or_else(|| pencil_marks(&symbols))
        .map(Ok)
}

fn of_killer(draft: Draft) -> Result<String, String> {
    let rules = Rules::classic().with_extras(draft.extras).map_err(|error| error.to_string())?;
    super::write(&crate::puzzle::Puzzle::empty(rules))
}

/// The side whose power is `length`.
fn side_of(length: usize, power: u32) -> Option<usize> {
    (2..=LARGEST_SIDE).find(|side| side.pow(power) == length)
}

/// From the values that each cell may hold, where anything is said of it.
fn with_values(side: usize, values: impl Iterator<Item = Option<String>>) -> String {
    let given = |(cell, values): (usize, Option<String>)| {
        Some(format!("~{}_{}", grid_cell_name(Cell::at(cell, side)), values?))
    };
    format!(".Shape~{side}x{side}.{}", values.enumerate().filter_map(given).collect::<String>())
}

/// Above 9x9, A is 1. Any one other character is the blank.
fn givens(symbols: &[char]) -> Option<String> {
    let side = side_of(symbols.len(), 2)?;
    let first = if side > 9 { 'A' } else { '1' };
    let value =
        |&symbol: &char| (first..).take(side).position(|known| known == symbol).map(|place| (place + 1).to_string());
    let blanks: std::collections::BTreeSet<_> = symbols.iter().filter(|symbol| value(symbol).is_none()).collect();
    (blanks.len() <= 1).then(|| with_values(side, symbols.iter().map(value)))
}

fn jigsaw(symbols: &[char]) -> Option<String> {
    let (side, regions) = (side_of(symbols.len(), 2)?, Regions::jigsaw(symbols).ok()?);
    let labels: String = regions.labels().iter().filter_map(|&label| char::from_digit(label.into(), 36)).collect();
    Some(format!(".Shape~{side}x{side}.NoBoxes.Jigsaw~{labels}"))
}

/// Numbers with something between them, and a dot for a blank.
fn numbers(part: &str) -> Option<String> {
    let spaced = part.replace('.', " . ").replace(['|', '_', '-'], " ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let side =
        side_of(words.len(), 2).filter(|_| words.iter().all(|&word| word == "." || word.parse::<u8>().is_ok()))?;
    Some(with_values(side, words.into_iter().map(|word| (word != ".").then(|| word.to_owned()))))
}

fn pencil_marks(symbols: &[char]) -> Option<String> {
    let side =
        side_of(symbols.len(), 3).filter(|_| symbols.iter().all(|&symbol| symbol == '.' || symbol.is_ascii_digit()))?;
    let values = |slots: &[char]| {
        Some(slots.iter().filter(|&&slot| slot != '.').map(char::to_string).collect::<Vec<_>>().join("_"))
    };
    Some(with_values(side, symbols.chunks(side).map(values)))
}
