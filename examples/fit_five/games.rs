//! A game of self-play, and the line that it is saved as: its number, its name, and its moves.
//!
//! A move that was searched is `move,score`, or `move,score,best` if another than the best was played.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use inarow_core::rules::{Game, Move, Outcome, Position, Record, Side};

/// Beyond this score a game is decided.
pub const DECIDED: i32 = 20_000;

/// What a search found before a move.
#[derive(Clone, Copy)]
pub struct Searched {
    pub best: Move,
    pub score: i32,
}

pub struct SelfPlayed {
    pub number: u64,
    pub record: Record,
    /// One for each move. The opening's have none, nor have those that the rules force.
    pub searches: Vec<Option<Searched>>,
}

impl SelfPlayed {
    /// Who won, or had a won game when it was broken off.
    pub fn winner(&self) -> Option<Side> {
        if let Some(Outcome::Win(winner)) = self.record.outcome() {
            return Some(winner);
        }
        let score = self.searches.last().copied().flatten().filter(|last| last.score.abs() > DECIDED)?.score;
        let next = self.record.position().side_to_move();
        Some(if score > 0 { !next } else { next })
    }
}

impl fmt::Display for SelfPlayed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number, self.record.game())?;
        self.record.moves().iter().zip(&self.searches).try_for_each(|(played, searched)| match searched {
            None => write!(f, " {played}"),
            Some(Searched { best, score }) if best == played => write!(f, " {played},{score}"),
            Some(Searched { best, score }) => write!(f, " {played},{score},{best}"),
        })
    }
}

impl FromStr for SelfPlayed {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut words = line.split(' ');
        let number = words.next().context("no number")?.parse()?;
        let game: Game = words.next().context("no game")?.parse()?;
        ensure!(game.is_five_in_a_row() && game.rows() == game.columns(), "{game} is not five in a row on a square");
        let mut record = Record::new(Position::new(game));
        let mut searches = Vec::new();
        for word in words {
            let mut parts = word.split(',');
            let played = record.position().parse_move(parts.next().unwrap_or(word))?;
            let score = parts.next().map(str::parse).transpose()?;
            let best = parts.next().map_or(Ok(played), |best| record.position().parse_move(best))?;
            searches.push(score.map(|score| Searched { best, score }));
            record.play(played)?;
        }
        Ok(Self { number, record, searches })
    }
}
