//! Game IDs of Simon Tatham's Solo: `PARAMS:GIVENS[,WALLS][,CAGE WALLS,SUMS]`.

use petgraph::unionfind::UnionFind;

use crate::io::format::Syntax;
use crate::io::format::draft::{Draft, quote};
use crate::model::{Cell, Regions};
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::rules::foreign::Solo;

const LARGEST_SIDE: usize = 31;
const LARGEST_KILLER: usize = 9;

struct Params {
    height: usize,
    width: usize,
    is_jigsaw: bool,
    has_diagonals: bool,
    is_killer: bool,
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    Some((text[..digits].parse().ok()?, &text[digits..]))
}

impl Params {
    fn parse(text: &str) -> Option<Self> {
        const GENERATION_ONLY: [&str; 14] =
            ["md2", "md4", "r2", "r4", "m2", "m4", "m8", "dt", "db", "di", "da", "de", "du", "a"];
        let (height, rest) = leading_number(text)?;
        let (width, mut flags) =
            rest.strip_prefix('x').and_then(leading_number).or(rest.starts_with('j').then_some((1, rest)))?;
        let mut params = Self { height, width, is_jigsaw: width == 1, has_diagonals: false, is_killer: false };
        while !flags.is_empty() {
            let flag = ["j", "x", "k"].iter().chain(&GENERATION_ONLY).find(|flag| flags.starts_with(**flag))?;
            params.is_jigsaw |= *flag == "j";
            params.has_diagonals |= *flag == "x";
            params.is_killer |= *flag == "k";
            flags = &flags[flag.len()..];
        }
        (height.max(width) < 100 && height.min(width) > 0).then_some(params)
    }
}

pub(super) fn is_id(text: &str) -> bool {
    let parts = text.split_once([':', '#']).filter(|(_, rest)| !rest.is_empty() && !rest.contains(char::is_whitespace));
    parts.is_some_and(|(params, _)| Params::parse(&params.to_ascii_lowercase()).is_some())
}

pub(super) fn read(text: &str) -> Result<Draft, String> {
    let text = text.to_ascii_lowercase();
    let (params, description) = match text.split_once(':') {
        None if text.contains('#') => {
            return Err("this is a seed, which only Solo can expand: copy its game ID instead".to_owned());
        }
        parts => parts
            .and_then(|(params, rest)| Some((Params::parse(params)?, rest)))
            .ok_or("a Solo ID starts like `3x3:` or `9j:`")?,
    };
    if description.contains(':') {
        return Err("this is a SumoCue killer string, which cannot be read".to_owned());
    }
    let (side, parts): (_, Vec<_>) = (params.height * params.width, description.split(',').collect());
    let expected = 1 + usize::from(params.is_jigsaw) + 2 * usize::from(params.is_killer);
    if side > LARGEST_SIDE {
        return Err(format!("Solo's grids go up to {LARGEST_SIDE}x{LARGEST_SIDE}, not {side}x{side}"));
    } else if parts.len() != expected {
        return Err(format!("this kind of Solo ID has {expected} parts between commas, not {}", parts.len()));
    }
    let mut draft = Draft::from_numbers(&read_numbers(parts[0], side)?)?;
    let regions = if params.is_jigsaw {
        Regions::jigsaw(&read_walls(parts[1], side)?)
    } else {
        Regions::boxes(params.height, params.width)
    };
    draft.regions = Some(regions.map_err(|error| error.to_string())?);
    draft.extras.extend(Rule::DIAGONALS.into_iter().filter(|_| params.has_diagonals));
    if params.is_killer {
        let (cages, sums) = (read_walls(parts[expected - 2], side)?, read_numbers(parts[expected - 1], side)?);
        for first in (0..side * side).filter(|&cell| !cages[..cell].contains(&cages[cell])) {
            let cells = (first..side * side).filter(|&cell| cages[cell] == cages[first]);
            let mut stated = cells.clone().map(|cell| sums[cell]).filter(|&sum| sum > 0);
            let (Some(Ok(sum)), None) = (stated.next().map(u32::try_from), stated.next()) else {
                return Err(format!("the cage at {} needs exactly one sum", Cell::at(first, side)));
            };
            draft.extras.push(Rule::Cage { cells: cells.map(|cell| Cell::at(cell, side)).collect(), sum: Some(sum) });
        }
    }
    Ok(draft)
}

/// Numbers, with a letter for each run of blanks.
fn read_numbers(mut text: &str, side: usize) -> Result<Vec<usize>, String> {
    let mut numbers = Vec::new();
    while let Some(symbol) = text.chars().next() {
        text = match (leading_number(text), symbol) {
            (Some((number, rest)), _) => {
                numbers.push(number);
                rest
            }
            (None, 'a'..='z') => {
                numbers.extend(('a'..=symbol).map(|_| 0));
                &text[1..]
            }
            (None, '_') => &text[1..],
            _ => return Err(format!("{} has no place in a Solo ID", quote(text))),
        };
    }
    if numbers.len() == side * side {
        Ok(numbers)
    } else {
        Err(format!("the ID has {} cells, not {}", numbers.len(), side * side))
    }
}

/// The pairs of neighbours in Solo's order: along each row, then down each column.
fn edges(side: usize) -> impl Iterator<Item = (usize, usize)> {
    let along = move |(line_step, step): (usize, usize)| {
        (0..side).flat_map(move |line| {
            (1..side).map(move |place| (line * line_step + (place - 1) * step, line * line_step + place * step))
        })
    };
    along((side, 1)).chain(along((1, side)))
}

/// A label for each cell, from runs of open edges that each end in a wall.
fn read_walls(text: &str, side: usize) -> Result<Vec<usize>, String> {
    // `z` is 26 open edges in current versions and 25 in older ones. The count shows which.
    let walls_with = |longest_run: usize| {
        let run = |symbol: u8| match symbol {
            b'_' => Some(vec![true]),
            b'z' => Some(vec![false; longest_run]),
            b'a'..=b'y' => Some([vec![false; usize::from(symbol - b'a') + 1], vec![true]].concat()),
            _ => None,
        };
        let walls = text.bytes().map(run).collect::<Option<Vec<_>>>()?.concat();
        (walls.len() == edges(side).count() + 1).then_some(walls)
    };
    let walls = walls_with(26).or_else(|| walls_with(25)).ok_or("the walls in the ID do not fit its grid")?;
    let mut pieces = UnionFind::new(side * side);
    for ((a, b), _) in edges(side).zip(walls).filter(|(_, is_wall)| !is_wall) {
        pieces.union(a, b);
    }
    Ok(pieces.into_labeling())
}

/// The nearest ID. The caller reads it back to see whether anything was lost.
pub(in crate::io::format) fn write(puzzle: &Puzzle) -> Result<String, String> {
    let (side, rules) = (puzzle.side(), puzzle.rules());
    let mut givens = vec![write_numbers(puzzle.grid().values().iter().map(|&value| value.into()))];
    let mut params = match rules.regions().box_shape() {
        _ if !(3..=LARGEST_SIDE).contains(&side) => return Err(format!("Solo takes sides from 3 to {LARGEST_SIDE}")),
        Some((height @ 2.., width)) => format!("{height}x{width}"),
        _ => {
            givens.push(write_walls(rules.regions().labels(), side));
            format!("{side}j")
        }
    };
    let (mut cages, mut sums, mut has_diagonals) = (vec![None; side * side], vec![0; side * side], false);
    for rule in rules.extras() {
        match rule.spelling(&rules.context()).solo.ok_or_else(|| Syntax::Solo.cannot_hold(rule.name()))? {
            Solo::Diagonal => has_diagonals = true,
            Solo::Cage { cells, sum } => {
                if let [only] = cells[..] {
                    return Err(format!("Solo's killer cages have at least two cells, and the one at {only} has one"));
                }
                let first = cells.iter().map(|cell| cell.index(side)).min();
                cells.iter().for_each(|cell| cages[cell.index(side)] = first);
                first.into_iter().for_each(|first| sums[first] = sum);
            }
        }
    }
    if has_diagonals {
        params.push('x');
    }
    if cages.iter().any(Option::is_some) {
        if cages.contains(&None) || side > LARGEST_KILLER {
            return Err(format!(
                "Solo's killer cages have sums, and cover a grid of at most {LARGEST_KILLER}x{LARGEST_KILLER}"
            ));
        }
        params.push('k');
        givens.extend([write_walls(&cages, side), write_numbers(sums.into_iter())]);
    }
    Ok(format!("{params}:{}", givens.join(",")))
}

fn write_numbers(numbers: impl Iterator<Item = u32>) -> String {
    let mut text = String::new();
    for number in numbers {
        match (number, text.chars().last()) {
            (0, Some(run @ 'a'..='y')) => text.replace_range(text.len() - 1.., &char::from(run as u8 + 1).to_string()),
            (0, _) => text.push('a'),
            (_, Some('0'..='9')) => text += &format!("_{number}"),
            _ => text += &number.to_string(),
        }
    }
    text
}

fn write_walls<T: PartialEq>(labels: &[T], side: usize) -> String {
    let walls: Vec<_> = edges(side).map(|(a, b)| labels[a] != labels[b]).collect();
    let run = |open: &[bool]| {
        "z".repeat(open.len() / 26) + &char::from(b"_abcdefghijklmnopqrstuvwxy"[open.len() % 26]).to_string()
    };
    walls.split(|&is_wall| is_wall).map(run).collect()
}
