//! Satisfiability: the puzzle as clauses, solved by varisat with conflict-driven clause learning (CDCL).

mod proof;
mod steps;
mod units;

use std::io;
use std::sync::Arc;

use varisat::{CnfFormula, ExtendFormula, ProofFormat, Solver};

pub(crate) use proof::{refute, verify};

use super::{Backend, End, Found, Method, Refusal, Run, Search, SpecError};
use crate::encode::cnf::{self, AtMostOne, Encoding, Style};
use crate::encode::{Unbuilt, Variables};
use crate::model::Givens;
use crate::puzzle::Rules;
use crate::util::budget::{Limit, Meter};
use steps::ConflictCounter;
use units::UnitPropagator;

pub(super) fn method() -> Method {
    Method::new("sat", "clauses solved by varisat, which learns from conflicts", |options| {
        let task = match (options.get("search")?, options.get("proof")?) {
            (true, false) => Task::Search,
            (true, true) => Task::Prove,
            (false, false) => Task::Propagate,
            (false, true) => return Err(SpecError::new("`sat` writes a proof only with search=true")),
        };
        let counts_conflicts = options.get("conflicts")?;
        if counts_conflicts && matches!(task, Task::Propagate) {
            return Err(SpecError::new("`sat` counts conflicts only with search=true"));
        }
        let encoding = options.choice("encoding", Encoding::NAMES)?;
        let style = Style { encoding, amo: options.choice("amo", AtMostOne::NAMES)? };
        Ok(Sat { style, simplify: options.get("simplify")?, task, counts_conflicts })
    })
    .with_choice(
        "encoding",
        Encoding::NAMES,
        "`extended` adds implied clauses to `minimal`, and `compact` says the same in fewer clauses",
    )
    .taking_any_board()
    .with_simplify()
    .with_option("search", &["true", "false"], "if it is false, give up unless unit propagation settles the grid")
    .with_option(
        "proof",
        &["false", "true"],
        "have varisat's checker verify each claim that there is no solution, or no other",
    )
    .with_choice(
        "amo",
        AtMostOne::NAMES,
        "how \"at most one\" is encoded, where `auto` is `pairwise`, or `product` if the encoding is `compact`",
    )
    .with_option("conflicts", &["false", "true"], "add the counter `conflicts`, which slows the search")
}

#[derive(Clone, Copy)]
enum Task {
    Search,
    Prove,
    Propagate,
}

#[derive(Clone, Copy)]
struct Sat {
    style: Style,
    simplify: bool,
    task: Task,
    counts_conflicts: bool,
}

impl Backend for Sat {
    fn prepare(&self, rules: &Arc<Rules>) -> Result<Box<dyn Search>, Refusal> {
        Ok(Box::new(SatSearch { options: *self, rules: rules.clone() }))
    }
}

struct SatSearch {
    options: Sat,
    rules: Arc<Rules>,
}

impl Search for SatSearch {
    fn run(&mut self, givens: &Givens, _seed: u64, meter: &mut Meter, found: Found<'_>) -> Run {
        let variables = Variables::new(&self.rules, givens, self.options.simplify);
        let counter = self.options.counts_conflicts.then(ConflictCounter::default);
        let conflicts = counter.as_ref().map(|counter| counter.conflicts.clone());
        let run = match self.options.task {
            Task::Search => self.encode_into(new_solver(meter, counter), &variables, meter, |mut solver, meter| {
                enumerate(&mut solver, &variables, meter, found).map(Run::new)
            }),
            Task::Prove => self.encode_into(CnfFormula::new(), &variables, meter, |formula, meter| {
                prove(formula, new_solver(meter, counter), &variables, meter, found)
            }),
            Task::Propagate => self.encode_into(UnitPropagator::default(), &variables, meter, |propagator, meter| {
                propagator.solve(&variables, self.rules.cells(), meter, found)
            }),
        };
        match (run, conflicts) {
            (Ok(run), Some(conflicts)) => run.counting("conflicts", conflicts.get()),
            (Ok(run), None) => run,
            (Err(unbuilt), _) => Run::new(unbuilt),
        }
    }
}

impl SatSearch {
    /// Puts the clauses into `formula`, and passes it to `solve`.
    fn encode_into<F: ExtendFormula>(
        &self,
        mut formula: F,
        variables: &Variables,
        meter: &mut Meter,
        solve: impl FnOnce(F, &mut Meter) -> Result<Run, Limit>,
    ) -> Result<Run, Unbuilt> {
        let size = cnf::encode(&self.rules, variables, self.options.style, &mut formula, meter)?;
        let run = solve(formula, meter).unwrap_or_else(Run::new);
        Ok(run.counting("variables", size.variables as u64).counting("clauses", size.clauses as u64))
    }
}

/// It writes a proof, which slows it, only if that is needed to count its conflicts or to stop it.
fn new_solver(meter: &Meter, counter: Option<ConflictCounter>) -> Solver<'static> {
    let mut solver = Solver::new();
    if let Some(counter) = counter {
        solver.write_proof(Tripwire { meter: meter.clone(), stream: counter }, ProofFormat::Varisat);
    } else if meter.must_interrupt() {
        solver.write_proof(Tripwire { meter: meter.clone(), stream: io::sink() }, ProofFormat::Varisat);
    }
    solver
}

/// Finds the solutions, and then proves that the formula has no model but those.
fn prove(
    mut formula: CnfFormula,
    mut solver: Solver<'_>,
    variables: &Variables,
    meter: &mut Meter,
    found: Found<'_>,
) -> Result<Run, Limit> {
    proof::load(&formula, meter, |clause| solver.add_clause(clause))?;
    let end = enumerate(&mut solver, variables, meter, &mut |grid| {
        formula.add_clause(&cnf::blocking_clause(variables, grid));
        found(grid)
    })?;
    if end != End::Exhausted {
        return Ok(Run::new(end));
    }
    Ok(refute(&formula, meter).map_or_else(Run::new, |proof| Run::new(end).counting("proof_bytes", proof.len() as u64)))
}

/// Finds solutions one by one, adding a blocking clause for each.
fn enumerate(solver: &mut Solver<'_>, variables: &Variables, meter: &Meter, found: Found<'_>) -> Result<End, Limit> {
    loop {
        meter.check()?;
        match solver.solve() {
            Ok(true) => {}
            Ok(false) => return Ok(End::Exhausted),
            Err(error) => return meter.check().map(|()| End::Crashed(format!("varisat: {error}"))),
        }
        let mut is_true = vec![false; variables.len()];
        for literal in solver.model().into_iter().flatten().filter(|literal| literal.index() < variables.len()) {
            is_true[literal.index()] = literal.is_positive();
        }
        let grid = variables.grid(|variable| is_true[variable]);
        if found(&grid).is_break() {
            return Ok(End::CallerStopped);
        }
        solver.add_clause(&cnf::blocking_clause(variables, &grid));
    }
}

/// A proof's stream that fails when the meter runs out, which is the only way to interrupt varisat.
/// Writing the proof slows it, so a supervised worker does without and is killed instead.
struct Tripwire<S> {
    meter: Meter,
    stream: S,
}

impl<W: io::Write> io::Write for Tripwire<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.meter.check().map_err(io::Error::other)?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

impl<R: io::Read> io::Read for Tripwire<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.meter.check().map_err(io::Error::other)?;
        self.stream.read(bytes)
    }
}
