//! A puzzle as the workbench holds it, which may have faults, and as much of a real puzzle as can be made of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Object, Refusal, check_size, parse};
use crate::app::web::game::shape;
use crate::game::deal;
use crate::io::format::{picture, puzzle_object};
use crate::model::{Board, BoardKeys, Cell, Grid, ModelError};
use crate::puzzle::{Puzzle, Rules, Variant};
use crate::rules::{Context, Rule, with_cells_of_rules};
use crate::techniques::list;
use crate::util::bits::ValueSet;
use crate::util::budget::Meter;

/// `docs/workbench.md` has the format. Its values are the true ones.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Draft {
    board: BoardKeys,
    #[serde(skip_serializing_if = "Option::is_none")]
    boxes: Option<(usize, usize)>,
    /// For each place of the rectangle, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<Option<u16>>>,
    givens: BTreeMap<Cell, u8>,
    excluded: BTreeMap<Cell, Vec<u8>>,
    /// Each is read by itself, so that one with a fault does not hide the others.
    rules: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
}

/// What keeps a draft from being a puzzle, beside the faults of its rules.
#[derive(Default, Serialize)]
struct Problems {
    regions: Option<String>,
    variant: Option<String>,
}

impl Draft {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (board, extras) = (puzzle.rules().board(), puzzle.rules().extras());
        let mut keys = BoardKeys::of(board);
        // A rule brings its own extra cells, and takes them away when it is deleted.
        for owner in extras.iter().filter(|rule| matches!(rule, Rule::Chaos(_) | Rule::Doppelganger(_))) {
            let own = owner.cells(board);
            keys.extra_cells.retain(|cell| !own.contains(cell));
        }
        let has_own_boxes = !board.has_usual_regions() && board.pieces().is_none();
        let excluded = |&(cell, numbers): &(usize, ValueSet)| {
            (Cell::at(cell, board.side()), numbers.iter().map(|number| board.value(number)).collect())
        };
        Self {
            board: keys,
            boxes: has_own_boxes.then(|| board.box_shape().unwrap_or((1, 1))),
            regions: board.pieces().map(Vec::from),
            givens: board.cells().filter_map(|cell| Some((cell, board.value_at(puzzle.grid(), cell)?))).collect(),
            excluded: puzzle.givens().excluded().iter().map(excluded).collect(),
            rules: extras.iter().map(|rule| json!(rule)).collect(),
            variant: None,
        }
    }

    /// A draft, or our JSON object, whose regions and rules may have faults too.
    pub fn read(object: Object) -> Result<Self, Refusal> {
        let Some(grid) = object.get("puzzle") else { return Ok(Self::deserialize(Value::Object(object))?) };
        parse(object.clone()).map(|puzzle| Self::of(&puzzle)).or_else(|refusal| {
            let grid = Grid::deserialize(grid).map_err(|_| refusal)?;
            let regions = object.get("regions").map(Vec::deserialize).transpose()?;
            let rules = object.get("rules").map(Vec::deserialize).transpose()?.unwrap_or_default();
            Ok(Self { regions, rules, ..Self::of(&Puzzle::standard(grid)) })
        })
    }

    /// The picture of all that is sound, and what is wrong with the rest. Only a board that cannot be made is refused.
    pub fn draw(&self, meter: &Meter) -> Result<Value, Refusal> {
        let mut problems = Problems::default();
        let (board, variant) = self.board(&mut problems)?;
        let own = self.rules.iter().map(|rule| Rule::deserialize(rule).map_err(|error| error.to_string()));
        let mut stated: Vec<_> = own.chain(variant.iter().flat_map(Variant::rules).cloned().map(Ok)).collect();
        let rules = sound_rules(&board, &mut stated, meter)?;
        check_size(&rules)?;
        let (puzzle, strays) = self.givens_under(rules.clone());

        let item = |rule: &Result<Rule, String>| match rule {
            Ok(rule) => {
                let place = rules.extras().iter().position(|own| own == rule);
                json!({ "statement": rule.statement(), "cells": rule.cells(rules.board()), "place": place })
            }
            Err(problem) => json!({ "problem": problem }),
        };
        let problem = [&problems.regions, &problems.variant].into_iter().flatten().next();
        let problem = problem.or(stated.iter().find_map(|rule| rule.as_ref().err()));
        let faults = puzzle.faults();
        let fault = |fault: &crate::puzzle::Fault| json!({ "words": fault.words, "place": fault.rule });
        let numbers = rules.board().region_numbers();
        Ok(json!({
            "side": rules.side(),
            "backdrop": picture::backdrop(&rules),
            "glyphs": rules.glyphs(),
            "shape": shape(&rules),
            "labels": rules.regions().labels(),
            "regions": board.rectangle().map(|place| numbers[place.index(rules.side())]).collect::<Vec<_>>(),
            "rules": puzzle.rules_in_words(),
            "items": stated.iter().map(item).collect::<Vec<_>>(),
            "clashes": faults.iter().flat_map(|fault| &fault.cells).collect::<Vec<_>>(),
            "faults": faults.iter().map(fault).collect::<Vec<_>>(),
            "problem": problem,
            "problems": problems,
            "warnings": warnings(rules.board(), &strays),
            "puzzle": problem.is_none().then(|| puzzle_object(&puzzle)),
        }))
    }

    /// The board with its regions, and the variant if that fits it.
    fn board(&self, problems: &mut Problems) -> Result<(Board, Option<Variant>), Refusal> {
        let mut board = self.board.board()?;
        if let Some((height, width)) = self.boxes {
            board = board.with_boxes(height, width)?;
        }
        if let Some(labels) = &self.regions {
            problems.regions = oversized_regions(labels, &board);
            board = if problems.regions.is_none() { board.with_pieces(labels) } else { board.with_boxes(1, 1) }?;
        }
        let variant = deal::built_in(self.variant.as_deref().unwrap_or(deal::CLASSIC))?.pop();
        Ok(match variant.as_ref().map(|variant| variant.applied_to(board.clone())) {
            Some(Ok(varied)) => (varied, variant),
            misfit => {
                problems.variant = misfit.and_then(Result::err);
                (board, None)
            }
        })
    }

    /// The puzzle, and the cells whose givens the board has no place or no value for.
    fn givens_under(&self, rules: Arc<Rules>) -> (Puzzle, Vec<Cell>) {
        let (board, mut strays) = (rules.board(), Vec::new());
        let mut puzzle = Puzzle::empty(rules.clone());
        for (&cell, &value) in &self.givens {
            match board.number(value).filter(|_| board.contains(cell)) {
                Some(number) => puzzle.set_given(cell.index(board.side()), number),
                None => strays.push(cell),
            }
        }
        for (cell, values) in self.excluded.iter().filter(|&(&cell, _)| board.contains(cell)) {
            let numbers = values.iter().filter_map(|&value| board.number(value));
            puzzle = puzzle.excluding(cell.index(board.side()), numbers.collect());
        }
        (puzzle, strays)
    }
}

/// The rules that fit the board. Each that does not becomes an error in `stated`, and each that does is told where its
/// extra cells are.
fn sound_rules(board: &Board, stated: &mut [Result<Rule, String>], meter: &Meter) -> Result<Arc<Rules>, Refusal> {
    loop {
        meter.check()?;
        let mut sound: Vec<_> = stated.iter().flatten().cloned().collect();
        let whole = with_cells_of_rules(board.clone(), &mut sound)?;
        let slots: Vec<_> = stated.iter_mut().filter(|rule| rule.is_ok()).collect();
        let error = match Rules::on_board(board.clone(), sound.clone()) {
            Ok(rules) => {
                slots.into_iter().zip(sound).for_each(|(slot, rule)| *slot = Ok(rule));
                return Ok(rules);
            }
            Err(error) => error,
        };
        let context = Context::new(&whole, &sound);
        let misfits: Vec<Option<ModelError>> = sound.iter().map(|rule| rule.lower(&context).err()).collect();
        if matches!(error, ModelError::Board(_)) || misfits.iter().all(Option::is_none) {
            return Err(error.into());
        }
        for (slot, misfit) in slots.into_iter().zip(misfits) {
            if let Some(misfit) = misfit {
                *slot = Err(misfit.to_string());
            }
        }
    }
}

/// Regions are named as the page numbers them, which is not the order in which they first appear.
fn oversized_regions(labels: &[Option<u16>], board: &Board) -> Option<String> {
    let mut sizes = BTreeMap::<u16, usize>::new();
    for (_, label) in board.rectangle().zip(labels).filter(|&(place, _)| board.is_in_grid(place)) {
        label.iter().for_each(|&label| *sizes.entry(label).or_default() += 1);
    }
    sizes.retain(|_, &mut size| size > board.value_count());
    let in_words =
        list(sizes.iter().map(|(&label, size)| format!("region {} has {size} cells", usize::from(label) + 1)));
    (!sizes.is_empty()).then(|| format!("{in_words}, but there are only {} values", board.value_count()))
}

/// What is odd, but does not stop the analysis.
fn warnings(board: &Board, strays: &[Cell]) -> Vec<String> {
    let broken = board
        .regions()
        .into_iter()
        .filter(|cells| board.pieces().is_some() && !Cell::are_connected(cells, board.side()));
    let in_parts = broken.map(|cells| format!("The region at {} is not in one piece.", cells[0]));
    let left_out =
        || format!("These givens do not fit the board, and are left out until they do: {}.", Cell::list(strays));
    (!strays.is_empty()).then(left_out).into_iter().chain(in_parts).collect()
}
