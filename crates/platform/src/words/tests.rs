//! Each instruction set that this processor has, against the plain kernels.

use std::array::from_fn;

use super::plain::Plain;
use super::{Kernels, PAIRS, Row, Sums, Words};
use crate::{Baseline, Random};

/// Every kernel's result for two rows.
fn results(cpu: impl Kernels, rows: &[Row; 2]) -> (Vec<Row>, [i32; PAIRS], i32, u32) {
    let [one, other] = rows.each_ref().map(|row| cpu.load(row));
    let pairs = rows.map(|row| from_fn(|at| u32::from(row.0[at] as u16) << (16 * (at % 2))));
    let words = [
        one.plus(other),
        one.minus(other),
        one.saturating_plus(other),
        one.max(other),
        one.max(cpu.repeat(0)).square(),
        cpu.repeat(i32::from(rows[0].0[0]) * 40_503),
    ];
    let stored = words.map(|words| {
        let mut row = Row::default();
        words.store(&mut row);
        row
    });
    let sums = one.dot(other).plus(one.dot(one));
    (stored.into(), sums.to_array(), sums.total(), cpu.differences(&pairs[0], &pairs[1]))
}

fn check(cpu: impl Kernels) {
    let mut random = Random::new(1);
    let mut word = || match random.below(2) {
        0 => [i16::MIN, -1, 0, 1, 128, i16::MAX][random.below(6)],
        _ => random.below(1 << 16) as i16,
    };
    for _ in 0..2000 {
        let rows = from_fn(|_| Row(from_fn(|_| word())));
        assert_eq!(results(cpu, &rows), results(Plain, &rows), "{rows:?}");
    }
}

#[test]
fn every_instruction_set_equals_the_plain_kernels() {
    check(Baseline);
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = crate::Avx2::detect() {
        check(cpu);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = crate::Avx512::detect() {
        check(cpu);
    }
}
