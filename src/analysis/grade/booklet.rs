//! A graded puzzle in a booklet.

use std::time::Duration;

use super::{Grade, Grader};
use crate::analysis::Improper;
use crate::io::format::Entry;
use crate::io::format::picture::Booklet;
use crate::techniques::capitalised;
use crate::util::budget::Budget;

/// For a grader with no time limit of its own. A large grid is solved far sooner than it is rated.
const LONGEST_GRADING: Duration = Duration::from_secs(10);

impl Grader {
    /// Adds a puzzle to a booklet, with its answer and its grade. One that is not proved proper is added too, with the
    /// reason in place of an answer, and that reason is the error.
    pub fn add_to(&mut self, booklet: &mut Booklet, entry: Entry) -> Result<(), Improper> {
        let solution = self.analyst.only_solution(entry.puzzle());
        let grade = solution.as_ref().ok().map(|solution| {
            let budget = Budget { timeout: self.budget.timeout.or(Some(LONGEST_GRADING)), ..self.budget.clone() };
            let grade = self.grade_proper(entry.puzzle(), solution, &mut budget.start());
            grade.map_or_else(|limit| format!("Not graded, as {limit}."), |grade| grade.in_words())
        });
        let answer = solution.clone().map_err(|improper| match improper {
            Improper::Multiple => "This puzzle has more than one solution.".to_owned(),
            Improper::Unsolvable => "This puzzle has no solution.".to_owned(),
            other => format!("No answer was proved: {other}."),
        });
        booklet.add_with_grade(entry, answer, grade);
        solution.map(drop)
    }
}

impl Grade {
    /// Such as `Medium, rated 2.3.`
    fn in_words(&self) -> String {
        let bound = if self.rating_is_bound { "at least " } else { "" };
        format!("{}, rated {bound}{:.1}.", capitalised(self.level.name()), self.rating)
    }
}
