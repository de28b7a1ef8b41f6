//! Which techniques are tried, and in what order.

use std::fmt;
use std::str::FromStr;

use super::finders::{
    aligned, bug, colouring, fish, general, intersections, loops, rectangles, relations, singles, strong_links,
    subsets, sums, wings,
};
use super::sink::{Flow, Keep, Sink, Stop, Wish};
use super::{CandidateGrid, Step, Technique, chains};
use crate::util::budget::{Limit, Meter};

/// A set of techniques.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Repertoire {
    /// Those of Sudoku Explainer 1.2.1, which rated older collections.
    Explainer,
    /// Those of SukakuExplainer, which adds strong links and larger wings. Ratings use it.
    #[default]
    Sukaku,
    /// Also finned fish, W-wings, colouring and more rectangles. Hints use it.
    All,
}

const NAMES: [(&str, Repertoire); 3] =
    [("se121", Repertoire::Explainer), ("sukaku", Repertoire::Sukaku), ("all", Repertoire::All)];

impl FromStr for Repertoire {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match NAMES.iter().find(|(known, _)| name.eq_ignore_ascii_case(known)) {
            Some(&(_, repertoire)) => Ok(repertoire),
            None => Err(format!("unknown set of techniques `{name}`: use sukaku, se121 or all")),
        }
    }
}

impl fmt::Display for Repertoire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

struct Finder {
    /// The smallest repertoire that has it.
    since: Repertoire,
    keep: Keep,
    /// What its steps can be called, the easiest first.
    techniques: &'static [Technique],
    run: fn(&CandidateGrid, &mut Sink<'_>) -> Flow,
}

/// Each line has the fields of a [`Finder`], in order.
macro_rules! finders {
    ($($since:ident $keep:ident [$($technique:ident),+] $run:expr;)*) => {
        &[$(Finder { since: Repertoire::$since, keep: Keep::$keep, techniques: &[$(Technique::$technique),+], run: $run }),*]
    };
}

/// The order is Sudoku Explainer's, which a rating depends on: the first finder with a step wins.
const FINDERS: &[Finder] = finders! {
    Explainer First [FullHouse] singles::full_houses;
    Explainer First [HiddenSingle] singles::hidden;
    Explainer First [DirectPointing, DirectClaiming] intersections::direct;
    Explainer First [DirectHiddenPair] |grid, sink| subsets::direct(grid, sink, 2);
    Explainer First [NakedSingle] singles::naked;
    Explainer First [RelatedCells] relations::find;
    Explainer First [DirectHiddenTriple] |grid, sink| subsets::direct(grid, sink, 3);
    Explainer First [Pointing, Claiming] intersections::locked;
    Explainer First [Sum] sums::stated;
    Explainer First [VariantRule] general::find;
    Explainer First [GeneralisedIntersection] intersections::generalised;
    Explainer First [NakedPair] |grid, sink| subsets::naked(grid, sink, 2);
    Explainer First [XWing] |grid, sink| fish::plain(grid, sink, 2);
    Explainer First [HiddenPair] |grid, sink| subsets::hidden(grid, sink, 2);
    Explainer First [InniesAndOuties] sums::derived;
    Explainer First [NakedTriple] |grid, sink| subsets::naked(grid, sink, 3);
    Explainer First [Swordfish] |grid, sink| fish::plain(grid, sink, 3);
    Explainer First [HiddenTriple] |grid, sink| subsets::hidden(grid, sink, 3);
    Sukaku Easiest [Skyscraper, Kite, TurbotFish, EmptyRectangle] |grid, sink| strong_links::find(grid, sink, 2, false);
    All First [FinnedXWing] |grid, sink| fish::finned(grid, sink, 2);
    Sukaku Easiest [TurbotFish, EmptyRectangle] |grid, sink| strong_links::find(grid, sink, 2, true);
    Explainer First [XyWing] |grid, sink| wings::pivoted(grid, sink, 2);
    Explainer First [XyzWing] |grid, sink| wings::pivoted(grid, sink, 3);
    All First [WWing] wings::w;
    Explainer Easiest [UniqueRectangle, UniqueLoop] |grid, sink| loops::find(grid, sink, false);
    All Easiest [UniqueRectangle] |grid, sink| loops::find(grid, sink, true);
    All First [UniqueRectangle, HiddenRectangle, AvoidableRectangle] rectangles::find;
    All First [SimpleColouring] colouring::simple;
    All First [FinnedSwordfish] |grid, sink| fish::finned(grid, sink, 3);
    Explainer First [NakedQuad] |grid, sink| subsets::naked(grid, sink, 4);
    Explainer First [Jellyfish] |grid, sink| fish::plain(grid, sink, 4);
    Explainer First [HiddenQuad] |grid, sink| subsets::hidden(grid, sink, 4);
    All First [MultiColouring] colouring::multi;
    All First [FinnedJellyfish] |grid, sink| fish::finned(grid, sink, 4);
    Sukaku Easiest [ThreeStrongLinks] |grid, sink| strong_links::find(grid, sink, 3, true);
    Sukaku Easiest [WxyzWing] |grid, sink| wings::larger(grid, sink, 3);
    Explainer Easiest [Bug] bug::find;
    Sukaku Easiest [FourStrongLinks] |grid, sink| strong_links::find(grid, sink, 4, true);
    Sukaku Easiest [VwxyzWing] |grid, sink| wings::larger(grid, sink, 4);
    Explainer First [AlignedPairExclusion] aligned::pairs;
    All Easiest [FiveStrongLinks] |grid, sink| strong_links::find(grid, sink, 5, true);
    All Easiest [UvwxyzWing] |grid, sink| wings::larger(grid, sink, 5);
    Explainer Easiest [XCycle, XyCycle, XChain, XyChain, AlternatingCycle, AlternatingChain] chains::alternating;
    All Easiest [TuvwxyzWing] |grid, sink| wings::larger(grid, sink, 6);
    Explainer First [AlignedTripleExclusion] aligned::triples;
    Explainer Easiest [Nishio] chains::nishio;
    Explainer Easiest [CellForcingChain, HouseForcingChain] chains::forcing;
    Explainer Easiest [DynamicForcingChain] chains::dynamic;
    Explainer Round [DynamicForcingChainPlus] |grid, sink| chains::nested(grid, sink, chains::PATTERNS);
    Explainer Round [NestedChain] |grid, sink| chains::nested(grid, sink, chains::CHAINS);
    Explainer Round [NestedForcingChain] |grid, sink| chains::nested(grid, sink, chains::FORCING_CHAINS);
    Explainer Round [NestedDynamicChain] chains::deeply_nested;
};

/// Takes the place of the finder of dynamic forcing chains, on a path that has already needed harder ones.
const DYNAMIC_IN_ROUNDS: &[Finder] = finders! {
    Explainer Round [DynamicForcingChain] |grid, sink| chains::nested(grid, sink, chains::SINGLES);
};

impl Finder {
    fn find(&self, grid: &CandidateGrid, keep: Keep, wish: Wish, meter: &mut Meter) -> Result<Vec<Step>, Limit> {
        meter.tick(grid.cell_count() + grid.layout.groups.len() + grid.layout.related_pairs.len())?;
        let mut sink = Sink::new(grid, self.techniques[0], keep, wish, meter);
        match (self.run)(grid, &mut sink) {
            Ok(()) | Err(Stop::Enough) => Ok(sink.steps),
            Err(Stop::Limit(limit)) => Err(limit),
        }
    }

    /// How to keep its easiest step alone.
    fn keep_one(&self) -> Keep {
        if self.keep == Keep::Round { Keep::First } else { self.keep }
    }
}

fn first_step<'a>(
    grid: &CandidateGrid,
    finders: impl Iterator<Item = &'a Finder>,
    wish: Wish,
    meter: &mut Meter,
) -> Result<Option<Step>, Limit> {
    for finder in finders {
        if let Some(step) = finder.find(grid, finder.keep_one(), wish, meter)?.pop() {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// The finders of a repertoire whose least rating is at most `ceiling` tenths.
fn finders_within(repertoire: Repertoire, ceiling: u16) -> impl Iterator<Item = &'static Finder> {
    FINDERS.iter().filter(move |finder| finder.since <= repertoire && finder.techniques[0].tenths() <= ceiling)
}

/// The easiest step, among the techniques whose least rating is at most `ceiling` tenths.
pub(crate) fn next_step(
    grid: &CandidateGrid,
    repertoire: Repertoire,
    ceiling: u16,
    meter: &mut Meter,
) -> Result<Option<Step>, Limit> {
    first_step(grid, finders_within(repertoire, ceiling), Wish::EXPLAINED, meter)
}

/// As [`next_step`], but past the dynamic forcing chains it gives a round, the easiest step first.
pub(super) fn next_round(
    grid: &CandidateGrid,
    (repertoire, ceiling): (Repertoire, u16),
    wish: Wish,
    is_past_dynamic: bool,
    meter: &mut Meter,
) -> Result<Vec<Step>, Limit> {
    for mut finder in finders_within(repertoire, ceiling) {
        if is_past_dynamic && finder.techniques == DYNAMIC_IN_ROUNDS[0].techniques {
            finder = &DYNAMIC_IN_ROUNDS[0];
        }
        let steps = finder.find(grid, finder.keep, wish, meter)?;
        if !steps.is_empty() {
            return Ok(steps);
        }
    }
    Ok(Vec::new())
}

/// The easiest step of a technique that `is_known`.
pub(crate) fn step_among(
    grid: &CandidateGrid,
    is_known: impl Fn(Technique) -> bool,
    meter: &mut Meter,
) -> Result<Option<Step>, Limit> {
    for finder in FINDERS.iter().filter(|finder| finder.techniques.iter().copied().any(&is_known)) {
        // A finder's best step may be of a technique that is not known, and hide one that is.
        let keep = if finder.techniques.iter().copied().all(&is_known) { finder.keep_one() } else { Keep::All };
        let known =
            finder.find(grid, keep, Wish::EXPLAINED, meter)?.into_iter().filter(|step| is_known(step.technique));
        if let Some(step) = known.min_by_key(|step| step.tenths) {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// Every step of one technique.
pub(crate) fn all_steps(grid: &CandidateGrid, technique: Technique, meter: &mut Meter) -> Result<Vec<Step>, Limit> {
    let mut steps = Vec::new();
    for finder in FINDERS.iter().filter(|finder| finder.techniques.contains(&technique)) {
        steps.extend(
            finder
                .find(grid, Keep::All, Wish::EXPLAINED, meter)?
                .into_iter()
                .filter(|step| step.technique == technique),
        );
    }
    Ok(steps)
}

/// Whether the fixed patterns fill the grid: a variant's own rules, subsets, fish, two strong links and small
/// wings. What one of them finds, they still find after any other step, so the order cannot matter.
pub(crate) fn patterns_solve(grid: &mut CandidateGrid, meter: &mut Meter) -> Result<bool, Limit> {
    use Technique::*;
    let is_pattern = |finder: &&Finder| match finder.techniques[0] {
        DirectPointing | DirectHiddenPair | DirectHiddenTriple => false,
        technique => technique.tenths() <= WWing.tenths() || [NakedQuad, Jellyfish, HiddenQuad].contains(&technique),
    };
    while let Some(step) =
        first_step(grid, FINDERS.iter().filter(is_pattern), Wish { is_bare: true, hardest: u16::MAX }, meter)?
    {
        grid.apply(&step);
    }
    Ok(grid.is_full())
}
