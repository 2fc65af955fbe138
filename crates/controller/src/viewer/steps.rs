//! Taking an opening rule's steps, against the computer or somebody at the same screen.

use inarow_core::error::Result;
use inarow_core::referee::Action;

use super::{Mode, Notice, Viewer};
use crate::game::LiveGame;
use crate::messages::{Event, Stage, StepsView};
use crate::present::steps::Steps;

impl Viewer {
    /// The game's opening, while steps are left.
    pub(super) fn steps<'a>(&'a self, game: &'a LiveGame) -> Option<Steps<'a>> {
        Some(Steps::on_screen(&self.words, game.live_opening()?, game.seats()))
    }

    pub(super) fn steps_view(&self, game: &LiveGame) -> Option<StepsView> {
        let steps = self.steps(game)?;
        let choices = if self.stage(game) == Stage::Person { steps.choices() } else { Vec::new() };
        Some(StepsView { taken: steps.referee.ply(), choices })
    }

    /// A choice that comes twice, or late, does nothing.
    pub(super) fn choose_step(&mut self, game: &mut LiveGame, text: &str, taken: usize) {
        if game.live_opening().is_some_and(|opening| opening.ply() == taken)
            && let Err(error) = Action::parse(text, self.cursor.position()).and_then(|step| self.take_step(game, step))
        {
            self.notice = Some(Notice::Messages(vec![error]));
        }
    }

    pub(super) fn take_step(&mut self, game: &mut LiveGame, action: Action) -> Result<()> {
        let before = *self.cursor.position();
        let Some(steps) = self.steps(game).filter(|_| action != Action::Resign) else { return Ok(()) };
        let told = steps.to_act.filter(|_| !matches!(action, Action::Play(_))).map(|seat| steps.taken(seat, action));
        game.take_step(action)?;
        self.stand_by_steps(game);
        if let Action::Play(stone) = action {
            self.announce_move(&before, stone);
        }
        self.events.extend(told.map(|text| Event::Jumped { text }));
        self.mode = self.mode_after_move(game);
        Ok(())
    }

    pub(super) fn take_back_step(&mut self, game: &mut LiveGame) {
        game.take_back_step();
        self.stand_by_steps(game);
        self.announce_jump();
        self.mode = if game.seats().is_duel() { Mode::PAUSED } else { Mode::Play };
    }

    fn stand_by_steps(&mut self, game: &LiveGame) {
        self.cursor.follow(game.tree());
        self.cursor.go_to(game.tree(), game.played());
        self.forget_position();
    }
}
