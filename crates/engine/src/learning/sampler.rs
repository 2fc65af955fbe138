//! Distinct positions from seeded random play.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Bits, Board, Game, MAX_PLIES, Move, Outcome, Position, Record, with_board};
use inarow_platform::Random;

/// After this many repeats in a row, there is taken to be nothing new.
const MOST_REPEATS: usize = 50_000;
/// One move in this many may leave a win on the spot. Were all so careless, most late positions would be won at once.
const CARELESS_ONE_IN: usize = 8;

/// Unfinished games, each ending in a position that is no turned or mirrored copy of an earlier one.
#[derive(Debug)]
pub struct Sampler {
    game: Game,
    plies: RangeInclusive<usize>,
    random: Random,
    seen: HashSet<u64>,
}

impl Sampler {
    /// The same arguments give the same games on every platform.
    pub fn new(game: Game, plies: RangeInclusive<usize>, seed: u64) -> Result<Self> {
        let last = if game.can_repeat() { MAX_PLIES } else { game.cells() } - 1;
        if plies.is_empty() || *plies.start() > last {
            let (low, high) = plies.into_inner();
            return Err(Error::new(format!("plies run upward, from 0 to {last} in {game}, not from {low} to {high}")));
        }
        let plies = *plies.start()..=last.min(*plies.end());
        Ok(Self { game, plies, random: Random::new(seed), seen: HashSet::new() })
    }

    fn walk(&mut self) -> Option<Record> {
        let plies = self.plies.start() + self.random.below(self.plies.end() - self.plies.start() + 1);
        let mut record = Record::new(Position::new(self.game));
        for _ in 0..plies {
            let position = *record.position();
            let is_careless = self.random.below(CARELESS_ONE_IN) == 0;
            record.play(with_board!(position, board => self.choose(board, is_careless))?).ok()?;
        }
        record.outcome().is_none().then_some(record)
    }

    /// A move that does not end the game: near the centre and safe, if there is one.
    fn choose<B: Board>(&mut self, board: &B, is_careless: bool) -> Option<Move> {
        let radius = self.game.openings().radius;
        let (mut cells, mut fallback): (Vec<_>, _) = (board.moves().cells().collect(), None);
        while !cells.is_empty() {
            let cell = cells.swap_remove(self.random.below(cells.len()));
            let chosen = board.grid().move_at(cell);
            let next = board.play(cell);
            if next.outcome().is_none() {
                let wins = |cell| next.play(cell).outcome() == Some(Outcome::Win(next.side()));
                if self.game.is_near_centre(chosen, radius) && (is_careless || !next.moves().cells().any(wins)) {
                    return Some(chosen);
                }
                fallback = fallback.or(Some(chosen));
            }
        }
        fallback
    }
}

impl Iterator for Sampler {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        (0..MOST_REPEATS).find_map(|_| {
            let record = self.walk()?;
            let key = |position: Position| with_board!(position, board => board.key());
            let copies = self.game.symmetries().map(|symmetry| key(record.position().mapped(symmetry)));
            self.seen.insert(copies.fold(key(*record.position()), u64::min)).then_some(record)
        })
    }
}
