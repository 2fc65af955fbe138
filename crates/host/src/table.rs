//! A game in memory: who follows it, and since when its clock has run.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use inarow_core::referee::Seat;

use crate::game::HostedGame;
use crate::guest::GuestId;
use crate::state::legal_actions;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Follower {
    pub seat: Option<Seat>,
    pub wants_legal: bool,
}

pub(crate) struct Table {
    /// Always as the database has it.
    game: HostedGame,
    legal: OnceCell<Vec<String>>,
    followers: HashMap<GuestId, Follower>,
    /// The game's clocks are charged up to this moment.
    counted_from: Instant,
    /// The seats that have not been heard from since the host was out of action. Their clocks stand still.
    awaited: [bool; 2],
    /// When somebody last left, or the game was loaded.
    pub last_used: Instant,
    /// Whether there is news of presence or of a waiting clock, which can wait for the next tick.
    pub has_news: bool,
}

impl Table {
    pub fn new(game: HostedGame, now: Instant) -> Self {
        Self {
            game,
            legal: OnceCell::new(),
            followers: HashMap::new(),
            counted_from: now,
            awaited: [false; 2],
            last_used: now,
            has_news: false,
        }
    }

    pub fn game(&self) -> &HostedGame {
        &self.game
    }

    /// A copy to change, with its clock charged up to a moment.
    pub fn game_at(&self, moment: Instant) -> HostedGame {
        let mut game = self.game.clone();
        game.spend(self.elapsed(moment));
        game
    }

    /// Takes such a copy back, once it is stored. The time that a move took to store is charged to nobody, but the
    /// clock runs on through an offer, or a stream of them would buy time.
    pub fn replace(&mut self, game: HostedGame, now: Instant) {
        let is_same_turn = game.referee.ply() == self.game.referee.ply();
        let charged = game.time_used().saturating_sub(self.game.time_used());
        self.counted_from = if is_same_turn { (self.counted_from + charged).min(now) } else { now };
        self.game = game;
        self.legal.take();
    }

    pub fn legal_actions(&self) -> &[String] {
        self.legal.get_or_init(|| legal_actions(&self.game.referee).iter().map(ToString::to_string).collect())
    }

    pub fn followers(&self) -> &HashMap<GuestId, Follower> {
        &self.followers
    }

    /// How many sockets hold a seat, or with `None`, only watch.
    pub fn count_in(&self, seat: Option<Seat>) -> usize {
        self.followers.values().filter(|follower| follower.seat == seat).count()
    }

    pub fn add(&mut self, guest: GuestId, follower: Follower) {
        self.has_news |= self.followers.keys().any(|&other| other != guest);
        self.followers.insert(guest, follower);
    }

    pub fn remove(&mut self, guest: GuestId, now: Instant) {
        self.followers.remove(&guest);
        self.has_news = !self.followers.is_empty();
        self.last_used = now;
    }

    pub fn is_running(&self) -> bool {
        self.game.on_the_clock().is_some_and(|seat| !self.awaited[seat as usize])
    }

    /// The time that the seat on the clock has yet to be charged.
    pub fn elapsed(&self, moment: Instant) -> Duration {
        if self.is_running() { moment.saturating_duration_since(self.counted_from) } else { Duration::ZERO }
    }

    pub fn is_out_of_time(&self, moment: Instant) -> bool {
        let left = self.game.on_the_clock().and_then(|seat| self.game.referee.clock(seat).left());
        left.is_some_and(|left| self.elapsed(moment) > left)
    }

    /// Gives back time in which the host stood still.
    pub fn refund(&mut self, pause: Duration, now: Instant) {
        self.counted_from = (self.counted_from + pause).min(now);
    }

    /// Puts the clock back to what is stored, and holds it for each seat until that is heard from.
    pub fn await_both(&mut self) {
        self.has_news |= self.is_running();
        self.awaited = [true; 2];
    }

    pub fn stop_awaiting(&mut self, seat: Seat, now: Instant) {
        let was_running = self.is_running();
        self.awaited[seat as usize] = false;
        if self.is_running() && !was_running {
            self.counted_from = now;
            self.has_news = true;
        }
    }
}
