//! Reads an exported game, or anything that the programs read.

use inarow_core::error::{Error, Result};
use inarow_core::formats::{self, Salvaged, Transcript, Wanted};
use inarow_core::rules::Game;
use inarow_core::text::unmarked;
use inarow_engine::player::HUMAN;

use super::seats_of_names;
use crate::game::{Cursor, GameKind, Header, LiveGame, MoveTree, ROOT, SavedGame, Seats};

/// A game from a text.
pub(crate) struct Imported {
    pub game: LiveGame,
    /// What was left out or guessed.
    pub remarks: Vec<Error>,
}

/// What a game gets where its text is silent.
pub(crate) struct Defaults<'a> {
    pub id: String,
    pub rules: Game,
    pub seats: &'a Seats,
    pub row_one_at_bottom: bool,
}

pub(crate) fn read(text: &str, number: Option<usize>, defaults: Defaults<'_>) -> Result<Imported> {
    let trimmed = unmarked(text).trim();
    if trimmed.starts_with('{') && trimmed.contains("\"lines\"") {
        return Ok(Imported { game: read_export(trimmed, defaults.id)?, remarks: Vec::new() });
    }
    let link = as_link(trimmed);
    let wanted = Wanted { current: Some(defaults.rules), number, ..Wanted::default() };
    let Salvaged { transcript, damage } = formats::salvage(formats::read(link.unwrap_or(text), wanted))?;
    let linked_seats = link.and_then(seats_in_link).map(|specs| Seats::new(&specs)).transpose()?;
    let game = game_of(&transcript, linked_seats, defaults)?;
    Ok(Imported { game, remarks: damage.into_iter().chain(transcript.remarks.into_iter().map(Error::from)).collect() })
}

/// A link is often copied with the end of the sentence that it stood in.
fn as_link(text: &str) -> Option<&str> {
    let is_link = text.contains('?') && !text.contains(char::is_whitespace) && !text.starts_with('(');
    is_link.then(|| text.trim_end_matches(['.', ',', ';', '!', ')']))
}

fn seats_in_link(link: &str) -> Option<[String; 2]> {
    let query = link.split('#').next()?.split_once('?')?.1;
    let field = |name: &str| form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name);
    let specs = ["x", "o"].map(|name| field(name).map(|(_, spec)| spec.into_owned()));
    if specs == [None, None] {
        return None;
    }
    Some(specs.map(|spec| spec.unwrap_or_else(|| HUMAN.into())))
}

/// It has counted where it was played, if it is over.
fn read_export(text: &str, id: String) -> Result<LiveGame> {
    let mut saved = SavedGame { id, ..SavedGame::from_json(text)? };
    if saved.kind == GameKind::Scored && saved.result.is_some() {
        saved.kind = GameKind::Friendly;
    }
    LiveGame::load(&saved)
}

fn game_of(transcript: &Transcript, linked_seats: Option<Seats>, defaults: Defaults<'_>) -> Result<LiveGame> {
    let mut tree = tree_of(transcript)?;
    let last = tree.end_of(ROOT);
    let end = tree.record(last);
    let mut header = Header {
        names: transcript.players.clone(),
        date: transcript.date.clone(),
        row_one_at_bottom: transcript.row_one_at_bottom.unwrap_or(defaults.row_one_at_bottom),
    };
    let is_decided_off_the_board = transcript.result.is_some() && end.outcome().is_none();
    let named_seats = seats_of_names(&header.names).and_then(|specs| Seats::new(&specs).ok());
    if let Some(seats) = linked_seats.or(named_seats)
        && !is_decided_off_the_board
    {
        header.names = [None, None];
        return Ok(LiveGame::new(defaults.id, tree, seats, GameKind::Scored, header));
    }
    if is_decided_off_the_board {
        tree[last].notes.set_ends_line(true);
    }
    let has_result = end.outcome().is_some() || is_decided_off_the_board;
    let is_record = has_result || header.names != [None, None] || transcript.document.is_some();
    let kind = if is_record { GameKind::Record } else { GameKind::Scored };
    let seats = defaults.seats.with_person_to_move(&end);
    Ok(LiveGame::new(defaults.id, tree, seats, kind, header).with_stated_result(transcript.result))
}

fn tree_of(transcript: &Transcript) -> Result<MoveTree> {
    let mut tree = MoveTree::new(transcript.start);
    let mut cursor = Cursor::new(&tree, ROOT);
    let mut ids = Vec::new();
    tree[ROOT].notes.clone_from(&transcript.notes);
    for node in &transcript.nodes {
        let parent = node.parent.map_or(ROOT, |parent| ids[parent]);
        if parent != cursor.node() {
            cursor.go_to(&tree, parent);
        }
        let id = cursor.add(&mut tree, node.played)?;
        tree[id].notes.clone_from(&node.notes);
        ids.push(id);
    }
    Ok(tree)
}
