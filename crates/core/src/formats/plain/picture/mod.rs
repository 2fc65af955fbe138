//! A picture of the board, top row first, as people type it and programs print it.

mod drawing;
mod status;
mod tokens;

use self::drawing::{Drawing, drawings};
use self::status::Status;
use crate::error::Result;
use crate::formats::errors::suggesting;
use crate::formats::five::Size;
use crate::formats::lines::Line;
use crate::formats::stones::{games_of_size, has_special_cells, stones_of};
use crate::formats::{FormatError, Remark, Transcript, Wanted};
use crate::rules::Game;

/// None if the text has no picture.
pub(super) fn read(lines: &[Line], wanted: Wanted) -> Option<Result<Transcript>> {
    let drawings = drawings(lines);
    (!drawings.is_empty()).then(|| read_one_of(drawings, wanted))
}

fn read_one_of(drawings: Vec<Drawing>, wanted: Wanted) -> Result<Transcript> {
    let picked = wanted.pick(drawings.into_iter().map(Ok))?;
    let status = Status::among(&picked.game.notes);
    let picture = Picture { grid: picked.game.into_grid()?, status };
    Ok(Transcript { has_more: picked.has_more, ..picture.interpret(wanted)? })
}

struct Picture {
    grid: drawing::Grid,
    status: Status,
}

impl Picture {
    /// Finds the game, and the position in it.
    fn interpret(&self, wanted: Wanted) -> Result<Transcript> {
        let size @ Size { columns, rows } = self.grid.size();
        let shows_special_cells = has_special_cells(&self.grid.rows.concat()) || self.status.phase.is_some();
        let allows_marks = |game: &Game| game.has_special_cells() || !shows_special_cells;
        let mut usual = games_of_size(size);
        let may_be_special = usual.iter().any(|game| game.has_special_cells());
        if may_be_special {
            usual.retain(allows_marks);
        }
        let current = wanted.current.filter(|game| Size::of(*game) == size && allows_marks(game));
        match (wanted.game.or(current), &usual[..]) {
            (Some(game), _) if Size::of(game) == size => self.on_board_of(game),
            (Some(game), _) => Err(suggesting(FormatError::OtherSize { columns, rows, game }, usual.first().copied())),
            (None, []) => Err(FormatError::UnknownSize { columns, rows }.into()),
            (None, &[one, other, ..]) if may_be_special => Err(FormatError::BoardInTwoWays { one, other }.into()),
            (None, &[game, ..]) if Game::named().any(|named| named == game) => self.on_board_of(game),
            (None, [likeliest, others @ ..]) => self.guess(*likeliest, others),
        }
    }

    fn guess(&self, likeliest: Game, others: &[Game]) -> Result<Transcript> {
        let other = || others.iter().find_map(|&game| self.on_board_of(game).ok());
        let mut transcript = self.on_board_of(likeliest).or_else(|error| other().ok_or(error))?;
        transcript.remarks.push(Remark::ReadAs { game: transcript.start.game() });
        Ok(transcript)
    }

    fn on_board_of(&self, game: Game) -> Result<Transcript> {
        // A cell keeps the name that its labels give it, so rows that count up from the bottom are turned over.
        let row_one_at_bottom = if game.has_gravity() { None } else { self.grid.counts_down };
        let mut rows = self.grid.rows.clone();
        if row_one_at_bottom == Some(true) {
            rows.reverse();
        }
        let stones = stones_of(&rows.concat(), game.has_special_cells())?;
        Ok(Transcript { row_one_at_bottom, ..Transcript::new(self.status.position(game, &stones)?) })
    }
}
