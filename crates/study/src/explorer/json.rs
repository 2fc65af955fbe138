//! An exploration as the command line prints it and Python reads it.

use inarow_engine::player::Value;
use serde_json::{Value as Json, json};

use super::{Collection, Example, Exploration, ExploredMove};

impl Exploration<'_> {
    /// `collection` is the one that was explored.
    pub fn to_json(&self, collection: &Collection) -> Json {
        let library = |(file, moves)| json!({ "file": file, "moves": moves });
        json!({
            "game": self.record.game().to_string(),
            "position": self.record.to_string(),
            "opening_name": self.opening_name,
            "games": self.tally.games,
            "x_wins": self.tally.x_wins,
            "draws": self.tally.draws,
            "o_wins": self.tally.o_wins,
            "moves": self.moves.iter().map(|explored| self.move_json(explored)).collect::<Json>(),
            "comment": self.comment,
            "examples": self.examples.iter().map(example_json).collect::<Json>(),
            "libraries": collection.library_sizes().map(library).collect::<Json>(),
            "records": collection.games.len(),
            "unreadable": collection.faults,
        })
    }

    fn move_json(&self, explored: &ExploredMove) -> Json {
        let verdict = explored.value.and_then(Value::verdict);
        json!({
            "move": explored.played.to_string(),
            "games": explored.tally.games,
            "x_wins": explored.tally.x_wins,
            "draws": explored.tally.draws,
            "o_wins": explored.tally.o_wins,
            "library_moves": explored.library_moves,
            "label": explored.label,
            "comment": explored.comment,
            "value": explored.value.map(|value| value.score(self.record.position().side_to_move())),
            "winner": verdict.map(|verdict| verdict.outcome.to_string()),
            "plies": verdict.and_then(|verdict| verdict.plies),
        })
    }
}

fn example_json(example: &Example) -> Json {
    let Example { file, listed, .. } = example;
    json!({
        "file": file,
        "number": listed.number,
        "x": listed.players[0],
        "o": listed.players[1],
        "date": listed.date,
        "winner": listed.result.map(|result| result.to_string()),
        "ply": example.ply,
        "move": example.next.map(|next| next.to_string()),
    })
}
