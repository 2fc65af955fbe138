//! Prints level openings for a five-in-a-row game, which `crates/core/src/rules/` stores: `level_starts gomoku`.

use anyhow::{Context, Result};
use inarow::{Game, Limits, Move, Player, Position, Record, Settings, Value};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const OPENINGS: usize = 24;
/// Black is to move after them, as on an empty board.
const STONES: usize = 4;
const RADIUS: usize = 3;
/// Searches of so many nodes must each find a score no further than this from 0. The quick ones only save time.
const TRIALS: [(u64, i32); 3] = [(3000, 80), (30_000, 50), (300_000, 30)];

fn main() -> Result<()> {
    let game: Game = std::env::args().nth(1).context("name the game")?.parse()?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut found = 0;
    let mut near = |size: usize| (size / 2 + random.next_u32() as usize % (2 * RADIUS + 1)).saturating_sub(RADIUS);
    while found < OPENINGS {
        let mut opening = Record::new(Position::new(game));
        while opening.moves().len() < STONES {
            // A point that is taken is drawn again.
            opening.play(Move::on_cell(near(game.rows()), near(game.columns()))).ok();
        }
        let mut engine = Player::new("engine", &Settings::default().threads(1))?;
        let is_level = TRIALS.into_iter().all(|(nodes, most)| {
            let value = engine.choose(&opening, &Limits::default().nodes(nodes)).map(|choice| choice.value);
            matches!(value, Ok(Some(Value::Estimate(score))) if score.abs() <= most)
        });
        if is_level {
            println!("{opening}");
            found += 1;
        }
    }
    Ok(())
}
