//! Ctrl-C, and leaving no process behind.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use inarow::Stop;

/// What a shell reports for a program that Ctrl-C ended.
const STATUS: u8 = 130;

pub static SIGNAL: LazyLock<Stop> = LazyLock::new(Stop::new);
/// Set as the signal arrives. The thread that answers it may be kept waiting on a busy machine.
static HAS_ARRIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static MUST_WIND_UP: AtomicBool = AtomicBool::new(false);
#[cfg(target_os = "linux")]
static DESCENDANTS: std::sync::OnceLock<inarow_arena::Descendants> = std::sync::OnceLock::new();

/// Runs a command. Ctrl-C ends it on the spot, until it calls [`wind_up_from_now`].
pub fn run(command: impl FnOnce() -> Result<ExitCode>) -> Result<ExitCode> {
    #[cfg(target_os = "linux")]
    DESCENDANTS.get_or_init(inarow_arena::Descendants::adopt);
    let mut is_first = true;
    ctrlc::set_handler(move || {
        let can_wait = std::mem::take(&mut is_first) && MUST_WIND_UP.load(Ordering::SeqCst);
        SIGNAL.request();
        if !can_wait {
            writeln!(io::stderr(), "Interrupted.").ok();
            end_descendants();
            std::process::exit(STATUS.into());
        }
    })?;
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP] {
        signal_hook::flag::register(signal, HAS_ARRIVED.clone())?;
    }
    let status = command();
    end_descendants();
    status
}

/// Ends what a player left running outside its process group. Only Linux can find that.
pub fn end_descendants() {
    #[cfg(target_os = "linux")]
    if let Some(descendants) = DESCENDANTS.get() {
        descendants.end();
    }
}

/// There is work to save from now on, so a first Ctrl-C only gives the signal.
pub fn wind_up_from_now() {
    MUST_WIND_UP.store(true, Ordering::SeqCst);
}

pub fn until_signalled() -> ControlFlow<()> {
    if HAS_ARRIVED.load(Ordering::SeqCst) {
        SIGNAL.request();
    }
    if SIGNAL.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// The status to exit with, after a word on standard error if the work was cut short.
pub fn exit_status(advice: &str) -> ExitCode {
    if !SIGNAL.is_requested() {
        return ExitCode::SUCCESS;
    }
    writeln!(io::stderr(), "Interrupted. {advice}").ok();
    ExitCode::from(STATUS)
}
