//! The records of five in a row, which give a board's size and perhaps a word for the rules.

pub(super) mod ccgc;
pub(super) mod links;
pub(super) mod playok;
pub(super) mod psq;
pub(super) mod renlib;
mod replay;
pub(super) mod rif;
pub(super) mod sav;
pub(super) mod sgf;

use self::replay::Replay;
use super::errors::suggesting;
use super::{Remark, Wanted};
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
            Self::Freestyle => &["freestyle", "fastgame", "caro"],
            Self::Exact => &["standard", "exact"],
            Self::Renju => &["renju", "rif", "yamaguchi", "soosorv", "soosyrv", "taraguchi", "tarannikov", "sakata"],
        }
    }

    /// The rule that a record names, if any.
    fn named(name: &str) -> Option<Self> {
        let most_specific_first = [Self::Renju, Self::Freestyle, Self::Exact];
        most_specific_first.into_iter().find(|rule| rule.words().iter().any(|word| has_word(name, word)))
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

fn has_word(name: &str, word: &str) -> bool {
    name.split(|symbol: char| !symbol.is_ascii_alphabetic()).any(|found| found.eq_ignore_ascii_case(word))
}

/// In Caro a five that is blocked at both ends does not win, so our rules may see another winner.
fn is_caro(rules: &str) -> bool {
    has_word(rules, "caro")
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
    fn replay(&self, wanted: Wanted, replay: &dyn Fn(Game) -> Result<Replay>) -> Result<Replay> {
        let of_this_size = || FiveRule::ALL.into_iter().filter_map(|rule| rule.game(self.size).ok());
        let stated = wanted.game.or(self.named);
        let is_possible = |&game: &Game| self.usual == FiveRule::Freestyle && of_this_size().any(|other| other == game);
        let game = match stated.or_else(|| wanted.current.filter(is_possible)) {
            Some(game) => game,
            None => self.usual.game(self.size)?,
        };
        let first = replay(game);
        let Some(error) = first.as_ref().map_or_else(Some, |replay| replay.fault.as_ref()).cloned() else {
            return first;
        };
        let mut others = self.named.into_iter().chain(of_this_size()).filter(|&other| other != game);
        match others.find_map(|other| replay(other).ok().filter(|replay| replay.fault.is_none())) {
            Some(mut fitting) if stated.is_none() => {
                fitting.transcript.remarks.push(Remark::ReadAs { game: fitting.transcript.start.game() });
                Ok(fitting)
            }
            Some(fitting) => Err(suggesting(error, Some(fitting.transcript.start.game()))),
            None => first,
        }
    }
}
