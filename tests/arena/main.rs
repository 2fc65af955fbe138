//! `inarow match` and `inarow grade`, run as users run them.
#![cfg(all(unix, feature = "cli"))]

mod bots;
mod checking;
#[cfg(target_os = "linux")]
mod confinement;
mod files;
mod gomocup;
mod grading;
mod marking;
mod matches;
mod opening_rules;
mod resuming;
mod statistics;
mod students;
mod submissions;
mod tuning;
mod writing;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Once;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;
use tempfile::TempDir;

const INAROW: &str = env!("CARGO_BIN_EXE_inarow");
/// Our stand-in for a student's checkout of the course.
const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/course");

/// An empty folder to run the program in.
struct Folder {
    root: TempDir,
    /// Those of the stand-in's agent.
    habits: &'static str,
}

impl Folder {
    fn new() -> Self {
        let folder = Self { root: TempDir::new().unwrap(), habits: "" };
        folder.write("bot.sh", include_str!("bot.sh"));
        folder
    }

    /// A folder with a checkout in `ana`, which is compiled once for all tests.
    fn with_student() -> Self {
        static COMPILED: Once = Once::new();
        let folder = Self::new();
        folder.add_checkout("ana");
        COMPILED.call_once(|| drop(folder.run("analyze --player course:ana,depth=1")));
        folder
    }

    fn add_checkout(&self, name: &str) {
        assert!(Command::new("cp").arg("-R").arg(CHECKOUT).arg(self.path(name)).status().unwrap().success());
    }

    fn with_habits(self, habits: &'static str) -> Self {
        Self { habits, ..self }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn append(&self, name: &str, text: &str) {
        self.write(name, self.read(name) + text);
    }

    /// Leaves only the first lines of a file, as a kill would have.
    fn keep_lines(&self, name: &str, count: usize) {
        self.write(name, self.read(name).split_inclusive('\n').take(count).collect::<String>());
    }

    /// Every file below the folder, with what it holds.
    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut contents = BTreeMap::new();
        let mut paths = vec![self.root.path().to_owned()];
        while let Some(path) = paths.pop() {
            match fs::read_dir(&path) {
                Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => drop(contents.insert(path.clone(), fs::read(path).unwrap())),
            }
        }
        contents
    }

    fn rows(&self, name: &str) -> Vec<HashMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// A command line, which is split as a shell would.
    fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(line).unwrap()).current_dir(self.root.path()).stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env("HABITS", self.habits);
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

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn interrupt(child: &Child) {
    signal(child, Signal::INT);
}

/// An orphan stays a zombie where nothing reaps it.
fn is_gone(pid: &str) -> bool {
    let is_zombie = fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|state| state.contains(") Z "));
    is_zombie || test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err()
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}
