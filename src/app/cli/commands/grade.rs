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
#[command(
    after_help = "A line is the rating and the level. A rating that is only a lower bound, because the techniques or the time
ran out, is written as 9.0+.

Examples:
  ninefold grade level4
  ninefold grade --techniques se121 --format csv puzzles.txt
  ninefold grade --keep puzzles.txt | ninefold convert --to csv"
)]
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
    let figure = |rating: Option<f64>| rating.map_or("not reached".to_owned(), |rating| format!("{rating:.1}"));
    let lines = [
        format!("rating       {}{hardest}", rating(grade)),
        format!("  {} up to the first placement", figure(grade.rating_to_first_placement)),
        format!("  {} for the first step", figure(grade.rating_of_first_step)),
        format!("trial depth  {}", grade.trial_depth.map_or("2 or more".to_owned(), |depth| depth.to_string())),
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
        "rating_to_first_placement",
        "rating_of_first_step",
        "trial_depth",
    ];

    fn status(&self) -> (&'static str, bool) {
        match self {
            Ok(Grade { cut_short: None, .. }) => ("graded", true),
            Ok(_) => ("unknown", false),
            Err(improper) => (improper.status(), false),
        }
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
        let Ok(grade @ Grade { rating, rating_is_bound, hardest, schemes, level, human_score, scanning, .. }) = self
        else {
            return Vec::new();
        };
        let rated =
            [Value::Number(*rating), Value::Bool(*rating_is_bound), hardest.map(|technique| technique.name()).into()];
        let levelled =
            [Value::Count(level.level.into()), level.name().into(), Value::json(level), Value::json(schemes)];
        let timed = [*human_score, *scanning].map(Value::Number);
        let early = [grade.rating_to_first_placement, grade.rating_of_first_step]
            .map(|rating| rating.map(Value::Number).into());
        let depth = grade.trial_depth.map(|depth| Value::Count(depth.into())).into();
        rated.into_iter().chain(levelled).chain(timed).chain(early).chain([depth]).collect()
    }

    fn reason(&self, item: &Item<'_>) -> Option<String> {
        match self {
            Ok(grade) => {
                let lack = if grade.rating_is_bound { "the rating is a lower bound" } else { "the depth is not known" };
                grade.cut_short.map(|limit| format!("{limit}, so {lack}"))
            }
            Err(improper) => super::improper::clashes(item.puzzle).or(Some(improper.to_string())),
        }
    }
}
