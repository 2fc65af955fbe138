//! Trinity's windows of five, all at once. Shifting 128 bits is slow, and these need hardly any of it.

use super::Grid;

/// For a downward direction, entry `n` has the windows whose cell `n` is in `set`.
///
/// Such windows begin in the top five rows, which fit one word. Bits beyond those rows may be missing.
#[inline(always)]
pub fn window_cells(set: u128, step: u32) -> [u64; 5] {
    let top = set as u64;
    let middle = (set >> 18) as u64;
    let bottom = (set >> 36) as u64;
    [top, top >> step, middle >> (2 * step - 18), middle >> (3 * step - 18), bottom >> (4 * step - 36)]
}

/// The first cell of every window that lies wholly in `set`.
#[inline(always)]
pub fn fives(set: u128, step: u32) -> u128 {
    if step == 1 {
        let [top, bottom] = [set as u64, (set >> 60) as u64].map(|rows| u128::from(Grid::runs(rows, 1, 5)));
        return top | (bottom << 60);
    }
    let [a, b, c, d, e] = window_cells(set, step);
    (a & b & c & d & e).into()
}

/// For a downward direction, the windows that hold at least one of `stones`, and those that hold at least three.
#[inline(always)]
pub fn holding_one_and_three(stones: u128, step: u32) -> [u128; 2] {
    let [a, b, c, d, e] = window_cells(stones, step);
    let one = a | b | c;
    let two = (a & b) | ((a | b) & c);
    let three = a & b & c;
    [(one | d | e).into(), (three | (two & (d | e)) | (one & d & e)).into()]
}

/// Whether some window holds four of `stones`, and one of `fillable` in its last cell.
#[inline(always)]
pub fn is_one_short(stones: u128, fillable: u128) -> bool {
    #[inline(always)]
    fn one_short([a, b, c, d, e]: [u64; 5], [v, w, x, y, z]: [u64; 5]) -> u64 {
        (d & e & ((v & b & c) | (a & ((w & c) | (b & x))))) | (a & b & c & ((y & e) | (d & z)))
    }
    let across = |rows: u64| [rows, rows >> 1, rows >> 2, rows >> 3, rows >> 4];
    let mut found = 0;
    for row in [0, 60] {
        found |= one_short(across((stones >> row) as u64), across((fillable >> row) as u64));
    }
    for step in [9, 10, 11] {
        found |= one_short(window_cells(stones, step), window_cells(fillable, step));
    }
    found != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::mix;
    use crate::rules::trinity::GRID;

    #[test]
    fn they_equal_the_plain_shifts() {
        let random = |seed: u64| (u128::from(mix(2 * seed)) << 64 | u128::from(mix(2 * seed + 1))) & GRID.cells;
        for seed in 0..2000 {
            let stones = random(3 * seed);
            let usable = random(3 * seed + 1) | random(3 * seed + 2);
            for step in GRID.steps() {
                assert_eq!(fives(usable, step), Grid::runs(usable, step, 5));
            }
            let fillable = random(seed + 9000) & random(seed + 19000) & random(seed + 29000) & !stones;
            assert_eq!(is_one_short(stones, fillable), GRID.completions(stones) & fillable != 0);
            for step in [9, 10, 11] {
                let [_, _, three, _, one] = GRID.windows_missing(stones, usable, step);
                assert_eq!(holding_one_and_three(stones, step).map(|set| set & fives(usable, step)), [one, three]);
            }
        }
    }
}
