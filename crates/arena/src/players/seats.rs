//! Carries questions and answers between two contestants and the referee, who keeps the clocks and decides the game.

use std::time::Duration;

use inarow_core::referee::{Action, Referee, Seat};
use inarow_core::rules::{Outcome, Record, Side};

use super::terms::Clocks;
use super::{Contestant, Forfeit, Reason, Reply, Turn};

/// The players who have `x` and `o`, until an opening rule lets them swap.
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
        match self.ready(seeds, turn) {
            Some(end) => Ok(end),
            None => self.play_on(record, turn, on_move),
        }
    }

    /// Gives each player a new game. If that ends this one, it says how.
    pub fn ready(&mut self, seeds: [u64; 2], turn: &Turn) -> Option<GameEnd> {
        Side::BOTH.into_iter().find_map(|side| match self.0[side as usize].new_game(seeds[side as usize], turn) {
            Ok(()) => None,
            Err(_) if turn.stop.is_requested() => Some(GameEnd::Stopped),
            Err(fault) => Some(GameEnd::Forfeited(side, fault)),
        })
    }

    pub fn set_clocks(&self, referee: &mut Referee, turn: &Turn) {
        for seat in Seat::BOTH {
            referee.set_clock(seat, turn.terms.time_control(self.0[seat as usize].timing()));
        }
    }

    /// Plays the steps of the referee's opening rule, and tells `on_action` of each, with the game as it stood. If that ends
    /// the game, it says how.
    pub fn open<E>(
        &mut self,
        referee: &mut Referee,
        turn: &Turn,
        mut on_action: impl FnMut(&Referee, Action) -> Result<(), E>,
    ) -> Result<Option<GameEnd>, E> {
        while let Some(seat) = referee.to_act().filter(|_| referee.is_in_opening()) {
            let player = &mut *self.0[seat as usize];
            let answer = player.act(referee, &Turn { clocks: clocks_of(referee, turn), ..*turn });
            if turn.stop.is_requested() {
                return Ok(Some(GameEnd::Stopped));
            }
            let before = referee.clone();
            match answer.and_then(|(action, elapsed)| submit(referee, seat, action, elapsed, player).map(|()| action)) {
                Ok(action) => on_action(&before, action)?,
                Err(fault) => return Ok(Some(GameEnd::Forfeited(referee.side_of(seat), fault))),
            }
        }
        Ok(None)
    }

    /// Plays from the end of the record, and tells `on_move` of each move once it is in there.
    pub fn play_on<E>(
        &mut self,
        record: &mut Record,
        turn: &Turn,
        on_move: impl FnMut(&Record, &Reply) -> Result<(), E>,
    ) -> Result<GameEnd, E> {
        let mut referee = Referee::new(record.clone());
        self.set_clocks(&mut referee, turn);
        let end = self.play_before(&mut referee, turn, on_move);
        *record = referee.into_record();
        end
    }

    /// The same before a referee of the caller's, whose opening is over.
    pub fn play_before<E>(
        &mut self,
        referee: &mut Referee,
        turn: &Turn,
        mut on_move: impl FnMut(&Record, &Reply) -> Result<(), E>,
    ) -> Result<GameEnd, E> {
        while let Some(seat) = referee.to_act() {
            let player = &mut *self.0[seat as usize];
            let answer = player.reply(referee.record(), &Turn { clocks: clocks_of(referee, turn), ..*turn });
            if turn.stop.is_requested() {
                return Ok(GameEnd::Stopped);
            }
            match answer.and_then(|reply| {
                submit(referee, seat, Action::Play(reply.chosen), reply.elapsed, player).map(|()| reply)
            }) {
                Ok(reply) => on_move(referee.record(), &reply)?,
                Err(fault) => {
                    referee.forfeit(seat, fault.reason);
                    return Ok(GameEnd::Forfeited(referee.side_of(seat), fault));
                }
            }
        }
        let result = referee.result().expect("nobody is to act only once there is a result");
        Ok(GameEnd::Finished(result.outcome, result.reason))
    }
}

/// Asks for a single move in an unfinished game, which is held to the same rules as any other.
pub fn ask_once(player: &mut dyn Contestant, seed: u64, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
    let mut referee = Referee::new(record.clone());
    let seat = referee.seat_of(record.position().side_to_move());
    referee.set_clock(seat, turn.terms.time_control(player.timing()));
    player.new_game(seed, turn)?;
    let reply = player.reply(record, turn)?;
    submit(&mut referee, seat, Action::Play(reply.chosen), reply.elapsed, player).map(|()| reply)
}

/// Hands an action and its time to the referee, and puts a refusal into words.
fn submit(
    referee: &mut Referee,
    seat: Seat,
    action: Action,
    elapsed: Duration,
    player: &mut dyn Contestant,
) -> Result<(), Forfeit> {
    let before = *referee.clock(seat);
    referee.spend(elapsed);
    let fault = if !referee.clock(seat).has_run_out() {
        match referee.act(seat, referee.ply(), action) {
            Ok(()) => return Ok(()),
            Err(error) => Forfeit::new(Reason::Illegal, error),
        }
    } else if let Some(allowed) = before.allowed().filter(|&allowed| Some(allowed) != before.left()) {
        Forfeit::new(Reason::Time, format!("took {elapsed:.0?} with {allowed:.0?} allowed"))
    } else {
        Forfeit::new(Reason::Time, "ran out of time on its clock")
    };
    Err(Forfeit { stderr: player.dismiss(), ..fault })
}

/// The clocks as a player is told them. An opponent with no clock seems to have all its time.
fn clocks_of(referee: &Referee, turn: &Turn) -> Option<Clocks> {
    let game_time = turn.terms.clock?;
    let left = Side::BOTH.map(|side| referee.clock(referee.seat_of(side)).left().unwrap_or(game_time.start));
    Some(Clocks { left, increment: game_time.increment, mover: referee.side_of(referee.to_act()?) })
}
