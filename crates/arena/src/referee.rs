//! Plays the games of a match, one at a time.

use std::convert::Infallible;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Outcome, Record, Side};
use inarow_platform::Stop;
use serde::{Deserialize, Serialize};

use super::lineup::{MOST_AWAKE, launch};
use super::openings::Openings;
use super::setup::{Stream, derive_seed};
use super::{Forfeit, GameEnd, Lineup, MatchSetup, Played, Reply, Seats, Turn};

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
    players: Lineup,
    openings: Openings,
}

impl Referee {
    /// Seats the players, in the order of the setup.
    pub fn new(setup: &MatchSetup, players: Lineup) -> Result<Self> {
        Ok(Self { setup: setup.without_openings(), players, openings: Openings::new(setup.game, setup.seed)? })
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
        let opening = match (&job.opening, job.indices.first()) {
            (Some(text), Some(_)) => Record::parse(self.setup.game, text)?,
            (None, Some(index)) => self.openings.of_round(self.setup.round(index / 2))?,
            (_, None) => return Ok(()),
        };
        for &index in &job.indices {
            let Some(played) = self.play_out(index, opening.clone(), stop)? else { return Ok(()) };
            deliver(played)?;
        }
        if self.players.len() > MOST_AWAKE {
            self.setup.seats(job.indices[0]).into_iter().for_each(|player| self.players[player].rest());
        }
        Ok(())
    }

    fn play_out(&mut self, index: u64, mut record: Record, stop: &Stop) -> Result<Option<Played>> {
        let [x, o] = self.players.get_disjoint_mut(self.setup.seats(index)).map_err(Error::new)?;
        let seeds = [0, 1].map(|side| derive_seed(self.setup.seed, Stream::Player, 2 * self.setup.luck(index) + side));
        let (turn, mut replies) = (Turn::new(&self.setup.terms, stop), Vec::new());
        let Ok(end) = Seats([x.as_mut(), o.as_mut()]).play(seeds, &mut record, &turn, |_, reply| {
            replies.push(*reply);
            Ok::<_, Infallible>(())
        });
        Ok(self.write_up(index, &record, &replies, end))
    }

    fn write_up(&self, index: u64, record: &Record, replies: &[Reply], end: GameEnd) -> Option<Played> {
        let (outcome, reason, detail, stderr) = match end {
            GameEnd::Finished(outcome, reason) => (outcome, reason, String::new(), String::new()),
            GameEnd::Forfeited(side, Forfeit { reason, detail, stderr }) => {
                (Outcome::Win(!side), reason, detail, stderr)
            }
            GameEnd::Stopped => return None,
        };
        let [x, o] = self.setup.seats(index).map(|player| self.setup.names[player].clone());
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
            opening,
            movers: decided.iter().map(|position| if position.side_to_move() == Side::X { 'x' } else { 'o' }).collect(),
            ms: replies.iter().map(|reply| reply.elapsed.as_micros() as f64 / 1000.0).collect(),
            nodes: replies.iter().map(|reply| reply.nodes).collect(),
            depth: replies.iter().map(|reply| reply.depth).collect(),
        })
    }
}
