//! Integer programming: the 0/1 program through good_lp, solved by microlp's branch and bound.

use std::sync::Arc;

use good_lp::solvers::WithTimeLimit;
use good_lp::{Expression, ProblemVariables, ResolutionError, Solution, SolverModel, microlp, variable};

use super::{Backend, End, Found, Method, Refusal, Run, Search};
use crate::encode::Variables;
use crate::encode::ilp::{self, Model, Row};
use crate::model::{Givens, Grid};
use crate::puzzle::Rules;
use crate::util::budget::Meter;

pub(super) fn method() -> Method {
    Method::new("ilp", "a 0/1 linear program through good_lp, solved by microlp", |options| {
        Ok(Ilp { simplify: options.get("simplify")?, search: options.get("search")? })
    })
    .with_alias("lp")
    .taking_any_board()
    .with_simplify()
    .with_option(
        "search",
        &["true", "false"],
        "if it is false, give up unless the linear relaxation settles the puzzle",
    )
}

/// An empty 64x64 has a million. With its copies and its factors, a larger program takes gigabytes.
const MOST_TERMS: usize = 2_000_000;
/// How far from 0 or 1 a value of the relaxation may be, and still count as whole.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy)]
struct Ilp {
    simplify: bool,
    search: bool,
}

impl Backend for Ilp {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        Ok(Box::new(IlpSearch { options: *self, rules: rules.clone() }))
    }
}

struct IlpSearch {
    options: Ilp,
    rules: Arc<Rules>,
}

impl Search for IlpSearch {
    fn run(&mut self, givens: &Givens, _seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        let variables = Variables::new(&self.rules, givens, self.options.simplify);
        let model = match ilp::encode(&self.rules, &variables, MOST_TERMS, meter) {
            Ok(model) => model,
            Err(unbuilt) => return Run::new(unbuilt),
        };
        let mut program = Program { variables, model, solves: 0 };
        let (Ok(end) | Err(end)) =
            if self.options.search { program.enumerate(meter, found) } else { program.relax(meter, found) };
        let settled = match end {
            End::Exhausted | End::CallerStopped | End::GaveUp if !self.options.search => Some(end != End::GaveUp),
            _ => None,
        };
        let run = Run::new(end)
            .counting("variables", program.model.variable_count as u64)
            .counting("rows", program.model.rows.len() as u64)
            .counting("programs", program.solves);
        settled.into_iter().fold(run, |run, settled| run.counting("settled", settled.into()))
    }
}

struct Program {
    variables: Variables,
    model: Model,
    solves: u64,
}

/// The kind of point that is wanted.
enum Aim<'a> {
    Whole,
    /// Fractions are allowed, and the sum of these variables is least.
    Relaxed {
        least: &'a [usize],
    },
}

/// The solutions with some variables fixed, of which one is known.
struct Part {
    fixed: Vec<(usize, bool)>,
    known: Grid,
}

impl Program {
    /// Looks for a second solution in each part, with a no-good cut against the known one, and splits the part on a
    /// variable in which the two differ. One program with a cut for every solution would grow slower with each.
    fn enumerate(&mut self, meter: &Meter, found: Found<'_>) -> Result<End, End> {
        let fixed: Vec<_> = self.variables.decided().collect();
        let Some(known) = self.solve(&fixed, None, meter)? else { return Ok(End::Exhausted) };
        if found(&known).is_break() {
            return Ok(End::CallerStopped);
        }
        let mut parts = vec![Part { fixed, known }];
        while let Some(Part { fixed, known }) = parts.pop() {
            let chosen: Vec<_> = self.variables.chosen_in(&known).collect();
            let cut = Row::at_most(chosen.len() as i64 - 1, chosen.iter().copied());
            let Some(other) = self.solve(&fixed, Some(&cut), meter)? else { continue };
            let differing = self.variables.chosen_in(&other).find(|variable| !chosen.contains(variable));
            let split = differing.ok_or_else(|| End::Wrong("microlp gave one solution twice".to_owned()))?;
            if found(&other).is_break() {
                return Ok(End::CallerStopped);
            }
            for (value, known) in [(false, known), (true, other)] {
                parts.push(Part { fixed: fixed.iter().copied().chain([(split, value)]).collect(), known });
            }
        }
        Ok(End::Exhausted)
    }

    /// Settles the puzzle if the relaxation is empty or one whole point. A whole vertex alone would
    /// be the simplex method's luck, so a second program goes as far from it as the rows allow.
    fn relax(&mut self, meter: &Meter, found: Found<'_>) -> Result<End, End> {
        let fixed: Vec<_> = self.variables.decided().collect();
        let Some(vertex) = self.point(&fixed, None, Aim::Relaxed { least: &[] }, meter)? else {
            return Ok(End::Exhausted);
        };
        if vertex.iter().any(|value| (value - value.round()).abs() > TOLERANCE) {
            return Ok(End::GaveUp);
        }
        let grid = self.variables.grid(|variable| vertex[variable] > 0.5);
        let chosen: Vec<_> = self.variables.chosen_in(&grid).collect();
        let farthest = self.point(&fixed, None, Aim::Relaxed { least: &chosen }, meter)?;
        let farthest = farthest.ok_or_else(|| End::Crashed("microlp lost a point that it had found".to_owned()))?;
        if chosen.iter().any(|&variable| farthest[variable] < 1.0 - TOLERANCE) {
            return Ok(End::GaveUp);
        }
        Ok(Ok(found(&grid)).into())
    }

    fn solve(&mut self, fixed: &[(usize, bool)], cut: Option<&Row>, meter: &Meter) -> Result<Option<Grid>, End> {
        let point = self.point(fixed, cut, Aim::Whole, meter)?;
        Ok(point.map(|point| self.variables.grid(|variable| point[variable] > 0.5)))
    }

    /// A value for each of the cells' variables, if the rows allow any.
    fn point(
        &mut self,
        fixed: &[(usize, bool)],
        cut: Option<&Row>,
        aim: Aim<'_>,
        meter: &Meter,
    ) -> Result<Option<Vec<f64>>, End> {
        meter.check()?;
        if self.model.rows.iter().chain(cut).any(Row::is_absurd) {
            return Ok(None);
        }
        self.solves += 1;
        let mut bounds = vec![(0, 1); self.variables.len()];
        fixed.iter().for_each(|&(variable, value)| bounds[variable] = (value.into(), value.into()));
        let mut problem = ProblemVariables::new();
        let (kind, least) = match aim {
            Aim::Whole => (variable().integer(), &[][..]),
            Aim::Relaxed { least } => (variable(), least),
        };
        let of_cells = bounds.into_iter().map(|(low, high): (u8, u8)| kind.clone().min(low).max(high));
        // The auxiliary variables may be fractions, so that the search branches only on the cells.
        let auxiliary = (self.variables.len()..self.model.variable_count).map(|_| variable().min(0).max(1));
        let columns: Vec<_> = of_cells.chain(auxiliary).map(|definition| problem.add(definition)).collect();
        let objective: Expression = least.iter().map(|&variable| columns[variable]).sum();
        let mut model = problem.minimise(objective).using(microlp);
        for row in self.model.rows.iter().chain(cut).filter(|row| !row.terms.is_empty()) {
            let mut sum = Expression::with_capacity(row.terms.len());
            row.terms.iter().for_each(|&(variable, weight)| sum.add_mul(weight as f64, columns[variable]));
            model.add_constraint(if row.is_equation { sum.eq(row.bound as f64) } else { sum.leq(row.bound as f64) });
        }
        if let Some(remaining) = meter.remaining() {
            model = model.with_time_limit(remaining.as_secs_f64());
        }
        match model.solve() {
            Ok(solution) => {
                Ok(Some(columns[..self.variables.len()].iter().map(|&column| solution.value(column)).collect()))
            }
            Err(ResolutionError::Infeasible) => Ok(None),
            // The time limit arrives as an error like any other.
            Err(error) => Err(meter.check().map_or_else(End::from, |()| End::Crashed(format!("microlp: {error}")))),
        }
    }
}
