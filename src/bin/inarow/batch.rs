//! Answering a position on each line of standard input: on several threads, in order, and in bounded memory.

use std::io::{self, BufReader, IsTerminal, Seek, SeekFrom, Write};
use std::process::ExitCode;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Result, bail};
use inarow::Record;
use inarow_core::formats::LineReader;
use inarow_core::rules::MAX_POSITION_BYTES;
use inarow_core::text::{LineTooLong, Lines};
use serde_json::json;

use crate::output::spinner;

/// How far the workers may run ahead of a slow item.
const WINDOW: usize = 4096;

/// What becomes of one line of input.
enum Answer {
    /// A blank line or a comment.
    Echo(String),
    Result(String),
    Fault(String),
    /// The line's columns count from 0, so any line might be misread.
    ColumnsFromZero,
}

/// Prints a line for each line of standard input. Each of the `workers` gets a thread, and words a position's result.
pub fn answer_standard_input(
    reader: LineReader,
    as_json: bool,
    workers: impl Iterator<Item = impl FnMut(&Record) -> Result<String> + Send + 'static>,
) -> Result<ExitCode> {
    if let Some(number) = line_with_columns_from_zero(reader)? {
        return stop_at_columns_from_zero(number, as_json);
    }
    let progress = spinner("{spinner} {human_pos} lines, {per_sec}, {elapsed}");
    if io::stdin().is_terminal() {
        progress.finish_and_clear();
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        writeln!(io::stderr(), "Type one position a line, and {end} to end.")?;
    }
    // Answers that scroll by on the same terminal are progress enough.
    let shows_progress = !io::stdout().is_terminal();
    let lines = Lines::new(BufReader::new(io::stdin()), MAX_POSITION_BYTES);
    let workers = workers.map(|mut work| move |line: io::Result<_>| line.map(|line| answer(reader, line, &mut work)));
    let mut status = ExitCode::SUCCESS;
    let mut number = 0;
    let printed = map_in_order(lines, workers.collect(), |answer| {
        number += 1;
        if shows_progress {
            progress.inc(1);
        }
        match answer? {
            Answer::Echo(_) if as_json => Ok(()),
            Answer::Echo(text) | Answer::Result(text) => print_line(text),
            Answer::Fault(error) => {
                status = ExitCode::FAILURE;
                print_fault(number, &error, as_json)
            }
            Answer::ColumnsFromZero => stop_at_columns_from_zero(number, as_json),
        }
    });
    progress.finish_and_clear();
    printed.map(|()| status)
}

fn answer(
    reader: LineReader,
    line: Result<String, LineTooLong>,
    work: &mut impl FnMut(&Record) -> Result<String>,
) -> Answer {
    let line = match line {
        Ok(line) if line.trim().is_empty() || is_comment(&line) => return Answer::Echo(line),
        Ok(line) => line,
        Err(error) => return Answer::Fault(error.to_string()),
    };
    match reader.read(&line) {
        Ok(record) => work(&record).map_or_else(|error| Answer::Fault(error.to_string()), Answer::Result),
        Err(_) if reader.shows_columns_from_zero(&line) => Answer::ColumnsFromZero,
        Err(error) => Answer::Fault(error.to_string()),
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Where standard input is a file, judges it whole before any line is answered.
fn line_with_columns_from_zero(reader: LineReader) -> Result<Option<usize>> {
    let Ok(handle) = same_file::Handle::stdin() else { return Ok(None) };
    let mut file = handle.as_file();
    if reader.wanted.columns_from.is_some() || !file.metadata().is_ok_and(|found| found.is_file()) {
        return Ok(None);
    }
    let start = file.stream_position()?;
    for (line, number) in Lines::new(BufReader::new(file), MAX_POSITION_BYTES).zip(1..) {
        if line?.is_ok_and(|line| !is_comment(&line) && reader.shows_columns_from_zero(&line)) {
            return Ok(Some(number));
        }
    }
    file.seek(SeekFrom::Start(start))?;
    Ok(None)
}

fn stop_at_columns_from_zero<T>(number: usize, as_json: bool) -> Result<T> {
    print_fault(number, "its columns count from 0: pass --columns-from 0", as_json)?;
    bail!(
        "stopped at line {number}, whose columns count from 0, since lines with no 0 would be solved one column to the \
         left: run again with --columns-from 0, or with --columns-from 1 if that line is a slip"
    )
}

fn print_fault(number: usize, error: &str, as_json: bool) -> Result<()> {
    if as_json {
        print_line(json!({ "line": number, "error": error }).to_string())
    } else {
        print_line(format!("error: line {number}: {error}"))
    }
}

/// In one write, which is what a stream of quick answers spends its time on.
fn print_line(text: String) -> Result<()> {
    Ok(io::stdout().write_all((text + "\n").as_bytes())?)
}

/// Maps `items` with one function from `workers` on each thread, and hands the results to `emit` in order.
///
/// The threads are left to themselves if `emit` fails, as when a pipe closes: the program is about to end.
pub fn map_in_order<T: Send + 'static, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    mut workers: Vec<impl FnMut(T) -> R + Send + 'static>,
    mut emit: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    if let [only] = &mut workers[..] {
        return items.map(only).try_for_each(emit);
    }
    let (job_sender, jobs) = sync_channel::<(T, SyncSender<R>)>(WINDOW);
    let (promise_sender, promises) = sync_channel(WINDOW);
    let jobs = Arc::new(Mutex::new(jobs));
    for mut work in workers {
        let jobs = Arc::clone(&jobs);
        thread::Builder::new().spawn(move || {
            while let Some((item, reply)) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
                let _ = reply.send(work(item));
            }
        })?;
    }
    thread::Builder::new().spawn(move || {
        for item in items {
            let (reply, promise) = sync_channel(1);
            if promise_sender.send(promise).is_err() || job_sender.send((item, reply)).is_err() {
                break;
            }
        }
    })?;
    promises.iter().try_for_each(|promise| emit(promise.recv()?))
}
