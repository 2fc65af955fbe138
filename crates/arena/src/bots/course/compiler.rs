//! One run of the C++ compiler, within a deadline and caps, since a student's sources can keep it busy for ever.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::thread;
use std::time::Duration;

use inarow_core::error::{Error, Result};
use inarow_platform::Stop;
use inarow_platform::files::decode;

use crate::process::{Caps, Launch, split_command};
use crate::stopwatch::Stopwatch;

/// Warnings are off, so that all that it prints is errors.
const FLAGS: [&str; 7] =
    ["-std=gnu++17", "-O3", "-DNDEBUG", "-pthread", "-fno-access-control", "-w", "-fmax-errors=20"];
/// An agent takes a few seconds. The cap on the processor is the one that counts, since a busy machine does not move it.
const CAPS: Caps = Caps { memory_mib: Some(2048), file_mib: Some(1024), processor_seconds: Some(30) };
const DEADLINE: Duration = Duration::from_secs(90);
const MOST_ERROR_BYTES: u64 = 64 << 10;
const POLL: Duration = Duration::from_millis(10);

/// How a run ended that gave no program.
pub(super) enum Failure {
    /// With what the compiler printed.
    Errors(String),
    TooSlow(Duration),
}

pub(super) struct Compiler {
    /// The command, with our flags.
    pub words: Vec<String>,
    deadline: Duration,
}

impl Compiler {
    /// The one in `CXX`, or else `c++`.
    pub fn of_environment() -> Self {
        let named = std::env::var("CXX").ok().and_then(|command| split_command(&command));
        let mut words = named.filter(|words| !words.is_empty()).unwrap_or_else(|| vec!["c++".into()]);
        words.extend(FLAGS.map(String::from));
        Self { words, deadline: DEADLINE }
    }

    /// Compiles in `folder`, with temporary files in `scratch`. An error is no fault of the sources.
    pub fn run(&self, arguments: &[OsString], folder: &Path, scratch: &Path, stop: &Stop) -> Result<Option<Failure>> {
        let words = self.words.iter().map(OsString::from).chain(arguments.iter().cloned());
        let launch = Launch {
            working_folder: folder.into(),
            temporary_folder: Some(scratch.into()),
            caps: CAPS,
            ..Launch::new(words)
        };
        if !launch.is_runnable() {
            return Err(self.cannot_run("there is no such program"));
        }
        let mut process = launch.spawn().map_err(|error| self.cannot_run(error))?;
        process.child.stdin = None;
        let mut stdout = process.child.stdout.take().expect("it is piped");
        let stderr = process.child.stderr.take().expect("it is piped");
        thread::spawn(move || io::copy(&mut stdout, &mut io::sink()));
        let reader = thread::spawn(move || {
            let mut errors = Vec::new();
            stderr.take(MOST_ERROR_BYTES).read_to_end(&mut errors).ok();
            errors
        });

        let stopwatch = Stopwatch::start();
        let wait_until = |is_done: &mut dyn FnMut() -> bool| {
            while !is_done() && !stop.is_requested() && stopwatch.elapsed() < self.deadline {
                thread::sleep(POLL);
            }
        };
        wait_until(&mut || reader.is_finished() || process.has_exited());
        if process.has_exited() {
            // What it left running must not hold the pipe open.
            process.end();
            wait_until(&mut || reader.is_finished());
        }
        let errors = if reader.is_finished() { reader.join().unwrap_or_default() } else { Vec::new() };
        let is_flood = errors.len() as u64 == MOST_ERROR_BYTES;
        wait_until(&mut || is_flood || process.has_exited());
        if stop.is_requested() {
            return Err(Error::new("compiling was interrupted"));
        }
        Ok(match process.child.try_wait() {
            Ok(Some(status)) if status.success() => None,
            Ok(None) if !is_flood => Some(Failure::TooSlow(self.deadline)),
            _ => Some(Failure::Errors(decode(&errors).trim_end().into())),
        })
    }

    pub fn cannot_run(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("cannot run the C++ compiler {:?} (install one, or set CXX): {cause}", self.words[0]))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn failure_of(script: &str, deadline: Duration) -> Option<Failure> {
        let compiler = Compiler { words: ["sh", "-c", script].map(String::from).into(), deadline };
        let folder = tempfile::tempdir().unwrap();
        compiler.run(&[], folder.path(), folder.path(), &Stop::new()).unwrap()
    }

    #[test]
    fn a_compiler_that_never_ends_is_ended() {
        assert!(matches!(failure_of("sleep 600", Duration::from_millis(50)), Some(Failure::TooSlow(_))));
        let Some(Failure::Errors(errors)) = failure_of("trap '' PIPE; yes error >&2; sleep 600", DEADLINE) else {
            panic!("endless errors are errors")
        };
        assert!(errors.starts_with("error\n") && errors.len() as u64 <= MOST_ERROR_BYTES);
        assert!(failure_of("sleep 600 & echo done", DEADLINE).is_none());
    }
}
