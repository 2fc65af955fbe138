//! Plays the games of a match, one at a time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::openings::Openings;
use super::setup::{Stream, derive_seed};
use super::{Contestant, Forfeit, MatchSetup, Played, Reason, Reply, Turn};
use crate::error::Result;
use crate::platform::Stop;
use crate::rules::{Outcome, Record, Side};

/// A pair of games, or what a resumed match lacks of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairToPlay {
    pub(super) indices: Vec<u64>,
    /// The opening, unless it is to be generated.
    pub(super) opening: Option<String>,
}

/// One of each player, and the referee between them. A match has one for each game that it plays at once.
pub struct Referee {
    setup: MatchSetup,
    players: Vec<Box<dyn Contestant>>,
    openings: Openings,
}

impl Referee {
    /// Seats the players, in the order of the setup.
    pub fn new(setup: &MatchSetup, players: Vec<Box<dyn Contestant>>) -> Result<Self> {
        Ok(Self { setup: setup.without_openings(), players, openings: Openings::new(setup.game, setup.seed)? })
    }

    /// Hands over each game of a job as it ends. A game that `stop` interrupts is dropped.
    pub fn play(&mut self, job: &PairToPlay, stop: &Stop, mut deliver: impl FnMut(Played) -> Result<()>) -> Result<()> {
        let opening = match (&job.opening, job.indices.first()) {
            (Some(text), _) => Record::parse(self.setup.game, text)?,
            (None, Some(index)) => self.openings.of_round(self.setup.round(index / 2))?,
            (None, None) => return Ok(()),
        };
        for &index in &job.indices {
            let (mut record, mut replies) = (opening.clone(), Vec::new());
            let ending = self.play_out(index, &mut record, &mut replies, stop);
            if stop.is_requested() {
                break;
            }
            deliver(self.write_up(index, &record, &replies, ending))?;
        }
        Ok(())
    }

    fn play_out(
        &mut self,
        index: u64,
        record: &mut Record,
        replies: &mut Vec<Reply>,
        stop: &Stop,
    ) -> Result<(Outcome, Reason), (Side, Forfeit)> {
        let (seats, terms) = (self.setup.seats(index), &self.setup.terms);
        for side in Side::BOTH {
            let seed = derive_seed(self.setup.seed, Stream::Player, 2 * index + side as u64);
            self.players[seats[side as usize]]
                .new_game(seed, &Turn::new(terms, stop))
                .map_err(|fault| (side, fault))?;
        }
        let mut clocks = terms.clock.map(|clock| [clock.start; 2]);
        // Overruns add up, so that the margin cannot be spent again on every move.
        let mut debts = [Duration::ZERO; 2];
        loop {
            if let Some((outcome, ending)) = record.outcome().zip(record.ending()) {
                return Ok((outcome, ending.into()));
            }
            // Only the position knows whose turn it is: a side may move twice, or pass.
            let side = record.position().side_to_move();
            if stop.is_requested() {
                return Err((side, Forfeit::new(Reason::Time, "was interrupted")));
            }
            let left = clocks.map(|clocks| clocks[side as usize]);
            let turn = Turn { terms, stop, clocks: clocks.zip(left) };
            let reply = self.players[seats[side as usize]].reply(record, &turn).map_err(|fault| (side, fault))?;
            if let Some((clocks, clock)) = clocks.as_mut().zip(terms.clock) {
                let (left, debt) = (&mut clocks[side as usize], &mut debts[side as usize]);
                Forfeit::check_time(*debt + reply.elapsed, Some(*left), &turn)
                    .map_err(|_| (side, Forfeit::new(Reason::Time, "ran out of time on its clock")))?;
                *debt += reply.elapsed.saturating_sub(*left);
                *left = left.saturating_sub(reply.elapsed) + clock.increment;
            }
            record.play(reply.chosen).map_err(|error| (side, Forfeit::new(Reason::Illegal, error)))?;
            replies.push(reply);
        }
    }

    fn write_up(
        &self,
        index: u64,
        record: &Record,
        replies: &[Reply],
        ending: Result<(Outcome, Reason), (Side, Forfeit)>,
    ) -> Played {
        let (outcome, reason, detail, stderr) = match ending {
            Ok((outcome, reason)) => (outcome, reason, String::new(), String::new()),
            Err((side, Forfeit { reason, detail, stderr })) => (Outcome::Win(!side), reason, detail, stderr),
        };
        let [x, o] = self.setup.seats(index).map(|player| self.setup.names[player].clone());
        let opening = record.moves().len() - replies.len();
        let decided = &record.positions()[opening..record.moves().len()];
        Played {
            index,
            pair: index / 2,
            x,
            o,
            start: record.start().to_string(),
            moves: record.moves().iter().map(ToString::to_string).collect(),
            winner: outcome.into(),
            reason,
            detail,
            stderr,
            opening,
            movers: decided.iter().map(|position| if position.side_to_move() == Side::X { 'x' } else { 'o' }).collect(),
            ms: replies.iter().map(|reply| reply.elapsed.as_micros() as f64 / 1000.0).collect(),
            nodes: replies.iter().map(|reply| reply.nodes).collect(),
            depth: replies.iter().map(|reply| reply.depth).collect(),
        }
    }
}
