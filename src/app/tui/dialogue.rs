//! The game as lines of text, for pipes, screen readers and plain terminals.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::analysis::grade::Level;
use crate::game::deal::GameRequest;
use crate::game::player::{HOW_TO_PLAY, Player};
use crate::game::{CellView, GameError, Move, Phase, View, clock};
use crate::io::format::{ReadOptions, draw_texts};
use crate::model::Cell;
use crate::util::text::printable;

const LONGEST_LINE: u64 = 1 << 20;
const COMMANDS: &str = "\
2 4 7         write 7 in row 2, column 4; 0 erases
mark 2 4 7    make a pencil mark, or rub it out; `marks` shows them, and `fill` makes them all
undo, redo, restart, check, hint, step, answer, pause, resume
new [SIZE] [VARIANT] [LEVEL'S NAME], open PUZZLE-OR-FILE
save NAME, load NAME, delete NAME, saves, stats
options, set OPTION on|off, help, quit";

/// What a line asks to see.
enum Show {
    Board,
    PencilMarks,
    Text(String),
}

/// Plays until the game is over, the player quits, or the input ends.
pub(crate) fn converse(player: &mut Player) -> io::Result<()> {
    let (mut keys, mut screen) = (io::stdin().lock(), io::stdout().lock());
    // Only a terminal echoes the line feed that ends the prompt's line.
    let after_prompt = if keys.is_terminal() { " " } else { "\n" };
    let mut show = Show::Board;
    // The id of the game last shown.
    let mut seen = String::new();
    while let Some(view) = player.view() {
        if std::mem::replace(&mut seen, view.id.clone()) != view.id {
            let title = view.title.as_deref().map(|title| printable(title) + ": ").unwrap_or_default();
            writeln!(screen, "{title}{}. {}\n`help` lists the commands.", view.heading(), view.rules)?;
        }
        write!(screen, "{}", shown(player, &view, show))?;
        if view.score.is_some() {
            break;
        }
        player.take_notices().iter().try_for_each(|line| writeln!(screen, "{}", printable(line)))?;
        write!(screen, "row column value>{after_prompt}")?;
        screen.flush()?;
        let mut line = Vec::new();
        let is_closed = keys.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0;
        let line = String::from_utf8_lossy(&line);
        if is_closed || matches!(line.trim(), "quit" | "q" | "exit") {
            return writeln!(screen);
        }
        let refused = |error: GameError| Show::Text(format!("Invalid move: {}.", printable(&error.to_string())));
        show = obey(player, line.trim(), &seen).unwrap_or_else(refused);
    }
    Ok(())
}

fn shown(player: &Player, view: &View, show: Show) -> String {
    let Some(rules) = player.game().map(|game| game.puzzle().rules()) else { return String::new() };
    let symbol = |number| rules.board().value(number).to_string();
    let text = |cell: &CellView| match cell.value {
        0 if matches!(show, Show::PencilMarks) && !cell.marks.is_empty() => {
            let marks: Vec<_> = cell.marks.iter().map(symbol).collect();
            format!("({})", marks.join(if *rules.board().values().end() > 9 { "," } else { "" }))
        }
        0 => ".".to_owned(),
        value if !cell.given && (cell.duplicate || cell.wrong) => format!("[{}]", symbol(value)),
        value => symbol(value),
    };
    let board = match &show {
        Show::Text(text) => return format!("{text}\n"),
        _ if view.phase == Phase::Paused => return format!("Paused at {}. `resume` goes on.\n", clock(view.seconds)),
        Show::Board | Show::PencilMarks => draw_texts(rules, &view.cells.iter().map(text).collect::<Vec<_>>()),
    };
    let broken = view.broken.iter().map(|broken| format!("Invalid move: {broken}. Change it, or `undo`."));
    let hint = view.hint.iter().map(|hint| format!("Hint {} of 3: {}", hint.stage, hint.text));
    board + &broken.chain(hint).chain(view.message.clone()).map(|line| line + "\n").collect::<String>()
}

/// Carries out one line of input.
fn obey(player: &mut Player, line: &str, seen: &str) -> Result<Show, GameError> {
    let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
    let is_entry = line.contains(|symbol: char| symbol.is_ascii_digit()) && word.chars().all(is_of_a_place);
    let typed = |is_mark| {
        let (cell, value) = place(if is_mark { rest } else { line })?;
        player.game().ok_or_else(|| GameError::new("there is no game"))?.typed(cell, value, is_mark)
    };
    let action = match word.to_lowercase().as_str() {
        "undo" => Move::Undo,
        "redo" => Move::Redo,
        "restart" => Move::Restart,
        "check" => Move::Check,
        "hint" => Move::Hint,
        "step" => Move::Step,
        "answer" => Move::Reveal,
        "pause" => Move::Pause,
        "resume" => Move::Resume,
        "fill" => Move::FillMarks,
        "mark" => typed(true)?,
        "erase" => place(&format!("{rest} 0")).map(|(cell, _)| Move::Erase { cell })?,
        _ if is_entry => typed(false)?,
        word => return manage(player, word, rest),
    };
    player.play(action, seen)?;
    let has_marks = player.view().is_some_and(|view| view.cells.iter().any(|cell| !cell.marks.is_empty()));
    let is_about_marks = matches!(action, Move::Mark { .. } | Move::FillMarks | Move::Hint | Move::Step);
    Ok(if has_marks && is_about_marks { Show::PencilMarks } else { Show::Board })
}

/// The commands that are not moves.
fn manage(player: &mut Player, word: &str, rest: &str) -> Result<Show, GameError> {
    let lines =
        |lines: Vec<String>| Ok(Show::Text(lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")));
    match (word, rest.split_once(' ')) {
        ("", _) => player.tick(),
        ("marks", _) => return Ok(Show::PencilMarks),
        ("help" | "?", _) => return Ok(Show::Text(format!("{HOW_TO_PLAY}\n{COMMANDS}"))),
        ("stats", _) => return Ok(Show::Text(player.profile().statistics().text())),
        ("saves", _) => {
            return lines(player.saves().iter().map(ToString::to_string).collect());
        }
        ("options", _) => {
            let line = |(name, label, is_on)| format!("{name:16}{:5}{label}", if is_on { "on" } else { "off" });
            return lines(player.profile().options.list().into_iter().map(line).collect());
        }
        ("set", Some((name, state @ ("on" | "off")))) => player.set_option(name, state == "on")?,
        ("save", _) => player.save_as(rest)?,
        ("load", _) => player.load(rest)?,
        ("delete", _) => player.delete(rest)?,
        ("open", _) => player.open_input(rest.as_ref(), ReadOptions::default(), rand::random())?,
        ("new", _) => player.deal(&request(rest, player.profile().request.clone()), rand::random())?,
        _ => return Err(GameError::new("type a row, a column and a value, such as `2 4 7`, or `help`")),
    }
    Ok(Show::Board)
}

/// The request, changed by each word that is a size, a level or else a variant.
fn request(words: &str, mut request: GameRequest) -> GameRequest {
    for word in words.replace("extremely ", "extremely-").split_whitespace() {
        match (word.parse(), Level::parse(word)) {
            (Ok(size), _) => request.size = size,
            (_, Ok(level)) => request.level = level,
            _ => request.variant = word.to_owned(),
        }
    }
    request
}

fn is_of_a_place(symbol: char) -> bool {
    symbol.is_ascii_digit() || "rcRC=,".contains(symbol)
}

/// Reads `2 4 7`, `2,4,7`, `247` or `r2c4=7`.
fn place(text: &str) -> Result<(Cell, u8), GameError> {
    let mut parts: Vec<_> =
        text.split(['r', 'c', 'R', 'C', '=', ',', ' ', '\t']).filter(|part| !part.is_empty()).collect();
    if let [digits] = parts[..]
        && digits.len() == 3
        && digits.is_ascii()
    {
        parts = vec![&digits[..1], &digits[1..2], &digits[2..]];
    }
    match parts.iter().map(|part| part.parse::<u8>()).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[row @ 1..=u8::MAX, column @ 1..=u8::MAX, value]) => Ok((Cell { row: row - 1, column: column - 1 }, value)),
        _ => Err(GameError::new("a move is a row, a column and a value, each from 1, such as `2 4 7`")),
    }
}
