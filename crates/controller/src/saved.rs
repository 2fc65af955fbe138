//! A game as it is stored and exported. Every version of this format must keep opening.

use std::collections::BTreeMap;

use inarow_core::error::{Place, Result};
use inarow_core::rules::Record;
use serde::{Deserialize, Serialize};

use super::errors::Refusal;
use super::messages::Colour;
use super::tree::{MoveTree, NodeId, ROOT};

pub(super) const VERSION: u32 = 1;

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
    /// The moves to where the game first ended, or else to the last one played.
    pub played: String,
    pub players: [String; 2],
    pub result: Option<GameResult>,
    /// The players and the date that an opened file gave.
    pub names: [Option<String>; 2],
    pub date: Option<String>,
    pub row_one_at_bottom: bool,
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
}

/// How a game first ended. Nothing that is played later changes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameResult {
    /// A draw has none.
    pub winner: Option<Colour>,
    /// Whose score it counts for. A game that was over when it was opened counts for nobody.
    pub players: Option<[String; 2]>,
}

impl SavedGame {
    pub(super) fn tree(&self) -> Result<MoveTree> {
        if self.version != VERSION {
            return Err(Refusal::NewerVersion { version: self.version }.into());
        }
        let mut tree = MoveTree::new(*Record::parse(self.game.parse()?, &self.start)?.position());
        self.add_lines_to(&mut tree)?;
        Ok(tree)
    }

    pub(super) fn add_lines_to(&self, tree: &mut MoveTree) -> Result<()> {
        let mut lines = self.lines.iter().zip(1..);
        lines.try_for_each(|(line, number)| line.add_to(tree).map_err(|error| error.at(Place::Line { number })))
    }
}

impl SavedLine {
    /// The tree must be showing the end of the line before this one.
    fn add_to(&self, tree: &mut MoveTree) -> Result<()> {
        if self.after > tree.ply() {
            return Err(Refusal::DetachedLine { after: self.after }.into());
        }
        tree.go_to(tree.at_ply(self.after));
        self.comment_on(tree);
        for name in self.moves.split_whitespace() {
            let place = Place::Move { number: tree.ply() + 1 };
            let played = tree.position().parse_move(name).and_then(|chosen| tree.play(chosen));
            played.map_err(|error| error.at(place))?;
            self.comment_on(tree);
        }
        Ok(())
    }

    fn comment_on(&self, tree: &mut MoveTree) {
        if let Some(text) = self.comments.get(&tree.ply().to_string()) {
            tree.comment(text);
        }
    }
}

pub(super) fn lines(tree: &MoveTree) -> Vec<SavedLine> {
    let (mut lines, mut waiting) = (Vec::new(), vec![ROOT]);
    while let Some(first) = waiting.pop() {
        let nodes: Vec<NodeId> = tree.continuation(first).collect();
        waiting.extend(nodes[1..].iter().flat_map(|&node| tree.alternatives(node).iter().rev()));
        let commented = nodes.iter().map(|&node| tree.node(node)).filter(|node| !node.comment.is_empty());
        lines.push(SavedLine {
            after: tree.node(first).ply.saturating_sub(1),
            comments: commented.map(|node| (node.ply.to_string(), node.comment.clone())).collect(),
            moves: tree.names(nodes),
        });
    }
    lines
}
