//! Which five in a row a record is of, when it gives a size and perhaps a word for its rules.

use super::errors::suggesting;
use super::{Remark, Transcript, Wanted};
use crate::error::Result;
use crate::rules::Game;

/// What follows the size in the name of each game.
pub(super) const FREESTYLE: &str = "";
pub(super) const EXACT: &str = ":exact";
pub(super) const RENJU: &str = ":renju";

/// The words in a rule's name that give it away. Renju's opening rules go by the names of their authors.
const WORDS: [(&str, &[&str]); 3] = [
    (RENJU, &["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata"]),
    (FREESTYLE, &["freestyle", "fastgame"]),
    (EXACT, &["standard", "exact"]),
];

pub(super) fn rule_named(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let has = |word: &&str| name.split(|symbol: char| !symbol.is_ascii_alphabetic()).any(|found| found == *word);
    WORDS.iter().find(|(_, words)| words.iter().any(has)).map(|&(rule, _)| rule)
}

pub(super) fn five((columns, rows): (usize, usize), rule: &str) -> Result<Game> {
    format!("free:{columns}x{rows}:5{rule}").parse()
}

/// What a record says about its game.
pub(super) struct Heading {
    pub size: (usize, usize),
    pub named: Option<Game>,
    /// The rule of most records in this format.
    pub usual: &'static str,
}

impl Heading {
    /// Replays a record under the rules that are wanted, or named, or usual. If those refuse it, others are tried.
    pub fn replay(&self, wanted: Wanted, replay: &dyn Fn(Game) -> Result<Transcript>) -> Result<Transcript> {
        let others = [FREESTYLE, EXACT, RENJU].map(|rule| five(self.size, rule).ok());
        let current = wanted.current.filter(|_| self.usual == FREESTYLE && others.contains(&wanted.current));
        let game = wanted.game.or(self.named).or(current).map_or_else(|| five(self.size, self.usual), Ok)?;
        replay(game).or_else(|error| {
            let others = self.named.iter().chain(others.iter().flatten());
            match others.filter(|&&other| other != game).find_map(|&other| replay(other).ok()) {
                Some(mut fitting) if wanted.game.or(self.named).is_none() => {
                    fitting.remarks.push(Remark::ReadAs { game: fitting.start.game() });
                    Ok(fitting)
                }
                fitting => Err(suggesting(error, fitting.map(|fitting| fitting.start.game()))),
            }
        })
    }
}
