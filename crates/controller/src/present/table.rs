//! A shared game in words: who must do what, and the choices that an opening rule gives.

use inarow_core::referee::{Action, Seat, Task, Zone};
use inarow_core::rules::Side;

use crate::game::Table;
use crate::messages::{ActionChoice, BoardView, Sketch, TableView};
use crate::words::Words;

/// A seat by its name, or else by the colour that it holds.
fn name_of(words: &Words, table: &Table, seat: Seat) -> String {
    let side = table.referee().side_of(seat);
    table.name(side).unwrap_or_else(|| words.side(side))
}

/// The headline of a game that goes on.
pub(crate) fn status(words: &Words, table: &Table) -> String {
    let Some(seat) = table.to_act() else {
        return words.get(if table.seat().is_some() { "table.waiting" } else { "table.invited" });
    };
    if table.is_own_turn() && task(words, table).is_some() {
        // A player has no colour for good while the opening lasts.
        words.get("table.title")
    } else if table.is_own_turn() {
        words.fill("status.yourTurn", &[("side", &words.side(table.referee().side_of(seat)))])
    } else {
        words.fill("status.turn", &[("side", &name_of(words, table, seat))])
    }
}

/// What the opening rule asks of whoever is to act, if that is more than an ordinary move.
pub(crate) fn task(words: &Words, table: &Table) -> Option<String> {
    let referee = table.referee();
    let seat = table.to_act()?;
    let stone = table.record().position().side_to_move();
    let (key, n) = match referee.task()? {
        Task::Play(Zone::Anywhere) if referee.side_of(seat) == stone && !is_opening_alone(table) => return None,
        Task::Play(Zone::Anywhere) => ("task.place", 0),
        Task::Play(Zone::Inside(1)) => ("task.centre", 0),
        Task::Play(Zone::Inside(size)) => ("task.inside", size),
        Task::Play(Zone::Outside(size)) => ("task.outside", size),
        Task::Choose { .. } => ("task.choose", 0),
        Task::Declare { most } => ("task.declare", most),
        Task::Offer { left } => ("task.offer", left),
        Task::Keep => ("task.keep", 0),
    };
    let task = words.fill(key, &[("n", &n), ("side", &words.side(stone))]);
    let key = if table.is_own_turn() { "task.own" } else { "task.other" };
    Some(words.fill(key, &[("task", &task), ("name", &name_of(words, table, seat))]))
}

/// Whether the stone that is due belongs to an opening, after which the turn does not simply pass.
fn is_opening_alone(table: &Table) -> bool {
    let mut next = table.referee().clone();
    let Some(&any) = table.record().position().legal_moves().first() else { return false };
    next.play(any).is_ok()
        && (next.to_act() == table.to_act() || matches!(next.task(), Some(Task::Choose { .. })))
        && next.rule().is_some()
}

/// An action that puts no stone, as it is announced.
pub(crate) fn step_taken(words: &Words, table: &Table, seat: Seat, action: Action) -> String {
    let (key, detail) = match action {
        Action::Swap => ("taken.swap", String::new()),
        Action::Stay => ("taken.stay", String::new()),
        Action::Extend => ("taken.extend", String::new()),
        Action::Declare(count) => ("taken.declare", count.to_string()),
        Action::Offer(offer) => ("taken.offer", offer.to_string()),
        Action::Play(_) | Action::Resign => unreachable!("a move and a result are told in their own ways"),
    };
    words.fill(key, &[("name", &name_of(words, table, seat)), ("detail", &detail)])
}

/// The last action, for as long as the board does not show it.
pub(crate) fn last_step(words: &Words, table: &Table) -> Option<String> {
    let &(seat, action) = table.referee().actions().last()?;
    let is_unseen = !matches!(action, Action::Play(_) | Action::Offer(_));
    is_unseen.then(|| step_taken(words, table, seat, action))
}

fn choices(words: &Words, table: &Table) -> Vec<ActionChoice> {
    let choice = |action: Action, text| ActionChoice { action: action.to_string(), text };
    let (Some(side), Some(task), true) = (table.side(), table.referee().task(), table.is_own_turn()) else {
        return Vec::new();
    };
    match task {
        Task::Choose { can_extend } => {
            let take = |wanted: Side| {
                let action = if wanted == side { Action::Stay } else { Action::Swap };
                choice(action, words.fill("choice.take", &[("side", &words.side(wanted))]))
            };
            let mut choices = Vec::from(Side::BOTH.map(take));
            let mut extended = table.clone();
            if can_extend && extended.take(Action::Extend).is_ok() {
                let text = match extended.referee().task() {
                    Some(Task::Offer { left }) => words.fill("choice.offer", &[("n", &left)]),
                    _ => words.get("choice.add"),
                };
                choices.push(choice(Action::Extend, text));
            }
            choices
        }
        Task::Declare { most } => (1..=most).map(|count| choice(Action::Declare(count), count.to_string())).collect(),
        Task::Play(_) | Task::Offer { .. } | Task::Keep => Vec::new(),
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
        choices: choices(words, table),
    }
}

/// Leaves playable only what the player may pick now, and draws the fifth moves that are on offer.
pub(crate) fn mark_board(board: &mut BoardView, table: &Table, is_at_play: bool) {
    let game = table.record().game();
    let task = table.referee().task().filter(|_| is_at_play && table.is_own_turn());
    for (cell, (row, column)) in board.cells.iter_mut().zip(game.places()) {
        let chosen = game.move_at_place(row, column);
        cell.legal = cell.legal
            && match task {
                Some(Task::Play(Zone::Anywhere)) => true,
                Some(Task::Play(_) | Task::Keep) => table.allows(Action::Play(chosen)),
                Some(Task::Offer { .. }) => table.allows(Action::Offer(chosen)),
                Some(Task::Choose { .. } | Task::Declare { .. }) | None => false,
            };
    }
    board.is_restricted = matches!(task, Some(Task::Play(Zone::Inside(_))));
    let offers = table.referee().offers();
    if is_at_play && !offers.is_empty() {
        let ghosts = offers.iter().map(|&offer| (game.action_of(offer), Side::X.into())).collect();
        board.sketch = Some(Sketch { side: Side::X.into(), ghosts, targets: Vec::new(), marked: Vec::new() });
    }
}
