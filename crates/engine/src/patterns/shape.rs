//! A point's four patterns together, whichever direction has which, and the threats that they make.

use std::sync::LazyLock;

use super::line::{PATTERNS, Pattern};

/// There are 3,876 shapes. Tables are rounded up, so that a look-up needs only a mask.
pub(crate) const SHAPES: usize = 1 << 12;

/// What a stone on a point would do.
#[derive(Clone, Copy)]
pub(crate) enum Threat {
    Five,
    /// It surely may be played, and leaves two points that make five: an open four, or two fours.
    Winning,
    /// It looks like a renju foul, which only the rules can confirm.
    Suspect,
    Four,
}

impl Threat {
    #[inline(always)]
    const fn bit(self) -> u16 {
        (SHAPES as u16) << self as u16
    }
}

/// A shape's number, with a bit above it for each [`Threat`]. Four dead lines are 0, which an occupied point has too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape(u16);

impl Shape {
    /// Black's shape and White's in one word.
    #[inline(always)]
    pub(super) fn pack([black, white]: [Self; 2]) -> u32 {
        u32::from(black.0) | u32::from(white.0) << 16
    }

    #[inline(always)]
    pub fn unpack(shapes: u32) -> [Self; 2] {
        [Self(shapes as u16), Self((shapes >> 16) as u16)]
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0) % SHAPES
    }

    #[inline(always)]
    pub fn makes(self, threat: Threat) -> bool {
        self.0 & threat.bit() != 0
    }

    /// Whether it makes a four or a five.
    #[inline(always)]
    pub(super) fn is_forcing(self) -> bool {
        self.0 & (Threat::Four.bit() | Threat::Five.bit()) != 0
    }

    /// Whether some line would be at least as strong as `pattern`.
    #[inline(always)]
    pub fn reaches(self, pattern: Pattern) -> bool {
        patterns_of(self.number())[0] >= pattern as u8
    }

    /// Whether a four has something on another line to follow it up.
    #[inline(always)]
    pub fn has_follow_up(self) -> bool {
        let [first, second, ..] = patterns_of(self.number());
        first > Pattern::Four as u8 || second >= Pattern::Two as u8
    }

    /// Whether either side's threats differ between two packed pairs of shapes.
    #[inline(always)]
    pub(super) fn threats_differ(before: u32, after: u32) -> bool {
        (before ^ after) & !((SHAPES as u32 - 1) * 0x1_0001) != 0
    }

    /// A word of four 16-bit counters, with 1 in that of each threat that it makes.
    #[inline(always)]
    pub(super) fn threat_counters(self) -> u64 {
        (u64::from(self.0 >> SHAPES.ilog2()) * 0x0000_2000_4000_8001) & 0x0001_0001_0001_0001
    }
}

/// The shape of four patterns, which take four bits each.
pub(super) type ShapeTable = [Shape; 1 << 16];

/// The patterns of the shape with this number, the strongest first.
pub(crate) fn patterns_of(shape: usize) -> [u8; 4] {
    NUMBERED[shape]
}

/// How many shapes there are.
pub fn shape_count() -> usize {
    NUMBERED.len()
}

static NUMBERED: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
    let rising = (0..=u16::MAX).map(unpack).filter(|patterns| patterns.is_sorted());
    rising.map(|[a, b, c, d]| [d, c, b, a]).collect()
});

fn unpack(packed: u16) -> [u8; 4] {
    [12, 8, 4, 0].map(|shift| (packed >> shift) as u8 & 15)
}

fn pack(patterns: [u8; 4]) -> usize {
    patterns.iter().fold(0, |packed, &next| packed << 4 | usize::from(next))
}

/// The table for a side that may play anywhere, or for Black in renju.
pub(super) fn table(is_restricted: bool) -> &'static ShapeTable {
    static TABLES: [LazyLock<Box<ShapeTable>>; 2] = [LazyLock::new(|| build(false)), LazyLock::new(|| build(true))];
    &TABLES[usize::from(is_restricted)]
}

fn build(is_restricted: bool) -> Box<ShapeTable> {
    let mut table = Box::new([Shape::default(); 1 << 16]);
    let mut next_number = 0;
    for packed in 0..=u16::MAX {
        let mut patterns = unpack(packed);
        // Swapping two that are in falling order gives a lower index, whose shape is known already.
        if let Some(at) = (0..3).find(|&at| patterns[at] > patterns[at + 1]) {
            patterns.swap(at, at + 1);
            table[usize::from(packed)] = table[pack(patterns)];
        } else {
            let patterns = patterns.map(|pattern| PATTERNS[usize::from(pattern)]);
            table[usize::from(packed)] = Shape(next_number | threat_bits(patterns, is_restricted));
            next_number += 1;
        }
    }
    debug_assert_eq!(usize::from(next_number), shape_count());
    table
}

fn threat_bits(patterns: [Pattern; 4], is_restricted: bool) -> u16 {
    use Pattern::*;
    if patterns.contains(&Five) {
        return Threat::Five.bit();
    }
    let count = |wanted: &[Pattern]| patterns.iter().filter(|pattern| wanted.contains(pattern)).count();
    let fours = count(&[Four, OpenFour]) + 2 * count(&[TwoFours]);
    let threes = count(&[OpenThree, WideOpenThree]);
    let is_suspect = is_restricted && (fours > 1 || threes > 1 || count(&[Overline]) > 0);
    let threats = [
        (Threat::Winning, !is_suspect && fours + count(&[OpenFour]) > 1),
        (Threat::Suspect, is_suspect),
        (Threat::Four, fours > 0),
    ];
    threats.into_iter().filter(|&(_, holds)| holds).map(|(threat, _)| threat.bit()).sum()
}
