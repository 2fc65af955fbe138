//! Shows that a side cannot lose on a small free board: it plays a few stones, until a pairing blocks every line.

mod matching;

use std::cmp::Reverse;
use std::collections::HashMap;

use inarow_core::rules::{Bits, Cell, Game, Outcome, Position, Side};
use inarow_platform::{Budget, Meter, OutOfBudget};
use inarow_proof::zone::{Point, Stones, Windows};

use crate::solve::proof::{Lemmas, Proved, Replies, Strategy};
use matching::find_pairing;

/// With no more empty points than this, a search to the end is as quick.
const FEW_POINTS: usize = 16;
/// So many of the best moves are tried for a pairing, before any is searched.
const MOVES_TO_PAIR: usize = 4;
const FAILURE_BYTES: u64 = 64;

pub(super) fn has_pairings(game: Game) -> bool {
    game.places_anywhere() && !game.has_forbidden_points() && game.cells() <= u64::BITS as usize
}

/// Whether a position is one for this method.
pub(super) fn suits_pairing(position: &Position) -> bool {
    has_pairings(position.game()) && position.empty_cells() > FEW_POINTS
}

/// The strategy of a pairing, with the opponent to move, if one is found.
pub(in crate::solve) fn by_pairing(position: &Position, stones: &Stones, strategy: &mut Strategy) -> Option<Proved> {
    let points = has_pairings(position.game()).then(|| find_pairing(stones))??;
    Some(Proved::paired(stones, &points, strategy))
}

/// What one side's search keeps from turn to turn.
pub(super) struct Holding {
    player: Side,
    lemmas: Lemmas,
    /// How many moves were tried in vain, by each side's stones. Nothing is concluded from them.
    failures: HashMap<[u64; 2], usize>,
    most_failures: usize,
}

impl Holding {
    pub fn new(game: Game, player: Side, bytes: u64) -> Self {
        let lemmas = Lemmas::new(game, player, bytes - bytes / 8);
        Self { player, lemmas, failures: HashMap::new(), most_failures: (bytes / 8 / FAILURE_BYTES) as usize }
    }

    /// A strategy that never loses, by searches that try ever more of the player's moves.
    pub fn prove(
        &mut self,
        position: &Position,
        strategy: &mut Strategy,
        budget: &Budget,
    ) -> Result<Option<Proved>, OutOfBudget> {
        let windows = Windows::of(position.game()).expect("a game with pairings has zones");
        let stones = windows.stones(position, self.player);
        let mut search = Search { kept: self, strategy, meter: budget.playout_meter(), width: 0 };
        for width in 1..=position.empty_cells() {
            search.width = width;
            if let Some(proved) = search.hold(position, &stones)? {
                // Its move may be asked for, however easily it was found.
                if position.side_to_move() == search.kept.player {
                    search.kept.lemmas.keep(&stones, &proved);
                }
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    /// The player's move in a strategy that has been found.
    pub fn known_move(&self, position: &Position) -> Option<Cell> {
        let windows = Windows::of(position.game())?;
        let stones = windows.stones(position, self.player);
        let point = self.lemmas.find(&stones, &stones.own, &mut Strategy::discarding())?.first?;
        position.cell_of(position.game().move_of(point as usize)?).ok()
    }
}

struct Search<'a> {
    kept: &'a mut Holding,
    strategy: &'a mut Strategy,
    meter: Meter<'a>,
    /// How many moves the player tries at each turn.
    width: usize,
}

impl Search<'_> {
    fn hold(&mut self, position: &Position, stones: &Stones) -> Result<Option<Proved>, OutOfBudget> {
        self.meter.tick()?;
        self.strategy.has_memory()?;
        match position.outcome() {
            Some(outcome) => Ok((outcome != Outcome::Win(!self.kept.player)).then(|| Proved::finished(stones))),
            None if position.side_to_move() == self.kept.player => self.own_turn(position, stones),
            None => match by_pairing(position, stones, self.strategy) {
                None => self.replies(position, stones),
                paired => Ok(paired),
            },
        }
    }

    fn own_turn(&mut self, position: &Position, stones: &Stones) -> Result<Option<Proved>, OutOfBudget> {
        if let Some(proved) = self.kept.lemmas.find(stones, &stones.own, self.strategy) {
            return Ok(Some(proved));
        }
        let key = [stones.own.word(0), stones.other.word(0)];
        if self.kept.failures.get(&key) >= Some(&self.width) {
            return Ok(None);
        }
        // What one move settles is soon found again, and would crowd out the lemmas that took work.
        let points = by_potential(position, stones);
        if let Some(proved) = self.pair_at_once(position, stones, &points)? {
            return Ok(Some(proved));
        }
        let Some(proved) = self.try_moves(position, stones, &points)? else {
            if self.kept.failures.len() >= self.kept.most_failures {
                self.kept.failures.clear();
            }
            self.kept.failures.insert(key, self.width);
            return Ok(None);
        };
        self.kept.lemmas.keep(stones, &proved);
        Ok(Some(proved))
    }

    fn pair_at_once(
        &mut self,
        position: &Position,
        stones: &Stones,
        points: &[Point],
    ) -> Result<Option<Proved>, OutOfBudget> {
        for &point in points.iter().take(MOVES_TO_PAIR) {
            self.meter.tick()?;
            let next = after(position, point);
            if next.outcome().is_none()
                && let Some(paired) = by_pairing(&next, &stones.after(point, true), self.strategy)
            {
                return Ok(Some(paired.after_move(point, self.strategy)));
            }
        }
        Ok(None)
    }

    fn try_moves(
        &mut self,
        position: &Position,
        stones: &Stones,
        points: &[Point],
    ) -> Result<Option<Proved>, OutOfBudget> {
        for &point in points.iter().take(self.width) {
            if let Some(proved) = self.hold(&after(position, point), &stones.after(point, true))? {
                return Ok(Some(proved.after_move(point, self.strategy)));
            }
        }
        Ok(None)
    }

    fn replies(&mut self, position: &Position, stones: &Stones) -> Result<Option<Proved>, OutOfBudget> {
        let mut replies = Replies::new(stones);
        for point in by_potential(position, stones) {
            if replies.unanswered.has(point) {
                let Some(proved) = self.hold(&after(position, point), &stones.after(point, false))? else {
                    return Ok(None);
                };
                replies.answer(point, &proved);
            }
        }
        Ok(Some(replies.finish(self.strategy)))
    }
}

fn after(position: &Position, point: Point) -> Position {
    let legal = position.game().move_of(point as usize).and_then(|chosen| position.after(chosen).ok());
    legal.expect("every empty point may be played")
}

/// The empty points, first those that complete a line, and then by the weight of the opponent's windows through them.
///
/// A window weighs twice as much for each stone in it, as in the proof of Erdős and Selfridge.
fn by_potential(position: &Position, stones: &Stones) -> Vec<Point> {
    const COMPLETING: u32 = 1 << 24;
    let empty = stones.empty().word(0);
    let mut weights = [0; u64::BITS as usize];
    for (window, load) in stones.live_windows() {
        let free = window.word(0) & empty;
        free.cells().for_each(|point| weights[point as usize] += if free.several() { 1 << load } else { COMPLETING });
    }
    let mut points: Vec<Point> = empty.cells().collect();
    let wins = |point| after(position, point).outcome() == Some(Outcome::Win(position.side_to_move()));
    let is_last = |point: Point| {
        let mut own_windows =
            stones.windows.through(point).iter().map(|&window| stones.windows.points()[window].word(0));
        own_windows.any(|window| window & !stones.own.word(0) == u64::bit(point))
    };
    points.sort_by_cached_key(|&point| Reverse((is_last(point) && wins(point), weights[point as usize])));
    points
}
