//! The running totals of a match, in memory that does not grow with it.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use inarow_core::rules::Side;

use super::{Hypothesis, Pairs};
use crate::matches::{Cost, MatchSetup, Played, Winner};
use crate::players::Reason;

/// A player's report lists its lost games up to this number.
const LISTED_LOSSES: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    /// Those with both colours together.
    pub fn sum([x, o]: [Self; 2]) -> Self {
        Self { wins: x.wins + o.wins, draws: x.draws + o.draws, losses: x.losses + o.losses }
    }

    fn add(&mut self, half_points: usize) {
        match half_points {
            0 => self.losses += 1,
            1 => self.draws += 1,
            _ => self.wins += 1,
        }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64)
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mean {
    sum: f64,
    count: u64,
}

impl Mean {
    pub fn add(&mut self, value: Option<f64>) {
        if let Some(value) = value {
            self.sum += value;
            self.count += 1;
        }
    }

    pub fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

/// What a player spends on a move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub ms: Mean,
    pub longest_ms: f64,
    pub nodes: Mean,
    pub depth: Mean,
}

impl Effort {
    pub fn add(&mut self, cost: &Cost) {
        self.ms.add(Some(cost.ms));
        self.longest_ms = self.longest_ms.max(cost.ms);
        self.nodes.add(cost.nodes.map(|nodes| nodes as f64));
        self.depth.add(cost.depth.map(f64::from));
    }

    /// The time of its longest move, if it made any.
    pub fn longest(&self) -> Option<f64> {
        self.ms.get().map(|_| self.longest_ms)
    }
}

/// How a player did against one other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meetings {
    pub by_colour: [Results; 2],
    pub pairs: Pairs,
}

impl Meetings {
    pub fn results(&self) -> Results {
        Results::sum(self.by_colour)
    }
}

/// One player's totals.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    pub by_colour: [Results; 2],
    pub against: Vec<Meetings>,
    pub effort: Effort,
    pub forfeits: u64,
    pub first_fault: Option<Played>,
    /// Games that it lost on the board.
    pub first_losses: Vec<Played>,
}

impl Standing {
    /// Counts a game in which it had this side.
    fn add(&mut self, game: &Played, side: Side, opponent: usize) {
        let half_points = game.winner.half_points(side);
        self.by_colour[side as usize].add(half_points);
        self.against[opponent].by_colour[side as usize].add(half_points);
        for cost in game.costs().filter(|cost| cost.side == side) {
            self.effort.add(&cost);
        }
        if half_points == 0 && game.reason.is_forfeit() {
            self.forfeits += 1;
            self.first_fault.get_or_insert_with(|| game.clone());
        } else if half_points == 0 && self.first_losses.len() < LISTED_LOSSES {
            self.first_losses.push(game.clone());
        }
    }

    pub fn results(&self) -> Results {
        Results::sum(self.by_colour)
    }

    /// The pairs against everyone else.
    pub fn pairs(&self) -> Pairs {
        Pairs(std::array::from_fn(|at| self.against.iter().map(|meetings| meetings.pairs.0[at]).sum()))
    }
}

/// Counts distinct hashes: exactly up to a million, and beyond that from an ever thinner sample.
#[derive(Debug, Default)]
struct Distinct {
    sample: HashSet<u64>,
    halvings: u32,
}

impl Distinct {
    const CAPACITY: usize = 1_000_000;

    fn add(&mut self, hash: u64) {
        if hash.trailing_zeros() >= self.halvings {
            self.sample.insert(hash);
        }
        if self.sample.len() > Self::CAPACITY {
            self.halvings += 1;
            self.sample.retain(|hash| hash.trailing_zeros() >= self.halvings);
        }
    }

    fn count(&self) -> u64 {
        (self.sample.len() as u64) << self.halvings
    }
}

#[derive(Clone, Copy, Debug)]
struct PreviousGame {
    index: u64,
    /// The player who had `x`.
    x: usize,
    winner: Winner,
}

/// The totals of the games counted so far.
#[derive(Debug)]
pub struct Standings {
    pub(crate) setup: MatchSetup,
    pub(crate) players: Vec<Standing>,
    pub(crate) reasons: BTreeMap<Reason, u64>,
    pub(crate) accepted: Option<Hypothesis>,
    distinct: Distinct,
    previous: Option<PreviousGame>,
}

impl Standings {
    pub(crate) fn new(setup: MatchSetup) -> Self {
        let count = setup.players.len();
        let blank = Standing { against: vec![Default::default(); count], ..Standing::default() };
        Self {
            setup,
            players: vec![blank; count],
            reasons: BTreeMap::new(),
            accepted: None,
            distinct: Distinct::default(),
            previous: None,
        }
    }

    /// Counts a game. Games come in the order of their indices.
    pub(crate) fn add(&mut self, game: &Played) {
        debug_assert!(self.previous.is_none_or(|previous| previous.index < game.index));
        let seats = game.seats(&self.setup);
        for side in Side::BOTH {
            self.players[seats[side as usize]].add(game, side, seats[!side as usize]);
        }
        *self.reasons.entry(game.reason).or_default() += 1;
        let mut hasher = DefaultHasher::new();
        (&game.start, &game.moves).hash(&mut hasher);
        self.distinct.add(hasher.finish());

        if let Some(previous) = self.previous.filter(|previous| previous.index / 2 == game.pair) {
            let [x, o] = seats;
            let earlier_side = if previous.x == o { Side::X } else { Side::O };
            let half_points = previous.winner.half_points(earlier_side) + game.winner.half_points(Side::O);
            self.players[o].against[x].pairs.0[half_points] += 1;
            self.players[x].against[o].pairs.0[4 - half_points] += 1;
            self.accepted = self.setup.sprt.and_then(|test| test.accepts(self.players[0].pairs()));
        }
        self.previous = Some(PreviousGame { index: game.index, x: seats[0], winner: game.winner });
    }

    pub(crate) fn is_duel(&self) -> bool {
        self.players.len() == 2
    }

    /// The games counted.
    pub fn games(&self) -> u64 {
        self.reasons.values().sum()
    }

    /// Whether every game is counted, or the SPRT has decided.
    pub(crate) fn is_over(&self) -> bool {
        self.accepted.is_some() || self.games() == self.setup.games
    }

    /// How far the match has come, unless it is over.
    pub(crate) fn partial(&self) -> Option<String> {
        if self.is_over() {
            return None;
        }
        Some(format!("the match was interrupted after {} of {} games", self.games(), self.setup.games))
    }

    /// How many games differ in their start or their moves.
    pub(crate) fn distinct(&self) -> u64 {
        self.distinct.count().min(self.games())
    }

    /// The players, best score first.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let score = |player: usize| self.players[player].results().score().unwrap_or(0.0);
        let mut order: Vec<usize> = (0..self.players.len()).collect();
        order.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        order
    }
}

#[cfg(test)]
mod tests {
    use inarow_core::rules::mix;

    use super::Distinct;

    #[test]
    fn distinct_games_are_exact_and_then_close_in_bounded_memory() {
        let mut distinct = Distinct::default();
        (0..200_000).for_each(|game| distinct.add(mix(mix(game % 70_000))));
        assert_eq!(distinct.count(), 70_000);
        (0..2_500_000).for_each(|game| distinct.add(mix(mix(mix(game)))));
        assert!(distinct.sample.len() <= Distinct::CAPACITY);
        assert!(distinct.count().abs_diff(2_570_000) < 25_000, "{}", distinct.count());
    }
}
