//! What a stone on an empty point would make along one line, by table look-up.

use std::sync::LazyLock;

use Pattern::*;

/// From the weakest to the strongest. A name counts the stones that the line would have, the new one included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pattern {
    /// There is no room for five.
    Dead,
    /// Six or more, where that does not win.
    Overline,
    One,
    OpenOne,
    Two,
    /// One, three, or at least four further stones would make an open three. Two count as one.
    OpenTwo,
    WideTwo,
    WidestTwo,
    /// Up to two further stones would make a four, or more than two would.
    Three,
    WideThree,
    /// One further stone would make an open four, or several would.
    OpenThree,
    WideOpenThree,
    /// One point would make five.
    Four,
    /// Two points would, with the same four stones or with others.
    OpenFour,
    TwoFours,
    Five,
}

pub(super) const PATTERNS: [Pattern; 16] = [
    Dead,
    Overline,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    WideThree,
    OpenThree,
    WideOpenThree,
    Four,
    OpenFour,
    TwoFours,
    Five,
];

/// A line's index has a ternary digit for each neighbour: 0 if empty, and otherwise one of these.
pub(super) const OWN: u32 = 1;
pub(super) const BLOCKED: u32 = 2;

/// The pattern of each line. It has room for any 16-bit index, so that a look-up needs no check.
pub(super) type PatternTable = [u8; 1 << 16];

/// For each point within `reach` of a stone along a line: its offset, and the stone's place value in that point's index.
#[inline(always)]
pub(super) fn neighbours(reach: i32) -> &'static [(isize, u32)] {
    const NEAR: [(isize, u32); 8] = [(-4, 2187), (-3, 729), (-2, 243), (-1, 81), (1, 27), (2, 9), (3, 3), (4, 1)];
    const FAR: [(isize, u32); 10] =
        [(-5, 19683), (-4, 6561), (-3, 2187), (-2, 729), (-1, 243), (1, 81), (2, 27), (3, 9), (4, 3), (5, 1)];
    if reach == 4 { &NEAR } else { &FAR }
}

/// Telling five from six takes a reach of 5. Where that does not matter for either side, 4 will do.
pub(super) fn table(reach: i32, overline_wins: bool) -> &'static PatternTable {
    static TABLES: [LazyLock<Box<PatternTable>>; 3] =
        [LazyLock::new(|| build(4, true)), LazyLock::new(|| build(5, true)), LazyLock::new(|| build(5, false))];
    &TABLES[if overline_wins { reach as usize - 4 } else { 2 }]
}

fn build(reach: i32, overline_wins: bool) -> Box<PatternTable> {
    let mut table = Box::new([0; 1 << 16]);
    let places: Vec<usize> = (0..2 * reach as u32).map(|digit| 3_usize.pow(digit)).collect();
    let middle = reach as usize;
    let mut digits = vec![BLOCKED; places.len()];
    // A further stone raises the index, so going down finds every line after those that it could become.
    for index in (0..3 * places[places.len() - 1]).rev() {
        let is_own = |digit: &&u32| **digit == OWN;
        let before = digits[..middle].iter().rev().take_while(is_own).count();
        let after = digits[middle..].iter().take_while(is_own).count();
        let run = before + 1 + after;
        let mut next = [0; PATTERNS.len()];
        for at in (middle - 4..middle + 4).filter(|&at| digits[at] == 0) {
            next[usize::from(table[index + places[at]])] += 1;
        }
        table[index] = classify(run, overline_wins, |pattern| next[pattern as usize]) as u8;
        // Counts the digits down by one.
        for digit in &mut digits {
            *digit = (*digit + 2) % 3;
            if *digit != BLOCKED {
                break;
            }
        }
    }
    table
}

/// The pattern with this unbroken run, given how many further stones would make each other pattern.
fn classify(run: usize, overline_wins: bool, next: impl Fn(Pattern) -> u32) -> Pattern {
    let open_fours = next(OpenFour) + next(TwoFours);
    let open_threes = next(OpenThree) + next(WideOpenThree);
    match run {
        6.. if !overline_wins => Overline,
        5.. => Five,
        4 if next(Five) > 1 => OpenFour,
        _ if next(Five) > 1 => TwoFours,
        _ if next(Five) > 0 => Four,
        _ if open_fours > 1 => WideOpenThree,
        _ if open_fours > 0 => OpenThree,
        _ if next(Four) > 2 => WideThree,
        _ if next(Four) > 0 => Three,
        _ if open_threes > 3 => WidestTwo,
        _ if open_threes > 2 => WideTwo,
        _ if open_threes > 0 => OpenTwo,
        _ if next(Three) + next(WideThree) > 0 => Two,
        _ if next(OpenTwo) + next(WideTwo) + next(WidestTwo) > 0 => OpenOne,
        _ if next(Two) > 0 => One,
        _ => Dead,
    }
}

#[test]
fn lines_have_their_usual_names() {
    for (line, freestyle, exact) in [
        ("...xx*xx...", Five, Five),
        ("..xxx*xx...", Five, Overline),
        ("...xx*x....", OpenFour, OpenFour),
        ("x.xxx*.....", OpenFour, Four),
        ("..x.x*x.x..", TwoFours, TwoFours),
        (".oxxx*.....", Four, Four),
        ("....x*x....", WideOpenThree, WideOpenThree),
        ("..x.x*.....", OpenThree, OpenThree),
        ("..oxx*.....", Three, Three),
        ("..oxx*xo...", Dead, Dead),
        (".....*.....", OpenOne, OpenOne),
    ] {
        let digit = |cell| b".xo".iter().position(|&known| known == cell).unwrap() as u32;
        let index: u32 =
            neighbours(5).iter().map(|&(offset, place)| digit(line.as_bytes()[(5 - offset) as usize]) * place).sum();
        let found = [true, false].map(|overline_wins| PATTERNS[usize::from(table(5, overline_wins)[index as usize])]);
        assert_eq!(found, [freestyle, exact], "{line}");
    }
}
