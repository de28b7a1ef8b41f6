//! A regular expression that the values of some cells match.

use std::cell::Cell as Counter;
use std::collections::BTreeSet;

use base64::Engine;
use percent_encoding::percent_decode_str;
use rand::seq::IndexedRandom;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::kit::iss::BASE64;
use super::kit::prelude::*;

const NAME: &str = "regex";
/// The character of each value, from 0.
const SYMBOLS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LONGEST_PATTERN: usize = 10_000;
/// The most states of the nondeterministic automaton, in which each counted repeat is written out.
const MOST_STATES: usize = 20_000;
/// The most visits to those states while it is made deterministic.
const MOST_STEPS: usize = 10_000_000;

pub(super) const KIND: Kind = Kind {
    aliases: &[Alias::Iss("Regex", from_iss)],
    samplers: &[(NAME, |solved, rng| scatter(solved, solved.usual_count(), rng, &sample))],
    examples: &[],
};

/// The cells' values, one character each, match the whole of a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Regex {
    /// The cells, in the order that they are read.
    pub cells: Vec<Cell>,
    /// The values are `0` to `9`, then `A` for 10 in either case. It may use `.`, `[1-3]`, `[^5]`, `()`, `|`, `*`,
    /// `+`, `?` and `{2,4}`.
    pub pattern: String,
}

impl Regex {
    /// The values of `cells` match the whole of `pattern`.
    pub fn new(cells: Vec<Cell>, pattern: impl Into<String>) -> Self {
        Self { cells, pattern: pattern.into() }
    }

    fn parse(&self) -> Result<Hir, String> {
        if self.pattern.len() > LONGEST_PATTERN {
            return Err(format!("the pattern is longer than {LONGEST_PATTERN} characters"));
        }
        if self.pattern.contains(char::is_control) {
            return Err("the pattern has a control character".to_owned());
        }
        let mut parser = ParserBuilder::new().unicode(false).utf8(false).case_insensitive(true).nest_limit(50).build();
        parser.parse(&self.pattern).map_err(|error| {
            let (problem, span) = match &error {
                regex_syntax::Error::Parse(error) => (error.kind().to_string(), error.span()),
                regex_syntax::Error::Translate(error) => (error.kind().to_string(), error.span()),
                other => return other.to_string(),
            };
            format!("at character {} of the pattern: {problem}", span.start.column)
        })
    }
}

/// A pattern is base64, or in older links percent-encoded. It may have several lists of cells.
fn from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let bytes = match arguments.text() {
        encoded if encoded.contains('%') => percent_decode_str(encoded).collect(),
        encoded => BASE64.decode(encoded).map_err(|_| "its pattern is not base64")?,
    };
    let pattern: String = String::from_utf8_lossy(&bytes).split_whitespace().collect();
    arguments.groups().into_iter().map(|(_, mut group)| Ok(Regex::new(group.cells()?, &pattern).into())).collect()
}

/// A pattern that tells a little about each cell of a line.
fn sample(canvas: &mut Canvas, start: Cell, rng: &mut Rng) -> Option<Rule> {
    let cells = canvas.claim_line(start, 4, rng)?;
    let symbols =
        SYMBOLS.get(usize::from(*canvas.board.values().start())..=usize::from(*canvas.board.values().end()))?;
    let (first, last) = (char::from(symbols[0]), char::from(symbols[symbols.len() - 1]));
    let part = |&cell: &Cell| {
        let (own, other) = (char::from(SYMBOLS[usize::from(canvas.value(cell))]), char::from(*symbols.choose(rng)?));
        let parts = [
            format!("[{first}-{own}]"),
            format!("[{own}-{last}]+"),
            format!("({own}|{other}.?)"),
            format!("{other}*."),
        ];
        parts.choose(rng).cloned()
    };
    let pattern: String = cells.iter().map(part).collect::<Option<_>>()?;
    Some(Regex::new(cells, pattern).into())
}

impl Definition for Regex {
    general_rule!();

    fn name(&self) -> &'static str {
        NAME
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, check: &mut Check) {
        check.require(&self.cells, |values| {
            let text: Vec<u8> = values.iter().map(|&value| SYMBOLS[usize::from(value)]).collect();
            self.parse().is_ok_and(|pattern| match_ends(&pattern, &text, BTreeSet::from([0])).contains(&text.len()))
        });
    }

    fn lower(&self, context: &Context) -> Lowered {
        let (cells, highest) = (context.indexes(&self.cells)?, *context.board.values().end());
        if usize::from(highest) >= SYMBOLS.len() {
            return Err(format!(
                "only the values up to {} have a character each, and this grid has {highest}",
                SYMBOLS.len() - 1
            ));
        }
        let mut nfa =
            Nfa { states: vec![State::Accept], steps: Counter::new(0), has_zero: context.board.number(0).is_some() };
        let start = nfa.add(&self.parse()?, ACCEPT)?;
        // The subset construction: each word has one path, so solutions are counted once.
        let next = |states: &Vec<usize>, value| nfa.after(states, value);
        let accepts = |states: &Vec<usize>| nfa.accepts(states);
        let start = nfa.reach(vec![start], Place { is_start: true, is_end: false });
        let automaton = context.automaton(cells, start, next, accepts)?;
        if nfa.steps.get() > MOST_STEPS {
            return Err(too_large());
        }
        context.spend(nfa.states.len() + nfa.steps.get())?;
        Ok(vec![automaton])
    }

    fn explanation(&self, _: &Board) -> String {
        wording::FOOTNOTES.to_owned()
    }

    fn statement(&self) -> String {
        format!("{NAME}: {} match {}", Cell::list(&self.cells), self.pattern)
    }

    fn glyphs(&self, board: &Board) -> Vec<Glyph> {
        vec![Glyph::Footnote { cells: self.cells(board) }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        // ISS has less syntax, and refuses a character that is no value of its grid.
        let is_value = |symbol: char| symbol.to_digit(36).is_some_and(|value| context.number(value).is_ok());
        let is_plain = self.pattern.chars().all(|symbol| is_value(symbol) || ".[]-()|*+?".contains(symbol))
            && !["(?", "*?", "+?", "??", "*+", "++", "?+", "**", "+*", "?*"]
                .iter()
                .any(|pair| self.pattern.contains(pair));
        Spelling::iss(is_plain.then(|| IssItem::new("Regex").text(BASE64.encode(&self.pattern)).cells(&self.cells)))
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Self { cells: motion.cells(&self.cells), ..self.clone() }.into()]
    }
}

fn too_large() -> String {
    "it makes too large an automaton".to_owned()
}

/// A nondeterministic automaton, built as in Thompson, "Regular Expression Search Algorithm" (1968).
struct Nfa {
    states: Vec<State>,
    steps: Counter<usize>,
    /// Where 0 is no value, one in a pattern is likely meant as a blank.
    has_zero: bool,
}

/// Each number is a state to go on to.
enum State {
    Accept,
    /// The set has each value plus 1, as a set cannot hold 0.
    Read(ValueSet, usize),
    Fork(Vec<usize>),
    AtStart(usize),
    AtEnd(usize),
}

const ACCEPT: usize = 0;

/// Which anchors hold between two cells.
#[derive(Clone, Copy, Default)]
struct Place {
    is_start: bool,
    is_end: bool,
}

impl Nfa {
    fn push(&mut self, state: State) -> Result<usize, String> {
        self.states.push(state);
        if self.states.len() > MOST_STATES { Err(too_large()) } else { Ok(self.states.len() - 1) }
    }

    /// Adds the states that match `pattern` and then go to `next`, and gives the first of them.
    fn add(&mut self, pattern: &Hir, next: usize) -> Result<usize, String> {
        match pattern.kind() {
            HirKind::Empty => self.push(State::Fork(vec![next])),
            HirKind::Literal(text) => text.0.iter().rev().try_fold(next, |next, byte| {
                let place =
                    SYMBOLS.iter().position(|symbol| symbol == byte).filter(|&place| place > 0 || self.has_zero);
                let place = place.ok_or_else(|| format!("`{}` in the pattern is not a value", byte.escape_ascii()))?;
                self.push(State::Read(ValueSet::of(place as u8 + 1), next))
            }),
            HirKind::Class(class) => {
                let values = (1..).zip(SYMBOLS).filter(|&(_, &symbol)| is_in(class, symbol));
                self.push(State::Read(values.map(|(value, _)| value).collect(), next))
            }
            HirKind::Look(Look::Start) => self.push(State::AtStart(next)),
            HirKind::Look(Look::End) => self.push(State::AtEnd(next)),
            HirKind::Look(_) => Err("a pattern has no words or lines to find the edges of".to_owned()),
            HirKind::Capture(group) => self.add(&group.sub, next),
            HirKind::Concat(parts) => parts.iter().rev().try_fold(next, |next, part| self.add(part, next)),
            HirKind::Alternation(choices) => {
                let firsts = choices.iter().map(|choice| self.add(choice, next)).collect::<Result<_, _>>()?;
                self.push(State::Fork(firsts))
            }
            HirKind::Repetition(repeat) => {
                let optional = match repeat.max {
                    Some(max) => (repeat.min..max).try_fold(next, |rest, _| {
                        let once = self.add(&repeat.sub, rest)?;
                        self.push(State::Fork(vec![once, next]))
                    })?,
                    None => {
                        let again = self.push(State::Fork(Vec::new()))?;
                        self.states[again] = State::Fork(vec![self.add(&repeat.sub, again)?, next]);
                        again
                    }
                };
                (0..repeat.min).try_fold(optional, |rest, _| self.add(&repeat.sub, rest))
            }
        }
    }

    /// The states that wait for a value or for the end, among all that `pending` leads to without a value.
    fn reach(&self, mut pending: Vec<usize>, place: Place) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        while let Some(state) = pending.pop() {
            self.steps.set(self.steps.get() + 1);
            if seen.insert(state) {
                match &self.states[state] {
                    State::Fork(targets) => pending.extend(targets),
                    State::AtStart(next) => pending.extend(place.is_start.then_some(next)),
                    State::AtEnd(next) => pending.extend(place.is_end.then_some(next)),
                    State::Accept | State::Read(..) => {}
                }
            }
        }
        seen.into_iter().filter(|&state| !matches!(self.states[state], State::Fork(_) | State::AtStart(_))).collect()
    }

    /// `None` if no match can go on with `value`, or if the work has passed its limit.
    fn after(&self, states: &[usize], value: u8) -> Option<Vec<usize>> {
        self.steps.set(self.steps.get() + states.len());
        if self.steps.get() > MOST_STEPS {
            return None;
        }
        let moved = states.iter().filter_map(|&state| match self.states[state] {
            State::Read(values, next) if values.contains(value + 1) => Some(next),
            _ => None,
        });
        Some(self.reach(moved.collect(), Place::default())).filter(|states| !states.is_empty())
    }

    fn accepts(&self, states: &[usize]) -> bool {
        self.reach(states.to_vec(), Place { is_start: false, is_end: true }).contains(&ACCEPT)
    }
}

fn is_in(class: &Class, symbol: u8) -> bool {
    match class {
        Class::Bytes(class) => class.iter().any(|range| (range.start()..=range.end()).contains(&symbol)),
        Class::Unicode(class) => class.iter().any(|range| (range.start()..=range.end()).contains(&symbol.into())),
    }
}

/// The places in `text` at which a match of `pattern` can end, if it begins at one of `starts`.
///
/// This is the predicate. It follows the pattern's meaning, and shares only the parser with the automaton.
fn match_ends(pattern: &Hir, text: &[u8], starts: BTreeSet<usize>) -> BTreeSet<usize> {
    if starts.is_empty() {
        return starts;
    }
    let advance = |length: usize, matches: &dyn Fn(usize) -> bool| {
        starts.iter().filter(|&&at| matches(at)).map(|at| at + length).collect()
    };
    match pattern.kind() {
        HirKind::Empty => starts,
        HirKind::Literal(word) => advance(word.0.len(), &|at| text[at..].starts_with(&word.0)),
        HirKind::Class(class) => advance(1, &|at| text.get(at).is_some_and(|&symbol| is_in(class, symbol))),
        // Lowering has refused every other assertion.
        HirKind::Look(anchor) => advance(0, &|at| at == if *anchor == Look::Start { 0 } else { text.len() }),
        HirKind::Capture(group) => match_ends(&group.sub, text, starts),
        HirKind::Concat(parts) => parts.iter().fold(starts, |places, part| match_ends(part, text, places)),
        HirKind::Alternation(choices) => {
            choices.iter().flat_map(|choice| match_ends(choice, text, starts.clone())).collect()
        }
        HirKind::Repetition(repeat) => {
            let mut ends = (0..repeat.min).fold(starts, |places, _| match_ends(&repeat.sub, text, places));
            let mut fresh = ends.clone();
            for _ in repeat.min..repeat.max.unwrap_or(u32::MAX) {
                fresh = match_ends(&repeat.sub, text, fresh);
                fresh.retain(|&end| ends.insert(end));
                if fresh.is_empty() {
                    break;
                }
            }
            ends
        }
    }
}
