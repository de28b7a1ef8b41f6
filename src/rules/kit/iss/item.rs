//! The items of ISS text that a rule is written as.

use std::collections::HashSet;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::SIX_BITS;
use crate::model::Cell;
use crate::rules::{Context, Rule};

/// A name and its arguments, such as `.Cage~10~R1C1~R1C2`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct IssItem {
    pub name: &'static str,
    pub arguments: Vec<IssArgument>,
}

/// Only the writer knows what extra cells are called.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum IssArgument {
    Text(String),
    Cell(Cell),
    /// A cell, and the values that it may hold.
    Given(Cell, Vec<u8>),
    /// The cell that labels the region of this one.
    Label(Cell),
    /// The prefix of the group of just these extra cells.
    Group(Vec<Cell>),
}

impl IssItem {
    pub fn new(name: &'static str) -> Self {
        Self { name, arguments: Vec::new() }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = IssArgument>) -> Self {
        self.arguments.extend(arguments);
        self
    }

    pub fn text(self, text: impl ToString) -> Self {
        self.with([IssArgument::Text(text.to_string())])
    }

    pub fn cells(self, cells: &[Cell]) -> Self {
        self.with(cells.iter().copied().map(IssArgument::Cell))
    }

    /// Lists of cells, with `-` between them.
    pub fn segments<L: AsRef<[Cell]>>(self, segments: &[L], argument: fn(Cell) -> IssArgument) -> Self {
        segments.iter().enumerate().fold(self, |item, (at, cells)| {
            (if at > 0 { item.text("-") } else { item }).with(cells.as_ref().iter().copied().map(argument))
        })
    }

    /// The name that a setter has given a table or an automaton.
    pub fn named(self, name: Option<&str>) -> Self {
        self.text(format!("_{}", utf8_percent_encode(name.unwrap_or_default(), NON_ALPHANUMERIC)))
    }

    /// For a rule of the whole grid, which ISS takes only outside its blocks.
    pub fn unless_nested(self, context: &Context) -> Option<Self> {
        context.is_outermost().then_some(self)
    }
}

pub(in crate::rules) fn written_bits(bits: &[bool]) -> String {
    let symbol = |six: &[bool]| SIX_BITS[six.iter().rev().fold(0, |number, &bit| number << 1 | usize::from(bit))];
    bits.chunks(6).map(symbol).map(char::from).collect::<String>().trim_end_matches('A').to_owned()
}

/// The place that an item takes in its block, if ISS lets a later item with the same name and place replace it. A clue
/// for both ends of a line has been split in two.
pub(crate) fn slot<'a, T>(name: &str, arguments: &'a [T], is_empty: fn(&T) -> bool) -> Option<(&'a [T], bool)> {
    match name {
        "Quad" | "Var" => Some((arguments.get(..1)?, false)),
        "LittleKiller" | "Sandwich" => Some((arguments.get(1..2)?, false)),
        "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank" => {
            Some((arguments.get(..1)?, is_empty(arguments.get(1)?)))
        }
        "FullRankTies" | "RegionSize" => Some((&[], false)),
        _ => None,
    }
}

/// The items for a list of rules, in its context. A rule that ISS has no name for is written as the general rules that
/// say the same. The error is the name of a rule that cannot be written at all.
pub(crate) fn items_of(rules: &[Rule], context: &Context) -> Result<Vec<IssItem>, &'static str> {
    let (mut items, mut stated, mut taken) = (Vec::new(), HashSet::new(), HashSet::new());
    for rule in rules {
        let restated = || {
            let general: Option<Vec<_>> =
                rule.restated(context)?.iter().map(|rule| rule.spelling(context).iss).collect();
            general.map(|items| items.concat())
        };
        let own = rule.spelling(context).iss.or_else(restated).ok_or(rule.name())?;
        let [item] = &own[..] else {
            items.extend(own);
            continue;
        };
        let place = slot(item.name, &item.arguments, |argument| *argument == IssArgument::Text(String::new()));
        let is_taken = place.is_some_and(|(place, is_far)| !taken.insert((item.name, place.to_vec(), is_far)));
        // Two bans may be one item together. In a block of its own, an item replaces no other.
        if stated.insert(item.clone()) {
            items.extend(if is_taken { vec![IssItem::new("And"), item.clone(), IssItem::new("End")] } else { own });
        }
    }
    Ok(items)
}
