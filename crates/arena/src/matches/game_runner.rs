//! Plays the games that a match hands out, one at a time, and writes each up.

use std::sync::Arc;

use inarow_core::error::{Error, Result};
use inarow_core::referee::Referee;
use inarow_core::rules::{Outcome, Record, Side};
use inarow_platform::Stop;
use serde::{Deserialize, Serialize};

use super::openings::{GeneratedOpenings, Judge};
use super::{MatchSetup, Played};
use crate::players::{Forfeit, GameEnd, Lineup, MOST_AWAKE, Reply, Seats, Turn, free_of_limits, launch};
use crate::seeds::{Stream, derive_seed};

/// A pair of games, or what a resumed match lacks of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairToPlay {
    pub(super) indices: Vec<u64>,
    /// The opening, unless it is to be generated.
    pub(super) opening: Option<String>,
}

/// One of each player. A match has a runner for each game that it plays at once.
pub struct GameRunner {
    setup: Arc<MatchSetup>,
    players: Lineup,
    openings: Arc<GeneratedOpenings>,
    judge: Judge,
}

impl GameRunner {
    /// A runner for each lineup, whose players are in the order of the setup.
    pub fn for_each(setup: &MatchSetup, lineups: Vec<Lineup>) -> Result<Vec<Self>> {
        let setup = Arc::new(setup.without_openings());
        let openings = Arc::new(GeneratedOpenings::new(setup.game, setup.seed));
        let runner = |mut players: Lineup| {
            free_of_limits(&mut players, &setup.players, &setup.unlimited)?;
            Ok(Self { setup: setup.clone(), players, openings: openings.clone(), judge: Judge::new()? })
        };
        lineups.into_iter().map(runner).collect()
    }

    /// Refuses a match between two players of whom one does not start. Among more, that one forfeits its games.
    pub fn launch(&mut self, stop: &Stop) -> Result<()> {
        match self.players.len() {
            2 => launch(&mut self.players, &self.setup.players, &self.setup.terms, stop),
            _ => Ok(()),
        }
    }

    /// Hands over each game of a job as it ends. A game that `stop` interrupts is dropped.
    pub fn play(&mut self, job: &PairToPlay, stop: &Stop, mut deliver: impl FnMut(Played) -> Result<()>) -> Result<()> {
        let Some(&first) = job.indices.first() else { return Ok(()) };
        let opening = match &job.opening {
            Some(text) => Record::parse(self.setup.game, text)?,
            None => self.openings.of_round(self.setup.round(first / 2), &mut self.judge)?,
        };
        for &index in &job.indices {
            let Some(played) = self.play_out(index, opening.clone(), stop)? else { return Ok(()) };
            deliver(played)?;
        }
        if self.players.len() > MOST_AWAKE {
            for player in self.setup.seats(first) {
                self.players[player].rest();
            }
        }
        Ok(())
    }

    fn play_out(&mut self, index: u64, record: Record, stop: &Stop) -> Result<Option<Played>> {
        let setup = &self.setup;
        let [x, o] = self.players.get_disjoint_mut(setup.seats(index)).map_err(Error::new)?;
        let seed_of = |side: Side| derive_seed(setup.seed, Stream::Player, 2 * setup.seed_number(index) + side as u64);
        let turn = Turn::new(&setup.terms, stop);
        let mut referee = match setup.opening_rule {
            Some(rule) => Referee::with_opening_rule(setup.game, rule)?,
            None => Referee::new(record),
        };
        let mut seats = Seats([x.as_mut(), o.as_mut()]);
        seats.set_clocks(&mut referee, &turn);
        let mut steps = Vec::new();
        let mut replies = Vec::new();
        let mut end = seats.ready(Side::BOTH.map(seed_of), &turn);
        if end.is_none() {
            end = seats.open(&mut referee, &turn, |_, action| {
                steps.push(action.to_string());
                Ok::<_, Error>(())
            })?;
        }
        let end = match end {
            Some(end) => end,
            None => seats.play_before(&mut referee, &turn, |_, reply| {
                replies.push(*reply);
                Ok::<_, Error>(())
            })?,
        };
        Ok(self.write_up(index, &referee, steps, &replies, end))
    }

    fn write_up(
        &self,
        index: u64,
        referee: &Referee,
        steps: Vec<String>,
        replies: &[Reply],
        end: GameEnd,
    ) -> Option<Played> {
        let record = referee.record();
        let (outcome, Forfeit { reason, detail, stderr }) = match end {
            GameEnd::Finished(outcome, reason) => (outcome, Forfeit::new(reason, "")),
            GameEnd::Forfeited(side, fault) => (Outcome::Win(!side), fault),
            GameEnd::Stopped => return None,
        };
        let name_of = |side| self.setup.names[self.setup.seats(index)[referee.seat_of(side) as usize]].clone();
        let [x, o] = Side::BOTH.map(name_of);
        let opening = record.moves().len() - replies.len();
        let decided = &record.positions()[opening..record.moves().len()];
        Some(Played {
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
            steps,
            opening,
            movers: decided.iter().map(|position| if position.side_to_move() == Side::X { 'x' } else { 'o' }).collect(),
            ms: replies.iter().map(|reply| reply.elapsed.as_micros() as f64 / 1000.0).collect(),
            nodes: replies.iter().map(|reply| reply.nodes).collect(),
            depth: replies.iter().map(|reply| reply.depth).collect(),
            sources: Vec::new(),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::{Match, MatchOptions, Outputs};

    #[test]
    fn a_round_robin_searches_each_opening_once() {
        let players = vec!["random".to_owned(); 12];
        let request = MatchOptions { players, rounds: Some(3), ..MatchOptions::default() };
        let mut contest = Match::new(request, Outputs::default(), |_| Ok(None)).unwrap();
        let lineups = contest.entrants().lineups(4, |_| ControlFlow::Continue(())).unwrap();
        let mut runners = GameRunner::for_each(contest.setup(), lineups).unwrap();
        // An executor takes many jobs before any game comes back.
        let jobs: Vec<PairToPlay> = std::iter::from_fn(|| contest.next_job().unwrap()).collect();
        assert_eq!(jobs.len(), 3 * 66);
        for (number, job) in jobs.iter().enumerate() {
            runners[number % 4].play(job, &Stop::new(), |game| contest.record(game)).unwrap();
        }
        assert_eq!(runners.iter().map(|runner| runner.judge.openings_judged).sum::<u64>(), 3);
    }
}
