//! What the hall does unasked: it calls time, allows for its own downtime, and forgets what is old.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant, SystemTime};

use inarow_core::referee::Seat;

use super::{Change, Hall, warn};
use crate::guest::GuestId;
use crate::store::StoreError;
use crate::table::Table;

/// How soon a loss on time, or somebody's coming or going, is told.
pub(super) const TICK: Duration = Duration::from_millis(100);
const TIDYING_INTERVAL: Duration = Duration::from_secs(1);
/// A longer time between rounds means that the host stood still.
const LONGEST_ROUND: Duration = Duration::from_millis(500);
/// After standing still for this long, as when a laptop sleeps, it has probably lost its connections.
const OUTAGE: Duration = Duration::from_secs(20);
/// A game that nobody follows stays in memory for this long, in case somebody comes back.
const LINGER: Duration = Duration::from_secs(60);
/// Each tidying looks through one of 1,024 slices of the ids for old games, which needs no index and is soon done.
const SLICE: i64 = 1 << 54;

pub(super) struct Upkeep {
    last_round: Instant,
    /// By the calendar, which on every system goes on while the machine sleeps.
    last_round_date: SystemTime,
    last_tick: Instant,
    last_tidying: Instant,
    next_slice: i64,
    /// When clocks stop waiting for players who have not come back.
    held_until: Option<Instant>,
    can_write: bool,
}

impl Upkeep {
    pub fn new() -> Self {
        let now = Instant::now();
        Self {
            last_round: now,
            last_round_date: SystemTime::now(),
            last_tick: now,
            last_tidying: now,
            next_slice: 0,
            held_until: None,
            can_write: true,
        }
    }
}

impl Hall {
    pub(super) fn allow_for_pause(&mut self) {
        let now = Instant::now();
        let date = SystemTime::now();
        let pause = now - self.upkeep.last_round;
        if date.duration_since(self.upkeep.last_round_date).is_ok_and(|pause| pause > OUTAGE) {
            self.hold_clocks();
        } else if pause > LONGEST_ROUND {
            self.tables.values_mut().for_each(|table| table.refund(pause, now));
        }
        self.upkeep.last_round = now;
        self.upkeep.last_round_date = date;
    }

    /// Gives every player time to come back.
    pub(super) fn hold_clocks(&mut self) {
        self.tables.values_mut().for_each(Table::await_both);
        self.upkeep.held_until = Some(Instant::now() + self.limits.reconnect_time);
    }

    /// Lets the clock of a guest's seat run again, if the guest could move.
    pub(super) fn heard_from(&mut self, guest: GuestId) {
        let Some((table, follower)) = self.place_of(guest).filter(|_| self.upkeep.can_write) else { return };
        let id = table.game().id;
        if let Some((table, seat)) = self.tables.get_mut(&id).zip(follower.seat) {
            table.stop_awaiting(seat, Instant::now());
        }
    }

    /// While moves cannot be stored, the host is as good as down.
    pub(super) fn note_write(&mut self, written: &Result<(), StoreError>) {
        match written {
            Ok(()) if !self.upkeep.can_write => warn("The games can be stored again."),
            Ok(()) => {}
            Err(error) if self.upkeep.can_write => {
                warn(&format!("The games cannot be stored, so moves are refused and clocks stand still: {error}"));
                self.hold_clocks();
            }
            Err(_) => self.hold_clocks(),
        }
        self.upkeep.can_write = written.is_ok();
    }

    pub(super) fn keep_up(&mut self, now: Instant) {
        if now - self.upkeep.last_tidying >= TIDYING_INTERVAL {
            self.upkeep.last_tidying = now;
            self.tidy(now);
        }
        if now - self.upkeep.last_tick >= TICK {
            self.upkeep.last_tick = now;
            self.tick(now);
        }
    }

    fn tick(&mut self, now: Instant) {
        let is_wait_over = self.upkeep.held_until.take_if(|until| self.upkeep.can_write && *until <= now).is_some();
        let mut with_news = Vec::new();
        for (&id, table) in &mut self.tables {
            if is_wait_over {
                Seat::BOTH.into_iter().for_each(|seat| table.stop_awaiting(seat, now));
            }
            if table.is_out_of_time(now) {
                self.changes.entry(id).or_insert_with(|| Change::by_host(table.game_at(now)));
            } else if table.has_news && !self.changes.contains_key(&id) {
                with_news.push(id);
            }
        }
        with_news.into_iter().for_each(|id| self.publish(id));
    }

    fn tidy(&mut self, now: Instant) {
        self.addresses.retain(|_, left| !(left.messages.is_full(now) && left.games.is_full(now)));
        self.tables.retain(|id, table| {
            let is_wanted = !table.followers().is_empty() || now.duration_since(table.last_used) < LINGER;
            is_wanted || table.game().on_the_clock().is_some() || self.changes.contains_key(id)
        });
        if !self.upkeep.can_write {
            self.note_write(&self.store.probe());
        }
        let first = self.upkeep.next_slice;
        self.upkeep.next_slice = first.wrapping_add(SLICE);
        self.expire(first..=first + (SLICE - 1));
    }

    pub(super) fn expire(&mut self, ids: RangeInclusive<i64>) {
        match self.store.expire(ids) {
            Ok(expired) => {
                self.stored_games = self.stored_games.saturating_sub(expired.len());
                for id in expired {
                    // One that has just changed is stored afresh.
                    if self.changes.contains_key(&id) {
                        self.stored_games += 1;
                    } else {
                        self.tables.remove(&id);
                    }
                }
            }
            Err(error) => self.note_write(&Err(error)),
        }
    }
}
