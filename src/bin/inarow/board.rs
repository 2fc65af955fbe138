//! Drawing a board in the terminal. Every mark is a distinct character, so colour is never the only cue.

use clap::builder::styling::{AnsiColor, Style};
use inarow::{Move, Position, Record, Side};
use inarow_core::rules::{MAX_PLIES, Special};

use crate::output::side_name;

const TRINITY_LEGEND: [&str; 4] = [
    "[ ]  legal now",
    " M   mystic: costs no placement",
    " B   bomb: empties its row and column",
    " S   sabotage: the stone is the opponent's",
];

fn paint(text: &str, style: Style) -> String {
    if console::colors_enabled() { format!("{style}{text}{style:#}") } else { text.into() }
}

fn side_style(side: Side) -> Style {
    (if side == Side::X { AnsiColor::Red } else { AnsiColor::Yellow }).on_default().bold()
}

/// The board with its coordinates, the last move in round brackets and a winning line in capitals.
pub fn draw(record: &Record) -> String {
    let (position, game) = (record.position(), record.game());
    let drops = game.has_gravity();
    let last = record.moves().last().and_then(|&last| record.positions()[record.moves().len() - 1].landing(last));
    let is_trinity = position.phase().is_some();
    let forbidden = position.forbidden_points();
    let legal = if is_trinity && record.outcome().is_none() { position.legal_moves() } else { Vec::new() };
    let winning = position.winning_cells();

    let label = |column: usize| char::from(if drops { b'1' } else { b'a' } + column as u8);
    let labels: String = (0..game.columns()).map(|column| format!(" {} ", label(column))).collect();
    let mut lines = vec![format!("{}{}", if drops { "  " } else { "   " }, labels.trim_end())];
    for row in 0..game.rows() {
        let mut line = if drops { " |".into() } else { format!("{:>2} ", row + 1) };
        for column in 0..game.columns() {
            let (open, close) = match (row, column) {
                place if last == Some(place) => ("(", ")"),
                _ if legal.contains(&Move::on_cell(row, column)) => ("[", "]"),
                place if forbidden.contains(&place) => ("!", "!"),
                _ => (" ", " "),
            };
            let bracket = |text| paint(text, if open == "[" { AnsiColor::Green.on_default() } else { Style::new() });
            line += &[bracket(open), mark(position, row, column, winning.contains(&(row, column))), bracket(close)]
                .concat();
        }
        match TRINITY_LEGEND.get(row.wrapping_sub(1)).filter(|_| is_trinity) {
            Some(legend) => line += &format!("    {}", paint(legend, Style::new().dimmed())),
            None if drops => line.push('|'),
            None => {}
        }
        lines.push(line.trim_end().into());
    }
    if drops {
        lines.push(format!(" +{}+", "---".repeat(game.columns())));
    }
    if !forbidden.is_empty() {
        lines.push(paint("!.!  forbidden to X", Style::new().dimmed()));
    }
    lines.join("\n")
}

fn mark(position: &Position, row: usize, column: usize, winning: bool) -> String {
    match (position.stone(row, column), position.special(row, column)) {
        (Some(side), _) if winning => paint(&side.to_string().to_uppercase(), side_style(side).invert()),
        (Some(side), _) => paint(&side.to_string(), side_style(side)),
        (None, Some(Special::Mystic)) => paint("M", AnsiColor::Cyan.on_default()),
        (None, Some(Special::Bomb)) => paint("B", AnsiColor::Magenta.on_default()),
        (None, Some(Special::Sabotage)) => paint("S", AnsiColor::Blue.on_default()),
        (None, None) => paint(".", Style::new().dimmed()),
    }
}

/// A side's name in its colour, with the letter that marks its discs.
pub fn painted_name(position: &Position, side: Side) -> String {
    let name = side_name(position.game(), side);
    let text = if position.game().has_gravity() { format!("{name} ({side})") } else { name.into() };
    paint(&text, side_style(side))
}

/// Whose turn it is, or how the game ended.
pub fn status(record: &Record) -> String {
    use inarow::Outcome::{Draw, Win};
    use inarow_core::rules::Ending::{Full, Length, Line, Repetition};
    let position = record.position();
    let name = |side| painted_name(position, side);
    match (record.outcome(), record.ending()) {
        (Some(Win(side)), Some(Line)) => format!("{} wins.", name(side)),
        (Some(Win(side)), _) => format!("{} wins: the board is full, and it has more runs of four.", name(side)),
        (Some(Draw), Some(Full)) if position.empty_cells() > 0 => "Draw: X has no allowed point.".into(),
        (Some(Draw), Some(Full)) => "Draw: the board is full.".into(),
        (Some(Draw), Some(Repetition)) => "Draw: this position stands for the third time.".into(),
        (Some(Draw), Some(Length)) => format!("Draw: the game has lasted {MAX_PLIES} plies."),
        _ => match (position.phase(), position.placements_left()) {
            (Some(phase), 1) => format!("{} to move: phase {phase}, 1 placement left.", name(position.side_to_move())),
            (Some(phase), left) => {
                format!("{} to move: phase {phase}, {left} placements left.", name(position.side_to_move()))
            }
            (None, _) => format!("{} to move.", name(position.side_to_move())),
        },
    }
}
