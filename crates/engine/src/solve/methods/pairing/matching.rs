//! Finds a pairing: pairs of empty points, all apart, such that every live window holds one.
//!
//! Neighbouring windows of a line can share a pair. Once it is chosen which do, the rest is a matching of points to
//! groups of windows. Where that fails, one of the lines that were in the way is grouped differently.

use inarow_core::rules::Bits;
use inarow_proof::zone::{Point, Stones};

/// Points of a board of up to 64.
type Points = u64;

/// After so many groupings it gives up, so it may miss a pairing.
const MOST_ATTEMPTS: usize = 30;

/// One way to group a line's windows: for each group, the empty points that all its windows hold.
type Grouping = Vec<Points>;

struct Line {
    /// Those with the fewest groups first.
    groupings: Vec<Grouping>,
    changes: usize,
}

impl Line {
    fn grouping(&self) -> &Grouping {
        &self.groupings[self.changes % self.groupings.len()]
    }
}

/// The points of a pairing, pair by pair.
pub(super) fn find_pairing(stones: &Stones) -> Option<Vec<Point>> {
    let mut lines = lines_of(stones)?;
    let least_points: usize = lines.iter().map(|line| 2 * line.grouping().len()).sum();
    if least_points > stones.empty().count() as usize {
        return None;
    }
    for _ in 0..MOST_ATTEMPTS {
        let groups: Vec<Points> = lines.iter().flat_map(Line::grouping).copied().collect();
        let crowded = match Matching::of(&groups) {
            Ok(pairs) => return Some(pairs.into_iter().flat_map(Bits::cells).collect()),
            Err(crowded) => crowded,
        };
        let is_in_the_way = |line: &&mut Line| line.grouping().iter().any(|group| group & !crowded == 0);
        let flexible = lines.iter_mut().filter(|line| line.groupings.len() > 1);
        flexible.filter(is_in_the_way).min_by_key(|line| line.changes)?.changes += 1;
    }
    None
}

/// None if some window has no room for a pair.
fn lines_of(stones: &Stones) -> Option<Vec<Line>> {
    let empty = stones.empty().word(0);
    // Windows that share two points are on one line, along which they come in order.
    let mut lines: Vec<Vec<Points>> = Vec::new();
    for (window, _) in stones.live_windows() {
        let window = window.word(0) & empty;
        match lines.iter_mut().rev().find(|line| (line[line.len() - 1] & window).several()) {
            _ if !window.several() => return None,
            Some(line) => line.push(window),
            None => lines.push(vec![window]),
        }
    }
    let line_of = |windows: Vec<Points>| {
        let mut groupings = groupings(&windows);
        groupings.sort_by_key(Vec::len);
        let fewest = groupings[0].len();
        groupings.retain(|grouping| grouping.len() <= fewest + 1);
        Line { groupings, changes: 0 }
    };
    Some(lines.into_iter().map(line_of).collect())
}

fn groupings(windows: &[Points]) -> Vec<Grouping> {
    if windows.is_empty() {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    let mut shared = Points::MAX;
    for (last, window) in windows.iter().enumerate() {
        shared &= window;
        if !shared.several() {
            break;
        }
        for mut rest in groupings(&windows[last + 1..]) {
            rest.push(shared);
            all.push(rest);
        }
    }
    all
}

/// Gives each group two points, by augmenting paths.
struct Matching<'a> {
    groups: &'a [Points],
    pairs: Vec<Points>,
    owners: [usize; Points::BITS as usize],
    taken: Points,
    visited: Points,
}

impl<'a> Matching<'a> {
    /// Each group's pair, or else some points that too many groups depend on.
    fn of(groups: &'a [Points]) -> Result<Vec<Points>, Points> {
        let mut matching = Self { groups, pairs: vec![0; groups.len()], owners: [0; _], taken: 0, visited: 0 };
        for group in (0..groups.len()).flat_map(|group| [group; 2]) {
            matching.visited = 0;
            if !matching.give_point(group) {
                return Err(matching.crowded() | groups[group]);
            }
        }
        Ok(matching.pairs)
    }

    /// The points of the groups that the last search went through.
    fn crowded(&self) -> Points {
        self.visited.cells().fold(0, |all, point| all | self.groups[self.owners[point as usize]])
    }

    fn give_point(&mut self, group: usize) -> bool {
        let wanted = self.groups[group] & !self.pairs[group];
        let Some(point) =
            (wanted & !self.taken).cells().next().or_else(|| wanted.cells().find(|&point| self.frees(point)))
        else {
            return false;
        };
        self.taken |= Points::bit(point);
        self.pairs[group] |= Points::bit(point);
        self.owners[point as usize] = group;
        true
    }

    /// Whether the point's owner has found another in its place.
    fn frees(&mut self, point: Point) -> bool {
        if self.visited.has(point) {
            return false;
        }
        self.visited |= Points::bit(point);
        let owner = self.owners[point as usize];
        let has_other = self.give_point(owner);
        if has_other {
            self.pairs[owner] &= !Points::bit(point);
        }
        has_other
    }
}
