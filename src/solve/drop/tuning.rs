//! Fits the move-ordering weights to the one thing that matters: the nodes that solving takes.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::driver::Driver;
use super::node::Node;
use super::order::{FEATURES, Order, Weights};
use crate::error::{Error, Result};
use crate::platform::{Budget, Limits, Settings};
use crate::rules::{Bits, DropBoard, Side, Standard};

const POSITIONS: usize = 200;
const PASSES: i32 = 3;
/// Threats first, then cells on many lines.
const FIRST_GUESS: [i32; FEATURES] = [10, 0, 0, 0, 160, 160, 80, 0, 0, 0, 0];
const FIRST_STEPS: [i32; FEATURES] = [4, 16, 6, 8, 40, 40, 30, 40, 60, 16, 30];

/// Changes one weight at a time while that helps, on seeded random positions. Reports each pass's mean nodes.
pub fn tune_order(on_pass: &mut dyn FnMut(f64, &[[i32; FEATURES]; 2])) -> Result<()> {
    let mut driver = Driver::new(Standard, &Settings::default().hash_mib(2)).map_err(Error::new)?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    // Quick wins take next to no nodes in any order.
    let is_close = |node: &Node<u64>| solve(&mut driver, node).0.abs() < (node.empty - 14) / 2;
    let positions: Vec<_> =
        std::iter::repeat_with(|| opening(&mut random)).flatten().filter(is_close).take(POSITIONS).collect();
    let mut cost = |weights: Weights| {
        driver.order = Order::new(&driver.layout, weights);
        (positions.iter().map(|node| (solve(&mut driver, node).1 as f64).ln()).sum::<f64>() / POSITIONS as f64).exp()
    };
    let mut weights = [FIRST_GUESS; 2];
    let mut least = cost(weights);
    on_pass(least, &weights);
    for pass in 0..PASSES {
        for (feature, parity) in (0..FEATURES).rev().flat_map(|feature| [(feature, 0), (feature, 1)]) {
            let before = weights;
            for sign in [1, -1] {
                loop {
                    let mut trial = weights;
                    trial[parity][feature] += sign * FIRST_STEPS[feature] * 2 / (2 + pass);
                    match cost(trial) {
                        nodes if nodes < 0.999 * least => (least, weights) = (nodes, trial),
                        _ => break,
                    }
                }
                if weights != before {
                    break;
                }
            }
        }
        on_pass(least, &weights);
    }
    Ok(())
}

/// The position after 10 to 15 random moves that do not lose at once, if there were always some.
fn opening(random: &mut Xoshiro256PlusPlus) -> Option<Node<u64>> {
    let mut node = Node::new(&DropBoard::new(Standard, [0, 0], Side::X));
    for _ in 0..10 + random.next_u32() % 6 {
        let pick = random.next_u32().checked_rem(node.moves.count())?;
        node = node.after(&Standard, 1 << node.moves.cells().nth(pick as usize)?);
    }
    Some(node)
}

/// The score, and the nodes that it takes from an empty table.
fn solve(driver: &mut Driver<Standard>, node: &Node<u64>) -> (i32, u64) {
    let limits = Limits::default();
    let budget = Budget::new(&limits);
    driver.clear();
    let score = driver.score(node, -node.empty, node.empty, &budget);
    (score.unwrap_or(0), budget.nodes_spent())
}
