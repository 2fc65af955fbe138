//! What each request does.

use super::messages::{Edit, Request};
use super::mode::Mode;
use super::players::Players;
use super::view::Stage;
use super::words::Words;
use super::{Controller, Notice, Progress, Query, sharing};

impl Controller {
    pub(super) fn obey(&mut self, request: Request) {
        let stage = self.stage();
        let at_rest = matches!(stage, Stage::Person | Stage::Paused);
        if !matches!(request, Request::Language { .. } | Request::Merge { .. }) {
            self.annotations.notice = None;
        }
        self.mark_place_in_review();
        match request {
            Request::Start { setup } => self.start(&setup),
            Request::Language { language } => {
                self.words = Words::new(language);
                self.words.set_game(self.game.tree.position().game());
            }
            Request::Players { players } => self.seat(&players),
            Request::RowOneAtBottom { on } => (self.row_one_at_bottom, self.game.row_one_at_bottom) = (on, on),
            Request::NewGame { game, level_start } => self.deal(&game, level_start),
            Request::Restart => self.restart(),
            Request::Open { text, number } => self.open_text(&text, number),
            Request::Reopen { saved, review } => self.reopen(&saved, review),
            Request::Merge { saved } => self.merge(&saved),
            Request::Save { sgf } => self.events.push(sharing::save(&self.game, sgf)),
            Request::Export { saved } => match sharing::export(&saved) {
                Ok(file) => self.events.push(file),
                Err(error) => self.fault("fault.saved", &error),
            },
            Request::Edit { edit } => self.edit(edit),
            Request::Analyze { on } => (self.analyzing, self.annotations.analysis) = (on, Progress::default()),
            Request::Undo if stage == Stage::Editing => self.edit(Edit::Undo),
            Request::Redo if stage == Stage::Editing => self.edit(Edit::Redo),
            _ if stage == Stage::Editing => {}
            Request::Play { cell } if stage == Stage::Person => self.play_cell(cell),
            Request::Play { .. } if stage == Stage::Paused => {
                self.annotations.notice = Some(Notice::Phrase("notice.paused"));
            }
            Request::Undo => self.go_to(self.game.undo_target().unwrap_or(self.game.tree.current())),
            Request::Redo => self.go_to(self.game.redo_target()),
            Request::Back => self.go_to_ply(self.game.tree.ply().saturating_sub(1)),
            Request::Forward => self.go_to_ply(self.game.tree.ply() + 1),
            Request::GoTo { ply } => self.go_to_ply(ply),
            Request::GoToMove { node } => self.go_to(node),
            Request::Promote => self.game.promote(),
            Request::DeleteVariation => self.delete_variation(),
            Request::Pause if self.mode.lets_computer_move() => self.mode = Mode::PAUSED,
            Request::Resume => (self.mode, self.annotations.query) = (Mode::Play, None),
            Request::Step if stage != Stage::Over => self.step(),
            Request::Hint if at_rest => self.annotations.query = Some(Query::Hint),
            Request::PlayHint if at_rest => self.annotations.query = Some(Query::PlayHint),
            Request::Solve { on: true } if at_rest => self.annotations.query = Some(Query::Solve),
            Request::Solve { on: false } => self.annotations.query = None,
            Request::Review { on: true } => self.open_review(),
            Request::Review { on: false } => self.close_review(),
            Request::Retry { ply } => self.retry(ply),
            Request::BackToReview => self.return_to_review(),
            // These came at the wrong time, as a tap does while the computer thinks.
            Request::Play { .. }
            | Request::Pause
            | Request::Step
            | Request::Hint
            | Request::PlayHint
            | Request::Solve { .. } => {}
        }
    }

    fn seat(&mut self, specs: &[String; 2]) {
        let players = match Players::new(specs) {
            Ok(players) => players,
            Err(error) => return self.fault("fault.player", &error),
        };
        let (seated, chosen_side) = (&self.game.players, self.chosen_players.lone_person());
        let stays_paused = players.is_duel() && seated.is_duel();
        self.chosen_players = players.clone();
        // A change of level says nothing about a colour that was only taken for this game.
        if let Some(side) = chosen_side.filter(|_| players.lone_person() == seated.lone_person()) {
            self.chosen_players.seat_person(side);
        }
        self.game.players = players;
        (self.annotations.query, self.annotations.person_won) = (None, false);
        if matches!(self.mode, Mode::Paused { .. }) && !stays_paused {
            self.mode = if self.game.tree.has_later_moves() { Mode::LookBack } else { Mode::Play };
        }
    }

    fn play_cell(&mut self, cell: usize) {
        let game = self.game.tree.position().game();
        if cell >= game.cells() {
            return self.internal_fault("fault.request", &format_args!("{game} has no cell {cell}"));
        }
        if let Err(error) = self.play(game.move_at_place(cell / game.columns(), cell % game.columns())) {
            self.annotations.notice = Some(Notice::Messages(vec![error]));
        }
    }
}
