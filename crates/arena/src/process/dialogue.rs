//! A child process that is talked to in lines, and cannot block us.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use inarow_core::text::{LineTooLong, Lines};
use inarow_platform::Stop;
use inarow_platform::files::decode;

use super::{Launch, Supervised};
use crate::stopwatch::Stopwatch;
use crate::workers::locked;

/// The most that a bot may print in answer to one command.
pub const MOST_OUTPUT_BYTES: usize = 1 << 20;
const STDERR_TAIL_BYTES: usize = 2000;
/// How many lines are read ahead of the one that is wanted.
const LINES_AHEAD: usize = 32;
const POLL: Duration = Duration::from_millis(20);
/// How long a process has to end by itself, and its pipes to drain.
const GRACE: Duration = Duration::from_millis(500);

/// Why no line came.
pub enum Silence {
    /// With no status if it has only closed its output.
    Ended(Option<ExitStatus>),
    Flood,
    Late,
}

pub struct Dialogue {
    process: Supervised,
    input: Option<Sender<String>>,
    output: Receiver<Result<String, LineTooLong>>,
    bytes_since_command: usize,
    stderr_tail: Arc<Mutex<VecDeque<u8>>>,
    stderr_reader: JoinHandle<()>,
}

impl Dialogue {
    pub fn start(launch: &Launch) -> io::Result<Self> {
        let mut process = launch.spawn()?;
        let mut stdin = process.child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stdout = process.child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = process.child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;

        // Each pipe has a thread, since a bot may stop reading or writing any of them.
        let (input, commands) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        let (line_sender, output) = mpsc::sync_channel(LINES_AHEAD);
        let lines = Lines::new(stdout, MOST_OUTPUT_BYTES);
        thread::Builder::new()
            .spawn(move || lines.map_while(Result::ok).try_for_each(|line| line_sender.send(line)))?;
        let stderr_tail = Arc::default();
        let tail = Arc::clone(&stderr_tail);
        let stderr_reader = thread::Builder::new().spawn(move || keep_tail(stderr, &tail))?;
        Ok(Self { process, input: Some(input), output, bytes_since_command: 0, stderr_tail, stderr_reader })
    }

    /// Queues a command. A process that no longer reads shows itself when its answer is due.
    pub fn send(&mut self, line: &str) {
        self.bytes_since_command = 0;
        if let Some(input) = &self.input {
            input.send(format!("{line}\n")).ok();
        }
    }

    /// Counts the output afresh, so that only a single line can be a flood.
    pub fn forgive_output(&mut self) {
        self.bytes_since_command = 0;
    }

    /// The next line, if it comes before the stopwatch shows `patience`.
    pub fn read_line(&mut self, stopwatch: &Stopwatch, patience: Duration, stop: &Stop) -> Result<String, Silence> {
        let mut has_exited = false;
        loop {
            if self.bytes_since_command > MOST_OUTPUT_BYTES {
                return Err(Silence::Flood);
            }
            let elapsed = stopwatch.elapsed();
            // A program that never stops printing is late all the same, once what it printed in time has been read.
            if elapsed > patience + GRACE || stop.is_requested() {
                return Err(Silence::Late);
            }
            let left = patience.saturating_sub(elapsed);
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(Ok(line)) => {
                    self.bytes_since_command += line.len() + 1;
                    return Ok(line.trim().to_owned());
                }
                Ok(Err(_too_long)) => return Err(Silence::Flood),
                Err(RecvTimeoutError::Disconnected) => return Err(self.ending()),
                Err(RecvTimeoutError::Timeout) if has_exited => return Err(self.ending()),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Err(Silence::Late),
                // Its own children may hold the pipe open after it has gone.
                Err(RecvTimeoutError::Timeout) => has_exited = self.process.has_exited(),
            }
        }
    }

    fn ending(&mut self) -> Silence {
        wait_briefly(|| self.process.has_exited());
        Silence::Ended(self.process.child.try_wait().unwrap_or_default())
    }

    /// Ends the process at once, and returns the end of its standard error.
    pub fn kill(mut self) -> String {
        self.process.end();
        wait_briefly(|| self.stderr_reader.is_finished());
        let mut tail = locked(&self.stderr_tail);
        let was_cut = tail.len() == STDERR_TAIL_BYTES;
        let text = decode(tail.make_contiguous());
        match text.trim_end().split_once('\n') {
            Some((_, whole_lines)) if was_cut => whole_lines.to_owned(),
            _ => text.trim_end().to_owned(),
        }
    }
}

impl Drop for Dialogue {
    /// Closes the process's input, and gives it a moment to end by itself.
    fn drop(&mut self) {
        self.input = None;
        wait_briefly(|| self.process.has_exited());
    }
}

fn wait_briefly(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Reads a pipe until it closes, and keeps only the end.
fn keep_tail(mut pipe: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 8192];
    loop {
        match pipe.read(&mut buffer) {
            Ok(length @ 1..) => {
                let mut tail = locked(tail);
                tail.extend(&buffer[..length]);
                let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
                tail.drain(..excess);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
