//! Writing SGF.

use super::set_up::WHOLE_POSITION;
use super::{GAME_TYPES, ROWS_FROM_BOTTOM, game_named};
use crate::formats::document::properties::{FOLDED, flipped, point, property, value_of, without};
use crate::formats::document::{Play, letter};
use crate::formats::five::{FiveRule, Size};
use crate::formats::transcript::stated_result;
use crate::formats::{Document, Notes, Transcript};
use crate::rules::{Game, Outcome, Position, Side};

impl Transcript {
    /// The record as SGF. If its source was a tree, this is that tree node for node, so drop `document` after a change.
    ///
    /// Other programs draw it the way up that `row_one_at_bottom` says. A disc's point is where it lands.
    pub fn to_sgf(&self) -> String {
        let mut text = String::new();
        match &self.document {
            Some(document) => {
                let headers = with_rules(&without(&document.properties(Document::ROOT), &["CA"]), self.start.game());
                document.write(Document::ROOT, &format!("CA[UTF-8]{headers}"), "\n", &mut text);
            }
            None => text = Writer::new(self).finish(),
        }
        text + "\n"
    }
}

struct Writer<'a> {
    transcript: &'a Transcript,
    /// The start's moves at 0, and each move's one further on.
    children: Vec<Vec<usize>>,
    text: String,
}

impl<'a> Writer<'a> {
    fn new(transcript: &'a Transcript) -> Self {
        let mut children = vec![Vec::new(); transcript.nodes.len() + 1];
        for (index, node) in transcript.nodes.iter().enumerate() {
            children[node.parent.map_or(0, |parent| parent + 1)].push(index);
        }
        Self { transcript, children, text: String::new() }
    }

    fn finish(mut self) -> String {
        self.write("(;");
        self.write(&headers(self.transcript));
        self.write_after(None, self.transcript.start);
        self.text + ")"
    }

    /// Takes points by our names.
    fn write(&mut self, sgf: &str) {
        if is_turned(self.transcript) {
            self.text += &flipped(sgf, self.transcript.start.game().rows());
        } else {
            self.text += sgf;
        }
    }

    fn write_after(&mut self, node: Option<usize>, position: Position) {
        let children = std::mem::take(&mut self.children[node.map_or(0, |node| node + 1)]);
        let mut folded = self.transcript.notes_at(node).folded();
        if children.is_empty() && folded.iter().all(|folded| folded.sgf.is_empty()) {
            return;
        }
        if let ([only], []) = (&children[..], &folded[..]) {
            return self.write_move(*only, position);
        }
        folded.sort_by_key(|folded| folded.rank);
        let count = children.len() + folded.len();
        let mut folded = folded.into_iter().peekable();
        let mut children = children.into_iter().peekable();
        for rank in 0..count {
            self.text.push('\n');
            if let Some(folded) = folded.next_if(|folded| folded.rank <= rank || children.peek().is_none()) {
                self.write(if folded.sgf.is_empty() { "(;)" } else { &folded.sgf });
            } else if let Some(child) = children.next() {
                self.text.push('(');
                self.write_move(child, position);
                self.text.push(')');
            }
        }
    }

    fn write_move(&mut self, index: usize, before: Position) {
        let node = &self.transcript.nodes[index];
        let played = node.played;
        let place = played.row().zip(played.column()).or_else(|| before.landing(played));
        self.write(&format!(";{}{}", Play { side: before.side_to_move(), place }, as_sgf(&node.notes)));
        self.write_after(Some(index), before.after_recorded(played).expect("a transcript holds what a record can"));
    }
}

/// Only a free board can be drawn either way up.
fn is_turned(transcript: &Transcript) -> bool {
    transcript.row_one_at_bottom == Some(true) && transcript.start.game().places_anywhere()
}

fn as_sgf(notes: &Notes) -> String {
    property("C", &notes.comment) + &without(&notes.properties, &[FOLDED])
}

/// The source's own words are kept wherever they still say what is so.
fn headers(transcript: &Transcript) -> String {
    let game = transcript.start.game();
    let own = with_rules(&as_sgf(&transcript.notes), game);
    let Size { columns, rows } = Size::of(game);
    let size = if columns == rows { columns.to_string() } else { format!("{columns}:{rows}") };
    let game_type = value_of(&own, "GM").filter(|stated| GAME_TYPES.contains(&stated.trim()));
    let program = value_of(&own, "AP");
    let mut text = property("GM", game_type.as_deref().unwrap_or(GAME_TYPES[0])) + "FF[4]CA[UTF-8]";
    text += &property("AP", program.as_deref().unwrap_or(concat!("inarow:", env!("CARGO_PKG_VERSION"))));
    text += &property("SZ", &size);
    text += &property(ROWS_FROM_BOTTOM, if is_turned(transcript) { "1" } else { "" });
    for (name, value) in [("PB", &transcript.players[0]), ("PW", &transcript.players[1]), ("DT", &transcript.date)] {
        text += &property(name, value.as_deref().unwrap_or_default());
    }
    let is_true = |words: &String| stated_result(words).is_none_or(|stated| Some(stated) == transcript.result);
    let result = value_of(&own, "RE").filter(is_true).or(transcript.result.map(|result| match result {
        Outcome::Win(side) => format!("{}+", letter(side)),
        Outcome::Draw => "0".into(),
    }));
    text += &property("RE", &result.unwrap_or_default());
    text + &set_up(&transcript.start) + &without(&own, &["GM", "AP", "RE"])
}

fn set_up(start: &Position) -> String {
    let game = start.game();
    if *start == Position::new(game) {
        return String::new();
    }
    if !game.stones_show_turn() {
        return property(WHOLE_POSITION, &start.to_string());
    }
    let stones = |side| {
        let own = game.places().filter(|&(row, column)| start.stone(row, column) == Some(side));
        let points: String = own.map(|place| format!("[{}]", point(place))).collect();
        if points.is_empty() { points } else { format!("A{}{points}", letter(side)) }
    };
    stones(Side::X) + &stones(Side::O) + &property("PL", letter(start.side_to_move()))
}

/// Headers that read back as this game. Freestyle needs no name where they give one of their own.
fn with_rules(headers: &str, game: Game) -> String {
    let is_said = value_of(headers, "RU").is_some_and(|rules| match game_named(&rules, Size::of(game)) {
        Ok(Some(named)) => named == game,
        _ => FiveRule::Freestyle.game(Size::of(game)) == Ok(game),
    });
    if is_said { headers.into() } else { property("RU", &rules_name(game)) + &without(headers, &["RU"]) }
}

/// The name that other programs know the rules by, or else ours.
pub(super) fn rules_name(game: Game) -> String {
    match FiveRule::ALL.into_iter().find(|rule| rule.game(Size::of(game)) == Ok(game)) {
        Some(FiveRule::Freestyle) => "Freestyle".into(),
        Some(FiveRule::Exact) => "Standard".into(),
        Some(FiveRule::Renju) => "Renju".into(),
        None => game.to_string(),
    }
}
