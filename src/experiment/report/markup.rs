//! Tables in HTML and LaTeX. Users' text stays text in both.

use crate::io::format::table::{Table, Value};
use crate::util::text::printable;

pub(super) fn escape_html(text: &str) -> String {
    let replacements = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    replacements.iter().fold(printable(text), |text, (symbol, entity)| text.replace(symbol, entity))
}

pub(super) fn html(table: &Table) -> String {
    let row = |tag: &str, texts: &mut dyn Iterator<Item = String>| {
        let cell = |(column, text): (usize, String)| {
            let class = if table.is_numeric(column) { " class=\"number\"" } else { "" };
            format!("<{tag}{class}>{text}</{tag}>")
        };
        format!("<tr>{}</tr>\n", texts.enumerate().map(cell).collect::<String>())
    };
    let cell = |value: &Value| match value {
        Value::Best(_) => format!("<strong>{}</strong>", escape_html(&value.brief())),
        _ => escape_html(&value.brief()),
    };
    let head = row("th", &mut table.columns.iter().map(|name| escape_html(name)));
    let body: String = table.rows.iter().map(|values| row("td", &mut values.iter().map(cell))).collect();
    format!(
        "<div class=\"scroll\" tabindex=\"0\"><table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table></div>\n"
    )
}

fn escape_latex(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{symbol}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        'µ' => "\\ensuremath{\\mu}".to_owned(),
        '–' => "--".to_owned(),
        // At the start of a row, these would be read as part of the line break before it.
        '[' | '*' => format!("{{{symbol}}}"),
        _ => symbol.to_string(),
    };
    printable(text).chars().map(escaped).collect()
}

fn latex_cell(value: &Value) -> String {
    let brief = value.brief();
    match (value, brief.split_once('e')) {
        (Value::Best(best), _) => format!("\\textbf{{{}}}", latex_cell(best)),
        (Value::Chance(_), Some((digits, power))) => format!("${digits} \\times 10^{{{power}}}$"),
        _ => escape_latex(&brief),
    }
}

/// A `tabular` for the booktabs package, under comments that can serve as its caption.
pub(super) fn latex(table: &Table, comments: &[&str]) -> String {
    let row = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
    let alignment: String =
        (0..table.columns.len()).map(|column| if table.is_numeric(column) { 'r' } else { 'l' }).collect();
    let body: String = table.rows.iter().map(|values| row(values.iter().map(latex_cell).collect())).collect();
    let head = row(table.columns.iter().map(|name| escape_latex(name)).collect());
    let comments: String = comments.iter().map(|comment| format!("% {}\n", escape_latex(comment))).collect();
    format!(
        "% Needs \\usepackage{{booktabs}}\n{comments}\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{head}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\n"
    )
}
