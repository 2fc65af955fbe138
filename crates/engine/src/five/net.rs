//! The value and the policy, in integers, so that every platform agrees.
//!
//! Each side's accumulator is the sum of its shapes' embeddings over the empty points. It is brought up to date only when a
//! value is wanted, which in a search of fours it never is.

use inarow_core::rules::Side;

use super::board::{FiveBoard, POINTS, Point, Rows};
use super::shape::SHAPES;
use super::tuning::Tuning;
use super::weights::{HIDDEN, Tables, WIDTH, Weights, layout};

/// What 1 is stored as, in the embedding and in the later layers.
pub const EMBEDDING_SCALE: i32 = 1024;
/// See [`EMBEDDING_SCALE`].
pub const LAYER_SCALE: i32 = 256;
/// An accumulator's units are clipped to lie between 0 and this.
pub const CLIP: i32 = 4;
/// A value of this many points means odds of e to 1.
pub const POINTS_A_LOGIT: i32 = 200;
/// A move whose logit is higher by this is twice as likely.
pub const BIT: i32 = 64;
pub(super) const LARGEST_VALUE: i32 = 3000;
const ACTIVATION_SHIFT: u32 = 3;

type Accumulators = [[i16; WIDTH]; 2];

#[derive(Clone)]
pub(crate) struct Net<'a> {
    tables: [&'a Tables; 2],
    /// The search that was fitted with it.
    pub tuning: Tuning,
    /// For each of the board's frames, the accumulators of the last position that was valued there, and its key.
    stack: Vec<(u64, Accumulators)>,
}

impl<'a> Net<'a> {
    /// A network for a board at its root, and for the positions below that.
    pub fn new(weights: &'a Weights, board: &FiveBoard) -> Self {
        let tables = weights.tables(board.grid.game);
        let accumulators = Side::BOTH.map(|side| {
            let tables = tables[side as usize];
            let mut sums = std::array::from_fn(|unit| tables.raw[layout::EMBEDDING_BIAS + unit]);
            for point in board.points(&board.empty) {
                replace(&mut sums, tables, 0, board.shape(point, side));
            }
            sums
        });
        Self { tables, tuning: weights.tuning, stack: vec![(board.key(), accumulators); board.frames.len()] }
    }

    /// The worth of the position to the side to move.
    #[inline(always)]
    pub fn value(&mut self, board: &FiveBoard) -> i32 {
        let (accumulators, side) = (self.accumulators(board), board.side as usize);
        let raw = &self.tables[side].raw;
        let mut inputs = [0_i16; 2 * WIDTH];
        for (inputs, sums) in inputs.chunks_exact_mut(WIDTH).zip([&accumulators[side], &accumulators[1 - side]]) {
            for (input, &sum) in inputs.iter_mut().zip(sums) {
                *input = sum.clamp(0, (CLIP * EMBEDDING_SCALE) as i16) >> ACTIVATION_SHIFT;
            }
        }
        let mut logit = i64::from(raw[layout::OUTPUT_BIAS]) * i64::from(LAYER_SCALE);
        for unit in 0..HIDDEN {
            let mut sum = 0;
            for (&input, &weight) in inputs.iter().zip(&raw[layout::HIDDEN_WEIGHTS + unit * 2 * WIDTH..][..2 * WIDTH]) {
                sum += i32::from(input) * i32::from(weight);
            }
            let activation =
                (sum >> (EMBEDDING_SCALE.ilog2() - ACTIVATION_SHIFT)) + i32::from(raw[layout::HIDDEN_BIAS + unit]);
            logit += i64::from(activation.max(0)) * i64::from(raw[layout::OUTPUT + unit]);
        }
        let points = logit * i64::from(POINTS_A_LOGIT) / i64::from(LAYER_SCALE * LAYER_SCALE);
        points.clamp((-LARGEST_VALUE).into(), LARGEST_VALUE.into()) as i32
    }

    #[inline(always)]
    fn accumulators(&mut self, board: &FiveBoard) -> Accumulators {
        let frames = &board.frames;
        if self.stack.len() < frames.len() {
            self.stack.resize(frames.len(), (0, [[0; WIDTH]; 2]));
        }
        let known = (0..frames.len()).rfind(|&ply| self.stack[ply].0 == frames[ply].key).unwrap_or(0);
        let mut sums = self.stack[known].1;
        for ply in known + 1..frames.len() {
            for change in &board.log[frames[ply - 1].changes_end..frames[ply].changes_end] {
                for (side, sums) in sums.iter_mut().enumerate() {
                    replace(sums, self.tables[side], change.before.shapes[side].into(), change.after[side].into());
                }
            }
            self.stack[ply] = (frames[ply].key, sums);
        }
        sums
    }

    /// Adds each point to `moves`, with its logit.
    #[inline(always)]
    pub(super) fn rank(&self, board: &FiveBoard, points: &Rows, is_threatened: bool, moves: &mut Vec<Ranked>) {
        let (side, last_moves) = (board.side, [board.last_move(0), board.last_move(1)]);
        let policy = &self.tables[side as usize].policies[usize::from(is_threatened)];
        for point in board.points(points) {
            let (own, other) =
                (policy.shapes[0][board.shape(point, side)], policy.shapes[1][board.shape(point, !side)]);
            let mut logit =
                (own >> 4) + (other >> 4) + i32::from(policy.joint[((own & 15) << 4 | other & 15) as usize]);
            for (distances, last) in policy.distances.iter().zip(last_moves) {
                logit += i32::from(distances[(point + POINTS - last) % (2 * POINTS)]);
            }
            moves.push(Ranked::new(point, logit));
        }
    }
}

#[inline(always)]
fn replace(sums: &mut [i16; WIDTH], tables: &Tables, before: usize, after: usize) {
    let (before, after) = (&tables.embedding[before % SHAPES], &tables.embedding[after % SHAPES]);
    for unit in 0..WIDTH {
        sums[unit] = sums[unit].wrapping_add(after[unit]).wrapping_sub(before[unit]);
    }
}

/// A move with its logit, as one number that orders by the logit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ranked(i32);

impl Ranked {
    pub const TAKEN: Self = Self(i32::MIN);

    #[inline(always)]
    pub fn new(point: Point, logit: i32) -> Self {
        Self(logit.wrapping_mul(POINTS as i32) | point as i32)
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        self.0 as usize % POINTS
    }

    #[inline(always)]
    pub fn logit(self) -> i32 {
        self.0 >> POINTS.ilog2()
    }

    /// The logit that is certain among these moves. A move's surprise is how far it falls short of that.
    #[inline(always)]
    pub fn certainty(moves: &[Self]) -> i32 {
        const ONE: u32 = 16;
        let best = moves.iter().fold(Self::TAKEN, |best, &other| best.max(other)).logit();
        let mut total = 0_u32;
        for ranked in moves {
            // Two to the power of a fraction is close enough to a straight line.
            let gap = (best - ranked.logit()).min(ONE as i32 * BIT) as u32;
            total += ((1 << ONE) - gap % BIT as u32 * ((1 << ONE) / 2 / BIT as u32)) >> (gap / BIT as u32);
        }
        let whole = total.max(1 << ONE).ilog2();
        best + (whole - ONE) as i32 * BIT + ((total >> (whole - BIT.ilog2())) % BIT as u32) as i32
    }

    /// Removes the best of the moves that are left.
    #[inline(always)]
    pub fn take_best(moves: &mut [Self]) -> Option<Self> {
        let best = moves.iter().fold(Self::TAKEN, |best, &other| best.max(other));
        moves.iter_mut().for_each(|other| *other = if *other == best { Self::TAKEN } else { *other });
        (best != Self::TAKEN).then_some(best)
    }
}
