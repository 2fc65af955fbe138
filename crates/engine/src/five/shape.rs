//! A point's four patterns together, whichever direction has which, and the threats that they make.

use std::sync::LazyLock;

use super::pattern::{PATTERNS, Pattern};

/// A shape's number, with its threats in the top four bits. Four dead lines are 0, which is also what an occupied point has.
pub(super) type Shape = u16;

/// There are 3,876 shapes. Tables are rounded up, so that a look-up needs only a mask.
pub(super) const SHAPES: usize = 1 << 12;

/// What a stone would do, as bits of its shape.
pub(super) mod threat {
    use super::Shape;

    pub const FIVE: Shape = 1 << 12;
    /// It surely may be played, and leaves two points that make five.
    pub const WINNING: Shape = 1 << 13;
    /// It looks like a renju foul, which only the rules can confirm.
    pub const SUSPECT: Shape = 1 << 14;
    pub const FOUR: Shape = 1 << 15;
    pub const ANY: Shape = FIVE | WINNING | SUSPECT | FOUR;
}

/// The shape of four patterns, which take four bits each.
pub(super) type ShapeTable = [Shape; 1 << 16];

/// Each shape's patterns, the strongest first.
pub(super) fn patterns_of(shape: usize) -> [u8; 4] {
    NUMBERED[shape]
}

/// How many shapes there are.
pub fn shape_count() -> usize {
    NUMBERED.len()
}

/// A shape's strongest pattern, from 0 to 15.
pub fn strongest(shape: usize) -> usize {
    patterns_of(shape)[0].into()
}

/// Whether a four has something on another line to follow it up.
#[inline(always)]
pub(super) fn leads_on(shape: usize) -> bool {
    let [first, second, ..] = patterns_of(shape);
    first > Pattern::Four as u8 || second >= Pattern::Two as u8
}

static NUMBERED: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
    let rising = (0..=u16::MAX).map(unpack).filter(|patterns| patterns.is_sorted());
    rising.map(|[a, b, c, d]| [d, c, b, a]).collect()
});

fn unpack(packed: u16) -> [u8; 4] {
    [12, 8, 4, 0].map(|shift| (packed >> shift) as u8 & 15)
}

/// The table for a side that may play anywhere, or for Black in renju.
pub(super) fn table(is_restricted: bool) -> &'static ShapeTable {
    static TABLES: [LazyLock<Box<ShapeTable>>; 2] = [LazyLock::new(|| build(false)), LazyLock::new(|| build(true))];
    &TABLES[usize::from(is_restricted)]
}

fn build(is_restricted: bool) -> Box<ShapeTable> {
    let (mut table, mut numbered) = (Box::new([0; 1 << 16]), (0..).zip(NUMBERED.iter()));
    for packed in 0..=u16::MAX {
        let mut patterns = unpack(packed);
        // Swapping two that are in falling order gives a lower index, whose shape is known already.
        table[usize::from(packed)] = match (0..3).find(|&at| patterns[at] > patterns[at + 1]) {
            Some(at) => {
                patterns.swap(at, at + 1);
                table[patterns.iter().fold(0, |packed, &next| packed << 4 | usize::from(next))]
            }
            None => numbered.next().map_or(0, |(number, patterns)| {
                number | threats(patterns.map(|at| PATTERNS[usize::from(at)]), is_restricted)
            }),
        };
    }
    table
}

fn threats(patterns: [Pattern; 4], is_restricted: bool) -> Shape {
    use Pattern::*;
    let count = |wanted: &[Pattern]| patterns.iter().filter(|pattern| wanted.contains(pattern)).count();
    let (fours, threes) = (count(&[Four, OpenFour]) + 2 * count(&[TwoFours]), count(&[OpenThree, WideOpenThree]));
    let is_suspect = is_restricted && (fours > 1 || threes > 1 || count(&[Overline]) > 0);
    if patterns[0] == Five {
        return threat::FIVE;
    }
    let flags = [
        (threat::WINNING, !is_suspect && fours + count(&[OpenFour]) > 1),
        (threat::SUSPECT, is_suspect),
        (threat::FOUR, fours > 0),
    ];
    flags.into_iter().filter(|&(_, holds)| holds).map(|(flag, _)| flag).sum()
}
