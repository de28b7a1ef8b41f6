//! From the items of a text to its givens and its rules.

use super::items::Item;
use super::layout;
use crate::constraint::Relation;
use crate::io::format::draft::{Draft, quote};
use crate::model::{Cell, Grid};
use crate::rules::foreign::Alias;
use crate::rules::iss::{Arguments, Geometry, bits};
use crate::rules::{Any, Rule, Values};
use crate::util::bits::ValueSet;

/// The most items and arguments that are read, counting each copy that a `Replicate` makes.
const MOST_WORDS: usize = 2_000_000;
/// Each negative constraint, with the marks that lift it.
const STRICT: [(&str, [&str; 2]); 2] = [("StrictKropki", ["WhiteDot", "BlackDot"]), ("StrictXV", ["X", "V"])];

/// What the items that all hold together say.
#[derive(Default)]
struct Said {
    givens: Vec<(Cell, Vec<u8>)>,
    rules: Vec<Rule>,
}

/// Where an item stands.
#[derive(Clone, Copy, Default)]
struct Place {
    shift: (isize, isize),
    is_in_a_block: bool,
    is_in_an_or: bool,
}

struct Reading<'a> {
    geometry: &'a Geometry,
    outermost: &'a [Item<'a>],
    words: usize,
}

pub(super) fn read(items: &[Item]) -> Result<Draft, String> {
    let (geometry, mut said) = (layout::geometry(items)?, Said::default());
    let mut reading = Reading { geometry: &geometry, outermost: items, words: 0 };
    items.iter().try_for_each(|item| reading.add(item, Place::default(), &mut said))?;
    let regions = geometry.board.regions();
    said.rules.extend(
        geometry
            .pieces
            .iter()
            .filter(|cells| !regions.contains(cells))
            .map(|cells| Rule::Group { cells: cells.clone() }),
    );
    // With no dot to give way to, the two bans say the same, and more formats have the other.
    if !said
        .rules
        .iter()
        .any(|rule| matches!(rule, Rule::Pair { relation: Relation::Difference(_) | Relation::Ratio(_), .. }))
    {
        said.rules
            .iter_mut()
            .filter(|rule| matches!(rule, Rule::AntiConsecutive(_)))
            .for_each(|rule| *rule = Rule::NON_CONSECUTIVE);
    }
    Ok(said.into_draft(geometry))
}

impl Said {
    /// A cell's first single value is its given, and all else that is said of it are pencil marks.
    fn into_draft(mut self, Geometry { board, .. }: Geometry) -> Draft {
        let (side, every) = (board.side(), ValueSet::up_to(board.value_count()));
        let (mut grid, mut allowed) = (Grid::blank(side), vec![every; side * side]);
        for (cell, values) in self.givens {
            let (cell, numbers) =
                (cell.index(side), values.into_iter().filter_map(|value| board.number(value)).collect::<ValueSet>());
            match numbers.single() {
                Some(number) if grid[cell] == 0 || grid[cell] == number => grid.set(cell, number),
                _ => allowed[cell] = allowed[cell] & numbers,
            }
        }
        // A range that is wider only for the sake of extra cells leaves the grid its own totals, once that is a rule.
        let in_grid = || board.grid_cells().map(|cell| cell.index(side));
        let blanks = in_grid().filter(|&cell| grid[cell] == 0);
        let used = blanks
            .map(|cell| allowed[cell])
            .reduce(|a, b| a | b)
            .map_or(every, |used| used | in_grid().map(|cell| grid[cell]).collect());
        if used != every && !board.is_ordinary() {
            in_grid().for_each(|cell| allowed[cell] = allowed[cell] | every.without(used));
            self.rules.insert(
                0,
                Values::new(board.grid_cells().collect(), used.iter().map(|number| board.value(number)).collect())
                    .into(),
            );
        }
        let marks = allowed.into_iter().enumerate().filter(|&(_, numbers)| numbers != every).collect();
        Draft { marks, extras: self.rules, ..Draft::on_board(board, grid) }
    }

    fn into_rules(self) -> Vec<Rule> {
        self.givens.into_iter().map(|(cell, values)| Values::new(vec![cell], values).into()).chain(self.rules).collect()
    }
}

impl Reading<'_> {
    fn add(&mut self, item: &Item, place: Place, said: &mut Said) -> Result<(), String> {
        self.words += 1 + item.arguments.iter().map(|argument| 1 + argument.len() / 4).sum::<usize>();
        if self.words > MOST_WORDS {
            return Err(format!("with its copies, it has more than the limit of {MOST_WORDS} items and arguments"));
        }
        let inside = Place { is_in_a_block: true, ..place };
        match item.name {
            "And" => item.body.iter().try_for_each(|item| self.add(item, inside, said)),
            "Or" => {
                let mut branches = Vec::new();
                for item in &item.body {
                    let mut branch = Said::default();
                    self.add(item, Place { is_in_an_or: true, ..inside }, &mut branch)?;
                    branches.push(branch.into_rules());
                }
                said.rules.push(Any::new(branches).into());
                Ok(())
            }
            "Replicate" => {
                for (down, right) in self.offsets(item).map_err(|problem| format!("`Replicate`: {problem}"))? {
                    let moved = Place { shift: (place.shift.0 + down, place.shift.1 + right), ..inside };
                    item.body.iter().try_for_each(|item| self.add(item, moved, said))?;
                }
                Ok(())
            }
            name => self.add_plain(item, place, said).map_err(|problem| format!("{}: {problem}", quote(name))),
        }
    }

    /// The rows and columns from the origin to each cell whose bit is set.
    fn offsets(&self, item: &Item) -> Result<Vec<(isize, isize)>, String> {
        let mut arguments = Arguments { rest: &item.arguments, geometry: self.geometry, shift: (0, 0) };
        let (targets, origin) = (bits(arguments.text())?, Some(arguments.text()).filter(|name| !name.is_empty()));
        let (group, row, column) = self.geometry.position(self.geometry.cell(origin.unwrap_or("R1C1"))?);
        let offset = |(after, _): (usize, _)| {
            let target = group
                .cells
                .get(row as usize * group.columns + column as usize + after)
                .ok_or("a copy falls outside its grid")?;
            let (_, to_row, to_column) = self.geometry.position(*target);
            Ok((to_row - row, to_column - column))
        };
        targets.into_iter().enumerate().filter(|&(_, is_set)| is_set).map(offset).collect()
    }

    fn add_plain(&self, item: &Item, place: Place, said: &mut Said) -> Result<(), String> {
        let mut arguments = Arguments { rest: &item.arguments, geometry: self.geometry, shift: place.shift };
        let is_layout = layout::NAMES.contains(&item.name);
        if place.is_in_a_block
            && (is_layout
                || ["ChaosConstruction", "Doppelganger"].contains(&item.name)
                || item.name.starts_with("Strict"))
        {
            return Err("it cannot be inside a block".to_owned());
        } else if is_layout || item.name == "SearchPriority" {
            return Ok(());
        } else if item.name == "Given" {
            return item
                .arguments
                .iter()
                .try_for_each(|given| self.given(given, &arguments).map(|given| said.givens.push(given)));
        }
        let upsets = |&&(ban, marks): &&(&str, [&str; 2])| {
            place.is_in_an_or && marks.contains(&item.name) && self.outermost.iter().any(|other| other.name == ban)
        };
        if let Some((ban, _)) = STRICT.iter().find(upsets) {
            return Err(format!("inside an `Or`, it leaves `{ban}` with no meaning"));
        }
        let read = Rule::aliases().find_map(|alias| {
            if let Alias::Iss(name, read) = alias { (*name == item.name).then_some(read) } else { None }
        });
        said.rules.extend(read.ok_or("ISS has no such constraint, as far as this release knows")?(&mut arguments)?);
        match arguments.rest.iter().find(|argument| !argument.is_empty()) {
            Some(argument) => Err(format!("{} is one argument too many", quote(argument))),
            None => Ok(()),
        }
    }

    /// A cell and its values, joined by `_`.
    fn given(&self, text: &str, arguments: &Arguments) -> Result<(Cell, Vec<u8>), String> {
        let (mut words, values) = (text.split('_'), self.geometry.board.values());
        let cell = arguments.cell_named(words.next().unwrap_or_default())?;
        let value = |word: &str| {
            let value = word.parse().ok().filter(|value| values.contains(value));
            value.ok_or_else(|| {
                format!("in {}, the values run from {} to {}", quote(text), values.start(), values.end())
            })
        };
        Ok((cell, words.filter(|word| !word.is_empty()).map(value).collect::<Result<_, _>>()?))
    }
}
