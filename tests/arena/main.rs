//! `inarow match` and `inarow grade`, run as users run them.
#![cfg(all(unix, feature = "cli"))]

mod bots;
mod checking;
mod files;
mod gomocup;
mod grading;
mod marking;
mod matches;
mod resuming;
mod statistics;
mod students;

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Once;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const INAROW: &str = env!("CARGO_BIN_EXE_inarow");
/// Our stand-in for a student's checkout of the course.
const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/course");

/// An empty folder to run the program in, and the habits of the stand-in's agent there.
struct Folder(TempDir, &'static str);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap(), "");
        folder.write("bot.sh", include_str!("bot.sh"));
        folder
    }

    /// A folder with a checkout in `ana`, which is compiled once for all tests.
    fn with_student() -> Self {
        static COMPILED: Once = Once::new();
        let folder = Self::new();
        assert!(Command::new("cp").arg("-R").arg(CHECKOUT).arg(folder.path("ana")).status().unwrap().success());
        COMPILED.call_once(|| drop(folder.run("analyze --player course:ana,depth=1")));
        folder
    }

    fn with_habits(self, habits: &'static str) -> Self {
        Self(self.0, habits)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// A command line, which is split as a shell would.
    fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env("HABITS", self.1);
        command
    }

    fn start(&self, line: &str) -> Child {
        self.command(INAROW, line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn run(&self, line: &str) -> String {
        let output = self.start(line).wait_with_output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, message: &str) {
        let output = self.start(line).wait_with_output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)) && stderr.contains(message), "{line}: {stderr}");
    }

    /// The games of a match file in order, without the times, which never repeat.
    fn games(&self, name: &str) -> Vec<Value> {
        let mut games: Vec<Value> =
            self.read(name).lines().skip(1).filter(|line| !line.is_empty()).map(|line| line.parse().unwrap()).collect();
        games.iter_mut().for_each(|game| game["ms"] = Value::Null);
        games.sort_by_key(|game| game["index"].as_u64());
        games
    }
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn interrupt(child: &Child) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), rustix::process::Signal::INT).unwrap();
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}
