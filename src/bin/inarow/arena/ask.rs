//! `inarow analyze --player` for another program, whose value is on a scale of its own and proves nothing.

use std::time::Duration;

use anyhow::{Result, anyhow};
use inarow::{Record, Stop};
use inarow_arena::{Span, Terms, Turn, contestant, json_number, printable};
use serde_json::json;

use crate::board::{draw, status};
use crate::options::LimitFlags;
use crate::output::{joined_json, milliseconds, verdict_json};

/// The text or the JSON for one move in an unfinished game.
pub fn ask(player: &str, record: &Record, limits: LimitFlags, seed: u64, json: bool, stop: &Stop) -> Result<String> {
    let LimitFlags { depth, time, nodes } = limits;
    // Somebody is watching, and can press Ctrl-C.
    let endless = Some(Span::new(Duration::MAX));
    let terms =
        Terms { depth, nodes, time: time.map(Span::new), margin: endless, timeout: endless, ..Terms::default() };
    let (mut outsider, turn) = (contestant(player, record.game(), &terms)?, Turn::new(&terms, stop).with_value());
    let reply = outsider.new_game(seed, &turn).and_then(|()| outsider.reply(record, &turn)).map_err(|fault| {
        if stop.is_requested() {
            anyhow!("interrupted before it gave a move")
        } else {
            anyhow!("the player gave no move: {fault}")
        }
    })?;
    let (best, value) = (reply.chosen.to_string(), reply.value.map(json_number));
    if json {
        let unproven = || verdict_json(record.position(), None);
        let only = joined_json(json!({"move": best, "value": value}), unproven(), json!({}));
        let search = json!({
            "best": best,
            "moves": [only],
            "line": [best],
            "depth": reply.depth,
            "nodes": reply.nodes,
            "ms": milliseconds(reply.elapsed),
        });
        return Ok(joined_json(json!({"position": record.to_string(), "value": value}), unproven(), search).to_string());
    }
    let mut lines = vec![draw(record), String::new(), status(record), String::new()];
    lines.extend(outsider.printed().iter().map(|line| format!("    | {}", printable(line))));
    let unknown = if reply.was_cut_short { "none: its time ran out" } else { "not reported" };
    lines.push(format!("Move  Value\n{best:>4}  {}\n", value.map_or(unknown.into(), |value| value.to_string())));
    let depth = reply.depth.map(|depth| format!("Depth {depth}, ")).unwrap_or_default();
    let nodes = reply.nodes.map_or("Took".into(), |nodes| format!("{nodes} nodes in"));
    lines.push(format!("{depth}{nodes} {:.2?}", reply.elapsed).replace(", Took", ", took"));
    Ok(lines.join("\n"))
}
