//! The channels of every point: half of them are Black's view of it, and half are White's.
//!
//! A point's shapes add one vector to its own channels, and send another to the sixteen points within two steps along
//! its lines. That is a convolution, but only the points whose shapes have changed take any work.

use inarow_core::rules::Game;
use inarow_platform::{Kernels, PAIRS, Row, Words};

use crate::patterns::{FiveBoard, POINTS, Point, SHAPES, Shape};

/// How far a message goes.
const REACH: usize = 2;
const LONGEST_SIDE: usize = 20;
/// One row's right margin is the next one's left. A power of two would crowd a few sets of the cache.
const STRIDE: usize = LONGEST_SIDE + REACH;
const STEPS: [usize; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];
/// From a point to its farthest neighbour.
const SPAN: usize = REACH * (STRIDE + 1);
const LENGTH: usize = LONGEST_SIDE * STRIDE + 2 * SPAN;
/// No shape has this number, so it adds nothing, and differs from whatever the board has.
const UNSEEN: u32 = u32::MAX;

/// What a shape adds to its own point, and to each neighbour.
#[derive(Clone, Copy, Default)]
pub(super) struct Embedding {
    pub own: Row,
    pub message: Row,
}

pub(super) type Embeddings = [Embedding; SHAPES];

#[derive(Clone)]
pub(super) struct Plane<'a> {
    /// For Black's shapes and for White's.
    embeddings: [&'a Embeddings; 2],
    rows: usize,
    columns: usize,
    /// The shapes that the channels are the sums of.
    shapes: Box<[u32; POINTS]>,
    channels: Box<[Row; LENGTH]>,
}

impl<'a> Plane<'a> {
    pub fn new(embeddings: [&'a Embeddings; 2], game: Game) -> Self {
        assert!(game.rows().max(game.columns()) <= LONGEST_SIDE);
        let mut shapes = Box::new([0; POINTS]);
        game.places().for_each(|place| shapes[Point::at(place).index()] = UNSEEN);
        Self {
            embeddings,
            rows: game.rows(),
            columns: game.columns(),
            shapes,
            channels: Box::new([Row::default(); LENGTH]),
        }
    }

    /// Catches up with any board of the same game. The nearer it is to the last, the sooner.
    #[inline(always)]
    pub fn follow(&mut self, cpu: impl Kernels, board: &FiveBoard) {
        // Listing the changes first spares a misprediction for each row.
        let mut changed = [0_u32; LONGEST_SIDE];
        let mut changed_rows = 0_u32;
        for (row, columns) in changed.iter_mut().enumerate().take(self.rows) {
            for first in (0..self.columns).step_by(PAIRS) {
                let at = Point::at((row, first)).index();
                let run = |shapes: &[u32; POINTS]| *shapes[at..].first_chunk().expect("the board has a margin");
                *columns |= cpu.differences(&run(&self.shapes), &run(board.shapes())) << first;
            }
            changed_rows |= u32::from(*columns != 0) << row;
        }
        while changed_rows != 0 {
            let row = changed_rows.trailing_zeros() as usize;
            let column = changed[row].trailing_zeros() as usize;
            changed[row] &= changed[row] - 1;
            changed_rows &= !(u32::from(changed[row] == 0) << row);
            let point = Point::at((row, column)).index();
            let after = board.shapes()[point];
            let before = std::mem::replace(&mut self.shapes[point], after);
            self.replace(cpu, row * STRIDE + column, before, after);
        }
    }

    /// Sums wrap, so taking a shape away undoes its adding exactly.
    #[inline(always)]
    fn replace(&mut self, cpu: impl Kernels, place: usize, before: u32, after: u32) {
        let mut own = cpu.repeat(0);
        let mut message = own;
        for side in 0..2 {
            let before = &self.embeddings[side][Shape::unpack(before)[side].number()];
            let after = &self.embeddings[side][Shape::unpack(after)[side].number()];
            own = own.plus(cpu.load(&after.own)).minus(cpu.load(&before.own));
            message = message.plus(cpu.load(&after.message)).minus(cpu.load(&before.message));
        }
        let around = &mut self.channels[place..][..=2 * SPAN];
        cpu.load(&around[SPAN]).plus(own).store(&mut around[SPAN]);
        for step in STEPS {
            for at in [SPAN - 2 * step, SPAN - step, SPAN + step, SPAN + 2 * step] {
                cpu.load(&around[at]).plus(message).store(&mut around[at]);
            }
        }
    }

    /// A point's channels, rectified and squared.
    #[inline(always)]
    pub fn activations<C: Kernels>(&self, cpu: C, point: Point) -> C::Words {
        let (row, column) = point.place();
        cpu.load(&self.channels[SPAN + row * STRIDE + column]).max(cpu.repeat(0)).square()
    }

    /// For each channel, the sum of its activations over the board, and its highest value.
    #[inline(always)]
    pub fn pool(&self, cpu: impl Kernels) -> [Row; 2] {
        let zero = cpu.repeat(0);
        let mut sums = zero;
        let mut highest = zero;
        for row in self.channels[SPAN..].chunks_exact(STRIDE).take(self.rows) {
            for channels in &row[..self.columns] {
                let rectified = cpu.load(channels).max(zero);
                sums = sums.saturating_plus(rectified.square());
                highest = highest.max(rectified);
            }
        }
        let mut pooled = [Row::default(); 2];
        sums.store(&mut pooled[0]);
        highest.store(&mut pooled[1]);
        pooled
    }
}
