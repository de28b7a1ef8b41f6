//! The reader: records from any format, completed into puzzles.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::draft::{Draft, Record, is_full, quote};
use super::entry::Label;
use super::limits::MOST_FIELDS;
use super::source::Source;
use super::text::Text;
use super::{Alphabet, Entry, ReadError, Syntax, zeros};
use crate::model::{Grid, Regions};
use crate::puzzle::{Puzzle, Rules, Variant, describe_rules};
use crate::util::bits::ValueSet;

const ZERO_AS_BLANK: &str = "if 0 is a blank, give --alphabet numbers";

/// What the user knows that a file may not say.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Rules to add to each puzzle's own.
    pub variants: Vec<Variant>,
    /// The format, in place of the one detected.
    pub syntax: Option<Syntax>,
    /// The height and width of the boxes, where they are not the usual ones.
    pub boxes: Option<(usize, usize)>,
    /// The side of the grids. A record of another side is an error.
    pub size: Option<usize>,
    /// The symbols of grids above 9x9, in place of those inferred.
    pub alphabet: Option<Alphabet>,
}

impl ReadOptions {
    /// The rules for a grid of `side` whose record states `regions` and `extras`.
    pub(crate) fn rules(
        &self,
        side: usize,
        regions: Option<Regions>,
        extras: Vec<crate::rules::Rule>,
        has_marks: bool,
    ) -> Result<Arc<Rules>, String> {
        if let Some(size) = self.size.filter(|&size| size != side) {
            return Err(format!("the grid is {side}x{side}, not {size}x{size}"));
        }
        let boxes = match self.boxes {
            Some((height, width)) if height.saturating_mul(width) != side => {
                return Err(format!("{height}x{width} boxes do not fit a {side}x{side} grid"));
            }
            Some((height, width)) => Regions::boxes(height, width).ok(),
            None => None,
        };
        Variant::combine(&self.variants, side, regions.or(boxes), extras, has_marks)
    }
}

/// Reads puzzles one by one, detecting the format from the content.
///
/// A record that cannot be read is an `Err`, and reading goes on after it. Input with no puzzle
/// in it gives one `Err`.
pub struct Reader<'a> {
    text: Text<'a>,
    options: ReadOptions,
    /// The rules of the last record that stated none, which the next is likely to share.
    plain_rules: Option<Arc<Rules>>,
    last_rules: Option<Arc<Rules>>,
    /// Records read early, to see whether solutions follow their puzzles.
    held: VecDeque<Record>,
    pairs_solutions: bool,
    /// Some puzzle has had its values from 0, and a warning has said so.
    has_shifted: bool,
    warnings: Vec<ReadError>,
    records: usize,
    finished: bool,
}

impl<'a> Reader<'a> {
    /// Nothing is read until the first puzzle is asked for. `input` needs no buffering.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self {
            text: Text::new(Source::new(input), &options),
            options,
            plain_rules: None,
            last_rules: None,
            held: VecDeque::new(),
            pairs_solutions: false,
            has_shifted: false,
            warnings: Vec::new(),
            records: 0,
            finished: false,
        }
    }

    /// Takes what was found odd, but readable, since the last call.
    pub fn take_warnings(&mut self) -> Vec<ReadError> {
        std::mem::take(&mut self.warnings)
    }

    /// Whether the next record is likely to come without waiting for a pipe.
    pub(crate) fn is_ready(&self) -> bool {
        !self.held.is_empty() || self.text.is_ready()
    }

    #[inline]
    fn next_classic(&mut self) -> Option<Entry> {
        let rules = self
            .plain_rules
            .as_ref()
            .filter(|rules| rules.side() == 9 && self.held.is_empty() && !self.pairs_solutions)?;
        let (line, values) = self.text.next_classic()?;
        let puzzle = Puzzle::from_parts(rules.clone(), Grid::classic(values));
        self.records += 1;
        Some(Entry { puzzle, label: Label { line, ..Label::new(Alphabet::Numbers) } })
    }

    fn next_slowly(&mut self) -> Option<Result<Entry, ReadError>> {
        if self.records == 0 && !self.finished {
            self.look_for_pairs();
        }
        let Some(mut record) = self.held.pop_front().or_else(|| self.text.next()) else {
            return self.finish().map(Err);
        };
        if self.pairs_solutions {
            self.held.extend(self.held.is_empty().then(|| self.text.next()).flatten());
            if self.held.front().is_some_and(|next| is_pair(&record, next))
                && let (Ok((_, draft)), Some(Ok((_, solution)))) = (&mut record, self.held.pop_front())
            {
                draft.details.solution = Some(solution.grid);
            }
        }
        self.records += 1;
        Some(record.and_then(|(line, draft)| self.complete(line, draft).map_err(|cause| ReadError::new(line, cause))))
    }

    /// QQWing prints each solution after its puzzle, with no label.
    fn look_for_pairs(&mut self) {
        while self.held.len() < 4 && (self.held.is_empty() || self.text.is_ready()) {
            let Some(record) = self.text.next() else { break };
            self.held.push_back(record);
        }
        let held = self.held.make_contiguous();
        self.pairs_solutions = self.text.may_pair()
            && held.len() > 1
            && held.chunks(2).all(|pair| matches!(pair, [puzzle, next] if is_pair(puzzle, next)));
        if let (true, Some(Ok((line, _)))) = (self.pairs_solutions, held.get(1)) {
            self.warnings
                .push(ReadError::of_input(*line, "each full grid is read as the solution of the puzzle before it"));
        }
    }

    fn finish(&mut self) -> Option<ReadError> {
        if std::mem::replace(&mut self.finished, true) {
            return None;
        }
        if let Some((line, count)) = self.text.declared_count.filter(|&(_, count)| count != self.records) {
            self.warnings.push(ReadError::of_input(
                line,
                format!("the count says {count} puzzles, but there are {}", self.records),
            ));
        }
        (self.records == 0).then(|| ReadError::of_input(self.text.lines_read().max(1), "no puzzle found"))
    }

    fn complete(&mut self, line: usize, draft: Draft) -> Result<Entry, String> {
        let Draft { mut grid, mut marks, regions, extras, alphabet, mut details, mut warnings, .. } = draft;
        let Draft { zeros, counts_from_zero, drawn_boxes, prose, .. } = draft;
        let side = grid.side();
        if details.is_too_large() {
            return Err(format!("the puzzle has more than {MOST_FIELDS} fields beside it"));
        }
        if regions.as_ref().is_some_and(|regions| regions.side() != side) {
            return Err(format!("the layout does not fit the {side}x{side} grid"));
        }
        let is_told_regions = self.options.boxes.is_some() || self.options.variants.iter().any(Variant::sets_regions);
        let is_usual = |regions: &Regions| Regions::standard(side).as_ref() == Ok(regions);
        let regions = regions.or(drawn_boxes.filter(|boxes| !is_told_regions && !is_usual(boxes)));
        if let Some(prose) = prose.filter(|prose| {
            !regions
                .clone()
                .or_else(|| Regions::standard(side).ok())
                .is_some_and(|regions| *prose == describe_rules(&regions, &extras) || says_nothing_new(prose))
        }) {
            warnings.push(format!("rules given only in words are not applied: {}", quote(&prose)));
        }
        if let Some(cell) = regions.as_ref().and_then(Regions::detached_cell) {
            warnings.push(format!("{cell} is not connected to the rest of its region"));
        }
        let states_rules = regions.is_some() || !extras.is_empty();
        let is_plain = !states_rules && marks.is_empty();
        let rules = match self.plain_rules.clone().filter(|rules| is_plain && rules.side() == side) {
            Some(rules) => rules,
            None => {
                let rules = self.options.rules(side, regions, extras, !marks.is_empty())?;
                self.last_rules.take_if(|last| *last != rules);
                self.last_rules.get_or_insert(rules).clone()
            }
        };
        if is_plain {
            self.plain_rules = Some(rules.clone());
        }
        let may_count_from_zero = matches!(self.options.alphabet, None | Some(Alphabet::FromZero { .. }));
        if may_count_from_zero && let Some(shifted) = zeros::counted_from_one(&grid, &zeros, counts_from_zero, &rules) {
            if !marks.is_empty() || !zeros::survive_a_shift(&rules) {
                return Err(format!("0 seems to be a value, which these rules do not allow: {ZERO_AS_BLANK}"));
            }
            (grid, details.solution) = (shifted, details.solution.map(zeros::solution_from_one));
            if !std::mem::replace(&mut self.has_shifted, true) {
                warnings.push(format!(
                    "0 is read as a value and not a blank, so 0 to {} become 1 to {side}, here and in any \
                    puzzle like it; {ZERO_AS_BLANK}",
                    side - 1
                ));
            }
        }
        let restrict = |puzzle: Puzzle, (cell, allowed)| puzzle.excluding(cell, ValueSet::up_to(side).without(allowed));
        let puzzle = Puzzle::from_parts(rules, grid);
        // Marks that show only what the givens rule out are a convenience, and no part of the puzzle.
        if !marks.is_empty() && puzzle.clues() > 0 {
            let (seen, allowed) = (puzzle.seen_givens(), puzzle.givens().candidates());
            if marks.len() + puzzle.clues() >= side * side
                && marks.iter().all(|&(cell, left)| left == allowed[cell].without(seen[cell]))
            {
                marks.clear();
            }
        }
        let puzzle = marks.into_iter().fold(puzzle, restrict);
        if let Some(Err(violation)) = details.solution.as_ref().map(|solution| puzzle.check(solution)) {
            warnings.push(format!("the supplied solution is wrong: {violation}"));
        }
        self.warnings.extend(warnings.into_iter().map(|cause| ReadError::of_input(line, cause)));
        let details = (!details.is_empty()).then(|| Box::new(details));
        Ok(Entry { puzzle, label: Label { line, alphabet, states_rules, details } })
    }
}

/// Whether prose is only a phrase such as "Normal 9x9 sudoku rules apply."
fn says_nothing_new(prose: &str) -> bool {
    const USUAL: [&str; 10] =
        ["normal", "standard", "classic", "regular", "usual", "the", "sudoku", "rules", "apply", "x"];
    let lower = prose.to_lowercase();
    let words: Vec<_> = lower.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.iter().all(|word| *word != "x" && USUAL.contains(&word.trim_matches(|symbol: char| symbol.is_ascii_digit())))
}

fn is_pair(puzzle: &Record, next: &Record) -> bool {
    let (Ok((_, puzzle)), Ok((_, next))) = (puzzle, next) else { return false };
    let is_proper_part = puzzle.grid.filled() >= puzzle.grid.side() - 1 && !is_full(&puzzle.grid);
    is_proper_part
        && is_full(&next.grid)
        && next.details.id.is_none()
        && puzzle.details.solution.is_none()
        && puzzle.is_extended_by(&next.grid)
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self.next_classic() {
            Some(entry) => Some(Ok(entry)),
            None => self.next_slowly(),
        }
    }
}
