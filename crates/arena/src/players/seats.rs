//! Carries questions and answers between two contestants and the referee, who keeps the clocks and decides the game.

use inarow_core::referee::{Referee, Seat};
use inarow_core::rules::{Outcome, Record, Side};

use super::terms::Clocks;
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
            match self.0[side as usize].new_game(seeds[side as usize], turn) {
                Ok(()) => {}
                Err(_) if turn.stop.is_requested() => return Ok(GameEnd::Stopped),
                Err(fault) => return Ok(GameEnd::Forfeited(side, fault)),
            }
        }
        self.play_on(record, turn, on_move)
    }

    /// Plays from the end of the record, and tells `on_move` of each move once it is in there.
    pub fn play_on<E>(
        &mut self,
        record: &mut Record,
        turn: &Turn,
        on_move: impl FnMut(&Record, &Reply) -> Result<(), E>,
    ) -> Result<GameEnd, E> {
        let mut referee = Referee::new(record.clone());
        for seat in Seat::BOTH {
            referee.set_clock(seat, turn.terms.time_control(self.0[seat as usize].timing()));
        }
        let end = self.play_before(&mut referee, turn, on_move);
        *record = referee.into_record();
        end
    }

    fn play_before<E>(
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
            match answer.and_then(|reply| submit(referee, seat, reply, player)) {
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
    submit(&mut referee, seat, reply, player)
}

/// Hands a move and its time to the referee, and puts a refusal into words.
fn submit(referee: &mut Referee, seat: Seat, reply: Reply, player: &mut dyn Contestant) -> Result<Reply, Forfeit> {
    let before = *referee.clock(seat);
    referee.spend(reply.elapsed);
    let fault = if !referee.clock(seat).has_run_out() {
        match referee.play(reply.chosen) {
            Ok(()) => return Ok(reply),
            Err(error) => Forfeit::new(Reason::Illegal, error),
        }
    } else if let Some(allowed) = before.allowed().filter(|&allowed| Some(allowed) != before.left()) {
        Forfeit::new(Reason::Time, format!("took {:.0?} with {allowed:.0?} allowed", reply.elapsed))
    } else {
        Forfeit::new(Reason::Time, "ran out of time on its clock")
    };
    Err(Forfeit { stderr: player.dismiss(), ..fault })
}

/// The clocks as a player is told them. An opponent with no clock seems to have all its time.
fn clocks_of(referee: &Referee, turn: &Turn) -> Option<Clocks> {
    let game_time = turn.terms.clock?;
    let left = Side::BOTH.map(|side| referee.clock(referee.seat_of(side)).left().unwrap_or(game_time.start));
    Some(Clocks { left, increment: game_time.increment, mover: referee.record().position().side_to_move() })
}
