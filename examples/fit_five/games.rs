//! Self-play, and the line that a game is saved as: its number, its name, its opening, then `move,score` for each search.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use inarow::{Game, Limits, Move, Position, Record, Settings};
use inarow_core::referee::Referee;
use inarow_engine::training::five::{Trainee, Weights};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::spsa::Spsa;

/// Taken in turn, each for a pair of games from one opening.
const GAMES: [&str; 10] =
    ["gomoku", "gomoku", "renju", "gomoku", "gomoku-exact", "gomoku", "gomoku", "renju", "gomoku", "free:20x20:5"];
/// An opening is taken once its score is this near to 0, or else the last of so many.
const LEVEL: i32 = 200;
const OPENINGS_TRIED: usize = 12;
/// The first weights know too little to repay a long search. Each game has a node more than the last.
const FIRST_NODES: u64 = 1000;
/// Beyond this score a game is decided, so the loser's moves and a long win's say little.
pub const DECIDED: i32 = 20_000;
/// A game that has lasted so long is nearly always drawn, and teaches little more.
const LONGEST_GAME: usize = 110;

pub struct SelfPlayed {
    pub number: u64,
    pub record: Record,
    /// For each move after the opening, the score that its search gave.
    pub scores: Vec<i32>,
}

impl SelfPlayed {
    pub fn play(number: u64, weights: &Weights, spsa: &Spsa, most_nodes: u64) -> Result<Self> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(number / 2);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let game: Game = GAMES[number as usize / 2 % GAMES.len()].parse()?;
        let trainee = |tuning| Trainee::new(weights, tuning, &Settings::default().hash_mib(1));
        let mut judge = trainee(weights.tuning);
        let mut start = opening(game, &mut below);
        for _ in 1..OPENINGS_TRIED {
            let (_, score) = judge.search(&start, &Limits::default().nodes(FIRST_NODES))?;
            if score.abs() < LEVEL {
                break;
            }
            start = opening(game, &mut below);
        }
        let mut referee = Referee::new(start);
        let mut players = spsa.rivals(number).map(trainee);
        let mut scores = Vec::<i32>::new();
        while let Some(seat) = referee.to_act()
            && referee.ply() < LONGEST_GAME
        {
            let is_decided = scores.last().is_some_and(|score| score.abs() > DECIDED);
            let nodes = most_nodes.min(FIRST_NODES + number) / if is_decided { 2 } else { 1 };
            let player = &mut players[referee.side_of(seat) as usize];
            let (best, score) = player.search(referee.record(), &Limits::default().nodes(nodes))?;
            scores.push(score);
            referee.play(best)?;
        }
        Ok(Self { number, record: referee.into_record(), scores })
    }

    pub fn opening_plies(&self) -> usize {
        self.record.moves().len() - self.scores.len()
    }
}

/// A few random stones around a random point.
fn opening(game: Game, below: &mut impl FnMut(usize) -> usize) -> Record {
    let mut record = Record::new(Position::new(game));
    let radius = 2 + below(3);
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
        write!(f, "{} {}", self.number, self.record.game())?;
        opening.iter().try_for_each(|played| write!(f, " {played}"))?;
        searched.iter().zip(&self.scores).try_for_each(|(played, score)| write!(f, " {played},{score}"))
    }
}

impl FromStr for SelfPlayed {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut words = line.split(' ');
        let number = words.next().context("no number")?.parse()?;
        let mut record = Record::new(Position::new(words.next().context("no game")?.parse()?));
        let mut scores = Vec::new();
        for word in words {
            let (played, score) = word.split_once(',').map_or((word, None), |(played, score)| (played, Some(score)));
            scores.extend(score.map(str::parse::<i32>).transpose()?);
            record.play(record.position().parse_move(played)?)?;
        }
        Ok(Self { number, record, scores })
    }
}
