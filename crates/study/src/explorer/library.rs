//! Finding a position in a tree of analysis. It needs no index: only moves that are on the board can lead there.

use std::sync::Arc;

use inarow_core::formats::properties::properties;
use inarow_core::formats::{Document, Transcript};
use inarow_core::rules::{Game, Move, Position, Side};

use super::keys::Frame;
use crate::marks::{Mark, marks};

pub(super) struct Library {
    pub file: usize,
    pub moves: usize,
    document: Arc<Document>,
    start: Position,
    row_one_at_bottom: bool,
}

/// What a library has at one of its nodes, turned to fit the position that was asked for.
pub(super) struct Page {
    pub comment: String,
    pub labels: Vec<((usize, usize), String)>,
    pub branches: Vec<Branch>,
}

pub(super) struct Branch {
    pub played: Move,
    pub comment: String,
    /// How many nodes follow from it, itself included.
    pub size: usize,
}

impl Library {
    /// A record is one if it has variations, or says something on its way.
    pub fn of(file: usize, transcript: &Transcript) -> Option<Self> {
        let has_notes = transcript.nodes.iter().any(|node| !node.notes.comment.is_empty());
        let document = transcript.document.clone().filter(|document| has_notes || document.has_variations())?;
        let row_one_at_bottom = transcript.row_one_at_bottom == Some(true);
        Some(Self { file, moves: document.moves(), document, start: transcript.start, row_one_at_bottom })
    }

    /// Few libraries name their rules, so one serves any that are played on its board.
    fn serves(&self, game: Game) -> bool {
        let own = self.start.game();
        let board = |game: Game| (game.columns(), game.rows(), game.line_length(), game.family_name());
        board(own) == board(game)
    }

    pub fn pages(&self, position: &Position) -> Vec<Page> {
        if !self.serves(position.game()) {
            return Vec::new();
        }
        let mut found: Vec<usize> = Vec::new();
        let mut pages = Vec::new();
        for frame in Frame::all(position.game()) {
            let Some(mut search) = Search::new(self, position, frame) else { continue };
            search.visit(Document::ROOT, self.start.side_to_move(), false);
            // A symmetrical position is found in several frames.
            search.found.retain(|node| !found.contains(node));
            pages.extend(search.found.iter().map(|&node| self.page(node, frame, position.side_to_move())));
            found.extend(search.found);
        }
        pages
    }

    /// From the file's drawing to the position that was asked for.
    fn turned(&self, (row, column): (usize, usize), frame: Frame) -> Option<(usize, usize)> {
        let game = self.start.game();
        let from_bottom = game.rows().checked_sub(row + 1).filter(|_| column < game.columns())?;
        Some(frame.place((if self.row_one_at_bottom { from_bottom } else { row }, column)))
    }

    fn page(&self, node: usize, frame: Frame, mover: Side) -> Page {
        let game = self.start.game();
        let label = |(place, mark)| match mark {
            Mark::Label(text) => Some((self.turned(place, frame)?, text)),
            _ => None,
        };
        let branch = |child| {
            let played = match self.document.play(child).filter(|play| play.side == mover)?.place {
                Some(place) => self.turned(place, frame).map(|(row, column)| game.move_at_place(row, column))?,
                None => Move::PASS,
            };
            Some(Branch { played, comment: self.document.comment(child), size: self.document.size(child) })
        };
        Page {
            comment: self.document.comment(node),
            labels: marks(&self.document.properties(node), game).into_iter().filter_map(label).collect(),
            branches: self.document.children(node).filter_map(branch).collect(),
        }
    }
}

/// A walk down the lines whose stones are all in the position.
struct Search<'a> {
    library: &'a Library,
    frame: Frame,
    mover: Side,
    /// The stones that the line so far has yet to place, by cell, and how many.
    missing: Vec<Option<Side>>,
    left: usize,
    found: Vec<usize>,
}

impl<'a> Search<'a> {
    /// None if the library begins with a stone that the position lacks.
    fn new(library: &'a Library, position: &Position, frame: Frame) -> Option<Self> {
        let game = position.game();
        let mut missing: Vec<_> = game.places().map(|(row, column)| position.stone(row, column)).collect();
        for (row, column) in game.places() {
            if let Some(side) = library.start.stone(row, column) {
                missing[game.index_of(frame.place((row, column)))].take_if(|stone| *stone == side)?;
            }
        }
        let left = missing.iter().flatten().count();
        Some(Self { library, frame, mover: position.side_to_move(), missing, left, found: Vec::new() })
    }

    /// Plays a node's move, if it fits, and goes on to its children.
    fn visit(&mut self, node: usize, mover: Side, has_begun: bool) {
        let document = &self.library.document;
        let Some(play) = document.play(node) else {
            let sets_up =
                || properties(&document.properties(node)).any(|found| ["AB", "AW", "AE"].contains(&found.name));
            if !(has_begun && sets_up()) {
                self.arrive(node, mover, has_begun);
            }
            return;
        };
        let Some(place) = play.place else { return self.arrive(node, !play.side, true) };
        let Some(place) = self.library.turned(place, self.frame) else { return };
        let cell = self.library.start.game().index_of(place);
        if self.missing[cell].take_if(|stone| *stone == play.side).is_some() {
            self.left -= 1;
            self.arrive(node, !play.side, true);
            self.left += 1;
            self.missing[cell] = Some(play.side);
        }
    }

    fn arrive(&mut self, node: usize, mover: Side, has_begun: bool) {
        if self.left == 0 && mover == self.mover {
            self.found.push(node);
        }
        let library = self.library;
        for child in library.document.children(node) {
            self.visit(child, mover, has_begun);
        }
    }
}
