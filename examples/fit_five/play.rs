//! Self-play from random openings that are about level.

use anyhow::Result;
use inarow_core::rules::{Game, Move, Position, Record};
use inarow_engine::training::five::{BIT, Observer, Trainee, Tuning, Weights};
use inarow_platform::{Limits, Random, Settings};

use crate::games::{DECIDED, Searched, SelfPlayed};

/// An opening is taken once a short search scores it this near to 0, or else the last of so many.
const LEVEL: i32 = 150;
const OPENING_NODES: u64 = 300;
const OPENINGS_TRIED: usize = 12;
/// A game that has lasted so long is nearly always drawn, and teaches little more.
const LONGEST_GAME: usize = 90;
/// Enough to find a forced move, or a win by fours.
const FORCED_NODES: u64 = 100;

/// How a game is played.
pub struct Terms<'a> {
    /// Taken in turn, each for a pair of games from one opening.
    pub games: &'a [Game],
    pub weights: &'a Weights,
    /// For each move's search.
    pub nodes: u64,
    /// Black's and White's.
    pub tunings: [Tuning; 2],
    /// The percentage of moves that are drawn from the policy. They lead to positions like those inside a search.
    pub straying: usize,
}

pub fn play(number: u64, terms: &Terms) -> Result<SelfPlayed> {
    let trainee = |tuning| Trainee::new(terms.weights, tuning, &Settings::default().hash_mib(1));
    let pair = number / 2;
    let game = terms.games[pair as usize % terms.games.len()];
    let mut record = level_opening(game, pair, trainee(Tuning::TUNED))?;
    let mut observer = Observer::new(terms.weights, record.start());
    record.moves().iter().for_each(|&played| observer.play(played));
    let mut searches = vec![None; record.moves().len()];
    let mut players = terms.tunings.map(trainee);
    let mut random = Random::new(!number);
    let mut is_decided = false;
    while record.outcome().is_none() && record.moves().len() < LONGEST_GAME {
        let sight = observer.look();
        let nodes = match sight {
            None => FORCED_NODES,
            Some(_) if is_decided => terms.nodes / 3,
            Some(_) => terms.nodes,
        };
        let player = &mut players[record.position().side_to_move() as usize];
        let (best, score) = player.search(&record, &Limits::default().nodes(nodes))?;
        let is_telling = sight.is_some() || score.abs() > DECIDED;
        searches.push(is_telling.then_some(Searched { best, score }));
        if is_telling {
            is_decided = score.abs() > DECIDED;
        }
        let stray = sight.filter(|_| random.below(100) < terms.straying);
        let played = stray.and_then(|sight| draw(&sight.moves, &mut random)).unwrap_or(best);
        record.play(played)?;
        observer.play(played);
    }
    Ok(SelfPlayed { number, record, searches })
}

/// One of the moves, each as often as its logit says.
fn draw(moves: &[(Move, i32)], random: &mut Random) -> Option<Move> {
    const STEPS: usize = 1 << 24;
    // The Gumbel-max trick.
    let mut noise = || -(-((random.below(STEPS) as f64 + 0.5) / STEPS as f64).ln()).log2() * f64::from(BIT);
    let noisy = moves.iter().map(|&(played, logit)| (played, f64::from(logit) + noise()));
    noisy.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(played, _)| played)
}

fn level_opening(game: Game, pair: u64, mut judge: Trainee) -> Result<Record> {
    let mut random = Random::new(pair);
    for _ in 1..OPENINGS_TRIED {
        let record = opening(game, &mut random);
        if judge.search(&record, &Limits::default().nodes(OPENING_NODES))?.1.abs() < LEVEL {
            return Ok(record);
        }
    }
    Ok(opening(game, &mut random))
}

/// A few random stones around a random point.
fn opening(game: Game, random: &mut Random) -> Record {
    let mut record = Record::new(Position::new(game));
    let radius = 1 + random.below(4);
    let centre = [game.rows(), game.columns()].map(|size| 1 + random.below(size - 2));
    let plies = 2 + random.below(7);
    while record.moves().len() < plies {
        let [row, column] = centre.map(|middle| (middle + random.below(2 * radius + 1)).saturating_sub(radius));
        // A point that is taken or off the board is drawn again.
        record.play(Move::on_cell(row, column)).ok();
    }
    record
}
