//! An experiment's records, read back to answer further questions.

use std::path::{Path, PathBuf};

use super::orders::{self, TABLE_FORMATS};
use super::output::{with_ending, write};
use super::report::{self, Section};
use super::store::{Manifest, gather};
use super::{ComparisonOrder, ExperimentError, Record, TableOrder};
use crate::util::text::{counted, thousands};

/// The records of a folder or a file, from which to make figures, tables and paired tests.
///
/// ```no_run
/// use ninefold::experiment::Results;
///
/// let order = toml::from_str("a = 'cp'\nb = 'backtrack'\nmetric = 'nodes'")?;
/// print!("{}", Results::read("out/quick")?.compare(&order)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Results {
    /// The folder that holds the records.
    pub(super) folder: PathBuf,
    pub(super) records: Vec<Record>,
    pub(super) manifest: Option<Manifest>,
    /// What was odd about the files.
    pub(super) oddities: Vec<String>,
}

/// A table of results. It displays as aligned text.
#[derive(Clone, Debug)]
pub struct Exhibit {
    pub(super) section: Section,
    pub(super) warnings: Vec<String>,
}

impl Results {
    /// Reads an experiment's folder or one file of records, and the manifest there if it has one.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ExperimentError> {
        let path = path.as_ref();
        let whole = path.canonicalize().map_err(|error| ExperimentError::at(path, error))?;
        let folder = if whole.is_dir() { &whole } else { whole.parent().unwrap_or(&whole) };
        let mut oddities = Vec::new();
        let records = gather(path, &mut oddities)?;
        if records.iter().any(|record| record.task != records[0].task) {
            return Err(ExperimentError::at(path, "these records are of more than one task"));
        }
        Ok(Self { folder: folder.to_owned(), records, manifest: Manifest::read(folder)?, oddities })
    }

    /// What any figure from these records must be read with: missing runs, a busy machine, wrong answers.
    pub fn warnings(&self) -> Vec<String> {
        let runs = self.runs();
        let alarms = report::alarms::raised_by(&self.records, &[]);
        let alarms = alarms
            .first()
            .map(|first| format!("the records raise {}, such as: {first}", counted(alarms.len(), "alarm")));
        self.oddities
            .iter()
            .cloned()
            .chain(self.shortfall())
            .chain(report::alarms::busy_machine(&runs))
            .chain(alarms)
            .collect()
    }

    /// A statistic of any measures, by rows and columns.
    pub fn table(&self, order: &TableOrder) -> Result<Exhibit, ExperimentError> {
        let mut warnings = Vec::new();
        let section = report::pivot::of(&self.runs(), order, &mut warnings).map_err(ExperimentError)?;
        Ok(Exhibit { section, warnings })
    }

    /// Paired tests between configurations, with a row for each suite and pair.
    pub fn compare(&self, order: &ComparisonOrder) -> Result<Exhibit, ExperimentError> {
        let mut warnings = Vec::new();
        let section = report::paired::ordered(&self.runs(), order, &mut warnings).map_err(ExperimentError)?;
        Ok(Exhibit { section, warnings })
    }

    /// Draws a figure into `out`, in the format that its name ends in, or in all three if it has no ending. The plotted
    /// numbers go beside it as CSV, and are also returned.
    #[cfg(feature = "plots")]
    pub fn plot(&self, order: &super::FigureOrder, out: &Path) -> Result<Exhibit, ExperimentError> {
        let (stem, formats) = orders::formats(out, &orders::FIGURE_FORMATS).map_err(ExperimentError)?;
        let mut warnings = Vec::new();
        let figure = report::plot::Ordered::new(&self.runs(), order, &mut warnings).map_err(ExperimentError)?;
        let numbers = with_ending(&stem, "csv");
        // The user has not named this file, so it replaces only the numbers of an earlier figure.
        if header(&numbers).is_some_and(|header| !report::plot::is_of_plotted_numbers(&header)) {
            let advice =
                "the figure's numbers would replace this file, which holds something else: choose another name";
            return Err(ExperimentError::at(&numbers, advice));
        }
        figure.save(&stem, &formats)?;
        Ok(Exhibit { section: figure.numbers, warnings })
    }

    pub(super) fn runs(&self) -> Vec<&Record> {
        self.records.iter().collect()
    }

    pub(super) fn name(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A warning, if the manifest says that runs are missing.
    pub(super) fn shortfall(&self) -> Option<String> {
        let (made, wanted) = (self.records.len(), self.manifest.as_ref()?.runs);
        (made < wanted).then(|| {
            format!("`{}` is unfinished: it has {} of {}", self.name(), thousands(made as u64), counted(wanted, "run"))
        })
    }
}

impl Exhibit {
    /// What was left out of it, and why.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// An object for each row, one a line.
    pub fn json(&self) -> String {
        String::from_utf8_lossy(&self.section.table.json()).into_owned()
    }

    /// Writes it to `out` as LaTeX, Markdown or CSV, by the name's ending, or as all three if it has none.
    pub fn save(&self, out: &Path) -> Result<(), ExperimentError> {
        let (stem, formats) = orders::formats(out, &TABLE_FORMATS).map_err(ExperimentError)?;
        let csv = with_ending(&stem, "csv");
        if formats.contains(&"csv")
            && csv.is_file()
            && super::read_records(&csv).is_ok_and(|records| !records.is_empty())
        {
            return Err(ExperimentError::at(&csv, "left as it was, because it holds records; write to another file"));
        }
        formats.into_iter().try_for_each(|format| write(&with_ending(&stem, format), &self.section.written(format)))
    }

    pub(crate) fn table(&self) -> &crate::io::format::table::Table {
        &self.section.table
    }
}

impl std::fmt::Display for Exhibit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{}\n\n{}\n{}",
            crate::util::text::printable(&self.section.heading),
            self.section.table.text(),
            report::wrapped(&self.section.legend)
        )
    }
}

/// The first line of a file, if it has one.
#[cfg(feature = "plots")]
fn header(path: &Path) -> Option<String> {
    use std::io::BufRead;
    let line = std::io::BufReader::new(std::fs::File::open(path).ok()?).split(b'\n').next()?.ok()?;
    Some(String::from_utf8_lossy(&line).into_owned())
}
