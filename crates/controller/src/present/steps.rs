//! An opening rule's steps in words: who must do what, and the choices that they have.

use inarow_core::referee::{Action, Referee, Seat, Task, Zone};
use inarow_core::rules::Side;

use crate::game::Seats;
use crate::messages::{ActionChoice, BoardView, Sketch, Stage};
use crate::words::Words;

/// A game that may be under an opening rule, as it is told on one screen.
pub(crate) struct Steps<'a> {
    pub words: &'a Words,
    pub referee: &'a Referee,
    /// By seat.
    pub names: [String; 2],
    /// Nobody acts while a seat is free.
    pub to_act: Option<Seat>,
    /// Whether somebody at this screen is to act, and whether they are the only player here.
    pub may_act: bool,
    pub is_alone: bool,
}

impl<'a> Steps<'a> {
    /// With both players at this screen. Colours may change hands, so they are named by who opened.
    pub fn on_screen(words: &'a Words, referee: &'a Referee, seats: &Seats) -> Self {
        let is_alone = seats.lone_person().is_some();
        let is_person = |seat| seats.is_person(referee.side_of(seat));
        let name = |seat| match seat {
            _ if is_alone && !is_person(seat) => "opening.computer",
            Seat::First => "opening.first",
            Seat::Second => "opening.second",
        };
        let to_act = referee.to_act().filter(|_| referee.is_in_opening());
        let names = Seat::BOTH.map(|seat| words.get(name(seat)));
        Self { words, referee, names, to_act, may_act: to_act.is_some_and(is_person), is_alone }
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.names[seat as usize]
    }

    pub fn status(&self, stage: Stage) -> String {
        let name = self.name(self.to_act.unwrap_or(Seat::First));
        match stage {
            Stage::Person if self.is_alone => self.words.get("table.title"),
            Stage::Thinking => self.words.fill("status.thinking", &[("side", &name)]),
            _ => self.words.fill("opening.turn", &[("name", &name)]),
        }
    }

    /// What has just been done, if the board does not show it, and what is to be done now.
    pub fn news(&self) -> Option<String> {
        let sentences: Vec<_> = [self.last_step(), self.task()].into_iter().flatten().collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// What the opening rule asks of whoever is to act, if that is more than an ordinary move.
    pub fn task(&self) -> Option<String> {
        let seat = self.to_act.filter(|_| self.referee.is_in_opening())?;
        let stone = self.referee.record().position().side_to_move();
        let (key, n) = match self.referee.task()? {
            Task::Play(Zone::Anywhere) => ("task.place", 0),
            Task::Play(Zone::Inside(1)) => ("task.centre", 0),
            Task::Play(Zone::Inside(size)) => ("task.inside", size),
            Task::Play(Zone::Outside(size)) => ("task.outside", size),
            Task::Choose { .. } => ("task.choose", 0),
            Task::Declare { most } => ("task.declare", most),
            Task::Offer { left } => ("task.offer", left),
            Task::Keep => ("task.keep", 0),
        };
        let task = self.words.fill(key, &[("n", &n), ("side", &self.words.side(stone))]);
        let key = if self.may_act && self.is_alone { "task.own" } else { "task.other" };
        Some(self.words.fill(key, &[("task", &task), ("name", &self.name(seat))]))
    }

    /// An action that puts no stone, as it is announced.
    pub fn taken(&self, seat: Seat, action: Action) -> String {
        let (key, detail) = match action {
            Action::Swap => ("taken.swap", String::new()),
            Action::Stay => ("taken.stay", String::new()),
            Action::Extend => ("taken.extend", String::new()),
            Action::Declare(count) => ("taken.declare", count.to_string()),
            Action::Offer(offer) => ("taken.offer", offer.to_string()),
            Action::Play(_) | Action::Resign => unreachable!("a move and a result are told in their own ways"),
        };
        self.words.fill(key, &[("name", &self.name(seat)), ("detail", &detail)])
    }

    fn last_step(&self) -> Option<String> {
        let &(seat, action) = self.referee.actions().last()?;
        action.stone().is_none().then(|| self.taken(seat, action))
    }

    /// An action of whoever is to act, as on its button.
    pub fn label(&self, action: Action) -> String {
        let side = self.referee.side_of(self.to_act.unwrap_or(Seat::First));
        let take = |wanted| self.words.fill("choice.take", &[("side", &self.words.side(wanted))]);
        match action {
            Action::Swap => take(!side),
            Action::Stay => take(side),
            Action::Extend => match self.referee.after(action).task() {
                Some(Task::Offer { left }) => self.words.fill("choice.offer", &[("n", &left)]),
                _ => self.words.get("choice.add"),
            },
            Action::Declare(count) => count.to_string(),
            Action::Play(stone) | Action::Offer(stone) => stone.to_string(),
            Action::Resign => unreachable!("it is no step"),
        }
    }

    /// What may be done here, where that is not to pick a point. Taking Black comes first.
    pub fn choices(&self) -> Vec<ActionChoice> {
        let Some(seat) = self.to_act.filter(|_| self.may_act && !self.picks_point()) else { return Vec::new() };
        let mut actions = self.referee.allowed_actions();
        if actions[0] == Action::Swap && self.referee.side_of(seat) == Side::X {
            actions.swap(0, 1);
        }
        actions
            .into_iter()
            .map(|action| ActionChoice { action: action.to_string(), text: self.label(action) })
            .collect()
    }

    fn picks_point(&self) -> bool {
        matches!(self.referee.task(), Some(Task::Play(_) | Task::Keep | Task::Offer { .. }))
    }

    /// Leaves playable only what may be picked here now, and draws the fifth moves that are on offer.
    pub fn mark_board(&self, board: &mut BoardView, is_at_play: bool) {
        let referee = self.referee;
        let game = referee.record().game();
        let task = referee.task().filter(|_| is_at_play && self.may_act && self.picks_point());
        for (cell, (row, column)) in board.cells.iter_mut().zip(game.places()) {
            let is_allowed = || referee.check(referee.action_at(game.move_at_place(row, column))).is_ok();
            cell.legal = cell.legal && task.is_some_and(|task| task == Task::Play(Zone::Anywhere) || is_allowed());
        }
        board.is_restricted = matches!(task, Some(Task::Play(Zone::Inside(_))));
        if is_at_play && !referee.offers().is_empty() {
            let ghosts = referee.offers().iter().map(|&offer| (game.action_of(offer), Side::X.into())).collect();
            board.sketch = Some(Sketch { side: Side::X.into(), ghosts, targets: Vec::new(), marked: Vec::new() });
        }
    }
}
