//! Records that have been through a spreadsheet.

use crate::common::study::*;
use crate::faults::fault;

const SPEC: &str =
    "backends = ['cp', 'backtrack:cells=fewest,values=rising']\nsuites = [{ input = 'easy', first = 4 }]";

type Rows = Vec<Vec<String>>;
type Resave = fn(Rows) -> Vec<u8>;

fn rows_of(text: &str) -> Rows {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn saved(rows: Rows, between: &str, ending: &str) -> Vec<u8> {
    let quoted = |field: &String| if field.contains([',', ';', '\n']) { format!("\"{field}\"") } else { field.clone() };
    rows.iter()
        .flat_map(|row| (row.iter().map(quoted).collect::<Vec<_>>().join(between) + ending).into_bytes())
        .collect()
}

fn edited(mut rows: Rows, edit: impl Fn(usize, &mut Vec<String>)) -> Rows {
    rows.iter_mut().enumerate().for_each(|(at, row)| edit(at, row));
    rows
}

const LIMIT: usize = 14;
const SECONDS: usize = 16;

/// Each way of saving, and whether the file can be added to as it is.
const RESAVES: [(Resave, bool); 11] = [
    (|rows| saved(rows, ",", "\r"), true),
    (|rows| [b"\xEF\xBB\xBF", &saved(rows, "\t", "\r\n")[..]].concat(), true),
    (|rows| saved(rows, ", ", "\n\n"), true),
    (|rows| saved(rows, ",", "\n").trim_ascii_end().to_vec(), true),
    (|rows| saved(edited(rows, |_, row| row.swap(LIMIT, SECONDS)), ",", "\n"), true),
    (|rows| saved(edited(rows, |at, row| row.insert(3, format!("mine\n{at}"))), ",", "\n"), true),
    (
        |rows| {
            saved(
                edited(rows, |_, row| [LIMIT, SECONDS].iter().for_each(|&at| row[at] = row[at].replace('.', ","))),
                ";",
                "\r\n",
            )
        },
        true,
    ),
    (
        |rows| {
            saved(
                edited(rows, |at, row| {
                    row.iter_mut().filter(|_| at == 0).for_each(|name| *name = name.to_uppercase().replace('_', " "))
                }),
                ",",
                "\n",
            )
        },
        true,
    ),
    (|rows| [b"My runs,,\n", &saved(rows, ",", "\n,,,,,,,,,,,,,,,,,,,\n")[..]].concat(), true),
    (
        |rows| {
            format!("\u{feff}{}", String::from_utf8(saved(rows, "\t", "\r\n")).unwrap())
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        false,
    ),
    (|rows| [&saved(rows, ",", "\n")[..], b"1,7,easy,4,,9"].concat(), false),
];

fn bytes(study: &Study, name: &str) -> Vec<u8> {
    std::fs::read(study.path("out").join(name)).unwrap()
}

#[test]
fn however_they_were_saved_they_read_the_same_and_a_run_goes_on_from_them() {
    let (study, _) = Study::ran(SPEC, "");
    let (rows, records, summary) = (rows_of(&study.file("records.csv")), study.records(), study.file("summary.csv"));
    for (number, (resave, is_followed)) in RESAVES.into_iter().enumerate() {
        study.write("out/records.csv", resave(rows.clone()));
        assert_eq!(study.records(), records, "{number}");
        let before = resave(rows[..6].to_vec());
        study.write("out/records.csv", &before);
        let kept = study.records();
        study.run("").exits(0).says("5 of 8 runs had been made already");
        study.has_each_run_once(8);
        assert!(kept.iter().all(|record| study.records().contains(record)), "{number}");
        assert!(study.records().iter().all(|record| record.limit == 10.0 && record.seconds < 10.0), "{number}");
        if is_followed {
            assert!(bytes(&study, "records.csv").starts_with(&before), "{number}");
        } else {
            assert_eq!(bytes(&study, "earlier-1/records.csv"), before);
            std::fs::remove_dir_all(study.path("out/earlier-1")).unwrap();
        }
    }
    study.write("out/records.csv", RESAVES[6].0(rows));
    study.experiment("report out").exits(0);
    assert_eq!(study.file("summary.csv"), summary);
}

#[test]
fn a_row_of_commas_is_no_record() {
    let (study, text) = (Study::new("", ""), std::fs::read_to_string(fault("records-resaved.csv")).unwrap());
    let report = |text: &str| {
        study.write("saved.csv", text);
        study.experiment("report saved.csv --out out").exits(0).out
    };
    assert_eq!(report(&text), report(text.trim_end().rsplit_once('\n').unwrap().0));
}

#[test]
fn damage_is_refused_with_its_line_before_anything_runs() {
    let (study, _) = Study::ran(SPEC, "");
    let rows = rows_of(&study.file("records.csv"))[..6].to_vec();
    let with = |line: usize, column: usize, text: &str| {
        let mut rows = rows.clone();
        rows[line - 1][column] = text.to_owned();
        saved(rows, ",", "\r")
    };
    for (file, cause) in [
        (with(3, SECONDS, "-1"), "line 3: `seconds` is `-1`, which is not a time"),
        (with(4, SECONDS, "NaN"), "line 4: `seconds` is `NaN`"),
        (with(4, LIMIT, "inf"), "line 4: `limit` is `inf`"),
        (with(2, SECONDS, "1,234"), "may have a decimal comma or thousands"),
        (with(5, 13, "8.07E+08"), "line 5: `seed` is `8.07E+08`, which is not a whole number"),
        (with(2, 0, "2"), "in format 2"),
        (with(3, 1, "99"), "line 3: the spec has no run 99"),
        (with(3, 10, "other"), "but the record has `other`"),
        (with(3, 4, "\"open"), "line 3: "),
        (with(1, SECONDS, "time"), "no `seconds` column"),
        (with(1, LIMIT, "seconds"), "two columns are called `seconds`"),
        (saved(rows[1..].to_vec(), ",", "\n"), "line 1: records start with a header"),
    ] {
        study.write("out/records.csv", &file);
        study.run("").exits(2).says(cause);
        assert_eq!(bytes(&study, "records.csv"), file);
    }
    study.write(
        "out/records.csv",
        saved(edited(rows, |at, row| row.swap(LIMIT, if at > 0 { SECONDS } else { LIMIT })), ",", "\n"),
    );
    study.experiment("report out").exits(0).says("5 answers far past the time limit");
}

#[test]
fn merging_shards_keeps_the_users_columns_and_every_record() {
    let study = Study::new(SPEC, "");
    let annotate = |name: &str| {
        let noted = edited(rows_of(&study.file(name)), |at, row| row.push(format!("mine {at}")));
        study.write(&format!("out/{name}"), saved(noted, ";", "\r\n"));
        study.file(name)
    };
    study.run("--shard 1/2").exits(0);
    study.experiment("report out").exits(0);
    let whole = annotate("records.csv");
    study.run("--shard 2/2").exits(0);
    let shard = annotate("shards/2-of-2.csv");
    study.experiment("report out").exits(0).says("is kept as it was");
    study.has_each_run_once(8);
    assert!(study.file("records.csv").starts_with(&whole) && study.file("earlier-1/2-of-2.csv") == shard);
}

#[test]
fn a_report_does_not_replace_its_input() {
    let (study, _) = Study::ran(SPEC, "");
    study.write("summary.csv", study.file("records.csv"));
    study.experiment("report summary.csv").exits(2).says("has the name of one of the report's tables");
    assert_eq!(std::fs::read(study.path("summary.csv")).unwrap(), bytes(&study, "records.csv"));
}

#[test]
fn a_spec_too_large_to_hold_is_refused() {
    for (spec, cause) in [
        ("suites = [{ sweep = { each = 1000000000 } }]", "the limit at this size is 10,000,000"),
        ("suites = [{ sweep = { size = 100, to = 0, each = 200000 } }]", "the limit at this size is 100,000"),
        ("repeats = 100000\nsuites = [{ sweep = { each = 20 } }]", "the limit is 100,000,000"),
    ] {
        Study::ran(&format!("backends = ['cp']\n{spec}"), "").1.exits(2).says(cause);
    }
}
