//! A line of a proof as a game that can be played.

use inarow_core::rules::{Move, Position};

/// A proof's line may pass, or rest on a lemma for other stones. Some point that matters to nobody then stands in.
pub(crate) fn playable(mut position: Position, line: &[Move]) -> Vec<Move> {
    let mut game = Vec::new();
    for (ply, &listed) in line.iter().enumerate() {
        let is_idle = |&(legal, after): &(Move, Position)| !line[ply..].contains(&legal) && after.outcome().is_none();
        let played = position.after(listed).ok().map(|after| (listed, after));
        let Some((played, after)) = played.or_else(|| position.children().max_by_key(is_idle)) else { break };
        game.push(played);
        position = after;
    }
    game
}
