//! A child process that is talked to in lines, and can neither block us nor outlive us.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use inarow_platform::Stop;

use super::group::Group;

/// The most that a bot may print in answer to one command.
pub(super) const MOST_OUTPUT_BYTES: usize = 1 << 20;
const STDERR_TAIL_BYTES: usize = 2000;
const POLL: Duration = Duration::from_millis(20);
/// How long a process has to end by itself, and its pipes to drain.
const GRACE: Duration = Duration::from_millis(500);

/// Why no line came.
pub(super) enum Silence {
    Ended(String),
    Flood,
    Late,
}

pub(super) struct Process {
    child: Child,
    group: Group,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    /// Bytes received since the last command.
    received: usize,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    stderr_reader: JoinHandle<()>,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let group = Group::around(&mut command)?;
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), errors) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;

        // Each pipe has a thread, since a bot may stop reading or writing any of them.
        let (input, commands) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        let (chunks, output) = mpsc::sync_channel(8);
        drain(stdout, move |chunk| chunks.send(chunk.to_vec()).is_ok())?;
        let stderr = Arc::new(Mutex::new(VecDeque::new()));
        let tail = Arc::clone(&stderr);
        let stderr_reader = drain(errors, move |chunk| {
            let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
            tail.extend(chunk);
            let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
            tail.drain(..excess);
            true
        })?;
        let unread = VecDeque::new();
        Ok(Self { child, group, input: Some(input), output, unread, received: 0, stderr, stderr_reader })
    }

    /// Queues a command. A process that no longer reads shows itself when its answer is due.
    pub fn send(&mut self, line: &str) {
        self.received = 0;
        if let Some(input) = &self.input {
            input.send(format!("{line}\n")).ok();
        }
    }

    /// Counts the output afresh, so that only a single line can be a flood.
    pub fn forgive_output(&mut self) {
        self.received = self.unread.len();
    }

    pub fn read_line(&mut self, deadline: Instant, stop: &Stop) -> Result<String, Silence> {
        let mut has_exited = false;
        loop {
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = self.unread.drain(..=end).collect();
                return Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned());
            }
            if self.received > MOST_OUTPUT_BYTES {
                return Err(Silence::Flood);
            }
            // A program that never stops printing is late all the same, once what it printed in time has been read.
            if Instant::now() > deadline + GRACE {
                return Err(Silence::Late);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(chunk) => {
                    self.received += chunk.len();
                    self.unread.extend(chunk);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.ending()),
                Err(RecvTimeoutError::Timeout) if has_exited => return Err(self.ending()),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Err(Silence::Late),
                // Its own children may hold the pipe open after it has gone.
                Err(RecvTimeoutError::Timeout) => has_exited = self.has_exited(),
            }
            if stop.is_requested() {
                return Err(Silence::Late);
            }
        }
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn ending(&mut self) -> Silence {
        wait_briefly(|| self.has_exited());
        Silence::Ended(match self.child.try_wait() {
            Ok(Some(status)) => format!("ended ({status})"),
            _ => "closed its output".into(),
        })
    }

    /// Ends the process at once, and returns the end of its standard error.
    pub fn kill(mut self) -> String {
        self.end();
        wait_briefly(|| self.stderr_reader.is_finished());
        let mut tail = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        let was_cut = tail.len() == STDERR_TAIL_BYTES;
        let text = String::from_utf8_lossy(tail.make_contiguous());
        let text = text.trim_end();
        text.split_once('\n').filter(|_| was_cut).map_or(text, |(_, whole_lines)| whole_lines).to_owned()
    }

    fn end(&mut self) {
        self.group.kill();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.input = None;
        wait_briefly(|| self.has_exited());
        self.end();
    }
}

fn wait_briefly(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Reads a pipe on a thread until it closes or `take` declines.
fn drain(
    mut pipe: impl Read + Send + 'static,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 8192];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length) if length > 0 && take(&buffer[..length]) => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })
}
