//! `n_en_raya`: stands in for the course's program, so that its users' commands and scripts work unchanged.

mod console;
mod flags;
mod gui;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use flags::{Flags, HELP};
use inarow::{Position, Record};
use inarow_platform::files::read_board_file;

const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    let (error, status) = match Flags::parse(arguments).map(|flags| run(&flags)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (error, ExitCode::FAILURE),
        Err(error) => (error, ExitCode::from(BAD_USAGE)),
    };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    status
}

fn run(flags: &Flags) -> Result<()> {
    if flags.help {
        return Ok(writeln!(io::stdout(), "{HELP}")?);
    }
    flags.warnings.iter().try_for_each(|warning| writeln!(io::stderr(), "warning: {warning}"))?;
    let start = match &flags.file {
        Some(path) => read_board_file(path)?,
        None => Position::new(flags.game()?),
    };
    if flags.agents.iter().any(|agent| agent.is_stand_in()) {
        writeln!(io::stderr(), "note: these ninjas are local stand-ins; the course's own run on its server")?;
    }
    if flags.console { console::play(flags, Record::new(start)) } else { gui::play(flags, &start) }
}
