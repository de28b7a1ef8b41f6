//! `convert`: puzzles in another text format, as a picture, or as a booklet.

use std::io::IsTerminal;
use std::path::PathBuf;

use crate::analysis::grade::Grader;
use crate::app::cli::args::{Common, InputArgs};
use crate::app::cli::inputs::{Batch, TroubleKind};
use crate::app::cli::{Done, Exit, console, prompt};
use crate::io::drawing::font;
use crate::io::format::picture::{self, Booklet, Paper};
use crate::io::format::{Entry, Syntax, Writer};

#[derive(Clone, Copy)]
enum Target {
    Text(Syntax),
    Svg,
    Png,
    Pdf,
}

fn target(name: &str) -> Result<Target, String> {
    match (name.to_ascii_lowercase().as_str(), name.parse::<Syntax>()) {
        ("svg", _) => Ok(Target::Svg),
        ("png", _) => Ok(Target::Png),
        ("pdf", _) => Ok(Target::Pdf),
        (_, Ok(syntax)) if syntax.is_writable() => Ok(Target::Text(syntax)),
        _ => {
            let texts = Syntax::all().filter(|syntax| syntax.is_writable()).map(|syntax| syntax.to_string());
            Err(format!("use {}, svg, png or pdf", texts.collect::<Vec<_>>().join(", ")))
        }
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "A format that cannot hold a puzzle's rules refuses it by name. line, csv and json hold any puzzle.

Examples:
  ninefold convert --to sudokupad killer.json
  ninefold convert --to pdf --title 'Easy ones' --out booklet.pdf easy"
)]
pub(in crate::app::cli) struct Args {
    /// line, grid, sdk, pencilmarks, csv, json, fpuzzles, fpuzzles-link, sudokupad, iss, iss-link, sumocue,
    /// short-killer, sudokuwiki or solo; svg or png for one puzzle; pdf for a booklet with grades and answers
    #[arg(long, value_parser = target, value_name = "FORMAT")]
    to: Target,
    /// Write to this file, once all is done, instead of standard output. It cannot be an input
    #[arg(long, short, alias = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    /// The heading of a booklet
    #[arg(long, default_value = "Sudoku", value_name = "TEXT")]
    title: String,
    /// The pages of a booklet: a4 or letter
    #[arg(long, default_value = "a4", value_name = "SIZE")]
    paper: Paper,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    common: Common,
}

/// What the puzzles so far have become.
enum Product {
    Text { writer: Writer, shows_gaps: bool },
    Picture(Option<Entry>),
    Booklet(Box<(Booklet, Grader)>),
}

impl Args {
    pub fn run(self) -> Done {
        if matches!(self.to, Target::Png | Target::Pdf) && self.out.is_none() && std::io::stdout().is_terminal() {
            return Err("this format is not text: name a file with --out".into());
        }
        self.out.iter().try_for_each(|out| self.input.check_not_input(out))?;
        let mut product = match self.to {
            // Where each puzzle has one line, so has each failure, and the lines stay in step.
            Target::Text(syntax) => Product::Text {
                writer: Writer::new(syntax),
                shows_gaps: !matches!(syntax, Syntax::Grid | Syntax::Sdk | Syntax::PencilMarks | Syntax::Csv),
            },
            Target::Svg | Target::Png => Product::Picture(None),
            Target::Pdf => {
                let grader = Grader::new().with_budget(self.common.budget());
                Product::Booklet(Box::new((Booklet::new(&self.title).with_paper(self.paper), grader)))
            }
        };
        let (mut out, mut converted) = (Vec::new(), 0);
        let exit = self.convert_all(&mut product, &mut out, &mut converted)?;
        let lacking = match (&product, self.to) {
            (Product::Picture(Some(entry)), Target::Png) => font::lacking(entry.id()),
            (Product::Booklet(booklet), _) => font::lacking(booklet.0.users_texts()),
            _ => None,
        };
        lacking.into_iter().for_each(|warning| console::note(format_args!("warning: {warning}")));
        match (product, self.to) {
            _ if converted == 0 => return Ok(exit),
            (Product::Picture(Some(entry)), Target::Svg) => out = picture::svg(&entry).into_bytes(),
            (Product::Picture(Some(entry)), _) => out = picture::png(&entry)?,
            (Product::Booklet(booklet), _) => out = booklet.0.pdf(),
            _ => {}
        }
        match &self.out {
            Some(path) => console::save(path, &out)?,
            None => console::print(out),
        }
        Ok(exit)
    }

    /// Adds every puzzle to the product, and counts those that it takes in `converted`. Text goes to `out`,
    /// and from there to standard output as it comes, unless it is for a file.
    fn convert_all(&self, product: &mut Product, out: &mut Vec<u8>, converted: &mut usize) -> Done {
        let mut inputs = prompt::inputs(&self.input)?;
        let mut batch = Batch::default();
        let mut exit = Exit::Answered;
        // Only a booklet is slow, as each of its puzzles is solved and graded.
        let is_booklet = matches!(product, Product::Booklet(_));
        let progress = console::ticking(console::spinner(!is_booklet || self.common.quiet));
        while inputs.fill(&mut batch, &|_| 1) {
            for trouble in &batch.troubles {
                progress.suspend(|| console::note(&trouble.message));
                exit = exit.max(trouble.exit());
                if trouble.kind == TroubleKind::InvalidRecord {
                    self.show_gap(product, batch.records_before + 1, "invalid", out);
                }
            }
            for (puzzle, label) in batch.puzzles.drain(..).zip(batch.labels.drain(..)) {
                let (line, index) = (label.line, batch.records_before + 1);
                if is_booklet {
                    progress.set_position(index as u64);
                }
                let trouble = product.add(Entry::from_parts(puzzle, label), index, out)?;
                // A booklet prints even a puzzle that has no answer.
                *converted += usize::from(trouble.is_none() || is_booklet);
                if let Some(trouble) = trouble {
                    progress.suspend(|| console::note(format_args!("{}:{line}: {trouble}", batch.source)));
                    exit = exit.max(Exit::Unanswered);
                    self.show_gap(product, index, "unsupported", out);
                }
            }
            if self.out.is_none() && (out.len() > 1 << 16 || !inputs.is_ready()) {
                console::print(std::mem::take(out));
            }
        }
        Ok(exit)
    }

    /// Writes a status in the place of a puzzle that was not converted, if the format has room for one.
    fn show_gap(&self, product: &Product, index: usize, status: &str, out: &mut Vec<u8>) {
        match (product, self.to) {
            (_, Target::Text(Syntax::Json | Syntax::Fpuzzles)) => {
                out.extend(format!("{}\n", serde_json::json!({ "index": index, "status": status })).bytes())
            }
            (Product::Text { shows_gaps: true, .. }, _) => out.extend(format!("{status}\n").bytes()),
            _ => {}
        }
    }
}

impl Product {
    /// Adds a puzzle, and says what is wrong with it, if anything is. An error ends the whole command.
    fn add(&mut self, entry: Entry, index: usize, out: &mut Vec<u8>) -> Result<Option<String>, &'static str> {
        Ok(match self {
            Self::Text { writer, .. } => match writer.write_numbered(&entry, index) {
                Ok(text) => {
                    out.extend(text.bytes());
                    None
                }
                Err(loss) => Some(format!("unsupported: {loss}")),
            },
            Self::Picture(Some(_)) => {
                return Err("a picture holds one puzzle, and the input has more: use --to pdf for a set");
            }
            Self::Picture(only) => {
                *only = Some(entry);
                None
            }
            Self::Booklet(parts) => {
                let (booklet, grader) = &mut **parts;
                let improper = grader.add_to(booklet, entry).err();
                improper.map(|improper| format!("{}: it is printed with no answer", improper.status()))
            }
        })
    }
}
