//! Self-play, and the line that a game is saved as: its name, its opening, then `move,best,score` for each search.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use inarow::internal::five::training::{Trainee, Weights};
use inarow::{Game, Limits, Move, Position, Record, Settings};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Taken in turn.
const GAMES: [&str; 10] =
    ["gomoku", "gomoku", "renju", "gomoku", "gomoku-exact", "gomoku", "gomoku", "renju", "gomoku", "free:20x20:5"];
/// An opening is taken once its score is this near to 0, or else the last of so many.
const LEVEL: i32 = 200;
const OPENINGS_TRIED: usize = 12;
/// One move in this many is a shallow one, since a search mostly meets positions that good play would avoid.
const SLIP_ODDS: usize = 12;
/// A game that has lasted so long is nearly always drawn, and teaches little more.
const LONGEST_GAME: usize = 110;

pub struct SelfPlayed {
    pub record: Record,
    /// For each move after the opening, the move that the search chose, with its score.
    pub searches: Vec<(Move, i32)>,
}

impl SelfPlayed {
    pub fn play(number: u64, weights: &Weights, nodes: u64) -> Result<Self> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(number);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let game: Game = GAMES[number as usize % GAMES.len()].parse()?;
        let mut trainee = Trainee::new(weights, &Settings::default().hash_mib(1));
        let limits = Limits::default().nodes(nodes);
        let mut record = opening(game, &mut below);
        for _ in 1..OPENINGS_TRIED {
            if trainee.search(&record, &Limits::default().nodes(nodes / 4))?.1.abs() < LEVEL {
                break;
            }
            record = opening(game, &mut below);
        }
        let mut searches = Vec::new();
        while record.outcome().is_none() && record.moves().len() < LONGEST_GAME {
            let (best, score) = trainee.search(&record, &limits)?;
            searches.push((best, score));
            let played = match below(SLIP_ODDS) {
                0 => Trainee::new(weights, &Settings::default()).search(&record, &Limits::default().depth(1))?.0,
                _ => best,
            };
            record.play(played)?;
        }
        Ok(Self { record, searches })
    }

    pub fn opening_plies(&self) -> usize {
        self.record.moves().len() - self.searches.len()
    }
}

/// A few random stones around a random point.
fn opening(game: Game, below: &mut impl FnMut(usize) -> usize) -> Record {
    let (mut record, radius) = (Record::new(Position::new(game)), 2 + below(3));
    let centre = [game.rows(), game.columns()].map(|size| 1 + below(size - 2));
    let plies = 2 + below(7);
    while record.moves().len() < plies {
        let [row, column] = centre.map(|middle| (middle + below(2 * radius + 1)).saturating_sub(radius));
        // A point that is taken or off the board is drawn again.
        record.play(Move::on_cell(row, column)).ok();
    }
    record
}

impl fmt::Display for SelfPlayed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (opening, searched) = self.record.moves().split_at(self.opening_plies());
        write!(f, "{}", self.record.game())?;
        opening.iter().try_for_each(|played| write!(f, " {played}"))?;
        searched
            .iter()
            .zip(&self.searches)
            .try_for_each(|(played, (best, score))| write!(f, " {played},{best},{score}"))
    }
}

impl FromStr for SelfPlayed {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut words = line.split(' ');
        let mut record = Record::new(Position::new(words.next().context("no game")?.parse()?));
        let mut searches = Vec::new();
        for word in words {
            let (position, fields) = (*record.position(), word.split(',').collect::<Vec<_>>());
            if let [_, best, score] = fields[..] {
                searches.push((position.parse_move(best)?, score.parse()?));
            }
            record.play(position.parse_move(fields[0])?)?;
        }
        Ok(Self { record, searches })
    }
}
