//! The subcommands, one to a file.

mod advice;
mod audit;
mod backdoors;
mod backends;
mod candidates;
mod canon;
mod convert;
mod count;
mod datasets;
mod effort;
mod estimate;
mod experiment;
mod explain;
mod export;
mod fewest;
mod generate;
mod grade;
mod hunt;
mod ideal;
mod improper;
mod inquiry;
mod layout;
mod manual;
mod minimize;
mod play;
mod propagate;
mod prove;
mod redundant;
mod scan;
mod serve;
mod solutions;
mod solve;
mod spare_rules;
mod trace;
mod unavoidable;

use super::Done;
use crate::backend::Registry;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Solve puzzles, and prove them unique if asked
    Solve(solve::Args),
    /// Count the solutions of puzzles
    Count(count::Args),
    /// List the values that each cell has in some solution
    Candidates(candidates::Args),
    /// Show what a propagation scheme leaves, with no search
    Propagate(propagate::Args),
    /// Watch a search: its events as JSON lines, or its tree as DOT or a page
    Trace(trace::Args),
    /// List the clues that a puzzle does not need
    Redundant(redundant::Args),
    /// Remove clues until no more can go
    Minimize(minimize::Args),
    /// Print each puzzle's least equivalent form (minlex)
    Canon(canon::Args),
    /// Test a whole set: unique, minimal, and all different
    Audit(audit::Args),
    /// Search for puzzles with few clues, or with a high rating
    Hunt(hunt::Args),
    /// List every minimal puzzle with few clues that a grid holds
    Scan(scan::Args),
    /// List a grid's minimal unavoidable sets
    Unavoidable(unavoidable::Args),
    /// Prove the least number of clues for a size and a variant
    Fewest(fewest::Args),
    /// Find the fewest cells whose values let a scheme finish
    Backdoors(backdoors::Args),
    /// Say how hard puzzles are
    Grade(grade::Args),
    /// Give the next step from a player's position
    Hint(explain::HintArgs),
    /// Give every step to the solution, easiest first
    #[command(after_help = "Example:\n  ninefold explain --format pretty puzzle.sdk")]
    Explain(explain::PositionArgs),
    /// Make new puzzles
    Generate(generate::Args),
    /// Write puzzles in another format, as a picture, or as a booklet
    Convert(convert::Args),
    /// Write a puzzle as a model for other solvers: DIMACS, LP, MiniZinc or Graphviz
    Export(export::Args),
    /// Prove puzzles unique, with proofs that are verified and can be saved
    Prove(prove::Args),
    /// Print a puzzle's polynomials, or their Gröbner basis
    Ideal(ideal::Args),
    /// Check jigsaw layouts: sizes, connectedness, and whether they can be filled
    Layout(layout::Args),
    /// Time backends on suites, and plot the results
    #[command(subcommand, after_help = "Example:\n  ninefold experiment run quick")]
    Experiment(experiment::Command),
    /// List the solvers and their options
    Backends(backends::Args),
    /// List and download puzzle sets
    Datasets(datasets::Args),
    /// Play in the terminal
    Play(play::Args),
    /// Play in the browser, or work on a puzzle there
    Serve(serve::Args),
    /// Print a shell's completions
    Completions(manual::Completions),
    /// Print the man page, or write one for each command
    Man(manual::Man),
}

impl Command {
    pub fn run(self, registry: &Registry) -> Done {
        match self {
            Self::Solve(args) => args.run(registry),
            Self::Count(args) => args.run(registry),
            Self::Candidates(args) => args.run(registry),
            Self::Propagate(args) => args.run(registry),
            Self::Trace(args) => args.run(registry),
            Self::Redundant(args) => args.run(registry),
            Self::Minimize(args) => args.run(registry),
            Self::Canon(args) => args.run(),
            Self::Audit(args) => args.run(registry),
            Self::Hunt(args) => args.run(),
            Self::Scan(args) => args.run(),
            Self::Unavoidable(args) => args.run(),
            Self::Fewest(args) => args.run(),
            Self::Backdoors(args) => args.run(registry),
            Self::Grade(args) => args.run(),
            Self::Hint(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Generate(args) => args.run(registry),
            Self::Convert(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Prove(args) => args.run(registry),
            Self::Ideal(args) => args.run(),
            Self::Layout(args) => args.run(registry),
            Self::Experiment(command) => command.run(registry),
            Self::Backends(args) => args.run(registry),
            Self::Datasets(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Serve(args) => args.run(registry),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
