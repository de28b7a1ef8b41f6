//! The board in characters, as large as the terminal has room for.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use crate::game::{CellView, HintView, View};
use crate::io::format::empty_walls;
use crate::model::Cell;
use crate::puzzle::Rules;
use crate::rules::{Dot, Glyph, Margins};
use crate::techniques::Candidate;
use crate::util::sorting;

/// The symbols for a step to each neighbouring cell, laid out as those cells lie.
type StepSymbols = [[&'static str; 3]; 3];
const ARROWS: StepSymbols = [["↖", "↑", "↗"], ["←", "·", "→"], ["↙", "↓", "↘"]];
const LINKS: StepSymbols = [["╲", "║", "╱"], ["═", "·", "═"], ["╱", "║", "╲"]];

pub(super) struct BoardLayout<'a> {
    rules: &'a Rules,
    /// Of one cell, inside its walls.
    width: usize,
    height: usize,
    glyphs: Vec<Glyph>,
    /// The columns left of the grid and the rows above it, which text outside the grid takes.
    margin: (usize, usize),
    /// The characters, row by row.
    canvas: Vec<Vec<(char, Style)>>,
}

/// Thin walls are dim, so that those of the regions stand out.
fn wall_style(symbol: char) -> Style {
    if "─│┼├┤┬┴┌┐└┘·:".contains(symbol) { Style::new().dim() } else { Style::new() }
}

/// Those of the greatest value.
fn digits_of(rules: &Rules) -> usize {
    rules.board().values().end().to_string().len()
}

impl<'a> BoardLayout<'a> {
    /// An empty board, with the largest cells that fit: with a place for every pencil mark, or else one
    /// line high. If even the narrowest do not fit, the board scrolls.
    pub fn fitting(rules: &'a Rules, (columns, rows): (u16, u16)) -> Self {
        let (board, digits) = (rules.board(), digits_of(rules));
        let (tall, wide) = board.extent();
        // The pencil marks on each line of a large cell.
        let across = (rules.value_count() - 1).isqrt() + 1;
        let glyphs = rules.glyphs();
        let outside = Margins::of(&glyphs, board);
        let [above, right, below, left] = outside.longest();
        let ([left, right], [top, bottom]) =
            ([left, right].map(|text| text + usize::from(text > 0)), [above, below].map(|text| usize::from(text > 0)));
        let line_length = |width: usize| left + wide * (width + 1) + 1 + right;
        let fits = |&(width, height): &(usize, usize)| {
            line_length(width) <= columns.into() && (height == 1 || top + bottom + tall * (height + 1) < rows.into())
        };
        let sizes = [(across * (digits + 1) + 1, rules.value_count().div_ceil(across)), (digits + 4, 1)];
        let (width, height) = sizes.into_iter().find(fits).unwrap_or((digits + 2, 1));
        let mut canvas = vec![Vec::new(); top];
        for (row, walls) in empty_walls(rules, width).lines().enumerate() {
            let line = std::iter::repeat_n(' ', left).chain(walls.chars());
            let styled: Vec<_> = line.map(|symbol| (symbol, wall_style(symbol))).collect();
            // Every second line is a row of cells, and the others are the walls between.
            let copies = if row % 2 == 1 { height } else { 1 };
            canvas.extend(std::iter::repeat_n(styled, copies));
        }
        canvas.resize(canvas.len() + bottom, Vec::new());
        canvas.iter_mut().for_each(|line| line.resize(line_length(width), (' ', Style::new())));
        let mut layout = Self { rules, width, height, glyphs, margin: (left, top), canvas };
        layout.draw_outside(&outside);
        layout
    }

    fn draw_outside(&mut self, outside: &Margins) {
        let (rows, columns) = (self.rules.board().height() as i16, self.rules.board().width() as i16);
        for (row, column, text) in outside.texts() {
            let nearest = Cell { row: row.clamp(0, rows - 1) as u8, column: column.clamp(0, columns - 1) as u8 };
            let ((left, top), (x, y), length) = (self.corner(nearest), self.centre(nearest), text.chars().count());
            let x = match column {
                ..0 => (left - 2).saturating_sub(length),
                _ if column == columns => left + self.width + 2,
                _ => x.saturating_sub(length / 2),
            };
            let y = match row {
                ..0 => top - 2,
                _ if row == rows => top + self.height + 1,
                _ => y,
            };
            self.write((x, y), text, Style::new().magenta().bold());
        }
    }

    pub fn width(&self) -> u16 {
        self.canvas[0].len() as u16
    }

    /// The column and the row of a cell's top left character.
    fn corner(&self, cell: Cell) -> (usize, usize) {
        let (left, top) = self.margin;
        (left + usize::from(cell.column) * (self.width + 1) + 1, top + usize::from(cell.row) * (self.height + 1) + 1)
    }

    fn centre(&self, cell: Cell) -> (usize, usize) {
        (self.corner(cell).0 + self.width / 2, self.corner(cell).1 + self.height / 2)
    }

    /// The rows and columns to skip so that `cell` is in sight.
    pub fn scroll_to(&self, cell: Cell, area: Rect) -> (u16, u16) {
        let skip =
            |at: usize, whole: u16, room: u16| (at as u16).saturating_sub(room / 2).min(whole.saturating_sub(room));
        let (x, y) = self.centre(cell);
        (skip(y, self.canvas.len() as u16, area.height), skip(x, self.width(), area.width))
    }

    fn write(&mut self, (x, y): (usize, usize), text: &str, style: Style) {
        self.canvas[y].iter_mut().skip(x).zip(text.chars()).for_each(|(spot, symbol)| *spot = (symbol, style));
    }

    fn tint(&mut self, cell: Cell, style: Style) {
        let (x, y) = self.corner(cell);
        for row in &mut self.canvas[y..y + self.height] {
            row[x..x + self.width].iter_mut().for_each(|spot| spot.1 = spot.1.patch(style));
        }
    }

    pub fn lines(mut self, view: &View, cursor: Cell, highlights: bool) -> Vec<Line<'static>> {
        let (side, none) = (self.rules.side(), HintView::default());
        let hint = view.hint.as_ref().unwrap_or(&none);
        let chosen = view.cells[cursor.index(side)].value;
        let glyphs = std::mem::take(&mut self.glyphs);
        glyphs.iter().for_each(|glyph| self.draw_glyph(glyph));
        self.draw_footnotes(&glyphs);
        for (index, shown) in view.cells.iter().enumerate() {
            let cell = Cell::at(index, side);
            if !self.rules.board().contains(cell) {
                continue;
            }
            self.draw_cell(cell, shown, hint);
            if highlights && chosen != 0 && shown.value == chosen {
                self.tint(cell, Style::new().underlined());
            }
        }
        for &cell in &hint.focus {
            let ((x, y), ink) = (self.corner(cell), Style::new().yellow().bold());
            self.write((x - 1, y + self.height / 2), "▐", ink);
            self.write((x + self.width, y + self.height / 2), "▌", ink);
        }
        self.tint(cursor, Style::new().reversed().not_dim());
        let span =
            |alike: &[(char, Style)]| Span::styled(alike.iter().map(|spot| spot.0).collect::<String>(), alike[0].1);
        self.canvas.iter().map(|row| row.chunk_by(|a, b| a.1 == b.1).map(span).collect()).collect()
    }

    fn draw_cell(&mut self, cell: Cell, shown: &CellView, hint: &HintView) {
        let role = |value| match (Candidate { cell, value }) {
            at if hint.placements.contains(&at) => Some(Style::new().green().bold()),
            at if hint.eliminations.contains(&at) => Some(Style::new().red().bold().crossed_out()),
            at => hint.pattern.contains(&at).then(|| Style::new().yellow().bold()),
        };
        let (board, digits, (x, y)) = (self.rules.board(), digits_of(self.rules), self.corner(cell));
        if shown.value != 0 {
            let style = match shown {
                CellView { wrong: true, .. } => Style::new().red().bold().crossed_out(),
                CellView { duplicate: true, .. } => Style::new().red().bold().italic(),
                CellView { given: true, .. } => Style::new().bold(),
                _ => Style::new().cyan(),
            };
            let (text, (x, y)) = (board.value(shown.value).to_string(), self.centre(cell));
            return self.write((x + 1 - text.len(), y), &text, role(shown.value).unwrap_or(style));
        }
        let values =
            (1..=board.value_count() as u8).filter(|&value| shown.marks.contains(value) || role(value).is_some());
        let mut values: Vec<_> = values.collect();
        // Up to 9 the marks of a flat cell can touch, as small digits.
        let (across, pitch) = ((self.width - 1) / (digits + 1), if digits == 1 { 1 } else { 3 });
        // They keep inside any brackets of a variant.
        let margin = usize::from(self.height == 1 && self.canvas[y][x].0 != ' ');
        let (x, room) = (x + margin, self.width - 2 * margin);
        if self.height == 1 && values.len() * pitch > room {
            sorting::sort_by_key(&mut values, |&value| role(value).is_none());
            values.truncate((room - 1) / pitch);
            self.write((x + room - 1, y), "…", Style::new().dim());
        }
        for (place, value) in values.into_iter().enumerate() {
            let small = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
            let text: String = board.value(value).to_string().bytes().filter_map(small).collect();
            let slot = usize::from(value) - 1;
            let at = if self.height == 1 {
                (x + place * pitch, y)
            } else {
                (x + 1 + slot % across * (digits + 1), y + slot / across)
            };
            self.write(at, &text, role(value).unwrap_or(Style::new().dim()));
        }
    }

    /// A terminal has no room for the labels of lines and dots. The panel has them.
    fn draw_glyph(&mut self, glyph: &Glyph) {
        let shade = Style::new().bg(Color::DarkGray).remove_modifier(Modifier::DIM);
        match glyph {
            Glyph::Diagonal { cells, .. } | Glyph::Shading { cells } | Glyph::Tint { cells, .. } => {
                cells.iter().for_each(|&cell| self.tint(cell, shade))
            }
            Glyph::Diamond { cell } => self.enclose(*cell, "‹", "›"),
            Glyph::Corner { cell, .. } => {
                let (x, y) = self.corner(*cell);
                self.write((x + self.width, y + self.height), "◎", Style::new().magenta().bold());
            }
            Glyph::Tag { cell, text } => {
                let (x, y) = self.corner(*cell);
                let shown: String = text.chars().take(self.width - 1).collect();
                self.write((x, y + self.height), &shown, Style::new().magenta());
            }
            Glyph::Circle { cell } | Glyph::Ring { cell } => self.enclose(*cell, "(", ")"),
            Glyph::Square { cell } => self.enclose(*cell, "[", "]"),
            Glyph::Line { cells, .. } => self.trail(cells, LINKS),
            Glyph::BulbLine { cells } => {
                self.enclose(cells[0], "{", "}");
                self.trail(cells, ARROWS);
            }
            Glyph::Arrow { bulb, shaft } => {
                bulb.iter().for_each(|&cell| self.enclose(cell, "<", ">"));
                self.trail(&[&bulb[bulb.len() - 1..], shaft].concat(), ARROWS);
            }
            Glyph::Dot { cells: [a, b], colour: Dot::White, .. } => self.between(*a, *b, "○"),
            Glyph::Dot { cells: [a, b], colour: Dot::Black, .. } => self.between(*a, *b, "●"),
            Glyph::Sign { cells: [a, b], sign } => self.between(*a, *b, &sign.to_string()),
            // `empty_walls`, `draw_outside` and `draw_footnotes` each lay out all of their kind together.
            Glyph::Cage { .. } | Glyph::Outside { .. } | Glyph::Pointer { .. } | Glyph::Footnote { .. } => {}
        }
    }

    /// A letter goes at the right end of the wall above its cell. A cell with several, or a longer name, has a `+`.
    fn draw_footnotes(&mut self, glyphs: &[Glyph]) {
        let mut letters = BTreeMap::new();
        for (name, cells) in Glyph::footnotes(glyphs) {
            for &cell in cells {
                let letter = letters.entry(cell).or_insert_with(|| name.clone());
                if *letter != name || name.len() > 1 {
                    *letter = "+".to_owned();
                }
            }
        }
        for (cell, letter) in letters {
            let (x, y) = self.corner(cell);
            self.write((x + self.width - 1, y - 1), &letter, Style::new().magenta());
        }
    }

    fn enclose(&mut self, cell: Cell, left: &str, right: &str) {
        let (x, y) = (self.corner(cell).0, self.centre(cell).1);
        self.write((x, y), left, Style::new().magenta());
        self.write((x + self.width - 1, y), right, Style::new().magenta());
    }

    fn trail(&mut self, cells: &[Cell], symbols: StepSymbols) {
        for pair in cells.windows(2) {
            let way = |from: u8, to: u8| (to.cmp(&from) as isize + 1) as usize;
            self.between(pair[0], pair[1], symbols[way(pair[0].row, pair[1].row)][way(pair[0].column, pair[1].column)]);
        }
    }

    /// On the wall or the corner that two cells share. The panel has the marks of cells that do not touch.
    fn between(&mut self, a: Cell, b: Cell, symbol: &str) {
        if a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1 {
            let far = self.corner(Cell { row: a.row.max(b.row), column: a.column.max(b.column) });
            let x = if a.column == b.column { self.centre(a).0 } else { far.0 - 1 };
            let y = if a.row == b.row { self.centre(a).1 } else { far.1 - 1 };
            self.write((x, y), symbol, Style::new().magenta().bold());
        }
    }
}
