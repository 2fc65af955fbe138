//! A board that knows each empty point's patterns for both sides, and updates only the four lines through a move.
//!
//! Wherever a word holds something for both sides, Black's is in the low 16 bits and White's in the high.

use std::mem::replace;

use inarow_core::rules::{Bits, Cell, Grid, Position, Renju, Side, Wide, mix};

use super::line::{self, BLOCKED, OWN, Pattern, PatternTable, neighbours};
use super::point::{MARGIN, POINTS, Point, PointSet, SPAN, STEPS, around, around_mut};
use super::shape::{self, Shape, ShapeTable, Threat};

const SIDE_KEY: u64 = 0x6a09_e667_f3bc_c909;

/// A point whose patterns a move changed, with what it had before.
#[derive(Clone, Copy, Default)]
struct Change {
    point: u32,
    patterns: u32,
    shapes: u32,
}

/// A move changes its own point, and at most ten along each line.
const MOST_CHANGES: usize = 41;

/// What is saved for each ply.
#[derive(Clone, Copy)]
struct Frame {
    key: u64,
    /// The move that led here.
    played: Point,
    /// Where this ply's changes end in the log.
    changes_end: usize,
    /// For each side, how many points make each [`Threat`], in 16 bits each.
    counts: [u64; 2],
    /// For each side, the points that make a four or a five.
    forcing: [PointSet; 2],
}

#[derive(Clone)]
pub(crate) struct FiveBoard {
    pub grid: Grid<Wide>,
    pub stones: [Wide; 2],
    pub empty: PointSet,
    pub empty_count: u32,
    /// Two for the root, which hold the moves that led to it, and one for each ply since.
    frames: Vec<Frame>,
    /// The changes of those plies, for undoing them, and then spare room.
    log: Vec<Change>,
    /// Whether Black has forbidden points.
    pub is_renju: bool,
    side: Side,
    pub(super) occupied: PointSet,
    /// The same as `empty`, in the form that is quickest to look up.
    is_empty: Box<[bool; POINTS]>,
    /// For each direction and point, its line's index in the table of patterns.
    lines: Box<[[u32; POINTS]; 4]>,
    /// For each point, what a stone would make there, in four bits for each direction.
    patterns: Box<[u32; POINTS]>,
    /// For each point, the [`Shape`]s of those patterns.
    shapes: Box<[u32; POINTS]>,
    /// How far along a line a stone matters.
    reach: i32,
    pattern_tables: [&'static PatternTable; 2],
    shape_tables: [&'static ShapeTable; 2],
}

impl FiveBoard {
    /// The board of an unfinished position, with no knowledge of the moves that led to it.
    pub fn new(position: &Position) -> Self {
        Self::with_last_moves(position, [Point::NOWHERE; 2])
    }

    /// The same, with the last move and the one before it.
    pub fn with_last_moves(position: &Position, [last, before]: [Point; 2]) -> Self {
        let mut board = Self::empty(position);
        for (row, column) in position.game().places() {
            if let Some(side) = position.stone(row, column) {
                board.side = side;
                board.make(Point::at((row, column)));
            }
        }
        board.side = position.side_to_move();
        // The stones' own keys each flipped the side to move.
        let flips = board.frames.len() - 1 + board.side as usize;
        let root = Frame { key: board.key() ^ (flips as u64 % 2 * SIDE_KEY), changes_end: 0, ..*board.frame() };
        board.frames = vec![Frame { played: before, ..root }, Frame { played: last, ..root }];
        board
    }

    /// The position's board without its stones.
    fn empty(position: &Position) -> Self {
        let game = position.game();
        let reach = if Side::BOTH.iter().all(|&side| game.overline_wins(side)) { 4 } else { 5 };
        let is_renju = game.has_forbidden_points();
        let mut board = Self {
            grid: Grid::new(game),
            stones: [Wide::EMPTY; 2],
            empty: PointSet::EMPTY,
            empty_count: game.cells() as u32,
            frames: vec![Frame {
                key: mix(game.id().into()),
                played: Point::NOWHERE,
                changes_end: 0,
                counts: [0; 2],
                forcing: [PointSet::EMPTY; 2],
            }],
            log: Vec::new(),
            is_renju,
            side: Side::X,
            occupied: PointSet::EMPTY,
            is_empty: Box::new([false; POINTS]),
            lines: Box::new([[0; POINTS]; 4]),
            patterns: Box::new([0; POINTS]),
            shapes: Box::new([0; POINTS]),
            reach,
            pattern_tables: Side::BOTH.map(|side| line::table(reach, game.overline_wins(side))),
            shape_tables: [is_renju, false].map(shape::table),
        };
        board.empty.rows[MARGIN..][..game.rows()].fill(((1 << game.columns()) - 1) << MARGIN);
        // The edge blocks a line for both sides.
        for point in game.places().map(Point::at) {
            let mut patterns = 0;
            for (direction, step) in STEPS.into_iter().enumerate() {
                let line = &mut board.lines[direction][point.index()];
                for &(offset, place) in neighbours(reach) {
                    if !board.empty.contains(point.along(step, -offset)) {
                        *line += place * (BLOCKED | BLOCKED << 16);
                    }
                }
                patterns |= patterns_of(board.pattern_tables, *line) << (4 * direction);
            }
            board.is_empty[point.index()] = true;
            board.patterns[point.index()] = patterns;
            board.shapes[point.index()] = shapes_of(board.shape_tables, patterns);
        }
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

    #[inline(always)]
    pub fn key_after(&self, point: Point) -> u64 {
        self.key() ^ SIDE_KEY ^ mix(mix((2 * point.index() + self.side as usize) as u64))
    }

    /// The moves and passes since the root.
    pub fn plies(&self) -> usize {
        self.frames.len() - 2
    }

    /// The last move if `back` is 0, and the one before it if 1.
    #[inline(always)]
    pub fn last_move(&self, back: usize) -> Point {
        self.frames[self.frames.len() - 1 - back].played
    }

    #[inline(always)]
    pub fn shape(&self, point: Point, side: Side) -> Shape {
        Shape::unpack(self.shapes[point.index()])[side as usize]
    }

    /// Both sides' shapes on each point, as [`Shape::unpack`] reads them.
    #[inline(always)]
    pub fn shapes(&self) -> &[u32; POINTS] {
        &self.shapes
    }

    /// Whether a stone of the side to move would make a threat there.
    #[inline(always)]
    pub fn makes(&self, point: Point, threat: Threat) -> bool {
        self.shape(point, self.side).makes(threat)
    }

    /// The points where a side would make a four or a five.
    #[inline(always)]
    pub fn forcing(&self, side: Side) -> &PointSet {
        &self.frame().forcing[side as usize]
    }

    /// How many points would make a threat.
    #[inline(always)]
    pub fn count(&self, side: Side, threat: Threat) -> u32 {
        u32::from((self.frame().counts[side as usize] >> (16 * threat as u32)) as u16)
    }

    /// Whether the side to move may play a point.
    #[inline(always)]
    pub fn is_legal(&self, point: Point) -> bool {
        self.empty.contains(point) && !(self.makes(point, Threat::Suspect) && self.is_foul(point))
    }

    #[inline(never)]
    fn is_foul(&self, point: Point) -> bool {
        let [black, white] = self.stones;
        let renju = Renju { grid: &self.grid, black, empty: self.grid.cells & !black & !white };
        renju.foul(self.cell(point)).is_some()
    }

    /// A point as the rules number it.
    #[inline(always)]
    pub fn cell(&self, point: Point) -> Cell {
        (point.row() - MARGIN) as u32 * self.grid.stride + (point.column() - MARGIN) as u32
    }

    pub fn point(&self, cell: Cell) -> Point {
        Point::at(self.grid.place(cell))
    }

    pub fn centre(&self) -> Point {
        Point::at((self.grid.game.rows() / 2, self.grid.game.columns() / 2))
    }

    /// Where a stone of the other side would keep `point` from being a [`Threat::Winning`] of `side`'s, itself included.
    pub(super) fn spoilers(&self, point: Point, side: Side) -> PointSet {
        let mut spoilers = PointSet::EMPTY;
        spoilers.insert(point);
        let shift = 16 * side as usize;
        let patterns = (self.patterns[point.index()] >> shift) as u16;
        for (direction, step) in STEPS.into_iter().enumerate() {
            if (patterns >> (4 * direction)) & 15 < Pattern::Four as u16 {
                continue;
            }
            let line = self.lines[direction][point.index()] >> shift;
            for &(offset, place) in neighbours(self.reach) {
                let other = point.along(step, -offset);
                let blocked = self.pattern_tables[side as usize][usize::from((line + BLOCKED * place) as u16)];
                let patterns = patterns & !(15 << (4 * direction)) | u16::from(blocked) << (4 * direction);
                let shape = self.shape_tables[side as usize][usize::from(patterns)];
                if self.empty.contains(other) && !shape.makes(Threat::Winning) {
                    spoilers.insert(other);
                }
            }
        }
        spoilers
    }

    /// Puts a stone of the side to move on an empty point.
    #[inline(always)]
    pub fn make(&mut self, point: Point) {
        debug_assert!(self.empty.contains(point));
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
        let tables = self.shape_tables;
        let frame = self.frames.last_mut().expect("there is always a root");
        if self.log.len() < frame.changes_end + MOST_CHANGES {
            self.log.resize(2 * frame.changes_end + MOST_CHANGES, Change::default());
        }
        let all_patterns = &mut *self.patterns;
        let all_shapes = &mut *self.shapes;
        for (change, &entry) in self.log[frame.changes_end..].iter_mut().zip(&changed[..count]) {
            let at = Point::from_index((entry >> 32) as usize);
            let after = shapes_of(tables, entry as u32);
            let before = replace(&mut all_shapes[at.index()], after);
            let patterns = replace(&mut all_patterns[at.index()], entry as u32);
            *change = Change { point: at.index() as u32, patterns, shapes: before };
            if Shape::threats_differ(before, after) {
                frame.update_threats(at, Shape::unpack(before), Shape::unpack(after));
            }
        }
        frame.played = point;
        frame.key = key;
        frame.changes_end += count;
        self.side = !self.side;
    }

    /// Adds a stone to its neighbours' lines. Lists each point whose patterns change, above them, and returns how many.
    ///
    /// Listing them first, with no branch, spares a misprediction for every other neighbour.
    #[inline(always)]
    fn add_stone<const REACH: i32>(&mut self, point: Point, changed: &mut [u64; 64]) -> usize {
        let digits = self.digits();
        let tables = self.pattern_tables;
        let patterns = around(&self.patterns, point);
        let is_empty = around(&self.is_empty, point);
        changed[0] = (point.index() as u64) << 32;
        let mut count = 1;
        for (direction, (lines, step)) in self.lines.iter_mut().zip(STEPS).enumerate() {
            let lines = around_mut(lines, point);
            for &(offset, place) in neighbours(REACH) {
                let at = SPAN.wrapping_add_signed(offset * step as isize);
                lines[at] = lines[at].wrapping_add(digits * place);
                let kept = patterns[at] & !(0x000f_000f << (4 * direction));
                let after = kept | patterns_of(tables, lines[at]) << (4 * direction);
                changed[count % 64] = ((point.index() - SPAN + at) as u64) << 32 | u64::from(after);
                count += usize::from((patterns[at] != after) & is_empty[at]);
            }
        }
        count
    }

    #[inline(always)]
    fn remove_stone<const REACH: i32>(&mut self, point: Point) {
        let digits = self.digits();
        for (lines, step) in self.lines.iter_mut().zip(STEPS) {
            let lines = around_mut(lines, point);
            for &(offset, place) in neighbours(REACH) {
                let line = &mut lines[SPAN.wrapping_add_signed(offset * step as isize)];
                *line = line.wrapping_sub(digits * place);
            }
        }
    }

    /// Hands the move over with no stone, as a null-move search does.
    pub fn pass(&mut self) {
        self.frames.push(Frame { played: Point::NOWHERE, key: self.key() ^ SIDE_KEY, ..*self.frame() });
        self.side = !self.side;
    }

    /// Takes back the last move or pass.
    #[inline(always)]
    pub fn undo(&mut self) {
        debug_assert!(self.frames.len() > 2, "the root cannot be undone");
        let changes_end = self.frame().changes_end;
        let point = self.last_move(0);
        self.frames.pop();
        self.side = !self.side;
        if point == Point::NOWHERE {
            return;
        }
        self.toggle(point);
        self.empty_count += 1;
        if self.reach == 4 {
            self.remove_stone::<4>(point)
        } else {
            self.remove_stone::<5>(point)
        }
        let first = self.frame().changes_end;
        let patterns = &mut *self.patterns;
        let shapes = &mut *self.shapes;
        for change in &self.log[first..changes_end] {
            patterns[change.point as usize % POINTS] = change.patterns;
            shapes[change.point as usize % POINTS] = change.shapes;
        }
    }

    /// What a stone of the side to move is in each side's lines.
    #[inline(always)]
    fn digits(&self) -> u32 {
        if self.side == Side::X { OWN | BLOCKED << 16 } else { BLOCKED | OWN << 16 }
    }

    #[inline(always)]
    fn toggle(&mut self, point: Point) {
        self.empty.toggle(point);
        self.occupied.toggle(point);
        self.is_empty[point.index()] ^= true;
        let cell = self.cell(point);
        self.stones[self.side as usize].toggle(cell);
    }
}

impl Frame {
    #[inline(always)]
    fn update_threats(&mut self, point: Point, before: [Shape; 2], after: [Shape; 2]) {
        for side in 0..2 {
            self.counts[side] = self.counts[side] + after[side].threat_counters() - before[side].threat_counters();
            self.forcing[side].set(point, after[side].is_forcing());
        }
    }
}

#[inline(always)]
fn patterns_of([black, white]: [&PatternTable; 2], line: u32) -> u32 {
    u32::from(black[usize::from(line as u16)]) | u32::from(white[(line >> 16) as usize]) << 16
}

#[inline(always)]
fn shapes_of([black, white]: [&ShapeTable; 2], patterns: u32) -> u32 {
    Shape::pack([black[usize::from(patterns as u16)], white[(patterns >> 16) as usize]])
}
