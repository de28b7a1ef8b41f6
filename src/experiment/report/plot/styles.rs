//! The colour, dash and marker of each series. Any one of the three tells neighbours apart, so a figure reads in grey.

use std::f64::consts::TAU;

use plotters::style::RGBColor;

/// Okabe and Ito's palette, which the colour-blind can tell apart, less its faint yellow; then darker hues.
const COLOURS: [RGBColor; 12] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0x88, 0x22, 0x55),
    RGBColor(0x99, 0x99, 0x33),
    RGBColor(0x33, 0x22, 0x88),
    RGBColor(0x8C, 0x56, 0x2B),
    RGBColor(0x77, 0x77, 0x77),
];

/// Each marker as a polygon: its corners, the angle of the first in turns, and the radius of every second
/// one. They are a circle, a square, a triangle, a diamond, a triangle on its tip, and a star.
const SHAPES: [(usize, f64, f64); 6] =
    [(12, 0.0, 1.0), (4, 0.125, 1.0), (3, 0.75, 1.0), (4, 0.0, 1.0), (3, 0.25, 1.0), (10, 0.75, 0.5)];

/// The lengths of dashes and gaps, in widths of the line. Round ends add one width to each dash.
const DASHES: [&[f32]; 7] =
    [&[], &[4.0, 3.0], &[0.1, 2.2], &[5.0, 2.4, 0.1, 2.4], &[9.0, 3.0], &[1.6, 2.4], &[6.0, 2.2, 0.1, 2.2, 0.1, 2.2]];

/// These have the same style in every experiment: that of their place here.
const BUILT_IN: [&str; 13] =
    ["backtrack", "cp", "sat", "ilp", "coloring", "simd", "dlx", "groebner", "rules", "anneal", "ants", "auto", "cdcl"];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style(pub usize);

impl Style {
    pub fn colour(self) -> RGBColor {
        COLOURS[self.0 % COLOURS.len()]
    }

    pub fn dash(self) -> &'static [f32] {
        DASHES[self.0 % DASHES.len()]
    }

    /// The shapes come round a second time hollow.
    pub fn is_hollow(self) -> bool {
        self.0 / SHAPES.len() % 2 == 1
    }

    /// The corners of its marker about a centre, with the first again at the end.
    pub fn outline(self, (x, y): (i32, i32), radius: i32) -> Vec<(i32, i32)> {
        // Once the colours come round again, each goes with another shape.
        let (corners, turn, inner) = SHAPES[(self.0 + self.0 / COLOURS.len()) % SHAPES.len()];
        let radius = f64::from(radius) * if corners == 12 { 1.0 } else { 1.3 };
        let corner = |index: usize| {
            let (sin, cos) = (TAU * (turn + index as f64 / corners as f64)).sin_cos();
            let reach = radius * if index % 2 == 1 { inner } else { 1.0 };
            (x + (reach * cos).round() as i32, y + (reach * sin).round() as i32)
        };
        (0..=corners).map(corner).collect()
    }
}

/// The style of each configuration of an experiment, whichever of them a figure shows.
pub(super) struct Styles<'a>(pub Vec<(&'a str, Style)>);

impl<'a> Styles<'a> {
    /// Those that are not built in take the styles that are left, in order.
    pub fn of(configs: &[&'a str]) -> Self {
        let mut free = (0..).filter(|&place| BUILT_IN.get(place).is_none_or(|name| !configs.contains(name)));
        let style = |&config: &&'a str| {
            let place = BUILT_IN.iter().position(|&name| name == config).or_else(|| free.next());
            (config, Style(place.unwrap_or(0)))
        };
        Self(configs.iter().map(style).collect())
    }

    pub fn style(&self, config: &str) -> Style {
        self.0.iter().find(|(name, _)| *name == config).map_or(Style(0), |&(_, style)| style)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_series_of_a_figure_have_one_marker_in_one_colour() {
        let looks = (0..48).map(Style).map(|style| (style.colour().0, style.colour().1, style.outline((0, 0), 9)));
        assert_eq!(looks.collect::<std::collections::HashSet<_>>().len(), 48);
    }
}
