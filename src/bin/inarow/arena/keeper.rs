//! The hidden command under which a roster's player runs. The arena's `keeper` module says why.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;

#[derive(Args)]
pub struct Keeper {
    #[arg(long)]
    host: u32,
    #[arg(long)]
    writable: Vec<PathBuf>,
    program: OsString,
    arguments: Vec<OsString>,
}

impl Keeper {
    pub fn run(self) -> Result<ExitCode> {
        let Err(error) = inarow_arena::keeper::run(self.host, &self.writable, &self.program, &self.arguments);
        Err(error).context("cannot run the player")
    }
}
