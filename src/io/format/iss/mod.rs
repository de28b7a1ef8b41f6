//! The text and the links of Interactive Sudoku Solver (ISS). `docs/formats.md` describes them.

mod grids;
mod items;
mod layout;
mod puzzle;
mod write;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
pub(super) use write::write;

use super::draft::{Draft, quote};
use super::limits::{LARGEST_RECORD, too_large};
use crate::rules::Rule;
use crate::rules::foreign::Alias;

pub(super) const SHAPE: &str = ".Shape";
const ADDRESS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/";
const UNRESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'~').remove(b'-').remove(b'_');

/// Whether a text starts with an item: a dot and a name with arguments, or a name that needs none.
pub(super) fn starts_items(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    // ISS skips an empty item.
    let (rest, has_empty_items) = (rest.trim_start_matches('.'), rest.starts_with('.'));
    let (name, after) = rest.split_at(rest.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(rest.len()));
    let is_known = || {
        items::OWN_NAMES.contains(&name)
            || Rule::aliases().any(|alias| matches!(alias, Alias::Iss(known, _) if *known == name))
    };
    // A row of a grid may start with a dot and then X or V.
    after.starts_with('~') || name.len() > 1 && is_known() && (!has_empty_items || name.len() > 4)
}

/// Whether a line goes on with the items before it. ISS ignores white space, so a line may break anywhere.
pub(super) fn continues_items(line: &str) -> bool {
    starts_items(line) || line.contains('~') && !line.contains(['/', '{'])
}

/// Whether a text of any number of lines has items.
pub(super) fn is_text(text: &str) -> bool {
    text.lines().any(|line| starts_items(line.trim()))
}

/// Whether a text is grids that add up to one puzzle: givens, a jigsaw layout and cages, each at most once.
pub(super) fn is_one_puzzle_of_grids(text: &str) -> bool {
    let items: Option<Vec<_>> = parts(text).iter().map(|part| grids::as_items(part)?.ok()).collect();
    items.is_some_and(|items| {
        [".~", ".Jigsaw", ".Cage"].iter().all(|kind| items.iter().filter(|part| part.contains(kind)).count() <= 1)
    })
}

/// What lies between empty lines, without comments.
fn parts(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.starts_with('#')).collect();
    lines.split(|line| line.is_empty()).filter(|part| !part.is_empty()).map(|part| part.join("\n")).collect()
}

pub(super) fn read(text: &str) -> Result<Draft, String> {
    if text.len() > LARGEST_RECORD {
        return Err(too_large("puzzle's text", LARGEST_RECORD));
    }
    let as_items = |part: &String| match grids::as_items(part).filter(|_| !starts_items(part)) {
        Some(items) => items,
        None if part.starts_with('.') => Ok(part.split_whitespace().collect()),
        None => Err(format!("{} is not a grid, and does not start with a dot as an item does", quote(part))),
    };
    let items: String = parts(text).iter().map(as_items).collect::<Result<_, _>>()?;
    puzzle::read(&items::parse(&items)?)
}

pub(super) fn is_link(text: &str) -> bool {
    let site = ADDRESS.trim_start_matches("https://").trim_end_matches('/');
    text.trim_start_matches("https://")
        .trim_start_matches("http://")
        .get(..site.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(site))
}

pub(super) fn read_link(link: &str) -> Result<Draft, String> {
    let query = link.split('#').next().and_then(|link| link.split_once('?')).map_or("", |(_, query)| query);
    let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let (Some(text), script) = (parameter("q"), parameter("code")) else {
        return Err(
            "the link has no puzzle after `q=`; if it holds a script, run that in ISS and share the result".to_owned()
        );
    };
    let mut draft = read(&percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy())?;
    draft.warnings.extend(script.map(|_| "the link's script is not run".to_owned()));
    Ok(draft)
}

pub(super) fn to_link(text: &str) -> String {
    format!("{ADDRESS}?q={}", utf8_percent_encode(text, UNRESERVED))
}
