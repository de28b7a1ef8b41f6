//! The cells of an f-puzzles grid: givens, entries, pencil marks and regions.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::parse;
use crate::io::format::draft::Draft;
use crate::io::format::object::{is_empty, scalar};
use crate::model::{Cell, Regions};
use crate::rules::Rule;
use crate::util::bits::ValueSet;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Square {
    #[serde(default)]
    value: Value,
    #[serde(default)]
    given: bool,
    /// Absent is the usual box, and null or -1 is no region.
    #[serde(default = "usual_region")]
    region: Option<i64>,
    given_pencil_marks: Option<ValueSet>,
    #[serde(default)]
    center_pencil_marks: Value,
    #[serde(default)]
    corner_pencil_marks: Value,
}

const USUAL: i64 = i64::MIN;

fn usual_region() -> Option<i64> {
    Some(USUAL)
}

/// For each cell, the label of its region if it is in one.
type Pieces = Vec<Option<i64>>;

/// With the draft come the cells' regions, if only some are in one.
pub(super) fn read_squares(squares: &[Square]) -> Result<(Draft, Option<Pieces>), String> {
    let side = squares.len().isqrt();
    let given = |(cell, square): (usize, &Square)| match square.given && !is_empty(&square.value) {
        true => scalar(&square.value)
            .and_then(|text| text.parse().ok())
            .ok_or_else(|| format!("the given at {} is not a number", Cell::at(cell, side))),
        false => Ok(0),
    };
    let mut draft = Draft::from_numbers(&squares.iter().enumerate().map(given).collect::<Result<Vec<_>, _>>()?)?
        .with_zeros(squares.iter().map(|square| square.given && square.value == 0));
    if draft.grid.filled() == 0 && squares.iter().any(|square| !is_empty(&square.value)) {
        draft
            .warnings
            .push("no value is marked `given`, so all are taken for a player's entries and left out".to_owned());
    }
    draft.note_state(
        &squares
            .iter()
            .map(|square| square.value.as_u64().and_then(|value| value.try_into().ok()).unwrap_or(0))
            .collect::<Vec<_>>(),
    );
    read_marks(squares, &mut draft)?;

    let usual = Regions::standard(side).map_err(|error| error.to_string())?;
    let label = |(square, &usual): (&Square, &u8)| {
        square.region.map(|region| if region == USUAL { usual.into() } else { region }).filter(|&region| region >= 0)
    };
    let labels: Vec<_> = squares.iter().zip(usual.labels()).map(label).collect();
    if labels.contains(&None) {
        draft.regions = Regions::none(side).ok();
        let cells_of = |label: &Option<i64>| {
            (0..labels.len()).filter(|&cell| labels[cell] == *label).map(|cell| Cell::at(cell, side)).collect()
        };
        draft.extras.extend(
            labels
                .iter()
                .filter(|label| label.is_some())
                .collect::<BTreeSet<_>>()
                .into_iter()
                .map(|label| Rule::Group { cells: cells_of(label) }),
        );
    } else {
        draft.regions =
            Some(Regions::jigsaw(&labels).map_err(|error| error.to_string())?).filter(|regions| *regions != usual);
    }
    Ok((draft, labels.contains(&None).then_some(labels)))
}

/// SudokuPad shows centre marks as part of the puzzle. Beside a player's entries, they are that player's notes.
fn read_marks(squares: &[Square], draft: &mut Draft) -> Result<(), String> {
    let is_played = squares.iter().any(|square| !square.given && !is_empty(&square.value) && square.value != 0);
    let mut has_centre_marks = false;
    for (cell, square) in squares.iter().enumerate() {
        let (given, mut marks) = (draft.grid[cell], square.given_pencil_marks.filter(|marks| !marks.is_empty()));
        if marks.is_none() && given == 0 && !is_empty(&square.center_pencil_marks) {
            has_centre_marks = true;
            marks = (!is_played).then(|| parse(&square.center_pencil_marks, "centerPencilMarks")).transpose()?;
        }
        // An editor leaves a cell's marks under a given that is typed over them.
        draft.marks.extend(marks.filter(|marks| given == 0 || marks.contains(given)).map(|marks| (cell, marks)));
    }
    if has_centre_marks {
        let fate = if is_played {
            "taken for a player's notes, and left out"
        } else {
            "read as the only values that their cells can hold"
        };
        draft.warnings.push(format!("the centre marks (`centerPencilMarks`) are {fate}"));
    }
    if squares.iter().any(|square| !is_empty(&square.corner_pencil_marks)) {
        draft.warnings.push("the corner marks (`cornerPencilMarks`) are left out".to_owned());
    }
    Ok(())
}
