//! `grade`: how hard each puzzle is.

use crate::analysis::Improper;
use crate::analysis::grade::{Grade, Grader, Level};
use crate::app::cli::Done;
use crate::app::cli::args::{Common, EachPuzzleArgs};
use crate::app::cli::pipeline::{self, Each, Finding, Item};
use crate::io::format::table::Value;
use crate::puzzle::Puzzle;
use crate::techniques::Repertoire;

#[derive(clap::Args)]
#[command(after_help = "A line is the rating and the level. A rating that is only a lower bound is written as 9.0+.

Examples:
  ninefold grade level4
  ninefold grade --techniques se121 --format csv puzzles.txt
  ninefold grade --keep puzzles.txt | ninefold convert --to csv")]
pub(in crate::app::cli) struct Args {
    /// The techniques that the rating uses: sukaku, se121 (Sudoku Explainer 1.2.1) or all
    #[arg(long, default_value = "sukaku", value_name = "SET")]
    techniques: Repertoire,
    #[command(flatten)]
    input: EachPuzzleArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self) -> Done {
        pipeline::run(&self.input, &self.common, || {
            let mut grader = Grader::new().with_repertoire(self.techniques).with_budget(self.common.budget());
            Each(move |puzzle: &Puzzle| grader.grade(puzzle))
        })
    }
}

fn rating(grade: &Grade) -> String {
    format!("{:.1}{}", grade.rating, if grade.rating_is_bound { "+" } else { "" })
}

/// What a puzzle needs, for each score from 1 to 5 of its techniques.
const TIERS: [&str; 5] =
    ["hidden singles in boxes", "singles", "intersections and subsets", "fish and wings", "more than fish and wings"];

fn in_words(grade: &Grade) -> String {
    let Level { level, givens, fewest_in_line, techniques, search } = &grade.level;
    let hardest = grade.hardest.map(|technique| format!(", for {technique}")).unwrap_or_default();
    let schemes: Vec<_> = grade.schemes.iter().map(ToString::to_string).collect();
    let lines = [
        format!("rating       {}{hardest}", rating(grade)),
        format!("level        {level}, {}", grade.level.name()),
        format!("  {} of 5 for {} givens", givens.score, givens.value),
        format!("  {} of 5 for {} in the emptiest line", fewest_in_line.score, fewest_in_line.value),
        format!("  {} of 5 for needing {}", techniques.score, TIERS[usize::from(techniques.score) - 1]),
        format!("  {} of 5 for a search of {:.1} guesses", search.score, search.value),
        format!("human score  {:.0}", grade.human_score),
        format!("schemes      {}", if schemes.is_empty() { "none".to_owned() } else { schemes.join(" ") }),
    ];
    lines.join("\n") + "\n"
}

impl Finding for Result<Grade, Improper> {
    const COLUMNS: &[&str] = &[
        "status",
        "rating",
        "rating_is_bound",
        "hardest",
        "level",
        "level_name",
        "factors",
        "schemes",
        "human_score",
        "scanning",
        "reason",
    ];

    fn status(&self) -> (&'static str, bool) {
        self.as_ref().map_or_else(|improper| (improper.status(), false), |_| ("graded", true))
    }

    fn line(&self, _: &Item<'_>, out: &mut Vec<u8>) {
        match self {
            Ok(grade) => out.extend(format!("{} {}", rating(grade), grade.level.level).bytes()),
            Err(improper) => out.extend(improper.status().bytes()),
        }
    }

    fn pretty(&self, item: &Item<'_>) -> String {
        item.draw(item.puzzle.grid()) + &self.as_ref().map(in_words).unwrap_or_default()
    }

    fn fields(&self, _: &Item<'_>) -> Vec<Value> {
        let Ok(Grade { rating, rating_is_bound, hardest, schemes, level, human_score, scanning }) = self else {
            return Vec::new();
        };
        let rated =
            [Value::Number(*rating), Value::Bool(*rating_is_bound), hardest.map(|technique| technique.name()).into()];
        let levelled =
            [Value::Count(level.level.into()), level.name().into(), Value::json(level), Value::json(schemes)];
        rated.into_iter().chain(levelled).chain([*human_score, *scanning].map(Value::Number)).collect()
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        super::improper::clashes(item.puzzle).or(self.as_ref().err().map(ToString::to_string))
    }
}
