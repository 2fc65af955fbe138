//! The game itself: its identity, seats, moves and result. It knows nothing of who is looking at it, or where.

mod annotating;
mod clocks;
mod cursor;
mod migration;
mod opening;
mod reachable;
mod saved;
mod seats;
mod sharing;
mod standing;
mod table;
mod tree;

use std::mem;
use std::time::Duration;

pub use clocks::{ClockChoice, SavedClock};
pub(crate) use cursor::Cursor;
use inarow_core::error::Result;
use inarow_core::referee::Referee;
use inarow_core::rules::{Game, Move, Outcome, Position, Record, Side};
pub use opening::SavedOpening;
pub(crate) use opening::rule_named;
pub(crate) use reachable::{Impossibility, impossibility};
#[cfg(test)]
pub(crate) use saved::SavedLine;
pub use saved::{GameKind, GameResult, SavedGame, Termination};
pub(crate) use seats::Seats;
pub use seats::check_player;
use standing::Standing;
pub(crate) use table::Table;
pub use table::{SharedGame, Way};
use tree::Cutting;
pub use tree::NodeId;
pub(crate) use tree::{MoveTree, ROOT};

use crate::messages::{Event, PositionId};

/// On whose behalf a move is made.
pub(crate) enum Mover {
    /// The game's own players.
    Own,
    /// Others, who only try a line. They add to the tree, but do not play the game on.
    Trying,
    /// Others, who play on. They get a copy of the game, with this id.
    TakingOver { seats: Seats, id: String },
}

/// What a file said about a game, beside its moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub names: [Option<String>; 2],
    pub date: Option<String>,
    pub row_one_at_bottom: bool,
}

/// All that it takes to undo the deletion of a variation.
#[derive(Clone, Copy, Debug)]
struct Deletion {
    cutting: Cutting,
    shown: NodeId,
    standing: Standing,
}

/// A copy of the game for the host.
#[derive(Debug)]
struct News {
    saved: SavedGame,
    revision: u32,
    /// Whether it grew from the copy before it.
    is_change: bool,
}

/// A game that is open, to be played or studied.
#[derive(Debug)]
pub struct LiveGame {
    id: String,
    seats: Seats,
    tree: MoveTree,
    standing: Standing,
    header: Header,
    /// Judges the moves and keeps the clocks, on the line that leads to `refereed`.
    referee: Referee,
    refereed: NodeId,
    /// The host's time when the clocks were last brought up to date, and whether they have run since.
    time: Duration,
    clocks_run: bool,
    saved_clock: Option<SavedClock>,
    /// Its opening rule's steps, if its players are at this screen.
    opening: Option<Referee>,
    /// Where it is played, if its people are at different screens.
    table: Option<Table>,
    /// Whether it began as a new game, and not with something that a person brought.
    is_dealt: bool,
    /// Those since the last change of another kind, the latest last.
    deletions: Vec<Deletion>,
    /// Counts the games that this one has replaced, so that a viewer can tell that its place is void.
    serial: u32,
    /// Counts the changes made here, through all those games.
    revision: u32,
    /// What the host has yet to be told.
    news: Vec<News>,
}

impl Default for LiveGame {
    fn default() -> Self {
        let mut game = Self::dealt(String::new(), Position::new(Game::default()), Seats::default(), false);
        game.tell_opened();
        game
    }
}

/// Beginning a game, and storing it.
impl LiveGame {
    /// A game that stands at the end of its main line. One that is over already counts for nobody.
    pub(crate) fn new(id: String, tree: MoveTree, seats: Seats, kind: GameKind, header: Header) -> Self {
        let mut standing = Standing { node: ROOT, result: None, termination: None, kind };
        standing.choose(&tree, tree.end_of(ROOT));
        Self {
            id,
            seats,
            referee: Referee::new(Record::new(*tree.start())),
            refereed: ROOT,
            time: Duration::ZERO,
            clocks_run: false,
            saved_clock: None,
            opening: None,
            table: None,
            tree,
            standing,
            header,
            is_dealt: false,
            deletions: Vec::new(),
            serial: 0,
            revision: 0,
            news: Vec::new(),
        }
    }

    pub(crate) fn dealt(id: String, start: Position, seats: Seats, row_one_at_bottom: bool) -> Self {
        let header = Header { row_one_at_bottom, ..Header::default() };
        Self { is_dealt: true, ..Self::new(id, MoveTree::new(start), seats, GameKind::Scored, header) }
    }

    /// Gives a record the result that its source states, such as a resignation, unless the board has decided.
    pub(crate) fn with_stated_result(mut self, stated: Option<Outcome>) -> Self {
        debug_assert!(stated.is_none() || self.standing.result.is_some() || self.kind() == GameKind::Record);
        self.standing.result = self.standing.result.or(stated);
        self
    }

    pub(crate) fn set_dealt(&mut self, is_dealt: bool) {
        self.is_dealt = is_dealt;
    }

    pub(crate) fn load(saved: &SavedGame) -> Result<Self> {
        let seats = Seats::new(&saved.players)?;
        let tree = saved.tree()?;
        let standing = Standing::load(saved, &tree);
        let header =
            Header { names: saved.names.clone(), date: saved.date.clone(), row_one_at_bottom: saved.row_one_at_bottom };
        let mut game = Self { standing, ..Self::new(saved.id.clone(), tree, seats, saved.kind, header) };
        game.set_saved_clock(saved.clock);
        let opening = saved.opening.as_ref().map(|opening| opening.replay(game.rules())).transpose()?;
        // Steps that are left can only be taken from where they stopped.
        let stood = game.tree.record(game.played());
        game.opening = opening.filter(|opening| !opening.is_in_opening() || *opening.record() == stood);
        // A copy under another id has no place at the table.
        if let Some(shared) = saved.shared.clone().filter(|shared| shared.saved_id() == saved.id) {
            let table = Table::new(shared)?;
            if table.record().start() == game.tree.start() {
                game.stand_by(table);
            }
        }
        Ok(game)
    }

    pub(crate) fn save(&self) -> SavedGame {
        SavedGame {
            version: saved::VERSION,
            id: self.id.clone(),
            game: self.rules().to_string(),
            start: Record::new(*self.tree.start()).to_string(),
            lines: saved::lines(&self.tree),
            played: self.tree.address(self.standing.node),
            players: self.seats.specs().clone(),
            kind: self.standing.kind,
            result: self.standing.result.map(Into::into),
            names: self.header.names.clone(),
            date: self.header.date.clone(),
            row_one_at_bottom: self.header.row_one_at_bottom,
            opening: self.opening.as_ref().map(SavedOpening::of),
            termination: self.standing.termination,
            clock: self.saved_clock,
            shared: self.table.as_ref().map(|table| table.shared().clone()),
            own_side: self.table.as_ref().and_then(Table::side).map(Into::into),
        }
    }

    /// Gives way to another game.
    pub(crate) fn replace(&mut self, next: Self) {
        self.give_way(next);
        self.tell_opened();
    }

    /// Gives way to a game that was loaded from `saved`.
    pub(crate) fn replace_with_stored(&mut self, next: Self, saved: &SavedGame) {
        self.give_way(next);
        self.tell_loaded(saved);
    }

    fn give_way(&mut self, next: Self) {
        let serial = self.serial.wrapping_add(1);
        let revision = self.revision.wrapping_add(1);
        *self = Self { serial, revision, time: self.time, ..next };
    }

    /// Becomes the stored copy of this game, unless that was made before the latest change here. Viewers keep their places.
    pub(crate) fn sync(&mut self, revision: u32, saved: &SavedGame) -> Result<()> {
        if revision != self.revision || self.is_hosted() {
            return Ok(());
        }
        let stored = Self::load(saved)?;
        if stored.tree.start() != self.tree.start() {
            self.replace_with_stored(stored, saved);
            return Ok(());
        }
        self.tree.copy_from(&stored.tree);
        let node = self.tree.find(&stored.tree.address(stored.standing.node));
        self.standing = Standing { node, ..stored.standing };
        self.id = stored.id;
        self.seats = stored.seats;
        self.header = stored.header;
        self.opening = stored.opening;
        self.table = stored.table;
        if self.saved_clock != stored.saved_clock || !self.is_in_progress() {
            self.set_saved_clock(stored.saved_clock);
        }
        self.deletions.clear();
        self.tell_loaded(saved);
        Ok(())
    }

    /// What has happened to the game since this was last called.
    pub(crate) fn take_news(&mut self) -> Vec<Event> {
        let is_blank = self.is_blank();
        let event = |News { saved, revision, is_change }| {
            let saved = Box::new(saved);
            if is_change {
                Event::Changed { saved, revision, is_blank }
            } else {
                Event::Opened { saved, revision, is_blank }
            }
        };
        mem::take(&mut self.news).into_iter().map(event).collect()
    }

    fn is_blank(&self) -> bool {
        let is_only_watched = self.table.as_ref().is_some_and(|table| table.seat().is_none());
        is_only_watched || self.live_opening().is_some() || (self.is_dealt && self.tree.is_empty())
    }

    fn tell_opened(&mut self) {
        self.news.push(News { saved: self.save(), revision: self.revision, is_change: false });
    }

    /// Whatever loading has mended is told as a change, so that it is stored.
    fn tell_loaded(&mut self, stored: &SavedGame) {
        self.news.push(News { saved: stored.clone(), revision: self.revision, is_change: false });
        if self.save() != *stored {
            self.tell_changed();
        }
    }

    fn tell_changed(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.news.push(News { saved: self.save(), revision: self.revision, is_change: true });
    }
}

/// What a game is.
impl LiveGame {
    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    pub(crate) fn serial(&self) -> u32 {
        self.serial
    }

    pub(crate) fn rules(&self) -> Game {
        self.tree.start().game()
    }

    pub(crate) fn seats(&self) -> &Seats {
        &self.seats
    }

    pub(crate) fn tree(&self) -> &MoveTree {
        &self.tree
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.standing.kind
    }

    pub(crate) fn result(&self) -> Option<Outcome> {
        self.standing.result
    }

    /// How it ended, if that was at this node and the board does not show it.
    pub(crate) fn termination_at(&self, node: NodeId) -> Option<(Outcome, Termination)> {
        self.result().zip(self.standing.termination).filter(|_| node == self.played())
    }

    /// Where the game ended, or else the last move played.
    pub(crate) fn played(&self) -> NodeId {
        self.standing.node
    }

    pub(crate) fn is_dealt(&self) -> bool {
        self.is_dealt
    }

    /// Whether its own players have yet to finish it.
    pub(crate) fn is_in_progress(&self) -> bool {
        self.result().is_none() && self.kind() != GameKind::Record
    }

    /// Whether it is a new game in which at most the computer has opened against a person, or an opening rule's steps last.
    pub(crate) fn is_untouched(&self) -> bool {
        let has_moved = |side: Side| self.tree.nodes()[1..].iter().any(|&node| self.tree[node].side == side);
        let is_unplayed = || self.tree.is_empty() || self.seats.lone_person().is_some_and(|side| !has_moved(side));
        self.live_opening().is_some() || (self.is_dealt && is_unplayed())
    }

    pub(crate) fn can_restore_variation(&self) -> bool {
        !self.deletions.is_empty()
    }

    pub(crate) fn position_id(&self, node: NodeId) -> PositionId {
        PositionId(format!("{}/{}", self.id, self.tree.address(node)))
    }
}

/// Changing a game.
impl LiveGame {
    /// Plays a move from a cursor's position, and returns where it leads.
    pub(crate) fn play(&mut self, from: &Cursor, chosen: Move, mover: Mover) -> Result<NodeId> {
        let side = from.position().side_to_move();
        self.call_referee(from);
        self.referee.play(chosen)?;
        let outcome = self.referee.result().map(|result| result.outcome);

        let was_empty = self.tree.is_empty();
        let is_new = self.tree.child(from.node(), chosen).is_none();
        let node = self.tree.add(from.node(), chosen, side);
        self.refereed = node;
        self.deletions.clear();
        if self.is_in_progress() && from.ply() < self.opening_plies() {
            // The rule did not allow for this move.
            self.standing.stop_scoring();
        }
        match mover {
            Mover::Own => self.standing.advance(node, outcome),
            _ if !is_new => {}
            Mover::Trying if self.is_in_progress() => self.standing.stop_scoring(),
            Mover::Trying => {}
            Mover::TakingOver { seats, id } => {
                if !was_empty {
                    self.standing.stop_scoring();
                }
                self.standing.advance(node, outcome);
                self.note_clocks();
                self.become_copy(id, seats);
                return Ok(node);
            }
        }
        self.note_clocks();
        self.tell_changed();
        Ok(node)
    }

    /// The host has the game as it was, under its old id.
    fn become_copy(&mut self, id: String, seats: Seats) {
        self.id = id;
        self.seats = seats;
        self.is_dealt = false;
        self.revision = self.revision.wrapping_add(1);
        self.tell_opened();
    }

    /// Makes a cursor's line the main line, and the one that the game stands by.
    pub(crate) fn promote(&mut self, cursor: &Cursor) {
        self.tree.promote(cursor.line());
        let holds_result = self.result().is_some() && cursor.line().contains(&self.played());
        if !holds_result {
            self.standing.choose(&self.tree, cursor.line_end());
        }
        self.deletions.clear();
        self.tell_changed();
    }

    /// Deletes the innermost variation that a cursor is in. The main line cannot be deleted.
    pub(crate) fn delete_variation(&mut self, cursor: &Cursor) {
        let Some(first) = cursor.variation_start(&self.tree) else { return };
        let parent = cursor.at_ply(self.tree[first].ply - 1);
        let cutting = self.tree.cut(first);
        self.deletions.push(Deletion { cutting, shown: cursor.node(), standing: self.standing });
        if !self.tree.contains(self.played()) {
            self.standing.choose(&self.tree, self.tree.end_of(parent));
        }
        self.tell_changed();
    }

    /// Undoes the latest deletion, and returns the position that it was made at.
    pub(crate) fn restore_variation(&mut self) -> Option<NodeId> {
        let Deletion { cutting, shown, standing } = self.deletions.pop()?;
        self.tree.graft(cutting);
        self.standing = standing;
        self.tell_changed();
        Some(shown)
    }

    pub(crate) fn turn_over(&mut self, row_one_at_bottom: bool) {
        self.header.row_one_at_bottom = row_one_at_bottom;
        self.tell_changed();
    }

    fn call_referee(&mut self, cursor: &Cursor) {
        if self.refereed != cursor.node() {
            self.referee.resume_from(cursor.shown().clone()).expect("with no opening rule, any line will do");
            self.refereed = cursor.node();
        }
        debug_assert_eq!(self.referee.record(), cursor.shown());
    }
}
