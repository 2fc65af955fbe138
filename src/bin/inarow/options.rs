//! The flags that commands share.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use clap::builder::TypedValueParser;
use clap::{Args, value_parser};
use inarow::{Game, Limits, Record, Settings};
use inarow_core::formats::{FirstColumn, Remark, Salvaged, Transcript, Wanted, salvage};
use inarow_engine::search::MAX_DEPTH;
use inarow_platform::files::read_argument;
use inarow_platform::{MAX_HASH_MIB, MAX_THREADS, fresh_seed, parse_count, parse_duration};

pub const POSITION_HELP: &str = "A move list (4453, \"f1 g1\"), startpos, a position string, a link with ?pos=, a picture of the board, or the path of \
     a file: any of those, a board file, SGF, RenLib, .psq, .sav, RIF XML, PlayOK, Kaggle JSON or a match file";

#[derive(Args, Clone, Copy)]
pub struct GameFlag {
    /// connect4, trinity, tictactoe, gomoku, gomoku-exact, renju, drop:COLSxROWS:K or free:COLSxROWS:K [default: connect4]
    #[arg(short, long, value_name = "NAME")]
    pub game: Option<Game>,
}

impl GameFlag {
    pub fn game(self) -> Game {
        self.game.unwrap_or_default()
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct ColumnsFlag {
    /// Whether move lists count columns from 0 or from 1. Results are printed from 1 [default: 1]
    #[arg(long, value_name = "0|1", value_parser = value_parser!(u8).try_map(FirstColumn::try_from))]
    pub columns_from: Option<FirstColumn>,
}

/// How to read a POSITION argument.
#[derive(Args, Clone, Copy)]
pub struct PositionFlags {
    #[command(flatten)]
    pub flag: GameFlag,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub number: Option<u32>,
    #[command(flatten)]
    pub columns: ColumnsFlag,
}

impl PositionFlags {
    pub fn wanted(self) -> Wanted {
        Wanted {
            game: self.flag.game,
            current: None,
            number: self.number.map(|number| number as usize),
            columns_from: self.columns.columns_from,
        }
    }

    /// A file or a link says for itself what the game is, unless `--game` does.
    pub fn record(self, position: Option<&str>) -> Result<Record> {
        self.record_in(Game::default(), position)
    }

    /// Like [`record`](Self::record), with the game to assume where nothing names one.
    pub fn record_in(self, usual: Game, position: Option<&str>) -> Result<Record> {
        Ok(self.transcript_in(usual, position)?.main_line())
    }

    /// The same with all that its source says. Of a damaged record it is the sound part, with a note.
    pub fn transcript_in(self, usual: Game, position: Option<&str>) -> Result<Transcript> {
        let current = (usual != Game::default()).then_some(usual);
        let read = salvage(read_argument(position.unwrap_or("startpos"), Wanted { current, ..self.wanted() }))?;
        tell_of(&read)?;
        Ok(read.transcript)
    }
}

/// Says on standard error what was left out of a record, or guessed.
pub fn tell_of(read: &Salvaged) -> io::Result<()> {
    if let Some(damage) = &read.damage {
        writeln!(io::stderr(), "note: {damage}")?;
    }
    for remark in &read.transcript.remarks {
        let is_choice = matches!(remark, Remark::FirstOfSeveral | Remark::LinesJoined { .. });
        let advice = if is_choice { " (--number N picks one)" } else { "" };
        writeln!(io::stderr(), "note: {remark}{advice}")?;
    }
    Ok(())
}

#[derive(Args, Clone, Copy)]
pub struct LimitFlags {
    /// Look at most this many plies ahead
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    pub depth: Option<u32>,
    /// The time for each move or position, such as 250ms or 1.5s
    #[arg(short, long, value_parser = parse_duration)]
    pub time: Option<Duration>,
    /// The nodes for each move or position, such as 50000 or 2M
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub nodes: Option<u64>,
}

impl LimitFlags {
    pub fn limits(self) -> Limits {
        let mut limits = Limits::default();
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(time) = self.time {
            limits = limits.time(time);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        limits
    }
}

#[derive(Args, Clone, Copy)]
pub struct ResourceFlags {
    /// Search threads [default: 1; solve uses every core for a drop game or a stream]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    pub threads: Option<u16>,
    /// Table memory in MiB
    #[arg(long, value_name = "MIB", default_value_t = 64, value_parser = value_parser!(u32).range(1..=MAX_HASH_MIB as i64))]
    pub hash: u32,
}

impl ResourceFlags {
    pub fn settings(self) -> Settings {
        Settings::default().threads(self.threads.map_or(1, usize::from)).hash_mib(self.hash as usize)
    }
}

#[derive(Args, Clone, Copy)]
pub struct SeedFlag {
    /// Makes random choices repeatable [default: a new one each run]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedFlag {
    pub fn seed(self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }
}
