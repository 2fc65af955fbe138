//! Fits the Connect Four solver's move ordering to the one thing that matters: the nodes that solving takes.
//!
//! It changes one weight at a time while that helps, and prints the weights for `crates/engine/src/solve/drop/order.rs`.

use inarow::{Error, Game, Position};
use inarow_engine::solve::{ORDER_FEATURES as FEATURES, OrderWeights, solve_with_order};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const POSITIONS: usize = 200;
const PASSES: i32 = 3;
/// Threats first, then cells on many lines.
const FIRST_GUESS: [i32; FEATURES] = [10, 0, 0, 0, 160, 160, 80, 0, 0, 0, 0];
const FIRST_STEPS: [i32; FEATURES] = [4, 16, 6, 8, 40, 40, 30, 40, 60, 16, 30];

fn main() -> Result<(), Error> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut weights = [FIRST_GUESS; 2];
    let mut positions = Vec::new();
    while positions.len() < POSITIONS {
        // Quick wins take next to no nodes in any order.
        if let Some(position) = opening(&mut random)
            && solve_with_order(&position, weights)?.0.abs() < (position.empty_cells() as i32 - 14) / 2
        {
            positions.push(position);
        }
    }
    let mut least = mean_nodes(&positions, weights)?;
    println!("{least:.0} nodes a position: {weights:?}");
    for pass in 0..PASSES {
        for (feature, parity) in (0..FEATURES).rev().flat_map(|feature| [(feature, 0), (feature, 1)]) {
            let before = weights;
            for sign in [1, -1] {
                loop {
                    let mut trial = weights;
                    trial[parity][feature] += sign * FIRST_STEPS[feature] * 2 / (2 + pass);
                    match mean_nodes(&positions, trial)? {
                        nodes if nodes < 0.999 * least => {
                            least = nodes;
                            weights = trial;
                        }
                        _ => break,
                    }
                }
                if weights != before {
                    break;
                }
            }
        }
        println!("{least:.0} nodes a position: {weights:?}");
    }
    Ok(())
}

/// The position after 10 to 15 random moves that do not lose at once, if there were always some.
fn opening(random: &mut Xoshiro256PlusPlus) -> Option<Position> {
    let children = |position: Position| position.legal_moves().into_iter().flat_map(move |legal| position.after(legal));
    let mut position = Position::new(Game::CONNECT4);
    for _ in 0..10 + random.next_u32() % 6 {
        let is_safe = |child: &Position| children(*child).all(|reply| reply.outcome().is_none());
        let safe: Vec<_> = children(position).filter(is_safe).collect();
        position = safe[(random.next_u32() as usize).checked_rem(safe.len())?];
    }
    Some(position)
}

/// The geometric mean, so that a few hard positions do not decide everything.
fn mean_nodes(positions: &[Position], weights: OrderWeights) -> Result<f64, Error> {
    let logarithms = positions.iter().map(|position| Ok((solve_with_order(position, weights)?.1 as f64).ln()));
    Ok((logarithms.sum::<Result<f64, Error>>()? / positions.len() as f64).exp())
}
