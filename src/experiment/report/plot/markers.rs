//! The markers, lines and legends that figures share.

use std::collections::HashSet;

use plotters::prelude::*;

use super::canvas::{Canvas, Chart, Drawn, FAINT_INK, INK, room_for};
use super::styles::Style;
use super::surface;
use crate::io::drawing::scene::Paint;

/// The length of the piece of line in a legend, which must show a whole dash on each side of its marker.
pub(super) const KEY_LENGTH: f64 = 44.0;
/// The least distance between the markers on a curve, which would otherwise hide its dashes.
const MARKER_SPACING: f64 = 56.0;

pub(super) type Point = (f64, f64);

/// The width of a legend that has these names and remarks.
pub(super) fn legend_width<'a>(names: impl IntoIterator<Item = &'a str>) -> f64 {
    KEY_LENGTH + 16.0 + room_for(names, 15.0).max(175.0)
}

impl Canvas {
    /// `pixels` are counted from the corner of the whole page.
    fn stroke_path(&self, pixels: &[(i32, i32)], colour: RGBColor, width: f64, dash: &'static [f32]) {
        self.surface.path(
            pixels,
            Paint::Stroke { colour: surface::colour(colour.to_backend_color()), width: width as f32, dash },
        );
    }

    fn marker(&self, at: (i32, i32), style: Style, radius: f64, opacity: f64) {
        let outline = style.outline(at, self.px(radius));
        let fill = if style.is_hollow() { WHITE } else { style.colour() };
        self.surface.path(&outline, Paint::Fill(surface::colour(fill.mix(opacity).to_backend_color())));
        if style.is_hollow() {
            self.stroke_path(&outline, style.colour(), 0.3 * radius, &[]);
        }
    }

    pub fn markers(&self, chart: &Chart<'_>, style: Style, radius: f64, points: &[Point]) {
        points.iter().for_each(|at| self.marker(chart.backend_coord(at), style, radius, 1.0));
    }

    /// Markers with a white rim, without which their shapes are lost among dots of the same colour.
    pub fn markers_over_dots(&self, chart: &Chart<'_>, style: Style, radius: f64, points: &[Point]) {
        for at in points.iter().map(|at| chart.backend_coord(at)) {
            self.stroke_path(&style.outline(at, self.px(radius)), WHITE, 3.0, &[]);
            self.marker(at, style, radius, 1.0);
        }
    }

    /// Small markers for many points, through which those below still show.
    pub fn scatter(&self, chart: &Chart<'_>, style: Style, points: &[Point]) {
        self.visible(chart, points).iter().for_each(|at| self.marker(chart.backend_coord(at), style, 2.6, 0.6));
    }

    /// Points that would hide each other are drawn once, which keeps an SVG small.
    fn visible(&self, chart: &Chart<'_>, points: &[Point]) -> Vec<Point> {
        let (mut taken, spacing) = (HashSet::new(), self.px(2.0));
        let is_new = |at: &Point| {
            let (x, y) = chart.backend_coord(at);
            taken.insert((x / spacing, y / spacing))
        };
        points.iter().copied().filter(is_new).collect()
    }

    pub fn dots(&self, chart: &mut Chart<'_>, style: Style, points: impl IntoIterator<Item = Point>) -> Drawn {
        let dot = |at| Circle::new(at, self.px(1.8), style.colour().mix(0.4).filled());
        chart.draw_series(self.visible(chart, &Vec::from_iter(points)).into_iter().map(dot))?;
        Ok(())
    }

    /// The mark of a timeout.
    pub fn crosses(&self, chart: &Chart<'_>, style: Style, points: impl IntoIterator<Item = Point>) {
        self.strokes_through(chart, style, &Vec::from_iter(points), [(3.0, 3.0), (3.0, -3.0)]);
    }

    /// The mark of a run that gave up or failed.
    pub fn pluses(&self, chart: &Chart<'_>, style: Style, points: impl IntoIterator<Item = Point>) {
        self.strokes_through(chart, style, &Vec::from_iter(points), [(4.0, 0.0), (0.0, 4.0)]);
    }

    fn strokes_through(&self, chart: &Chart<'_>, style: Style, points: &[Point], arms: [Point; 2]) {
        for (x, y) in self.visible(chart, points).iter().map(|at| chart.backend_coord(at)) {
            for (across, down) in arms.map(|(across, down)| (self.px(across), self.px(down))) {
                self.stroke_path(&[(x - across, y - down), (x + across, y + down)], style.colour(), 1.3, &[]);
            }
        }
    }

    pub fn line(&self, chart: &Chart<'_>, colour: RGBColor, width: f64, points: &[Point]) {
        self.stroke_path(&Vec::from_iter(points.iter().map(|at| chart.backend_coord(at))), colour, width, &[]);
    }

    /// A series' line with its markers. It is broken at any point whose height is not finite.
    pub fn curve(&self, chart: &Chart<'_>, style: Style, points: &[Point]) {
        for part in points.split(|(_, height)| !height.is_finite()) {
            let pixels: Vec<_> = part.iter().map(|at| chart.backend_coord(at)).collect();
            self.stroke_path(&pixels, style.colour(), 1.7, style.dash());
            let is_dense = pixels.windows(2).any(|ends| ends[1].0 - ends[0].0 < self.px(MARKER_SPACING / 4.0));
            // Each style starts its markers at another place, so that curves that run together both show.
            let start =
                if is_dense && pixels.len() > 6 { MARKER_SPACING * (style.0 as f64 * 0.38).fract() } else { 0.0 };
            let mut travelled = -self.px(start);
            for (at, &pixel) in pixels.iter().enumerate() {
                let before = pixels[at.saturating_sub(1)];
                travelled += f64::from(pixel.0 - before.0).hypot(f64::from(pixel.1 - before.1)) as i32;
                if !is_dense || travelled >= 0 {
                    self.marker(pixel, style, 3.8, 1.0);
                    travelled = -self.px(MARKER_SPACING);
                }
            }
        }
    }

    /// A line for the eye to measure against, such as the time limit.
    pub fn guide(&self, chart: &Chart<'_>, ends: [Point; 2]) {
        self.stroke_path(&ends.map(|at| chart.backend_coord(&at)), FAINT_INK, 1.0, &[5.0, 5.0]);
    }

    /// A series' marker, on a piece of its line if it `has_line`, from the left end `at`.
    pub fn key(&self, style: Style, at: Point, has_line: bool) {
        let (left, top) = self.area.get_base_pixel();
        let along = |share: f64| (left + self.px(at.0 + share * KEY_LENGTH), top + self.px(at.1));
        if has_line {
            self.stroke_path(&[along(0.0), along(1.0)], style.colour(), 1.7, style.dash());
        }
        self.marker(along(if has_line { 0.5 } else { 0.9 }), style, 4.0, 1.0);
    }

    /// For each series its key, its name, and a remark under that.
    pub fn legend(&self, entries: &[(Style, &str, String)], has_lines: bool) -> Drawn {
        let (width, height) = self.size();
        let (left, pitch) = (KEY_LENGTH + 8.0, ((height - 30.0) / entries.len() as f64).min(42.0));
        for (row, (style, name, remark)) in entries.iter().enumerate() {
            let y = 20.0 + pitch * row as f64;
            self.key(*style, (0.0, y), has_lines);
            self.write(name, (left, y), width - left - 6.0, &self.font(pitch.min(15.0), INK))?;
            if pitch >= 32.0 {
                self.write(remark, (left, y + 16.0), width - left - 6.0, &self.font(13.0, FAINT_INK))?;
            }
        }
        Ok(())
    }
}
