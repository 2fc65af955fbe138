//! Games as links and files for people to share.

use inarow_core::error::Result;
use inarow_core::rules::{Game, Position, Record};

use super::game_state::GameState;
use super::messages::Event;
use super::saved::SavedGame;
use super::transcripts;

/// The query of a link, with its `?`. It is empty at the start of the default game.
pub(super) fn query(record: &Record) -> String {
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

fn link_line(record: &Record) -> String {
    let query = query(record);
    format!("{}\n", if query.is_empty() { "?pos=" } else { &query })
}

fn file(saved: &SavedGame, (extension, text): (&str, String)) -> Event {
    Event::File { name: format!("{}.{extension}", saved.game.replace(':', "-")), text }
}

/// The whole game as SGF, if that is wanted and can be had. Otherwise the position, as a board file or a link.
pub(super) fn save(game: &GameState, sgf: bool) -> Event {
    let (saved, shown) = (game.save(), game.tree.shown());
    let contents = match sgf.then(|| transcripts::sgf(&saved)).flatten() {
        Some(text) => ("sgf", text),
        None => ("txt", shown.position().to_board_file().unwrap_or_else(|| link_line(shown))),
    };
    file(&saved, contents)
}

/// A whole game, in the most widely read form that holds all its moves.
pub(super) fn export(saved: &SavedGame) -> Result<Event> {
    let contents = match transcripts::sgf(saved) {
        Some(text) => ("sgf", text),
        None if saved.lines.len() > 1 => ("json", serde_json::to_string(saved).expect("a game is plain data")),
        None => ("txt", link_line(saved.tree()?.shown())),
    };
    Ok(file(saved, contents))
}
