//! Relevance zones: what a strategy needs of a position, and so which further stones of the opponent's it can ignore.
//!
//! The *player* is the side whose strategy it is. A *window* is as many points in a line as it takes to win. Its *load*
//! is how many of them the opponent holds, and it is *dead* once the player holds any.

use std::collections::HashMap;

use inarow_core::rules::{AnyBoard, Bits, Board, FreeBoard, Game, Position, Side, Wide};

/// A point's place in reading order. The number after the last stands for a pass.
pub type Point = u32;
pub type Points = Wide;

type Load = i8;
const DEAD: Load = -1;

/// A window's load with some more stones in it.
#[inline(always)]
fn loaded(load: Load, stones: Load) -> Load {
    if load == DEAD { DEAD } else { load.saturating_add(stones) }
}

/// The windows of a board.
pub struct Windows {
    game: Game,
    /// The load at which the opponent has a line.
    full: Load,
    board: Points,
    points: Vec<Points>,
    /// The windows that hold each point. A pass has none.
    through: Vec<Vec<usize>>,
    /// What each symmetry but the identity does.
    images: Vec<Image>,
}

struct Image {
    points: Vec<Point>,
    windows: Vec<usize>,
}

impl Image {
    fn of(&self, points: Points) -> Points {
        set_of(points.cells().map(|point| self.points[point as usize]))
    }
}

pub fn set_of(points: impl IntoIterator<Item = Point>) -> Points {
    let mut set = Points::EMPTY;
    for point in points {
        if !set.has(point) {
            set.toggle(point);
        }
    }
    set
}

/// A position of a game with zones, with the other side to move.
pub fn passed(position: &Position) -> Position {
    fn pass<B: Bits>(board: &FreeBoard<B>) -> FreeBoard<B> {
        FreeBoard::new(board.grid(), Side::BOTH.map(|side| board.stones(side)), !board.side())
    }
    match &position.board {
        AnyBoard::SmallFree(board) => pass(board).into(),
        AnyBoard::LargeFree(board) => pass(board).into(),
        _ => unreachable!("{} has no zones", position.game()),
    }
}

impl Windows {
    /// Only a game in which any empty point may be played has zones.
    pub fn of(game: Game) -> Option<Self> {
        if !game.places_anywhere() || game.has_forbidden_points() {
            return None;
        }
        let length = game.line_length();
        let mut points = Vec::new();
        for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            for (row, column) in game.places() {
                let point_at = |step: usize| {
                    let row = row + down * step;
                    let column = column.checked_add_signed(across * step as isize)?;
                    (row < game.rows() && column < game.columns()).then(|| game.index_of((row, column)) as Point)
                };
                let window: Option<Vec<Point>> = (0..length).map(point_at).collect();
                points.extend(window.map(set_of));
            }
        }

        let mut through = vec![Vec::new(); game.cells() + 1];
        for (window, held) in points.iter().enumerate() {
            held.cells().for_each(|point| through[point as usize].push(window));
        }

        let numbers: HashMap<Points, usize> = points.iter().copied().zip(0..).collect();
        let images = game.symmetries().map(|symmetry| {
            let moved = game.places().map(|place| game.index_of(symmetry.apply(game, place)) as Point);
            let mut image = Image { points: moved.collect(), windows: Vec::new() };
            image.windows = points.iter().map(|&window| numbers[&image.of(window)]).collect();
            image
        });
        let images = images.collect();
        Some(Self { game, full: length as Load, board: set_of(0..game.cells() as Point), points, through, images })
    }

    pub fn game(&self) -> Game {
        self.game
    }

    pub fn pass(&self) -> Point {
        self.game.cells() as Point
    }

    /// The points of each window.
    pub fn points(&self) -> &[Points] {
        &self.points
    }

    /// The windows that hold a point.
    pub fn through(&self, point: Point) -> &[usize] {
        &self.through[point as usize]
    }

    /// A point's image under a symmetry, numbered from 1. 0 leaves it where it is.
    pub fn mapped(&self, point: Point, symmetry: usize) -> Point {
        symmetry.checked_sub(1).map_or(point, |image| self.images[image].points[point as usize])
    }

    pub fn stones(&self, position: &Position, player: Side) -> Stones<'_> {
        let points_of = |side| {
            let places = self.game.places().filter(|&(row, column)| position.stone(row, column) == Some(side));
            set_of(places.map(|place| self.game.index_of(place) as Point))
        };
        self.stones_at(points_of(player), points_of(!player))
    }

    pub fn stones_at(&self, own: Points, other: Points) -> Stones<'_> {
        let loads = vec![0; self.points.len()].into();
        let mut stones = Stones { windows: self, own: Points::EMPTY, other: Points::EMPTY, loads };
        own.cells().for_each(|point| stones.put(point, true));
        other.cells().for_each(|point| stones.put(point, false));
        stones
    }
}

/// A position as the player sees it.
#[derive(Clone)]
pub struct Stones<'a> {
    pub windows: &'a Windows,
    pub own: Points,
    pub other: Points,
    loads: Box<[Load]>,
}

/// What a strategy needs, in all its lines of play together.
#[derive(Clone)]
pub struct Zone {
    /// The points that it may play.
    pub points: Points,
    /// The highest load that each window reaches in a line of play that does not kill it.
    loads: Box<[Load]>,
}

/// A strategy's zone, with the position in which it was checked.
#[derive(Clone)]
pub struct Lemma {
    pub own: Points,
    pub other: Points,
    pub zone: Zone,
}

impl Stones<'_> {
    fn put(&mut self, point: Point, is_own: bool) {
        debug_assert!(self.empty().has(point));
        if is_own { &mut self.own } else { &mut self.other }.toggle(point);
        for &window in self.windows.through(point) {
            self.loads[window] = if is_own { DEAD } else { loaded(self.loads[window], 1) };
        }
    }

    /// After a stone of either side, or a pass.
    pub fn after(&self, point: Point, is_own: bool) -> Self {
        let mut next = self.clone();
        if point != self.windows.pass() {
            next.put(point, is_own);
        }
        next
    }

    pub fn empty(&self) -> Points {
        self.windows.board & !self.own & !self.other
    }

    /// Each window that is not dead, with its load.
    pub fn live_windows(&self) -> impl Iterator<Item = (Points, usize)> {
        let all = self.windows.points.iter().zip(&self.loads);
        all.filter(|&(_, &load)| load != DEAD).map(|(&points, &load)| (points, load as usize))
    }

    /// The zone of a game that is over.
    pub fn finished(&self) -> Zone {
        Zone { points: Points::EMPTY, loads: self.loads.clone() }
    }

    /// The zone from which [`Zone::add_branch`] starts. With the pairs' points, it is that of a pairing.
    pub fn unloaded(&self, points: Points) -> Zone {
        Zone { points, loads: vec![DEAD; self.loads.len()].into() }
    }

    pub fn lemma(&self, zone: Zone) -> Lemma {
        Lemma { own: self.own, other: self.other, zone }
    }

    /// The zone that a lemma's strategy has here, if it works here.
    pub fn apply(&self, lemma: &Lemma) -> Option<Zone> {
        // A further stone of the player's can only help, unless it can make a line too long.
        let is_monotone = self.windows.game.overline_wins(Side::X);
        let has_own = if is_monotone { !(lemma.own & !self.own).any() } else { lemma.own == self.own };
        let extra = self.other & !lemma.other;
        if !has_own || (extra & lemma.zone.points).any() {
            return None;
        }
        let mut zone = lemma.zone.clone();
        for point in extra.cells() {
            for &window in self.windows.through(point) {
                zone.loads[window] = loaded(zone.loads[window], 1);
            }
        }
        for (load, &here) in zone.loads.iter_mut().zip(&self.loads) {
            *load = if here == DEAD { DEAD } else { *load };
        }
        zone.is_safe(self.windows).then_some(zone)
    }
}

impl Zone {
    /// Whether no window is ever full. One may be, in a strategy that holds, where a line can be too long to win.
    fn is_safe(&self, windows: &Windows) -> bool {
        self.loads.iter().copied().max() < Some(windows.full)
    }

    /// The points on which one more stone of the opponent's leaves the strategy working.
    pub fn harmless(&self, windows: &Windows) -> Points {
        if !self.is_safe(windows) {
            return Points::EMPTY;
        }
        let mut harmful = self.points;
        for (&load, &points) in self.loads.iter().zip(&windows.points) {
            if load == windows.full - 1 {
                harmful = harmful | points;
            }
        }
        windows.board & !harmful
    }

    /// Takes in the zone of a branch, whose strategy is also to answer the replies in `spared`.
    pub fn add_branch(&mut self, windows: &Windows, branch: &Self, spared: Points) {
        debug_assert!(!(spared & !branch.harmless(windows)).any());
        self.points = self.points | branch.points;
        if !spared.any() {
            self.loads.iter_mut().zip(&branch.loads).for_each(|(load, &other)| *load = other.max(*load));
            return;
        }
        for ((load, &other), &points) in self.loads.iter_mut().zip(&branch.loads).zip(&windows.points) {
            *load = loaded(other, Load::from((points & spared).any())).max(*load);
        }
    }
}

impl Lemma {
    /// Its image under a symmetry, numbered from 1.
    pub fn mapped(&self, windows: &Windows, symmetry: usize) -> Self {
        let image = &windows.images[symmetry - 1];
        let mut loads = self.zone.loads.clone();
        for (&window, &load) in image.windows.iter().zip(&self.zone.loads) {
            loads[window] = load;
        }
        let zone = Zone { points: image.of(self.zone.points), loads };
        Self { own: image.of(self.own), other: image.of(self.other), zone }
    }
}
