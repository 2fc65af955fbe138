//! The game on the board: its moves, its players and its result.

use inarow_core::error::Result;
use inarow_core::rules::{Move, Position, Record, Side};

use super::messages::Colour;
use super::players::Players;
use super::saved::{self, GameResult, SavedGame};
use super::tree::{MoveTree, NodeId, ROOT};

/// Differs whenever the saved form of a game does, and is far cheaper to make.
pub(super) type Revision = (String, u32, Players, bool);

#[derive(Clone, Debug)]
pub(super) struct GameState {
    pub id: String,
    pub tree: MoveTree,
    pub players: Players,
    pub row_one_at_bottom: bool,
    pub result: Option<GameResult>,
    pub names: [Option<String>; 2],
    pub date: Option<String>,
    /// The address of where the game first ended, or else of the last move played.
    pub played: String,
}

impl GameState {
    /// A game that nobody has played here yet, shown at the end of its main line.
    pub fn new(id: String, mut tree: MoveTree, players: Players) -> Self {
        tree.go_to(tree.end_of(ROOT));
        let result = tree.shown().outcome().map(|end| GameResult { winner: Colour::of_winner(end), players: None });
        let played = tree.address(tree.current());
        Self { id, tree, players, row_one_at_bottom: false, result, names: [None, None], date: None, played }
    }

    /// A game with no moves, between the same players and drawn the same way.
    pub fn with_start(&self, start: Position) -> Self {
        let game = Self::new(String::new(), MoveTree::new(start), self.players.clone());
        Self { row_one_at_bottom: self.row_one_at_bottom, ..game }
    }

    pub fn load(saved: &SavedGame) -> Result<Self> {
        let mut tree = saved.tree()?;
        tree.show_line_through(tree.find(&saved.played));
        Ok(Self {
            id: saved.id.clone(),
            tree,
            players: Players::new(&saved.players)?,
            row_one_at_bottom: saved.row_one_at_bottom,
            result: saved.result.clone(),
            names: saved.names.clone(),
            date: saved.date.clone(),
            played: saved.played.clone(),
        })
    }

    pub fn revision(&self) -> Revision {
        (self.id.clone(), self.tree.revision(), self.players.clone(), self.row_one_at_bottom)
    }

    pub fn save(&self) -> SavedGame {
        let start = self.tree.shown().start();
        SavedGame {
            version: saved::VERSION,
            id: self.id.clone(),
            game: start.game().to_string(),
            start: Record::new(*start).to_string(),
            lines: saved::lines(&self.tree),
            played: self.played.clone(),
            players: self.players.specs().clone(),
            result: self.result.clone(),
            names: self.names.clone(),
            date: self.date.clone(),
            row_one_at_bottom: self.row_one_at_bottom,
        }
    }

    /// Takes in the moves that another tab has played in this game. Its result, if it has one, came first.
    pub fn merge(&mut self, other: &SavedGame) -> Result<()> {
        let mut tree = self.tree.clone();
        other.add_lines_to(&mut tree)?;
        tree.show_line_through(self.tree.line_end());
        tree.go_to(self.tree.current());
        self.tree = tree;
        let is_ahead = self.played.is_empty() || other.played.starts_with(&format!("{} ", self.played));
        if other.result.is_some() || (self.result.is_none() && is_ahead) {
            (self.result, self.played) = (other.result.clone(), other.played.clone());
        }
        Ok(())
    }

    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.tree.play(chosen)?;
        if self.result.is_none() {
            self.played = self.tree.address(self.tree.current());
            let players = Some(self.players.specs().clone());
            self.result = self.tree.shown().outcome().map(|end| GameResult { winner: Colour::of_winner(end), players });
        }
        Ok(())
    }

    /// Makes the line shown the main line, and the one that the game reopens at.
    pub fn promote(&mut self) {
        self.tree.promote();
        self.played = self.tree.address(self.tree.line_end());
    }

    pub fn delete_variation(&mut self) {
        let played = self.tree.find(&self.played);
        self.tree.delete_variation();
        if self.tree.path(played).is_none() {
            self.played = self.tree.address(self.tree.line_end());
        }
    }

    /// The side whose mistakes a review tells first. A record with names is somebody else's game.
    pub fn pupil(&self) -> Option<Side> {
        self.players.lone_person().filter(|_| self.names == [None, None])
    }

    /// Gives a person who plays the computer the side to move.
    pub fn take_turn(&mut self) {
        if self.tree.shown().outcome().is_none() {
            self.players.seat_person(self.tree.position().side_to_move());
        }
    }

    /// Where Undo leads: to a person's last decision, or in a duel one move back.
    pub fn undo_target(&self) -> Option<NodeId> {
        let ply = (0..self.tree.ply()).rfind(|&ply| self.is_stop(self.tree.shown(), ply))?;
        Some(self.tree.at_ply(ply))
    }

    pub fn redo_target(&self) -> NodeId {
        let line = self.tree.record(self.tree.line_end());
        let stop = (self.tree.ply() + 1..line.moves().len()).find(|&ply| self.is_stop(&line, ply));
        self.tree.at_ply(stop.unwrap_or(usize::MAX))
    }

    fn is_stop(&self, record: &Record, ply: usize) -> bool {
        self.players.is_duel() || self.players.person_decides(&record.positions()[ply])
    }
}
