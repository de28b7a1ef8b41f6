//! A variant: a named arrangement of rules, read from a model file.

use std::sync::Arc;

use serde::Deserialize;

use super::Rules;
use crate::model::{Board, BoardKeys, Regions};
use crate::rules::Rule;

/// The newest version of the model format that this release reads. Version 2 has boards.
const FORMAT: u32 = 2;

/// Rules to add to a puzzle's own. `docs/variants.md` describes the file.
///
/// ```
/// let variant = ninefold::Variant::parse(r#"
///     format = 1
///     name = "camel"
///     rules = [{ type = "move", step = [1, 3], relation = "different" }]
/// "#)?;
/// assert_eq!(variant.rules_for(9)?.extras().len(), 1);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    #[serde(default)]
    format: Option<u32>,
    name: String,
    #[serde(default)]
    description: String,
    /// Without one, it fits an ordinary square of any side.
    board: Option<BoardKeys>,
    /// `none`, a box shape such as `3x2`, or a layout.
    regions: Option<String>,
    /// What each puzzle must bring itself, by the names of [`Rule::name`], or `jigsaw` or
    /// `pencil marks`.
    #[serde(default)]
    requires: Vec<String>,
    #[serde(default)]
    rules: Vec<Rule>,
}

impl Variant {
    /// Reads the text of a model file.
    pub fn parse(text: &str) -> Result<Self, String> {
        let variant: Self = crate::util::stored::parse_toml(text, FORMAT)?;
        match variant.board {
            Some(_) => Self::board_of(std::slice::from_ref(&variant)).map(|_| variant),
            None => variant.regions_for(1).map(|_| variant),
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rules in a sentence.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The rules of this variant alone, on a grid of `side`, or on its own board if it has one.
    pub fn rules_for(&self, side: usize) -> Result<Arc<Rules>, String> {
        Self::combine(std::slice::from_ref(self), side, None, Vec::new(), false)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub(crate) fn requires(&self) -> impl Iterator<Item = &str> {
        self.requires.iter().map(String::as_str)
    }

    /// The rules of the variants, without those that each puzzle must bring.
    pub(crate) fn shared_rules(variants: &[Self], side: usize, regions: Option<Regions>) -> Result<Arc<Rules>, String> {
        if regions.as_ref().is_some_and(|regions| regions.side() != side) {
            return Err(format!("the boxes do not fit a {side}x{side} grid"));
        }
        let undemanding: Vec<_> =
            variants.iter().map(|variant| Self { requires: Vec::new(), ..variant.clone() }).collect();
        Self::combine(&undemanding, side, regions, Vec::new(), false)
    }

    /// The only side that it fits, if it sets boxes or a layout.
    pub(crate) fn side(&self) -> Option<usize> {
        if self.board.is_some() {
            return self.own_board().ok()?.map(|board| board.side());
        }
        self.regions_for(1).ok()?.map(|regions| regions.side()).filter(|&side| side > 1)
    }

    pub(crate) fn sets_regions(&self) -> bool {
        self.regions.is_some()
    }

    /// Its board with the usual boxes, if it has one.
    pub(crate) fn own_board(&self) -> Result<Option<Board>, String> {
        self.board.as_ref().map(BoardKeys::board).transpose().map_err(|error| format!("`{}`: {error}", self.name))
    }

    /// The board that one of the variants has, with the regions that any sets.
    pub(crate) fn board_of(variants: &[Self]) -> Result<Option<Board>, String> {
        let Some(board) = variants.iter().find_map(|variant| variant.own_board().transpose()) else { return Ok(None) };
        variants.iter().try_fold(board?, |board, variant| variant.applied_to(board)).map(Some)
    }

    /// The board with the regions that this sets. If this has a board too, the two must have one shape.
    pub(crate) fn applied_to(&self, mut board: Board) -> Result<Board, String> {
        let fails = |error: &dyn std::fmt::Display| format!("`{}`: {error}", self.name);
        if let Some(own) = self.own_board()? {
            let shape = |board: &Board| BoardKeys { extra_cells: Vec::new(), ..BoardKeys::of(board) };
            if shape(&own) != shape(&board) {
                return Err(fails(&format!("it is for a {}, not this {}", own.summary(), board.summary())));
            }
            board = board.with_extra_cells(own.extra_cells().iter().copied()).map_err(|error| fails(&error))?;
        }
        let Some(text) = self.regions.as_deref() else { return Ok(board) };
        let set = board.clone().with_regions_named(text).map_err(|error| fails(&error))?;
        if board.has_usual_regions() || set == board {
            Ok(set)
        } else {
            Err(fails(&"it would replace the regions that the puzzle already has"))
        }
    }

    /// The regions that it sets, if any. `side` matters only where it sets none.
    fn regions_for(&self, side: usize) -> Result<Option<Regions>, String> {
        let Some(text) = &self.regions else { return Ok(None) };
        let labels: Vec<&str> = text.split_whitespace().collect();
        let regions = match (labels.as_slice(), Regions::parse_box_shape(text)) {
            (["none"], _) => Regions::none(side),
            (_, Ok((height, width))) => Regions::boxes(height, width),
            _ if labels.iter().all(|label| label.len() <= 3) && labels.len() > 81 => Regions::jigsaw(&labels),
            _ => Regions::jigsaw(&labels.concat().chars().collect::<Vec<_>>()),
        };
        regions.map(Some).map_err(|error| format!("the regions of `{}`: {error}", self.name))
    }

    /// The rules of a puzzle that states `regions` and `extras` itself, under all the variants.
    pub(crate) fn combine(
        variants: &[Self],
        side: usize,
        mut regions: Option<Regions>,
        extras: Vec<Rule>,
        has_marks: bool,
    ) -> Result<Arc<Rules>, String> {
        if let Some(board) = Self::board_of(variants)? {
            let board = regions.map_or(Ok(board.clone()), |regions| board.with_regions_of(&regions));
            return Self::combine_on(variants, board.map_err(|error| error.to_string())?, extras, has_marks);
        }
        for variant in variants {
            let name = &variant.name;
            match (variant.regions_for(side)?, &regions) {
                (Some(set), _) if set.side() != side => {
                    return Err(format!("`{name}` is for {0}x{0} grids, not {side}x{side}", set.side()));
                }
                (Some(set), Some(stated)) if set != *stated => {
                    return Err(format!("`{name}` would replace the regions that the puzzle already has"));
                }
                (set, _) => regions = regions.or(set),
            }
        }
        let extras = Self::all_rules(variants, extras, regions.is_some(), has_marks)?;
        let standard = Regions::standard(side).map_err(|error| error.to_string())?;
        match regions.filter(|regions| *regions != standard) {
            None if extras.is_empty() => Rules::standard(side),
            regions => Rules::new(regions.unwrap_or(standard), extras),
        }
        .map_err(|error| error.to_string())
    }

    /// As [`Variant::combine`], for a puzzle that states its board.
    pub(crate) fn combine_on(
        variants: &[Self],
        board: Board,
        extras: Vec<Rule>,
        has_marks: bool,
    ) -> Result<Arc<Rules>, String> {
        let board = variants.iter().try_fold(board, |board, variant| variant.applied_to(board))?;
        let extras = Self::all_rules(variants, extras, board.pieces().is_some(), has_marks)?;
        Rules::on_board(board, extras).map_err(|error| error.to_string())
    }

    /// A puzzle's own rules and then those of the variants, if it brings all that they require.
    fn all_rules(
        variants: &[Self],
        mut extras: Vec<Rule>,
        has_regions: bool,
        has_marks: bool,
    ) -> Result<Vec<Rule>, String> {
        extras.extend(variants.iter().flat_map(|variant| variant.rules.iter().cloned()));
        for variant in variants {
            let is_met = |need: &str| {
                extras.iter().any(|rule| rule.name() == need)
                    || need == "jigsaw" && has_regions
                    || need == "pencil marks" && has_marks
            };
            if let Some(need) = variant.requires.iter().find(|need| !is_met(need)) {
                return Err(format!(
                    "`{}` needs each puzzle to bring its own marks ({need}), and this one has none",
                    variant.name
                ));
            }
        }
        Ok(extras)
    }
}
