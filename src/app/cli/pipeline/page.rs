//! Findings written in the chosen format, and the totals of a whole run.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use crate::app::cli::console::Format;
use crate::app::cli::inputs::{Trouble, TroubleKind};
use crate::app::cli::{Exit, console};
use crate::io::format::table::{Value, append_csv, append_json};
use crate::io::format::{KEPT_INPUT, Label, Notation, draw, kept_object, rule_fields, with_board, write_line};
use crate::model::Grid;
use crate::puzzle::Puzzle;
use crate::util::text::{brief_time, counted, printable, thousands};

/// The remarks on single puzzles that go to standard error. More would bury the summary.
const MOST_REMARKS: usize = 20;

/// A puzzle, and what its input said of it.
pub(in crate::app::cli) struct Item<'a> {
    pub puzzle: &'a Puzzle,
    pub label: &'a Label,
}

impl Item<'_> {
    /// How its values are written: on an ordinary square, in the alphabet that was read.
    #[inline]
    pub fn notation(&self) -> Notation<'_> {
        Notation::new(self.puzzle.rules(), self.label.alphabet)
    }

    pub fn field(&self, grid: &Grid) -> Value {
        self.notation().field(grid)
    }

    /// A puzzle as the `puzzle` field. A CSV row has no columns for a board, so there a puzzle on one is our JSON object.
    pub fn puzzle_field(&self, puzzle: &Puzzle) -> Value {
        match self.field(puzzle.grid()) {
            Value::OnBoard(mut field) => {
                field.text = Some(write_line(puzzle, self.label.alphabet, true));
                Value::OnBoard(field)
            }
            grid => grid,
        }
    }

    /// The `box_height`, `box_width`, `regions`, `rules` and `excluded` fields, which with a grid
    /// make a whole puzzle.
    pub fn rule_fields(puzzle: &Puzzle) -> [Value; 5] {
        let mut fields = rule_fields(puzzle);
        ["box_height", "box_width", "regions", "rules", "excluded"]
            .map(|name| fields.remove(name).map(Value::Json).into())
    }

    /// A puzzle on one line, in the alphabet that was read, and with its rules if its record had any.
    pub fn write(&self, puzzle: &Puzzle) -> String {
        write_line(puzzle, self.label.alphabet, self.label.states_rules)
    }

    pub fn draw(&self, grid: &Grid) -> String {
        draw(self.puzzle.rules(), grid, self.label.alphabet)
    }
}

/// What a command has found out about one puzzle.
pub(in crate::app::cli) trait Finding {
    /// The fields after `index` and `id`. The first is `status`. The last is `reason`, but for columns that a later
    /// release has added: those must follow all the earlier ones.
    const COLUMNS: &[&str];

    /// A word for the result, and whether it is the answer that was asked for.
    fn status(&self) -> (&'static str, bool);
    /// The `line` format, without its line feed.
    fn line(&self, item: &Item<'_>, out: &mut Vec<u8>);
    fn pretty(&self, item: &Item<'_>) -> String;
    /// A value for each column but `status` and `reason`.
    fn fields(&self, item: &Item<'_>) -> Vec<Value>;
    /// Why there is no answer. Asked only when there is none.
    fn reason(&self, item: &Item<'_>) -> Option<String>;

    fn backend(&self) -> Option<&str> {
        None
    }

    /// What a reader must know of results like this one. It is said once, on standard error.
    fn caveat(&self, _: &Item<'_>) -> Option<&'static str> {
        None
    }

    /// False if the `line` format has been written already.
    fn has_line(&self) -> bool {
        true
    }
}

/// How many results had each status, and which backends gave them.
#[derive(Default)]
struct Counts {
    statuses: Vec<(&'static str, usize)>,
    backends: Vec<String>,
    caveat: Option<&'static str>,
    exit: Exit,
}

impl Counts {
    #[inline]
    fn add(&mut self, status: &'static str, count: usize, backend: Option<&str>) {
        match self.statuses.iter_mut().find(|(known, _)| std::ptr::eq(*known, status) || *known == status) {
            Some((_, total)) => *total += count,
            None => self.statuses.push((status, count)),
        }
        backend.into_iter().for_each(|backend| self.add_backend(backend));
    }

    #[inline]
    fn add_backend(&mut self, backend: &str) {
        if !self.backends.iter().any(|known| known == backend) {
            self.backends.push(backend.to_owned());
        }
    }
}

/// How findings are written.
#[derive(Clone, Copy)]
pub(in crate::app::cli) struct Form {
    pub format: Format,
    /// Whether each row ends with its puzzle, as it was read.
    pub keeps_input: bool,
}

impl From<Format> for Form {
    fn from(format: Format) -> Self {
        Self { format, keeps_input: false }
    }
}

impl Form {
    fn columns<'a>(self, names: &'a [&str]) -> impl Iterator<Item = &'a str> {
        ["index", "id"].iter().chain(names).copied().chain(self.keeps_input.then_some(KEPT_INPUT))
    }
}

/// The output of one batch.
pub(in crate::app::cli) struct Page {
    form: Form,
    source: Arc<str>,
    /// The records of all inputs before its first.
    records_before: usize,
    /// The index of the last record written, counted from 1 over all inputs.
    index: usize,
    out: Vec<u8>,
    /// For standard error: what is wrong with the input.
    errors: Vec<String>,
    /// For standard error: why puzzles have no answer, which the `line` format has no room for.
    remarks: Vec<String>,
    counts: Counts,
}

impl Page {
    pub fn new(form: Form, source: Arc<str>, records_before: usize, puzzles: usize) -> Self {
        // Room for a 9x9 grid and a line feed for each.
        let out = Vec::with_capacity(82 * puzzles);
        Self {
            form,
            source,
            records_before,
            index: records_before,
            out,
            errors: Vec::new(),
            remarks: Vec::new(),
            counts: Counts::default(),
        }
    }

    /// The places of its records among all, from 0.
    pub fn records(&self) -> Range<usize> {
        self.records_before..self.index
    }

    pub fn is_empty(&self) -> bool {
        self.records().is_empty() && self.errors.is_empty()
    }

    /// Takes what it has so far, and leaves it to go on from there.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.form, self.source.clone(), self.index, 0))
    }

    pub fn bytes(&self) -> usize {
        self.out.capacity() + self.errors.iter().map(String::len).sum::<usize>() + size_of::<Self>()
    }

    #[inline]
    pub fn add<F: Finding>(&mut self, item: &Item<'_>, finding: &F) {
        let (status, is_answer) = finding.status();
        self.index += 1;
        self.counts.add(status, 1, finding.backend());
        self.counts.caveat = self.counts.caveat.or(finding.caveat(item));
        if !is_answer {
            let exit = if status == "invalid" { Exit::BadInput } else { Exit::Unanswered };
            self.counts.exit = self.counts.exit.max(exit);
        }
        let reason = || if is_answer { None } else { finding.reason(item) };
        match self.form.format {
            Format::Line if !finding.has_line() => {}
            Format::Line => {
                finding.line(item, &mut self.out);
                self.out.push(b'\n');
                if let Some(reason) = (self.remarks.len() <= MOST_REMARKS).then(reason).flatten() {
                    self.remarks.push(format!("{}:{}: {status}: {reason}", self.source, item.label.line));
                }
            }
            Format::Pretty => {
                let reason = reason().map(|reason| format!("{status}: {}\n", printable(&reason)));
                self.add_pretty(item.label.id(), &(finding.pretty(item) + &reason.unwrap_or_default()));
            }
            Format::Json | Format::Csv => self.add_row(F::COLUMNS, Some(item), status, finding.fields(item), reason()),
        }
    }

    pub fn add_trouble(&mut self, trouble: &Trouble, names: &[&str]) {
        self.errors.push(trouble.message.clone());
        self.counts.exit = self.counts.exit.max(trouble.exit());
        if trouble.kind == TroubleKind::InvalidRecord {
            self.index += 1;
            self.counts.add("invalid", 1, None);
            match self.form.format {
                Format::Line => self.out.extend(b"invalid\n"),
                Format::Pretty => self.add_pretty(None, "invalid\n"),
                Format::Json | Format::Csv => {
                    self.add_row(names, None, "invalid", Vec::new(), Some(trouble.message.clone()))
                }
            }
        }
    }

    fn add_pretty(&mut self, id: Option<&str>, text: &str) {
        let name = id.map(|id| format!(": {}", printable(id))).unwrap_or_default();
        let gap = if self.index > 1 { "\n" } else { "" };
        self.out.extend(format!("{gap}# puzzle {}{name}\n{text}", self.index).bytes());
    }

    fn add_row(
        &mut self,
        names: &[&str],
        item: Option<&Item<'_>>,
        status: &str,
        fields: Vec<Value>,
        reason: Option<String>,
    ) {
        let id = item.and_then(|item| item.label.id());
        let mut row = vec![self.index.into(), id.into(), status.into()];
        row.extend(fields);
        row.resize(names.len() + 1, Value::Missing);
        row.insert(2 + names.iter().rposition(|&name| name == "reason").unwrap_or(names.len() - 1), reason.into());
        if self.form.keeps_input {
            row.push(item.map(|item| Value::Json(kept_object(item.puzzle, item.label, self.index).into())).into());
        }
        if self.form.format == Format::Csv {
            return append_csv(&row, &mut self.out);
        }
        // The command's main field, which follows `status`, is null if it has no value. Others are left out.
        let is_kept = |&(name, value): &(&str, &Value)| *value != Value::Missing || name == names[1];
        let fields = self.form.columns(names).zip(&row).filter(is_kept);
        match item.map(|item| item.puzzle.rules()).filter(|rules| !rules.is_ordinary()) {
            None => append_json(fields, &mut self.out),
            Some(rules) => self.out.extend(format!("{}\n", serde_json::Value::from(with_board(fields, rules))).bytes()),
        }
    }
}

/// Writes pages as they come, and sums them up at the end.
pub(in crate::app::cli) struct Totals {
    started: Instant,
    counts: Counts,
    remarks: usize,
}

impl Totals {
    pub fn start(form: Form, names: &[&str]) -> Self {
        if form.format == Format::Csv {
            console::print(form.columns(names).collect::<Vec<_>>().join(",") + "\n");
        }
        Self { started: Instant::now(), counts: Counts::default(), remarks: 0 }
    }

    pub fn emit(&mut self, page: Page) {
        console::print(&page.out);
        page.errors.iter().for_each(console::note);
        for remark in page.remarks {
            self.remarks += 1;
            match self.remarks {
                ..=MOST_REMARKS => console::note(remark),
                count if count == MOST_REMARKS + 1 => {
                    console::note("and more: --format json gives the reason for each")
                }
                _ => {}
            }
        }
        page.counts.statuses.iter().for_each(|&(status, count)| self.counts.add(status, count, None));
        page.counts.backends.iter().for_each(|backend| self.counts.add_backend(backend));
        self.counts.caveat = self.counts.caveat.or(page.counts.caveat);
        self.counts.exit = self.counts.exit.max(page.counts.exit);
    }

    pub fn finish(self, quiet: bool) -> Exit {
        let Counts { statuses, backends, caveat, exit } = self.counts;
        caveat.into_iter().filter(|_| !quiet).for_each(console::note);
        if !quiet && !statuses.is_empty() {
            let puzzles = counted(statuses.iter().map(|(_, count)| count).sum(), "puzzle");
            let each: Vec<_> =
                statuses.iter().map(|&(status, count)| format!("{} {status}", thousands(count as u64))).collect();
            let by = if backends.is_empty() { String::new() } else { format!(" by {}", backends.join(" and ")) };
            let time = brief_time(self.started.elapsed().as_secs_f64());
            console::note(format_args!("{puzzles} in {time}{by}: {}", each.join(", ")));
        }
        exit
    }
}
