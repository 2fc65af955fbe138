//! The two programs, run as users run them.
#![cfg(feature = "cli")]

mod commands;
mod course;
mod five_tools;
mod fuzz;
mod gomocup;
#[cfg(feature = "book")]
mod hints;
mod jobs;
mod limits;
mod solve;
mod tree;
mod ugi;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run(program: &str, arguments: &[&str], input: &str) -> Run {
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The program of this build, or the one in the folder that `INAROW_PROGRAMS` names.
fn program(name: &str) -> String {
    let built = Path::new(env!("CARGO_BIN_EXE_inarow")).parent().unwrap();
    let folder = std::env::var_os("INAROW_PROGRAMS").map_or(built.into(), PathBuf::from);
    folder.join(name).with_extension(std::env::consts::EXE_EXTENSION).display().to_string()
}

fn inarow(arguments: &[&str], input: &str) -> Run {
    run(&program("inarow"), arguments, input)
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
