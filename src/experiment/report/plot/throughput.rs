//! Puzzles each second, in batches.

use super::axis::Axis;
use super::canvas::{Canvas, Drawn, Figure, INK, room_for};
use super::times::Times;
use crate::experiment::report::tables::Throughput;
use crate::util::text::thousands;

pub(super) struct Throughputs<'a> {
    pub batches: &'a [Throughput<'a>],
    /// For each configuration's style.
    pub times: &'a Times<'a>,
}

impl Figure for Throughputs<'_> {
    fn height(&self) -> u32 {
        (70 + 28 * self.batches.len() as u32).min(4000)
    }

    fn explanation(&self) -> String {
        "Answers over the total time, when puzzles come many at a time to one prepared search. n counts the runs."
            .to_owned()
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let place = |batch: &Throughput<'_>| batch.each_second().max(0.1).log10();
        let least = self.batches.iter().map(place).fold(f64::MAX, f64::min);
        let most = self.batches.iter().map(place).fold(f64::MIN, f64::max);
        let x = Axis::powers_of_ten("puzzles each second (log scale)", least.floor() - 0.05..most.ceil() + 0.05);
        let name = |batch: &Throughput<'_>| {
            format!("{}: {} (n = {})", batch.suite, batch.config, thousands(batch.runs as u64))
        };
        let names: Vec<_> = self.batches.iter().map(name).collect();
        let room = room_for(names.iter().map(String::as_str), 14.0);
        let names = names.iter().map(|name| canvas.fitted(name, room, &canvas.font(14.0, INK)));
        let chart = canvas.chart(&x, &Axis::rows(names), room + 14.0)?;
        for (row, batch) in self.batches.iter().enumerate() {
            canvas.markers(&chart, self.times.style(batch.config), 6.0, &[(place(batch), -(row as f64))]);
        }
        Ok(())
    }
}
