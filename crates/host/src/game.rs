//! One game between two people: its seats, its offers, and what each request does to it. It reads no clock.

use std::time::Duration;

use inarow_core::error::Error;
use inarow_core::referee::{Action, Objection, Reason, Referee, Seat};
use serde::{Deserialize, Serialize};

use crate::messages::{Code, Fault, Name, Proposal, SeatNumber};
use crate::secrets::{GameId, TokenHash};
use crate::terms::Terms;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Occupant {
    pub name: Name,
    pub token_hash: TokenHash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Offer {
    what: Proposal,
    seat: SeatNumber,
}

/// What a request that was not refused did.
pub(crate) enum Effect {
    /// It had been done already.
    None,
    Changed,
    /// The game has changed, and leads on to this one.
    Rematch(Box<HostedGame>),
}

#[derive(Clone, Debug)]
pub(crate) struct HostedGame {
    pub id: GameId,
    pub terms: Terms,
    pub referee: Referee,
    pub seats: [Option<Occupant>; 2],
    pub offer: Option<Offer>,
    pub next: Option<GameId>,
}

/// A game as the database has it. A change here needs a new version of the store.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGame {
    terms: Terms,
    seats: [Option<Occupant>; 2],
    actions: Vec<(SeatNumber, String)>,
    left_ms: Option<[u64; 2]>,
    /// Why it ended, which the actions alone do not always show.
    reason: Option<Reason>,
    offer: Option<Offer>,
    next: Option<GameId>,
}

impl HostedGame {
    /// A game with both seats free.
    pub fn new(id: GameId, terms: &Terms) -> Result<Self, Error> {
        let referee = terms.referee()?;
        Ok(Self { id, terms: terms.as_read_by(&referee), referee, seats: [None, None], offer: None, next: None })
    }

    pub fn is_over(&self) -> bool {
        self.referee.result().is_some()
    }

    pub fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.seats[seat as usize].is_none())
    }

    pub fn seat_with(&self, token: &str) -> Option<Seat> {
        let hash = TokenHash::of(token);
        let holds = |occupant: &Occupant| occupant.token_hash == hash;
        Seat::BOTH.into_iter().find(|&seat| self.seats[seat as usize].as_ref().is_some_and(holds))
    }

    /// The seat whose clock counts. None does until each seat has acted, so nobody loses while a link travels.
    pub fn on_the_clock(&self) -> Option<Seat> {
        let has_acted = |seat| self.referee.actions().iter().any(|&(actor, _)| actor == seat);
        let seat = self.referee.to_act()?;
        (self.referee.clock(seat).left().is_some() && Seat::BOTH.into_iter().all(has_acted)).then_some(seat)
    }

    /// What each seat has left, once the one on the clock has used this much more.
    pub fn left_ms(&self, elapsed: Duration) -> Option<[u64; 2]> {
        let left = |seat| {
            let used = if self.on_the_clock() == Some(seat) { elapsed } else { Duration::ZERO };
            self.referee.clock(seat).left().map(|left| left.saturating_sub(used).as_millis() as u64)
        };
        Some([left(Seat::First)?, left(Seat::Second)?])
    }

    /// By both seats, since the game was last read from the database.
    pub fn time_used(&self) -> Duration {
        Seat::BOTH.into_iter().map(|seat| self.referee.clock(seat).used()).sum()
    }

    /// Charges the seat that is on the clock, which may lose by it.
    pub fn spend(&mut self, elapsed: Duration) {
        if self.on_the_clock().is_some() {
            self.referee.spend(elapsed);
            self.offer.take_if(|_| self.referee.result().is_some());
        }
    }

    pub fn sit(&mut self, seat: Seat, name: Name, token: &str) {
        debug_assert!(self.seats[seat as usize].is_none(), "a seat is given once");
        self.seats[seat as usize] = Some(Occupant { name, token_hash: TokenHash::of(token) });
    }

    pub fn accept(&mut self, name: Name, token: &str) -> Result<Seat, Fault> {
        let seat = self.free_seat().ok_or_else(|| Fault::new(Code::SeatTaken, "both seats are taken"))?;
        self.check_unfinished()?;
        self.sit(seat, name, token);
        Ok(seat)
    }

    pub fn act(&mut self, seat: Seat, ply: usize, text: &str) -> Result<Effect, Fault> {
        if self.has_taken(seat, ply, text) {
            return Ok(Effect::None);
        }
        self.check_unfinished()?;
        // The text of a late action may make no sense in this position, but that is not what is wrong with it.
        let action = Action::parse(text, self.referee.record().position())
            .map_err(|error| if ply == self.referee.ply() { error } else { Objection::OtherPly.into() })?;
        self.take(seat, ply, action)
    }

    pub fn resign(&mut self, seat: Seat) -> Result<Effect, Fault> {
        if self.referee.actions().last() == Some(&(seat, Action::Resign)) {
            return Ok(Effect::None);
        }
        self.take(seat, self.referee.ply(), Action::Resign)
    }

    fn has_taken(&self, seat: Seat, ply: usize, text: &str) -> bool {
        let Some(&(actor, action)) = self.referee.actions().get(ply) else { return false };
        let stones = self.referee.actions()[..ply].iter().filter(|(_, action)| matches!(action, Action::Play(_)));
        let before = &self.referee.record().positions()[stones.count()];
        actor == seat && Action::parse(text, before) == Ok(action)
    }

    fn take(&mut self, seat: Seat, ply: usize, action: Action) -> Result<Effect, Fault> {
        // An action that cost no time earns no increment.
        let untouched = self.referee.clock(seat).left().filter(|_| self.on_the_clock().is_none());
        self.referee.act(seat, ply, action)?;
        if let Some(left) = untouched {
            self.referee.set_time_left(seat, left);
        }
        let own_draw_offer = Offer { what: Proposal::Draw, seat: SeatNumber(seat) };
        self.offer = self.offer.filter(|&offer| offer == own_draw_offer && !self.is_over());
        Ok(Effect::Changed)
    }

    /// Makes an offer, or accepts the other seat's offer of the same.
    pub fn offer(&mut self, seat: Seat, what: Proposal, ply: Option<usize>) -> Result<Effect, Fault> {
        if self.free_seat().is_some() {
            return Err(Fault::refused("nobody has taken the other seat"));
        }
        let is_agreed = self.referee.result().is_some_and(|result| result.reason == Reason::Agreement);
        match what {
            Proposal::Draw if is_agreed => return Ok(Effect::None),
            // An acceptance that comes twice must not ask for one more.
            Proposal::Takeback if ply.is_some_and(|ply| ply != self.referee.ply()) => return Ok(Effect::None),
            Proposal::Draw | Proposal::Takeback => self.check_unfinished()?,
            Proposal::Rematch if !self.is_over() => return Err(Fault::refused("the game is not over")),
            Proposal::Rematch if self.next.is_some() => return Ok(Effect::None),
            Proposal::Rematch => {}
        }
        match self.offer.filter(|offer| offer.what == what) {
            Some(standing) if standing.seat.0 == seat => Ok(Effect::None),
            Some(standing) => self.agree(standing),
            None => {
                if what == Proposal::Takeback {
                    self.start_of_last_turn(seat)?;
                }
                self.offer = Some(Offer { what, seat: SeatNumber(seat) });
                Ok(Effect::Changed)
            }
        }
    }

    pub fn decline(&mut self) -> Effect {
        self.offer.take().map_or(Effect::None, |_| Effect::Changed)
    }

    fn agree(&mut self, offer: Offer) -> Result<Effect, Fault> {
        self.offer = None;
        match offer.what {
            Proposal::Draw => self.referee.agree_draw(),
            Proposal::Takeback => self.referee.take_back_to(self.start_of_last_turn(offer.seat.0)?)?,
            Proposal::Rematch => {
                let [first, second] = self.seats.clone();
                let rematch = Self { seats: [second, first], ..Self::new(GameId::fresh(), &self.terms)? };
                self.next = Some(rematch.id);
                return Ok(Effect::Rematch(Box::new(rematch)));
            }
        }
        Ok(Effect::Changed)
    }

    /// A turn may have several actions.
    fn start_of_last_turn(&self, seat: Seat) -> Result<usize, Fault> {
        let actions = self.referee.actions();
        let last = actions.iter().rposition(|&(actor, _)| actor == seat);
        let last = last.ok_or_else(|| Fault::refused("there is no turn of yours to take back"))?;
        Ok(actions[..last].iter().rposition(|&(actor, _)| actor != seat).map_or(0, |other| other + 1))
    }

    fn check_unfinished(&self) -> Result<(), Error> {
        if self.is_over() { Err(Objection::GameOver.into()) } else { Ok(()) }
    }

    pub fn to_stored(&self) -> StoredGame {
        let actions = self.referee.actions().iter();
        StoredGame {
            terms: self.terms.clone(),
            seats: self.seats.clone(),
            actions: actions.map(|&(seat, action)| (SeatNumber(seat), action.to_string())).collect(),
            left_ms: self.left_ms(Duration::ZERO),
            reason: self.referee.result().map(|result| result.reason),
            offer: self.offer,
            next: self.next,
        }
    }

    /// Plays a stored game through, so that the referee vouches for all of it.
    pub fn from_stored(id: GameId, stored: StoredGame) -> Result<Self, Error> {
        let mut referee = stored.terms.referee()?;
        for (ply, (seat, text)) in stored.actions.iter().enumerate() {
            referee.act(seat.0, ply, Action::parse(text, referee.record().position())?)?;
        }
        for (seat, left_ms) in Seat::BOTH.into_iter().zip(stored.left_ms.into_iter().flatten()) {
            referee.set_time_left(seat, Duration::from_millis(left_ms));
        }
        match (stored.reason, referee.to_act()) {
            (Some(Reason::Agreement), _) => referee.agree_draw(),
            (Some(Reason::Time), Some(late)) => referee.forfeit(late, Reason::Time),
            _ => {}
        }
        Ok(Self { id, terms: stored.terms, referee, seats: stored.seats, offer: stored.offer, next: stored.next })
    }
}
