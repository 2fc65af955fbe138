use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use inarow::{Choice, Game, Limits, Player, Position, Record, Settings, Solution, Solver, Stop};
use inarow_platform::Clock;
use proptest::test_runner::{Config, RngSeed};

pub const TRINITY: Game = Game::TRINITY;
pub const CONNECT4: Game = Game::CONNECT4;

pub fn game(name: &str) -> Game {
    name.parse().unwrap()
}

pub fn record(game: Game, text: &str) -> Record {
    Record::parse(game, text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn position(game: Game, text: &str) -> Position {
    *record(game, text).position()
}

pub fn settings() -> Settings {
    Settings::default().hash_mib(16).book(false)
}

pub fn choose(player: &str, record: &Record) -> Choice {
    Player::new(player, &settings()).unwrap().choose(record, &Limits::default()).unwrap()
}

pub fn solve(position: &Position) -> Solution {
    Solver::new(&settings()).solve(position, &Limits::default()).unwrap()
}

/// The rows of a tab-separated table, without its header.
pub fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    let rows: Vec<_> =
        table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Plays the legal moves that `picks` select, and stops short of the end of the game.
pub fn wander(start: Position, picks: &[usize]) -> Record {
    let mut record = Record::new(start);
    for pick in picks {
        let moves = record.position().legal_moves();
        record.play(moves[pick % moves.len()]).unwrap();
        if record.outcome().is_some() {
            record.undo();
        }
    }
    record
}

/// A clock that moves on each time it is read, and may give a stop signal at one reading.
#[derive(Debug)]
pub struct Ticking {
    step: Duration,
    readings: AtomicU32,
    alarm: Option<(u32, Stop)>,
}

impl Ticking {
    pub fn by(step: Duration) -> Arc<Self> {
        Arc::new(Self { step, readings: 0.into(), alarm: None })
    }

    pub fn stopping_at(reading: u32, stop: &Stop) -> Arc<Self> {
        Arc::new(Self { step: Duration::from_nanos(1), readings: 0.into(), alarm: Some((reading, stop.clone())) })
    }
}

impl Clock for Ticking {
    fn now(&self) -> Duration {
        let reading = self.readings.fetch_add(1, Relaxed);
        if let Some((_, stop)) = self.alarm.as_ref().filter(|(due, _)| reading >= *due) {
            stop.request();
        }
        self.step * reading
    }
}
