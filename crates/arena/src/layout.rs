//! Tables and figures, laid out once for the terminal and the report.

use std::fmt;

use inarow_core::rules::{Game, Record};
use serde_json::{Value, json};

/// Text from outside, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, "\u{fffd}")
}

/// Rows of text under a header. The first column is a label, and the others are figures.
pub(crate) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self { header: header.iter().map(ToString::to_string).collect(), rows: rows.into_iter().collect() }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = || std::iter::once(&self.header).chain(&self.rows);
        let width = |column: usize| lines().map(|row| printable(&row[column]).chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.header.len()).map(width).collect();
        for row in lines() {
            write!(f, "{:1$}", printable(&row[0]), widths[0])?;
            for (column, cell) in row.iter().enumerate().skip(1) {
                write!(f, "   {:>1$}", printable(cell), widths[column])?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// The command that opens a game or a position with `verb`.
pub(crate) fn analysis_command(verb: &str, record: &Record) -> String {
    let game = record.game();
    let flag = if game == Game::default() { String::new() } else { format!(" --game {game}") };
    format!("inarow {verb}{flag} \"{record}\"")
}

/// The command that asks a player for its move in a position.
pub(crate) fn question_command(record: &Record, player: &str, depth: Option<u32>) -> String {
    player_command("analyze", record, player, depth)
}

/// The command that gives a position to a player with `verb`.
pub(crate) fn player_command(verb: &str, record: &Record, player: &str, depth: Option<u32>) -> String {
    let player = printable(&shlex::try_quote(player).unwrap_or_default());
    let depth = depth.map_or(String::new(), |depth| format!(" --depth {depth}"));
    format!("{}{depth} --player {player}", analysis_command(verb, record))
}

/// A figure, or a dash where there is none.
pub(crate) fn or_dash<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map_or_else(|| "-".into(), show)
}

/// A player's value as JSON, which has no infinity. A whole number is written as one.
pub fn json_number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 2e18 {
        json!(value as i64)
    } else {
        json!(value.clamp(f64::MIN, f64::MAX))
    }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub(crate) fn milliseconds(ms: f64) -> String {
    match ms {
        ..0.001 => "<1 µs".into(),
        ..1.0 => format!("{:.0} µs", ms * 1000.0),
        ..1000.0 => format!("{ms:.1} ms"),
        _ => format!("{:.2} s", ms / 1000.0),
    }
}

/// A count with its thousands marked.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
