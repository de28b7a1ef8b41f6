//! The native half of the Python package. Results cross as JSON, and `ninefold/` gives them their types.

mod analysis;
mod experiment;
mod generate;
mod grids;
mod host;
mod listed;
mod plugins;
mod puzzle;
mod sets;
mod solutions;
mod solve;
mod writing;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::analysis::{
        ImproperPuzzle, backdoors, candidates, estimate, explain, grade, hint, minimize, propagate, redundant,
        redundant_rules,
    };
    #[pymodule_export]
    use crate::experiment::{experiment_puzzles, fill_order, read_records, run_experiment};
    #[pymodule_export]
    use crate::generate::generate;
    #[pymodule_export]
    use crate::grids::{fewest, scan, unavoidable};
    #[pymodule_export]
    use crate::host::command;
    #[pymodule_export]
    use crate::plugins::serve;
    #[pymodule_export]
    use crate::puzzle::{Puzzle, read, read_input};
    #[pymodule_export]
    use crate::sets::{audit, canon, hunt};
    #[pymodule_export]
    use crate::solutions::Solutions;
    #[pymodule_export]
    use crate::solve::{answer, solve_grids};
    #[pymodule_export]
    use crate::writing::{convert, export};
}
