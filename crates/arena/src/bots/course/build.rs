//! Compiles a student's agent against our adapter, and keeps the program until a source changes.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, thread};

use etcetera::BaseStrategy;
use inarow_core::error::{Error, Result};
use inarow_platform::Stop;
use inarow_platform::output::file_error;

use super::checkout::{Checkout, FOLDERS};
use super::compiler::{Compiler, Failure};
use crate::bots::CannotStart;
use crate::digest::Digest;
use crate::stopwatch::Stopwatch;

const ADAPTER: &str = include_str!("adapter.cpp");
/// Any compiler that could build an agent builds this.
const PROBE: &str = "#include <iostream>\n#include <optional>\nint main() { std::cout << *std::optional<int>(0); }\n";

/// An honest agent may take as long to compile as this many probes.
const PROBES_AN_AGENT: u32 = 30;

/// The program for a checkout. Nothing is written in the checkout itself.
///
/// Only a fault of the student's is a [`CannotStart`]. A missing compiler or a full disk must not cost anybody marks.
pub(super) fn build(root: &Path, stop: &Stop) -> Result<PathBuf> {
    let in_checkout = |error: io::Error| CannotStart::new(format!("{}: {error}", root.display()));
    let checkout = Checkout::read(root).map_err(in_checkout)?;
    let units = checkout.units().map_err(in_checkout)?;
    let compiler = Compiler::of_environment();
    let key = compiler.words.iter().fold(checkout.digest().with(ADAPTER), Digest::with).hex();

    let cache = etcetera::choose_base_strategy().map_err(Error::new)?.cache_dir().join("inarow").join("course");
    let in_cache = |error: io::Error| file_error(&cache, error);
    let program = cache.join(format!("{key}{}", env::consts::EXE_SUFFIX));
    if program.is_file() {
        return Ok(program);
    }
    fs::create_dir_all(&cache).map_err(in_cache)?;
    let _lock = take_turn(&cache.join(format!("{key}.lock")), stop).map_err(in_cache)?;
    if program.is_file() {
        return Ok(program);
    }

    // The program takes its name only when it is whole.
    let scratch = tempfile::Builder::new().prefix("scratch-").tempdir_in(&cache).map_err(in_cache)?;
    let output = scratch.path().join("agent.exe");
    let compile_with = |name: &str, text: &str, others: Vec<OsString>, folder: &Path| {
        let source = scratch.path().join(name);
        fs::write(&source, text).map_err(in_cache)?;
        let arguments = [others, vec![source.into(), "-o".into(), output.clone().into()]].concat();
        compiler.run(&arguments, folder, scratch.path(), stop)
    };
    let includes = FOLDERS.map(|folder| OsString::from(format!("-I{folder}")));
    let students = includes.into_iter().chain(units.into_iter().map(OsString::from)).collect();
    let Some(failure) = compile_with("inarow-adapter.cpp", ADAPTER, students, root)? else {
        fs::rename(&output, &program).map_err(|error| compiler.cannot_run(format!("it made no program: {error}")))?;
        return Ok(program);
    };
    let stopwatch = Stopwatch::start();
    match compile_with("probe.cpp", PROBE, Vec::new(), scratch.path())? {
        None if matches!(failure, Failure::TooSlow(deadline) if stopwatch.elapsed() * PROBES_AN_AGENT > deadline) => {
            Err(Error::new("this machine is too busy to compile an agent in time: try again when it is less so"))
        }
        None => Err(blame(root, failure).into()),
        Some(Failure::Errors(errors)) => Err(compiler.cannot_run(format!("it fails on any C++17 program\n{errors}"))),
        Some(Failure::TooSlow(deadline)) => Err(compiler.cannot_run(format!("it builds nothing within {deadline:?}"))),
    }
}

/// Waits while another compiles the same sources. A file system that has no locks only costs double work.
fn take_turn(path: &Path, stop: &Stop) -> io::Result<File> {
    let lock = File::options().append(true).create(true).open(path)?;
    while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && !stop.is_requested() {
        thread::sleep(Duration::from_millis(20));
    }
    Ok(lock)
}

fn blame(root: &Path, failure: Failure) -> CannotStart {
    let mut fault = CannotStart::new(format!("the agent in {} does not compile", root.display()));
    match failure {
        Failure::Errors(errors) => fault.0.stderr = errors,
        Failure::TooSlow(deadline) => fault.0.detail += &format!(" within {deadline:?}"),
    }
    fault
}
