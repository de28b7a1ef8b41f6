//! A figure to order, at its size on paper.

mod drawing;
mod plotted;
mod scale;

use std::path::Path;

use super::canvas;
use crate::experiment::output::{with_ending, write};
use crate::experiment::report::Section;
use crate::experiment::{ExperimentError, FigureOrder, Record};
use crate::io::drawing::scene::Scene;
use crate::io::drawing::{font, pdf, png, svg};
use drawing::Layout;
use plotted::Plotted;
pub(in crate::experiment) use plotted::is_of_plotted_numbers;

/// Points for each unit of a canvas. It makes the smallest text 7.7 pt, whatever the figure's size.
const POINTS: f64 = 0.55;
/// One column of a paper with two: 8.5 cm.
const USUAL_WIDTH: f64 = 8.5 * 72.0 / 2.54;
/// A PNG has 600 dots an inch, unless it would then have more pixels than this along a side.
const DENSITY: f32 = 600.0 / 72.0;
const MOST_PIXELS: f32 = 6000.0;

pub(in crate::experiment) struct Ordered {
    /// What is plotted, with words that can serve as a caption.
    pub numbers: Section,
    /// Its units are points.
    page: Scene,
}

impl Ordered {
    pub fn new(all: &[&Record], order: &FigureOrder, warnings: &mut Vec<String>) -> Result<Self, String> {
        let [width, height] = order.size()?;
        let plotted = Plotted::new(all, order, warnings)?;
        let layout =
            Layout::new(&plotted, order, width.unwrap_or(USUAL_WIDTH) / POINTS, height.map(|points| points / POINTS))?;
        let drawn = canvas::scene(layout.size(), &|canvas| layout.draw(canvas)).map_err(|error| error.to_string())?;
        let mut page = Scene::new(drawn.width * POINTS as f32, drawn.height * POINTS as f32);
        page.place(&drawn, (0.0, 0.0), POINTS as f32);
        warnings.extend(font::lacking(page.texts()));
        if page.texts().any(|text| text.ends_with('…')) {
            warnings.push("some text is cut short: widen the figure, or give shorter names or labels".to_owned());
        }
        Ok(Self { numbers: plotted.numbers, page })
    }

    /// Writes a file for each of the `formats`, and the numbers as CSV, all named `stem` with their own endings.
    pub fn save(&self, stem: &Path, formats: &[&str]) -> Result<(), ExperimentError> {
        for &ending in formats.iter().chain(&["csv"]) {
            let path = with_ending(stem, ending);
            let density = DENSITY.min(MOST_PIXELS / self.page.width.max(self.page.height));
            let bytes = match ending {
                "pdf" => pdf::write(&mut [self.page.clone()].into_iter()),
                "svg" => svg::write_in_points(&self.page).into_bytes(),
                "png" => png::write(&self.page, density).map_err(|error| ExperimentError::at(&path, error))?,
                _ => self.numbers.table.csv(),
            };
            write(&path, &bytes)?;
        }
        Ok(())
    }
}
