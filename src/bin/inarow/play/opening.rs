//! An opening rule's steps, in words.

use inarow::Side;
use inarow_core::referee::{Action, Referee, Seat, Task, Zone};

use crate::board::painted_name;
use crate::output::move_names;

/// Colours may still change hands, so a player is named by their place in the command.
fn name(referee: &Referee, seat: Seat) -> String {
    let colour = painted_name(referee.record().position(), referee.side_of(seat));
    format!("Player {}, who has {colour},", seat as usize + 1)
}

/// What is asked of the person who is to act.
pub fn request(referee: &Referee) -> String {
    let (Some(seat), Some(task)) = (referee.to_act(), referee.task()) else { return String::new() };
    let position = referee.record().position();
    let colour = if position.side_to_move() == Side::X { "black" } else { "white" };
    let wanted = match task {
        Task::Play(Zone::Anywhere) => format!("puts a {colour} stone"),
        Task::Play(Zone::Inside(1)) => format!("puts a {colour} stone on the centre"),
        Task::Play(Zone::Inside(size)) => format!("puts a {colour} stone in the central {size}×{size}"),
        Task::Play(Zone::Outside(size)) => format!("puts a {colour} stone outside the central {size}×{size}"),
        Task::Choose { can_extend: false } => "types swap to change colours, or stay".into(),
        Task::Choose { can_extend: true } => {
            let longer = match referee.after(Action::Extend).task() {
                Some(Task::Offer { left }) => format!("to offer {left} fifth moves"),
                _ => "to put two more stones and let the other choose".into(),
            };
            format!("types swap to change colours, stay, or extend {longer}")
        }
        Task::Declare { most } => format!("names the number of fifth moves, from 1 to {most}"),
        Task::Offer { left: 1 } => "offers one more fifth move".into(),
        Task::Offer { left } => format!("offers {left} more fifth moves, one at a time"),
        Task::Keep => format!("keeps one of {}", move_names(referee.offers()).join(", ")),
    };
    format!("{} {wanted}.", name(referee, seat))
}

/// What a player has done, told as it stood before.
pub fn deed(before: &Referee, action: Action) -> String {
    let Some(seat) = before.to_act() else { return String::new() };
    let done = match action {
        Action::Play(stone) if before.task() == Some(Task::Keep) => format!("keeps {stone}"),
        Action::Play(stone) => format!("puts {stone}"),
        Action::Swap => "swaps".into(),
        Action::Stay => "does not swap".into(),
        Action::Extend => "takes the longer way".into(),
        Action::Declare(count) => format!("asks for {count} fifth {}", if count == 1 { "move" } else { "moves" }),
        Action::Offer(stone) => format!("offers {stone}"),
        Action::Resign => "resigns".into(),
    };
    format!("{} {done}.", name(before, seat))
}

/// A bare point or number is what the step asks for.
pub fn parse(referee: &Referee, text: &str) -> Result<Action, inarow::Error> {
    let action = match (referee.task(), text.parse()) {
        (Some(Task::Declare { .. }), Ok(count)) => Action::Declare(count),
        (Some(Task::Choose { .. }), _) if !["swap", "stay", "extend"].contains(&text) => {
            return Err(inarow::Error::new("a choice of colour is due"));
        }
        _ => match Action::parse(text, referee.record().position())? {
            Action::Play(stone) => referee.action_at(stone),
            Action::Resign => return Err(inarow::Error::new("type quit to leave the game")),
            action => action,
        },
    };
    referee.check(action).map(|()| action)
}
