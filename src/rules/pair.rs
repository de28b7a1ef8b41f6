//! A relation between two cells: a Kropki dot, an X, a V, or any other.

use std::cmp::Ordering;

use rand::RngExt;
use serde_json::json;

use super::kit::Dot;
use super::kit::foreign::SudokuPad;
use super::kit::prelude::*;
use crate::util::text::quote;

const KROPKI: &str = "Kropki dot";
const XV: &str = "XV";
/// A released name, which every relation has that is not a dot or a sum.
const INEQUALITY: &str = "pair";
const V: Relation = Relation::Sum(5);
const X: Relation = Relation::Sum(10);
/// What a dot means when it has no number on it.
const PLAIN_DIFFERENCE: u8 = 1;
const PLAIN_RATIO: u8 = 2;

pub(super) const KIND: Kind = Kind {
    aliases: &[
        Alias::FpuzzlesShapes("difference", |shape| {
            between(Relation::Difference(shape.number()?.unwrap_or(PLAIN_DIFFERENCE)), shape)
        }),
        Alias::FpuzzlesShapes("ratio", |shape| between(Relation::Ratio(shape.number()?.unwrap_or(PLAIN_RATIO)), shape)),
        Alias::FpuzzlesShapes("xv", letter_from_fpuzzles),
        Alias::Iss("WhiteDot", |arguments| arguments.adjacent_pairs(Relation::Difference(PLAIN_DIFFERENCE))),
        Alias::Iss("BlackDot", |arguments| arguments.adjacent_pairs(Relation::Ratio(PLAIN_RATIO))),
        Alias::Iss("V", |arguments| arguments.adjacent_pairs(V)),
        Alias::Iss("X", |arguments| arguments.adjacent_pairs(X)),
        Alias::Iss("GreaterThan", greater_from_iss),
    ],
    samplers: &[
        (KROPKI, |solution, _| {
            every_mark(solution, [Relation::Difference(PLAIN_DIFFERENCE), Relation::Ratio(PLAIN_RATIO)])
        }),
        (XV, |solution, _| every_mark(solution, [V, X])),
        (INEQUALITY, sample_inequalities),
    ],
    examples: &[
        Rule::Pair { cells: [Cell { row: 1, column: 0 }, Cell { row: 0, column: 0 }], relation: Relation::Less },
        Rule::Pair { cells: [Cell { row: 0, column: 0 }, Cell { row: 2, column: 1 }], relation: Relation::Ratio(3) },
    ],
};

pub(super) struct Pair<'a> {
    pub cells: &'a [Cell; 2],
    pub relation: &'a Relation,
}

fn between(relation: Relation, shape: Shape) -> Result<Vec<Rule>, String> {
    Ok(vec![Rule::Pair { cells: shape.cells.try_into().map_err(|_| "it needs two cells")?, relation }])
}

fn letter_from_fpuzzles(shape: Shape) -> Result<Vec<Rule>, String> {
    match shape.value.as_str() {
        // The editor adds the mark before its letter is typed.
        "" => Ok(Vec::new()),
        "V" => between(V, shape),
        "X" => between(X, shape),
        other => Err(format!("{} is not X or V", quote(other))),
    }
}

fn greater_from_iss(arguments: &mut Arguments) -> Result<Vec<Rule>, String> {
    let mut rules = arguments.adjacent_pairs(Relation::Less)?;
    for rule in &mut rules {
        if let Rule::Pair { cells, .. } = rule {
            cells.reverse();
        }
    }
    Ok(rules)
}

/// Every two cells that share an edge, the earlier first.
pub(super) fn neighbouring_pairs(board: &Board) -> impl Iterator<Item = (Cell, Cell)> {
    board.grid_cells().flat_map(|a| board.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
}

/// Marks every two neighbours with the first of the relations that they have.
fn every_mark(solved: Solved, relations: [Relation; 2]) -> Vec<Rule> {
    let mark = |(a, b)| {
        let relation = relations.into_iter().find(|relation| relation.holds(solved.value(a), solved.value(b)))?;
        Some(Rule::Pair { cells: [a, b], relation })
    };
    neighbouring_pairs(solved.board).filter_map(mark).collect()
}

/// A sign between about a third of all neighbours.
fn sample_inequalities(solved: Solved, rng: &mut Rng) -> Vec<Rule> {
    let pairs =
        neighbouring_pairs(solved.board).filter(|&(a, b)| solved.value(a) != solved.value(b) && rng.random_ratio(1, 3));
    let rising = pairs.map(|(a, b)| if solved.value(a) < solved.value(b) { [a, b] } else { [b, a] });
    rising.map(|cells| Rule::Pair { cells, relation: Relation::Less }).collect()
}

/// The marks that setters know.
enum Mark {
    Dot {
        colour: Dot,
        number: Option<u8>,
    },
    Letter(char),
    /// It points at the smaller value.
    Inequality(char),
}

impl Pair<'_> {
    fn mark(&self) -> Option<Mark> {
        let dot = |colour, number: u8, plain| Mark::Dot { colour, number: (number != plain).then_some(number) };
        let [smaller, larger] = *self.cells;
        match *self.relation {
            Relation::Difference(gap) => Some(dot(Dot::White, gap, PLAIN_DIFFERENCE)),
            Relation::Ratio(factor) => Some(dot(Dot::Black, factor, PLAIN_RATIO)),
            V => Some(Mark::Letter('V')),
            X => Some(Mark::Letter('X')),
            Relation::Less if smaller.distance(larger) == 1 => {
                Some(Mark::Inequality(match smaller.row.cmp(&larger.row) {
                    Ordering::Less => '∧',
                    Ordering::Greater => '∨',
                    Ordering::Equal => {
                        if smaller < larger {
                            '<'
                        } else {
                            '>'
                        }
                    }
                }))
            }
            Relation::Different
            | Relation::Less
            | Relation::Sum(_)
            | Relation::NotDifference(_)
            | Relation::NotRatio(_)
            | Relation::NotSum(_) => None,
        }
    }
}

impl Definition for Pair<'_> {
    fn name(&self) -> &'static str {
        match self.relation {
            Relation::Difference(_) | Relation::Ratio(_) => KROPKI,
            Relation::Sum(_) => XV,
            _ => INEQUALITY,
        }
    }

    fn cells(&self, _: &Board) -> Vec<Cell> {
        self.cells.to_vec()
    }

    fn check(&self, check: &mut Check) {
        check.require(self.cells, |values| self.relation.holds(values[0], values[1]));
    }

    fn lower(&self, context: &Context) -> Lowered {
        let cells = context.distinct_indexes(self.cells)?;
        context.related([(cells[0], cells[1])], *self.relation)
    }

    fn explanation(&self, _: &Board) -> String {
        match self.mark() {
            Some(Mark::Dot { colour: Dot::White, .. }) => "Values at a white dot differ by 1, or by the number on it.",
            Some(Mark::Dot { colour: Dot::Black, .. }) => {
                "Values at a black dot are in the ratio 2, or the number on it."
            }
            Some(Mark::Letter(_)) => "Values at a V add up to 5, and at an X to 10.",
            Some(Mark::Inequality(_)) => "An inequality sign points at the smaller of its two values.",
            None => return format!("{}.", self.statement()),
        }
        .to_owned()
    }

    fn statement(&self) -> String {
        self.relation.in_words(self.cells[0], self.cells[1])
    }

    fn glyphs(&self, _: &Board) -> Vec<Glyph> {
        let cells = *self.cells;
        vec![match self.mark() {
            Some(Mark::Dot { colour, number }) => {
                Glyph::Dot { cells, colour, label: number.map(|number| number.to_string()) }
            }
            Some(Mark::Letter(sign) | Mark::Inequality(sign)) => Glyph::Sign { cells, sign },
            // The explanation spells it out.
            None => Glyph::Sign { cells, sign: '*' },
        }]
    }

    fn spelling(&self, context: &Context) -> Spelling {
        let [a, b] = *self.cells;
        // A mark in a block would upset the negative constraints of ISS, and its extra cells have other neighbours than ours.
        let is_plain = a.distance(b) == 1
            && context.is_outermost()
            && self.cells.iter().all(|&cell| context.board.is_in_grid(cell));
        let iss = |name, number: Option<u8>| (is_plain && number.is_none()).then(|| IssItem::new(name).cells(&[b, a]));
        let (key, value, iss) = match self.mark() {
            Some(Mark::Dot { colour: Dot::White, number }) => {
                ("difference", number.map(|gap| gap.to_string()), iss("WhiteDot", number))
            }
            Some(Mark::Dot { colour: Dot::Black, number }) => {
                ("ratio", number.map(|factor| factor.to_string()), iss("BlackDot", number))
            }
            Some(Mark::Letter(letter)) => {
                ("xv", Some(letter.to_string()), iss(if letter == 'X' { "X" } else { "V" }, None))
            }
            Some(Mark::Inequality(_)) => return Spelling::iss(iss("GreaterThan", None)),
            None => return Spelling::NONE,
        };
        let mut item = json!({ "cells": cell_names(self.cells) });
        if let Some(value) = value {
            item["value"] = value.into();
        }
        let sudokupad = if a.distance(b) == 1 {
            SudokuPad::AsFpuzzles
        } else {
            SudokuPad::Refused(format!("a mark between {a} and {b}, which share no edge"))
        };
        Spelling { sudokupad, ..Spelling::fpuzzles([FpuzzlesEntry::Item(key, item)]).and_iss(iss) }
    }

    fn moved(&self, motion: Motion, _: &Board) -> Vec<Rule> {
        vec![Rule::Pair { cells: self.cells.map(|cell| motion.cell(cell)), relation: *self.relation }]
    }
}
