//! Rows of a board that is not an ordinary square: one that a variant names, or a layout that shows by its gaps.

use super::Text;
use super::kind::{Kind, Line};
use crate::io::format::boards::layouts::{self, Gaps, Layout};
use crate::io::format::draft::{Draft, located};
use crate::io::format::{ReadError, Syntax, boards, rows};
use crate::model::Board;

fn is_between_rows(line: &Line) -> bool {
    matches!(line.kind, Kind::Empty | Kind::Comment(_))
        || rows::is_frame(&line.text) && line.text.contains(['+', '=', '|'])
}

impl Text<'_> {
    /// Reads the grid that starts at the next line, if it is of such a board.
    pub(super) fn read_board(&mut self) -> bool {
        if !matches!(self.options.syntax, None | Some(Syntax::Line | Syntax::Grid | Syntax::Sdk)) {
            return false;
        }
        match self.symbols.board.clone() {
            Some(board) => self.read_rows_of(&board),
            None => self.options.size.is_none() && self.read_layout(),
        }
    }

    fn read_rows_of(&mut self, board: &Board) -> bool {
        let symbols_of = |line: &Line| {
            let symbols = boards::symbols(&line.text, board);
            // One stray character is a damaged row, and more make a title.
            (symbols.iter().filter(|symbol| boards::value(symbol, board).is_err()).count()
                <= usize::from(symbols.len() > 3))
            .then_some(symbols)
        };
        let (mut first, mut rows) = (None, Vec::new());
        while let Some(line) = self.lines.peek(0) {
            if !is_between_rows(line) {
                let Some(symbols) = symbols_of(line) else { break };
                rows.push(symbols);
            }
            let is_row = first.is_none() && !rows.is_empty();
            let popped = self.lines.pop();
            first = if is_row { popped } else { first };
            if rows.len() == board.height() || rows.first().is_some_and(|row| 2 * row.len() > 3 * board.width()) {
                break;
            }
        }
        let Some(first) = first else { return false };
        let (draft, heading) =
            (boards::grid(&rows, board).map(|grid| Draft::on_board(board.clone(), grid)), self.heading.clone());
        self.push_line(&first, draft.map(|draft| Draft { details: heading, ..draft }));
        self.listing = rows.len() == 1;
        true
    }

    /// The texts of the next rows, and the lines that they take, if they are those of a layout. It looks no further than
    /// the first row that does not fit, so that a plain grid in a pipe is not kept waiting.
    fn rows_that_fit(&mut self, layout: &Layout, gaps: Gaps) -> Option<(String, usize)> {
        let (mut text, mut rows, mut ahead) = (String::new(), 0, 0);
        while rows < layout.board.height() {
            let line = self.lines.peek(ahead)?;
            if !is_between_rows(line) {
                layout.fits_row(rows, &line.text, gaps).then_some(())?;
                (text, rows) = (text + &line.text + "\n", rows + 1);
            }
            ahead += 1;
        }
        Some((text, ahead))
    }

    fn read_layout(&mut self) -> bool {
        let may_start = |line: &&Line| {
            let length = line.text.len();
            // A 6x6 on one line is as long as a row of some layouts.
            let is_listed = self.listing && matches!(line.kind, Kind::Puzzle) && !line.text.contains(' ');
            !is_listed
                && length < 1000
                && length != 81
                && !is_between_rows(line)
                && layouts::may_be_first_row(&line.text)
        };
        let Some(first_line) = self.lines.peek(0).filter(may_start).map(|line| line.number) else { return false };
        for layout in layouts::all().iter().filter(|layout| layout.has_gaps()) {
            // With blanks in its gaps, a square layout is read as a square, which the reader then looks into.
            let is_square = layout.board.height() == layout.board.width();
            for gaps in [Some(Gaps::Spaces), (!is_square).then_some(Gaps::Blanks)].into_iter().flatten() {
                let Some((text, lines)) = self.rows_that_fit(layout, gaps) else { continue };
                let record = match (boards::grid_of_text(&text, &layout.board), gaps) {
                    (Ok(grid), Gaps::Spaces) => located(
                        first_line,
                        Ok(Draft { details: self.heading.clone(), ..Draft::on_board(layout.board.clone(), grid) }),
                    ),
                    (grid, _) => match grid.ok().and_then(|grid| layout.refusal(&grid)) {
                        Some(refusal) => Err(ReadError::new(first_line, refusal)),
                        None => continue,
                    },
                };
                (0..lines).for_each(|_| drop(self.lines.pop()));
                (self.heading, self.listing) = (Default::default(), false);
                self.ready.push_back(record);
                return true;
            }
        }
        false
    }
}
