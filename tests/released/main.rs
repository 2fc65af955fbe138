//! What the first release's manual promises. These tests allow additions, and are never edited to suit a change.
#![cfg(feature = "cli")]

mod commands;
mod course;
mod library;
mod matches;
mod notation;
mod serving;
mod ugi;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const INAROW: &str = env!("CARGO_BIN_EXE_inarow");
const N_EN_RAYA: &str = env!("CARGO_BIN_EXE_n_en_raya");

/// A late Connect Four position, which the side to move (`o`) wins with a score of 2.
const ENDGAME: &str = "3572726611663477333145322";

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    #[track_caller]
    fn succeeded(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.err);
        self
    }

    /// The object on the last line.
    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(self.succeeded().out.lines().last().unwrap()).unwrap()
    }
}

/// Starts a program, with its arguments split as a shell would.
fn start(program: &str, arguments: &str) -> Child {
    let mut command = Command::new(program);
    command.args(shlex::split(arguments).unwrap()).env("BROWSER", "true");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(program: &str, arguments: &str, input: &str) -> Run {
    let mut child = start(program, arguments);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn inarow(arguments: &str) -> Run {
    run(INAROW, arguments, "")
}

/// A program that is spoken to a line at a time, and ended when this is dropped.
struct Dialogue {
    child: Child,
    output: BufReader<std::process::ChildStdout>,
}

impl Dialogue {
    fn with(program: &str, arguments: &str) -> Self {
        let mut child = start(program, arguments);
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn say(&mut self, lines: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
    }

    /// The lines up to and including the first that begins with `last`.
    fn until(&mut self, last: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for line in (&mut self.output).lines() {
            lines.push(line.unwrap());
            if lines[lines.len() - 1].starts_with(last) {
                return lines;
            }
        }
        panic!("no '{last}' in {lines:?}");
    }

    fn ask(&mut self, lines: &str, answer: &str) -> String {
        self.say(lines);
        self.until(answer).pop().unwrap()
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[track_caller]
fn assert_keys(object: &Value, keys: &str) {
    for key in keys.split(' ') {
        assert!(object.get(key).is_some(), "no {key} in {object}");
    }
}

/// The object has these members, and perhaps others.
#[track_caller]
fn assert_members(object: &Value, members: Value) {
    for (key, value) in members.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "{key} in {object}");
    }
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
