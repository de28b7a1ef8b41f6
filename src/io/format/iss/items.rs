//! The items of a text, in their blocks.

use std::collections::HashMap;

use crate::rules::iss::{DEEPEST_NESTING, slot};

/// The names that no rule has: those of blocks, of the layout, and of a hint to the solver.
pub(super) const OWN_NAMES: [&str; 11] =
    ["Or", "And", "Replicate", "End", "Given", "Shape", "NoBoxes", "RegionSize", "Jigsaw", "Var", "SearchPriority"];
const BLOCKS: [&str; 3] = ["Or", "And", "Replicate"];
/// An `And` or a `Replicate` may lie inside each `Or`, and around them all.
const DEEPEST_BLOCKS: usize = 4 * DEEPEST_NESTING;

pub(super) struct Item<'a> {
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    /// The items inside a block.
    pub body: Vec<Item<'a>>,
}

impl<'a> Item<'a> {
    fn new(name: &'a str, arguments: Vec<&'a str>) -> Self {
        Self { name, arguments, body: Vec::new() }
    }
}

/// `text` starts with a dot, and has no white space.
pub(super) fn parse(text: &str) -> Result<Vec<Item<'_>>, String> {
    let mut open = vec![Item::new("", Vec::new())];
    for written in text.split('.').filter(|written| !written.is_empty()) {
        let mut words = written.split('~');
        let item = Item::new(words.next().filter(|name| !name.is_empty()).unwrap_or("Given"), words.collect());
        if BLOCKS.contains(&item.name) {
            open.push(item);
            if open.len() > DEEPEST_BLOCKS {
                return Err(format!("its blocks are nested more than the limit of {DEEPEST_BLOCKS} deep"));
            }
            continue;
        }
        let item = match (item.name, open.len()) {
            ("End", 1) => return Err("an `End` has no block to end".to_owned()),
            ("End", _) => open.pop().map_or(item, closed),
            _ => item,
        };
        open.last_mut().expect("the outermost block stays open").body.push(item);
    }
    match open.pop() {
        Some(outermost) if open.is_empty() => Ok(closed(outermost).body),
        block => Err(format!("a block `{}` has no `End`", block.map_or("", |block| block.name))),
    }
}

/// Except in an `Or`, an item replaces an earlier one of its name and place.
fn closed(mut block: Item<'_>) -> Item<'_> {
    if block.name == "Or" {
        return block;
    }
    let (mut body, mut places) = (Vec::new(), HashMap::new());
    for item in block.body.into_iter().flat_map(one_clue_each) {
        let place = slot(item.name, &item.arguments, |argument| argument.is_empty());
        let at = place.map(|(place, is_far)| *places.entry((item.name, place.to_vec(), is_far)).or_insert(body.len()));
        match at.and_then(|at| body.get_mut(at)) {
            Some(earlier) => *earlier = item,
            None => body.push(item),
        }
    }
    block.body = body;
    block
}

/// An item for each end of a line that has a clue, if this one is for both ends.
fn one_clue_each(item: Item<'_>) -> Vec<Item<'_>> {
    let has_two_ends = slot(item.name, &["", ""], |_| true).is_some_and(|(_, is_far)| is_far);
    match item.arguments[..] {
        [line, near, far] if has_two_ends => {
            let ends = [[line, near, ""], [line, "", far]].into_iter().filter(|ends| ends[1..] != ["", ""]);
            ends.map(|arguments| Item::new(item.name, arguments.into())).collect()
        }
        _ => vec![item],
    }
}
