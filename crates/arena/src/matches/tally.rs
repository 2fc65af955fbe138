//! Takes games in the order in which they end, and counts them in the order of their indices.
//!
//! So neither the summary nor the point at which an SPRT stops depends on which game was quicker.

use std::collections::BTreeMap;

use inarow_core::error::Result;

use super::{MatchSetup, Played};
use crate::files::{Outputs, ResultFiles};
use crate::results::{Report, Spreadsheet, Standings};

pub(super) struct Tally {
    pub standings: Standings,
    /// Games that ended before an earlier one did.
    waiting: BTreeMap<u64, Played>,
    last_counted: Option<Played>,
    spreadsheet: Option<Spreadsheet>,
    report: Option<Report>,
}

impl Tally {
    pub fn new(setup: &MatchSetup, outputs: &Outputs) -> Result<Self> {
        Ok(Self {
            standings: Standings::new(setup.clone()),
            waiting: BTreeMap::new(),
            last_counted: None,
            spreadsheet: outputs.csv.as_deref().map(Spreadsheet::begin).transpose()?,
            report: outputs.report.as_deref().map(|path| Report::begin(path, setup)).transpose()?,
        })
    }

    /// How many games have ended. Those that were under way when an SPRT decided do not count.
    pub fn played(&self) -> u64 {
        self.standings.games() + if self.standings.is_over() { 0 } else { self.waiting.len() as u64 }
    }

    pub fn has(&self, index: u64) -> bool {
        index < self.standings.games() || self.waiting.contains_key(&index)
    }

    /// A game that is still at hand, of one of these pairs.
    pub fn game_among(&self, pairs: std::ops::Range<u64>) -> Option<&Played> {
        let waiting = self.waiting.range(2 * pairs.start..2 * pairs.end).map(|(_, game)| game);
        waiting.chain(&self.last_counted).find(|game| pairs.contains(&game.pair))
    }

    pub fn add(&mut self, game: Played) -> Result<()> {
        debug_assert!(!self.has(game.index));
        self.waiting.insert(game.index, game);
        while !self.standings.is_over()
            && let Some(game) = self.waiting.remove(&self.standings.games())
        {
            self.count(game)?;
        }
        Ok(())
    }

    fn count(&mut self, game: Played) -> Result<()> {
        self.standings.add(&game);
        if let Some(spreadsheet) = &mut self.spreadsheet {
            spreadsheet.add(&game)?;
        }
        if let Some(report) = &mut self.report {
            report.add(&game, &self.standings)?;
        }
        self.last_counted = Some(game);
        Ok(())
    }

    /// Counts the games that still wait for one that will not come, and hands over the files.
    pub fn close(&mut self, files: &mut ResultFiles) -> Result<()> {
        while !self.standings.is_over()
            && let Some((_, game)) = self.waiting.pop_first()
        {
            self.count(game)?;
        }
        if let Some(spreadsheet) = self.spreadsheet.take() {
            spreadsheet.finish(files)?;
        }
        if let Some(report) = self.report.take() {
            report.finish(&self.standings, files)?;
        }
        files.add_sheets(|| self.standings.sheets())
    }
}
