//! What the rules and the notation refuse.

use super::{Game, Move, Outcome, Side};
use crate::language::phrases;

phrases! {
    /// The rule that a move breaks.
    pub enum IllegalMove {
        GameWon { winner: Side },
        GameDrawn,
        NeedlessPass,
        ColumnFull { column: Move },
        Taken { cell: Move },
        OutOfPhase { cell: Move, phase: usize, now: usize },
        Isolated { cell: Move },
        Overline { cell: Move },
        DoubleFour { cell: Move },
        DoubleThree { cell: Move },
        OtherGame { chosen: Move, game: Game },
    }
}

impl IllegalMove {
    pub fn game_over(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(winner) => Self::GameWon { winner },
            Outcome::Draw => Self::GameDrawn,
        }
    }
}

phrases! {
    /// Why a name or a size is no game.
    pub enum GameError {
        Unknown { text: String, names: String },
        Columns { family: &'static str, least: usize, most: usize, found: usize },
        Rows { family: &'static str, least: usize, most: usize, found: usize },
        RowsForWidth { family: &'static str, columns: usize, most: usize, found: usize },
        LineLength { columns: usize, rows: usize, most: usize, found: usize },
        FixedLineLength { needed: usize, found: usize },
    }
}

phrases! {
    /// Why some stones are no position.
    pub enum PositionError {
        CellCount { game: Game, cells: usize, found: usize },
        Phase { found: usize },
        PlacementsLeft { found: usize },
        FloatingDisc { row: usize, column: usize },
        TwoLines { x: Move, o: Move },
    }
}

phrases! {
    /// Why a word is no move.
    pub enum MoveError {
        ColumnZero,
        NoSuchColumn { column: usize, last: usize },
        NotAColumn { text: String, last: usize },
        LandsElsewhere { text: String, landing: Move },
        RowZero { text: String },
        OffBoard { text: String, last: Move },
        NotACell { text: String, last: Move },
        PairOffBoard { row: usize, column: usize, last_row: usize, last_column: usize },
    }
}

phrases! {
    /// Why a text is no position string, move list or link.
    pub enum NotationError {
        TooLong { most: usize },
        LinkForOtherGame { linked: Game, game: Game },
        LinkWithoutPosition { text: String },
        BeforeMoves,
        Misnumbered { text: String, expected: usize },
        RowCount { found: usize, game: Game, rows: usize },
        PerhapsTrinity { game: Game, rows: usize },
        BadSide { text: String },
        NoSide,
        BadPhase { text: String },
        NoPhase,
        BadPlacements { text: String },
        NoPlacements,
        AfterPosition { text: String },
        BadSymbol { text: String },
        LongRow { columns: usize },
        ShortRow { found: usize, columns: usize },
    }
}

phrases! {
    /// Why a text is no board file.
    pub enum BoardFileError {
        TooLarge { kib: usize },
        Empty,
        BadSize { found: usize },
        NoTurn,
        BadTurn { found: usize },
        BadPlayer { found: usize },
        NotANumber { text: String },
        NotACell { text: String },
        RowLength { columns: usize, found: usize },
        Unspaced { columns: usize },
        TooManyRows { rows: usize },
        BadCell { number: usize, found: usize },
        TooFewRows { found: usize, rows: usize, turn: usize },
    }
}
