//! A fixed workload whose node counts are the same on every machine.

use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::{Game, Position, Record, mix};
use inarow_platform::{Limits, Settings};
use web_time::Instant;

use crate::player::Player;
use crate::search::perft;
use crate::solve::Solver;

const CONNECT4_OPENINGS: [&str; 6] = ["startpos", "4", "4453", "32", "444452", "1762"];
const TRINITY_OPENINGS: [&str; 4] = ["startpos", "f1 b6 d1 h4 i3", "e8 d7 f8", "e2 d1 f2 g2 i6"];
const CONNECT4_PUZZLES: [&str; 4] = ["44444222", "3344557612", "435621754", "2264173"];
const TRINITY_PUZZLES: [&str; 3] = ["startpos", "h5", "f1"];
const GOMOKU_PUZZLES: [&str; 2] = ["h8 a1 i8 a15 h9 o1", "h8 a1 i9 c1 j8 o15"];
const GOMOKU_OPENINGS: [&str; 2] = ["h8 i9 h9", "h8 h7 i7 g9 j8 i8"];

/// One part of the workload.
#[derive(Clone, Debug)]
pub struct BenchPart {
    /// What was run.
    pub name: &'static str,
    /// Nodes, or leaves for perft.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// Runs the workload on one thread, and returns its signature, which changes whenever a search does.
pub fn bench(on_part: &mut dyn FnMut(&BenchPart)) -> Result<u32> {
    let settings = Settings::default().hash_mib(16).book(false);
    let total = |game, positions: &[&str], nodes: &dyn Fn(&Record) -> Result<u64>| {
        positions.iter().map(|text| nodes(&Record::parse(game, text)?)).sum::<Result<u64>>()
    };
    let search = |player, game, positions: &[&str]| {
        total(game, positions, &|record| Ok(Player::new(player, &settings)?.choose(record, &Limits::default())?.nodes))
    };
    let solve = |record: &Record| {
        Ok(Solver::new(&settings).solve(record.position(), &Limits::default().nodes(1_000_000))?.nodes)
    };
    let prove = |record: &Record| Ok(Solver::new(&settings).solve_weak(record.position(), &Limits::default())?.nodes);
    let gomoku: Game = "gomoku".parse()?;
    let parts: [(_, &dyn Fn() -> Result<u64>); 9] = [
        ("connect4 perft", &|| Ok(perft(&Position::new(Game::CONNECT4), 9))),
        ("trinity perft", &|| Ok(perft(&Position::new(Game::TRINITY), 8))),
        ("connect4 engine", &|| search("engine:depth=18", Game::CONNECT4, &CONNECT4_OPENINGS)),
        ("trinity engine", &|| search("engine:depth=14", Game::TRINITY, &TRINITY_OPENINGS)),
        ("trinity alphabeta", &|| search("alphabeta:depth=8", Game::TRINITY, &TRINITY_OPENINGS)),
        ("connect4 solver", &|| total(Game::CONNECT4, &CONNECT4_PUZZLES, &solve)),
        ("trinity prover", &|| total(Game::TRINITY, &TRINITY_PUZZLES, &prove)),
        ("gomoku engine", &|| search("engine:depth=12", gomoku, &GOMOKU_OPENINGS)),
        ("gomoku prover", &|| total(gomoku, &GOMOKU_PUZZLES, &prove)),
    ];
    let mut signature = 0;
    for (name, run) in parts {
        let started = Instant::now();
        let nodes = run()?;
        on_part(&BenchPart { name, nodes, elapsed: started.elapsed() });
        signature = mix(signature ^ nodes);
    }
    Ok((signature >> 32) as u32)
}
