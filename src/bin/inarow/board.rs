//! Drawing a board in the terminal. Every mark is a distinct character, so colour is never the only cue.

use clap::builder::styling::{AnsiColor, Style};
use inarow::{Game, Move, Outcome, Position, Record, Side};
use inarow_core::formats::Transcript;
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
    draw_turned(record, false)
}

/// The same, the way up that its source draws it.
pub fn draw_turned(record: &Record, row_one_at_bottom: bool) -> String {
    let game = record.game();
    let board = MarkedBoard::new(record);
    let mut lines = vec![column_labels(game)];
    lines.extend((0..game.rows()).map(|row| board.row(row)));
    if row_one_at_bottom && game.places_anywhere() {
        lines[1..].reverse();
    }
    if game.has_gravity() {
        lines.push(format!(" +{}+", "---".repeat(game.columns())));
    }
    if !board.forbidden.is_empty() {
        lines.push(paint(&format!("!.!  forbidden to {}", side_name(game, Side::X)), Style::new().dimmed()));
    }
    lines.join("\n")
}

fn column_labels(game: Game) -> String {
    let margin = if game.has_gravity() { "  " } else { "   " };
    let label = |column: usize| match game.has_gravity() {
        true => format!("{:>2} ", column + 1),
        false => format!(" {} ", char::from(b'a' + column as u8)),
    };
    let labels: String = (0..game.columns()).map(label).collect();
    format!("{margin}{}", labels.trim_end())
}

/// A position, and the cells that stand out in it. A cell is a row and a column.
struct MarkedBoard<'a> {
    position: &'a Position,
    last: Option<(usize, usize)>,
    forbidden: Vec<(usize, usize)>,
    winning: Vec<(usize, usize)>,
    /// Only where the phase makes them hard to see.
    legal: Vec<Move>,
}

impl<'a> MarkedBoard<'a> {
    fn new(record: &'a Record) -> Self {
        let position = record.position();
        let moves = record.moves();
        let shows_legal = position.phase().is_some() && record.outcome().is_none();
        Self {
            position,
            last: moves.last().and_then(|&last| record.positions()[moves.len() - 1].landing(last)),
            forbidden: position.forbidden_points(),
            winning: position.winning_cells(),
            legal: if shows_legal { position.legal_moves() } else { Vec::new() },
        }
    }

    fn row(&self, row: usize) -> String {
        let game = self.position.game();
        let cells: String = (0..game.columns()).map(|column| self.cell(row, column)).collect();
        if game.has_gravity() {
            return format!(" |{cells}|");
        }
        let line = format!("{:>2} {cells}", row + 1);
        match row.checked_sub(1).and_then(|index| TRINITY_LEGEND.get(index)) {
            Some(legend) if game.has_special_cells() => format!("{line}    {}", paint(legend, Style::new().dimmed())),
            _ => line.trim_end().into(),
        }
    }

    fn cell(&self, row: usize, column: usize) -> String {
        let mark = mark(self.position, row, column, self.winning.contains(&(row, column)));
        if self.last == Some((row, column)) {
            format!("({mark})")
        } else if self.legal.contains(&Move::on_cell(row, column)) {
            let green = AnsiColor::Green.on_default();
            format!("{}{mark}{}", paint("[", green), paint("]", green))
        } else if self.forbidden.contains(&(row, column)) {
            format!("!{mark}!")
        } else {
            format!(" {mark} ")
        }
    }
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

/// A side's name in its colour, with the letter that marks its stones.
pub fn painted_name(position: &Position, side: Side) -> String {
    let name = side_name(position.game(), side);
    let is_letter = name.len() == 1;
    let text = if is_letter { name.into() } else { format!("{name} ({side})") };
    paint(&text, side_style(side))
}

/// Whose turn it is, or how the game ended.
pub fn status(record: &Record) -> String {
    use Outcome::{Draw, Win};
    use inarow_core::rules::Ending::{Full, Length, Line, Repetition};
    let position = record.position();
    let name = |side| painted_name(position, side);
    match (record.outcome(), record.ending()) {
        (Some(Win(side)), Some(Line)) => format!("{} wins.", name(side)),
        (Some(Win(side)), _) => format!("{} wins: the board is full, and it has more runs of four.", name(side)),
        (Some(Draw), Some(Full)) if position.empty_cells() > 0 => "Draw: Black has no allowed point.".into(),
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

/// The end of a record as its source draws it, whose turn it is, and the players and the result if the board does not show them.
pub fn scene(transcript: &Transcript, record: &Record) -> String {
    let name = |side| side_name(record.game(), side);
    let mut lines = vec![draw_turned(record, transcript.row_one_at_bottom == Some(true)), String::new()];
    let players =
        Side::BOTH.map(|side| Some(format!("{}: {}.", name(side), transcript.players[side as usize].as_ref()?)));
    if players != [None, None] {
        lines.push(players.into_iter().flatten().collect::<Vec<_>>().join(" ").replace(char::is_control, " "));
    }
    lines.extend(transcript.result.filter(|&stated| Some(stated) != record.outcome()).map(|stated| match stated {
        Outcome::Win(side) => format!("The record says that {} won.", name(side)),
        Outcome::Draw => "The record says that the game was drawn.".into(),
    }));
    lines.push(status(record));
    lines.join("\n")
}
