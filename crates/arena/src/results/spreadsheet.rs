//! The games of a match as CSV.

use std::io::Write;
use std::path::{Path, PathBuf};

use inarow_core::error::Result;
use inarow_core::rules::Side;
use inarow_platform::output::file_error;
use serde::Serialize;

use crate::files::{ResultFiles, Spool, as_text};
use crate::matches::{Played, Winner};
use crate::players::Reason;

const HEADER: &str = "index,pair,x,o,winner,reason,plies,opening,x_ms,o_ms,x_nodes,o_nodes,start,moves,detail\n";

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

pub(crate) struct Spreadsheet {
    path: PathBuf,
    writer: csv::Writer<Spool>,
}

impl Spreadsheet {
    pub fn begin(path: &Path) -> Result<Self> {
        let mut spool = ResultFiles::new_spool()?;
        spool.write_all(HEADER.as_bytes()).map_err(|error| file_error(path, error))?;
        Ok(Self { path: path.into(), writer: csv::WriterBuilder::new().has_headers(false).from_writer(spool) })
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

    pub fn finish(self, files: &mut ResultFiles) -> Result<()> {
        files.add_spool(&self.path, self.writer.into_inner().map_err(|failure| failure.into_error()))
    }
}
