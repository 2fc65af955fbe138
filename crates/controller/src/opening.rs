//! The ways in which another game comes to the board. The host has already been shown the one that it replaces.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Position, Record, mix};

use super::game_state::GameState;
use super::messages::Setup;
use super::mode::Mode;
use super::players::Players;
use super::saved::SavedGame;
use super::transcripts::{self, Reading};
use super::tree::MoveTree;
use super::{Annotations, Controller, Notice};

impl Controller {
    /// Uses as much of a setup as is sound, so that a bad link still gives a working game.
    pub(super) fn start(&mut self, setup: &Setup) {
        *self = Self { jobs_issued: self.jobs_issued, ..Self::with_settings(setup) };
        match Players::new(&setup.players) {
            Ok(players) => self.chosen_players = players,
            Err(error) => self.fault("fault.player", &error),
        }
        match setup.saved.as_ref().map(GameState::load) {
            Some(Ok(game)) => {
                self.replace_game(game);
                self.mode = self.resting_mode();
                return self.return_to(&setup.bookmark);
            }
            Some(Err(error)) => self.fault("fault.saved", &error),
            None => {}
        }
        let game: Result<Game> = setup.game.parse();
        let fresh = Record::new(Position::new(game.clone().unwrap_or_default()));
        let record = game.and_then(|game| Record::parse(game, &setup.position)).unwrap_or_else(|error| {
            self.fault("fault.link", &error);
            fresh.clone()
        });
        self.begin(MoveTree::of_record(&record));
        self.is_dealt = record == fresh;
        self.game.tree.go_to(self.game.tree.at_ply(setup.ply.unwrap_or(usize::MAX)));
        let hands_over = setup.take_turn && !self.is_dealt;
        if hands_over {
            self.game.take_turn();
        }
        if hands_over || self.game.tree.has_later_moves() {
            self.mode = self.resting_mode();
        }
    }

    pub(super) fn deal(&mut self, game: &str, level_start: bool) {
        self.level_start = level_start;
        match game.parse().and_then(|game| self.first_position(game)) {
            Ok(start) => {
                self.begin(MoveTree::new(start));
                self.is_dealt = true;
            }
            Err(error) => self.fault("fault.game", &error),
        }
    }

    fn first_position(&self, game: Game) -> Result<Position> {
        let openings: Vec<&str> = game.openings().level_starts.lines().collect();
        if openings.is_empty() || !self.level_start {
            return Ok(Position::new(game));
        }
        let index = mix(u64::from(self.seed) + 1) % openings.len() as u64;
        Ok(*Record::parse(game, openings[index as usize])?.position())
    }

    pub(super) fn restart(&mut self) {
        self.replace_game(GameState { id: self.new_id(), ..self.game.with_start(*self.game.tree.shown().start()) });
        self.is_dealt = true;
    }

    pub(super) fn open_text(&mut self, text: &str, number: Option<usize>) {
        let current = self.game.tree.position().game();
        let Reading { saved, row_one_at_bottom, remarks } =
            match transcripts::read(text, current, number, self.words.language()) {
                Ok(reading) => reading,
                Err(error) => return self.fault("fault.open", &error),
            };
        let players = self.chosen_players.specs().clone();
        let row_one_at_bottom = row_one_at_bottom.unwrap_or(self.row_one_at_bottom);
        match GameState::load(&SavedGame { players, row_one_at_bottom, ..saved }) {
            Ok(game) => self.open(game),
            Err(error) => return self.fault("fault.open", &error),
        }
        let remarks: Vec<Error> = remarks.into_iter().map(Error::new).collect();
        self.annotations.notice = (!remarks.is_empty()).then_some(Notice::Messages(remarks));
    }

    /// Keeps the computer from changing a position before the person who brought it has seen it.
    pub(super) fn open(&mut self, game: GameState) {
        self.replace_game(GameState { id: self.new_id(), ..game });
        self.game.take_turn();
        self.mode = self.resting_mode();
    }

    pub(super) fn reopen(&mut self, saved: &SavedGame, review: bool) {
        // The host's copy of the game on the board may be a move behind.
        let loaded = if saved.id == self.game.id { Ok(self.game.clone()) } else { GameState::load(saved) };
        match loaded {
            Ok(game) => self.replace_game(game),
            Err(error) => return self.fault("fault.saved", &error),
        }
        self.mode = self.resting_mode();
        if review {
            self.open_review();
        }
    }

    pub(super) fn merge(&mut self, saved: &SavedGame) {
        let had_later_moves = self.game.tree.has_later_moves();
        if saved.id != self.game.id {
            return;
        }
        if let Err(error) = self.game.merge(saved) {
            self.fault("fault.saved", &error);
        } else if self.mode == Mode::Play && self.game.tree.has_later_moves() && !had_later_moves {
            self.mode = self.resting_mode();
        }
    }

    /// The seed goes up with every game.
    fn new_id(&self) -> String {
        format!("{}-{}", self.id_prefix, self.seed)
    }

    fn begin(&mut self, tree: MoveTree) {
        self.replace_game(GameState::new(self.new_id(), tree, self.chosen_players.clone()));
        self.game.row_one_at_bottom = self.row_one_at_bottom;
    }

    fn replace_game(&mut self, game: GameState) {
        self.words.set_game(game.tree.position().game());
        (self.game, self.mode, self.is_dealt) = (game, Mode::Play, false);
        (self.annotations, self.last_search, self.review) = (Annotations::default(), None, None);
        self.seed = self.seed.wrapping_add(1);
    }
}
