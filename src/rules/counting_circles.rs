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

impl CountingCircles {
    /// A value is in none of the circles, or in as many as it says. Reading them house by house shows that each of
    /// these `houses` can add only one.
    fn none_or_all(&self, context: &Context, houses: &[Vec<Cell>], counted: u8) -> Result<Constraint, String> {
        let house_of = |cell: &Cell| houses.iter().position(|house| house.contains(cell));
        let mut circles: Vec<_> = self.cells.iter().map(|cell| (house_of(cell), *cell)).collect();
        crate::util::sorting::sort(&mut circles);
        let next = |&(read, count, is_in_house): &(usize, u8, bool), value| {
            let stays =
                circles[read].0.is_some() && circles.get(read + 1).is_some_and(|next| next.0 == circles[read].0);
            match value == counted {
                true => (!is_in_house && count < counted).then(|| (read + 1, count + 1, stays)),
                false => Some((read + 1, count, is_in_house && stays)),
            }
        };
        let cells = context.indexes(&circles.iter().map(|&(_, cell)| cell).collect::<Vec<_>>())?;
        context.automaton(cells, (0, 0, false), next, |&(_, count, _)| count == 0 || count == counted)
    }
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
            let splits = [context.board.rows(), context.board.columns(), context.board.regions()];
            let splits = splits.iter().filter(|houses| !houses.is_empty()).map(Vec::as_slice);
            for houses in splits.chain((!context.board.has_houses()).then_some(&[][..])) {
                constraints.push(self.none_or_all(context, houses, counted)?);
            }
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
