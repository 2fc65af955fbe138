//! A shared game in words.

use inarow_core::referee::Seat;

use super::steps::Steps;
use crate::game::Table;
use crate::messages::TableView;
use crate::words::Words;

/// A seat goes by its name, or else by the colour that it holds.
pub(crate) fn steps<'a>(words: &'a Words, table: &'a Table) -> Steps<'a> {
    let referee = table.referee();
    let name = |seat| table.name(referee.side_of(seat)).unwrap_or_else(|| words.side(referee.side_of(seat)));
    let names = Seat::BOTH.map(name);
    Steps { words, referee, names, to_act: table.to_act(), may_act: table.is_own_turn(), is_alone: true }
}

/// The headline of a game that goes on.
pub(crate) fn status(words: &Words, table: &Table) -> String {
    let Some(seat) = table.to_act() else {
        return words.get(if table.seat().is_some() { "table.waiting" } else { "table.invited" });
    };
    if table.is_own_turn() && table.referee().is_in_opening() {
        // A player has no colour for good while the opening lasts.
        words.get("table.title")
    } else if table.is_own_turn() {
        words.fill("status.yourTurn", &[("side", &words.side(table.referee().side_of(seat)))])
    } else {
        words.fill("status.turn", &[("side", &steps(words, table).name(seat))])
    }
}

pub(crate) fn view(words: &Words, table: &Table) -> TableView {
    TableView {
        way: table.shared().way,
        id: table.shared().id.clone(),
        side: table.side().map(Into::into),
        ply: table.referee().ply(),
        is_live: table.is_live(),
        is_own_turn: table.is_own_turn(),
        choices: steps(words, table).choices(),
    }
}
