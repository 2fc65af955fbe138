//! A board that knows each empty point's patterns for both sides, and updates only the four lines through a move.
//!
//! Wherever a word holds something for both sides, Black's is in the low 16 bits and White's in the high.

use inarow_core::rules::{Bits, Cell, Grid, Position, Renju, Side, Wide, mix};

use super::line::{self, BLOCKED, OWN, Pattern, PatternTable, neighbours};
use super::point::{MARGIN, POINTS, Point, PointSet, STEPS};
use super::shape::{self, Shape, ShapeTable, Threat};

const SIDE_KEY: u64 = 0x6a09_e667_f3bc_c909;

/// What a stone of each side would make on an empty point.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(crate) struct PointPatterns {
    /// Four bits for each direction.
    patterns: u32,
    pub shapes: [Shape; 2],
}

/// A point whose shapes were changed by a move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    point: u16,
    pub before: PointPatterns,
    pub after: [Shape; 2],
}

/// What is saved for each ply.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub key: u64,
    /// The move that led here.
    played: Point,
    /// Where this ply's changes end in the log.
    pub changes_end: usize,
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
    pub frames: Vec<Frame>,
    /// The changes of those plies. Undoing a move replays them backward, and the network follows them forward.
    pub log: Vec<Change>,
    /// Whether Black has forbidden points.
    pub is_renju: bool,
    side: Side,
    pub(super) occupied: PointSet,
    /// For each direction and point, its line's index in the table of patterns.
    lines: Box<[[u32; POINTS]; 4]>,
    points: Box<[PointPatterns; POINTS]>,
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
        board.log.clear();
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
            lines: Box::new([[0; POINTS]; 4]),
            points: Box::new([PointPatterns::default(); POINTS]),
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
            board.points[point.index()] = PointPatterns { patterns, shapes: shapes_of(board.shape_tables, patterns) };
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

    /// The last move if `back` is 0, and the one before it if 1.
    #[inline(always)]
    pub fn last_move(&self, back: usize) -> Point {
        self.frames[self.frames.len() - 1 - back].played
    }

    #[inline(always)]
    pub fn shape(&self, point: Point, side: Side) -> Shape {
        self.points[point.index()].shapes[side as usize]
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
        let patterns = (self.points[point.index()].patterns >> shift) as u16;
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
        let points = &mut *self.points;
        let tables = self.shape_tables;
        let frame = self.frames.last_mut().expect("there is always a root");
        self.log.extend(changed[..count].iter().map(|&entry| {
            let at = Point::from_index((entry >> 32) as usize);
            let patterns = entry as u32;
            let after = shapes_of(tables, patterns);
            let before = std::mem::replace(&mut points[at.index()], PointPatterns { patterns, shapes: after });
            if Shape::threats_differ(before.shapes, after) {
                frame.update_threats(at, before.shapes, after);
            }
            Change { point: at.index() as u16, before, after }
        }));
        frame.played = point;
        frame.key = key;
        frame.changes_end = self.log.len();
        self.side = !self.side;
    }

    /// Adds a stone to its neighbours' lines. Lists each point whose patterns change, above them, and returns how many.
    ///
    /// Listing them first, with no branch, spares a misprediction for every other neighbour.
    #[inline(always)]
    fn add_stone<const REACH: i32>(&mut self, point: Point, changed: &mut [u64; 64]) -> usize {
        let digits = self.digits();
        let tables = self.pattern_tables;
        let points = &*self.points;
        changed[0] = (point.index() as u64) << 32;
        let mut count = 1;
        for (direction, (lines, step)) in self.lines.iter_mut().zip(STEPS).enumerate() {
            for &(offset, place) in neighbours(REACH) {
                let other = point.along(step, offset);
                let line = &mut lines[other.index()];
                *line = line.wrapping_add(digits * place);
                let before = points[other.index()].patterns;
                let after = before & !(0x000f_000f << (4 * direction)) | patterns_of(tables, *line) << (4 * direction);
                changed[count % 64] = (other.index() as u64) << 32 | u64::from(after);
                count += usize::from(before != after) & (self.empty.rows[other.row()] >> other.column()) as usize;
            }
        }
        count
    }

    #[inline(always)]
    fn remove_stone<const REACH: i32>(&mut self, point: Point) {
        let digits = self.digits();
        for (lines, step) in self.lines.iter_mut().zip(STEPS) {
            for &(offset, place) in neighbours(REACH) {
                let line = &mut lines[point.along(step, offset).index()];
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
        debug_assert_eq!(self.frame().changes_end, self.log.len());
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
        let points = &mut *self.points;
        for change in &self.log[first..] {
            points[usize::from(change.point) % POINTS] = change.before;
        }
        self.log.truncate(first);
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
fn shapes_of([black, white]: [&ShapeTable; 2], patterns: u32) -> [Shape; 2] {
    [black[usize::from(patterns as u16)], white[(patterns >> 16) as usize]]
}
