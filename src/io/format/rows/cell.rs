//! The text of one cell.

use std::borrow::Cow;

use crate::io::format::alphabet::is_blank;

/// What NumPy, pandas, R and programming languages print for a missing number.
const MISSING: [&str; 6] = ["nan", "na", "<na>", "none", "null", "nil"];

pub(in crate::io::format) fn is_missing(word: &str) -> bool {
    MISSING.iter().any(|missing| word.eq_ignore_ascii_case(missing))
}

/// A cell's number, 0 for any blank.
pub(in crate::io::format) fn number(cell: &str) -> Option<usize> {
    let mut symbols = cell.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(0),
        (Some(digit @ '0'..='9'), None) => Some(digit as usize - '0' as usize),
        (Some(symbol), None) if is_blank(symbol) || matches!(symbol, 'x' | 'X' | '+') => Some(0),
        _ if matches!(cell, "-1" | "-1.0" | "-1." | ".." | "--" | "__") => Some(0),
        // An array or a data frame with blanks in it prints its whole numbers as decimals.
        _ => cell
            .strip_suffix(".0")
            .or(cell.strip_suffix('.'))
            .unwrap_or(cell)
            .parse::<u32>()
            .ok()
            .map(|number| number as usize),
    }
}

pub(super) fn is_zero(cell: &str) -> bool {
    cell.starts_with('0') && number(cell) == Some(0)
}

/// The whole number in `4.0`, or in NumPy's `4.000e+00`.
fn whole_decimal(word: &str) -> Option<i32> {
    let (whole, rest) = word.split_once(['.', 'e', 'E'])?;
    let number = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && number.abs() < 1000.0)?;
    let is_decimal = word.contains('.') && !rest.is_empty() || rest.starts_with('+');
    ((1..=3).contains(&whole.len()) && is_decimal).then_some(number as i32)
}

/// A line of decimals and missing values, written with whole numbers and dots instead.
pub(super) fn with_plain_numbers(line: &str) -> Cow<'_, str> {
    // A decimal has a point or an exponent, and a missing value is a word.
    if !line.bytes().any(|byte| byte == b'.' || byte.is_ascii_alphabetic()) {
        return line.into();
    }
    let is_gap = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '[' | ']' | '|' | '"');
    let words = || line.split(is_gap).filter(|word| !word.is_empty());
    let is_decimal = |word: &str| whole_decimal(word).is_some() || is_missing(word);
    // Dots between digits may be blanks, as in `4.0 0.2 1.0`, unless the row has more such words than boxes.
    let is_certain =
        words().count() > 3 || words().any(|word| word.contains("e+") || word.contains("E+")) || line.contains(",,");
    if !words().any(is_decimal) || !is_certain || words().any(|word| word.contains('.') && !is_decimal(word)) {
        return line.into();
    }
    let plain = |piece: &str| {
        let word = piece.trim_end_matches(is_gap);
        match whole_decimal(word) {
            Some(number) => format!("{number}{}", &piece[word.len()..]),
            None if is_missing(word) => format!(".{}", &piece[word.len()..]),
            None => piece.to_owned(),
        }
    };
    line.split_inclusive(is_gap).map(plain).collect::<String>().into()
}

/// The digits of a pencil-mark cell, without the signs that forum posts put on them.
pub(super) fn marks(cell: &str) -> &str {
    cell.trim_matches(['*', '#', '-', '^', '@', '%', '&', 'u', 'U'])
}

pub(super) fn is_marks(cell: &str) -> bool {
    !marks(cell).is_empty() && marks(cell).bytes().all(|byte| byte.is_ascii_digit())
}
