//! `backends`: the solvers of the registry, and their options.

use crate::app::cli::args::Common;
use crate::app::cli::console::Format;
use crate::app::cli::{Done, Exit, console};
use crate::backend::lanes::Isa;
use crate::backend::{AUTO, Method, Registry};
use crate::io::format::table::{Table, Value};

const AUTO_SUMMARY: &str =
    "the default: simd for the grids that it takes and cp for the rest, with cp or cdcl to take over a lost search";

#[derive(clap::Args)]
#[command(after_help = "Example:
  ninefold backends --format json")]
pub(in crate::app::cli) struct Args {
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Done {
        match self.common.format() {
            Format::Pretty | Format::Line => console::print(page(registry)?),
            format => console::print_table(&table(registry), format),
        }
        Ok(Exit::Answered)
    }
}

fn table(registry: &Registry) -> Table {
    let mut table = Table::new(&["name", "aliases", "summary", "options"]);
    let nothing = || Value::json([(); 0]);
    table.rows.push(vec![AUTO.into(), nothing(), AUTO_SUMMARY.into(), nothing()]);
    table.rows.extend(registry.methods().iter().map(|method| {
        vec![
            method.name().into(),
            Value::json(method.aliases()),
            method.summary().into(),
            Value::json(method.options()),
        ]
    }));
    table
}

fn page(registry: &Registry) -> Result<String, String> {
    let mut page = format!("{AUTO:<11} {AUTO_SUMMARY}\n");
    page.extend(registry.methods().iter().map(describe));
    page += "\nA spec is NAME or NAME:key=value,... and the first value shown is the default. Named specs:\n";
    for named in crate::backend::configurations() {
        page += &format!("  {:<13} {} ({})\n", named.name, named.spec, named.description);
    }
    Ok(page + &format!("\nVector instructions in use: {}\n", Isa::best()?))
}

fn describe(method: &Method) -> String {
    let aliases: String = method.aliases().iter().map(|alias| format!(" (also `{alias}`)")).collect();
    let options = method
        .options()
        .iter()
        .map(|option| format!("    {}={}\n        {}\n", option.name, option.values.join("|"), option.meaning));
    format!("{:<11} {}{aliases}\n{}", method.name(), method.summary(), options.collect::<String>())
}
