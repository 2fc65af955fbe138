//! Making moves, and choosing who makes them.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Outcome, Position};

use super::{Mode, Notice, Viewer};
use crate::game::{ClockChoice, GameKind, LiveGame, Mover, Seats};
use crate::messages::{Event, Playing, Stage};
use crate::present::narration;

impl Viewer {
    pub(super) fn take_part(&mut self, game: &mut LiveGame, playing: Playing) {
        let stage = self.stage(game);
        match playing {
            Playing::Play { at, .. } if at != game.position_id(self.cursor.node()) => {}
            Playing::Play { cell, .. } if stage == Stage::Person => self.play_cell(game, cell),
            Playing::Play { .. } if stage == Stage::Paused => self.notice = Some(Notice::Paused),
            Playing::Choose { action, taken } if stage == Stage::Person => self.choose_step(game, &action, taken),
            Playing::Players { players } => match Seats::new(&players) {
                Ok(seats) => self.choose_players(game, seats),
                Err(error) => self.fault(game, "fault.player", &error),
            },
            Playing::Clock { clock } => self.choose_clock(game, clock),
            Playing::Pause if self.mode.lets_computer_move() => self.mode = Mode::PAUSED,
            Playing::Resume => self.let_computer_move(Mode::Play),
            Playing::Step if stage != Stage::Over => self.step(game),
            // These came at the wrong time, as a tap does while the computer thinks.
            Playing::Play { .. } | Playing::Choose { .. } | Playing::Pause | Playing::Step => {}
        }
    }

    fn play_cell(&mut self, game: &mut LiveGame, cell: usize) {
        let rules = game.rules();
        if cell >= rules.cells() {
            return self.internal_fault("fault.request", &format_args!("{rules} has no cell {cell}"));
        }
        let chosen = rules.move_at_place(cell / rules.columns(), cell % rules.columns());
        let played = match (game.live_table(), game.live_opening()) {
            (Some(table), _) => {
                let action = table.referee().action_at(chosen);
                self.act(game, action)
            }
            (_, Some(opening)) => {
                let action = opening.action_at(chosen);
                self.take_step(game, action)
            }
            (None, None) => self.play(game, chosen),
        };
        if let Err(error) = played {
            self.notice = Some(Notice::Messages(vec![error]));
        }
    }

    pub(super) fn play(&mut self, game: &mut LiveGame, chosen: Move) -> Result<()> {
        let from = self.cursor.node();
        let before = *self.cursor.position();
        let mover = self.mover(game);
        let node = game.play(&self.cursor, chosen, mover)?;
        self.stand_ins.take_if(|seats| seats == game.seats());
        let extends_line = !self.cursor.has_later_moves();
        self.review.take_if(|review| extends_line && review.end == from);
        self.cursor.go_to(game.tree(), node);
        self.announce_move(&before, chosen);

        let seats = self.seats(game).clone();
        self.analysis.move_on();
        self.preview = None;
        self.notice.take_if(|notice| *notice != Notice::PlayedGuess);
        self.has_won =
            seats.lone_person().is_some_and(|side| self.cursor.shown().outcome() == Some(Outcome::Win(side)));
        self.mode = self.mode_after_move(game);
        Ok(())
    }

    pub(super) fn mode_after_move(&self, game: &LiveGame) -> Mode {
        match self.mode {
            _ if !self.seats(game).is_duel() => Mode::Play,
            Mode::Paused { steps } => Mode::Paused { steps: steps.saturating_sub(1) },
            Mode::LookBack | Mode::Review => Mode::PAUSED,
            Mode::Play => Mode::Play,
        }
    }

    fn mover(&mut self, game: &LiveGame) -> Mover {
        match self.stand_ins.clone() {
            Some(seats) if self.would_take_over(game) => Mover::TakingOver { seats, id: self.new_id() },
            // A record has no players of its own here.
            Some(_) if game.kind() != GameKind::Record => Mover::Trying,
            _ => Mover::Own,
        }
    }

    /// Whether a new move would carry an unfinished game on with other players, and not just try a line of its review.
    fn would_take_over(&self, game: &LiveGame) -> bool {
        let is_retrying = self.review.is_some() && self.cursor.node() != game.played();
        self.stand_ins.is_some() && game.is_in_progress() && !is_retrying
    }

    pub(super) fn announce_move(&mut self, before: &Position, chosen: Move) {
        let played = narration::played_move(&self.words, before, chosen, self.cursor.position());
        self.events.push(Event::Moved { played });
    }

    fn choose_players(&mut self, game: &mut LiveGame, seats: Seats) {
        let before = self.seats(game).clone();
        self.choices.seats = match self.choices.seats.lone_person() {
            // A change of level says nothing about a colour that was only taken for this game.
            Some(side) if seats.lone_person() == before.lone_person() => seats.with_person_as(side),
            _ => seats.clone(),
        };
        if seats == before || game.live_table().is_some() {
            return;
        }
        if game.is_untouched() {
            let editor = self.editor.take();
            // Colours that were swapped go back to where an opening begins.
            self.restart(game, if game.live_opening().is_some() { self.choices.seats.clone() } else { seats });
            self.editor = editor;
            return;
        }
        let stays_duel = before.is_duel() && seats.is_duel();
        self.set_seats(game, seats);
        self.analysis.withdraw_question();
        self.has_won = false;
        if self.would_take_over(game) && !game.tree().is_empty() {
            self.notice = Some(Notice::OtherPlayers);
        }
        if stays_duel {
            return;
        }
        if matches!(self.mode, Mode::Paused { .. }) {
            self.mode = self.resting_mode(game);
        }
        // The choice may be meant for the next game.
        if self.stand_ins.is_some() {
            self.hold_computer(game);
        }
    }

    fn choose_clock(&mut self, game: &mut LiveGame, clock: Option<ClockChoice>) {
        self.choices.clock = clock;
        if !game.is_untouched() {
            self.notice = Some(Notice::OtherClock);
        } else if self.editor.is_none() {
            self.restart(game, self.first_seats(game));
        }
    }

    /// Pauses if the computer is about to move.
    pub(super) fn hold_computer(&mut self, game: &LiveGame) {
        let actor = game.opening_actor().unwrap_or(self.cursor.position().side_to_move());
        let is_computers_turn = !self.seats(game).is_person(actor);
        if self.mode == Mode::Play && is_computers_turn && self.cursor.shown().outcome().is_none() {
            self.mode = Mode::PAUSED;
        }
    }

    pub(super) fn let_computer_move(&mut self, mode: Mode) {
        debug_assert!(mode.lets_computer_move());
        self.mode = mode;
        self.analysis.withdraw_question();
    }

    /// Goes forward by a move that exists, or else has the computer make one more.
    fn step(&mut self, game: &LiveGame) {
        let steps = match self.mode {
            Mode::Play => return,
            Mode::Paused { steps } => steps,
            Mode::LookBack | Mode::Review => 0,
        };
        if steps == 0 && self.cursor.has_later_moves() {
            self.go_to_ply(game, self.cursor.ply() + 1);
        } else {
            self.let_computer_move(Mode::Paused { steps: steps.saturating_add(1) });
        }
    }
}
