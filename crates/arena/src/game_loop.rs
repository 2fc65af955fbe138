//! The one loop that plays a game, for the referee and for the terminal.

use std::time::Duration;

use inarow_core::rules::{Outcome, Record, Side};

use super::{Contestant, Forfeit, Reason, Reply, Turn};

/// The players who have `x` and `o`.
pub struct Seats<'a>(pub [&'a mut dyn Contestant; 2]);

/// Why play ended.
#[derive(Clone, Debug)]
pub enum GameEnd {
    /// By the rules.
    Finished(Outcome, Reason),
    /// By a fault of this side's.
    Forfeited(Side, Forfeit),
    /// By the turn's stop signal. The game can go on from its record.
    Stopped,
}

impl Seats<'_> {
    /// Readies both players, and plays as [`play_on`](Self::play_on) does.
    pub fn play<E>(
        &mut self,
        seeds: [u64; 2],
        record: &mut Record,
        turn: &Turn,
        on_move: impl FnMut(&Record, &Reply) -> Result<(), E>,
    ) -> Result<GameEnd, E> {
        for side in Side::BOTH {
            if let Err(fault) = self.0[side as usize].new_game(seeds[side as usize], turn) {
                return Ok(forfeited(side, fault, turn));
            }
        }
        self.play_on(record, turn, on_move)
    }

    /// Plays from the end of the record, and tells `on_move` of each move once it is in there.
    pub fn play_on<E>(
        &mut self,
        record: &mut Record,
        turn: &Turn,
        mut on_move: impl FnMut(&Record, &Reply) -> Result<(), E>,
    ) -> Result<GameEnd, E> {
        let mut clocks = turn.terms.clock.map(|clock| Clocks::new(clock.start, clock.increment));
        loop {
            if let Some((outcome, ending)) = record.outcome().zip(record.ending()) {
                return Ok(GameEnd::Finished(outcome, ending.into()));
            }
            // Only the position knows whose turn it is: a side may move twice, or pass.
            let side = record.position().side_to_move();
            let turn =
                Turn { clocks: clocks.as_ref().map(|clocks| (clocks.left, clocks.left[side as usize])), ..*turn };
            let reply = self.0[side as usize].reply(record, &turn);
            if turn.stop.is_requested() {
                return Ok(GameEnd::Stopped);
            }
            let played = reply.and_then(|reply| {
                clocks.iter_mut().try_for_each(|clocks| clocks.charge(side, reply.elapsed, &turn))?;
                record.play(reply.chosen).map(|()| reply).map_err(|error| Forfeit::new(Reason::Illegal, error))
            });
            match played {
                Ok(reply) => on_move(record, &reply)?,
                Err(fault) => return Ok(forfeited(side, fault, &turn)),
            }
        }
    }
}

fn forfeited(side: Side, fault: Forfeit, turn: &Turn) -> GameEnd {
    if turn.stop.is_requested() { GameEnd::Stopped } else { GameEnd::Forfeited(side, fault) }
}

struct Clocks {
    left: [Duration; 2],
    /// Overruns add up, so that the margin cannot be spent again on every move.
    debts: [Duration; 2],
    increment: Duration,
}

impl Clocks {
    fn new(start: Duration, increment: Duration) -> Self {
        Self { left: [start; 2], debts: [Duration::ZERO; 2], increment }
    }

    fn charge(&mut self, side: Side, elapsed: Duration, turn: &Turn) -> Result<(), Forfeit> {
        let (left, debt) = (&mut self.left[side as usize], &mut self.debts[side as usize]);
        Forfeit::check_time(*debt + elapsed, Some(*left), turn)
            .map_err(|_| Forfeit::new(Reason::Time, "ran out of time on its clock"))?;
        *debt += elapsed.saturating_sub(*left);
        *left = left.saturating_sub(elapsed) + self.increment;
        Ok(())
    }
}
