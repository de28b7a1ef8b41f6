//! The files of a report: one HTML page that needs no other, the same in Markdown, and each table alone.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Picture;
use super::markup::{self, escape_html};
use super::section::Section;
use crate::experiment::ExperimentError;
use crate::experiment::orders::TABLE_FORMATS;
use crate::experiment::store::Manifest;
use crate::io::format::table::{Table, escape_markdown};
use crate::util::text::counted;

const MOST_ALARMS_SHOWN: usize = 50;
const MOST_ROWS_SHOWN: usize = 1000;
const STYLE: &str = include_str!("report.css");

pub(super) struct Page<'a> {
    pub title: &'a str,
    pub findings: &'a str,
    pub method: &'a str,
    pub warnings: &'a [String],
    pub alarms: &'a [String],
    /// The tables that the spec has ordered, which come first.
    pub ordered: &'a [Section],
    pub sections: &'a [Section],
    pub pictures: &'a [Picture],
    pub manifest: Option<&'a Manifest>,
}

impl Page<'_> {
    /// Writes the files into `out`, and lists them with the figures, which are there already.
    pub fn write(&self, out: &Path) -> Result<Vec<PathBuf>, ExperimentError> {
        let mut files = vec![
            ("report.html".to_owned(), self.html(out)?.into_bytes()),
            ("summary.md".to_owned(), self.markdown().into_bytes()),
        ];
        let ordered = self.ordered.iter().flat_map(|section| TABLE_FORMATS.map(|ending| (section, ending)));
        // The Markdown of the others is in the summary.
        let others = self.sections.iter().flat_map(|section| ["csv", "tex"].map(|ending| (section, ending)));
        files.extend(
            ordered
                .chain(others)
                .map(|(section, ending)| (format!("{}.{ending}", section.name), section.written(ending))),
        );
        let save = |(name, bytes)| {
            let path = out.join(name);
            std::fs::write(&path, bytes).map_err(|error| ExperimentError::at(&path, error)).map(|()| path)
        };
        let figures = self.pictures.iter().flat_map(|picture| {
            picture.endings.iter().map(|ending| Ok(out.join(format!("{}.{ending}", picture.name))))
        });
        files.into_iter().map(save).chain(figures).collect()
    }

    /// Each table's heading, its first rows, and its legend.
    fn tables(&self) -> impl Iterator<Item = (&str, Table, String)> {
        self.ordered.iter().chain(self.sections).map(|Section { name, heading, legend, table, .. }| {
            let first = Table {
                columns: table.columns.clone(),
                rows: table.rows.iter().take(MOST_ROWS_SHOWN).cloned().collect(),
            };
            let rest = table.rows.len() - first.rows.len();
            let rest = (rest > 0).then(|| format!(" {name}.csv has {}.", counted(rest, "more row")));
            (heading.as_str(), first, legend.clone() + &rest.unwrap_or_default())
        })
    }

    fn notices(&self) -> Vec<String> {
        let more = self.alarms.len().checked_sub(MOST_ALARMS_SHOWN).filter(|&more| more > 0);
        let alarms = self.alarms.iter().take(MOST_ALARMS_SHOWN).map(|alarm| format!("Alarm: {alarm}"));
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}"));
        warnings.chain(alarms).chain(more.map(|more| format!("And {}.", counted(more, "more alarm")))).collect()
    }

    fn hosts(&self) -> Vec<String> {
        let hosts = self.manifest.iter().flat_map(|manifest| &manifest.hosts).map(|host| {
            let machine = format!("{}, {}", host.processor, host.instruction_set);
            let jobs = counted(host.jobs, "run");
            format!(
                "Measured on {machine}, {jobs} at a time, by ninefold {} at {} ({}).",
                host.version, host.revision, host.compiler
            )
        });
        hosts.collect()
    }

    fn markdown(&self) -> String {
        let mut page =
            format!("# {}\n\n{}\n\n{}\n", escape_markdown(self.title), escape_markdown(self.findings), self.method);
        page.extend(self.notices().iter().map(|notice| format!("\n**{}**\n", escape_markdown(notice.trim_end()))));
        for (heading, table, legend) in self.tables() {
            page +=
                &format!("\n## {}\n\n{}\n{}\n", escape_markdown(heading), table.markdown(), escape_markdown(&legend));
        }
        page.extend(self.hosts().iter().map(|host| format!("\n{}\n", escape_markdown(host))));
        let image = |Picture { name, title, .. }: &Picture| format!("\n![{}](<{name}.png>)\n", escape_markdown(title));
        page.extend(self.pictures.iter().map(image));
        page
    }

    fn html(&self, out: &Path) -> Result<String, ExperimentError> {
        let title = escape_html(self.title);
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
            <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
            <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n\
            <title>{title}</title>\n<style>\n{STYLE}</style>\n<main>\n<h1>{title}</h1>\n<p class=\"findings\">{}</p>\n{}",
            escape_html(self.findings),
            paragraph(self.method)
        );
        page.extend(self.notices().iter().map(|notice| format!("<p class=\"notice\">{}</p>\n", escape_html(notice))));
        for (heading, table, legend) in self.tables() {
            page += &format!("<h2>{}</h2>\n{}{}", escape_html(heading), markup::html(&table), paragraph(&legend));
        }
        page += if self.pictures.is_empty() { "" } else { "<h2>Figures</h2>\n" };
        for Picture { name, title, description, is_titled, .. } in self.pictures {
            let path = out.join(format!("{name}.svg"));
            let svg = BASE64_STANDARD.encode(std::fs::read(&path).map_err(|error| ExperimentError::at(&path, error))?);
            let (title, description) = (escape_html(title), escape_html(description));
            let image =
                format!("<img id=\"{name}\" alt=\"{title}. {description}\" src=\"data:image/svg+xml;base64,{svg}\">\n");
            page += &match is_titled {
                true => image,
                false => format!("<figure><figcaption>{title}</figcaption>\n{image}<p>{description}</p></figure>\n"),
            };
        }
        page.extend(self.manifest.map(|manifest| self.provenance(manifest)));
        Ok(page + "</main>\n</html>\n")
    }

    /// The part of the HTML page that says what was run, on what data and on which machines.
    fn provenance(&self, manifest: &Manifest) -> String {
        let hosts: String = self.hosts().iter().map(|host| paragraph(host)).collect();
        let mut data = Table::new(&["suite", "puzzles", "sha256"]);
        for set in &manifest.data {
            data.rows.push(vec![set.suite.as_str().into(), set.puzzles.into(), set.sha256.as_str().into()]);
        }
        let spec: Vec<_> = manifest.spec.to_string().lines().map(escape_html).collect();
        let (data, spec) = (markup::html(&data), spec.join("\n"));
        format!(
            "<h2>Provenance</h2>\n{hosts}{data}<details><summary>The spec, as run</summary><pre>{spec}</pre></details>\n"
        )
    }
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", escape_html(text))
}
