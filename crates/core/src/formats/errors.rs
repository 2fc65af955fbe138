//! What the readers refuse, and what they remark on.

use crate::error::Error;
use crate::language::{Language, Phrase, phrases};
use crate::rules::{Game, Move};

phrases! {
    /// Why a text is not a game.
    pub enum FormatError {
        NoGame,
        NotText,
        OtherFile { kind: &'static str },
        Archive { kind: &'static str },
        ArenaLog,
        LinkWithoutMoves,
        NewerLibrary { version: String },
        EarlierKept,
        NodeTooLarge { kib: usize },
        NoSuchGame { number: usize, found: usize },
        Unfinished { number: usize },
        TooLarge { kib: usize },
        TooDeep { most: usize },
        TooManyNodes { most: usize },
        Malformed { form: &'static str },
        CutShort,
        BadValue { name: String, text: String },
        UnknownJson,
        NotOneMove,
        NoPsqSize,
        NotAPsqMove { text: String },
        OffBoard { text: String, game: Game },
        OddOffsets,
        PairsInTwoWays { from_zero: String, from_one: String },
        BoardInTwoWays { one: Game, other: Game },
        BoardOfOtherGame { found: Game, game: Game },
        OtherSize { columns: usize, rows: usize, game: Game },
        UnknownSize { columns: usize, rows: usize },
        RaggedRow { found: usize, columns: usize },
        UnknownMark { text: String },
        MixedMarks { text: String },
        Uneven { x: usize, o: usize },
        NoStatus { game: Game },
        Fits { game: Game },
    }
}

phrases! {
    /// What a person should know about how a text was read.
    pub enum Remark {
        Foul { number: usize, cell: Move },
        LastMoveTaken { number: usize, cell: Move },
        AfterTheEnd { number: usize },
        Caro,
        CaroFive { number: usize },
        MainLineOnly { moves: usize },
        LaterSetUp { number: usize },
        VariationsCut { count: usize },
        ReadAs { game: Game },
        ColumnsFromZero,
        FirstOfSeveral,
        LinesJoined { lines: usize },
    }
}

#[derive(Debug)]
struct Hinted {
    error: Error,
    hint: FormatError,
}

impl Phrase for Hinted {
    fn worded(&self, language: Language) -> String {
        format!("{}; {}", self.error.worded(language), self.hint.worded(language))
    }
}

pub(super) fn hinted(error: Error, hint: FormatError) -> Error {
    Hinted { error, hint }.into()
}

/// The error, followed by the game that the text does fit, if there is one.
pub(super) fn suggesting(error: impl Into<Error>, game: Option<Game>) -> Error {
    match game {
        Some(game) => hinted(error.into(), FormatError::Fits { game }),
        None => error.into(),
    }
}
