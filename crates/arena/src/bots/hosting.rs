//! The conditions on which another program is run.

use std::fmt::Display;
use std::path::PathBuf;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::language::{Language, Phrase};
use inarow_platform::Stop;

use crate::players::{Forfeit, Reason, Terms};
use crate::process::{Launch, split_command};

/// What a process of a roster's player may take beside its tables, unless the terms say.
const ROSTER_MEMORY_MIB: usize = 4096;
/// The largest file that it may write, so that a log in an endless loop does not fill the disk.
const ROSTER_FILE_MIB: usize = 1024;
/// A compiler's first errors are the ones that matter.
const COMPILER_LINES_KEPT: usize = 20;

/// An outside player that is named correctly, but is missing or does not compile. This is its author's fault alone.
#[derive(Clone, Debug)]
pub struct CannotStart(pub Forfeit);

impl CannotStart {
    pub fn new(detail: impl Display) -> Self {
        Self(Forfeit::new(Reason::Crash, detail))
    }

    /// The fault with the compiler's first errors, for a report.
    pub fn abridged(&self) -> Forfeit {
        let Self(forfeit) = self;
        // Headers that include each other put hundreds of these before the error.
        let is_include_chain =
            |line: &str| line.starts_with("In file included from") || line.trim().starts_with("from ");
        let lines = forfeit.stderr.lines().filter(|line| !is_include_chain(line));
        let lines: Vec<&str> = lines.take(COMPILER_LINES_KEPT).collect();
        let detail = match forfeit.stderr.lines().find(|line| line.contains("error")) {
            Some(first_error) => format!("{}: {first_error}", forfeit.detail),
            None => forfeit.detail.clone(),
        };
        Forfeit { reason: forfeit.reason, detail, stderr: lines.join("\n") }
    }
}

impl Phrase for CannotStart {
    fn worded(&self, _: Language) -> String {
        format!("{}\n{}", self.0.detail, self.0.stderr).trim_end().into()
    }
}

/// What this system cannot hold a roster's players to, if anything.
pub fn confinement_gap() -> Option<&'static str> {
    #[cfg(target_os = "linux")]
    return (!crate::process::keeper::can_confine()).then_some(
        "this kernel cannot keep the roster's players from changing your files: that takes Linux 6.2 with Landlock",
    );
    #[cfg(not(target_os = "linux"))]
    Some("only Linux can keep the roster's players from changing your files, or cap their memory")
}

/// The launch of a command as typed. It is split into words as a shell would, but no shell reads it.
pub fn launch_of(command: &str) -> Result<Launch> {
    match split_command(command) {
        None => Err(Error::new(format!("the command {} has an unclosed quote", quoted(command)))),
        Some(words) if words.is_empty() => {
            Err(Error::new("a command must follow the colon, as in \"ugi:python3 bot.py\""))
        }
        Some(words) => Ok(Launch::new(words)),
    }
}

#[derive(Clone, Copy)]
pub struct Hosting<'a> {
    pub terms: &'a Terms,
    /// Ends a compilation.
    pub stop: &'a Stop,
    /// Whether the player is from a roster, and so is confined.
    pub is_on_roster: bool,
    /// The files of the match.
    pub outputs: &'a [PathBuf],
}

impl<'a> Hosting<'a> {
    /// For a player that the user named, and so trusts.
    pub fn trusted(terms: &'a Terms, stop: &'a Stop) -> Self {
        Self { terms, stop, is_on_roster: false, outputs: &[] }
    }

    /// Checks that the program is there, and adds the caps and the confinement.
    pub fn admit(&self, mut launch: Launch) -> Result<Launch> {
        if !launch.is_runnable() {
            let program = launch.program();
            let cause = match (program.is_file(), launch.has_bare_name()) {
                (true, true) => "put ./ or its interpreter before it",
                (true, false) => "it is not executable",
                (false, _) => "there is no such program",
            };
            return Err(CannotStart::new(format!("cannot start the bot {program:?}: {cause}")).into());
        }
        launch.caps.memory_mib = self.terms.memory;
        if self.is_on_roster && cfg!(target_os = "linux") {
            launch.caps.memory_mib.get_or_insert(ROSTER_MEMORY_MIB + self.terms.hash.unwrap_or(0));
            launch.caps.file_mib = Some(ROSTER_FILE_MIB);
            #[cfg(target_os = "linux")]
            {
                let folder = crate::process::OwnFolder::new(&launch.working_folder, &launch.words, self.outputs);
                let folder = folder.map_err(|error| Error::new(format!("cannot make its own folder: {error}")))?;
                launch.own_folder = Some(folder.into());
            }
        }
        Ok(launch)
    }
}
