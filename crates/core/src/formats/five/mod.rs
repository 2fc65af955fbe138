//! The records of five in a row, which give a board's size and perhaps a word for the rules.

pub(super) mod psq;
pub(super) mod rif;
pub(super) mod sav;
pub(super) mod sgf;

use super::errors::suggesting;
use super::{FormatError, Remark, Transcript, Wanted};
use crate::error::Result;
use crate::rules::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub columns: usize,
    pub rows: usize,
}

impl Size {
    pub const fn square(side: usize) -> Self {
        Self { columns: side, rows: side }
    }

    pub fn of(game: Game) -> Self {
        Self { columns: game.columns(), rows: game.rows() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FiveRule {
    Freestyle,
    Exact,
    Renju,
}

impl FiveRule {
    const ALL: [Self; 3] = [Self::Freestyle, Self::Exact, Self::Renju];

    /// The words in a rule's name that give it away. Renju's opening rules go by the names of their authors.
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Freestyle => &["freestyle", "fastgame"],
            Self::Exact => &["standard", "exact"],
            Self::Renju => &["renju", "rif", "yamaguchi", "soosorv", "soosyrv", "taraguchi", "tarannikov", "sakata"],
        }
    }

    /// The rule that a record names, if any. Caro's games are often legal under ours, but with another winner.
    fn named(name: &str) -> Result<Option<Self>> {
        let name = name.to_ascii_lowercase();
        let words: Vec<&str> = name.split(|symbol: char| !symbol.is_ascii_alphabetic()).collect();
        if words.contains(&"caro") {
            return Err(FormatError::Caro.into());
        }
        let most_specific_first = [Self::Renju, Self::Freestyle, Self::Exact];
        Ok(most_specific_first.into_iter().find(|rule| rule.words().iter().any(|word| words.contains(word))))
    }

    pub fn game(self, Size { columns, rows }: Size) -> Result<Game> {
        let suffix = match self {
            Self::Freestyle => "",
            Self::Exact => ":exact",
            Self::Renju => ":renju",
        };
        format!("free:{columns}x{rows}:5{suffix}").parse()
    }
}

/// What a record says about its game.
struct Heading {
    size: Size,
    named: Option<Game>,
    /// The rule of most records in this format.
    usual: FiveRule,
}

impl Heading {
    /// Replays a record under the rules that are wanted, or named, or usual. If those refuse it, others are tried.
    fn replay(&self, wanted: Wanted, replay: &dyn Fn(Game) -> Result<Transcript>) -> Result<Transcript> {
        let of_this_size: Vec<Game> = FiveRule::ALL.iter().filter_map(|rule| rule.game(self.size).ok()).collect();
        let stated = wanted.game.or(self.named);
        let current = wanted.current.filter(|game| self.usual == FiveRule::Freestyle && of_this_size.contains(game));
        let game = match stated.or(current) {
            Some(game) => game,
            None => self.usual.game(self.size)?,
        };
        let error = match replay(game) {
            Ok(transcript) => return Ok(transcript),
            Err(error) => error,
        };
        let mut others = self.named.into_iter().chain(of_this_size).filter(|&other| other != game);
        match others.find_map(|other| replay(other).ok()) {
            Some(mut fitting) if stated.is_none() => {
                fitting.remarks.push(Remark::ReadAs { game: fitting.start.game() });
                Ok(fitting)
            }
            fitting => Err(suggesting(error, fitting.map(|fitting| fitting.start.game()))),
        }
    }
}
