//! The full screen: the board, the panel beside it, and any menu.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::app::App;
use super::board::BoardLayout;
use super::menus::Shown;
use crate::game::{Phase, View, clock};
use crate::puzzle::{Rules, describe_cell};
use crate::util::text::printable;

const NARROWEST_PANEL: u16 = 22;
const FOOTER: &str = " m marks  u undo  h hint  k check  p pause  n new  w save  ? help  q quit";

pub(super) fn draw(frame: &mut Frame<'_>, app: &App<'_>) {
    let (Some(view), Some(game)) = (&app.view, app.player.game()) else { return };
    let (rules, options) = (game.puzzle().rules(), &app.player.profile().options);
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
    let [header, body, footer] = Layout::vertical(rows).areas(frame.area());

    let mut facts = vec![view.heading()];
    facts.extend(options.show_clock.then(|| clock(view.seconds)));
    facts.extend(view.mistakes.map(|mistakes| format!("mistakes {mistakes}")));
    facts.push(format!("hints {}", view.hints));
    let mode = if app.is_marking { " MARKS ".reversed() } else { "".into() };
    let facts = format!(" {} ", facts.join(" · "));
    frame.render_widget(Line::from(vec![" ninefold ".bold().reversed(), facts.into(), mode]), header);
    frame.render_widget(Line::from(FOOTER).dim(), footer);

    let board = BoardLayout::fitting(rules, (body.width.saturating_sub(NARROWEST_PANEL + 2), body.height));
    let columns = [Constraint::Length(1), Constraint::Length(board.width() + 1), Constraint::Max(60)];
    let [_, left, right] = Layout::horizontal(columns).areas(body);
    if view.phase == Phase::Paused {
        let middle = left.centered_vertically(Constraint::Length(1));
        frame.render_widget(Line::from("Paused. Press p to go on.").bold().centered(), middle);
    } else {
        let scroll = board.scroll_to(app.cursor, left);
        frame.render_widget(Paragraph::new(board.lines(view, app.cursor, options.highlight)).scroll(scroll), left);
    }
    frame.render_widget(Paragraph::new(panel(app, view, rules)).wrap(Wrap { trim: true }), right);
    if let Some(menu) = &app.menu {
        draw_menu(frame, menu.shown(app.player), body);
    }
}

/// The text beside the board, the most urgent first, with a blank line between its parts.
fn panel(app: &App<'_>, view: &View, rules: &Rules) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'_>> = view.verdict().map(|verdict| verdict.bold().green().into()).into_iter().collect();
    lines.extend(app.messages.iter().chain(&view.message).map(|text| printable(text).bold().into()));
    lines.extend(view.hint.iter().map(|hint| format!("Hint {} of 3: {}", hint.stage, hint.text).yellow().into()));
    lines.extend(view.broken.first().map(|broken| format!("Broken: {broken}.").red().into()));
    let index = app.cursor.index(rules.side());
    if let Some(cell) = view.cells.get(index) {
        let marks: String = cell.marks.iter().map(|value| format!(" {}", rules.board().value(value))).collect();
        lines.push(format!("{}{}{marks}", app.cursor, if marks.is_empty() { "" } else { ", marks" }).into());
        lines.extend(describe_cell(rules, index).into_iter().map(Line::from));
    }
    lines.extend(view.title.as_deref().map(|title| printable(title).italic().into()));
    lines.push(view.rules.clone().dim().into());
    lines.into_iter().flat_map(|line| [Line::default(), line]).skip(1).collect()
}

fn draw_menu(frame: &mut Frame<'_>, Shown { title, keys, lines, chosen, scroll }: Shown, within: Rect) {
    let width = within.width.min(84);
    // The rows after wrapping. The border and the padding take four columns.
    let rows: usize = lines.iter().map(|line| 1 + line.chars().count() / usize::from(width.max(20) - 4)).sum();
    let area = within.centered(Constraint::Length(width), Constraint::Length((rows + 2).min(1000) as u16));
    let scroll = chosen.map_or(scroll, |row| (row + 3).saturating_sub(area.height.into())).min(rows);
    let line = |(row, text): (usize, &String)| match Line::from(printable(text)) {
        line if chosen == Some(row) => line.reversed(),
        line => line,
    };
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let keys = format!(" {keys}{}Esc closes ", if keys.is_empty() { "" } else { ", " });
    let block = block.title(format!(" {title} ").bold()).title_bottom(Line::from(keys).right_aligned());
    let text = Paragraph::new(lines.iter().enumerate().map(line).collect::<Vec<_>>()).wrap(Wrap { trim: false });
    frame.render_widget(Clear, area);
    frame.render_widget(text.scroll((scroll as u16, 0)).block(block), area);
}
