//! A whole puzzle as one run of symbols: a character or two for each cell, or one for each candidate.

use super::alphabet::{Alphabet, Evidence};
use super::draft::{Draft, quote};
use super::zeros;
use crate::model::{Cell, Grid, MAX_SIDE, Regions};
use crate::util::bits::ValueSet;

/// Reads grids of one character a cell, learning their alphabet from all that it has seen.
#[derive(Default)]
pub(super) struct Symbols {
    /// The board of a variant, if that is not an ordinary square. Every grid is then read as one of it.
    pub board: Option<crate::model::Board>,
    /// The user's word on the alphabet.
    chosen: Option<Alphabet>,
    evidence: Vec<(usize, Evidence)>,
    /// A warning has said that 0 is the first symbol of the alphabet.
    has_inferred_zero: bool,
    /// The user's word on whether 729 characters are candidates or a 27x27 grid.
    pub are_candidates: Option<bool>,
}

impl Symbols {
    pub fn new(chosen: Option<Alphabet>) -> Self {
        Self { chosen, ..Self::default() }
    }

    pub fn learn(&mut self, symbols: &[char]) -> &Evidence {
        let side = symbols.len().isqrt();
        let at = self.evidence.iter().position(|(known, _)| *known == side).unwrap_or_else(|| {
            self.evidence.push((side, Evidence::default()));
            self.evidence.len() - 1
        });
        self.evidence[at].1.add(symbols, side);
        &self.evidence[at].1
    }

    /// A grid from a square number of symbols.
    pub fn grid(&mut self, symbols: &[char]) -> Result<Draft, String> {
        let side = symbols.len().isqrt();
        let alphabet = match self.chosen {
            _ if side <= 9 => Alphabet::Numbers,
            Some(chosen @ (Alphabet::FromOne { .. } | Alphabet::FromZero { .. } | Alphabet::Letters { .. })) => chosen,
            _ => match self.learn(symbols).alphabet(side)? {
                Alphabet::FromZero { lower } if zeros::share_a_line(symbols) => Alphabet::FromOne { lower },
                inferred => inferred,
            },
        };
        let mut draft =
            Draft::new(decode(symbols, alphabet)?, alphabet).with_zeros(symbols.iter().map(|&symbol| symbol == '0'));
        let is_inferred_zero = matches!(alphabet, Alphabet::FromZero { .. }) && self.chosen != Some(alphabet);
        if is_inferred_zero && !std::mem::replace(&mut self.has_inferred_zero, true) {
            draft
                .warnings
                .push("0 is read as a value and not a blank; if it is a blank, give --alphabet 1-9A".to_owned());
        }
        Ok(draft)
    }

    /// A field that should be a whole puzzle: a character or two a cell, or a character a candidate.
    pub fn puzzle(&mut self, field: &str) -> Result<Draft, String> {
        if field.contains('+') && !is_rounded_number(field) {
            return self.with_plus_signs(field);
        }
        let symbols: Vec<char> = field.chars().collect();
        match (self.are_candidates, candidate_string(&symbols)) {
            (None | Some(true), Some(draft)) => return Ok(draft),
            (Some(true), None) => {
                return Err("the line does not have a place for each candidate of each cell".to_owned());
            }
            _ => {}
        }
        if let Some(regions) = Regions::jigsaw(&symbols).ok().filter(is_layout_and_no_grid) {
            return Ok(layout_alone(regions));
        }
        match (square_side(symbols.len()), square_side(symbols.len() / 2)) {
            (Some(_), _) => self.grid(&symbols),
            (None, Some(10..)) if symbols.len().is_multiple_of(2) => two_digits(&symbols),
            _ => Err(wrong_length(field, symbols.len())),
        }
    }

    /// A `+` is the blank where there is no other. Otherwise it marks the digit after it as a solver's entry.
    fn with_plus_signs(&mut self, field: &str) -> Result<Draft, String> {
        if !field.contains(['.', '0']) && square_side(field.chars().count()).is_some() {
            return self.puzzle(&field.replace('+', "."));
        }
        let mut pieces = field.split('+');
        let start = pieces.next().unwrap_or_default().to_owned();
        let blank = if field.contains('.') { "." } else { "0" };
        let givens = pieces.try_fold(start, |givens, piece| {
            Some(givens + blank + piece.strip_prefix(|digit| ('1'..='9').contains(&digit))?)
        });
        let mut draft = self.puzzle(&givens.ok_or("a `+` must stand before a digit")?)?;
        draft.note_state(self.puzzle(&field.replace('+', ""))?.grid.values());
        Ok(draft)
    }
}

/// Pieces that are just the rows or the columns would say nothing, so such symbols are a grid that clashes.
fn is_layout_and_no_grid(regions: &Regions) -> bool {
    let side = regions.side();
    let is_columns = regions.labels().iter().enumerate().all(|(cell, &label)| usize::from(label) == cell % side);
    side > 3 && !regions.is_none() && !is_columns && regions.detached_cell().is_none()
}

pub(super) fn layout_alone(regions: Regions) -> Draft {
    let blank = Grid::blank(regions.side());
    Draft { regions: Some(regions), ..Draft::new(blank, Alphabet::Numbers) }
}

pub(super) fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells && (1..=MAX_SIDE).contains(side))
}

pub(super) fn decode(symbols: &[char], alphabet: Alphabet) -> Result<Grid, String> {
    let side = symbols.len().isqrt();
    let value = |(cell, &symbol): (usize, &char)| {
        alphabet.decode(symbol, side).ok_or_else(|| {
            format!(
                "{} at {} is not a value or a blank of a {side}x{side} grid",
                quote(&symbol.to_string()),
                Cell::at(cell, side)
            )
        })
    };
    let values: Vec<u8> = symbols.iter().enumerate().map(value).collect::<Result<_, _>>()?;
    Grid::new(&values).map_err(|error| error.to_string())
}

pub(super) fn two_digits(symbols: &[char]) -> Result<Draft, String> {
    let number = |pair: &[char]| match (pair[0].to_digit(10), pair[1].to_digit(10)) {
        (Some(tens), Some(units)) => Ok((10 * tens + units) as usize),
        (None, None) if pair[0] == pair[1] => Ok(0),
        _ => Err(format!("{} is not two digits or a blank", quote(&String::from_iter(pair)))),
    };
    let numbers: Vec<_> = symbols.chunks(2).map(number).collect::<Result<_, _>>()?;
    let draft = Draft::from_numbers(&numbers)?.with_zeros(symbols.chunks(2).map(|pair| pair == ['0', '0']));
    Ok(Draft { alphabet: Alphabet::TwoDigits, ..draft })
}

/// A character for each candidate of each cell. 729 is also 27x27 and 64 is 8x8, but a grid with
/// every digit at its own offset would clash throughout.
pub(super) fn candidate_string(symbols: &[char]) -> Option<Draft> {
    let side = (4..=9usize).find(|side| side.pow(3) == symbols.len())?;
    let mut marks = Vec::new();
    for (cell, slots) in symbols.chunks(side).enumerate() {
        let mut allowed = ValueSet::EMPTY;
        for (value, &symbol) in (1..).zip(slots) {
            match Alphabet::Numbers.decode(symbol, side)? {
                0 => {}
                digit if digit == value => allowed = allowed | ValueSet::of(value),
                _ => return None,
            }
        }
        marks.push((cell, allowed));
    }
    let marked = marks.iter().filter(|(_, allowed)| !allowed.is_empty()).count();
    (marked > marks.len() / 2).then(|| Draft { marks, ..Draft::new(Grid::blank(side), Alphabet::Numbers) })
}

fn wrong_length(field: &str, length: usize) -> String {
    if is_rounded_number(field) {
        return format!(
            "{} is a puzzle that a spreadsheet rounded to a number: store the column as text",
            quote(field)
        );
    }
    let side = if (55..=110).contains(&length) { 9 } else { (length as f64).sqrt().round() as usize };
    let shortened =
        side == 9 && length < 81 && !field.starts_with('0') && field.bytes().all(|byte| byte.is_ascii_digit());
    let hint = if shortened { "; a spreadsheet may have stripped its leading zeros" } else { "" };
    format!("the puzzle has {length} characters, but {}{hint}", needed_for(side))
}

/// What a count of cells that is nearest to the square of `side` should have been.
pub(super) fn needed_for(side: usize) -> String {
    match side {
        ..=MAX_SIDE => format!("a {side}x{side} grid needs {}", side * side),
        _ => format!("the largest grid is {MAX_SIDE}x{MAX_SIDE}"),
    }
}

/// Such as `1.54E+80`.
pub(super) fn is_rounded_number(field: &str) -> bool {
    let Some((digits, exponent)) = field.split_once(['E', 'e']) else { return false };
    let is_decimal = digits.replace(',', ".").parse::<f64>().is_ok() && digits.len() <= 20;
    is_decimal
        && exponent
            .strip_prefix('+')
            .and_then(|exponent| exponent.parse::<u32>().ok())
            .is_some_and(|exponent| exponent >= 15)
}
