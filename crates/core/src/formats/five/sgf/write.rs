//! Writing SGF.

use crate::formats::Transcript;
use crate::formats::five::{FiveRule, Size};
use crate::rules::{Game, Outcome, Position, Side};

impl Transcript {
    /// The game as SGF, with its variations and comments. Only a free board has one.
    pub fn to_sgf(&self) -> Option<String> {
        let game = self.start.game();
        if !game.places_anywhere() {
            return None;
        }
        let mut children = vec![Vec::new(); self.nodes.len() + 1];
        for (index, node) in self.nodes.iter().enumerate() {
            children[node.parent.map_or(0, |parent| parent + 1)].push(index);
        }
        let mut text = format!("(;{}", self.root_properties());
        self.write_after(0, self.start.side_to_move(), &children, &mut text);
        Some(text + ")\n")
    }

    fn root_properties(&self) -> String {
        let game = self.start.game();
        let Size { columns, rows } = Size::of(game);
        let size = if columns == rows { columns.to_string() } else { format!("{columns}:{rows}") };
        let result = self.result.map(|result| match result {
            Outcome::Win(side) => format!("{}+", letter(side)),
            Outcome::Draw => "0".into(),
        });
        let mut text = format!("GM[4]FF[4]CA[UTF-8]AP[inarow:{}]SZ[{size}]", env!("CARGO_PKG_VERSION"));
        text += &property("RU", &rules_name(game));
        for (name, value) in [("PB", &self.players[0]), ("PW", &self.players[1]), ("DT", &self.date), ("RE", &result)] {
            text += &property(name, value.as_deref().unwrap_or_default());
        }
        if self.start != Position::new(game) {
            text += &self.set_up_stones(Side::X);
            text += &self.set_up_stones(Side::O);
            text += &property("PL", letter(self.start.side_to_move()));
        }
        text + &property("C", &self.comment)
    }

    /// Nothing, if the side has none.
    fn set_up_stones(&self, side: Side) -> String {
        let own = self.start.game().places().filter(|&(row, column)| self.start.stone(row, column) == Some(side));
        let points: String = own.map(|(row, column)| point(row, column)).collect();
        if points.is_empty() { points } else { format!("A{}{points}", letter(side)) }
    }

    /// `children` has the start's moves at 0, and each move's one further on.
    fn write_after(&self, slot: usize, side: Side, children: &[Vec<usize>], text: &mut String) {
        let (open, close) = if children[slot].len() > 1 { ("\n(", ")") } else { ("", "") };
        for &index in &children[slot] {
            let node = &self.nodes[index];
            let place = node.played.row().zip(node.played.column());
            let point = place.map_or("[]".into(), |(row, column)| point(row, column));
            *text += &format!("{open};{}{point}{}", letter(side), property("C", &node.comment));
            self.write_after(index + 1, !side, children, text);
            *text += close;
        }
    }
}

/// The name that other programs know the rules by, or else ours.
fn rules_name(game: Game) -> String {
    match FiveRule::ALL.into_iter().find(|rule| rule.game(Size::of(game)) == Ok(game)) {
        Some(FiveRule::Freestyle) => "Freestyle".into(),
        Some(FiveRule::Exact) => "Standard".into(),
        Some(FiveRule::Renju) => "Renju".into(),
        None => game.to_string(),
    }
}

fn letter(side: Side) -> &'static str {
    ["B", "W"][side as usize]
}

fn point(row: usize, column: usize) -> String {
    format!("[{}{}]", char::from(b'a' + column as u8), char::from(b'a' + row as u8))
}

/// Nothing, if the value is empty.
fn property(name: &str, value: &str) -> String {
    if value.is_empty() {
        String::new()
    } else {
        format!("{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"))
    }
}
