//! An order of preference among the cells: what a diagram's numbers are made from.

use crate::board::{ALL, BITS, Cells, EVEN_ROWS, column, each, index};

/// For each cell, the cells that are preferred to it.
#[derive(Clone, Copy)]
pub struct Order([Cells; BITS]);

impl Order {
    /// Some sets of cells in turn, and then the rest. Of equals, even rows go first, as in the follow-up, then the middle.
    pub fn new(sets: &[Cells]) -> Self {
        let set_of = |cell: Cells| sets.iter().take_while(|&set| set & cell == 0).count();
        let mut cells: Vec<_> = each(ALL).collect();
        cells.sort_by_cached_key(|&cell| (set_of(cell), cell & EVEN_ROWS == 0, column(cell).abs_diff(3)));
        let mut before = [0; BITS];
        let mut so_far = 0;
        for cell in cells {
            before[index(cell)] = so_far;
            so_far |= cell;
        }
        Self(before)
    }

    #[inline(always)]
    pub fn picks(&self, cell: Cells, choices: Cells) -> bool {
        self.0[index(cell)] & choices == 0
    }

    #[inline(always)]
    pub fn pick(&self, choices: Cells) -> Cells {
        let mut best = choices & choices.wrapping_neg();
        loop {
            let better = self.0[index(best)] & choices;
            if better == 0 {
                return best;
            }
            best = better & better.wrapping_neg();
        }
    }

    /// The order with `cell` moved ahead of all the other choices.
    pub fn promoting(&self, cell: Cells, choices: Cells) -> Self {
        self.with_moved(cell, self.pick(choices), true)
    }

    /// The order with all the other choices moved behind `cell`.
    pub fn demoting_rivals(&self, cell: Cells, choices: Cells) -> Self {
        each(self.0[index(cell)] & choices).fold(*self, |order, rival| order.with_moved(rival, cell, false))
    }

    /// The order with `cell` moved to just before `other`, or just after it.
    #[inline(always)]
    fn with_moved(&self, cell: Cells, other: Cells, is_before: bool) -> Self {
        let mut moved = self.0.map(|before| if before & other != 0 { before | cell } else { before & !cell });
        moved[index(cell)] = self.0[index(other)] & !cell;
        if is_before {
            moved[index(other)] |= cell;
        } else {
            moved[index(cell)] |= other;
        }
        Self(moved)
    }
}
