//! A position in emoji, for a chat.

use inarow_core::rules::{Position, Side};

/// It reads back as a picture of the board.
pub fn emoji(position: &Position, row_one_at_bottom: bool) -> String {
    let game = position.game();
    let [x, o, empty] = if game.is_five_in_a_row() {
        ['⚫', '⚪', '🟫']
    } else if game.places_anywhere() {
        ['❌', '⭕', '⬜']
    } else {
        ['🔴', '🟡', '⚪']
    };
    let symbol = |row, column| position.stone(row, column).map_or(empty, |side| if side == Side::X { x } else { o });
    let line = |row| (0..game.columns()).map(|column| symbol(row, column)).chain(['\n']).collect::<String>();
    let mut lines: Vec<String> = (0..game.rows()).map(line).collect();
    if row_one_at_bottom && game.places_anywhere() {
        lines.reverse();
    }
    if let Some(phase) = position.phase() {
        let left = position.placements_left();
        let placements = if left == 1 { "placement" } else { "placements" };
        lines.push(format!("{} to move: phase {phase}, {left} {placements} left\n", position.side_to_move()));
    }
    lines.concat()
}
