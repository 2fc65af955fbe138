//! What Yixin-Board is told. It takes any line that it does not know for a move, so all else is a `MESSAGE`.

use inarow_core::rules::{Position, Side};
use inarow_engine::player::{Analysis, Choice, Value};
use inarow_platform::{MAX_HASH_MIB, MAX_THREADS};

use super::stones::Point;

/// Its commands that are followed by lines up to `DONE`.
pub(super) const LISTING_COMMANDS: [&str; 10] = [
    "YXBLOCK",
    "YXBLOCKUNDO",
    "YXBLOCKPATH",
    "YXBLOCKPATHUNDO",
    "YXQUERYDATABASEALL",
    "YXQUERYDATABASEONE",
    "YXDELETEDATABASEALL",
    "YXDELETEDATABASEONE",
    "YXSETBESTMOVEDATABASE",
    "YXCLEARBESTMOVEDATABASE",
];
/// It shows this for a win, less the plies.
const WIN: i32 = 30_000;

pub(super) fn limits() -> String {
    let hash_bits = ((MAX_HASH_MIB as u64) << 10).ilog2();
    format!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}\nMESSAGE INFO MAX_HASH_SIZE {hash_bits}")
}

/// Two digits for each of a point's numbers.
pub(super) fn forbidden(position: &Position) -> String {
    let points: String =
        position.forbidden_points().iter().map(|(row, column)| format!("{column:02}{row:02}")).collect();
    format!("FORBID {points}.")
}

pub(super) fn progress(choice: &Choice, mover: Side) -> String {
    let best = format!("MESSAGE REALTIME BEST {}", Point::of(choice.best));
    let points = choice.value.map(|value| match value {
        Value::Proven(verdict) => value.score(mover).signum() * (WIN - verdict.plies.unwrap_or(0) as i32),
        _ => value.score(mover),
    });
    points.map_or(best.clone(), |points| format!("{best}\nMESSAGE REALTIME VAL {points}"))
}

/// The best lines, ranked.
pub(super) fn ranking(analysis: &Analysis) -> String {
    let row = |(rank, line): (usize, &Vec<_>)| {
        let (_, value) = analysis.moves.iter().find(|(legal, _)| *legal == line[0]).expect("a line begins with a move");
        let points: Vec<String> = line.iter().map(|&played| Point::of(played).to_string()).collect();
        format!("MESSAGE ({}) {value} | depth {} | {}", rank + 1, analysis.depth, points.join(" "))
    };
    analysis.lines.iter().enumerate().map(row).collect::<Vec<_>>().join("\n")
}
