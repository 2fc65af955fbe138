//! A picture of the board, top row first, as people type it and programs print it.

mod rows;

use rows::{Drawing, drawings};

use super::errors::suggesting;
use super::stones::{games_of_size, has_special_cells, side_by_count, stones_of};
use super::{FormatError, Line, Remark, Transcript, Wanted};
use crate::error::Result;
use crate::rules::{Game, Position, Side};

/// None if the text has no picture.
pub(super) fn read(lines: &[Line], wanted: Wanted) -> Option<Result<Transcript>> {
    let mut drawings = drawings(lines).into_iter().peekable();
    drawings.peek()?;
    let picked = wanted.pick(|| Ok(drawings.next()));
    Some(picked.and_then(|(drawing, has_more)| Ok(Transcript { has_more, ..interpret(drawing, wanted)? })))
}

fn interpret(drawing: Drawing, wanted: Wanted) -> Result<Transcript> {
    let status = Status::among(&drawing.notes);
    let grid = drawing.into_grid()?;
    let (columns, rows) = (grid.rows[0].len(), grid.rows.len());
    let is_special = has_special_cells(&grid.rows.concat()) || status.phase.is_some();
    let on_board = |game: Game| {
        // A cell keeps the name that its labels give it, so rows that count up from the bottom are turned over.
        let row_one_at_bottom = grid.counts_down.filter(|_| !game.has_gravity());
        let mut rows = grid.rows.clone();
        if row_one_at_bottom == Some(true) {
            rows.reverse();
        }
        let stones = stones_of(&rows.concat(), game.has_special_cells())?;
        Ok(Transcript { row_one_at_bottom, ..Transcript::new(status.position(game, &stones)?) })
    };

    let fits = |game: &Game| (game.columns(), game.rows()) == (columns, rows);
    let mut usual = games_of_size(columns, rows);
    let may_be_special = usual.iter().any(|game| game.has_special_cells());
    usual.retain(|game| game.has_special_cells() || !(is_special && may_be_special));
    match (
        wanted.game.or(wanted.current.filter(|game| fits(game) && (game.has_special_cells() || !is_special))),
        &usual[..],
    ) {
        (Some(game), _) if fits(&game) => on_board(game),
        (Some(game), _) => Err(suggesting(FormatError::OtherSize { columns, rows, game }, usual.first().copied())),
        (None, []) => Err(FormatError::UnknownSize { columns, rows }.into()),
        (None, &[one, other, ..]) if may_be_special => Err(FormatError::BoardInTwoWays { one, other }.into()),
        (None, &[game, ..]) if Game::named().any(|named| named == game) => on_board(game),
        (None, &[likeliest, ref others @ ..]) => {
            let guess =
                on_board(likeliest).or_else(|error| others.iter().find_map(|&game| on_board(game).ok()).ok_or(error));
            guess.map(|guess: Transcript| Transcript {
                remarks: vec![Remark::ReadAs { game: guess.start.game() }],
                ..guess
            })
        }
    }
}

/// What a line such as `O to move: phase 0, 2 placements left` says.
#[derive(Default)]
struct Status {
    side: Option<Side>,
    phase: Option<usize>,
    left: Option<usize>,
}

impl Status {
    fn among(notes: &[String]) -> Self {
        let Some((who, rest)) = notes.iter().rev().find_map(|note| note.split_once("to move")) else {
            return Self::default();
        };
        let is_gap = |symbol: char| !symbol.is_alphanumeric();
        let side = who.rsplit(is_gap).find_map(|word| match word {
            "x" | "red" | "black" => Some(Side::X),
            "o" | "yellow" | "white" => Some(Side::O),
            _ => None,
        });
        let mut numbers =
            rest.split_once("phase").unwrap_or_default().1.split(is_gap).filter_map(|word| word.parse().ok());
        Self { side, phase: numbers.next(), left: numbers.next() }
    }

    fn position(&self, game: Game, stones: &[Option<Side>]) -> Result<Position> {
        if game.stones_show_turn() {
            return Position::from_stones(game, stones, self.side.map_or_else(|| side_by_count(stones), Ok)?, 0, 1);
        }
        if let Self { side: Some(side), phase: Some(phase), left: Some(left) } = *self {
            return Position::from_stones(game, stones, side, phase, left);
        }
        // Once the game is over, the turn does not matter.
        let position = Position::from_stones(game, stones, Side::X, 0, 2)?;
        position.outcome().map(|_| position).ok_or(FormatError::NoStatus { game }.into())
    }
}
