//! The page that a figure is drawn on, with its text and its charts.

use std::cell::RefCell;
use std::error::Error;
use std::ops::Range;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;
use super::surface::{PIXELS, Surface};
use crate::io::drawing::font;
use crate::io::drawing::scene::Scene;
use crate::util::text::printable;

pub(super) const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
pub(super) const FAINT_INK: RGBColor = RGBColor(0x66, 0x66, 0x66);
const GRID: RGBColor = RGBColor(0xE4, 0xE4, 0xE4);

pub(super) const WIDTH: u32 = 1000;
const LONGEST_NAME: f64 = 380.0;

pub(super) type Drawn = Result<(), Box<dyn Error>>;
pub(super) type Chart<'a> = ChartContext<'a, Surface, Cartesian2d<Axis, Axis>>;

/// What a page shows under its heading. Every page has the same [`WIDTH`].
pub(super) trait Figure {
    fn height(&self) -> u32;
    /// How to read the figure, in one line.
    fn explanation(&self) -> String;
    fn draw(&self, canvas: &Canvas) -> Drawn;
}

/// Part of a page. Lengths are in the units of its scene, in which the labels of ticks are 14 high.
pub(super) struct Canvas {
    pub area: DrawingArea<Surface, Shift>,
    /// For what plotters cannot draw, such as a dashed curve.
    pub surface: Surface,
}

impl Canvas {
    pub fn px(&self, units: f64) -> i32 {
        (units * f64::from(PIXELS)).round() as i32
    }

    /// Its width and its height.
    pub fn size(&self) -> (f64, f64) {
        let (width, height) = self.area.dim_in_pixel();
        (f64::from(width) / f64::from(PIXELS), f64::from(height) / f64::from(PIXELS))
    }

    pub fn stroke(&self, colour: impl Color, units: f64) -> ShapeStyle {
        colour.stroke_width(self.px(units).max(1) as u32)
    }

    pub fn font(&self, size: f64, colour: RGBColor) -> TextStyle<'static> {
        ("sans-serif", size * f64::from(PIXELS)).into_font().color(&colour).pos(Pos::new(HPos::Left, VPos::Center))
    }

    /// Writes text whose left end is at `at`, cut short to `room` units.
    pub fn write(&self, text: &str, at: (f64, f64), room: f64, font: &TextStyle<'_>) -> Drawn {
        Ok(self.area.draw_text(&self.fitted(text, room, font), font, (self.px(at.0), self.px(at.1)))?)
    }

    /// As [`Self::write`], with the middle of the text at `at`.
    pub fn write_centred(&self, text: &str, at: (f64, f64), room: f64, font: &TextStyle<'_>) -> Drawn {
        self.write(text, at, room, &font.pos(Pos::new(HPos::Center, VPos::Center)))
    }

    /// As [`Self::write`], with the right end of the text at `at`.
    pub fn write_ending(&self, text: &str, at: (f64, f64), room: f64, font: &TextStyle<'_>) -> Drawn {
        self.write(text, at, room, &font.pos(Pos::new(HPos::Right, VPos::Center)))
    }

    /// The text, cut short with an ellipsis if it is wider than `room` units.
    pub fn fitted(&self, text: &str, room: f64, font: &TextStyle<'_>) -> String {
        let fits =
            |text: &String| self.area.estimate_text_size(text, font).is_ok_and(|size| size.0 as i32 <= self.px(room));
        let whole: Vec<char> = printable(text).chars().take(200).collect();
        let shortened = (0..whole.len()).rev().map(|length| whole[..length].iter().chain(&['…']).collect());
        [String::from_iter(&whole)].into_iter().chain(shortened).find(fits).unwrap_or_default()
    }

    pub fn split_at_x(&self, units: f64) -> (Self, Self) {
        let (left, right) = self.area.split_horizontally(self.px(units));
        (self.part(left), self.part(right))
    }

    pub fn split_at_y(&self, units: f64) -> (Self, Self) {
        let (top, bottom) = self.area.split_vertically(self.px(units));
        (self.part(top), self.part(bottom))
    }

    /// Divides the canvas into a grid with at least `count` panels.
    pub fn panels(&self, count: usize) -> Vec<Self> {
        self.tiles(panel_grid(count))
    }

    /// Divides the canvas into so many rows and columns, in reading order.
    pub fn tiles(&self, grid: (usize, usize)) -> Vec<Self> {
        self.area.split_evenly(grid).into_iter().map(|area| self.part(area)).collect()
    }

    /// Writes two lines at the top of a panel, and gives the rest of it.
    pub fn captioned(&self, name: &str, remark: &str) -> Result<Self, Box<dyn Error>> {
        let room = self.size().0 - 76.0;
        // A long name starts further left, and then shrinks.
        let styles = [(68.0, 16.0), (8.0, 16.0), (8.0, 14.0), (8.0, 12.0)];
        let fits = |&(left, size): &(f64, f64)| self.fitted(name, room + 68.0 - left, &self.font(size, INK)) == name;
        let (left, size) = styles.into_iter().find(fits).unwrap_or(styles[3]);
        self.write(name, (left, 14.0), room + 68.0 - left, &self.font(size, INK))?;
        self.write(remark, (68.0, 31.0), room, &self.font(13.0, FAINT_INK))?;
        Ok(self.split_at_y(38.0).1)
    }

    fn part(&self, area: DrawingArea<Surface, Shift>) -> Self {
        Self { area, surface: self.surface.clone() }
    }

    /// Draws two axes and their grid, with `left` units for the labels of the vertical one.
    pub fn chart(&self, x: &Axis, y: &Axis, left: f64) -> Result<Chart<'_>, Box<dyn Error>> {
        // The last number may stand at the very end of the axis, with half its width beyond that.
        let last_number = x.ticks.last().filter(|_| !x.title.is_empty());
        let right = last_number.map_or(0.0, |(_, label)| width_of(label, 14.0) / 2.0).max(24.0);
        let mut chart = self.frame(x, y, [left, 44.0], [6.0, right, 6.0, 10.0])?;
        let is_crowded = self.write_crowded_names(x, chart.plotting_area().get_pixel_range())?;
        self.mesh(&mut chart, &if is_crowded { x.unlabelled() } else { x.clone() }, y)?;
        Ok(chart)
    }

    /// A chart with nothing drawn yet. It has room for `labels` at its left and below it, inside `margins` that go
    /// clockwise from the top.
    pub fn frame(&self, x: &Axis, y: &Axis, labels: [f64; 2], margins: [f64; 4]) -> Result<Chart<'_>, Box<dyn Error>> {
        let [top, right, bottom, left] = margins.map(|margin| self.px(margin));
        Ok(ChartBuilder::on(&self.area)
            .margin_top(top)
            .margin_right(right)
            .margin_bottom(bottom)
            .margin_left(left)
            .y_label_area_size(self.px(labels[0]))
            .x_label_area_size(self.px(labels[1]))
            .build_cartesian_2d(x.clone(), y.clone())?)
    }

    /// Draws the axes of a chart, their labels, and the grid.
    pub fn mesh(&self, chart: &mut Chart<'_>, x: &Axis, y: &Axis) -> Drawn {
        Ok(chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(self.stroke(GRID, 1.0))
            .axis_style(self.stroke(FAINT_INK, 1.0))
            .set_all_tick_mark_size(self.px(4.0))
            .label_style(self.font(14.0, INK))
            .axis_desc_style(self.font(15.0, INK))
            .x_label_formatter(&|&at| x.label(at))
            .y_label_formatter(&|&at| y.label(at))
            .x_desc(x.title)
            .y_desc(y.title)
            .draw()?)
    }

    /// Writes an untitled axis's names on two lines if they would run into each other on one, and says
    /// whether it did.
    fn write_crowded_names(&self, x: &Axis, (across, down): (Range<i32>, Range<i32>)) -> Result<bool, Box<dyn Error>> {
        let font = self.font(14.0, INK);
        let (left, top) = self.area.get_base_pixel();
        let scale = f64::from(PIXELS);
        let pitch = across.len() as f64 / scale / x.ticks.len().max(1) as f64;
        if !x.title.is_empty() || x.ticks.iter().all(|(_, name)| self.fitted(name, pitch - 6.0, &font) == *name) {
            return Ok(false);
        }
        for (at, name) in &x.ticks {
            let middle = f64::from(x.map(at, (across.start, across.end)) - left) / scale;
            for (line, part) in name.splitn(2, ": ").enumerate() {
                let below = f64::from(down.end - top) / scale + 15.0 + 17.0 * line as f64;
                self.write_centred(part, (middle, below), pitch - 6.0, &font)?;
            }
        }
        Ok(true)
    }
}

/// The rows and the columns in which so many panels are laid out.
fn panel_grid(count: usize) -> (usize, usize) {
    let columns = if count == 4 { 2 } else { count.clamp(1, 3) };
    (count.div_ceil(columns), columns)
}

pub(super) fn panels_height(count: usize) -> u32 {
    let (rows, columns) = panel_grid(count);
    rows as u32 * [600, 400, 300][columns - 1]
}

/// The width of a text, in the units that its size is in.
pub(super) fn width_of(text: &str, size: f64) -> f64 {
    font::width(&printable(text), size as f32).into()
}

/// The room for a column of names in this size, which is cut short only for very long ones.
pub(super) fn room_for<'a>(names: impl IntoIterator<Item = &'a str>, size: f64) -> f64 {
    names.into_iter().map(|name| width_of(name, size) + 1.0).fold(0.0, f64::max).min(LONGEST_NAME)
}

/// A scene of this size, on which `draw` has drawn.
pub(super) fn scene((width, height): (f64, f64), draw: &dyn Fn(&Canvas) -> Drawn) -> Result<Scene, Box<dyn Error>> {
    let surface = Surface(Rc::new(RefCell::new(Scene::new(width as f32, height as f32))));
    draw(&Canvas { area: surface.clone().into_drawing_area(), surface: surface.clone() })?;
    Ok(surface.0.replace(Scene::new(0.0, 0.0)))
}

/// A page with a `title`, then some `remarks`, and then the figure.
pub(super) fn page(figure: &dyn Figure, title: &str, remarks: &[&str]) -> Result<Scene, Box<dyn Error>> {
    let room = f64::from(WIDTH) - 32.0;
    let lines: Vec<_> =
        remarks.iter().flat_map(|remark| font::wrap(remark, 14.0, room as f32).into_iter().take(2)).collect();
    let top = 44.0 + 18.0 * lines.len() as f64;
    scene((WIDTH.into(), top + f64::from(figure.height())), &|page| {
        page.write(title, (16.0, 22.0), room, &page.font(22.0, INK))?;
        for (row, line) in lines.iter().enumerate() {
            page.write(line, (16.0, 47.0 + 18.0 * row as f64), room, &page.font(14.0, FAINT_INK))?;
        }
        figure.draw(&page.split_at_y(top).1)
    })
}
