//! `inarow host`, as its clients meet it. Each test has a host of its own, on a free port of loopback.

mod client;
mod games;
mod limits;
#[cfg(target_os = "linux")]
mod load;
mod restarts;
mod strangers;

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};
use tempfile::TempDir;

use self::client::Client;

const INAROW: &str = env!("CARGO_BIN_EXE_inarow");
const HOUR_MS: u64 = 3_600_000;
/// For tests that send faster than people do.
const ANY_RATE: [&str; 2] = ["--max-rate", "1000000"];

struct Hosted {
    child: Child,
    address: String,
    folder: TempDir,
    flags: Vec<String>,
}

impl Hosted {
    fn start() -> Self {
        Self::with(&ANY_RATE)
    }

    fn with(flags: &[&str]) -> Self {
        Self::launch(Command::new(INAROW), new_folder(), flags)
    }

    /// `command` is the program, or one that becomes it.
    fn launch(command: Command, folder: TempDir, flags: &[&str]) -> Self {
        let flags: Vec<String> = flags.iter().map(|&flag| flag.into()).collect();
        let (child, address) = spawn(command, &folder, &flags);
        Self { child, address, folder, flags }
    }

    /// Kills the host if it still runs, and starts another on its database and a new port.
    fn restart(&mut self) {
        self.kill();
        (self.child, self.address) = spawn(Command::new(INAROW), &self.folder, &self.flags);
    }

    fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    #[cfg(unix)]
    fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.child)
    }

    #[cfg(unix)]
    fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(self.pid(), signal).unwrap();
    }

    fn stream(&self) -> TcpStream {
        TcpStream::connect(&self.address).unwrap()
    }

    fn client(&self) -> Client {
        self.client_with("/games", &[]).unwrap()
    }

    fn client_with(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Client, String> {
        Client::over(self.stream(), &format!("ws://{}{path}", self.address), headers)
    }

    /// A game on these terms with both seats taken, and its players by seat.
    fn pair(&self, terms: Value) -> [Client; 2] {
        let mut first = self.client();
        let mut second = self.client();
        first.create(terms).unwrap();
        second.join(&first.id(), None).unwrap();
        second.ask(json!({"type": "accept", "name": "Bo", "legal": true})).unwrap();
        [first, second]
    }

    /// The same player on a new socket.
    fn rejoin(&self, player: &Client) -> Client {
        let mut client = self.client();
        client.join(&player.id(), Some(&player.token)).unwrap();
        client
    }

    /// The game as a new visitor sees it.
    fn look(&self, id: &str) -> Value {
        self.client().join(id, None).unwrap()
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        self.kill();
    }
}

/// On the build's disk, since the usual temporary folder may be in memory.
fn new_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn database_in(folder: &TempDir) -> PathBuf {
    folder.path().join("inarow-host.sqlite")
}

fn spawn(mut command: Command, folder: &TempDir, flags: &[String]) -> (Child, String) {
    command.args(["host", "--listen", "0"]).args(flags).current_dir(folder);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let url = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("the host starts").unwrap();
    let port = url.strip_prefix("http://127.0.0.1:").expect("it is on loopback").trim_end_matches('/');
    (child, format!("127.0.0.1:{port}"))
}

fn connect4() -> Value {
    json!({"game": "connect4"})
}

fn on_a_clock(initial_ms: u64, increment_ms: u64) -> Value {
    json!({"game": "connect4", "clock": {"initial_ms": initial_ms, "increment_ms": increment_ms}})
}

/// Has whoever is to act do each of these, which have commas between them.
fn play(players: &mut [Client; 2], actions: &str) -> Value {
    let mut state = players[0].refresh();
    for action in actions.split(',') {
        state = players[seat_to_act(&state)].act(&state["ply"], action).unwrap();
    }
    state
}

fn seat_to_act(state: &Value) -> usize {
    state["to_act"].as_u64().expect("the game goes on") as usize
}

fn left_ms(state: &Value, seat: usize) -> u64 {
    state["left_ms"][seat].as_u64().unwrap()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

/// A state without what depends on the time, or on who is there.
fn lasting(state: &Value) -> Value {
    let mut state = state.clone();
    let passing = ["present", "watchers", "legal", "left_ms", "running"];
    state.as_object_mut().unwrap().retain(|key, _| !passing.contains(&key.as_str()));
    state
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}
