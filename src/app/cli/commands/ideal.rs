//! `ideal`.

use super::export::one_of;
use crate::app::cli::Done;
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Each, Finding, Item};
use crate::backend::End;
use crate::backend::groebner::{MOST_COLUMNS, Reducer, count_zeros};
use crate::encode::ideal::{self, Form, PRIME, Polynomial, System};
use crate::io::format::table::{Value, counted};
use crate::puzzle::Puzzle;

#[derive(clap::Args)]
#[command(after_help = "Unknown r2c4 is a cell's value, and r2c4_7 is 1 if that value is 7.

Examples:
  ninefold ideal --form cell 12.............3
  ninefold ideal --form cell --basis 12.............3")]
pub(in crate::app::cli) struct Args {
    /// An unknown for each candidate, or one for each cell
    #[arg(long, value_parser = one_of(Form::NAMES), default_value = "boolean", value_name = "NAME")]
    form: Form,
    /// Print the reduced Gröbner basis, and count the solutions from it
    #[arg(long)]
    basis: bool,
    /// Keep unknowns for the givens, and for what they rule out
    #[arg(long)]
    whole: bool,
    /// Give up at a wider matrix than this, to bound the memory
    #[arg(long, default_value = MOST_COLUMNS, value_name = "N")]
    columns: usize,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

struct Generators {
    unknowns: Vec<String>,
    polynomials: Vec<String>,
    /// Known only of a basis.
    solutions: Option<usize>,
}

impl Args {
    pub fn run(self) -> Done {
        pipeline::run(&self.input, &self.common, || Each(|puzzle: &Puzzle| self.generators(puzzle)))
    }

    fn generators(&self, puzzle: &Puzzle) -> Result<Generators, End> {
        let meter = &mut self.common.budget().start();
        let system = System::new(puzzle.rules(), puzzle.givens(), self.form, !self.whole, meter)?;
        let basis =
            self.basis.then(|| Reducer::new(meter, true, self.columns).basis(&system.polynomials)).transpose()?;
        let unknowns = system.names();
        let write = |polynomial: &Polynomial| ideal::write(polynomial, &unknowns);
        let polynomials = basis.as_ref().unwrap_or(&system.polynomials).iter().map(write).collect();
        Ok(Generators { polynomials, solutions: basis.as_deref().map(count_zeros), unknowns })
    }
}

impl Finding for Result<Generators, End> {
    const COLUMNS: &[&str] = &["status", "prime", "unknowns", "polynomials", "count", "reason"];

    fn status(&self) -> (&'static str, bool) {
        match self {
            Ok(Generators { solutions: None, .. }) => ("system", true),
            Ok(_) => ("basis", true),
            Err(End::Refused(_)) => ("unsupported", false),
            Err(_) => ("unknown", false),
        }
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        out.extend(self.as_ref().map_or(self.status().0.to_owned(), |found| found.polynomials.join(", ")).bytes());
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        let Ok(Generators { unknowns, polynomials, solutions }) = self else { return item.draw(item.puzzle.grid()) };
        let lines: String = polynomials.iter().map(|polynomial| format!("{polynomial}\n")).collect();
        let count = solutions.map(|count| format!("; {}", counted(count, "standard monomial"))).unwrap_or_default();
        let (polynomials, unknowns) = (counted(polynomials.len(), "polynomial"), counted(unknowns.len(), "unknown"));
        format!("{lines}# {polynomials} in {unknowns}, modulo {PRIME}{count}\n")
    }

    fn fields(&self, _: &Item<'_>) -> Vec<Value> {
        let Ok(found) = self else { return Vec::new() };
        vec![Value::Count(PRIME), Value::json(&found.unknowns), Value::json(&found.polynomials), found.solutions.into()]
    }

    fn reason(&self, _: &Item<'_>) -> Option<String> {
        self.as_ref().err()?.reason()
    }
}
