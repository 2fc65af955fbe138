//! Between the controller's games and those that `formats` reads and writes.

use inarow_core::error::Result;
use inarow_core::formats::{self, Node, Transcript, Wanted};
use inarow_core::language::{Language, Phrase};
use inarow_core::rules::{Game, Outcome};
use inarow_engine::player::is_human;

use super::errors::Refusal;
use super::game_state::GameState;
use super::messages::Colour;
use super::players::Players;
use super::saved::{GameResult, SavedGame};
use super::tree::{MoveTree, ROOT};

/// What a text held. The game has yet to be given an id and players.
pub(super) struct Reading {
    pub saved: SavedGame,
    pub row_one_at_bottom: Option<bool>,
    pub remarks: Vec<String>,
}

/// Reads an exported game, or anything that the programs read.
pub(super) fn read(text: &str, current: Game, number: Option<usize>, language: Language) -> Result<Reading> {
    let trimmed = text.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}');
    if trimmed.starts_with('{') && trimmed.contains("\"lines\"") {
        return read_export(trimmed);
    }
    // A link is often copied with the end of the sentence that it stood in.
    let is_link = trimmed.contains('?') && !trimmed.contains(char::is_whitespace) && !trimmed.starts_with('(');
    let text = if is_link { trimmed.trim_end_matches(['.', ',', ';', '!', ')']) } else { text };
    let transcript = formats::read(text, Wanted { current: Some(current), number, ..Wanted::default() })?;
    let mut game = GameState::new(String::new(), tree_of(&transcript)?, Players::default());
    let declared = transcript.result.map(|outcome| GameResult { winner: Colour::of_winner(outcome), players: None });
    (game.result, game.names, game.date) = (game.result.or(declared), transcript.players, transcript.date);
    let remarks = transcript.remarks.iter().map(|remark| remark.worded(language)).collect();
    Ok(Reading { saved: game.save(), row_one_at_bottom: transcript.row_one_at_bottom, remarks })
}

fn read_export(text: &str) -> Result<Reading> {
    let damaged = |error: serde_json::Error| Refusal::DamagedGame { line: error.line(), column: error.column() };
    let mut saved: SavedGame = serde_json::from_str(text).map_err(damaged)?;
    saved.result = saved.result.map(|result| GameResult { players: None, ..result });
    Ok(Reading { row_one_at_bottom: Some(saved.row_one_at_bottom), saved, remarks: Vec::new() })
}

pub(super) fn sgf(saved: &SavedGame) -> Option<String> {
    let tree = saved.tree().ok()?;
    // Other programs take SGF to mean five in a row.
    (tree.shown().game().line_length() == 5).then(|| transcript_of(saved, &tree).to_sgf())?
}

fn tree_of(transcript: &Transcript) -> Result<MoveTree> {
    let (mut tree, mut ids) = (MoveTree::new(transcript.start), Vec::new());
    tree.comment(&transcript.comment);
    for node in &transcript.nodes {
        tree.go_to(node.parent.map_or(ROOT, |parent| ids[parent]));
        tree.play(node.played)?;
        tree.comment(&node.comment);
        ids.push(tree.current());
    }
    Ok(tree)
}

fn transcript_of(game: &SavedGame, tree: &MoveTree) -> Transcript {
    let mut transcript = Transcript::new(*tree.shown().start());
    let mut waiting: Vec<_> = tree.node(ROOT).children.iter().rev().map(|&child| (child, None)).collect();
    while let Some((id, parent)) = waiting.pop() {
        let (node, index) = (tree.node(id), transcript.nodes.len());
        transcript.nodes.push(Node { parent, played: node.chosen, comment: node.comment.clone() });
        waiting.extend(node.children.iter().rev().map(|&child| (child, Some(index))));
    }
    let counted = game.result.as_ref().and_then(|result| result.players.as_ref());
    let engine = |spec: &String| (!is_human(spec)).then(|| format!("inarow {spec}"));
    let outcome = |result: &GameResult| result.winner.map_or(Outcome::Draw, |winner| Outcome::Win(winner.into()));
    let end = tree.end_of(ROOT);
    let declared = game.result.as_ref().filter(|_| counted.is_none() && tree.address(end) == game.played);
    Transcript {
        comment: tree.node(ROOT).comment.clone(),
        players: counted.map_or_else(|| game.names.clone(), |players| players.each_ref().map(engine)),
        date: game.date.clone(),
        // A record's result is that of its main line, and a resignation does not hold for moves added after it.
        result: tree.record(end).outcome().or(declared.map(outcome)),
        ..transcript
    }
}
