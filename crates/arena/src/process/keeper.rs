//! The keeper: a copy of our program that stands between a match and one process of a roster's player.
//!
//! It confines the player with Landlock, and once the player or the match has ended, it ends all that the player started.
//! As a process of its own it can tell whose an orphan is, and it is still there if the match is killed.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use landlock::{
    ABI, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, getppid, kill_process_group, waitid};

use super::Descendants;

/// The hidden command that the program must hand to [`run`].
pub const COMMAND: &str = "keep-player";
/// The first version of Landlock that covers every change to what a file holds. It came with Linux 6.2.
const NEEDED: ABI = ABI::V3;
/// What honest programs open for writing, though it holds nobody's files. Each is the start of a name in `/dev`.
const DEVICES: [&str; 9] = ["null", "zero", "full", "random", "urandom", "shm", "dri", "kfd", "nvidia"];
const HOST_POLL: Duration = Duration::from_millis(100);

/// Whether this kernel can keep a player from changing any file outside its folder.
pub fn can_confine() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.handle_access(AccessFs::from_write(NEEDED)).and_then(Ruleset::create).is_ok()
}

/// The command that starts a keeper, to which the player's command is added.
pub(super) fn command(writable: &[PathBuf]) -> Command {
    // This names the running program even after an upgrade has replaced its file.
    let mut command = Command::new("/proc/self/exe");
    command.arg0("inarow").arg(COMMAND).arg("--host").arg(process::id().to_string());
    for path in writable {
        command.arg("--writable").arg(path);
    }
    command.arg("--").process_group(0);
    command
}

/// The devices that a player may write to, but for any that holds one of the teacher's paths.
pub(super) fn devices_apart_from(protected: &[PathBuf]) -> Vec<PathBuf> {
    let is_harmless = |device: &Path| {
        let name = device.file_name().unwrap_or_default().to_string_lossy();
        DEVICES.iter().any(|known| name.starts_with(known)) && !protected.iter().any(|path| path.starts_with(device))
    };
    let entries = fs::read_dir("/dev").into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|device| is_harmless(device)).collect()
}

/// Runs a player until it ends, `host` ends, or we are signalled. Then this process ends as the player did.
pub fn run(host: u32, writable: &[PathBuf], program: &OsString, arguments: &[OsString]) -> io::Result<Infallible> {
    let descendants = Descendants::adopt();
    let (on_signal, end) = mpsc::channel();
    let on_exit = on_signal.clone();
    ctrlc::set_handler(move || on_signal.send(()).unwrap_or_default()).map_err(io::Error::other)?;

    let mut command = Command::new(program);
    command.args(arguments).process_group(0);
    let mut player = spawn_confined(command, writable)?;
    let player_id = Pid::from_child(&player);
    // The host must see at once when the player closes its output.
    rustix::stdio::dup2_stdout(File::options().write(true).open("/dev/null")?)?;
    thread::spawn(move || {
        // It is not reaped yet, so its group's number stays its own.
        let has_ended = || waitid(WaitId::Pid(player_id), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        rustix::io::retry_on_intr(has_ended).ok();
        on_exit.send(()).ok();
    });

    let host = Pid::from_raw(host.cast_signed());
    while getppid() == host && end.recv_timeout(HOST_POLL) == Err(RecvTimeoutError::Timeout) {}
    kill_process_group(player_id, Signal::KILL).ok();
    player.kill().ok();
    let status = player.wait();
    descendants.end();
    Err(exit_like(status?))
}

/// Landlock binds a thread and all that it starts. The keeper's other threads stay out of the player's reach.
fn spawn_confined(mut command: Command, writable: &[PathBuf]) -> io::Result<Child> {
    let writable = writable.to_vec();
    let spawn = move || {
        confine_this_thread(&writable).map_err(io::Error::other)?;
        command.spawn()
    };
    thread::spawn(spawn).join().map_err(|_| io::Error::other("the player could not be confined"))?
}

/// On an older kernel this does what it can, and [`can_confine`] has let the user know.
fn confine_this_thread(writable: &[PathBuf]) -> Result<(), RulesetError> {
    let writing = AccessFs::from_write(NEEDED);
    let ruleset = Ruleset::default().handle_access(writing)?.scope(Scope::Signal)?.create()?;
    ruleset.add_rules(path_beneath_rules(writable, writing))?.restrict_self()?;
    Ok(())
}

/// Returns only if it fails.
fn exit_like(status: ExitStatus) -> io::Error {
    match status.signal() {
        // A fresh program has none of our handlers, so the signal does to it what it did to the player.
        Some(signal) => Command::new("/bin/sh").arg("-c").arg(format!("ulimit -c 0; kill -{signal} $$")).exec(),
        None => process::exit(status.code().unwrap_or(1)),
    }
}
