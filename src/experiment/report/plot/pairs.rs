//! One time against another for each puzzle: two configurations, or two runs of one.

use super::canvas::{Canvas, Drawn, Figure, INK};
use super::styles::Style;
use super::times::Times;
use crate::experiment::query::runs::{grouped, time};
use crate::experiment::report::comparison::Comparison;
use crate::experiment::report::contest::Contest;
use crate::experiment::{Outcome, Record};
use crate::util::text::thousands;

/// With more configurations, each is set only against the one that is most often fastest.
const MOST_FOR_ALL_PAIRS: usize = 6;

struct Panel<'a> {
    caption: String,
    /// The configuration that is drawn across, if it is another.
    rival: Option<&'a str>,
    style: Style,
    /// The run that is drawn upwards, and the one drawn across.
    pairs: Vec<[&'a Record; 2]>,
}

pub(super) struct Pairs<'a> {
    panels: Vec<Panel<'a>>,
    times: &'a Times<'a>,
    explanation: String,
}

impl<'a> Pairs<'a> {
    pub fn of_configs(contest: &Contest<'a>, times: &'a Times<'a>) -> Self {
        let (count, best) = (contest.configs.len(), contest.best(time));
        let wins =
            |&config: &usize| contest.runs[config].iter().zip(&best).filter(|&(run, &best)| time(run) == best).count();
        let leader = (0..count).max_by_key(wins).unwrap_or(0);
        let is_drawn = |&(up, across): &(usize, usize)| {
            if count > MOST_FOR_ALL_PAIRS { across == leader && up != leader } else { up < across }
        };
        let panel = |(up, across): (usize, usize)| Panel {
            caption: format!("{} ↑", contest.configs[up]),
            rival: Some(contest.configs[across]),
            style: times.style(contest.configs[up]),
            pairs: contest.runs[up].iter().zip(&contest.runs[across]).map(|(&up, &across)| [up, across]).collect(),
        };
        let panels =
            (0..count).flat_map(|up| (0..count).map(move |across| (up, across))).filter(is_drawn).map(panel).collect();
        let explanation = "Each dot is a puzzle. Below the diagonal, the backend that goes up is the faster.";
        Self { panels, times, explanation: explanation.to_owned() }
    }

    pub fn of_runs(comparison: &Comparison<'a>, times: &'a Times<'a>) -> Self {
        let configs = grouped(comparison.pairs.iter().copied(), |[run, _]| run.config.as_str());
        let panels = configs.into_iter().map(|(config, pairs)| Panel {
            caption: config.to_owned(),
            rival: None,
            style: times.style(config),
            pairs,
        });
        let [now, before] = &comparison.names;
        Self {
            panels: panels.collect(),
            times,
            explanation: format!("The times in {now} go up, and those in {before} go across."),
        }
    }
}

impl Figure for Pairs<'_> {
    fn height(&self) -> u32 {
        super::canvas::panels_height(self.panels.len())
    }

    fn explanation(&self) -> String {
        self.times.with_key(&self.explanation)
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let times = self.times;
        let y = times.time_axis(4.0).titled("");
        let x = y.clone().with_at_most(3).titled(" ");
        for (panel, tile) in self.panels.iter().zip(canvas.panels(self.panels.len())) {
            let wins = |side: usize| {
                let wins = |pair: &&[&Record; 2]| {
                    pair[side].outcome.is_answer() && time(pair[side]).total_cmp(&time(pair[1 - side])).is_lt()
                };
                // A puzzle that one of the two refused has no dot, and is no win for the other.
                let were_run = |pair: &&[&Record; 2]| pair.iter().all(|run| run.outcome != Outcome::Unsupported);
                thousands(panel.pairs.iter().filter(were_run).filter(wins).count() as u64)
            };
            let plot = tile.captioned(&panel.caption, &format!("faster on {}, slower on {}", wins(0), wins(1)))?;
            let mut chart = plot.chart(&x, &y, 58.0)?;
            let (width, height) = plot.size();
            if let Some(rival) = panel.rival.map(|rival| format!("{rival} →")) {
                plot.write_centred(&rival, (width / 2.0 + 22.0, height - 16.0), width - 50.0, &plot.font(15.0, INK))?;
            }
            let least = y.range.start;
            plot.guide(&chart, [(least, least), (times.top, times.top)]);
            if let Some(limit) = times.limit() {
                plot.guide(&chart, [(least, limit), (limit, limit)]);
                plot.guide(&chart, [(limit, least), (limit, limit)]);
            }
            let place = |run: &Record| {
                if run.outcome == Outcome::Timeout { times.beyond_limit(2.0) } else { times.place(run.seconds) }
            };
            // The sum of a pair's times is NaN if either gave up or failed, and otherwise infinite if either timed out.
            let points = |is_wanted: fn(f64) -> bool| {
                let taken =
                    panel.pairs.iter().filter(|pair| pair.iter().all(|run| run.outcome != Outcome::Unsupported));
                taken
                    .filter(move |[up, across]| is_wanted(time(up) + time(across)))
                    .map(|[up, across]| (place(across), place(up)))
            };
            plot.dots(&mut chart, panel.style, points(f64::is_finite))?;
            plot.crosses(&chart, panel.style, points(f64::is_infinite));
            plot.pluses(&chart, panel.style, points(f64::is_nan));
        }
        Ok(())
    }
}
