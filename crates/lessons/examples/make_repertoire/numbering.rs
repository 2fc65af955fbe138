//! From an order of all the cells to a diagram with few numbers.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use crate::board::{ALL, BITS, Board, Cells, each, index, mirrored};
use crate::defences::Defences;
use crate::order::Order;

/// Equal numbers leave Red a choice, and so the checker more to play. This is how many times as much.
const MOST_GROWTH: u64 = 2;
const FREE_BOARDS: u64 = 1000;

/// The cells of each number, from 1. Those of none come last.
#[derive(Clone, PartialEq, Eq)]
pub struct Numbers(pub Vec<Cells>);

impl Numbers {
    /// Numbers that make the same choices as an order that wins, each as high as it can be.
    pub fn of(order: &Order, board: Board, defences: &mut Defences) -> Self {
        let mut passed_over = [0; BITS];
        let wins = defences.all_lose(board, |choices| {
            let chosen = order.pick(choices);
            passed_over[index(chosen)] |= choices ^ chosen;
            chosen
        });
        assert!(wins, "the order was fitted");
        let mut numbers = Vec::new();
        let mut left: Cells = each(ALL).filter(|&cell| passed_over[index(cell)] != 0).sum();
        while left != 0 {
            let last: Cells = each(left).filter(|&cell| passed_over[index(cell)] & left == 0).sum();
            numbers.insert(0, last);
            left ^= last;
        }
        Self(numbers)
    }

    /// Joins numbers, and moves cells to higher ones or to none, for as long as the diagram still wins.
    pub fn simplified(mut self, board: Board, defences: &mut Defences) -> Self {
        assert!(defences.all_lose(board, |choices| self.pick(choices)), "the numbers were fitted");
        let most_boards = MOST_GROWTH * defences.boards + FREE_BOARDS;
        let mut wins = |numbers: &Self| {
            defences.all_lose(board, |choices| numbers.pick(choices)) && defences.boards <= most_boards
        };
        loop {
            let before = self.clone();
            while let Some(joined) = (0..self.0.len()).map(|at| self.moving(self.0[at], at + 1)).find(&mut wins) {
                self = joined;
            }
            for cell in each(self.0.iter().sum()) {
                let at = self.0.iter().position(|cells| cells & cell != 0).expect("it has a number");
                let later = (at + 1..=self.0.len()).rev().map(|to| self.moving(cell, to)).find(&mut wins);
                self = later.unwrap_or(self);
            }
            if self == before {
                return self;
            }
        }
    }

    pub fn mirrored(&self) -> Self {
        Self(self.0.iter().map(|&cells| mirrored(cells)).collect())
    }

    fn pick(&self, choices: Cells) -> Cells {
        self.0.iter().map(|cells| cells & choices).find(|&cells| cells != 0).unwrap_or(choices)
    }

    /// With some cells given the number at an index, or none if that is past the end.
    fn moving(&self, moved: Cells, to: usize) -> Self {
        let numbers =
            self.0.iter().enumerate().map(|(at, cells)| if at == to { cells | moved } else { cells & !moved });
        Self(numbers.filter(|&cells| cells != 0).collect())
    }

    /// The rows from the top, as the repertoire has them. A number above 9 is a letter, from `a`.
    fn places() -> impl Iterator<Item = Option<Cells>> {
        (0..6).rev().flat_map(|row| (0..7).map(move |column| Some(1 << (7 * column + row))).chain([None])).take(47)
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |cell: Cells| match self.0.iter().position(|cells| cells & cell != 0) {
            Some(at) => char::from_digit(at as u32 + 1, 36).expect("no diagram needs so many numbers"),
            None => '.',
        };
        f.write_str(&Self::places().map(|place| place.map_or('/', mark)).collect::<String>())
    }
}

impl FromStr for Numbers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        ensure!(text.len() == Self::places().count(), "a diagram has six rows of seven marks");
        let mut numbers = Vec::new();
        for (place, mark) in Self::places().zip(text.chars()) {
            let Some(cell) = place.filter(|_| mark != '.') else { continue };
            let number =
                mark.to_digit(36).filter(|&number| number > 0).context("a mark is a number or a dot")? as usize;
            numbers.resize(number.max(numbers.len()), 0);
            numbers[number - 1] |= cell;
        }
        Ok(Self(numbers))
    }
}
