//! The standings as JSON.

use serde_json::{Map, Value, json};

use super::conclusion::Conclusion;
use super::standings::{Results, Standing};
use super::{Rating, Sprt, Standings};

impl Standings {
    /// All of the summary. With two players, the first one's figures also stand at the top level.
    pub fn to_json(&self) -> Value {
        let Conclusion { stronger, sentence } = self.conclusion();
        let setup = &self.setup;
        let mut summary = json!({
            "game": setup.game.to_string(),
            "seed": setup.seed,
            "games": self.games(),
            "distinct": self.distinct(),
            "interrupted": !self.is_over(),
        });
        if self.is_duel() {
            merge(&mut summary, rated(&self.players[0]));
        }
        if let Some(test) = setup.sprt {
            summary["sprt"] = json!({
                "elo0": test.elo0,
                "elo1": test.elo1,
                "llr": test.llr(self.players[0].pairs()),
                "bound": Sprt::BOUND,
                "accepted": self.accepted.map(|accepted| format!("{accepted:?}")),
            });
        }
        let players: Vec<_> = (0..self.players.len()).map(|player| self.player_json(player)).collect();
        let stronger = stronger.map(|player| &setup.names[player]);
        merge(
            &mut summary,
            json!({"reasons": self.reasons, "players": players, "stronger": stronger, "verdict": sentence}),
        );
        summary
    }

    fn player_json(&self, index: usize) -> Value {
        let player = &self.players[index];
        let names = &self.setup.names;
        let others = (0..names.len()).filter(|&other| other != index);
        let against: Map<_, _> =
            others.map(|other| (names[other].clone(), results_json(player.against[other].results()))).collect();
        let mut entry = json!({"name": names[index]});
        merge(&mut entry, rated(player));
        let details = json!({
            "x": results_json(player.by_colour[0]),
            "o": results_json(player.by_colour[1]),
            "against": against,
            "forfeits": player.forfeits,
            "first_fault": player.first_fault.as_ref().map(|game| {
                json!({"index": game.index, "reason": game.reason, "detail": game.detail, "stderr": game.stderr})
            }),
            "ms": player.effort.ms.get(),
            "longest_ms": player.effort.longest_ms,
            "nodes": player.effort.nodes.get(),
            "depth": player.effort.depth.get(),
        });
        merge(&mut entry, details);
        entry
    }
}

fn results_json(results: Results) -> Value {
    let Results { wins, draws, losses } = results;
    json!({"wins": wins, "losses": losses, "draws": draws, "score": results.score()})
}

/// JSON has no infinity, so an infinite figure becomes null.
fn rated(player: &Standing) -> Value {
    let pairs = player.pairs();
    let mut entry = results_json(player.results());
    let ratings = json!({
        "elo": pairs.elo().map(|elo| elo.value),
        "elo_error": pairs.elo().and_then(Rating::error),
        "normalised_elo": pairs.normalised_elo().map(|elo| elo.value),
        "normalised_elo_error": pairs.normalised_elo().and_then(Rating::error),
        "pairs": pairs.0,
    });
    merge(&mut entry, ratings);
    entry
}

fn merge(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}
