//! A board that knows each empty point's patterns for both sides, and updates only the four lines through a move.

use inarow_core::rules::{Bits, Cell, Grid, Position, Renju, Side, Wide, mix};

use super::pattern::{self, BLOCKED, OWN, PatternTable, neighbours};
use super::shape::{self, SHAPES, Shape, ShapeTable, threat};

/// An index into a square of 32 by 32, in which the board lies within a margin.
pub(crate) type Point = usize;

pub(super) const STRIDE: usize = 32;
pub(super) const POINTS: usize = STRIDE * STRIDE;
pub(super) const MARGIN: usize = 5;
/// Stands for no move, and is far from every point of the board.
pub(crate) const NOWHERE: Point = POINTS - 1;
pub(super) const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

/// A set of points, as a word for each row.
pub(super) type Rows = [u32; STRIDE];

/// What is known of an empty point.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Prospect {
    /// Its four patterns for Black, and 16 bits up for White.
    patterns: u32,
    pub shapes: [Shape; 2],
}

/// A point whose shapes were changed by a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    point: u16,
    pub before: Prospect,
    pub after: [Shape; 2],
}

/// What is saved for each ply.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub key: u64,
    /// The move that led here.
    pub played: Point,
    /// Where this ply's changes end in the log.
    pub changes_end: usize,
    /// For each side, how many points have each of the four threats, in 16 bits each.
    counts: [u64; 2],
    /// For each side, the points that make a four or a five.
    forcing: [Rows; 2],
}

#[derive(Clone)]
pub(crate) struct FiveBoard {
    pub(super) grid: Grid<Wide>,
    pub(super) side: Side,
    pub(super) empty: Rows,
    pub(super) occupied: Rows,
    pub(super) empty_count: u32,
    pub(super) frames: Vec<Frame>,
    pub(super) log: Vec<Change>,
    /// For each direction and point, its line's index for Black, and 16 bits up for White.
    lines: Box<[[u32; POINTS]; 4]>,
    prospects: Box<[Prospect; POINTS]>,
    pub(super) stones: [Wide; 2],
    /// How far along a line a stone matters.
    reach: i32,
    pattern_tables: [&'static PatternTable; 2],
    shape_tables: [&'static ShapeTable; 2],
    /// Whether Black has forbidden points.
    pub(super) is_renju: bool,
}

impl FiveBoard {
    /// The board of an unfinished position, with the two moves that led to it, the last first.
    pub fn new(position: &Position, last_moves: [Option<(usize, usize)>; 2]) -> Self {
        let game = position.game();
        let reach = if Side::BOTH.iter().all(|&side| game.overline_wins(side)) { 4 } else { 5 };
        let is_renju = game.has_forbidden_points();
        let mut board = Self {
            grid: Grid::new(game),
            side: Side::X,
            empty: [0; STRIDE],
            occupied: [0; STRIDE],
            empty_count: game.cells() as u32,
            frames: vec![Frame {
                key: mix(game.id().into()),
                played: NOWHERE,
                changes_end: 0,
                counts: [0; 2],
                forcing: [[0; STRIDE]; 2],
            }],
            log: Vec::new(),
            lines: Box::new([[0; POINTS]; 4]),
            prospects: Box::new([Prospect::default(); POINTS]),
            stones: [Wide::EMPTY; 2],
            reach,
            pattern_tables: Side::BOTH.map(|side| pattern::table(reach, game.overline_wins(side))),
            shape_tables: [is_renju, false].map(shape::table),
            is_renju,
        };
        board.empty[MARGIN..][..game.rows()].fill(((1 << game.columns()) - 1) << MARGIN);
        for point in game.places().map(point_at) {
            for (direction, step) in STEPS.into_iter().enumerate() {
                let is_wall = |&(offset, _): &(isize, u32)| !board.is_empty(along(point, step, -offset));
                let walls: u32 = neighbours(reach).iter().copied().filter(is_wall).map(|(_, place)| place).sum();
                board.lines[direction][point] = walls * (BLOCKED | BLOCKED << 16);
                board.prospects[point].patterns |=
                    patterns_of(board.pattern_tables, board.lines[direction][point]) << (4 * direction);
            }
            board.prospects[point].shapes = shapes_of(board.shape_tables, board.prospects[point].patterns);
        }
        for (row, column) in game.places() {
            if let Some(side) = position.stone(row, column) {
                board.side = side;
                board.make(point_at((row, column)));
            }
        }
        board.side = position.side_to_move();
        // The stones' own keys each flipped the side to move.
        let flips = board.frames.len() - 1 + board.side as usize;
        let root = Frame { key: board.key() ^ (flips as u64 % 2 * SIDE_KEY), changes_end: 0, ..*board.frame() };
        let [last, before] = last_moves.map(|place| place.map_or(NOWHERE, point_at));
        board.frames = vec![Frame { played: before, ..root }, Frame { played: last, ..root }];
        board.log.clear();
        board
    }

    #[inline(always)]
    fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    #[inline(always)]
    pub fn side(&self) -> Side {
        self.side
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.frame().key
    }

    /// The last move if `back` is 0, and the one before it if 1.
    #[inline(always)]
    pub(super) fn last_move(&self, back: usize) -> Point {
        self.frames[self.frames.len() - 1 - back].played
    }

    #[inline(always)]
    pub(super) fn is_empty(&self, point: Point) -> bool {
        (self.empty[point / STRIDE % STRIDE] >> (point % STRIDE)) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn shape(&self, point: Point, side: Side) -> usize {
        usize::from(self.threats(point, side)) % SHAPES
    }

    /// The shape, of which only the bits of [`threat`] matter here.
    #[inline(always)]
    pub(super) fn threats(&self, point: Point, side: Side) -> Shape {
        self.prospects[point % POINTS].shapes[side as usize]
    }

    #[inline(always)]
    pub(super) fn forcing(&self, side: Side) -> &Rows {
        &self.frame().forcing[side as usize]
    }

    /// How many points have a threat.
    #[inline(always)]
    pub(super) fn count(&self, side: Side, threat: Shape) -> u32 {
        u32::from((self.frame().counts[side as usize] >> (16 * (threat.trailing_zeros() - SHAPES.ilog2()))) as u16)
    }

    /// Whether the side to move may play a point.
    #[inline(always)]
    pub(super) fn is_legal(&self, point: Point) -> bool {
        self.is_empty(point) && (self.threats(point, self.side) & threat::SUSPECT == 0 || !self.is_foul(point))
    }

    #[inline(never)]
    fn is_foul(&self, point: Point) -> bool {
        let [black, white] = self.stones;
        Renju { grid: &self.grid, black, empty: self.grid.cells & !black & !white }.foul(self.cell(point)).is_some()
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> Cell {
        (point / STRIDE - MARGIN) as u32 * self.grid.stride + (point % STRIDE - MARGIN) as u32
    }

    pub fn point(&self, cell: Cell) -> Point {
        point_at(self.grid.place(cell))
    }

    /// The empty points on the lines through `point` where a stone of the other side would keep it from winning.
    pub(super) fn spoilers(&self, point: Point, side: Side, mut found: impl FnMut(Point)) {
        let shift = 16 * side as usize;
        let patterns = (self.prospects[point].patterns >> shift) as u16;
        for (direction, step) in STEPS.into_iter().enumerate() {
            if (patterns >> (4 * direction)) & 15 < pattern::Pattern::Four as u16 {
                continue;
            }
            let line = self.lines[direction][point] >> shift;
            for &(offset, place) in neighbours(self.reach) {
                let other = along(point, step, -offset);
                let blocked = self.pattern_tables[side as usize][usize::from((line + BLOCKED * place) as u16)];
                let patterns = patterns & !(15 << (4 * direction)) | u16::from(blocked) << (4 * direction);
                if self.is_empty(other)
                    && self.shape_tables[side as usize][usize::from(patterns)] & threat::WINNING == 0
                {
                    found(other);
                }
            }
        }
    }

    /// Puts a stone of the side to move on an empty point.
    #[inline(always)]
    pub fn make(&mut self, point: Point) {
        debug_assert!(self.is_empty(point));
        let key = self.key_after(point);
        self.frames.extend_from_within(self.frames.len() - 1..);
        self.toggle(point);
        self.empty_count -= 1;

        let mut changed = [0; 64];
        let count = if self.reach == 4 {
            self.add_stone::<4>(point, &mut changed)
        } else {
            self.add_stone::<5>(point, &mut changed)
        };
        let (prospects, tables) = (&mut *self.prospects, self.shape_tables);
        let frame = self.frames.last_mut().expect("there is always a root");
        self.log.extend(changed[..count].iter().map(|&entry| {
            let (at, patterns) = ((entry >> 32) as usize % POINTS, entry as u32);
            let after = shapes_of(tables, patterns);
            let before = std::mem::replace(&mut prospects[at], Prospect { patterns, shapes: after });
            if ((before.shapes[0] ^ after[0]) | (before.shapes[1] ^ after[1])) & threat::ANY != 0 {
                frame.update_threats(at, before.shapes, after);
            }
            Change { point: at as u16, before, after }
        }));
        (frame.played, frame.key, frame.changes_end) = (point, key, self.log.len());
        self.side = !self.side;
    }

    /// Adds a stone to its neighbours' lines. Lists each point whose patterns change, above them, and returns how many.
    ///
    /// Listing them first, with no branch, spares a misprediction for every other neighbour.
    #[inline(always)]
    fn add_stone<const REACH: i32>(&mut self, point: Point, changed: &mut [u64; 64]) -> usize {
        let (digits, tables, prospects, empty) = (self.digits(), self.pattern_tables, &*self.prospects, &self.empty);
        changed[0] = (point as u64) << 32;
        let mut count = 1;
        for (direction, (lines, step)) in self.lines.iter_mut().zip(STEPS).enumerate() {
            for &(offset, place) in neighbours(REACH) {
                let other = along(point, step, offset);
                lines[other] = lines[other].wrapping_add(digits * place);
                let before = prospects[other].patterns;
                let after =
                    before & !(0x000f_000f << (4 * direction)) | patterns_of(tables, lines[other]) << (4 * direction);
                changed[count % 64] = (other as u64) << 32 | u64::from(after);
                count += usize::from(before != after) & (empty[other / STRIDE] >> (other % STRIDE)) as usize;
            }
        }
        count
    }

    #[inline(always)]
    fn remove_stone<const REACH: i32>(&mut self, point: Point) {
        let digits = self.digits();
        for (lines, step) in self.lines.iter_mut().zip(STEPS) {
            for &(offset, place) in neighbours(REACH) {
                let line = &mut lines[along(point, step, offset)];
                *line = line.wrapping_sub(digits * place);
            }
        }
    }

    /// Hands the move over with no stone, as a null-move search does.
    pub(super) fn pass(&mut self) {
        self.frames.push(Frame { played: NOWHERE, key: self.key() ^ SIDE_KEY, ..*self.frame() });
        self.side = !self.side;
    }

    /// Takes back the last move or pass.
    #[inline(always)]
    pub fn undo(&mut self) {
        let point = self.last_move(0);
        self.frames.pop();
        self.side = !self.side;
        if point == NOWHERE {
            return;
        }
        self.toggle(point);
        self.empty_count += 1;
        if self.reach == 4 {
            self.remove_stone::<4>(point)
        } else {
            self.remove_stone::<5>(point)
        }
        let (first, prospects) = (self.frame().changes_end, &mut *self.prospects);
        for change in &self.log[first..] {
            prospects[usize::from(change.point) % POINTS] = change.before;
        }
        self.log.truncate(first);
    }

    #[inline(always)]
    pub(super) fn key_after(&self, point: Point) -> u64 {
        self.key() ^ SIDE_KEY ^ mix(mix((2 * point + self.side as usize) as u64))
    }

    /// What a stone of the side to move is in each side's lines.
    #[inline(always)]
    fn digits(&self) -> u32 {
        if self.side == Side::X { OWN | BLOCKED << 16 } else { BLOCKED | OWN << 16 }
    }

    #[inline(always)]
    fn toggle(&mut self, point: Point) {
        self.empty[point / STRIDE % STRIDE] ^= 1 << (point % STRIDE);
        self.occupied[point / STRIDE % STRIDE] ^= 1 << (point % STRIDE);
        let cell = self.cell(point);
        self.stones[self.side as usize].toggle(cell);
    }
}

impl Frame {
    #[inline(always)]
    fn update_threats(&mut self, point: Point, before: [Shape; 2], after: [Shape; 2]) {
        for side in 0..2 {
            self.counts[side] = self.counts[side] + lanes(after[side]) - lanes(before[side]);
            let (row, column) = (&mut self.forcing[side][point / STRIDE], point % STRIDE);
            *row = *row & !(1 << column) | u32::from(after[side] & (threat::FOUR | threat::FIVE) != 0) << column;
        }
    }
}

#[inline(always)]
fn patterns_of([black, white]: [&PatternTable; 2], line: u32) -> u32 {
    u32::from(black[usize::from(line as u16)]) | u32::from(white[(line >> 16) as usize]) << 16
}

#[inline(always)]
fn shapes_of([black, white]: [&ShapeTable; 2], patterns: u32) -> [Shape; 2] {
    [black[usize::from(patterns as u16)], white[(patterns >> 16) as usize]]
}

const SIDE_KEY: u64 = 0x6a09_e667_f3bc_c909;

pub(super) fn point_at((row, column): (usize, usize)) -> Point {
    (row + MARGIN) * STRIDE + column + MARGIN
}

#[inline(always)]
fn along(point: Point, step: usize, offset: isize) -> Point {
    point.wrapping_add_signed(offset * step as isize) % POINTS
}

/// Spreads a shape's threats over the counters of a frame.
#[inline(always)]
fn lanes(shape: Shape) -> u64 {
    (u64::from(shape >> SHAPES.ilog2()) * 0x0000_2000_4000_8001) & 0x0001_0001_0001_0001
}
