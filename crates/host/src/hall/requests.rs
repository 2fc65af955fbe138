//! Who may ask what, and the change or the answer that comes of it.

use std::time::{Duration, Instant};

use inarow_core::referee::Seat;

use super::{Allowances, Change, Hall, no_game};
use crate::allowance::Allowance;
use crate::game::{Effect, HostedGame};
use crate::guest::{Asked, GuestId, Reply};
use crate::messages::{Code, Fault, Name, Request, SeatNumber};
use crate::secrets::{GameId, fresh_token, random};
use crate::table::Follower;
use crate::terms::Terms;

const DAY: Duration = Duration::from_secs(24 * 3600);

/// A request that was not refused changes a game, or else is answered with the state as it is.
type Outcome = Result<Option<Change>, Fault>;

impl Hall {
    pub(super) fn receive(&mut self, asked: Asked) {
        if self.allowances(asked.guest).messages.take(asked.at) {
            self.answer(asked);
        } else {
            self.conclude(asked.guest, Err(Fault::new(Code::Rate, "too many messages from this address")));
        }
    }

    pub(super) fn answer(&mut self, asked: Asked) {
        if !self.guests.contains_key(&asked.guest) {
            return;
        }
        if self.must_wait(&asked) {
            return self.deferred.push_back(asked);
        }
        let Asked { guest, request, at } = asked;
        let outcome = match request {
            Request::Create { terms, seat, name, legal } => self.create(guest, &terms, seat, name, legal),
            Request::Join { id, token, legal } => self.join(guest, &id, token, legal),
            Request::Accept { name, legal } => self.accept(guest, name, legal),
            Request::Act { ply, action } => self.play(guest, at, |game, seat| game.act(seat, ply, &action)),
            Request::Resign => self.play(guest, at, HostedGame::resign),
            Request::Offer { what, ply } => self.play(guest, at, |game, seat| game.offer(seat, what, ply)),
            Request::Decline => self.play(guest, at, |game, _| Ok(game.decline())),
            Request::Ping => unreachable!("a guest answers pings itself"),
        };
        self.conclude(guest, outcome);
    }

    /// Whether another change to the request's game comes first. A loss on time is one.
    fn must_wait(&mut self, asked: &Asked) -> bool {
        let is_about_another = matches!(asked.request, Request::Create { .. } | Request::Join { .. });
        let Some((table, _)) = self.place_of(asked.guest).filter(|_| !is_about_another) else { return false };
        let id = table.game().id;
        if !self.changes.contains_key(&id) && table.is_out_of_time(asked.at) {
            self.changes.insert(id, Change::by_host(table.game_at(asked.at)));
        }
        self.changes.contains_key(&id)
    }

    fn conclude(&mut self, guest: GuestId, outcome: Outcome) {
        match outcome {
            Ok(Some(change)) => {
                let earlier = self.changes.insert(change.game.id, change);
                return debug_assert!(earlier.is_none(), "a game changes once in a round");
            }
            Ok(None) => self.tell_state(guest),
            Err(fault) => self.tell(guest, fault.to_json()),
        }
        self.reply(guest, Reply::Done);
    }

    fn create(&mut self, guest: GuestId, terms: &Terms, seat: Option<SeatNumber>, name: Name, legal: bool) -> Outcome {
        let mut game = HostedGame::new(GameId::fresh(), terms)?;
        self.make_room(guest)?;
        let seat = seat.map_or_else(|| Seat::BOTH[random() as usize % 2], |number| number.0);
        let token = fresh_token();
        game.sit(seat, name, &token);
        let follower = Follower { seat: Some(seat), wants_legal: legal };
        Ok(Some(Change { game, author: Some(guest), seating: Some((follower, token)) }))
    }

    fn join(&mut self, guest: GuestId, id: &str, token: Option<String>, legal: bool) -> Outcome {
        // A client that asks for another game must not go on moving in the last one, should this fail.
        self.unfollow(guest);
        let id = GameId::parse(id).ok_or_else(no_game)?;
        let game = self.load(id)?.game();
        let seat = token.as_deref().and_then(|token| game.seat_with(token));
        if token.is_some() && seat.is_none() {
            self.tell(guest, Fault::new(Code::BadToken, "that token holds no seat here, so you only watch").to_json());
        }
        self.follow(guest, id, Follower { seat, wants_legal: legal }, &token.unwrap_or_default());
        self.heard_from(guest);
        Ok(None)
    }

    fn accept(&mut self, guest: GuestId, name: Name, legal: bool) -> Outcome {
        let (table, follower) = self.place_of(guest).ok_or_else(no_game)?;
        if follower.seat.is_some() {
            return Err(Fault::new(Code::SeatTaken, "you have a seat in this game already"));
        }
        let mut game = table.game().clone();
        let token = fresh_token();
        let follower = Follower { seat: Some(game.accept(name, &token)?), wants_legal: legal || follower.wants_legal };
        Ok(Some(Change { game, author: Some(guest), seating: Some((follower, token)) }))
    }

    /// Does what only the holder of a seat may do.
    fn play(
        &mut self,
        guest: GuestId,
        at: Instant,
        request: impl FnOnce(&mut HostedGame, Seat) -> Result<Effect, Fault>,
    ) -> Outcome {
        let seated = self.place_of(guest).and_then(|(table, follower)| Some((table, follower.seat?)));
        let (table, seat) = seated.ok_or_else(|| Fault::new(Code::NotSeated, "you have no seat"))?;
        let mut game = table.game_at(at);
        match request(&mut game, seat)? {
            Effect::None => return Ok(None),
            Effect::Changed => {}
            Effect::Rematch(rematch) => {
                self.make_room(guest)?;
                self.changes.insert(rematch.id, Change::by_host(*rematch));
            }
        }
        Ok(Some(Change { game, author: Some(guest), seating: None }))
    }

    /// Counts a new game against the limits.
    fn make_room(&mut self, guest: GuestId) -> Result<(), Fault> {
        let unstored = || self.changes.keys().filter(|id| !self.tables.contains_key(id)).count();
        let room = self.limits.games.saturating_sub(self.stored_games);
        if room <= self.changes.len() && room <= unstored() {
            return Err(Fault::new(Code::Busy, "the host keeps as many games as it may"));
        }
        if !self.allowances(guest).games.take(Instant::now()) {
            return Err(Fault::new(Code::TooManyGames, "this address has made too many games today"));
        }
        Ok(())
    }

    fn allowances(&mut self, guest: GuestId) -> &mut Allowances {
        self.addresses.entry(self.guests[&guest].address).or_insert_with(|| {
            let now = Instant::now();
            Allowances {
                messages: Allowance::per_second(self.limits.address_rate, now),
                games: Allowance::new(self.limits.daily_games, DAY, now),
            }
        })
    }
}
