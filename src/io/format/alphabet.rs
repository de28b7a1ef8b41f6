//! The symbols that stand for values.

use std::io::Write;
use std::str::FromStr;

use crate::model::Grid;

const BASE_36: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// How values above 9 are written. Up to 9x9 every alphabet is the digits 1 to 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alphabet {
    /// Decimal numbers with spaces between them.
    #[default]
    Numbers,
    /// Two decimal digits for each cell, with nothing between them.
    TwoDigits,
    /// 1 to 9, then A for 10.
    FromOne {
        /// Whether the letters are lower case.
        lower: bool,
    },
    /// 0 to 9, then A: 0 is the first value, as in hexadoku.
    FromZero {
        /// Whether the letters are lower case.
        lower: bool,
    },
    /// A for 1, B for 2, and so on.
    Letters {
        /// Whether the letters are lower case.
        lower: bool,
    },
}

impl Alphabet {
    /// The symbol of each value in turn, for the alphabets of one character a cell.
    fn symbols(self, side: usize) -> Option<&'static [u8]> {
        let first = match self {
            _ if side <= 9 => 1,
            Self::FromZero { .. } => 0,
            Self::FromOne { .. } => 1,
            Self::Letters { .. } => 10,
            Self::Numbers | Self::TwoDigits => return None,
        };
        BASE_36.get(first..first + side)
    }

    fn is_lower(self) -> bool {
        matches!(self, Self::FromOne { lower: true } | Self::FromZero { lower: true } | Self::Letters { lower: true })
    }

    /// The symbol for a value in a grid of this side, and `.` for a blank.
    pub fn symbol(self, value: u8, side: usize) -> String {
        match (value, self.symbols(side)) {
            (0, _) => ".".to_owned(),
            (_, Some(symbols)) if usize::from(value) <= side => {
                let symbol = char::from(symbols[usize::from(value) - 1]);
                if self.is_lower() { symbol.to_ascii_lowercase() } else { symbol }.to_string()
            }
            _ => value.to_string(),
        }
    }

    /// A grid on one line.
    pub fn line(self, grid: &Grid) -> String {
        let mut bytes = Vec::new();
        self.append_line(grid, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    #[inline]
    pub(crate) fn append_line(self, grid: &Grid, out: &mut Vec<u8>) {
        let values = grid.values().iter();
        let digit = |value: u8| if value == 0 { b'.' } else { b'0' + value };
        // A known length halves the time, which counts where a puzzle is solved in a fraction of a microsecond.
        if let Ok(classic) = <&[u8; 81]>::try_from(grid.values()) {
            let mut line = *classic;
            line.iter_mut().for_each(|value| *value = digit(*value));
            return out.extend_from_slice(&line);
        } else if values.len() < 81 {
            return out.extend(values.copied().map(digit));
        }
        let side = grid.side();
        let text: String = match (self, self.symbols(side)) {
            (_, Some(_)) => values.map(|&value| self.symbol(value, side)).collect(),
            (Self::TwoDigits, _) if side < 100 => {
                values.map(|&value| if value == 0 { "..".to_owned() } else { format!("{value:02}") }).collect()
            }
            _ => {
                values.for_each(|value| write!(out, "{value} ").expect("a vector takes any bytes"));
                out.pop();
                return;
            }
        };
        out.extend(text.bytes());
    }

    /// The value of one character, 0 for a blank.
    pub(super) fn decode(self, symbol: char, side: usize) -> Option<u8> {
        let position = self.symbols(side)?.iter().position(|&known| char::from(known) == symbol.to_ascii_uppercase());
        position.map(|at| at as u8 + 1).or_else(|| (is_blank(symbol) || matches!(symbol, '0' | 'x' | 'X')).then_some(0))
    }
}

/// The blanks that are in no alphabet. `0` and `x` are blanks too, where they are not values.
pub(super) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '_' | '-' | '*' | '?' | '·')
}

impl FromStr for Alphabet {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let lower = name.contains(|symbol: char| symbol.is_ascii_lowercase());
        match name.to_ascii_uppercase().as_str() {
            "1-9A" => Ok(Self::FromOne { lower }),
            "0-9A" => Ok(Self::FromZero { lower }),
            "A-Z" => Ok(Self::Letters { lower }),
            "NUMBERS" => Ok(Self::Numbers),
            "TWO-DIGITS" => Ok(Self::TwoDigits),
            _ => Err(format!("unknown alphabet `{name}`: use 1-9A, 0-9A, A-Z, numbers or two-digits")),
        }
    }
}

/// The symbols met in the grids of one side, from which their alphabet follows.
#[derive(Clone, Default)]
pub(super) struct Evidence {
    /// A bit for each ASCII character, in upper case.
    seen: u128,
    lower: bool,
    /// Some grid has more zeros than one value could fill.
    many_zeros: bool,
}

impl Evidence {
    pub fn add(&mut self, symbols: &[char], side: usize) {
        for symbol in symbols.iter().filter(|symbol| symbol.is_ascii()) {
            self.seen |= 1 << symbol.to_ascii_uppercase() as u32;
            self.lower |= symbol.is_ascii_lowercase() && *symbol != 'x';
        }
        self.many_zeros |= symbols.iter().filter(|&&symbol| symbol == '0').count() > side;
    }

    pub fn alphabet(&self, side: usize) -> Result<Alphabet, String> {
        let any = |symbols: &[u8]| symbols.iter().any(|&symbol| self.seen >> symbol & 1 == 1);
        let lower = self.lower;
        if side <= 26 && !any(b"123456789") && any(&BASE_36[10..10 + side]) {
            return Ok(Alphabet::Letters { lower });
        }
        let Some(&last) = BASE_36.get(side) else {
            return Err(format!(
                "a {side}x{side} grid has too many values for one character each: separate the numbers with spaces"
            ));
        };
        if any(&[last]) || !any(b"0") || self.many_zeros {
            Ok(Alphabet::FromOne { lower })
        } else if any(b"._-*?X") {
            Ok(Alphabet::FromZero { lower })
        } else {
            Err(format!(
                "with no {} in the grid, 0 may be a value or a blank: say which with --alphabet 0-9A or 1-9A",
                char::from(last)
            ))
        }
    }
}
