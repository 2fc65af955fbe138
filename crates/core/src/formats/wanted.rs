//! What a reader is told beside the text.

use super::{FirstColumn, FormatError, Transcript};
use crate::error::Result;
use crate::rules::Game;

/// What a reader is told beside the text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// The game, whatever the text says.
    pub game: Option<Game>,
    /// The game on the screen, for a text that names none.
    pub current: Option<Game>,
    /// Which game of several, from 1.
    pub number: Option<usize>,
    /// How move lists count their columns. With none they count from 1, unless a whole file shows otherwise.
    pub columns_from: Option<FirstColumn>,
}

/// One game of a source.
pub(super) struct Picked<T> {
    pub game: T,
    /// Whether another follows it.
    pub has_more: bool,
}

impl Wanted {
    /// The game of a text that says nothing about it.
    pub(super) fn presumed(self) -> Game {
        self.game.or(self.current).unwrap_or_default()
    }

    pub(super) fn counting_from(self, first: FirstColumn) -> Self {
        Self { columns_from: Some(first), ..self }
    }

    /// Takes the wanted game, and reads no further than the one after it.
    pub(super) fn pick<T>(self, mut games: impl Iterator<Item = Result<T>>) -> Result<Picked<T>> {
        let number = self.number.unwrap_or(1);
        let mut found = 0;
        while let Some(game) = games.next().transpose()? {
            found += 1;
            if found == number {
                // A fault further on is not this game's.
                return Ok(Picked { game, has_more: games.next().is_some() });
            }
        }
        match found {
            0 => Err(FormatError::NoGame.into()),
            _ => Err(FormatError::NoSuchGame { number, found }.into()),
        }
    }

    /// The one game of a text, unless another was asked for.
    pub(super) fn only(self, transcript: Transcript) -> Result<Transcript> {
        Ok(self.pick(std::iter::once(Ok(transcript)))?.game)
    }
}
