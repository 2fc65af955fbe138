//! Threats on free boards.

use super::{Outlook, Threats};
use crate::rules::rule::Rule;
use crate::rules::{Bits, Board, FreeBoard, Grid, Side};

/// The empty cells of the windows that lack two of a side's stones.
struct ThreatCells<B> {
    /// Playing any of these threatens to win.
    cells: B,
    /// These lie in more than one such window, and so may threaten twice.
    crossings: B,
}

impl<B: Bits> ThreatCells<B> {
    #[inline(never)]
    fn new(grid: &Grid<B>, stones: B, empty: B) -> Self {
        let mut cells = B::EMPTY;
        let mut crossings = B::EMPTY;
        for step in grid.steps() {
            let [_, _, mut windows] = grid.windows_missing(stones, stones | empty, step);
            if !windows.any() {
                continue;
            }
            for _ in 0..grid.k() {
                crossings = crossings | (cells & windows);
                cells = cells | windows;
                windows = windows << step;
            }
        }
        Self { cells: cells & empty, crossings: crossings & empty }
    }
}

#[inline(never)]
fn winning_cells<B: Bits>(grid: &Grid<B>, stones: B, empty: B) -> B {
    grid.completions(stones) & empty & !stones
}

impl<B: Bits> FreeBoard<B> {
    /// Where a stone can harm its owner, by an overline or a foul, only fives and the blocks of fives are certain.
    fn outlook_of_fives(&self) -> Outlook<B> {
        let grid = self.grid();
        let empty = self.empty();
        let [wins, blocks] = [self.side(), !self.side()].map(|side| {
            let stones = self.stones(side);
            let fives = winning_cells(&grid, stones, empty).cells().map(B::bit);
            fives.filter(|&stone| grid.winning_lines(stones | stone, side).any()).fold(B::EMPTY, B::bitor)
        });
        match (wins.any(), blocks.count()) {
            (true, _) => Outlook::Win { first: wins.first(), plies: 1 },
            (_, 0) => Outlook::Quiet,
            (_, 1) if self.foul(blocks.first()).is_none() => Outlook::Threatened { defences: blocks, plies: 2 },
            _ => Outlook::Threatened { defences: B::EMPTY, plies: 2 },
        }
    }
}

impl<B: Bits> Threats for FreeBoard<B> {
    #[inline(never)]
    fn outlook(&self) -> Outlook<B> {
        if self.grid().game.rule != Rule::Freestyle {
            return self.outlook_of_fives();
        }
        let grid = self.grid();
        let empty = self.empty();
        let own = self.stones(self.side());
        let other = self.stones(!self.side());
        let wins = |stones| winning_cells(&grid, stones, empty);
        let own_fives = wins(own);
        if own_fives.any() {
            return Outlook::Win { first: own_fives.first(), plies: 1 };
        }
        let other_fives = wins(other);
        if other_fives.any() {
            let defences = if other_fives.several() { B::EMPTY } else { other_fives };
            return Outlook::Threatened { defences, plies: 2 };
        }
        let attacks = ThreatCells::new(&grid, own, empty);
        if let Some(first) = attacks.crossings.cells().find(|&cell| wins(own | B::bit(cell)).several()) {
            return Outlook::Win { first, plies: 3 };
        }
        // A fork is stopped on its own cell, on one of just two cells that it threatens, or by a threat in return.
        let mut blocks = empty;
        for fork in ThreatCells::new(&grid, other, empty).crossings.cells() {
            match wins(other | B::bit(fork)) {
                threatened if threatened.without_first().several() => blocks = blocks & B::bit(fork),
                threatened if threatened.several() => blocks = blocks & (threatened | B::bit(fork)),
                _ => {}
            }
        }
        if blocks == empty {
            Outlook::Quiet
        } else {
            Outlook::Threatened { defences: blocks | attacks.cells, plies: 4 }
        }
    }

    /// The attacker is too many stones short, or its windows weigh too little by the theorem of Erdős and Selfridge.
    #[inline(never)]
    fn cannot_win_within(&self, attacker: Side, plies: u32) -> bool {
        let grid = self.grid();
        let moves_first = u32::from(attacker == self.side());
        let stones_to_come = (plies.min(self.empty().count()) + moves_first) / 2;
        // In 16ths, a window weighs 2 to the minus its gaps, and one with more than four gaps as if it had four.
        let mut weight = 0;
        let mut within_reach = false;
        for step in grid.steps() {
            let usable = grid.cells & !self.stones(!attacker);
            let [_, one, two, three] = grid.windows_missing(self.stones(attacker), usable, step);
            let all = Grid::runs(usable, step, grid.k());
            weight += 4 * one.count() + 2 * two.count() + three.count() + all.count();
            within_reach |= [B::EMPTY, one, two, three, all][stones_to_come.min(4) as usize].any();
        }
        // The theorem needs a defender who may play anywhere.
        let defender_is_free = (grid.game.rule, attacker) != (Rule::Renju, Side::O);
        !within_reach || (defender_is_free && weight << moves_first < 16)
    }

    fn finishing_moves(&self) -> B {
        let fives = winning_cells(&self.grid(), self.stones(self.side()), self.empty());
        if fives.any() { fives & self.moves() } else { fives }
    }

    /// Black may run out of allowed points before the board is full.
    fn plies_to_draw(&self) -> Option<u32> {
        (self.grid().game.rule != Rule::Renju).then(|| self.empty().count())
    }

    /// A stone outside every live window is no better than a pass, under a rule in which no stone harms its owner.
    #[inline(never)]
    fn worthwhile_moves(&self) -> B {
        let grid = self.grid();
        let empty = self.empty();
        if grid.game.rule != Rule::Freestyle {
            return self.moves();
        }
        let live =
            (grid.line_cells(self.stones(Side::X) | empty) | grid.line_cells(self.stones(Side::O) | empty)) & empty;
        if live.any() { live } else { B::bit(empty.first()) }
    }
}
