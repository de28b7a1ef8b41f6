//! Which rules of inference are switched on, and the names for their combinations.

use std::fmt;
use std::str::FromStr;

use super::plugins::OwnPropagator;

/// The most propagators of a user's own in one scheme.
const MOST_OWN: usize = 8;

/// A set of propagation rules, after Simonis, "Sudoku as a Constraint Problem" (2005).
/// Forward checking is always on.
///
/// A scheme is written as a name, then any switches: `hacb`, `fci+shave`, `fc+cardinality+flow`.
/// [`Registry::scheme`](crate::backend::Registry::scheme) reads one that names propagators of your own.
///
/// ```
/// let scheme: ninefold::Scheme = "fc+domain+intersections".parse()?;
/// assert_eq!(scheme.to_string(), "hacb");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub struct Scheme {
    /// A value with one place left in a house goes there.
    pub channelling: bool,
    /// Hall intervals trim the least and greatest candidates in each group.
    pub bounds: bool,
    /// Each group keeps only the candidates in some matching of its cells to values.
    pub domain: bool,
    /// Where two houses overlap, what lies outside the overlap holds the same values in both.
    pub intersections: bool,
    /// Each value keeps only the places in some matching of rows to columns.
    pub cardinality: bool,
    /// Each value keeps only the places in some flow from rows to regions, and from columns to
    /// regions.
    pub flow: bool,
    /// Cells of a sum that must differ keep only the values in some set that can make the total.
    pub combinations: bool,
    /// Innies and outies: the total of whole houses, less their cages, is a sum too.
    pub innies: bool,
    /// The law of leftovers: what some lines have outside as many jigsaw pieces, the pieces have
    /// outside the lines.
    pub leftovers: bool,
    /// A long or weighted sum is bounded by what different values can add up to in each house.
    pub house_bounds: bool,
    /// Unknown regions are found by their borders, which become variables of the search, and not by their labels alone.
    pub borders: bool,
    /// A rule that cares only which different values its cells hold, as a renban does, is tried set by set. A value that all
    /// the sets left have leaves the cells that see all its places.
    pub value_sets: bool,
    /// Cells that must be equal share their peers.
    pub equal_cells: bool,
    /// A candidate goes if trying it leads the other rules to a contradiction.
    pub shave: bool,
    /// In the order named, and then `None`.
    pub(crate) own: [Option<OwnPropagator>; MOST_OWN],
}

/// The named schemes, weakest first, with the switches that make them.
const NAMED: [(&str, &[&str]); 9] = [
    ("fc", &[]),
    ("bc", &["bounds"]),
    ("fci", &["channelling"]),
    ("bci", &["bounds", "channelling"]),
    ("hac", &["domain"]),
    ("hacc", &["domain", "cardinality"]),
    ("fcib", &["channelling", "intersections"]),
    ("hacb", &["domain", "intersections"]),
    ("hacbc", &["domain", "intersections", "cardinality"]),
];

impl Scheme {
    /// What a beginner does: singles, and the sets of values that fit a cage.
    pub(crate) const SINGLES: Self = Self {
        channelling: true,
        bounds: false,
        domain: false,
        intersections: false,
        cardinality: false,
        flow: false,
        combinations: true,
        innies: false,
        leftovers: false,
        house_bounds: false,
        borders: false,
        value_sets: false,
        equal_cells: false,
        shave: false,
        own: [None; MOST_OWN],
    };
    /// Also subsets, intersections, and the other derived rules.
    pub(crate) const SUBSETS: Self =
        Self { domain: true, intersections: true, innies: true, leftovers: true, ..Self::SINGLES };

    /// [`Scheme::named`], and then each of them with shaving.
    pub(crate) fn ladder() -> impl Iterator<Item = Self> {
        Self::named().chain(Self::named().map(|scheme| Self { shave: true, ..scheme }))
    }

    /// Whether this scheme is sure to remove all that `other` does.
    pub(crate) fn includes(self, mut other: Self) -> bool {
        let has_their_own = other.own_propagators().all(|theirs| self.own.contains(&Some(theirs)));
        let mut ours =
            Self { channelling: self.channelling || self.domain, bounds: self.bounds || self.domain, ..self };
        has_their_own
            && ours.switches().into_iter().zip(other.switches()).all(|((_, ours), (_, other))| *ours || !*other)
    }

    pub(super) fn own_propagators(self) -> impl Iterator<Item = OwnPropagator> {
        self.own.into_iter().flatten()
    }

    /// Reads a scheme that may name any of a user's `propagators`.
    pub(crate) fn parse(text: &str, propagators: &[OwnPropagator]) -> Result<Self, String> {
        let mut scheme = Self::default();
        for word in text.to_ascii_lowercase().split('+').map(str::trim) {
            if let Some(&own) = propagators.iter().find(|own| own.name == word) {
                let slot = scheme.own.iter_mut().find(|slot| slot.is_none_or(|known| known == own));
                *slot.ok_or_else(|| format!("a scheme has at most {MOST_OWN} propagators of your own"))? = Some(own);
                continue;
            }
            let alone = [word];
            let wanted = NAMED.iter().find(|(name, _)| *name == word).map_or(&alone[..], |(_, switches)| switches);
            for wanted in wanted {
                let switch = scheme.switches().into_iter().find(|(name, _)| name == wanted);
                *switch.ok_or_else(|| unknown(word, propagators))?.1 = true;
            }
        }
        Ok(scheme)
    }

    /// The nine named schemes without shaving, in order of how many 17-clue puzzles they solve.
    pub fn named() -> impl Iterator<Item = Self> {
        NAMED.iter().map(|(name, _)| name.parse().expect("the table names its own switches"))
    }

    fn switches(&mut self) -> [(&'static str, &mut bool); 14] {
        [
            ("channelling", &mut self.channelling),
            ("bounds", &mut self.bounds),
            ("domain", &mut self.domain),
            ("intersections", &mut self.intersections),
            ("cardinality", &mut self.cardinality),
            ("flow", &mut self.flow),
            ("combinations", &mut self.combinations),
            ("innies", &mut self.innies),
            ("leftovers", &mut self.leftovers),
            ("house-bounds", &mut self.house_bounds),
            ("borders", &mut self.borders),
            ("value-sets", &mut self.value_sets),
            ("equal-cells", &mut self.equal_cells),
            ("shave", &mut self.shave),
        ]
    }
}

fn unknown(word: &str, propagators: &[OwnPropagator]) -> String {
    let names = NAMED.map(|(name, _)| name).join(", ");
    let mut switches = Scheme::default().switches().map(|(name, _)| name).to_vec();
    switches.extend(propagators.iter().map(|own| own.name.as_str()));
    format!("unknown scheme `{word}`: use one of {names}, and add switches with +: {}", switches.join(", "))
}

impl FromStr for Scheme {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, &[])
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on: Vec<_> = { *self }.switches().into_iter().filter(|(_, on)| **on).map(|(name, _)| name).collect();
        let covered = NAMED.iter().filter(|(_, switches)| switches.iter().all(|name| on.contains(name)));
        let (name, switches) =
            covered.max_by_key(|(name, switches)| (name.starts_with("hac"), switches.len())).unwrap_or(&NAMED[0]);
        f.write_str(name)?;
        on.iter().filter(|name| !switches.contains(name)).try_for_each(|name| write!(f, "+{name}"))?;
        self.own_propagators().try_for_each(|own| write!(f, "+{}", own.name))
    }
}

crate::util::text::stored_as_text!(Scheme);
