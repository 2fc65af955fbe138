//! Our engine as a guest in other programs: its side of UGI and of the Gomocup protocol.
#![forbid(unsafe_code)]

pub mod gomocup;
pub mod ugi;

use std::fmt::Display;
use std::io::{self, Write};

/// Searches recurse once for each ply of a game.
const SEARCH_STACK_BYTES: usize = 16 << 20;

/// In one write, so that a host never reads half a line.
fn write_line(output: &mut impl Write, line: impl Display) -> io::Result<()> {
    output.write_all(format!("{line}\n").as_bytes())?;
    output.flush()
}
