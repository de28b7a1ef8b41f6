//! The share of puzzles that each scheme or backend solves: by suite, and against the number of clues.

use plotters::prelude::*;

use super::axis::Axis;
use super::canvas::{Canvas, Drawn, FAINT_INK, Figure, INK, WIDTH, room_for, width_of};
use super::markers::legend_width;
use super::row_name;
use super::times::Times;
use crate::experiment::query::runs::Part;
use crate::experiment::{Outcome, Record};
use crate::io::format::table::Value;
use crate::util::text::thousands;

const ROW_HEIGHT: f64 = 42.0;
const ROOM_FOR_SIZES: f64 = 150.0;

fn share(runs: &[&Record]) -> f64 {
    runs.iter().filter(|run| run.is_solved()).count() as f64 / runs.len() as f64
}

/// The label of a row whose cells have these numbers of runs. They differ if a configuration took only some puzzles.
fn sample_sizes(sizes: &[usize]) -> String {
    let [least, most] = [sizes.iter().min(), sizes.iter().max()].map(|size| thousands(*size.unwrap_or(&0) as u64));
    if least == most { format!("n = {most}") } else { format!("n = {least} to {most}") }
}

/// A row for each part of a suite, and a column for each configuration.
pub(super) struct HeatMap<'a> {
    pub configs: &'a [&'a str],
    pub parts: &'a [Part<'a>],
}

impl HeatMap<'_> {
    fn names_width(&self) -> f64 {
        room_for(self.parts.iter().map(row_name).collect::<Vec<_>>().iter().map(String::as_str), 15.0)
            .max(ROOM_FOR_SIZES)
            + 26.0
    }

    fn column_width(&self) -> f64 {
        (f64::from(WIDTH) - self.names_width() - 16.0) / self.configs.len() as f64
    }

    /// Names that are wider than their columns are written upwards.
    fn names_fit(&self) -> bool {
        self.configs.iter().all(|config| width_of(config, 14.0) < self.column_width() - 4.0)
    }

    fn header_height(&self) -> f64 {
        if self.names_fit() { 34.0 } else { room_for(self.configs.iter().copied(), 14.0) + 16.0 }
    }
}

impl Figure for HeatMap<'_> {
    fn height(&self) -> u32 {
        (self.header_height() + ROW_HEIGHT * self.parts.len() as f64) as u32 + 14
    }

    fn explanation(&self) -> String {
        "A star marks a cell with timeouts, which count as not solved. A cell is blank if none of its puzzles was taken.".to_owned()
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let (names_width, width, header) = (self.names_width(), self.column_width(), self.header_height());
        let left = |column: usize| names_width + width * column as f64;
        for (column, config) in self.configs.iter().enumerate() {
            let (middle, font) = (left(column) + width / 2.0, canvas.font(14.0, INK));
            match self.names_fit() {
                true => canvas.write_centred(config, (middle, 18.0), width, &font)?,
                false => canvas.write(
                    config,
                    (middle, header - 6.0),
                    header - 14.0,
                    &font.transform(FontTransform::Rotate270),
                )?,
            }
        }
        for (row, part) in self.parts.iter().enumerate() {
            let top = header + ROW_HEIGHT * row as f64;
            let mut sizes = Vec::new();
            for (column, &config) in self.configs.iter().enumerate() {
                let is_counted = |run: &&Record| run.config == config && run.outcome != Outcome::Unsupported;
                let runs: Vec<_> = part.runs.iter().copied().filter(is_counted).collect();
                if runs.is_empty() {
                    continue;
                }
                sizes.push(runs.len());
                // One hue, from light to dark, reads in the same order for every eye.
                let blend = |light: f64, dark: f64| (light + (dark - light) * share(&runs)) as u8;
                let shade = RGBColor(blend(241.0, 0.0), blend(246.0, 76.0), blend(251.0, 132.0));
                let corners = [(left(column) + 1.0, top + 1.0), (left(column + 1) - 1.0, top + ROW_HEIGHT - 1.0)];
                let corners = corners.map(|(x, y)| (canvas.px(x), canvas.px(y)));
                canvas.area.draw(&Rectangle::new(corners, shade.filled()))?;
                let star = if runs.iter().any(|run| run.outcome == Outcome::Timeout) { "*" } else { "" };
                let font = canvas.font((width / 4.0).min(14.0), if share(&runs) > 0.6 { WHITE } else { INK });
                let text = Value::Share(share(&runs)).brief() + star;
                canvas.write_centred(&text, (left(column) + width / 2.0, top + ROW_HEIGHT / 2.0), width, &font)?;
            }
            let room = names_width - 22.0;
            canvas.write(&row_name(part), (16.0, top + 14.0), room, &canvas.font(15.0, INK))?;
            canvas.write(&sample_sizes(&sizes), (16.0, top + 30.0), room, &canvas.font(13.0, FAINT_INK))?;
        }
        Ok(())
    }
}

/// A curve for each scheme.
pub(super) struct ByClues<'a>(pub &'a Times<'a>);

impl Figure for ByClues<'_> {
    fn height(&self) -> u32 {
        560
    }

    fn explanation(&self) -> String {
        "The share of the puzzles with each number of clues. A timeout counts as not solved.".to_owned()
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let (plot, legend) =
            canvas.split_at_x(f64::from(WIDTH) - legend_width(self.0.series.iter().map(|series| series.name)));
        let chart = plot.chart(&self.0.across, &Axis::shares("solved without search"), 70.0)?;
        for series in &self.0.series {
            let points: Vec<_> = self.0.alike(series).map(|(clues, runs)| (clues, share(runs))).collect();
            plot.curve(&chart, series.style, &points);
        }
        legend.legend(
            &Vec::from_iter(self.0.series.iter().map(|series| (series.style, series.name, series.remark()))),
            true,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_whose_cells_differ_in_size_gives_the_range() {
        assert_eq!(sample_sizes(&[95, 95]), "n = 95");
        assert_eq!(sample_sizes(&[5000, 49_151, 5000]), "n = 5,000 to 49,151");
    }
}
