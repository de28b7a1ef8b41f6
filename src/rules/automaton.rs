//! A setter's own automaton, which may be nondeterministic.

use std::cell::Cell as Counter;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::kit::iss::IssArgument;
use super::kit::iss::machine::Machine;
use super::kit::prelude::*;
use crate::util::lists::Lists;
use crate::util::text::counted;

const NAME: &str = "automaton";
/// States are numbered below this, as in ISS.
const MOST_STATES: u32 = 1 << 16;
/// The most visits to its states while it is unfolded.
const MOST_STEPS: usize = 10_000_000;
/// If making it deterministic takes more visits than this, it is left as it is.
const MOST_STEPS_TO_DETERMINISE: usize = 300_000;
/// A statement lists no more transitions than this.
const MOST_STEPS_IN_WORDS: usize = 200;

pub(super) const KIND: Kind =
    Kind { aliases: &[Alias::Iss("NFA", from_iss)], samplers: &[(NAME, sample)], examples: &[] };

/// Some path of an automaton reads the cells' values in order, from a start to an accepting state.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Automaton {
    /// The cells, in the order that they are read.
    pub cells: Vec<Cell>,
    /// The states that it may start in. States are numbered from 0.
    pub starts: Vec<u32>,
    /// The states that it may end in.
    pub accepting: Vec<u32>,
    /// A state, a value, and a state that it may go to on reading that value.
    pub transitions: Arc<[(u32, u8, u32)]>,
    /// For cells in several segments: how many cells have been read at each break between them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub breaks: Vec<usize>,
    /// A state, and a state that it may go to at a break.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub break_transitions: Arc<[(u32, u32)]>,
    /// What the setter calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Automaton {
    /// An automaton with no name that reads one segment.
    pub fn new(cells: Vec<Cell>, starts: Vec<u32>, accepting: Vec<u32>, transitions: Arc<[(u32, u8, u32)]>) -> Self {
        Self { cells, starts, accepting, transitions, breaks: Vec::new(), break_transitions: Arc::new([]), name: None }
    }

    /// Such as `going from 0 to 1 on 2/4, 1 to 1 on 3`.
    fn steps_in_words(&self) -> String {
        if self.transitions.len() + self.break_transitions.len() > MOST_STEPS_IN_WORDS {
            return "by more steps than can be printed".to_owned();
        }
        let mut steps = self.transitions.to_vec();
        crate::util::sorting::sort_by_key(&mut steps, |&(from, value, to)| (from, to, value));
        let on_values = steps.chunk_by(|a, b| (a.0, a.2) == (b.0, b.2)).map(|alike| {
            format!("{} to {} on {}", alike[0].0, alike[0].2, wording::joined(alike.iter().map(|step| step.1), "/"))
        });
        let words = format!("going from {}", wording::joined(on_values, ", "));
        let at_breaks =
            wording::joined(self.break_transitions.iter().map(|(from, to)| format!("{from} to {to}")), " or ");
        match wording::joined(&self.breaks, "/") {
            breaks if breaks.is_empty() => words,
            breaks => format!("{words}; after {breaks} cells it must go from {at_breaks}"),
        }
    }

    fn state_count(&self) -> u32 {
        let steps =
            self.transitions.iter().map(|&(from, _, to)| (from, to)).chain(self.break_transitions.iter().copied());
        let named = steps.map(|(from, to)| from.max(to)).chain(self.starts.iter().chain(&self.accepting).copied());
        named.max().map_or(0, |last| last.saturating_add(1))
    }

    /// With the number after the board's last for a break.
    fn edges<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = (u32, u32, u32)> + Clone + 'a {
        let first = *board.values().start();
        let breaks = self.break_transitions.iter().map(|&(from, to)| (from, board.value_count() as u32, to));
        self.transitions.iter().map(move |&(from, value, to)| (from, u32::from(value - first), to)).chain(breaks)
    }
}

fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let (Machine { starts, accepting, edges }, board) = (Machine::read(arguments.text())?, &arguments.geometry.board);
    let on_value = |&(from, symbol, to): &(u32, u32, u32)| Some((from, board.values().nth(symbol as usize)?, to));
    let on_break =
        |&(from, symbol, to): &(u32, u32, u32)| (symbol as usize == board.value_count()).then_some((from, to));
    let transitions = edges.iter().filter_map(on_value).collect();
    let break_transitions = edges.iter().filter_map(on_break).collect();
    let shared = Automaton { break_transitions, ..Automaton::new(Vec::new(), starts, accepting, transitions) };
    let rule = |(name, mut group): (_, Arguments)| {
        let segments = group.segments()?;
        let ends = segments.iter().scan(0, |read, cells| {
            *read += cells.len();
            Some(*read)
        });
        Ok(Automaton {
            cells: segments.concat(),
            breaks: ends.take(segments.len() - 1).collect(),
            name,
            ..shared.clone()
        }
        .into())
    };
    arguments.groups().into_iter().map(rule).collect()
}

/// The first value is somewhere before the break, and the last one somewhere after it.
fn sample(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    fitting(solved, rng, Growth::Line, 3..=4, &|cells, values| {
        let waiting = (0..4).flat_map(|state| solved.board.values().map(move |value| (state, value, state)));
        let transitions = waiting.chain([(0, values[0], 1), (2, values[values.len() - 1], 3)]).collect();
        let plain = Automaton::new(cells, vec![0], vec![3], transitions);
        Automaton { breaks: vec![2], break_transitions: Arc::new([(1, 2)]), ..plain }.into()
    })
}

impl Definition for Automaton {
    general_rule!();
    listed_cells!(NAME);

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| {
            let mut states = BTreeSet::from_iter(self.starts.iter().copied());
            for read in 0..=values.len() {
                for _ in self.breaks.iter().filter(|&&place| place == read) {
                    states = self
                        .break_transitions
                        .iter()
                        .filter(|step| states.contains(&step.0))
                        .map(|step| step.1)
                        .collect();
                }
                if let Some(&value) = values.get(read) {
                    let taken = self.transitions.iter().filter(|step| step.1 == value && states.contains(&step.0));
                    states = taken.map(|step| step.2).collect();
                }
            }
            self.accepting.iter().any(|state| states.contains(state))
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (cells, board, state_count) = (context.indexes(&self.cells)?, context.board, self.state_count());
        if state_count > MOST_STATES {
            return Err(format!("its states must be numbered below {MOST_STATES}"));
        } else if let Some(place) = self.breaks.iter().find(|&&place| place > cells.len()) {
            return Err(format!("it has a break after {}, but only {}", counted(*place, "cell"), cells.len()));
        }
        self.transitions.iter().try_for_each(|&(_, value, _)| context.number(value.into()).map(drop))?;
        let symbols = board.value_count() + 1;
        context.spend(state_count as usize * symbols + self.transitions.len() + self.breaks.len() * cells.len())?;
        let keyed = self.edges(board).map(|(from, symbol, to)| (from as usize * symbols + symbol as usize, to));
        let (targets, work) = (Lists::by_key(state_count as usize * symbols, keyed), Counter::new(0));
        // The subset construction gives each word one path, which some backends need.
        let after = |states: &[u32], symbol: usize| {
            let reached = states.iter().flat_map(|&state| &targets[state as usize * symbols + symbol]);
            let mut reached: Vec<_> = reached.copied().take(MOST_STEPS.saturating_sub(work.get())).collect();
            work.set(work.get() + states.len() + reached.len());
            reached.sort_unstable();
            reached.dedup();
            reached
        };
        // The cells that have been read matter only up to the last break.
        let last_break = self.breaks.iter().max().map_or(0, |last| last + 1);
        let past_breaks = |read: usize, states: Vec<u32>| {
            let here = self.breaks.iter().filter(|&&place| place == read);
            (read.min(last_break), here.fold(states, |states, _| after(&states, symbols - 1)))
        };
        let next = |(read, states): &(usize, Vec<u32>), value: u8| {
            let symbol = usize::from(value - board.values().start());
            Some(past_breaks(read + 1, after(states, symbol))).filter(|(_, states)| !states.is_empty())
        };
        let accepting = BTreeSet::from_iter(&self.accepting);
        let accepts = |(_, states): &(usize, Vec<u32>)| states.iter().any(|state| accepting.contains(state));
        let start = past_breaks(0, self.starts.clone());
        let next_while_cheap =
            |state: &_, value| (work.get() < MOST_STEPS_TO_DETERMINISE).then(|| next(state, value)).flatten();
        let mut automaton = context.automaton(cells.clone(), start.clone(), next_while_cheap, accepts)?;
        if work.get() >= MOST_STEPS_TO_DETERMINISE {
            let each = |(read, states): (usize, Vec<u32>)| states.into_iter().map(move |state| (read, vec![state]));
            automaton = context.automaton(
                cells,
                start,
                |state, value| next(state, value).into_iter().flat_map(each),
                accepts,
            )?;
        }
        if work.get() >= MOST_STEPS {
            return Err("it makes too large an automaton".to_owned());
        }
        context.spend(work.get()).map(|()| vec![automaton])
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        let (name, states) =
            (wording::named(self.name.as_deref(), NAME), counted(self.state_count() as usize, "state"));
        let (starts, ends) = (wording::joined(&self.starts, "/"), wording::joined(&self.accepting, "/"));
        let cells = Cell::list(&self.cells);
        format!("{name} of {states}: it reads {cells} from state {starts} to state {ends}, {}", self.steps_in_words())
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells.clone() }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let symbols = context.value_count() as u32 + u32::from(!self.breaks.is_empty());
        let edges = self.edges(context.board).filter(|&(_, symbol, _)| symbol < symbols).collect();
        let machine = Machine { starts: self.starts.clone(), accepting: self.accepting.clone(), edges };
        let mut borders = [&[0, self.cells.len()], &self.breaks[..]].concat();
        borders.sort_unstable();
        let segments: Vec<_> = steps(&borders).map(|(first, end)| &self.cells[first..end]).collect();
        let item =
            |text| IssItem::new("NFA").text(text).named(self.name.as_deref()).segments(&segments, IssArgument::Cell);
        Spelling::iss(machine.write(symbols).map(item))
    }
}
