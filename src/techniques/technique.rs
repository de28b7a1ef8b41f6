//! The techniques by name, with the least rating that each can have.

use std::fmt;
use std::str::FromStr;

use crate::util::sorting;

macro_rules! techniques {
    ($($variant:ident $name:literal $tenths:literal,)*) => {
        /// A way to place a value or rule one out. `docs/techniques.md` describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("`", $name, "`")] #[serde(rename = $name)] $variant,)*
        }

        const TABLE: &[(Technique, &str, u16)] = &[$((Technique::$variant, $name, $tenths),)*];
    };
}

// A caller can cast a variant to its number, so a new one goes at the end, whatever its rating.
techniques! {
    Mistake "mistake" 0,
    FullHouse "full-house" 10,
    HiddenSingle "hidden-single" 12,
    DirectPointing "direct-pointing" 17,
    DirectClaiming "direct-claiming" 19,
    DirectHiddenPair "direct-hidden-pair" 20,
    NakedSingle "naked-single" 23,
    RelatedCells "related-cells" 24,
    DirectHiddenTriple "direct-hidden-triple" 25,
    Pointing "pointing" 26,
    Sum "sum" 27,
    Claiming "claiming" 28,
    GeneralisedIntersection "generalised-intersection" 29,
    NakedPair "naked-pair" 30,
    XWing "x-wing" 32,
    HiddenPair "hidden-pair" 34,
    InniesAndOuties "innies-and-outies" 35,
    NakedTriple "naked-triple" 36,
    Swordfish "swordfish" 38,
    HiddenTriple "hidden-triple" 40,
    Skyscraper "skyscraper" 40,
    Kite "kite" 41,
    TurbotFish "turbot-fish" 41,
    FinnedXWing "finned-x-wing" 42,
    XyWing "xy-wing" 42,
    EmptyRectangle "empty-rectangle" 43,
    XyzWing "xyz-wing" 44,
    WWing "w-wing" 44,
    UniqueRectangle "unique-rectangle" 45,
    UniqueLoop "unique-loop" 46,
    HiddenRectangle "hidden-rectangle" 46,
    AvoidableRectangle "avoidable-rectangle" 46,
    SimpleColouring "simple-colouring" 48,
    FinnedSwordfish "finned-swordfish" 49,
    NakedQuad "naked-quad" 50,
    Jellyfish "jellyfish" 52,
    HiddenQuad "hidden-quad" 54,
    MultiColouring "multi-colouring" 54,
    FinnedJellyfish "finned-jellyfish" 54,
    ThreeStrongLinks "three-strong-links" 54,
    WxyzWing "wxyz-wing" 55,
    Bug "bug" 56,
    FourStrongLinks "four-strong-links" 58,
    VwxyzWing "vwxyz-wing" 62,
    AlignedPairExclusion "aligned-pair-exclusion" 62,
    FiveStrongLinks "five-strong-links" 62,
    XCycle "x-cycle" 65,
    XyCycle "xy-cycle" 65,
    UvwxyzWing "uvwxyz-wing" 66,
    XChain "x-chain" 66,
    XyChain "xy-chain" 70,
    AlternatingCycle "alternating-cycle" 70,
    AlternatingChain "alternating-chain" 70,
    TuvwxyzWing "tuvwxyz-wing" 75,
    AlignedTripleExclusion "aligned-triple-exclusion" 75,
    Nishio "nishio" 75,
    CellForcingChain "cell-forcing-chain" 80,
    HouseForcingChain "house-forcing-chain" 80,
    DynamicForcingChain "dynamic-forcing-chain" 85,
    Trial "trial" 90,
    VariantRule "variant-rule" 27,
    DynamicForcingChainPlus "dynamic-forcing-chain-plus" 90,
    NestedChain "nested-chain" 95,
    NestedForcingChain "nested-forcing-chain" 100,
    NestedDynamicChain "nested-dynamic-chain" 105,
}

impl Technique {
    /// Every technique, easiest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut all: Vec<_> = TABLE.iter().map(|&(technique, ..)| technique).collect();
        sorting::sort_by_key(&mut all, |technique| technique.rank());
        all.into_iter()
    }

    /// Puts the techniques in order, easiest first. A trial is the last resort, whatever its rating.
    pub(crate) fn rank(self) -> (bool, u16, usize) {
        (self == Self::Trial, self.tenths(), self as usize)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// Its name as players write it, such as `XY-wing` or `hidden pair`.
    pub(crate) fn title(self) -> String {
        match (self, self.name().replace('-', " ")) {
            (Self::Bug, _) => "bivalue universal grave (BUG)".to_owned(),
            (Self::Nishio, _) => "Nishio".to_owned(),
            (Self::RelatedCells, _) => "two related cells".to_owned(),
            (Self::VariantRule, _) => "a rule of this puzzle".to_owned(),
            (Self::DynamicForcingChainPlus, _) => "dynamic forcing chain with patterns".to_owned(),
            (_, words) => {
                // The letters of a wing or a chain stand for its values.
                let is_letters = |word: &str| word.chars().all(|letter| ('t'..='z').contains(&letter));
                let spelt = |word: &str| if is_letters(word) { word.to_uppercase() + "-" } else { format!("{word} ") };
                words.split(' ').map(spelt).collect::<String>().trim_end().to_owned()
            }
        }
    }

    /// Whether it holds only in a puzzle with one solution.
    pub(crate) fn assumes_uniqueness(self) -> bool {
        use Technique::*;
        matches!(self, UniqueRectangle | UniqueLoop | HiddenRectangle | AvoidableRectangle | Bug)
    }

    /// The least rating of a step, in tenths.
    pub(crate) fn tenths(self) -> u16 {
        TABLE[self as usize].2
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Technique {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "").replace("color", "colour");
        let found = Self::all().find(|technique| plain(technique.name()) == plain(name));
        found.ok_or_else(|| {
            let names: Vec<_> = Self::all().filter(|&technique| technique != Self::Mistake).map(Self::name).collect();
            format!("unknown technique `{name}`: use {}", names.join(", "))
        })
    }
}
