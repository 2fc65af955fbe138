//! Tells whether a student's code is still the code that played, so that a resumed match does not mix the two.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Kind;
use crate::bots::Checkout;
use crate::digest::Digest;
use crate::process::Launch;

/// An argument with one of these endings is code. Any other may be a log, which changes by itself.
const SCRIPT_EXTENSIONS: [&str; 12] = ["py", "sh", "js", "mjs", "cjs", "ts", "jar", "java", "rb", "pl", "lua", "jl"];
/// A larger file is a compiled program, which its start and its length tell apart.
const MOST_BYTES_READ: u64 = 4 << 20;
/// The fingerprint of code that is not there.
const MISSING: &str = "missing";

/// The fingerprint of each `course:` agent and each program of a roster, in the order of the players.
#[derive(Clone, Debug, Default)]
pub struct Fingerprints(Vec<Option<String>>);

impl Fingerprints {
    /// The last `on_roster` of the players came from a roster.
    pub fn take(players: &[String], on_roster: usize) -> Self {
        let fingerprint = |(index, typed): (usize, &String)| {
            let digest = match Kind::of(typed).ok()? {
                Kind::Course(spec) => Checkout::read(&spec.folder).ok().map(|checkout| checkout.digest()),
                kind if index + on_roster >= players.len() => digest_of(&code_in(kind.command()?)),
                _ => return None,
            };
            Some(digest.map_or(MISSING.into(), Digest::hex))
        };
        Self(players.iter().enumerate().map(fingerprint).collect())
    }

    /// Those of some of the players, as they are stored with their results: nothing at all if none has one.
    pub fn of(&self, players: impl IntoIterator<Item = usize>) -> Vec<Option<String>> {
        let fingerprints: Vec<_> = players.into_iter().map(|player| self.0[player].clone()).collect();
        if fingerprints.iter().all(Option::is_none) { Vec::new() } else { fingerprints }
    }

    /// Which of some players had other code when these fingerprints were `stored`.
    pub fn changed(&self, players: impl IntoIterator<Item = usize>, stored: &[Option<String>]) -> Vec<usize> {
        let has_changed = |&(player, stored): &(usize, &Option<String>)| match (stored, &self.0[player]) {
            (Some(before), Some(now)) => before != now,
            _ => false,
        };
        players.into_iter().zip(stored).filter(has_changed).map(|(player, _)| player).collect()
    }

    pub fn is_missing(&self, player: usize) -> bool {
        self.0[player].as_deref() == Some(MISSING)
    }
}

/// The files that hold a player's code, as far as its text shows them.
pub fn source_files(typed: &str) -> Vec<PathBuf> {
    match Kind::of(typed) {
        Ok(Kind::Course(spec)) => Checkout::read(&spec.folder).map_or(Vec::new(), |found| found.files().collect()),
        Ok(kind) => kind.command().map_or(Vec::new(), code_in),
        Err(_) => Vec::new(),
    }
}

fn code_in(command: &Launch) -> Vec<PathBuf> {
    let is_script = |word: &&Path| {
        word.extension().is_some_and(|found| SCRIPT_EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
    };
    let program = (!command.has_bare_name()).then(|| command.program());
    let scripts = command.words[1..].iter().map(Path::new).filter(is_script);
    program.into_iter().chain(scripts).filter(|path| path.is_file()).map(PathBuf::from).collect()
}

fn digest_of(files: &[PathBuf]) -> Option<Digest> {
    let add = |digest: Digest, path: &PathBuf| -> io::Result<Digest> {
        let file = File::open(path)?;
        digest.with(file.metadata()?.len().to_le_bytes()).with_stream(file.take(MOST_BYTES_READ))
    };
    if files.is_empty() { None } else { files.iter().try_fold(Digest::default(), add).ok() }
}
