//! `inarow bench --latency`: how soon a move or a solve ends after its time limit, or after a stop.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use inarow::{Limits, Player, Position, Record, Settings, Solver, Stop};

use crate::output::milliseconds;

/// Each game with an opening that no search here can finish.
const GAMES: [(&str, &str); 5] =
    [("connect4", "1"), ("drop:9x9:5", "5"), ("trinity", "e8 d7 f8"), ("gomoku", "h8 i9"), ("free:20x20:8", "j10")];
/// Each limit in milliseconds, with how many searches get it. One player makes them all, so its tables grow meanwhile.
const LIMITS: [(u64, usize); 3] = [(10, 10), (100, 5), (1000, 2)];

pub fn run(hash_mib: u32) -> Result<()> {
    let settings = Settings::default().hash_mib(hash_mib as usize).book(false);
    let mut out = io::stdout();
    writeln!(out, "The worst overrun in ms, with {hash_mib} MiB for tables")?;
    writeln!(
        out,
        "{:<14} {:>11} {:>11} {:>11} {:>11}",
        "game", "move, time", "move, stop", "solve, time", "solve, stop"
    )?;
    for (game, opening) in GAMES {
        let start = Record::parse(game.parse()?, opening)?;
        write!(out, "{game:<14}")?;
        for by_stop in [false, true] {
            write!(out, " {:>11.2}", milliseconds(of_moves(&start, &settings, by_stop)?))?;
        }
        for by_stop in [false, true] {
            write!(out, " {:>11.2}", milliseconds(of_solves(start.position(), &settings, by_stop)?))?;
        }
        writeln!(out)?;
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        writeln!(out, "peak memory: {}", peak.trim())?;
    }
    Ok(())
}

fn of_moves(start: &Record, settings: &Settings, by_stop: bool) -> Result<Duration> {
    let mut player = Player::new("hard", settings)?;
    let mut record = start.clone();
    worst_overrun(by_stop, |limits| {
        record.play(player.choose(&record, limits)?.best)?;
        // Near its end a game needs no time at all.
        if record.outcome().is_some() || record.moves().len() > start.moves().len() + 4 {
            record = start.clone();
        }
        Ok(())
    })
}

fn of_solves(position: &Position, settings: &Settings, by_stop: bool) -> Result<Duration> {
    let mut solver = Solver::new(settings);
    worst_overrun(by_stop, |limits| Ok(solver.solve(position, limits).map(drop)?))
}

fn worst_overrun(by_stop: bool, mut search: impl FnMut(&Limits) -> Result<()>) -> Result<Duration> {
    let mut worst = Duration::ZERO;
    for limit in
        LIMITS.into_iter().flat_map(|(millis, count)| std::iter::repeat_n(Duration::from_millis(millis), count))
    {
        let stop = Stop::new();
        let started = Instant::now();
        let limits = Limits::default().time(if by_stop { Duration::MAX } else { limit }).stop(&stop);
        let stopper = by_stop.then(|| {
            std::thread::spawn(move || {
                std::thread::sleep(limit);
                let asked = Instant::now();
                stop.request();
                asked
            })
        });
        search(&limits)?;
        let ended = Instant::now();
        let due = stopper.and_then(|stopper| stopper.join().ok()).unwrap_or(started + limit);
        worst = worst.max(ended.saturating_duration_since(due));
    }
    Ok(worst)
}
