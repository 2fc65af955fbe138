//! The loop that owns every game.
//!
//! A request changes a copy of its game. All the copies of one round are stored in one transaction, and only then take
//! the games' places and are told. So a disk's slowness is shared, and a write that fails has nothing to undo.

mod requests;
mod upkeep;

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};
use std::net::IpAddr;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use tokio::sync::mpsc;

use self::upkeep::{TICK, Upkeep};
use crate::HallLimits;
use crate::allowance::Allowance;
use crate::game::HostedGame;
use crate::guest::{Asked, Door, Event, GuestId, Reply};
use crate::messages::{Code, Fault, seated_message};
use crate::secrets::GameId;
use crate::state::state_message;
use crate::store::{Store, StoreError};
use crate::table::{Follower, Table};

/// The games of one database, and the guests who follow them.
pub struct Hall {
    limits: HallLimits,
    store: Store,
    stored_games: usize,
    /// The games that somebody follows or lately did, and those in which somebody is on the clock.
    tables: HashMap<GameId, Table>,
    guests: HashMap<GuestId, Visit>,
    addresses: HashMap<IpAddr, Allowances>,
    events: Receiver<Event>,
    /// This round's changes, at most one for each game.
    changes: HashMap<GameId, Change>,
    /// Requests about a game that has already changed in this round.
    deferred: VecDeque<Asked>,
    upkeep: Upkeep,
}

struct Visit {
    address: IpAddr,
    /// Gone once the guest has fallen too far behind.
    outbox: Option<mpsc::Sender<Reply>>,
    following: Option<GameId>,
}

struct Allowances {
    messages: Allowance,
    games: Allowance,
}

/// A game as it will be, if it can be stored.
struct Change {
    game: HostedGame,
    /// None for what the host does by itself.
    author: Option<GuestId>,
    /// The seat that the author has just taken, with its token.
    seating: Option<(Follower, String)>,
}

impl Change {
    fn by_host(game: HostedGame) -> Self {
        Self { game, author: None, seating: None }
    }
}

impl Hall {
    /// Opens or makes a database, and takes up its games.
    pub fn open(path: &Path, limits: HallLimits) -> Result<(Self, Door), StoreError> {
        let store = Store::open(path, limits.keep)?;
        let (sender, events) = channel();
        let mut hall = Self {
            limits,
            stored_games: store.count()?,
            store,
            tables: HashMap::new(),
            guests: HashMap::new(),
            addresses: HashMap::new(),
            events,
            changes: HashMap::new(),
            deferred: VecDeque::new(),
            upkeep: Upkeep::new(),
        };
        for id in hall.store.timed_games()? {
            // One damaged game is reported, and must not keep the others from going on.
            hall.load(id).ok();
        }
        hall.expire(i64::MIN..=i64::MAX);
        hall.hold_clocks();
        Ok((hall, Door::new(sender, limits.socket_rate)))
    }

    /// Referees until it is stopped, then stores the clocks and closes the database.
    pub fn run(mut self, must_stop: &AtomicBool) {
        while !must_stop.load(Ordering::Relaxed) {
            self.round();
        }
        let now = Instant::now();
        let running = self.tables.iter().filter(|(_, table)| table.is_running() && !table.is_out_of_time(now));
        self.changes = running.map(|(&id, table)| (id, Change::by_host(table.game_at(now)))).collect();
        self.commit();
    }

    fn round(&mut self) {
        let first = if self.deferred.is_empty() { self.events.recv_timeout(TICK).ok() } else { None };
        // Whatever arrived before this moment is heard before any clock is judged by it.
        let now = Instant::now();
        let events: Vec<Event> = first.into_iter().chain(self.events.try_iter()).collect();
        // Only now, since the host may have stood still just before the last of them arrived.
        self.allow_for_pause();
        for asked in std::mem::take(&mut self.deferred) {
            self.answer(asked);
        }
        for event in events {
            match event {
                Event::Came { guest, address, outbox } => {
                    self.guests.insert(guest, Visit { address, outbox: Some(outbox), following: None });
                }
                Event::Asked(asked) => self.receive(asked),
                Event::Left(guest) => {
                    self.unfollow(guest);
                    self.guests.remove(&guest);
                }
            }
        }
        self.keep_up(now);
        self.commit();
    }

    fn commit(&mut self) {
        if self.changes.is_empty() {
            return;
        }
        let changes = std::mem::take(&mut self.changes);
        let saved = self.store.save(changes.values().map(|change| &change.game));
        self.note_write(&saved);
        let authors: Vec<GuestId> = changes.values().filter_map(|change| change.author).collect();
        match saved {
            Ok(()) => changes.into_values().for_each(|change| self.install(change)),
            Err(error) => {
                let fault =
                    Fault::new(Code::Storage, format!("the host cannot store this, so it was not done: {error}"));
                authors.iter().for_each(|&author| self.tell(author, fault.to_json()));
            }
        }
        authors.into_iter().for_each(|author| self.reply(author, Reply::Done));
    }

    fn install(&mut self, Change { game, author, seating }: Change) {
        let id = game.id;
        let now = Instant::now();
        if let Some(table) = self.tables.get_mut(&id) {
            table.replace(game, now);
        } else {
            self.stored_games += 1;
            self.tables.insert(id, Table::new(game, now));
        }
        if let Some(author) = author {
            if let Some((follower, token)) = seating {
                self.follow(author, id, follower, &token);
            }
            self.heard_from(author);
        }
        self.publish(id);
    }

    fn load(&mut self, id: GameId) -> Result<&Table, Fault> {
        if !self.tables.contains_key(&id) {
            let found = self.store.load(id).map_err(|error| {
                warn(&error.to_string());
                Fault::new(Code::Storage, format!("the host cannot read this game: {error}"))
            })?;
            self.tables.insert(id, Table::new(found.ok_or_else(no_game)?, Instant::now()));
        }
        Ok(&self.tables[&id])
    }

    /// Moves a guest to a table, and tells it of its seat if it has one.
    fn follow(&mut self, guest: GuestId, id: GameId, follower: Follower, token: &str) {
        self.unfollow(guest);
        let Some((visit, table)) = self.guests.get_mut(&guest).zip(self.tables.get_mut(&id)) else { return };
        visit.following = Some(id);
        table.add(guest, follower);
        if let Some(seat) = follower.seat {
            self.tell(guest, seated_message(id, token, seat));
        }
    }

    fn unfollow(&mut self, guest: GuestId) {
        let followed = self.guests.get_mut(&guest).and_then(|visit| visit.following.take());
        if let Some(table) = followed.and_then(|id| self.tables.get_mut(&id)) {
            table.remove(guest, Instant::now());
        }
    }

    /// The table that a guest follows, and its place there.
    fn place_of(&self, guest: GuestId) -> Option<(&Table, Follower)> {
        let table = self.tables.get(&self.guests.get(&guest)?.following?)?;
        Some((table, *table.followers().get(&guest)?))
    }

    /// Sends a game's state to all who follow it.
    fn publish(&mut self, id: GameId) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        table.has_news = false;
        let now = Instant::now();
        let mut messages = [None, None];
        for (guest, follower) in table.followers() {
            let message = &mut messages[usize::from(follower.wants_legal)];
            let message = message.get_or_insert_with(|| state_message(table, follower.wants_legal, now));
            if let Some(visit) = self.guests.get_mut(guest) {
                visit.send(Reply::Message(message.clone()));
            }
        }
    }

    fn tell_state(&mut self, guest: GuestId) {
        if let Some((table, follower)) = self.place_of(guest) {
            self.tell(guest, state_message(table, follower.wants_legal, Instant::now()));
        }
    }

    fn tell(&mut self, guest: GuestId, message: String) {
        self.reply(guest, Reply::Message(message));
    }

    fn reply(&mut self, guest: GuestId, reply: Reply) {
        if let Some(visit) = self.guests.get_mut(&guest) {
            visit.send(reply);
        }
    }
}

impl Visit {
    /// The hall never waits for a guest.
    fn send(&mut self, reply: Reply) {
        self.outbox.take_if(|outbox| outbox.try_send(reply).is_err());
    }
}

fn no_game() -> Fault {
    Fault::new(Code::NoGame, "there is no such game, or it is no longer kept")
}

/// For whoever runs the host. Its log may be on the disk that is full.
fn warn(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
}
