//! `inarow analyze --player` for another program, whose value is on a scale of its own and proves nothing.

use std::time::Duration;

use anyhow::{Result, bail};
use inarow::{Record, Stop};
use inarow_arena::{Reply, Span, Terms, Turn, ask_once, contestant, json_number, printable};
use serde_json::{Value, json};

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
    let mut outsider = contestant(player, record.game(), &terms)?;
    let reply = match ask_once(outsider.as_mut(), seed, record, &Turn::new(&terms, stop).with_value()) {
        Ok(reply) => reply,
        Err(_) if stop.is_requested() => bail!("interrupted before it gave a move"),
        Err(fault) => bail!("the player gave no move: {fault}"),
    };
    Ok(if json { as_json(record, &reply).to_string() } else { as_text(record, &reply, &outsider.printed()) })
}

fn as_json(record: &Record, reply: &Reply) -> Value {
    let best = reply.chosen.to_string();
    let value = reply.value.map(json_number);
    let unproven = || verdict_json(record.position(), None);
    let only_move =
        joined_json(json!({"move": best, "value": value}), unproven(), json!({"bound": reply.value.map(|_| "exact")}));
    let search = json!({
        "best": best,
        "moves": [only_move],
        "line": [best],
        "depth": reply.depth,
        "nodes": reply.nodes,
        "ms": milliseconds(reply.elapsed),
    });
    joined_json(json!({"position": record.to_string(), "value": value}), unproven(), search)
}

fn as_text(record: &Record, reply: &Reply, printed: &[String]) -> String {
    let mut lines = vec![draw(record), String::new(), status(record), String::new()];
    lines.extend(printed.iter().map(|line| format!("    | {}", printable(line))));
    let value = match reply.value {
        Some(value) => json_number(value).to_string(),
        None if reply.was_cut_short => "none: its time ran out".into(),
        None => "not reported".into(),
    };
    lines.push(format!("Move  Value\n{:>4}  {value}\n", reply.chosen.to_string()));
    let effort = match (reply.depth, reply.nodes) {
        (Some(depth), Some(nodes)) => format!("Depth {depth}, {nodes} nodes in"),
        (Some(depth), None) => format!("Depth {depth}, took"),
        (None, Some(nodes)) => format!("{nodes} nodes in"),
        (None, None) => "Took".into(),
    };
    lines.push(format!("{effort} {:.2?}", reply.elapsed));
    lines.join("\n")
}
