//! An outside program that is started for each question, and timed from start to end.

use std::collections::HashSet;
use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::replies::{self, Verdict};
use super::statistics::Statistics;
use super::{Done, Measure, Referee, Trial};
use crate::backend::{End, Goal, Refusal, SearchResult, Spec};
use crate::encode::cnf::Style;
use crate::encode::export::{AtMostOne, Clauses, Encoding, Export, ExportError, Language};
use crate::experiment::Timing;
use crate::experiment::config::{Config, Form};
use crate::io::format::{Alphabet, write_line};
use crate::model::Grid;
use crate::puzzle::{Puzzle, Rules};
use crate::solve::Solver;
use crate::solve::worker::{Called, Caller, Timed};
use crate::util::budget::{Budget, Meter};
use crate::util::cpu_clock::busy_seconds;
use crate::util::{sorting, text};

/// The runs on a solved grid whose median is the cost of starting.
const STARTUP_RUNS: usize = 5;

pub(super) struct External {
    name: String,
    caller: Caller,
    form: Form,
    clauses: ClauseOptions,
    referee: Referee,
    startup: Option<f64>,
}

impl Measure for External {
    fn run(&mut self, trials: &[Trial<'_>], timing: Timing, done: Done<'_>) -> Result<(), String> {
        self.try_run(trials, timing, done).map_err(|error| error.to_string())
    }
}

/// How the formula for a SAT solver is written. The options are those of the `sat` backend.
struct ClauseOptions {
    style: Style,
    simplify: bool,
}

impl ClauseOptions {
    /// From `key=value,...`.
    fn parse(text: &str) -> Result<Self, String> {
        fn choice<T: Copy>(key: &str, value: &str, choices: &[(&str, T)]) -> Result<T, String> {
            text::choice(value, choices).map_err(|problem| format!("option `{key}` of the `dimacs` form: {problem}"))
        }
        let mut options = Self { style: Style::default(), simplify: true };
        for (key, value) in format!("dimacs:{text}").parse::<Spec>().map_err(|error| error.to_string())?.options {
            match key.as_str() {
                "encoding" => options.style.encoding = choice(&key, &value, Encoding::NAMES)?,
                "amo" => options.style.amo = choice(&key, &value, AtMostOne::NAMES)?,
                "simplify" => options.simplify = choice(&key, &value, &[("true", true), ("false", false)])?,
                _ => return Err(format!("the `dimacs` form has no option `{key}`; it has: encoding, amo, simplify")),
            }
        }
        Ok(options)
    }
}

/// A model with the solutions so far ruled out.
enum Model {
    Clauses(Clauses),
    MiniZinc(String),
}

impl Model {
    /// Its text, and the ending of its file's name.
    fn question(&self) -> (String, &'static str) {
        match self {
            Self::Clauses(clauses) => (clauses.write(&mut Meter::default()).expect("there is no limit"), ".cnf"),
            Self::MiniZinc(text) => (text.clone(), ".mzn"),
        }
    }

    fn verdict(&self, output: &str, status: ExitStatus, puzzle: &Puzzle) -> Result<Verdict, End> {
        match self {
            Self::Clauses(clauses) => replies::dimacs(output, status, clauses),
            Self::MiniZinc(_) => {
                replies::minizinc(output, puzzle.side()).ok_or_else(|| replies::unreadable(output, status))
            }
        }
    }

    fn forbid(&mut self, solution: &Grid) {
        match self {
            Self::Clauses(clauses) => clauses.forbid(solution),
            Self::MiniZinc(text) => {
                *text += &format!("constraint exists(i in 1..n * n)(array1d(x)[i] != {:?}[i]);\n", solution.values());
            }
        }
    }
}

impl External {
    pub fn new(config: &Config, caller: Caller, form: Form, referee: Referee) -> Result<Self, String> {
        let name = config.label().to_owned();
        let clauses = ClauseOptions::parse(&config.spec).map_err(|problem| format!("`{name}`: {problem}"))?;
        Ok(Self { name, caller, form, clauses, referee, startup: None })
    }

    fn model(&self, puzzle: &Puzzle) -> Result<Model, ExportError> {
        let (ClauseOptions { style, simplify }, meter) = (&self.clauses, &mut self.referee.budget.start());
        if self.form == Form::Dimacs {
            Clauses::new(puzzle, *style, *simplify, meter).map(Model::Clauses)
        } else {
            Export::new(Language::MiniZinc).write(puzzle, meter).map(Model::MiniZinc)
        }
    }

    fn try_run(&mut self, trials: &[Trial<'_>], timing: Timing, done: Done<'_>) -> io::Result<()> {
        if self.startup.is_none() {
            let blank = Puzzle::empty(Rules::classic());
            let solved = Puzzle::standard(Solver::auto().solve(&blank).solution().unwrap_or(blank.grid()).clone());
            let times = (0..STARTUP_RUNS).map(|_| Ok(self.ask(&[&solved], Goal::First)?[0].result.seconds));
            let mut times: Vec<_> = times.collect::<io::Result<_>>()?;
            sorting::sort_by(&mut times, f64::total_cmp);
            self.startup = Some(times[STARTUP_RUNS / 2]);
        }
        let (taken, refused): (Vec<_>, _) = (0..trials.len()).partition(|&at| self.can_state(trials[at].puzzle));
        for at in refused {
            let refusal = Refusal::new(format!("a line cannot state {}", trials[at].puzzle.rules().summary()));
            let refused = SearchResult::new(End::Refused(refusal)).into();
            done(at, self.referee.judge(&self.name, trials[at].puzzle, refused, None));
        }
        for places in taken.chunks(if timing == Timing::Batch { trials.len() } else { 1 }) {
            let puzzles: Vec<_> = places.iter().map(|&at| trials[at].puzzle).collect();
            for (&at, timed) in places.iter().zip(self.ask(&puzzles, self.referee.goal)?) {
                done(at, self.referee.judge(&self.name, trials[at].puzzle, timed, self.startup));
            }
        }
        Ok(())
    }

    /// A program that reads a line would never see any other rule.
    fn can_state(&self, puzzle: &Puzzle) -> bool {
        let is_plain = || {
            Rules::standard(puzzle.side()).is_ok_and(|plain| plain == *puzzle.rules()) && !line(puzzle).contains('{')
        };
        self.form != Form::Line || is_plain()
    }

    fn ask(&mut self, puzzles: &[&Puzzle], goal: Goal) -> io::Result<Vec<Timed>> {
        if self.form == Form::Line {
            self.ask_lines(puzzles, goal)
        } else {
            Ok(vec![self.ask_model(puzzles[0], goal)?])
        }
    }

    fn ask_lines(&mut self, puzzles: &[&Puzzle], goal: Goal) -> io::Result<Vec<Timed>> {
        let timeout = self.referee.budget.timeout.map(|each| each.saturating_mul(puzzles.len() as u32));
        let (question, budget): (String, _) =
            (puzzles.iter().map(|puzzle| line(puzzle)).collect(), Budget { timeout, ..self.referee.budget.clone() });
        let Called { seconds, cpu_seconds, output } = self.caller.call(&question, ".txt", &budget)?;
        let results = match output {
            Err(limit) => vec![SearchResult::new(limit.into()); puzzles.len()],
            Ok((text, status)) => replies::lines(&text, puzzles, goal)
                .unwrap_or_else(|| vec![SearchResult::new(replies::unreadable(&text, status)); puzzles.len()]),
        };
        let share = |seconds: f64| seconds / puzzles.len() as f64;
        let timed = |result| Timed {
            cpu_seconds: cpu_seconds.map(share),
            ..SearchResult { seconds: share(seconds), ..result }.into()
        };
        Ok(results.into_iter().map(timed).collect())
    }

    /// Each further solution takes another start, with those before it ruled out. Writing the
    /// model is timed too, as a built-in backend's encoding is.
    fn ask_model(&mut self, puzzle: &Puzzle, goal: Goal) -> io::Result<Timed> {
        let (mut started, mut tally, mut starts) = (Instant::now(), SearchResult::new(End::GaveUp), 0);
        let (mut model, mut seen, mut statistics) = (self.model(puzzle), HashSet::new(), Statistics::default());
        // The time that the program spent off the processor.
        let mut idle = Some(0.0);
        let mut counters = Vec::new();
        if let Ok(Model::Clauses(Clauses { formula, .. })) = &model {
            counters.extend([("variables", formula.var_count() as u64), ("clauses", formula.len() as u64)]);
        }
        tally.end = loop {
            let model = match &mut model {
                Ok(model) => model,
                Err(ExportError::TooLarge(reason)) => break End::Refused(Refusal::new(reason.clone())),
                Err(ExportError::Interrupted(limit)) => break (*limit).into(),
            };
            let (question, extension) = model.question();
            tally.seconds += started.elapsed().as_secs_f64();
            let rest = self.referee.budget.less(Duration::from_secs_f64(tally.seconds));
            let Called { seconds, cpu_seconds, output } = self.caller.call(&question, extension, &rest)?;
            (tally.seconds, starts) = (tally.seconds + seconds, starts + 1);
            idle = idle.zip(cpu_seconds).map(|(idle, cpu_seconds)| idle + seconds - cpu_seconds);
            output.iter().for_each(|(text, _)| statistics.add(text));
            let solution = match output.map(|(text, status)| model.verdict(&text, status, puzzle)) {
                Ok(Ok(Verdict::Solution(solution))) => solution,
                Ok(Ok(Verdict::NoSolution)) => break End::Exhausted,
                Ok(Ok(Verdict::Unknown)) => break End::GaveUp,
                Ok(Err(end)) => break end,
                Err(limit) => break limit.into(),
            };
            if let Err(violation) = puzzle.check(&solution) {
                break End::Wrong(violation.to_string());
            } else if !seen.insert(solution.clone()) {
                break End::Wrong("one solution was given twice".to_owned());
            } else if tally.add(goal, || solution.clone()).is_break() {
                break End::CallerStopped;
            }
            started = Instant::now();
            model.forbid(&solution);
        };
        counters.push(("starts", starts));
        tally.counters = counters.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        let (cpu_seconds, statistics) = (busy_seconds(tally.seconds, idle), statistics.beside(&tally.counters));
        Ok(Timed { result: tally, cpu_seconds, statistics })
    }
}

fn line(puzzle: &Puzzle) -> String {
    write_line(puzzle, Alphabet::Numbers, true) + "\n"
}
