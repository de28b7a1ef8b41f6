//! `experiment plot`, `table`, `compare` and `puzzles`: questions put to an experiment's records.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::app::cli::args::Common;
use crate::app::cli::console::{self, Format};
use crate::app::cli::{Done, Exit};
use crate::backend::Registry;
use crate::experiment::{Exhibit, Results};
use crate::io::format::{Syntax, Writer, draw};
use crate::util::text::{counted, printable};

#[derive(clap::Subcommand)]
pub(in crate::app::cli) enum Inquiry {
    /// Draw a figure to order, as PDF, SVG or PNG, with its numbers as CSV
    #[command(after_help = "A column is a field of the records, a metric such as nodes, or an option such as scheme.

Examples:
  ninefold experiment plot out/quick --x clues --y nodes --stat p95 --filter suite=sweep --out nodes.pdf
  ninefold experiment plot out/quick --x backend --y cpu_seconds --stat points --width 7in --out times.png")]
    Plot {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        order: FigureFlags,
        /// The figure, ending in .pdf, .svg or .png; with no ending, all three. The CSV is written beside it
        #[arg(long, short, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        common: Common,
    },
    /// Make a table to order, as text, LaTeX, Markdown or CSV
    #[command(after_help = "Examples:
  ninefold experiment table out/quick --rows backend --columns suite --metric nodes --out nodes.tex
  ninefold experiment table out/quick --columns clues:30,50 --stat max --filter suite=sweep
  ninefold experiment table out/quick --metric 'time>1ms' --interval")]
    Table {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        order: TableFlags,
        /// Write it to this file, ending in .tex, .md or .csv; with no ending, all three
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
    /// Test whether configurations differ, puzzle by puzzle
    #[command(
        after_help = "ratio is the geometric mean of each puzzle's A over B, and p is from Wilcoxon's signed-rank test.

Examples:
  ninefold experiment compare out/quick cp backtrack
  ninefold experiment compare out/quick cp backtrack --metric nodes --format json"
    )]
    Compare {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        order: ComparisonFlags,
        /// Write it to this file, ending in .tex, .md or .csv; with no ending, all three
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
    /// Print the puzzles behind some records
    #[command(after_help = "Examples:
  ninefold experiment puzzles out/quick --outcome timeout
  ninefold experiment puzzles out/quick --filter backend=cp --filter 'nodes>3' --filter suite=minimal | ninefold grade")]
    Puzzles {
        #[command(flatten)]
        source: Source,
        /// Only those with a run that ended so, such as timeout or gave-up. Repeatable
        #[arg(long, value_delimiter = ',', value_name = "OUTCOME")]
        outcome: Vec<String>,
        #[command(flatten)]
        filters: Filters,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(clap::Args)]
pub(in crate::app::cli) struct Source {
    /// An experiment's folder, or a file of records
    #[arg(value_name = "DIR")]
    source: PathBuf,
}

#[derive(clap::Args, Serialize)]
pub(in crate::app::cli) struct Filters {
    /// Only the runs that meet a condition, such as suite=top95, 'backend=cp|sat' or 'clues>=20'. Repeatable
    #[arg(long, alias = "where", value_name = "CONDITION")]
    filter: Vec<String>,
}

// The flags of each order have the names of its keys in a spec, and are read by the same code.

#[derive(clap::Args, Serialize)]
pub(in crate::app::cli) struct FigureFlags {
    /// What goes across
    #[arg(long, value_name = "COLUMN")]
    x: String,
    /// The measure that goes up, or a condition such as 'nodes>100' for the share that meet it
    #[arg(long, value_name = "COLUMN")]
    y: String,
    /// What each line stands for, or none [default: backend]
    #[arg(long, value_name = "COLUMN")]
    series: Option<String>,
    /// What each panel stands for; none pools the suites [default: suite, if they would mix]
    #[arg(long, alias = "panel", value_name = "COLUMN")]
    panels: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    filters: Filters,
    /// median, mean, a quantile such as p95, min, max, sum, count, or points for every one [default: median]
    #[arg(long, alias = "statistic", value_name = "STATISTIC")]
    stat: Option<String>,
    /// [default: log if the values span a factor of 50]
    #[arg(long, value_parser = ["linear", "log"], value_name = "SCALE")]
    x_scale: Option<String>,
    /// [default: log if the values span a factor of 50]
    #[arg(long, value_parser = ["linear", "log"], value_name = "SCALE")]
    y_scale: Option<String>,
    /// The words under the x axis
    #[arg(long, value_name = "TEXT")]
    x_label: Option<String>,
    /// The words beside the y axis
    #[arg(long, value_name = "TEXT")]
    y_label: Option<String>,
    /// A title above the figure [default: none, as a paper has a caption]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Such as 17cm or 3.3in [default: 8.5cm, one column]
    #[arg(long, value_name = "LENGTH")]
    width: Option<String>,
    /// [default: what suits the width]
    #[arg(long, value_name = "LENGTH")]
    height: Option<String>,
}

#[derive(clap::Args, Serialize)]
pub(in crate::app::cli) struct TableFlags {
    /// What each row stands for. Repeatable [default: backend]
    #[arg(long, value_name = "COLUMN")]
    rows: Vec<String>,
    /// What each column stands for; none pools the suites [default: suite]
    #[arg(long, value_name = "COLUMN")]
    columns: Option<String>,
    /// The measure in the cells, or a condition such as 'nodes>100' for the share that meet it. Repeatable [default: seconds]
    #[arg(long, value_name = "COLUMN")]
    metric: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    filters: Filters,
    /// median, mean, a quantile such as p95, min, max, sum or count [default: median]
    #[arg(long, alias = "statistic", value_name = "STATISTIC")]
    stat: Option<String>,
    /// Give each value its 95% interval
    #[arg(long, alias = "intervals")]
    interval: bool,
    /// Which value is set in bold [default: min, or max for solved]
    #[arg(long, value_parser = ["min", "max", "none"], value_name = "END")]
    best: Option<String>,
    /// The table's heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

#[derive(clap::Args, Serialize)]
pub(in crate::app::cli) struct ComparisonFlags {
    /// A configuration, by its name in the results [default: each one]
    a: Option<String>,
    /// The one to set it against [default: each other one]
    b: Option<String>,
    /// The measure, such as cpu_seconds or nodes [default: seconds, for solving]
    #[arg(long, value_name = "COLUMN")]
    metric: Option<String>,
    /// Test each part of a suite alone, such as each group
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    filters: Filters,
    /// The table's heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

fn order<T: DeserializeOwned>(flags: impl Serialize) -> serde_json::Result<T> {
    serde_json::from_value(serde_json::to_value(flags)?)
}

impl Source {
    fn read(&self) -> Result<Results, Box<dyn std::error::Error>> {
        let results = Results::read(&self.source)?;
        warn(&results.warnings());
        Ok(results)
    }
}

impl Inquiry {
    pub fn run(self, registry: &Registry) -> Done {
        match self {
            Self::Plot { source, order: flags, out, common } => {
                let numbers = source.read()?.plot(&order(flags)?, &out)?;
                warn(numbers.warnings());
                if let format @ (Format::Json | Format::Csv) = common.format() {
                    console::print_table(numbers.table(), format);
                }
                if !common.quiet {
                    console::note(format_args!("wrote {}, and its numbers as CSV beside it", out.display()));
                }
                Ok(Exit::Answered)
            }
            Self::Table { source, order: flags, out, common } => {
                show(&source.read()?.table(&order(flags)?)?, out.as_deref(), &common)
            }
            Self::Compare { source, order: flags, out, common } => {
                show(&source.read()?.compare(&order(flags)?)?, out.as_deref(), &common)
            }
            Self::Puzzles { source, outcome, filters: Filters { mut filter }, common } => {
                filter.extend((!outcome.is_empty()).then(|| format!("outcome={}", outcome.join("|"))));
                list_puzzles(&source.read()?, &filter, registry, &common)
            }
        }
    }
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| console::note(format_args!("warning: {warning}")));
}

fn show(exhibit: &Exhibit, out: Option<&Path>, common: &Common) -> Done {
    warn(exhibit.warnings());
    out.iter().try_for_each(|out| exhibit.save(out))?;
    match common.format() {
        Format::Pretty => console::print(exhibit.to_string()),
        format => console::print_table(exhibit.table(), format),
    }
    Ok(Exit::Answered)
}

fn list_puzzles(results: &Results, filters: &[String], registry: &Registry, common: &Common) -> Done {
    let (entries, format) = (results.puzzles(filters, registry)?, common.format());
    let mut writer = Writer::new(match format {
        Format::Json => Syntax::Json,
        Format::Csv => Syntax::Csv,
        Format::Pretty | Format::Line => Syntax::Line,
    });
    for entry in &entries {
        if format == Format::Pretty {
            let fields: Vec<_> = entry.fields().map(|(name, value)| format!("{name} {}", printable(value))).collect();
            console::print(format!(
                "# {}\n{}",
                fields.join(", "),
                draw(entry.puzzle().rules(), entry.puzzle().grid(), entry.alphabet())
            ));
        } else {
            console::print(writer.write(entry)?);
        }
    }
    if !common.quiet {
        console::note(counted(entries.len(), "puzzle"));
    }
    Ok(Exit::Answered)
}
