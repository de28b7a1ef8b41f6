//! Text as it is shown to people.

/// Turns a type's `FromStr` and `Display` into the conversions that `#[serde(try_from = "String", into = "String")]` uses.
macro_rules! stored_as_text {
    ($type:ty) => {
        impl TryFrom<String> for $type {
            type Error = <Self as std::str::FromStr>::Err;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }

        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }
    };
}
pub(crate) use stored_as_text;

/// Users' text with no control characters to reach a terminal or a picture.
pub(crate) fn printable(text: &str) -> String {
    let shown = |symbol: char| match symbol {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if symbol.is_control() => '\u{fffd}',
        _ => symbol,
    };
    text.chars().map(shown).collect()
}

/// Users' text in a message: short, printable, and between backquotes.
pub(crate) fn quote(text: &str) -> String {
    let shown = printable(&text.chars().take(40).collect::<String>());
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "…" } else { "" })
}

/// Breaks a text between words, into lines that each fit where that can be done.
pub(crate) fn wrap(text: &str, fits: &dyn Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| fits(&format!("{line} {word}"))) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// What stands beside `name` among the `choices`.
pub(crate) fn choice<T: Clone>(name: &str, choices: &[(&str, T)]) -> Result<T, String> {
    choices.iter().find(|(known, _)| *known == name).map(|(_, choice)| choice.clone()).ok_or_else(|| {
        let known: Vec<_> = choices.iter().map(|(known, _)| *known).collect();
        format!("`{name}` is not one of {}", known.join(", "))
    })
}

/// Such as `49,151`.
pub(crate) fn thousands(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", thousands(count / 1000), count % 1000) }
}

/// Such as `1 puzzle` or `49,151 puzzles`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count as u64), if count == 1 { "" } else { "s" })
}

/// The words for a measure that is not finite: infinity stands for a timeout, and NaN for any other run with no answer.
fn unmeasured(number: f64) -> Option<String> {
    (!number.is_finite()).then(|| if number.is_nan() { "no answer" } else { "> limit" }.to_owned())
}

/// A number to three figures, or to the nearest whole one if it is larger.
pub(crate) fn brief_number(number: f64) -> String {
    let size = number.abs();
    let sign = if number < 0.0 { "-" } else { "" };
    let digits = || match size {
        _ if size >= 99.95 || size.fract() == 0.0 => thousands(size.round() as u64),
        _ => format!("{size:.*}", (2.0 - size.log10().floor()).min(12.0) as usize),
    };
    unmeasured(number).unwrap_or_else(|| format!("{sign}{}", digits()))
}

/// A probability to two figures.
pub(crate) fn brief_chance(chance: f64) -> String {
    match chance {
        ..1e-300 => "< 1e-300".to_owned(),
        ..0.001 => format!("{chance:.1e}"),
        ..0.01 => format!("{chance:.4}"),
        ..0.1 => format!("{chance:.3}"),
        _ => format!("{chance:.2}"),
    }
}

/// A time to three figures, in the unit that suits it.
pub(crate) fn brief_time(seconds: f64) -> String {
    if let Some(words) = unmeasured(seconds) {
        return words;
    }
    let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs"), (1e9, "ns")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| seconds * scale >= 0.9995).unwrap_or(units[3]);
    // The bounds are where rounding would give a fourth figure.
    let decimals = [99.95, 9.995].into_iter().filter(|&bound| seconds * scale < bound).count();
    let digits = format!("{:.decimals$}", seconds * scale);
    format!("{} {unit}", if decimals > 0 { digits.trim_end_matches('0').trim_end_matches('.') } else { &digits })
}

/// Two lower-case hexadecimal digits for each byte, as checksums are written.
pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The first name that comes a second time.
pub(crate) fn repeated<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.find(|&name| !seen.insert(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_figures() {
        let times = [0.0, 4.2e-7, 9.996e-4, 0.01234, 0.1, 120.0, f64::INFINITY].map(brief_time);
        assert_eq!(times, ["0 ns", "420 ns", "1 ms", "12.3 ms", "100 ms", "120 s", "> limit"]);
    }

    #[test]
    fn numbers_and_chances_are_brief() {
        let numbers = [0.0, 0.001234, 2.5, 7.0, 99.96, 12345.6, -1.0, f64::NAN].map(brief_number);
        assert_eq!(numbers, ["0", "0.00123", "2.50", "7", "100", "12,346", "-1", "no answer"]);
        assert_eq!(
            [0.0, 1.26e-7, 0.0042, 0.05, 1.0].map(brief_chance),
            ["< 1e-300", "1.3e-7", "0.0042", "0.050", "1.00"]
        );
    }

    #[test]
    fn hex_keeps_leading_zeros() {
        assert_eq!(hex(&[0, 10, 255]), "000aff");
    }
}
