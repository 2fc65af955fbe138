//! The referee owns a game that is being played: its seats, its clocks, the actions so far and the result.
//!
//! Everything that plays a game asks it. It does no I/O and reads no clock: its host finds the players' actions, and
//! says how much time has passed.

mod action;
mod clock;
mod errors;
mod opening;
mod opening_rules;

use std::time::Duration;

pub use action::{Action, GameResult, Reason, Seat};
pub use clock::{GameClock, TimeControl};
pub use errors::Objection;
use opening::Opening;
pub use opening::Task;
pub use opening_rules::{OpeningRule, Zone};

use crate::error::{Place, Result};
use crate::rules::{Game, Move, Outcome, Position, Record, Side};

/// A game between two seats.
#[derive(Clone, Debug)]
pub struct Referee {
    record: Record,
    actions: Vec<(Seat, Action)>,
    rule: Option<OpeningRule>,
    opening: Opening,
    holder_of_x: Seat,
    /// By seat, so that a clock follows its player through a swap.
    clocks: [GameClock; 2],
    result: Option<GameResult>,
}

impl Referee {
    /// Takes up a game from the end of a record, which may be over already. No clock has a limit.
    pub fn new(record: Record) -> Self {
        let mover = |position: &Position| Seat::BOTH[position.side_to_move() as usize];
        let plays = record.positions().iter().zip(record.moves());
        Self {
            actions: plays.map(|(before, &played)| (mover(before), Action::Play(played))).collect(),
            rule: None,
            opening: Opening::default(),
            holder_of_x: Seat::First,
            clocks: [GameClock::default(); 2],
            result: result_on_board(&record),
            record,
        }
    }

    /// Starts a game from the empty board, under an opening rule.
    pub fn with_opening_rule(game: Game, rule: OpeningRule) -> Result<Self> {
        let has_room =
            [game.rows(), game.columns()].iter().all(|&size| size >= 11 && (size % 2 == 1 || !rule.needs_centre()));
        if !game.is_five_in_a_row() || !has_room {
            return Err(Objection::NoOpeningRules.into());
        }
        Ok(Self { rule: Some(rule), opening: Opening::new(rule.steps), ..Self::new(Record::new(Position::new(game))) })
    }

    /// The same, after some of the rule's steps, as they are displayed.
    pub fn after_steps(game: Game, rule: OpeningRule, steps: &[String]) -> Result<Self> {
        let mut referee = Self::with_opening_rule(game, rule)?;
        for (step, number) in steps.iter().zip(1..) {
            let taken = Action::parse(step, referee.record.position()).and_then(|action| referee.take(action));
            taken.map_err(|error| error.at(Place::Move { number }))?;
        }
        Ok(referee)
    }

    /// Gives a seat a fresh clock.
    pub fn set_clock(&mut self, seat: Seat, control: TimeControl) {
        self.clocks[seat as usize] = GameClock::new(control);
    }

    /// Restores what a seat has left for the game. Its increment stays.
    pub fn set_time_left(&mut self, seat: Seat, left: Duration) {
        self.clocks[seat as usize].set_left(left);
    }

    pub fn clock(&self, seat: Seat) -> &GameClock {
        &self.clocks[seat as usize]
    }

    pub fn rule(&self) -> Option<OpeningRule> {
        self.rule
    }

    /// The stones that stayed.
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn into_record(self) -> Record {
        self.record
    }

    /// All that was done, and by whom.
    pub fn actions(&self) -> &[(Seat, Action)] {
        &self.actions
    }

    /// How many actions there have been. With no opening rule, that is the number of moves.
    pub fn ply(&self) -> usize {
        self.actions.len()
    }

    /// The fifth moves that are on offer.
    pub fn offers(&self) -> &[Move] {
        &self.opening.offers
    }

    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Who holds a colour now.
    pub fn seat_of(&self, side: Side) -> Seat {
        match side {
            Side::X => self.holder_of_x,
            Side::O => !self.holder_of_x,
        }
    }

    /// The colour that a seat holds now.
    pub fn side_of(&self, seat: Seat) -> Side {
        if seat == self.holder_of_x { Side::X } else { Side::O }
    }

    /// Whose turn it is, until the game is over. A seat may act several times running.
    pub fn to_act(&self) -> Option<Seat> {
        self.result.is_none().then(|| self.seat_of(self.opening.holder(&self.record)))
    }

    /// What that seat must do.
    pub fn task(&self) -> Option<Task> {
        self.result.is_none().then(|| self.opening.task())
    }

    /// Whether steps of the opening rule are left.
    pub fn is_in_opening(&self) -> bool {
        self.result.is_none() && !self.opening_plan().is_empty()
    }

    /// Those steps, from this one on, if nobody extends. A number of offers that is still to be named is 0.
    pub fn opening_plan(&self) -> Vec<Task> {
        self.opening.plan()
    }

    /// Says why an action of whoever is to act would be refused.
    pub fn check(&self, action: Action) -> Result<()> {
        self.opening.clone().take(action, &mut self.record.clone())
    }

    /// All that whoever is to act may do, but to resign.
    pub fn allowed_actions(&self) -> Vec<Action> {
        let moves = self.record.position().legal_moves().into_iter();
        let mut actions = match self.task() {
            None => Vec::new(),
            Some(Task::Play(_) | Task::Keep) => moves.map(Action::Play).collect(),
            Some(Task::Offer { .. }) => moves.map(Action::Offer).collect(),
            Some(Task::Choose { .. }) => vec![Action::Swap, Action::Stay, Action::Extend],
            Some(Task::Declare { most }) => (1..=most).map(Action::Declare).collect(),
        };
        actions.retain(|&action| self.check(action).is_ok());
        actions
    }

    /// The game after an action that is allowed.
    #[must_use]
    pub fn after(&self, action: Action) -> Self {
        let mut next = self.clone();
        next.take(action).expect("the action is allowed");
        next
    }

    /// Charges time to the seat whose turn it is, which loses if its clock runs out. To pause, charge nothing.
    pub fn spend(&mut self, elapsed: Duration) {
        let Some(seat) = self.to_act() else { return };
        self.clocks[seat as usize].spend(elapsed);
        if self.clock(seat).has_run_out() {
            self.forfeit(seat, Reason::Time);
        }
    }

    /// Carries out an action. It names the [`ply`](Self::ply) that it answers, so one that comes twice or late does no
    /// harm. A refusal changes nothing: whether an illegal move also loses is for the host to say.
    pub fn act(&mut self, seat: Seat, ply: usize, action: Action) -> Result<()> {
        let Some(to_act) = self.to_act() else {
            self.record.check_unfinished()?;
            return Err(Objection::GameOver.into());
        };
        if action == Action::Resign {
            self.actions.push((seat, action));
            self.lose(seat, Reason::Resignation);
            return Ok(());
        }
        if ply != self.ply() {
            return Err(Objection::OtherPly.into());
        }
        if seat != to_act {
            return Err(Objection::OutOfTurn.into());
        }

        self.opening.take(action, &mut self.record)?;
        if action == Action::Swap {
            self.holder_of_x = !self.holder_of_x;
        }
        self.actions.push((seat, action));
        self.result = result_on_board(&self.record);

        self.clocks[seat as usize].end_action();
        if self.to_act() == Some(!seat) {
            self.clocks[!seat as usize].start_turn();
        }
        Ok(())
    }

    /// Acts for whoever is to act, for a host that asks each player in turn itself.
    pub fn take(&mut self, action: Action) -> Result<()> {
        let seat = self.seat_of(self.opening.holder(&self.record));
        self.act(seat, self.ply(), action)
    }

    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.take(Action::Play(chosen))
    }

    /// What picking a point means now: a stone, an offer of one, or the keeping of an offer.
    pub fn action_at(&self, chosen: Move) -> Action {
        if matches!(self.task(), Some(Task::Offer { .. })) { Action::Offer(chosen) } else { Action::Play(chosen) }
    }

    /// Ends the game against a seat, for a fault. A game that is over keeps its result.
    pub fn forfeit(&mut self, seat: Seat, reason: Reason) {
        debug_assert!(reason.is_forfeit(), "{reason} is not a fault");
        self.lose(seat, reason);
    }

    /// Ends the game as a draw. A game that is over keeps its result.
    pub fn agree_draw(&mut self) {
        self.result.get_or_insert(GameResult { outcome: Outcome::Draw, reason: Reason::Agreement });
    }

    fn lose(&mut self, seat: Seat, reason: Reason) {
        let outcome = Outcome::Win(self.side_of(!seat));
        self.result.get_or_insert(GameResult { outcome, reason });
    }

    /// Goes on from another line of the game, as after a takeback. The clocks stay as they are, and one that has run
    /// out still loses.
    ///
    /// # Errors
    /// If the line breaks the opening rule. The game is then unchanged.
    pub fn resume_from(&mut self, line: Record) -> Result<()> {
        let resumed = match self.rule {
            None => Self::new(line),
            Some(rule) => self.replay_under(rule, &line)?,
        };
        self.go_on_as(resumed);
        Ok(())
    }

    /// Keeps the first `ply` actions, and no result that came after them. The clocks stay as they are, and one that
    /// has run out still loses.
    ///
    /// # Errors
    /// If there have been fewer actions. The game is then unchanged.
    pub fn take_back_to(&mut self, ply: usize) -> Result<()> {
        let kept = self.actions.get(..ply).ok_or(Objection::OtherPly)?;
        let mut replay = match self.rule {
            None => Self::new(Record::new(*self.record.start())),
            Some(rule) => Self::with_opening_rule(self.record.game(), rule)?,
        };
        for &(seat, action) in kept {
            replay.act(seat, replay.ply(), action)?;
        }
        self.go_on_as(replay);
        Ok(())
    }

    fn go_on_as(&mut self, resumed: Self) {
        *self = Self { clocks: self.clocks, ..resumed };
        if let Some(seat) = self.to_act() {
            self.clocks[seat as usize].start_turn();
        }
        if let Some(seat) = Seat::BOTH.into_iter().find(|&seat| self.clock(seat).has_run_out()) {
            self.forfeit(seat, Reason::Time);
        }
    }

    /// A line holds only stones, so the swaps and offers between them are taken from this game.
    fn replay_under(&self, rule: OpeningRule, line: &Record) -> Result<Self> {
        let mut replay = Self::with_opening_rule(self.record.game(), rule)?;
        if line.start() != replay.record.start() {
            return Err(Objection::NoOpeningRules.into());
        }
        for &(seat, action) in &self.actions {
            let is_shared = match action {
                Action::Play(played) => line.moves().get(replay.record.moves().len()) == Some(&played),
                _ => action != Action::Resign,
            };
            if !is_shared {
                break;
            }
            replay.act(seat, replay.ply(), action)?;
        }
        for &played in &line.moves()[replay.record.moves().len()..] {
            replay.play(played)?;
        }
        Ok(replay)
    }
}

fn result_on_board(record: &Record) -> Option<GameResult> {
    let ending = record.ending()?;
    Some(GameResult { outcome: record.outcome()?, reason: ending.into() })
}
