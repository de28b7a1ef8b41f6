//! A setter's own relation between two cells, as a list of the pairs of values that it allows.

use std::collections::HashSet;

use rand::RngExt;

use super::kit::iss::{bits, written_bits};
use super::kit::lines;
use super::kit::prelude::*;

const NAME: &str = "pair table";

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::Iss("Pair", |arguments| from_iss(arguments.text().to_owned(), false, arguments)),
        Alias::Iss("PairX", |arguments| from_iss(arguments.text().to_owned(), true, arguments)),
        Alias::Iss("Binary", |arguments| from_iss(modernised(arguments.text()), false, arguments)),
        Alias::Iss("BinaryX", |arguments| from_iss(modernised(arguments.text()), true, arguments)),
    ],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

rule_struct! {
    /// Each cell on a line and the next hold one of the allowed pairs of values.
    PairTable {
        /// The cells along the line.
        cells: Vec<Cell>,
        /// Each pair has the value of the earlier cell first.
        allowed: Vec<[u8; 2]>,
    }
    optional {
        /// What the setter calls it.
        name: String => with_name,
    }
    flags {
        /// Whether it holds for every two cells, and not only for neighbours on the line.
        all_pairs => on_all_pairs,
    }
}

/// The older names have the last two characters of base64 the other way round.
fn modernised(key: &str) -> String {
    key.chars()
        .map(|symbol| match symbol {
            '-' => '_',
            '_' => '-',
            other => other,
        })
        .collect()
}

/// Every pair of values, in the order of the bits of a key.
fn value_pairs(board: &Board) -> impl Iterator<Item = [u8; 2]> {
    board.values().flat_map(|first| board.values().map(move |second| [first, second]))
}

fn from_iss(key: String, all_pairs: bool, arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let allowed =
        value_pairs(&arguments.geometry.board).zip(bits(&key)?).filter_map(|(pair, is_set)| is_set.then_some(pair));
    let allowed: Vec<_> = allowed.collect();
    let rule = |(name, mut group): (_, Arguments)| {
        Ok(PairTable { cells: group.cells()?, allowed: allowed.clone(), name, all_pairs }.into())
    };
    arguments.groups().into_iter().map(rule).collect()
}

/// The true pairs, hidden among random ones.
fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let cells = canvas.claim_line(start, 3, rng)?;
    let mut rule = PairTable { cells, allowed: Vec::new(), name: None, all_pairs: rng.random() };
    let held: Vec<_> = rule.pairs(&canvas.values(&rule.cells)).collect();
    rule.allowed =
        value_pairs(canvas.board).filter(|&[a, b]| held.contains(&(a, b)) || rng.random_ratio(1, 8)).collect();
    Some(rule.into())
}

impl PairTable {
    fn pairs<'a, T: Copy>(&self, items: &'a [T]) -> Box<dyn Iterator<Item = (T, T)> + 'a> {
        if self.all_pairs { Box::new(all_pairs(items)) } else { Box::new(steps(items)) }
    }
}

impl Definition for PairTable {
    general_rule!();
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require_of_pairs(self.pairs(&self.cells), |a, b| self.allowed.contains(&[a, b]));
    }

    fn lower(&self, context: &Context) -> Lowered {
        context.numbers(self.allowed.as_flattened())?;
        let (cells, allowed) = (context.indexes(&self.cells)?, HashSet::<_>::from_iter(&self.allowed));
        context.allowing(&mut self.pairs(&cells), &|a, b| allowed.contains(&[a, b]))
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        let followers = |pairs: &[[u8; 2]]| {
            format!("{} then {}", pairs[0][0], wording::joined(pairs.iter().map(|pair| pair[1]), "/"))
        };
        let allowed = wording::joined(self.allowed.chunk_by(|a, b| a[0] == b[0]).map(followers), ", ");
        let which = if self.all_pairs { "every two" } else { "neighbours" };
        format!(
            "{}: {which} of {} are one of ({allowed})",
            wording::named(self.name.as_deref(), NAME),
            Cell::list(&self.cells)
        )
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells.clone() }]
    }

    /// For all pairs, ISS takes only a relation that is the same both ways.
    fn spelling(&self, context: &Context) -> Spelling {
        let key =
            written_bits(&value_pairs(context.board).map(|pair| self.allowed.contains(&pair)).collect::<Vec<_>>());
        let is_plain = !self.all_pairs || self.allowed.iter().all(|&[a, b]| self.allowed.contains(&[b, a]));
        let item = IssItem::new(if self.all_pairs { "PairX" } else { "Pair" }).text(key).named(self.name.as_deref());
        Spelling::iss(is_plain.then(|| item.cells(&self.cells)))
    }

    fn shorter(&self) -> Vec<Rule> {
        lines::without_an_end(&self.cells, &|cells| Self { cells, ..self.clone() }.into())
    }
}
