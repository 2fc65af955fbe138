//! The value and the policy, in integers, so that every platform agrees.
//!
//! Each side's accumulator is the sum of its shapes' embeddings over the empty points. It is brought up to date only when a
//! value is wanted, which in a search of fours it never is.

use inarow_core::rules::Side;

use super::Ranked;
use super::weights::{HIDDEN, Tables, WIDTH, Weights, layout};
use crate::patterns::{FiveBoard, POINTS, PointSet, Shape};
use crate::score::Score;

/// What 1 is stored as, in the embedding.
pub const EMBEDDING_SCALE: i32 = 1024;
/// What 1 is stored as, in the later layers.
pub const LAYER_SCALE: i32 = 256;
/// An accumulator's units are clipped to lie between 0 and this.
pub const CLIP: i32 = 4;
/// A value of this many points means odds of e to 1.
pub const POINTS_A_LOGIT: i32 = 200;
/// A move whose logit is higher by this is twice as likely.
pub const BIT: i32 = 64;
/// No value is further from 0 than this.
pub const LARGEST_VALUE: i32 = 3000;
const ACTIVATION_SHIFT: u32 = 3;

/// One for each side.
type Accumulators = [[i16; WIDTH]; 2];

/// The accumulators of the position with this key.
#[derive(Clone, Copy)]
struct Accumulated {
    key: u64,
    sums: Accumulators,
}

#[derive(Clone)]
pub(crate) struct Net<'a> {
    tables: [&'a Tables; 2],
    /// For each of the board's frames, the last position that was valued there.
    stack: Vec<Accumulated>,
}

impl<'a> Net<'a> {
    /// A network for a board at its root, and for the positions below that.
    pub fn new(weights: &'a Weights, board: &FiveBoard) -> Self {
        let tables = weights.tables(board.grid.game);
        let sums = Side::BOTH.map(|side| {
            let tables = tables[side as usize];
            let mut sums = std::array::from_fn(|unit| tables.raw[layout::EMBEDDING_BIAS + unit]);
            for point in board.empty.points() {
                replace(&mut sums, tables, Shape::default(), board.shape(point, side));
            }
            sums
        });
        Self { tables, stack: vec![Accumulated { key: board.key(), sums }; board.frames.len()] }
    }

    /// The worth of the position to the side to move.
    #[inline(always)]
    pub fn value(&mut self, board: &FiveBoard) -> Score {
        let accumulators = self.accumulators(board);
        let side = board.side() as usize;
        let raw = &self.tables[side].raw;

        // 1. The mover's accumulator and the opponent's, clipped.
        let mut inputs = [0_i16; 2 * WIDTH];
        for (inputs, sums) in inputs.chunks_exact_mut(WIDTH).zip([&accumulators[side], &accumulators[1 - side]]) {
            for (input, &sum) in inputs.iter_mut().zip(sums) {
                *input = sum.clamp(0, (CLIP * EMBEDDING_SCALE) as i16) >> ACTIVATION_SHIFT;
            }
        }

        // 2. A hidden layer of rectified units, and their weighted sum.
        let mut logit = i64::from(raw[layout::OUTPUT_BIAS]) * i64::from(LAYER_SCALE);
        for unit in 0..HIDDEN {
            let weights = &raw[layout::HIDDEN_WEIGHTS + unit * 2 * WIDTH..][..2 * WIDTH];
            let mut sum = 0;
            for (&input, &weight) in inputs.iter().zip(weights) {
                sum += i32::from(input) * i32::from(weight);
            }
            let bias = i32::from(raw[layout::HIDDEN_BIAS + unit]);
            let activation = (sum >> (EMBEDDING_SCALE.ilog2() - ACTIVATION_SHIFT)) + bias;
            logit += i64::from(activation.max(0)) * i64::from(raw[layout::OUTPUT + unit]);
        }

        // 3. From the logit to points.
        let points = logit * i64::from(POINTS_A_LOGIT) / i64::from(LAYER_SCALE * LAYER_SCALE);
        Score::new(points.clamp((-LARGEST_VALUE).into(), LARGEST_VALUE.into()) as i32)
    }

    /// Follows the board's changes from the last position on the path that was valued.
    #[inline(always)]
    fn accumulators(&mut self, board: &FiveBoard) -> Accumulators {
        let frames = &board.frames;
        debug_assert_eq!(self.stack[0].key, frames[0].key, "the network is for another root");
        if self.stack.len() < frames.len() {
            self.stack.resize(frames.len(), Accumulated { key: 0, sums: [[0; WIDTH]; 2] });
        }
        let known = (0..frames.len()).rfind(|&ply| self.stack[ply].key == frames[ply].key).unwrap_or(0);
        let mut sums = self.stack[known].sums;
        for ply in known + 1..frames.len() {
            for change in &board.log[frames[ply - 1].changes_end..frames[ply].changes_end] {
                for (side, sums) in sums.iter_mut().enumerate() {
                    replace(sums, self.tables[side], change.before.shapes[side], change.after[side]);
                }
            }
            self.stack[ply] = Accumulated { key: frames[ply].key, sums };
        }
        sums
    }

    /// Adds each point to `moves`, with its logit. A side that is threatened has a policy of its own.
    #[inline(always)]
    pub fn rank(&self, board: &FiveBoard, points: &PointSet, is_threatened: bool, moves: &mut Vec<Ranked>) {
        let side = board.side();
        let last_moves = [board.last_move(0), board.last_move(1)];
        let policy = &self.tables[side as usize].policies[usize::from(is_threatened)];
        for point in points.points() {
            let own = policy.shapes[0][board.shape(point, side).number()];
            let other = policy.shapes[1][board.shape(point, !side).number()];
            let joint = policy.joint[((own & 15) << 4 | other & 15) as usize];
            let mut logit = (own >> 4) + (other >> 4) + i32::from(joint);
            for (distances, last) in policy.distances.iter().zip(last_moves) {
                logit += i32::from(distances[point.index() + POINTS - last.index()]);
            }
            moves.push(Ranked::new(point, logit));
        }
    }
}

#[inline(always)]
fn replace(sums: &mut [i16; WIDTH], tables: &Tables, before: Shape, after: Shape) {
    let before = &tables.embedding[before.number()];
    let after = &tables.embedding[after.number()];
    for unit in 0..WIDTH {
        sums[unit] = sums[unit].wrapping_add(after[unit]).wrapping_sub(before[unit]);
    }
}

#[test]
fn the_accumulators_equal_those_summed_afresh() {
    for mut game in (0..12).map(crate::patterns::tests::RandomGame::new) {
        let mut net = Net::new(Weights::fitted(), &game.board);
        while game.advance(|tried| _ = net.value(tried)) {
            let fresh = FiveBoard::new(&game.position);
            let expected = Net::new(Weights::fitted(), &fresh).value(&fresh);
            assert_eq!(net.value(&game.board), expected, "{:?}", game.position);
        }
    }
}
