//! The tables of options in `docs/solvers.md` are those of the registry. With `NINEFOLD_REWRITE` set, this writes them.

use ninefold::backend::Registry;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/solvers.md");
const END: &str = "<!-- end -->";

fn sentence(words: &str) -> String {
    format!("{}{}.", words[..1].to_uppercase(), &words[1..])
}

fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!("| {} |\n|{}\n{rows}", header.join(" | "), "---|".repeat(header.len()))
}

/// Each table, after the comment that marks its place on the page.
fn tables() -> Vec<(String, String)> {
    let code = |text: &str| format!("`{text}`");
    let file: toml::Table = include_str!("../../models/solvers.toml").parse().unwrap();
    let named = file["configurations"].as_array().unwrap().iter().map(|named| {
        let [name, spec, description] = ["name", "spec", "description"].map(|key| named[key].as_str().unwrap());
        vec![code(name), code(spec), sentence(description)]
    });
    let mut tables = vec![("<!-- named specs -->\n".to_owned(), table(&["Name", "Spec", "What it is"], named))];
    for method in Registry::builtin().methods().iter().filter(|method| !method.options().is_empty()) {
        let options = method.options().iter().map(|option| {
            let values: Vec<_> = option.values.iter().map(|value| code(value)).collect();
            vec![code(&option.name), values[0].clone(), values[1..].join(", "), sentence(&option.meaning)]
        });
        let marker = format!("<!-- options of {} -->\n", method.name());
        tables.push((marker, table(&["Option", "Default", "Other values", "Meaning"], options)));
    }
    tables
}

#[test]
fn the_page_has_the_options_and_defaults_of_the_registry() {
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let mut fresh = page.clone();
    for (marker, table) in tables() {
        let start = fresh.find(&marker).unwrap_or_else(|| panic!("the page has no {marker}")) + marker.len();
        fresh.replace_range(start..start + fresh[start..].find(END).unwrap(), &format!("\n{table}\n"));
    }
    if std::env::var_os("NINEFOLD_REWRITE").is_some() {
        std::fs::write(PAGE, &fresh).unwrap();
    } else {
        assert!(fresh == page, "run `NINEFOLD_REWRITE=1 cargo test --test offline solvers_page`");
    }
    assert_eq!(fresh.matches(END).count(), tables().len());
    for method in Registry::builtin().methods() {
        assert!(fresh.contains(&format!("\n## `{}`\n", method.name())), "`{}` has no section", method.name());
    }
}
