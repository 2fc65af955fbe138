//! The games of a match as CSV.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use inarow_core::error::Result;
use inarow_core::rules::Side;
use serde::Serialize;

use super::outputs::file_error;
use super::played::Winner;
use super::{Played, Reason};

/// The header row.
pub(super) const SIGNATURE: &str =
    "index,pair,x,o,winner,reason,plies,opening,x_ms,o_ms,x_nodes,o_nodes,start,moves,detail\n";

#[derive(Serialize)]
struct Row<'a> {
    index: u64,
    pair: u64,
    players: [String; 2],
    winner: Winner,
    reason: Reason,
    plies: usize,
    opening: usize,
    ms: [String; 2],
    nodes: [Option<u64>; 2],
    start: &'a str,
    moves: String,
    detail: String,
}

pub(super) struct Spreadsheet {
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl Spreadsheet {
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).and_then(|mut file| file.write_all(SIGNATURE.as_bytes()).map(|()| file));
        let file = file.map_err(|error| file_error(path, error))?;
        Ok(Self { path: path.into(), writer: csv::WriterBuilder::new().has_headers(false).from_writer(file) })
    }

    pub fn add(&mut self, game: &Played) -> Result<()> {
        let costs = |side: Side| game.costs().filter(move |cost| cost.side == side);
        let row = Row {
            index: game.index,
            pair: game.pair,
            players: [as_text(&game.x), as_text(&game.o)],
            winner: game.winner,
            reason: game.reason,
            plies: game.moves.len(),
            opening: game.opening,
            ms: Side::BOTH.map(|side| format!("{:.3}", costs(side).fold(0.0, |sum, cost| sum + cost.ms))),
            nodes: Side::BOTH.map(|side| costs(side).filter_map(|cost| cost.nodes).reduce(u64::saturating_add)),
            start: &game.start,
            moves: game.moves.join(" "),
            detail: as_text(&game.detail),
        };
        self.writer.serialize(row).map_err(|error| file_error(&self.path, error))
    }

    pub fn finish(mut self) -> Result<()> {
        self.writer.flush().map_err(|error| file_error(&self.path, error))
    }
}

/// Keeps a spreadsheet from taking text for a formula.
pub(super) fn as_text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}
