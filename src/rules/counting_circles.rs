//! Counting circles: a value in a circle is in that many circles.

use rand::RngExt;

use super::kit::prelude::*;

const NAME: &str = "counting circles";
/// With more sets of values than this that could fill the circles, they are not compared.
const MOST_SETS: usize = 100;
/// The sets are looked for among this many values at most.
const MOST_VALUES_IN_SETS: usize = 16;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("CountingCircles", |arguments| arguments.rule_on(CountingCircles::new))],
    samplers: &[(NAME, sample)],
    examples: &[],
};

rule_struct! {
    /// Each value that is in one of the cells is in exactly that many of them.
    CountingCircles {
        /// The cells, each once.
        cells: Vec<Cell>,
    }
}

fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    let (all, mut cells) = (solved.shuffled_cells(rng), Vec::new());
    for value in solved.board.values() {
        let holders: Vec<_> =
            all.iter().copied().filter(|&cell| solved.value(cell) == value).take(value.into()).collect();
        if holders.len() == usize::from(value)
            && cells.len() < 2 * solved.usual_count()
            && (cells.is_empty() || rng.random())
        {
            cells.extend(holders);
        }
    }
    crate::util::sorting::sort(&mut cells);
    Vec::from_iter((!cells.is_empty()).then(|| CountingCircles::new(cells).into()))
}

impl Definition for CountingCircles {
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| {
            values.iter().all(|&value| occurrences(values, value) == usize::from(value))
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.distinct_indexes(&self.cells)?;
        let mut constraints = Vec::new();
        for counted in context.board.values() {
            let next =
                |&count: &u8, value| count.checked_add((value == counted).into()).filter(|&count| count <= counted);
            constraints.push(context.automaton(cells.clone(), 0, next, |&count| count == 0 || count == counted)?);
        }
        // The values that are used add up to the number of circles, which no one value's count can see.
        let values: Vec<_> =
            context.board.values().filter(|&value| (1..=cells.len()).contains(&value.into())).collect();
        if values.len() <= MOST_VALUES_IN_SETS {
            context.spend(1 << values.len())?;
            let set = |choice: u32| {
                values
                    .iter()
                    .zip(0..)
                    .filter(move |(_, at)| choice >> at & 1 == 1)
                    .map(|(&value, _)| value)
                    .collect::<Vec<_>>()
            };
            let sets: Vec<_> =
                (0..1 << values.len()).map(set).filter(|set| total(set) as usize == cells.len()).collect();
            let branch = |set: &Vec<u8>| {
                let only = context.count(&cells, |value| set.contains(&value), cells.len()..=cells.len());
                let each = set
                    .iter()
                    .map(|&counted| context.count(&cells, |value| value == counted, counted.into()..=counted.into()));
                Ok([only].into_iter().chain(each).collect())
            };
            if sets.len() <= MOST_SETS {
                constraints.extend(context.any_of(sets.iter().map(branch))?);
            }
        }
        Ok(constraints)
    }

    fn explanation(&self, _: &Board) -> String {
        "A value in a counting circle is in exactly that many of the circles with its letter.".to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME}: {}", Cell::list(&self.cells))
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        self.cells
            .iter()
            .map(|&cell| Glyph::Ring { cell })
            .chain([Glyph::Footnote { cells: self.cells.clone() }])
            .collect()
    }

    fn spelling(&self, _: &Context) -> Spelling {
        Spelling::iss(IssItem::new("CountingCircles").cells(&self.cells))
    }
}
