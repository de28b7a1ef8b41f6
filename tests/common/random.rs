//! Seeded random puzzles: some with one solution, some with many, some with none.

use ninefold::generate::{Generator, Recipe};
use ninefold::{Cell, Diagonal, Grid, Puzzle, Regions, Relation, Rule, Rules, ValueSet};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

pub const JIGSAW_5: &str = "aaabbacabbcccdbecdddeeeed";
pub const JIGSAW_6: &str = "aaabbbaacbbdaccbddecccddeeeffdeeffff";

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn full_grid(regions: &Regions, extras: &[Rule], seed: u64) -> Option<Grid> {
    let mut recipe = Recipe::new(Rules::new(regions.clone(), extras.to_vec()).ok()?);
    recipe.clues = Some(recipe.rules.cells());
    Some(Generator::new(recipe, seed).unwrap().make(0).ok()?.solution)
}

/// Keeps `clues` cells of a solution, and now and then changes one.
fn dig(rules: std::sync::Arc<Rules>, solution: &Grid, clues: usize, rng: &mut ChaCha8Rng) -> Puzzle {
    let mut cells: Vec<_> = (0..rules.cells()).collect();
    cells.shuffle(rng);
    let puzzle =
        cells[..clues].iter().fold(Puzzle::empty(rules), |puzzle, &cell| puzzle.with_given(cell, solution[cell]));
    let change =
        |_| puzzle.clone().with_given(*cells.choose(rng).unwrap(), rng.random_range(1..=solution.side() as u8));
    let changed: Vec<_> = (0..6).map(change).collect();
    let quiet = changed.into_iter().find(|changed| changed.clashes().is_empty());
    quiet.filter(|_| rng.random_ratio(1, 3)).unwrap_or(puzzle)
}

pub fn classic(seed: u64, clues: std::ops::Range<usize>) -> Puzzle {
    let rng = &mut rng(seed);
    let solution = full_grid(&Regions::standard(9).unwrap(), &[], seed).unwrap();
    dig(Rules::classic(), &solution, rng.random_range(clues), rng)
}

/// A small puzzle on any regions, with up to three kinds of extra rule.
pub fn variant(seed: u64) -> Puzzle {
    let rng = &mut rng(seed);
    let layouts = [
        Regions::boxes(2, 2),
        Regions::boxes(2, 3),
        Regions::boxes(3, 2),
        Regions::none(4),
        Regions::none(5),
        Regions::jigsaw(JIGSAW_5.as_bytes()),
        Regions::jigsaw(JIGSAW_6.as_bytes()),
    ];
    let regions = layouts.choose(rng).unwrap().clone().unwrap();
    let diagonals = [Diagonal::Falling, Diagonal::Rising].map(|direction| Rule::Diagonal { direction });
    let global = [Rule::ANTI_KING, Rule::ANTI_KNIGHT, Rule::NON_CONSECUTIVE, Rule::DisjointGroups {}];
    let mut extras: Vec<_> = diagonals.into_iter().chain(global).filter(|_| rng.random_ratio(1, 8)).collect();
    let solution = full_grid(&regions, &extras, seed).unwrap_or_else(|| {
        extras.clear();
        full_grid(&regions, &[], seed).unwrap()
    });
    for _ in 0..rng.random_range(0..3) {
        let kind = rng.random_range(0..7);
        extras.extend((0..rng.random_range(1..12)).filter_map(|_| mark(kind, &solution, rng)));
    }
    let cells = regions.side().pow(2);
    let mut puzzle = dig(Rules::new(regions, extras).unwrap(), &solution, rng.random_range(cells / 4..cells / 2), rng);
    for _ in 0..rng.random_range(0..8usize).saturating_sub(4) {
        let cell = rng.random_range(0..cells);
        if puzzle.grid()[cell] == 0 {
            puzzle = puzzle.excluding(cell, ValueSet::of(rng.random_range(1..=4)));
        }
    }
    puzzle
}

/// A 6x6 with no givens, tiled with cages, on boxes or jigsaw pieces.
pub fn killer(seed: u64) -> Puzzle {
    let rng = &mut rng(seed);
    let regions =
        if seed.is_multiple_of(2) { Regions::boxes(2, 3) } else { Regions::jigsaw(JIGSAW_6.as_bytes()) }.unwrap();
    let solution = full_grid(&regions, &[], seed).unwrap();
    let mut cages: Vec<Vec<usize>> = Vec::new();
    for cell in 0..36 {
        let touches =
            |cage: &Vec<usize>| cage.iter().any(|&other| other + 6 == cell || other + 1 == cell && cell % 6 > 0);
        let open = cages.iter_mut().filter(|cage| {
            touches(cage) && cage.len() < 4 && cage.iter().all(|&other| solution[other] != solution[cell])
        });
        match open.last().filter(|_| rng.random_ratio(3, 4)) {
            Some(cage) => cage.push(cell),
            None => cages.push(vec![cell]),
        }
    }
    let rule = |cage: &Vec<usize>| Rule::Cage {
        cells: cage.iter().map(|&cell| Cell::at(cell, 6)).collect(),
        sum: Some(cage.iter().map(|&cell| u32::from(solution[cell])).sum()),
    };
    Puzzle::empty(Rules::new(regions, cages.iter().map(rule)).unwrap())
}

/// A rule of some kind that the solution obeys, along a random walk.
fn mark(kind: u8, solution: &Grid, rng: &mut ChaCha8Rng) -> Option<Rule> {
    let side = solution.side();
    let value = |cell: &Cell| solution[cell.index(side)];
    let mut cells = vec![Cell::at(rng.random_range(0..side * side), side)];
    for _ in 0..rng.random_range(1..6) {
        let (last, (down, right)) = (cells[cells.len() - 1], *[(0, 1), (1, 0), (0, -1), (-1, 0)].choose(rng)?);
        let next = Cell { row: last.row.wrapping_add_signed(down), column: last.column.wrapping_add_signed(right) };
        if usize::from(next.row.max(next.column)) < side && cells.iter().all(|cell| value(cell) != value(&next)) {
            cells.push(next);
        }
    }
    let (a, b, sum) = (value(&cells[0]), value(cells.get(1)?), cells.iter().map(value).sum::<u8>());
    let pair =
        |relation: Relation| relation.holds(a, b).then_some(Rule::Pair { cells: [cells[0], cells[1]], relation });
    match kind {
        0 => Some(Rule::Cage { cells, sum: rng.random_ratio(7, 8).then_some(sum.into()) }),
        1 => Some(if a % 2 == 1 { Rule::Odd { cell: cells[0] } } else { Rule::Even { cell: cells[0] } }),
        2 => cells.is_sorted_by_key(value).then_some(Rule::Thermometer { cells }),
        3 => (sum == 2 * a).then(|| Rule::Arrow { bulb: vec![cells[0]], shaft: cells[1..].to_vec() }),
        4 => pair(Relation::Difference(1)).or(pair(Relation::Ratio(2))),
        5 => pair(Relation::Sum(5)).or(pair(Relation::Sum(10))),
        _ => Some(Rule::Group { cells }),
    }
}

/// A minimal proper puzzle with a few general rules of each kind, each on cells that lie close together.
pub fn proper_with_general_rules(seed: u64, side: usize) -> Puzzle {
    let rng = &mut rng(seed);
    let regions = Regions::standard(side).unwrap();
    let solution = full_grid(&regions, &[], seed).unwrap();
    let rules = (0..side + 4).map(|kind| serde_json::from_value(general_rule(kind % 5, &solution, rng)).unwrap());
    let empty = Puzzle::empty(Rules::new(regions, Vec::from_iter(rules)).unwrap());
    let full = solution.entries().fold(empty, |puzzle, (cell, value)| puzzle.with_given(cell, value));
    ninefold::analysis::Analyst::new().minimize(&full).unwrap().puzzle
}

/// A general rule that the solution obeys, as JSON.
fn general_rule(kind: usize, solution: &Grid, rng: &mut ChaCha8Rng) -> serde_json::Value {
    use serde_json::json;
    let side = solution.side();
    let corner = rng.random_range(0..side - 1) * side + rng.random_range(0..side - 2);
    let mut block = [0, 1, 2, side, side + 1, side + 2].map(|offset| corner + offset);
    block.shuffle(rng);
    let mut indexes = block[..rng.random_range(2..=5)].to_vec();
    if kind == 3 && rng.random() {
        indexes.push(indexes[0]);
    }
    let cells = Vec::from_iter(indexes.iter().map(|&cell| Cell::at(cell, side)));
    let word = Vec::from_iter(indexes.iter().map(|&cell| solution[cell]));
    let other_word = |rng: &mut ChaCha8Rng| Vec::from_iter(word.iter().map(|_| rng.random_range(1..=side as u8)));
    match kind {
        0 => {
            let allowed = Vec::from_iter((0..30).map(|_| other_word(rng)).chain([word.clone()]));
            json!({ "type": "table", "cells": cells, "allowed": allowed })
        }
        1 => {
            let weights = Vec::from_iter(word.iter().map(|_| *[-1, 1, 1, 2].choose(rng).unwrap()));
            let total: i64 = weights.iter().zip(&word).map(|(weight, &value)| weight * i64::from(value)).sum();
            json!({ "type": "linear", "cells": cells, "weights": weights, "min": total - 1, "max": total + 1 })
        }
        2 => {
            let count = word.iter().filter(|value| word[..2].contains(value)).count();
            json!({ "type": "count", "cells": cells, "values": word[..2], "min": count, "max": count })
        }
        3 => {
            let classes = word.iter().zip(other_word(rng)).map(|(value, other)| format!("[{value}{other}1]"));
            json!({ "type": "regex", "cells": cells, "pattern": format!("{}|2.*3", String::from_iter(classes)) })
        }
        _ => {
            let true_list = [0, 1].map(|_| general_rule(rng.random_range(0..4), solution, rng));
            let other_list = [json!({ "type": "table", "cells": cells, "allowed": [other_word(rng)] })];
            json!({ "type": "any", "of": [other_list, true_list] })
        }
    }
}

/// A 4x4 with a long line on which some 4 has a 2 seventeen cells later. The automaton guesses which 4 that is, and a
/// deterministic one would be too large.
pub fn with_a_guessing_automaton() -> Puzzle {
    let any_value = |from: u32, to: u32| (1..=4).map(move |value| (from, value, to));
    let waiting = (1..17).flat_map(|state| any_value(state, state + 1));
    let transitions = any_value(0, 0).chain([(0, 4, 1), (17, 2, 18)]).chain(waiting).chain(any_value(18, 18));
    let cells = (0..35).map(|at| Cell::at(at % 16 * (at / 16 + 1) % 16, 4)).collect();
    let rule = ninefold::rules::Automaton::new(cells, vec![0], vec![18], transitions.collect());
    Puzzle::empty(Rules::new(Regions::standard(4).unwrap(), [rule.into()]).unwrap())
}
