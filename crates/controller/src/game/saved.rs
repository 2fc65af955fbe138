//! A game as it is stored and exported. Every version of this format must keep opening.

use std::collections::BTreeMap;
use std::iter::successors;

use inarow_core::error::{Place, Result};
use inarow_core::formats::Notes;
use inarow_core::rules::{Move, Outcome, Record};
use serde::{Deserialize, Serialize};

use super::clocks::SavedClock;
use super::cursor::Cursor;
use super::opening::SavedOpening;
use super::table::SharedGame;
use super::tree::{MoveTree, NodeId, ROOT};
use crate::errors::Refusal;
use crate::messages::Colour;

pub(super) const VERSION: u32 = 3;

/// A game with its variations, players and result. The host adds the time at which it was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SavedGame {
    pub version: u32,
    pub id: String,
    pub game: String,
    /// `startpos` or a position string.
    pub start: String,
    /// The main line, then each variation. The latest branch comes first, so each leaves the line listed before it.
    pub lines: Vec<SavedLine>,
    /// The moves to where the game ended, or else to the last one played.
    pub played: String,
    /// They never change once the game is stored.
    pub players: [String; 2],
    pub kind: GameKind,
    pub result: Option<GameResult>,
    /// The players and the date that an opened file gave.
    pub names: [Option<String>; 2],
    pub date: Option<String>,
    pub row_one_at_bottom: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub opening: Option<SavedOpening>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub termination: Option<Termination>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub clock: Option<SavedClock>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub shared: Option<SharedGame>,
    /// The colour that this browser's player holds in a shared game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub own_side: Option<Colour>,
}

/// An ending that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Termination {
    Time,
    Resignation,
    Agreement,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedLine {
    /// How many moves it shares with the line listed before it.
    pub after: usize,
    pub moves: String,
    /// By the number of the move that they follow; 0 is the start.
    #[serde(default)]
    pub comments: BTreeMap<String, String>,
    /// Likewise the marks, the headers and whatever else a record says, as SGF.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(as = "Option<BTreeMap<String, String>>", optional))]
    pub properties: BTreeMap<String, String>,
}

/// What a game says about its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    /// They played it, and it counts in their score.
    Scored,
    /// They played it, but it does not count: others had a hand in it, or its ending was chosen afterwards.
    Friendly,
    /// Somebody else played it, and they only study it.
    Record,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameResult {
    /// A draw has none.
    pub winner: Option<Colour>,
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        Self { winner: Colour::of_winner(outcome) }
    }
}

impl From<GameResult> for Outcome {
    fn from(result: GameResult) -> Self {
        result.winner.map_or(Self::Draw, |winner| Self::Win(winner.into()))
    }
}

impl SavedGame {
    pub(super) fn tree(&self) -> Result<MoveTree> {
        // A tab that was open during an upgrade still sends version 2, which lacks only the properties.
        if !(2..=VERSION).contains(&self.version) {
            return Err(Refusal::NewerVersion { version: self.version }.into());
        }
        let start = Record::parse(self.game.parse()?, &self.start)?;
        let mut tree = MoveTree::new(*start.position());
        let mut cursor = Cursor::new(&tree, ROOT);
        for (line, number) in self.lines.iter().zip(1..) {
            line.add_to(&mut tree, &mut cursor).map_err(|error| error.at(Place::Line { number }))?;
        }
        Ok(tree)
    }
}

impl SavedLine {
    /// The cursor is at the end of the line before this one.
    fn add_to(&self, tree: &mut MoveTree, cursor: &mut Cursor) -> Result<()> {
        if self.after > cursor.ply() {
            return Err(Refusal::DetachedLine { after: self.after }.into());
        }
        cursor.go_to_ply(tree, self.after);
        self.annotate(tree, cursor.node());
        for name in self.moves.split_whitespace() {
            let place = Place::Move { number: cursor.ply() + 1 };
            let added = Move::parse(tree.start().game(), name).and_then(|chosen| cursor.add(tree, chosen));
            let node = added.map_err(|error| error.at(place))?;
            self.annotate(tree, node);
        }
        Ok(())
    }

    fn annotate(&self, tree: &mut MoveTree, node: NodeId) {
        let ply = tree[node].ply.to_string();
        if let Some(text) = self.comments.get(&ply) {
            tree[node].notes.comment.clone_from(text);
        }
        if let Some(text) = self.properties.get(&ply) {
            tree[node].notes.properties.clone_from(text);
        }
    }
}

/// A line is stored with each first move that follows it, even past where its notes end it: the page's merge reads none.
pub(super) fn lines(tree: &MoveTree) -> Vec<SavedLine> {
    let mut lines = Vec::new();
    let mut waiting = vec![ROOT];
    while let Some(first) = waiting.pop() {
        let nodes: Vec<NodeId> = successors(Some(first), |&node| tree[node].children.first().copied()).collect();
        waiting.extend(nodes.iter().flat_map(|&node| tree[node].children.iter().skip(1).rev()));
        let by_ply = |part: fn(&Notes) -> &String| {
            let texts = nodes.iter().map(|&node| (tree[node].ply, part(&tree[node].notes)));
            texts.filter(|(_, text)| !text.is_empty()).map(|(ply, text)| (ply.to_string(), text.clone())).collect()
        };
        lines.push(SavedLine {
            after: tree[first].ply.saturating_sub(1),
            moves: tree.names(&nodes),
            comments: by_ply(|notes| &notes.comment),
            properties: by_ply(|notes| &notes.properties),
        });
    }
    lines
}
