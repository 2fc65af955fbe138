use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use inarow::{
    Choice, Game, Limits, Move, Outcome, Player, Position, Record, Settings, Solution, Solver, Stop, Verdict,
};
use inarow_platform::Clock;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub const TRINITY: Game = Game::TRINITY;
pub const CONNECT4: Game = Game::CONNECT4;
/// White, to move, wins by a long attack of threes and fours.
pub const RENJU_WIN: &str = "h8 i9 j6 i7 i8 j8 k7 k9 l10 l8 h9 h7 j10 g10 k6 g7 f7 g8 g9 f9 e10 h11 i12 f12 g11 k8 i6 h6 \
    g5 f8 e9 e8 d7 l5 i10 k10 k12";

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

/// The file of a position's proof.
pub fn export(start: &Position) -> Result<String, inarow::Error> {
    let mut solver = Solver::new(&settings());
    let verdict = solver.solve_weak(start, &Limits::default())?.verdict.unwrap();
    let mut file = Vec::new();
    solver.proof(start, verdict, &Limits::default())?.write(&mut file).unwrap();
    Ok(String::from_utf8(file).unwrap())
}

pub fn children(position: &Position) -> Vec<Position> {
    position.legal_moves().into_iter().map(|legal| position.after(legal).unwrap()).collect()
}

/// Limits under which no time passes.
pub fn frozen() -> Limits {
    Limits::default().clock(Ticking::by(Duration::ZERO))
}

/// Checks that a line ends in a verdict's win within its plies, and that the loser blocks whatever it can.
pub fn assert_wins_by(start: &Position, line: &[Move], verdict: Verdict) {
    let case = format!("{start}, {verdict}: {}", line.iter().map(|next| format!("{next} ")).collect::<String>());
    let mut position = *start;
    for (ply, &next) in line.iter().enumerate() {
        if verdict.outcome == Outcome::Win(!position.side_to_move()) && ply > 0 && !position.game().has_double_turns() {
            let wins_after = |reply: Move| {
                let child = position.after(reply).unwrap();
                children(&child).iter().filter(|end| end.outcome() == Some(verdict.outcome)).count()
            };
            let wins = wins_after(next);
            // With gravity, a block may open the cell above it.
            let is_sensible = wins == 0
                || (position.game().has_gravity()
                    && position.legal_moves().into_iter().all(|other| wins_after(other) > 0))
                || position.legal_moves().into_iter().all(|other| wins_after(other) >= wins);
            assert!(is_sensible, "{next} blocks too little in {case}");
        }
        position = position.after(next).unwrap();
    }
    assert_eq!(position.outcome(), Some(verdict.outcome), "{case}");
    let length = Some(line.len() as u32);
    assert!(
        if verdict.shortest { length == verdict.plies } else { verdict.plies.is_none() || length <= verdict.plies },
        "{case}"
    );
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

/// Seeded samples, for a test that must also count how many of them told it anything.
pub fn samples<S: Strategy>(count: u32, strategy: S) -> impl Iterator<Item = S::Value> {
    let mut runner = TestRunner::new(seeded(count));
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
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
