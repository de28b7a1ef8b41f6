//! One puzzle written in many ways, and damage that must be named.

use ninefold::format::{Reader, Writer, draw};
use ninefold::{Puzzle, Regions, Rules};

use crate::common::*;

fn rows(separator: &str, blank: &str) -> Vec<String> {
    let cells: Vec<_> = EXAMPLE.chars().map(|symbol| symbol.to_string().replace('.', blank)).collect();
    cells.chunks(9).map(|row| row.join(separator)).collect()
}

pub fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Puzzle, String>> {
    let reader = Reader::new(bytes.as_ref(), Default::default());
    reader.map(|entry| entry.map(|entry| entry.into_puzzle()).map_err(|error| error.to_string())).collect()
}

#[test]
fn lines_grids_and_numbers_are_one_puzzle() {
    let barred = |row: &String| format!("| {} | {} | {} |", &row[..5], &row[6..11], &row[12..]);
    let texts = [
        EXAMPLE.replace('.', "0"),
        format!("# a comment\n\n{EXAMPLE} # and another\n"),
        format!("{EXAMPLE}:1:{EXAMPLE_SOLUTION}"),
        format!("7,{EXAMPLE},2.5"),
        format!("A title with 17 in it\n{EXAMPLE}"),
        format!("Grid 01\n{}", rows("", "0").join("\n")),
        rows(" ", ".").join("\n"),
        rows(" ", "0").join(" "),
        rows(",", "0").join("\n"),
        rows("\t", "").join("\n"),
        rows(" ", "0").iter().map(barred).collect::<Vec<_>>().join("\n"),
        draw(&Rules::classic(), puzzle(EXAMPLE).grid(), Default::default()),
    ];
    for text in texts {
        let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
            assert_eq!(read(bytes), [Ok(puzzle(EXAMPLE))], "{text}");
        }
    }
}

#[test]
fn damage_is_named_by_line_and_the_rest_is_read() {
    for (damaged, cause) in [
        (EXAMPLE[1..].to_owned(), "80 characters"),
        (format!("{EXAMPLE}5"), "82 characters"),
        (EXAMPLE.replacen('3', "q", 1), "`q` at r1c5"),
        ("1.54E+80".to_owned(), "spreadsheet"),
        ("some stray words".to_owned(), "not a puzzle"),
    ] {
        let records = read(format!("{EXAMPLE}\n{damaged}\n{EXAMPLE}\n"));
        let error = records[1].clone().unwrap_err();
        assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
        assert_eq!((records.len(), &records[2]), (3, &Ok(puzzle(EXAMPLE))));
    }
    let mut short = rows(" ", ".");
    short[3].truncate(15);
    assert_eq!(read(short.join("\n")), [Err("line 4: the row has 8 cells, but the others have 9".to_owned())]);
    assert!(read(rows("", ".")[..8].join("\n"))[0].as_ref().unwrap_err().contains("8 rows of 9 cells"));
}

#[test]
fn every_side_reads_back_from_a_line_and_a_drawing() {
    for side in (1..=26).chain([36, 63, 64, 65, 81, 100]) {
        let rules = Rules::standard(side).unwrap();
        let diagonal = (0..side).map(|row| (row * side + (row * 5 + 1) % side, (side - row) as u8));
        let puzzle =
            diagonal.fold(Puzzle::empty(rules.clone()), |puzzle, (cell, value)| puzzle.with_given(cell, value));
        for text in [puzzle.to_string(), draw(&rules, puzzle.grid(), Default::default())] {
            assert_eq!(read(&text), [Ok(puzzle.clone())], "{text}");
        }
    }
}

#[test]
fn other_regions_read_back_from_a_line() {
    for regions in
        [Regions::jigsaw(random::JIGSAW_6.as_bytes()), Regions::boxes(3, 2), Regions::none(9), Regions::boxes(4, 3)]
    {
        let puzzle = Puzzle::empty(Rules::new(regions.unwrap(), []).unwrap()).with_given(7, 3).with_given(20, 1);
        assert_eq!(read(puzzle.to_string()), [Ok(puzzle)]);
    }
}

#[test]
fn mangled_text_never_panics_or_passes_in_silence() {
    use rand::RngExt;
    use rand::seq::IndexedRandom;
    let samples =
        [EXAMPLE.to_owned(), rows(" ", ".").join("\n"), rows(",", "").join("\n"), dataset("sixteen")[0].to_string()];
    let killer = random::killer(1).into();
    let written = ["line", "json", "csv", "fpuzzles", "sudokupad"]
        .map(|name| Writer::new(name.parse().unwrap()).write(&killer).unwrap());
    let others = [
        format!("x = [{}];", rows(",", "_").join(",\n")),
        format!("<a><game data='{EXAMPLE}'/></a>"),
        format!(":0100:1:+{EXAMPLE}:::"),
        "2x3k:zj,_aa__aa_aa__aa___b_ba__aa___a____a___b_a_,3_9a8a9a7_7c9a8a7b13_7_7a7c8_11a6e".to_owned(),
        format!("import numpy\ng = np.array([\n[{}]])", rows(", ", "0").join("], # a row\n[")),
        format!(
            ",1,2,3,4,5,6,7,8,9\n{}",
            rows(",", "").iter().zip(1..).map(|(row, at)| format!("{at},{row}\n")).collect::<String>()
        ),
        format!("|{}|", rows("|", " ").join("|\n|")),
        format!(r#"{{"a": [{{"b": "{EXAMPLE}", "c": [{}]}}]}}"#, rows(",", "null").join(",")),
        format!("x.htm?bd=S9B{}", "0a".repeat(81)),
    ];
    let samples = [&samples[..], &written, &others].concat();
    let rng = &mut random::rng(1);
    for _ in 0..20_000 {
        let mut bytes = samples.choose(rng).unwrap().clone().into_bytes();
        for _ in 0..rng.random_range(1..5) {
            let at = rng.random_range(0..bytes.len());
            let piece =
                ["", "\n", "\n\n", " ", ",", "|", "-", "#", "é", "0", "\"", "[", ":", "\t", "A"].choose(rng).unwrap();
            bytes.splice(at..(at + rng.random_range(0..12)).min(bytes.len()), piece.bytes());
        }
        assert!(!read(&bytes).is_empty(), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_long_list_reads_as_its_lines_do_one_by_one() {
    let six = "....32.3.5.....6...5.....62.1.1.....";
    let layouts = ["111222111222333444333444555666555666", "111122112222333444333444555666555666"];
    let odd_ones = [
        six.replace('.', "0"),
        six.replace('6', "0"),
        six.replace('6', "7"),
        EXAMPLE.to_owned(),
        format!("{six} {}", layouts[0]),
        format!("{six} {}", layouts[1]),
        format!("{six} {}\n{six} {0} {{\"rules\": [{{\"type\": \"odd\", \"cell\": \"r1c1\"}}]}}", layouts[1]),
    ];
    for odd in odd_ones {
        let lines: Vec<_> = [six; 12].into_iter().chain(odd.lines().chain(odd.lines())).chain([six; 3]).collect();
        let alone: Vec<_> = lines.iter().map(|line| read(line).remove(0).ok()).collect();
        for ending in ["\n", "\r\n"] {
            assert_eq!(read(lines.join(ending)).into_iter().map(Result::ok).collect::<Vec<_>>(), alone, "{odd}");
        }
    }
}
