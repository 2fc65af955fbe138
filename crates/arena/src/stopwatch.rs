//! Time as a player is charged for it: without the time in which this process did not run.
//!
//! After Ctrl-Z, or on a machine that has stalled, an answer that came in time is read late. Neither can be seen coming,
//! so a thread takes a pulse while any stopwatch runs, and a gap between two beats is not counted.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use inarow_platform::Clock;

use crate::workers::locked;

const BEAT: Duration = Duration::from_millis(10);
/// A longer gap counts as this long. It is half the usual margin.
const LONGEST_GAP: Duration = Duration::from_millis(50);
/// The thread stays for this many beats with no stopwatch, so that quick moves do not each start one.
const IDLE_BEATS: u32 = 10;

static PULSE: Mutex<Pulse> = Mutex::new(Pulse::NEW);

struct Pulse {
    last_beat: Option<Instant>,
    /// The sum of the gaps, as they are counted.
    counted: Duration,
    stopwatches: usize,
    /// The process whose thread takes the pulse. A forked child has the figure, but not the thread.
    taken_by: Option<u32>,
}

impl Pulse {
    const NEW: Self = Self { last_beat: None, counted: Duration::ZERO, stopwatches: 0, taken_by: None };

    fn beat(&mut self, now: Instant) -> Duration {
        let gap = now - self.last_beat.replace(now).unwrap_or(now);
        self.counted += if self.taken_by.is_some() { gap.min(LONGEST_GAP) } else { gap };
        self.counted
    }
}

fn take_pulse() {
    let mut idle_beats = 0;
    loop {
        thread::sleep(BEAT);
        let mut pulse = locked(&PULSE);
        pulse.beat(Instant::now());
        idle_beats = if pulse.stopwatches == 0 { idle_beats + 1 } else { 0 };
        if idle_beats == IDLE_BEATS {
            pulse.taken_by = None;
            return;
        }
    }
}

/// Measures from its start.
#[derive(Debug)]
pub struct Stopwatch {
    started: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        let process = Some(std::process::id());
        let mut pulse = locked(&PULSE);
        let started = pulse.beat(Instant::now());
        pulse.stopwatches += 1;
        if pulse.taken_by != process {
            pulse.taken_by = thread::Builder::new().spawn(take_pulse).ok().and(process);
        }
        Self { started }
    }

    pub fn elapsed(&self) -> Duration {
        locked(&PULSE).beat(Instant::now()) - self.started
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        locked(&PULSE).stopwatches -= 1;
    }
}

impl Clock for Stopwatch {
    fn now(&self) -> Duration {
        self.elapsed()
    }
}
