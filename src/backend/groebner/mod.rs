//! Gröbner bases: the solutions are read off the reduced basis of the puzzle's ideal.
//!
//! The basis comes from F4: Faugère, "A New Efficient Algorithm for Computing Gröbner Bases (F4)" (1999).

mod roots;
mod watched;

use std::ops::ControlFlow;
use std::sync::Arc;

use groebner::standard_monomials;

pub(crate) use watched::Reducer;

use super::{Backend, End, Found, Method, Refusal, Run, Search};
use crate::encode::ideal::{Form, Polynomial, System};
use crate::model::Givens;
use crate::puzzle::Rules;
use crate::util::budget::Meter;
use roots::root;

/// The default of the `columns` option.
pub(crate) const MOST_COLUMNS: &str = "300000";

pub(super) fn method() -> Method {
    Method::new("groebner", "the reduced Gröbner basis of a polynomial ideal, by F4", |options| {
        Ok(Groebner {
            form: options.choice("form", Form::NAMES)?,
            simplify: options.get("simplify")?,
            substitute: options.get("substitute")?,
            columns: options.get("columns")?,
        })
    })
    .with_choice("form", Form::NAMES, "use an unknown for each candidate, or one for each cell")
    .with_simplify()
    .with_option(
        "substitute",
        &["true", "false"],
        "before F4 runs, substitute a for x wherever there is a polynomial x - a",
    )
    .with_option(
        "columns",
        &[MOST_COLUMNS, "20000"],
        "give up at a matrix with more columns than this, which bounds the memory",
    )
}

#[derive(Clone, Copy)]
struct Groebner {
    form: Form,
    simplify: bool,
    substitute: bool,
    columns: usize,
}

impl Backend for Groebner {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        Ok(Box::new(IdealSearch { options: *self, rules: rules.clone() }))
    }
}

struct IdealSearch {
    options: Groebner,
    rules: Arc<Rules>,
}

impl Search for IdealSearch {
    fn run(&mut self, givens: &Givens, _seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        let Groebner { form, simplify, substitute, columns } = self.options;
        let system = match System::new(&self.rules, givens, form, simplify, meter) {
            Ok(system) => system,
            Err(unbuilt) => return Run::new(unbuilt),
        };
        let mut reducer = Reducer::new(meter, substitute, columns);
        let run = reducer.basis(&system.polynomials).map_or_else(Run::new, |basis| {
            let (size, count) = (basis.len() as u64, count_zeros(&basis));
            let end = read_off(&system, basis, &mut reducer, found).map_or_else(|end| end, |flow| Ok(flow).into());
            Run::new(end).counting("basis", size).counting("standard_monomials", count as u64)
        });
        run.counting("unknowns", system.unknowns() as u64)
            .counting("polynomials", system.polynomials.len() as u64)
            .counting("matrices", reducer.matrices)
            .counting("columns", reducer.widest as u64)
    }
}

/// The ideal is radical, so its zeros are as many as its standard monomials: those that no leading term of the basis
/// divides. An empty basis has no unknowns, and its one zero is the full grid that was given.
pub(crate) fn count_zeros(basis: &[Polynomial]) -> usize {
    standard_monomials(basis).map_or(1, |monomials| monomials.len())
}

/// Passes each zero to `found`. If there is just one, the basis is x - a for each unknown. If there are more, it takes
/// an unknown that has no such polynomial, and recurs with x - a added for each value that the unknown may have.
fn read_off(
    system: &System,
    basis: Vec<Polynomial>,
    reducer: &mut Reducer,
    found: Found<'_>,
) -> Result<ControlFlow<()>, End> {
    if basis.iter().any(Polynomial::is_constant) {
        return Ok(ControlFlow::Continue(()));
    }
    let mut zero = vec![None; system.unknowns()];
    basis.iter().filter_map(root).for_each(|(unknown, value)| zero[unknown] = Some(value));
    let Some(open) = zero.iter().rposition(Option::is_none) else {
        return Ok(found(&system.grid(&zero.into_iter().flatten().collect::<Vec<_>>())));
    };
    for case in system.cases(open) {
        let part = reducer.basis(basis.iter().chain([&case]))?;
        if read_off(system, part, reducer, found)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}
