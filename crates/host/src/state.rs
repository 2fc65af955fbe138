//! The `state` message: the whole of a game, as its followers see it.

use std::time::Instant;

use inarow_core::referee::{Action, Reason, Referee, Seat, Task, Zone};
use inarow_core::rules::{Outcome, Side};
use serde::Serialize;

use crate::game::Offer;
use crate::messages::{Name, SeatNumber};
use crate::table::Table;
use crate::terms::Terms;

#[derive(Serialize)]
#[serde(tag = "type", rename = "state")]
struct State<'a> {
    id: String,
    #[serde(flatten)]
    terms: &'a Terms,
    names: [Option<&'a Name>; 2],
    present: [bool; 2],
    watchers: usize,
    status: &'static str,
    actions: Vec<String>,
    ply: usize,
    position: String,
    moves: Vec<String>,
    x_seat: SeatNumber,
    to_act: Option<SeatNumber>,
    task: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<&'a [String]>,
    left_ms: Option<[u64; 2]>,
    running: bool,
    offer: Option<Offer>,
    result: Option<Verdict>,
    next: Option<String>,
}

#[derive(Serialize)]
struct Verdict {
    winner: String,
    reason: Reason,
}

pub(crate) fn state_message(table: &Table, with_legal: bool, now: Instant) -> String {
    let game = table.game();
    let referee = &game.referee;
    let state = State {
        id: game.id.to_string(),
        terms: &game.terms,
        names: game.seats.each_ref().map(|seat| seat.as_ref().map(|occupant| &occupant.name)),
        present: Seat::BOTH.map(|seat| table.count_in(Some(seat)) > 0),
        watchers: table.count_in(None),
        status: match game.free_seat() {
            _ if game.is_over() => "over",
            Some(_) => "open",
            None => "playing",
        },
        actions: referee.actions().iter().map(|(_, action)| action.to_string()).collect(),
        ply: referee.ply(),
        position: referee.record().position().to_string(),
        moves: referee.record().moves().iter().map(ToString::to_string).collect(),
        x_seat: SeatNumber(referee.seat_of(Side::X)),
        to_act: referee.to_act().map(SeatNumber),
        task: referee.task().map(task_name),
        legal: with_legal.then(|| table.legal_actions()),
        left_ms: game.left_ms(table.elapsed(now)),
        running: table.is_running(),
        offer: game.offer,
        result: referee.result().map(|result| Verdict { winner: winner_name(result.outcome), reason: result.reason }),
        next: game.next.map(|id| id.to_string()),
    };
    serde_json::to_string(&state).expect("a state is plain data")
}

fn task_name(task: Task) -> &'static str {
    match task {
        Task::Play(_) => "play",
        Task::Choose { .. } => "choose",
        Task::Declare { .. } => "declare",
        Task::Offer { .. } => "offer",
        Task::Keep => "keep",
    }
}

fn winner_name(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(side) => side.to_string(),
        Outcome::Draw => "draw".into(),
    }
}

/// All that the seat to act may do, but resign.
pub(crate) fn legal_actions(referee: &Referee) -> Vec<Action> {
    let Some((seat, task)) = referee.to_act().zip(referee.task()) else { return Vec::new() };
    let moves = referee.record().position().legal_moves().into_iter();
    let mut actions: Vec<Action> = match task {
        Task::Play(Zone::Anywhere) => return moves.map(Action::Play).collect(),
        Task::Play(_) | Task::Keep => moves.map(Action::Play).collect(),
        Task::Choose { .. } => vec![Action::Swap, Action::Stay, Action::Extend],
        Task::Declare { most } => (1..=most).map(Action::Declare).collect(),
        Task::Offer { .. } => moves.map(Action::Offer).collect(),
    };
    // The opening rules exist once, in the referee, and a game is still short while they apply.
    actions.retain(|&action| referee.clone().act(seat, referee.ply(), action).is_ok());
    actions
}
