//! What a record says, beside its moves and comments.

use inarow_core::formats::properties::value_of;
use inarow_core::rules::{Outcome, Side};
use inarow_study::marks::marks;

use crate::game::{GameKind, LiveGame, NodeId, ROOT};
use crate::messages::NotesView;
use crate::words::Words;

/// The headers that are shown as they are, by their names in SGF.
const HEADERS: [(&str, &str); 10] = [
    ("GN", "fact.name"),
    ("EV", "fact.event"),
    ("RO", "fact.round"),
    ("PC", "fact.place"),
    ("RU", "fact.rules"),
    ("ON", "fact.opening"),
    ("GC", "fact.about"),
    ("AN", "fact.annotator"),
    ("SO", "fact.source"),
    ("CP", "fact.copyright"),
];

pub(crate) fn view(words: &Words, game: &LiveGame, node: NodeId) -> NotesView {
    let rules = game.rules();
    let properties = &game.tree()[node].notes.properties;
    NotesView {
        title: value_of(properties, "N").unwrap_or_default(),
        marks: marks(properties, rules).into_iter().map(|(place, mark)| (rules.index_of(place), mark.into())).collect(),
        facts: if game.kind() == GameKind::Record { facts(words, game) } else { Vec::new() },
    }
}

fn facts(words: &Words, game: &LiveGame) -> Vec<(String, String)> {
    let header = |name| value_of(&game.tree()[ROOT].notes.properties, name).filter(|value| !value.trim().is_empty());
    let player = |side: Side| {
        let name = game.header().names[side as usize].clone();
        let rank = header(["BR", "WR"][side as usize]);
        let text = match (name, rank) {
            (Some(name), Some(rank)) => Some(format!("{name} ({rank})")),
            (name, rank) => name.or(rank),
        };
        (words.side(side), text)
    };
    // A variation that has been played to its end is not the record's result.
    let result = game.result().filter(|_| game.tree().continuation(ROOT).any(|node| node == game.played()));
    let result = result.map(|result| result_in_words(words, result, &header("RE").unwrap_or_default()));
    let own = [player(Side::X), player(Side::O), (words.get("fact.result"), result)];
    let date = (words.get("fact.date"), game.header().date.clone());
    let others = HEADERS.into_iter().map(|(name, key)| (words.get(key), header(name)));
    own.into_iter().chain([date]).chain(others).filter_map(|(name, value)| Some((name, value?.trim().into()))).collect()
}

/// SGF gives the reason after a plus sign.
fn result_in_words(words: &Words, result: Outcome, stated: &str) -> String {
    let Outcome::Win(winner) = result else { return words.get("saved.drawn") };
    let key = match stated.split_once('+').and_then(|(_, reason)| reason.chars().next()) {
        Some('R' | 'r') => "fact.resignation",
        Some('T' | 't') => "fact.time",
        Some('F' | 'f') => "fact.forfeit",
        _ => "saved.won",
    };
    words.fill(key, &[("side", &words.side(winner))])
}
