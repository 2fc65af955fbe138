//! The standings in words and tables, for the terminal and the report.

use std::fmt;

use inarow_core::statistics::FEWEST_UNEVEN_PAIRS;

use super::conclusion::FEW_DISTINCT;
use super::standings::Standing;
use super::{Sprt, Standings};
use crate::layout::{Table, counted, grouped, milliseconds, or_dash, percent, printable};

/// A cross table with more columns than this would not fit a screen.
const WIDEST_CROSS_TABLE: usize = 12;

/// A figure that fits no table.
pub(super) struct Note {
    pub label: &'static str,
    pub text: String,
}

impl Standings {
    /// A few words for a progress bar.
    pub fn headline(&self) -> String {
        let first = &self.players[0];
        let standing = match self.setup.sprt {
            Some(test) => format!("{}, LLR {:.2}", first.results(), test.llr(first.pairs())),
            None if self.is_duel() => format!("{}, Elo {}", first.results(), elo_of(first)),
            None => format!("{} leads", self.name(self.ranking()[0])),
        };
        match self.forfeits() {
            0 => standing,
            forfeits => format!("{standing}, {}", counted(forfeits, "forfeit")),
        }
    }

    fn forfeits(&self) -> u64 {
        self.players.iter().map(|player| player.forfeits).sum()
    }

    pub(super) fn title(&self) -> String {
        let games = counted(self.games(), "game");
        format!("{}: {games}, {} distinct, seed {}", self.setup.game, grouped(self.distinct()), self.setup.seed)
    }

    pub(super) fn tables(&self) -> Vec<Table> {
        [Some(self.results_table()), self.cross_table(), Some(self.effort_table())].into_iter().flatten().collect()
    }

    /// The players as the tables list them: two as given, more by rank.
    fn listed(&self) -> impl Iterator<Item = (String, &Standing)> {
        let order = if self.is_duel() { vec![0, 1] } else { self.ranking() };
        order.into_iter().map(|player| (self.setup.names[player].clone(), &self.players[player]))
    }

    fn results_table(&self) -> Table {
        let rows = self.listed().map(|(name, player)| {
            let results = player.results();
            let [as_x, as_o] = player.by_colour.map(|results| results.to_string());
            vec![name, or_dash(results.score(), percent), elo_of(player), results.to_string(), as_x, as_o]
        });
        Table::new(&["Player", "Score", "Elo (95%)", "+won =drawn -lost", "As x", "As o"], rows)
    }

    fn effort_table(&self) -> Table {
        let rows = self.listed().map(|(name, Standing { effort, forfeits, .. })| {
            vec![
                name,
                or_dash(effort.ms.get(), milliseconds),
                or_dash(effort.longest(), milliseconds),
                or_dash(effort.nodes.get(), |nodes| grouped(nodes.round() as u64)),
                or_dash(effort.depth.get(), |depth| format!("{depth:.1}")),
                grouped(*forfeits),
            ]
        });
        Table::new(&["For a move", "Time", "Longest", "Nodes", "Depth", "Games forfeited"], rows)
    }

    /// Everyone's score against the hosts of a gauntlet, or against everyone else.
    fn cross_table(&self) -> Option<Table> {
        let names = &self.setup.names;
        let mut ranking = self.ranking();
        let mut header = vec!["Score against".to_owned()];
        let opponents = match self.setup.gauntlet {
            Some(hosts) => {
                ranking.retain(|&player| player >= hosts);
                header.extend_from_slice(&names[..hosts]);
                (0..hosts).collect()
            }
            None => {
                header.extend((1..=ranking.len()).map(|rank| format!("{rank}.")));
                ranking.clone()
            }
        };
        if self.is_duel() || !(2..=WIDEST_CROSS_TABLE).contains(&opponents.len()) {
            return None;
        }
        let row = |(rank, player): (usize, usize)| {
            let score = |&other: &usize| or_dash(self.players[player].against[other].results().score(), percent);
            std::iter::once(format!("{rank}. {}", names[player])).chain(opponents.iter().map(score)).collect()
        };
        Some(Table { header, rows: (1..).zip(ranking).map(row).collect() })
    }

    pub(super) fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut note = |label, text| notes.push(Note { label, text });
        let pairs = self.players[0].pairs();
        if self.is_duel() {
            note("Pairs", format!("{:?} gave {} 0, ½, 1, 1½ and 2 points", pairs.0, self.name(0)));
            if let Some(elo) = pairs.normalised_elo() {
                note("Normalised Elo", elo.to_string());
            }
        }
        if let Some(test @ Sprt { elo0, elo1 }) = self.setup.sprt {
            let state = self.accepted.map_or("undecided".into(), |accepted| format!("{accepted:?} accepted"));
            let llr = test.llr(pairs);
            note("SPRT", format!("H0 {elo0} against H1 {elo1}: LLR {llr:.2} of ±{:.2}, {state}", Sprt::BOUND));
        }
        if self.games() > 0 {
            let endings = self.reasons.iter().map(|(reason, &games)| format!("{reason} {}", grouped(games)));
            note("Endings", endings.collect::<Vec<_>>().join(", "));
        }
        if !self.is_duel() && self.setup.rounds() < FEWEST_UNEVEN_PAIRS {
            let openings = counted(self.setup.rounds(), "opening");
            note("Openings", format!("Each pairing had {openings}, too few to tell two players apart: see --rounds"));
        }
        if self.distinct_share() < FEW_DISTINCT {
            let repeats = counted(self.games() - self.distinct(), "game");
            note("Repeats", format!("{repeats} had been played before, so the interval may be too narrow"));
        }
        notes
    }

    /// Explains each player's first forfeit, and counts the rest.
    fn write_forfeits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut unexplained = self.forfeits();
        for game in self.players.iter().filter_map(|player| player.first_fault.as_ref()) {
            let Some((loser, forfeit)) = game.forfeit() else { continue };
            let forfeit = if self.is_duel() { forfeit } else { forfeit.abridged() };
            writeln!(f, "\nGame {} was forfeited by {}, {forfeit}", game.number(), printable(loser))?;
            unexplained -= 1;
        }
        if unexplained > 0 {
            writeln!(f, "\nAnd {} by the same players.", counted(unexplained, "more forfeit"))?;
        }
        Ok(())
    }
}

fn elo_of(player: &Standing) -> String {
    or_dash(player.pairs().elo(), |elo| elo.to_string())
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.title())?;
        if let Some(progress) = self.partial() {
            writeln!(f, "Partial results: {progress}.\n")?;
        }
        for table in self.tables() {
            writeln!(f, "{table}")?;
        }
        for Note { label, text } in self.notes() {
            writeln!(f, "{label:16}{text}")?;
        }
        self.write_forfeits(f)?;
        write!(f, "\n{}", self.conclusion().sentence)
    }
}
