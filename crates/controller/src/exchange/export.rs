//! Writes a position as a link, and a game as a file.

use std::collections::BTreeMap;

use inarow_core::formats::{Node, Transcript};
use inarow_core::rules::{Game, Position, Record, mix};
use inarow_study::diagram::{Diagram, Style, emoji};

use super::name_of_seat;
use crate::game::{Cursor, GameKind, LiveGame, ROOT};
use crate::messages::Event;

/// How much of a player's name goes into a file's.
const LONGEST_NAME: usize = 20;

/// The query of a link, with its `?`. It is empty at the start of the default game.
pub(crate) fn query(record: &Record) -> String {
    let game = record.game();
    let mut fields = Vec::new();
    if game != Game::default() {
        fields.push(format!("game={game}"));
    }
    if *record != Record::new(Position::new(game)) {
        // Our notation has no other character that a query must escape.
        fields.push(format!("pos={}", record.to_string().replace(' ', "+")));
    }
    if fields.is_empty() { String::new() } else { format!("?{}", fields.join("&")) }
}

/// A query that is known for one even with no page's address before it.
fn bare_query(record: &Record) -> String {
    let query = query(record);
    if query.is_empty() { "?pos=".into() } else { query }
}

/// A position as a board file, or as a link where the game has none.
pub(crate) fn position_file(game: &LiveGame, shown: &Record) -> Event {
    let text = shown.position().to_board_file().unwrap_or_else(|| bare_query(shown) + "\n");
    Event::File { name: format!("{}-move-{}.txt", file_stem(game), shown.moves().len()), text }
}

/// The position at a cursor, with its marks.
pub(crate) fn diagram(game: &LiveGame, cursor: &Cursor, is_numbered: bool) -> Event {
    let row_one_at_bottom = game.header().row_one_at_bottom;
    let notes = &game.tree()[cursor.node()].notes;
    Event::Diagram {
        name: format!("{}-move-{}", file_stem(game), cursor.ply()),
        svg: Diagram::new(cursor.shown(), notes, Style { row_one_at_bottom, is_numbered }).to_svg(),
        emoji: emoji(cursor.position(), row_one_at_bottom),
    }
}

/// A whole game with its players, in the most widely read form that holds all of it.
pub(crate) fn game_file(game: &LiveGame) -> Event {
    let file = |extension: &str, text| Event::File { name: format!("{}.{extension}", file_stem(game)), text };
    if let Some(text) = sgf(game) {
        file("sgf", text)
    } else if let Some(text) = link(game) {
        file("txt", text)
    } else {
        file("json", serde_json::to_string(&game.save()).expect("a game is plain data"))
    }
}

/// Such as `connect4-human-hard-3fa9c1`: the game, its players, and a digest of its id.
fn file_stem(game: &LiveGame) -> String {
    let mut parts = vec![game.rules().to_string()];
    if game.kind() == GameKind::Record {
        parts.extend(game.header().names.iter().flatten().map(|name| name.chars().take(LONGEST_NAME).collect()));
    } else {
        parts.extend(game.seats().specs().iter().map(|spec| spec.split(':').next().unwrap_or_default().into()));
    }
    let digest = game.id().bytes().fold(0, |digest, byte| mix(digest + u64::from(byte)) >> 8);
    parts.push(format!("{:06x}", digest & 0xff_ffff));
    let words = parts.iter().flat_map(|part| part.split(|symbol: char| !symbol.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// A link holds one line, and nothing that is said about it.
fn link(game: &LiveGame) -> Option<String> {
    let tree = game.tree();
    let record = tree.record(game.played());
    let nodes = tree.nodes();
    let is_one_line = nodes.len() == record.positions().len();
    let has_notes = nodes.iter().any(|&node| !tree[node].notes.is_empty());
    let has_header = game.header().names != [None, None] || game.header().date.is_some();
    if !is_one_line || has_notes || has_header || game.result() != record.outcome() {
        return None;
    }
    let mut link = bare_query(&record);
    if game.kind() != GameKind::Record {
        let [x, o] = game.seats().specs();
        form_urlencoded::Serializer::for_suffix(&mut link, 1).extend_pairs([("x", x), ("o", o)]);
    }
    Some(link + "\n")
}

fn sgf(game: &LiveGame) -> Option<String> {
    // Other programs take SGF to mean five in a row.
    game.rules().is_five_in_a_row().then(|| transcript_of(game).to_sgf())
}

fn transcript_of(game: &LiveGame) -> Transcript {
    let tree = game.tree();
    let mut transcript = Transcript::new(*tree.start());
    let mut indices = BTreeMap::new();
    for &node in &tree.nodes()[1..] {
        let parent = tree.parent(node).and_then(|parent| indices.get(&parent).copied());
        indices.insert(node, transcript.nodes.len());
        transcript.nodes.push(Node { parent, played: tree[node].chosen, notes: tree[node].notes.clone() });
    }
    transcript.notes.clone_from(&tree[ROOT].notes);
    transcript.row_one_at_bottom = Some(game.header().row_one_at_bottom);
    transcript.date.clone_from(&game.header().date);
    transcript.players = match game.kind() {
        GameKind::Record => game.header().names.clone(),
        GameKind::Scored | GameKind::Friendly => game.seats().specs().each_ref().map(|spec| Some(name_of_seat(spec))),
    };
    // A file's result is that of its main line, and a resignation does not hold for moves added after it.
    let end = tree.end_of(ROOT);
    transcript.result = if end == game.played() { game.result() } else { tree.record(end).outcome() };
    transcript
}
