//! The sets of rules, and the questions that the other layers ask in place of testing which one they have.
//!
//! Each question names every rule, so that a new rule does not compile until it has answered them all.

use std::ops::RangeInclusive;

use super::{Game, Move, Side};

/// How stones reach the board and what wins. Nothing outside `rules` can name one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    /// Discs fall down a column.
    Drop,
    /// Phases, double turns and special cells.
    Trinity,
    /// A stone goes on any empty cell, and a line that is too long also wins.
    Freestyle,
    /// Only exactly five wins.
    Exact,
    /// Black needs exactly five, and has forbidden points.
    Renju,
}

/// What sets a rule apart, beyond the moves and wins of its board.
pub(super) struct Facts {
    /// The words before and after the size in a game's name.
    pub family: &'static str,
    pub suffix: &'static str,
    /// The columns and rows that a board may have.
    pub columns: RangeInclusive<usize>,
    pub rows: RangeInclusive<usize>,
    pub fixed_line_length: Option<usize>,
    openings: Openings,
}

/// How to vary the start of a game.
#[derive(Clone, Copy, Debug)]
pub struct Openings {
    /// Stored openings for matches, one a line, where a quick search cannot tell which are level.
    pub stored: &'static str,
    /// Openings for people, one a line, where the usual start is far from level.
    pub level_starts: &'static str,
    /// How many random plies make an opening.
    pub plies: usize,
    /// How far from the centre they may lie, since scattered stones make no opening at all.
    pub radius: usize,
}

const RANDOM_OPENINGS: Openings = Openings { stored: "", level_starts: "", plies: 4, radius: usize::MAX };

const FREE: Facts = Facts {
    family: "free",
    suffix: "",
    columns: 2..=20,
    rows: 2..=20,
    fixed_line_length: None,
    openings: Openings { radius: 3, ..RANDOM_OPENINGS },
};

impl Rule {
    /// The rules that take a size in their name.
    pub const SIZED: [Self; 4] = [Self::Drop, Self::Freestyle, Self::Exact, Self::Renju];

    pub fn facts(self) -> Facts {
        match self {
            Self::Drop => Facts {
                family: "drop",
                columns: 4..=16,
                rows: 4..=13,
                openings: Openings { plies: 8, ..RANDOM_OPENINGS },
                ..FREE
            },
            Self::Trinity => Facts {
                family: "trinity",
                columns: 9..=9,
                rows: 9..=9,
                fixed_line_length: Some(5),
                openings: Openings {
                    stored: include_str!("trinity-openings.txt"),
                    level_starts: include_str!("trinity-level-starts.txt"),
                    ..RANDOM_OPENINGS
                },
                ..FREE
            },
            Self::Freestyle => FREE,
            Self::Exact => Facts { suffix: ":exact", fixed_line_length: Some(5), ..FREE },
            Self::Renju => Facts { suffix: ":renju", fixed_line_length: Some(5), ..FREE },
        }
    }

    /// A drop board, with a spare cell above each column, must fit in 128 bits.
    pub fn most_rows(self, columns: usize) -> usize {
        let most = *self.facts().rows.end();
        if self == Self::Drop { most.min(128 / columns - 1) } else { most }
    }

    /// Whether a line that is longer than needed wins for this side.
    #[inline(always)]
    pub fn overline_wins(self, side: Side) -> bool {
        !matches!((self, side), (Self::Exact, _) | (Self::Renju, Side::X))
    }
}

#[doc(hidden)]
impl Game {
    /// Whether discs fall, so that a move is a column. It decides how a board is drawn and its moves are named.
    #[inline(always)]
    pub const fn has_gravity(self) -> bool {
        matches!(self.rule, Rule::Drop)
    }

    /// Whether a turn may be more than one placement. People then count placements, where otherwise they count moves.
    #[inline(always)]
    pub const fn has_double_turns(self) -> bool {
        match self.rule {
            Rule::Trinity => true,
            Rule::Drop | Rule::Freestyle | Rule::Exact | Rule::Renju => false,
        }
    }

    /// Whether a position has a phase, which says where a stone may go.
    pub const fn has_phases(self) -> bool {
        match self.rule {
            Rule::Trinity => true,
            Rule::Drop | Rule::Freestyle | Rule::Exact | Rule::Renju => false,
        }
    }

    /// Whether some cells do more than hold a stone, and are marked in pictures of the board.
    pub const fn has_special_cells(self) -> bool {
        match self.rule {
            Rule::Trinity => true,
            Rule::Drop | Rule::Freestyle | Rule::Exact | Rule::Renju => false,
        }
    }

    /// Whether a side can be left with no move but a pass.
    pub const fn has_forced_passes(self) -> bool {
        match self.rule {
            Rule::Trinity => true,
            Rule::Drop | Rule::Freestyle | Rule::Exact | Rule::Renju => false,
        }
    }

    /// Whether a position can come again, so that a game may have more plies than the board has cells.
    pub const fn can_repeat(self) -> bool {
        match self.rule {
            Rule::Trinity => true,
            Rule::Drop | Rule::Freestyle | Rule::Exact | Rule::Renju => false,
        }
    }

    /// Whether counting the stones tells whose turn it is.
    pub const fn stones_show_turn(self) -> bool {
        match self.rule {
            Rule::Drop | Rule::Freestyle | Rule::Exact | Rule::Renju => true,
            Rule::Trinity => false,
        }
    }

    /// Whether a stone may go on any empty cell, which makes for a wide search.
    pub const fn places_anywhere(self) -> bool {
        matches!(self.rule, Rule::Freestyle | Rule::Exact | Rule::Renju)
    }

    /// Whether it is gomoku or renju, at any size. Their stones are black and white, and stand where lines cross.
    pub const fn is_five_in_a_row(self) -> bool {
        self.places_anywhere() && self.line_length() == 5
    }

    /// Whether a line that is longer than needed wins for this side.
    pub fn overline_wins(self, side: Side) -> bool {
        self.rule.overline_wins(side)
    }

    /// Whether the first player has forbidden points.
    pub const fn has_forbidden_points(self) -> bool {
        matches!(self.rule, Rule::Renju)
    }

    /// Whether results are given as Pons's scores.
    pub const fn has_scores(self) -> bool {
        matches!(self.rule, Rule::Drop)
    }

    /// `drop`, `trinity` or `free`, for showing.
    pub fn family_name(self) -> &'static str {
        self.rule.facts().family
    }

    /// How many columns a board under these rules may have, and how many rows if it has this one's columns.
    pub fn sizes(self) -> [RangeInclusive<usize>; 2] {
        let Facts { columns, rows, .. } = self.rule.facts();
        [columns, *rows.start()..=self.rule.most_rows(self.columns())]
    }

    /// Whether every move is one digit, so that moves need nothing between them.
    pub const fn has_digit_moves(self) -> bool {
        self.has_gravity() && self.columns() <= 9
    }

    /// How to vary the start.
    pub fn openings(self) -> Openings {
        let level_starts = match self.rule {
            _ if (self.columns(), self.rows(), self.line_length()) != (15, 15, 5) => return self.rule.facts().openings,
            Rule::Exact => include_str!("gomoku-exact-level-starts.txt"),
            Rule::Renju => include_str!("renju-level-starts.txt"),
            _ => include_str!("gomoku-level-starts.txt"),
        };
        Openings { level_starts, ..self.rule.facts().openings }
    }

    /// The phase in which a cell can be played, if the game has phases.
    pub fn phase_of(self, row: usize, column: usize) -> Option<usize> {
        (self.rule == Rule::Trinity).then_some((row + column) % 3)
    }

    /// The move, legal or not, that is meant by pointing at a cell.
    pub fn move_at_place(self, row: usize, column: usize) -> Move {
        if self.has_gravity() { Move::in_column(column) } else { Move::on_cell(row, column) }
    }

    /// How many moves there are, legal or not: one for each column or cell, and a last one if a side can pass.
    pub fn action_count(self) -> usize {
        match self.rule {
            Rule::Drop => self.columns(),
            Rule::Trinity => self.cells() + 1,
            Rule::Freestyle | Rule::Exact | Rule::Renju => self.cells(),
        }
    }

    /// A move's number, from 0 in reading order.
    pub fn action_of(self, chosen: Move) -> usize {
        chosen.column().map_or(self.cells(), |column| chosen.row().unwrap_or(0) * self.columns() + column)
    }

    /// The move with this number.
    pub fn move_of(self, action: usize) -> Option<Move> {
        let row = action / self.columns();
        let column = action % self.columns();
        let chosen = if action == self.cells() { Move::PASS } else { self.move_at_place(row, column) };
        (action < self.action_count()).then_some(chosen)
    }
}
