//! The tests on other people's puzzles and on independently computed answers.
//!
//! They need `NINEFOLD_DATA`, with `reference/` and `formats/` beside that folder, or an outside
//! program, and show as ignored without it. That is decided at run time, so this program has its own `main`.

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod formats;
mod logic;
mod outside;
mod solving;
mod variants;

use std::collections::HashMap;
use std::path::PathBuf;

use libtest_mimic::{Arguments, Trial};

/// A test for each named function of a module.
macro_rules! tests {
    ($($module:ident: [$($test:ident),* $(,)?]),* $(,)?) => {
        [$($((concat!(stringify!($module), "::", stringify!($test)), $module::$test as fn()),)*)*]
    };
}

fn data(file: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("NINEFOLD_DATA").unwrap()).join(file)
}

/// The rows of a CSV or TSV file under the data folder, by column name.
fn table(file: &str) -> Vec<HashMap<String, String>> {
    let delimiter = if file.ends_with(".tsv") { b'\t' } else { b',' };
    let reader = csv::ReaderBuilder::new().delimiter(delimiter).quoting(delimiter == b',').from_path(data(file));
    let rows: Vec<_> = reader.unwrap().deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}

fn entries(file: &str) -> Vec<ninefold::format::Entry> {
    let reader = ninefold::format::Reader::new(std::fs::File::open(data(file)).unwrap(), Default::default());
    reader.map(|entry| entry.unwrap_or_else(|error| panic!("{file}: {error}"))).collect()
}

fn puzzles(file: &str) -> Vec<ninefold::Puzzle> {
    entries(file).into_iter().map(|entry| entry.into_puzzle()).collect()
}

fn main() {
    let tests = tests! {
        analysis: [
            schemes_match_the_reference,
            spare_clues_match_the_reference,
            royles_list_passes_its_audit_in_any_form,
            the_complete_list_has_seven_more_and_holds_our_finds,
            a_symmetric_solution_does_not_split_a_class,
            scans_find_the_listed_puzzles_of_a_grid_and_none_smaller,
        ],
        formats: [
            every_sample_gives_its_count_and_its_first_solution,
            every_sample_reads_back_from_every_format_that_takes_it,
            ids_grades_and_solutions_are_kept,
            variant_solutions_match_the_reference,
            jigsaw_layouts_match_their_labels,
            large_grids_are_read_and_the_giants_solved,
        ],
        logic: [
            the_cases_of_hodokus_library_pass,
            no_step_removes_a_true_candidate_in_the_graded_sets,
            ratings_match_the_published_ones,
            the_hardest_ratings_are_near_those_of_skfr,
            the_hardest_puzzles_are_rated_and_explained_without_trial,
            the_human_score_is_the_fit_and_predicts_unseen_puzzles,
            the_study_of_grades_scores_no_puzzle_that_was_fitted,
        ],
        solving: [
            solutions_match_the_reference,
            every_backend_gives_the_known_counts,
            the_other_backends_give_the_known_counts_where_they_finish,
            the_slower_methods_solve_the_easy_set,
            unit_propagation_is_as_strong_as_singles,
            many_solutions_are_all_counted,
            the_catalogue_matches_its_sources,
            a_set_is_fetched_verified_and_used,
        ],
        variants: [
            the_puzzles_of_iss_get_their_answers,
            the_links_of_f_puzzles_get_their_solutions,
            multi_grids_are_recognised_solved_and_explained,
            each_is_written_back_with_its_meaning,
            a_long_arrow_is_bounded_house_by_house,
        ],
    };
    let has_data = std::env::var_os("NINEFOLD_DATA").is_some_and(|folder| !folder.is_empty());
    let mut trials: Vec<_> = tests.into_iter().map(|test| trial(test, has_data)).collect();
    for (program, [test]) in [
        (formats::SOLO, tests! { formats: [every_kind_of_solo_id_is_unique_and_solo_takes_ours] }),
        (formats::SOLO, tests! { formats: [solo_opens_what_we_write_as_the_same_puzzle] }),
        ("pdftotext", tests! { formats: [a_booklet_has_each_puzzle_and_then_its_answer] }),
        ("cadical", tests! { outside: [cadical_solves_the_exported_clauses] }),
        ("cbc", tests! { outside: [cbc_solves_the_exported_programs] }),
        ("minizinc", tests! { outside: [minizinc_solves_the_exported_models] }),
        ("dot", tests! { outside: [graphviz_reads_the_exported_graphs] }),
        ("dot", tests! { outside: [graphviz_draws_the_traced_trees] }),
    ] {
        let is_installed = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .any(|folder| folder.join(program).is_file());
        trials.push(trial(test, is_installed));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn trial((name, test): (&str, fn()), can_run: bool) -> Trial {
    let run = move || {
        test();
        Ok(())
    };
    Trial::test(name, run).with_ignored_flag(!can_run)
}
