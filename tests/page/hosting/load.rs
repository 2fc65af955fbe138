//! Many games at once: how soon moves arrive, and whether kills lose any. `scripts/checks/slow/host.sh` runs these.
//!
//! Each game is a thread with two sockets. When its game ends, it begins another.

use std::fs;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use inarow::Record;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::{Value, json};

use super::client::Client;
use super::{Dice, HOUR_MS, Hosted, texts};
use crate::server::{comes_true, threads_named};

const GAMES: usize = 2000;
const PACE: Duration = Duration::from_secs(2);
const MEASURED: Duration = Duration::from_secs(60);
/// The games are played up to this far beforehand, so that their states are as long as they usually are.
const LONGEST_HEAD_START: usize = 40;
const KILLS: usize = 20;
/// All of the load comes from one address.
const FLAGS: [&str; 4] = ["--max-devices", "10000", "--max-daily-games", "1000000"];

struct Load {
    /// Written only while the host is replaced, so that nobody connects to a port that it has left.
    host: RwLock<Hosted>,
    games: usize,
    under_way: AtomicUsize,
    /// How often a game has been taken up again after a lost connection.
    returns: AtomicUsize,
    must_stop: AtomicBool,
}

/// One game, as far as the host has acknowledged it.
struct Acknowledged {
    id: String,
    tokens: [String; 2],
    record: Record,
}

#[derive(Default)]
struct Log {
    /// When each move was sent, and how long it took to reach the other player.
    moves: Vec<(Instant, Duration)>,
    games: Vec<Acknowledged>,
}

struct Pair<'a> {
    load: &'a Load,
    game: &'static str,
    dice: Dice,
    due: Instant,
    head_start: usize,
    is_under_way: bool,
    log: Log,
}

impl Load {
    fn new(games: usize) -> Self {
        let files = getrlimit(Resource::Nofile);
        setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).unwrap();
        Self {
            host: RwLock::new(Hosted::with(&FLAGS)),
            games,
            under_way: 0.into(),
            returns: 0.into(),
            must_stop: false.into(),
        }
    }

    /// Keeps the games going while something is done.
    fn during<T>(&self, act: impl FnOnce() -> T) -> (T, Vec<Log>) {
        thread::scope(|scope| {
            let pairs: Vec<_> = (0..self.games).map(|seed| scope.spawn(move || Pair::new(self, seed).run())).collect();
            let is_under_way = comes_true(|| self.under_way.load(Ordering::Relaxed) == self.games);
            thread::sleep(PACE);
            let outcome = is_under_way.then(act);
            self.must_stop.store(true, Ordering::Relaxed);
            let logs = pairs.into_iter().map(|pair| pair.join().unwrap()).collect();
            (outcome.expect("all games begin"), logs)
        })
    }

    fn connect(&self) -> Option<Client> {
        let (stream, url) = {
            let host = self.host.read().unwrap();
            (host.stream(), format!("ws://{}/games", host.address))
        };
        Client::over(stream, &url, &[]).ok()
    }

    fn of_process(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.host.read().unwrap().child.id())).unwrap()
    }

    fn peak_mb(&self) -> f64 {
        let status = self.of_process("status");
        let figure = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        figure.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6
    }

    fn cpu_seconds(&self) -> f64 {
        // The user's and the system's time, in hundredths of a second.
        let stat = self.of_process("stat");
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
    }
}

/// Gives none if the host has gone.
fn hear_until(client: &mut Client, holds: impl Fn(&Value) -> bool) -> Option<()> {
    loop {
        let message = client.hear()?;
        assert_ne!(message["type"], "error", "{message}");
        if message["type"] == "state" && holds(&message) {
            return Some(());
        }
    }
}

impl Acknowledged {
    /// Checks that the host has all of it, and takes up a move that was stored but not acknowledged.
    fn agree_with(&mut self, state: &Value) {
        let stored = texts(&state["actions"]);
        let known: Vec<String> = self.record.moves().iter().map(ToString::to_string).collect();
        assert!(stored.len() >= known.len() && stored[..known.len()] == known, "{known:?} became {stored:?}");
        for text in &stored[known.len()..] {
            self.record.play(self.record.position().parse_move(text).unwrap()).unwrap();
        }
    }
}

impl<'a> Pair<'a> {
    fn new(load: &'a Load, seed: usize) -> Self {
        let mut dice = Dice::new(seed as u64);
        Self {
            load,
            game: ["connect4", "trinity", "gomoku"][seed % 3],
            due: Instant::now() + PACE.mul_f64(dice.below(1000) as f64 / 1000.0),
            head_start: dice.below(LONGEST_HEAD_START),
            is_under_way: false,
            dice,
            log: Log::default(),
        }
    }

    fn run(mut self) -> Log {
        while self.play().is_none() {}
        self.log
    }

    /// Gives none if the host has gone.
    fn play(&mut self) -> Option<()> {
        let mut players = [self.load.connect()?, self.load.connect()?];
        if let Some(game) = self.log.games.last_mut() {
            for (player, token) in players.iter_mut().zip(game.tokens.clone()) {
                player.send(json!({"type": "join", "id": game.id, "token": token}))?;
                hear_until(player, |_| true)?;
                game.agree_with(&player.state);
            }
            self.load.returns.fetch_add(1, Ordering::Relaxed);
        }
        while !self.load.must_stop.load(Ordering::Relaxed) {
            if self.log.games.last().is_none_or(|game| game.record.outcome().is_some()) {
                self.begin(&mut players)?;
            }
            self.wait_for_turn();
            self.make_move(&mut players)?;
        }
        Some(())
    }

    fn begin(&mut self, [first, second]: &mut [Client; 2]) -> Option<()> {
        let clock = json!({"initial_ms": HOUR_MS, "increment_ms": 2000});
        first.send(json!({"type": "create", "game": self.game, "clock": clock, "seat": 0, "name": "Ann"}))?;
        hear_until(first, |state| state["status"] == "open")?;
        second.send(json!({"type": "join", "id": first.id()}))?;
        second.send(json!({"type": "accept", "name": "Bo"}))?;
        hear_until(second, |state| state["status"] == "playing" && state["id"] == first.state["id"])?;
        self.log.games.push(Acknowledged {
            id: first.id(),
            tokens: [first.token.clone(), second.token.clone()],
            record: Record::parse(self.game.parse().unwrap(), "startpos").unwrap(),
        });
        Some(())
    }

    fn wait_for_turn(&mut self) {
        if let Some(left) = self.head_start.checked_sub(1) {
            self.head_start = left;
            return;
        }
        if !std::mem::replace(&mut self.is_under_way, true) {
            self.load.under_way.fetch_add(1, Ordering::Relaxed);
        }
        while self.due < Instant::now() {
            self.due += PACE;
        }
        thread::sleep(self.due.saturating_duration_since(Instant::now()));
    }

    fn make_move(&mut self, [first, second]: &mut [Client; 2]) -> Option<()> {
        let record = &mut self.log.games.last_mut().unwrap().record;
        let ply = record.moves().len();
        let chosen = self.dice.pick(&record.position().legal_moves().into_iter().collect::<Vec<_>>());
        let (mover, other) =
            if record.position().side_to_move() as usize == 0 { (first, second) } else { (second, first) };
        let has_it = |state: &Value| state["ply"] == ply + 1;

        let sent = Instant::now();
        mover.send(json!({"type": "act", "ply": ply, "action": chosen.to_string()}))?;
        let arrival = hear_until(other, has_it).map(|()| (sent, sent.elapsed()));
        let acknowledgement = hear_until(mover, has_it);
        if arrival.is_some() || acknowledgement.is_some() {
            record.play(chosen).unwrap();
        }
        self.log.moves.extend(arrival);
        arrival.and(acknowledgement)
    }
}

fn measure(games: usize, searching_tabs: usize) {
    let load = Load::new(games);
    let ((period, cpu_seconds), logs) = load.during(|| {
        let _tabs: Vec<_> = (0..searching_tabs).map(|_| searching_tab(&load.host.read().unwrap())).collect();
        let cpu_before = load.cpu_seconds();
        let began = Instant::now();
        thread::sleep(MEASURED / 2);
        let searches = threads_named("search", load.host.read().unwrap().child.id()).len();
        thread::sleep(MEASURED / 2);
        println!("{games} games, and {searches} searches for {searching_tabs} tabs:");
        (began..Instant::now(), load.cpu_seconds() - cpu_before)
    });
    let moves = logs.iter().flat_map(|log| &log.moves).filter(|(sent, _)| period.contains(sent));
    let mut delays: Vec<f64> = moves.map(|(_, delay)| delay.as_secs_f64() * 1000.0).collect();
    delays.sort_by(f64::total_cmp);
    let [median, most, slowest] = [50, 99, 100].map(|percent| delays[(delays.len() - 1) * percent / 100]);
    let peak_mb = load.peak_mb();
    println!("  {} moves; the median {median:.1} ms, 99% in {most:.1} ms, the slowest {slowest:.1} ms", delays.len());
    println!("  at most {peak_mb:.0} MB, and {:.1}% of a core", 100.0 * cpu_seconds / MEASURED.as_secs_f64());

    assert_eq!(load.returns.into_inner(), 0, "a connection was dropped");
    assert!(delays.len() as f64 >= 0.99 * games as f64 * MEASURED.div_duration_f64(PACE), "the pace was not kept");
    assert!(most <= 50.0);
    assert!(peak_mb < 300.0 || searching_tabs > 0);
}

/// A visitor who has the computer play itself, at the longest time that it may take.
fn searching_tab(host: &Hosted) -> Client {
    let mut tab = host.client_with("/engine", &[]).unwrap();
    let setup = json!({"game": "gomoku", "players": ["engine:time=20s", "engine:time=20s"]});
    tab.send(json!({"type": "start", "setup": setup})).unwrap();
    tab
}

#[test]
#[ignore = "a benchmark"]
fn moves_arrive_soon_in_a_tenth_of_the_games() {
    measure(GAMES / 10, 0);
}

#[test]
#[ignore = "a benchmark"]
fn moves_arrive_soon_in_all_the_games() {
    measure(GAMES, 0);
}

#[test]
#[ignore = "a benchmark"]
fn moves_arrive_soon_while_visitors_search() {
    measure(GAMES, 50);
}

#[test]
#[ignore = "takes minutes"]
fn kills_lose_no_acknowledged_move() {
    let load = Load::new(GAMES);
    let mut dice = Dice::new(0);
    let kill_and_wait = |kills: usize| {
        load.host.write().unwrap().restart();
        let are_all_back = comes_true(|| load.returns.load(Ordering::Relaxed) == GAMES * kills);
        thread::sleep(PACE + Duration::from_millis(dice.below(1000) as u64));
        are_all_back
    };
    let (came_back, logs) = load.during(|| (1..=KILLS).all(kill_and_wait));
    assert!(came_back, "some games did not come back");
    let mut games: Vec<_> = logs.into_iter().flat_map(|log| log.games).collect();
    let moves: usize = games.iter().map(|game| game.record.moves().len()).sum();

    let mut host = load.host.into_inner().unwrap();
    host.restart();
    for game in &mut games {
        let state = host.look(&game.id);
        game.agree_with(&state);
        assert_eq!(state["result"].is_null(), game.record.outcome().is_none(), "{state}");
    }
    println!("{KILLS} kills lost none of {moves} moves in {} games", games.len());
}
