//! The reader: records from any format, completed into puzzles.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::boards::layouts;
use super::draft::{Draft, Record, is_full, quote};
use super::entry::Label;
use super::limits::MOST_FIELDS;
use super::source::Source;
use super::text::Text;
use super::{Alphabet, Entry, ReadError, Syntax, zeros};
use crate::model::{Board, Cell, Grid, MAX_SIDE, Regions};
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
    /// The board of a variant, if that is not an ordinary square.
    pub(super) fn board(&self) -> Option<Board> {
        Variant::board_of(&self.variants).ok().flatten().filter(|board| !board.is_ordinary())
    }

    /// The rules for a record that states a board, and `extras`.
    fn rules_on(&self, board: Board, extras: Vec<crate::rules::Rule>, has_marks: bool) -> Result<Arc<Rules>, String> {
        if let Some(size) = self.size.filter(|&size| board.grid_shape() != (size, size)) {
            return Err(format!("the grid is a {}, not {size}x{size}", board.summary()));
        }
        let boxes = self.boxes.filter(|_| board.has_usual_regions());
        let board = boxes.map_or(Ok(board.clone()), |(height, width)| board.with_boxes(height, width));
        Variant::combine_on(&self.variants, board.map_err(|error| error.to_string())?, extras, has_marks)
    }

    /// The rules for a grid of `side` whose record states `regions` and `extras`.
    pub(crate) fn rules(
        &self,
        side: usize,
        regions: Option<Regions>,
        extras: Vec<crate::rules::Rule>,
        has_marks: bool,
    ) -> Result<Arc<Rules>, String> {
        if let Some(board) = self.board().filter(|_| regions.is_none()) {
            return self.rules_on(board, extras, has_marks);
        } else if let Some(size) = self.size.filter(|&size| size != side) {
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
    /// The board that the options give.
    board: Option<Board>,
    /// The rules of the last record that stated none, which the next is likely to share.
    plain_rules: Option<Arc<Rules>>,
    last_rules: Option<Arc<Rules>>,
    /// The layout of the last record, if it stated nothing else, with its rules. Building those takes longer than solving.
    last_layout: Option<(Regions, Arc<Rules>)>,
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
            board: options.board(),
            options,
            plain_rules: None,
            last_rules: None,
            last_layout: None,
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

    /// Reads the next line over an old puzzle, if it is a plain one that is at hand. To keep the puzzle's hold on the
    /// rules saves two atomic operations, which count where a puzzle is solved in a fraction of a microsecond.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub(crate) fn read_over(&mut self, old: &mut Puzzle) -> Option<Label> {
        self.plain_rules.as_ref().filter(|rules| Arc::ptr_eq(rules, old.rules()))?;
        let (grid, label) = self.next_plain()?;
        old.replace_givens(grid);
        Some(label)
    }

    #[inline(always)]
    fn next_plain(&mut self) -> Option<(Grid, Label)> {
        let rules = self
            .plain_rules
            .as_ref()
            .filter(|rules| rules.is_ordinary() && self.held.is_empty() && !self.pairs_solutions)?;
        let (line, grid) = self.text.next_plain(rules.side())?;
        self.records += 1;
        Some((grid, Label { line, ..Label::new(Alphabet::Numbers) }))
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

    /// Puts a square on the board of a variant, or on a layout that it plainly is.
    fn with_its_board(&self, mut draft: Draft) -> Result<Draft, String> {
        let is_free = draft.regions.is_none()
            && self.options.size.is_none()
            && self.options.boxes.is_none()
            && self.options.variants.is_empty();
        let board = match (&draft.board, &self.board) {
            (Some(_), _) => return Ok(draft),
            (None, Some(board)) => board,
            (None, None) => match is_free.then(|| layouts::of_square(&draft.grid)).flatten() {
                None => return Ok(draft),
                Some(layout) if layout.has_gaps() => return layout.refusal(&draft.grid).map_or(Ok(draft), Err),
                Some(layouts::Layout { name, board }) => {
                    let side = board.side();
                    draft.warnings.push(format!(
                        "this is read as the layout `{name}`; for one {side}x{side} grid, give --size {side}"
                    ));
                    board
                }
            },
        };
        let side = draft.grid.side();
        if (board.height(), board.width()) != (side, side) || !draft.marks.is_empty() && board.offset() != 0 {
            return Err(format!("this {side}x{side} grid does not fit the {} of its variant", board.summary()));
        }
        let on_board = |grid: &Grid, zeros: &[usize]| {
            let value = |(cell, &value): (usize, &u8)| {
                (value > 0 || zeros.contains(&cell) && board.number(0).is_some()).then_some(value)
            };
            let values = grid.values().iter().enumerate().map(value).chain(board.extra_cells().iter().map(|_| None));
            board.grid(&values.collect::<Vec<_>>()).map_err(|error| error.to_string())
        };
        draft.details.solution = draft.details.solution.and_then(|solution| on_board(&solution, &[]).ok());
        draft.marks.iter_mut().for_each(|(cell, _)| *cell = Cell::at(*cell, side).index(board.side()));
        let with_regions =
            draft.regions.take().map_or(Ok(board.clone()), |regions| board.clone().with_regions_of(&regions));
        Ok(Draft {
            grid: on_board(&draft.grid, &draft.zeros)?,
            board: Some(with_regions.map_err(|error| error.to_string())?),
            drawn_boxes: None,
            ..draft
        })
    }

    fn complete(&mut self, line: usize, draft: Draft) -> Result<Entry, String> {
        if draft.details.is_too_large() {
            return Err(format!("the puzzle has more than {MOST_FIELDS} fields beside it"));
        }
        let draft = self.with_its_board(draft)?;
        let Draft { mut grid, mut marks, regions, extras, alphabet, mut details, mut warnings, .. } = draft;
        let Draft { board, zeros, counts_from_zero, drawn_boxes, prose, .. } = draft;
        let side = grid.side();
        if regions.as_ref().is_some_and(|regions| regions.side() != side) {
            return Err(format!("the layout does not fit the {side}x{side} grid"));
        }
        let is_told_regions = self.options.boxes.is_some() || self.options.variants.iter().any(Variant::sets_regions);
        let is_usual = |regions: &Regions| Regions::standard(side).as_ref() == Ok(regions);
        let regions = regions.or(drawn_boxes.filter(|boxes| !is_told_regions && !is_usual(boxes)));
        let stated_board = || {
            board.clone().or_else(|| Some(Board::square(&regions.clone().or_else(|| Regions::standard(side).ok())?)))
        };
        let is_ours = |prose: &String| stated_board().is_some_and(|board| is_about(prose, &board, &extras));
        if let Some(prose) = prose.filter(|prose| !says_nothing_new(prose) && !is_ours(prose)) {
            warnings.push(format!("rules given only in words are not applied: {}", quote(&prose)));
        }
        if let Some(cell) = regions.as_ref().and_then(Regions::detached_cell) {
            warnings.push(format!("{cell} is not connected to the rest of its region"));
        }
        let states_rules = regions.is_some() || !extras.is_empty() || board != self.board;
        let is_plain = !states_rules && marks.is_empty();
        let only_layout = regions.clone().filter(|_| extras.is_empty() && marks.is_empty() && board.is_none());
        let known = match (&only_layout, &self.last_layout) {
            (Some(layout), Some((last, rules))) if layout == last => Some(rules.clone()),
            _ => self.plain_rules.clone().filter(|rules| is_plain && rules.side() == side),
        };
        let rules = match known {
            Some(rules) => rules,
            None => {
                let rules = match board {
                    Some(board) => self.options.rules_on(board, extras, !marks.is_empty())?,
                    None => self.options.rules(side, regions, extras, !marks.is_empty())?,
                };
                self.last_rules.take_if(|last| *last != rules);
                self.last_rules.get_or_insert(rules).clone()
            }
        };
        self.last_layout = only_layout.map(|layout| (layout, rules.clone()));
        if is_plain && rules.side() == side {
            self.plain_rules = Some(rules.clone());
        }
        if !rules.is_ordinary() {
            // A rule or a variant may have added extra cells, and so made the square larger.
            let board = rules.board();
            marks.iter_mut().for_each(|(cell, _)| *cell = Cell::at(*cell, side).index(board.side()));
            grid = board.refitted(&grid, 0);
            details.solution = details
                .solution
                .filter(|solution| solution.side() == side)
                .map(|solution| board.refitted(&solution, 1));
            if details.solution.take_if(|solution| !is_full(solution)).is_some() {
                warnings
                    .push("the supplied solution is left out: it lacks some cells, such as the extra ones".to_owned());
            }
        }
        let may_count_from_zero =
            rules.is_ordinary() && matches!(self.options.alphabet, None | Some(Alphabet::FromZero { .. }));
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
        let restrict =
            |puzzle: Puzzle, (cell, allowed)| puzzle.excluding(cell, ValueSet::up_to(MAX_SIDE).without(allowed));
        let puzzle = Puzzle::from_parts(rules, grid);
        // Marks that show only what the givens rule out are a convenience, and no part of the puzzle.
        if !marks.is_empty() && puzzle.clues() > 0 && puzzle.rules().is_ordinary() {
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

/// Whether prose is our own description of these rules. It is not asked of rules that do not fit, as those have none.
fn is_about(prose: &str, board: &Board, extras: &[crate::rules::Rule]) -> bool {
    prose.starts_with("Each ")
        && Rules::on_board(board.clone(), extras.iter().cloned())
            .is_ok_and(|rules| prose == describe_rules(rules.board(), extras))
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
        match self.next_plain() {
            Some((grid, label)) => {
                Some(Ok(Entry { puzzle: Puzzle::from_parts(self.plain_rules.clone()?, grid), label }))
            }
            None => self.next_slowly(),
        }
    }
}
