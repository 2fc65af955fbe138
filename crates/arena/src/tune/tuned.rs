//! What a tuning found, in words, as JSON and as a plot.

use std::fmt;

use inarow_core::error::{Error, Result};
use inarow_core::rules::Game;
use serde_json::{Map, Value, json};

use super::Parameter;
use crate::layout::{Table, counted, json_number, printable};
use crate::players::{Forfeit, name_of};
use crate::results::{Pairs, Rating, plots};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const BARS_A_PATH: usize = 20;
const POINTS_A_PLOT: usize = 400;

/// The result of a tuning.
pub struct Tuned {
    pub(super) name: String,
    pub(super) game: Game,
    pub(super) seed: u64,
    pub(super) parameters: Vec<Parameter>,
    pub(super) values: Vec<f64>,
    /// Each parameter's share of its range, at the start and after each pair.
    pub(super) path: Vec<Vec<f64>>,
    /// The fresh match, for the tuned values against those at the start.
    pub(super) test: Pairs,
    pub(super) forfeits: u64,
    pub(super) first_fault: Option<Forfeit>,
    pub(super) is_interrupted: bool,
}

impl Tuned {
    fn games(&self) -> u64 {
        2 * (self.path.len() as u64 - 1)
    }

    /// Whether the fresh match shows the tuned values to be stronger, or weaker, or neither.
    fn is_stronger(&self) -> Option<bool> {
        self.test.elo().filter(|_| self.test.is_significant(1.0)).map(|elo| elo.value > 0.0)
    }

    /// One parameter's path at so many evenly spaced points at most, each as the games played and the share.
    fn sampled(&self, index: usize, most: usize) -> Vec<(f64, f64)> {
        let last = self.path.len() - 1;
        let steps = last.min(most - 1).max(1);
        let point = |pair: usize| (2.0 * pair as f64, self.path[pair][index]);
        (0..=steps).map(|step| point(step * last / steps)).collect()
    }

    pub(super) fn plot(&self) -> Result<Vec<u8>> {
        let label = |index: usize| printable(&format!("{} = {}", self.parameters[index].name, self.values[index]));
        let paths: Vec<_> =
            (0..self.values.len()).map(|index| (label(index), self.sampled(index, POINTS_A_PLOT))).collect();
        plots::paths(&paths, self.games()).map(String::into_bytes).map_err(Error::new)
    }

    fn verdict(&self) -> String {
        let Some(elo) = self.test.elo() else { return "No fresh match has tested these values.".into() };
        let games = counted(2 * self.test.count(), "game");
        let advice = match self.is_stronger() {
            Some(true) => "They are stronger: write them into the player.",
            Some(false) => "They are weaker: keep the numbers that you have.",
            None => "That shows no gain: keep the numbers that you have, or try more games.",
        };
        format!("In a fresh match of {games} against the starting values, the tuned ones scored {elo} Elo.\n{advice}")
    }

    /// The same facts as the text.
    pub fn to_json(&self) -> Value {
        let by_name = |values: &mut dyn Iterator<Item = f64>| -> Map<String, Value> {
            self.parameters.iter().map(|parameter| parameter.name.clone()).zip(values.map(json_number)).collect()
        };
        let elo = self.test.elo();
        json!({
            "player": name_of(&self.name),
            "game": self.game.to_string(),
            "seed": self.seed,
            "games": self.games(),
            "test_games": 2 * self.test.count(),
            "interrupted": self.is_interrupted,
            "start": by_name(&mut self.parameters.iter().map(|parameter| parameter.start)),
            "values": by_name(&mut self.values.iter().copied()),
            "elo": elo.map(|elo| elo.value),
            "elo_error": elo.and_then(Rating::error),
            "pairs": self.test.0,
            "gain": self.is_stronger() == Some(true),
            "forfeits": self.forfeits,
            "first_fault": self.first_fault,
        })
    }
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = counted(self.games(), "game");
        writeln!(f, "{}, tuned in {games} of {} with seed {}\n", printable(name_of(&self.name)), self.game, self.seed)?;
        let row = |(index, parameter): (usize, &Parameter)| {
            let Parameter { name, place, start, low, high, .. } = parameter;
            let bar = |(_, share): (f64, f64)| BARS[((share * BARS.len() as f64) as usize).min(BARS.len() - 1)];
            let path = self.sampled(index, BARS_A_PATH).into_iter().map(bar).collect();
            let cells =
                [name.clone(), format!("{low} to {high}"), start.to_string(), self.values[index].to_string(), path];
            cells.into_iter().chain(place.clone()).collect::<Vec<_>>()
        };
        let header = ["Number", "Range", "Start", "Tuned", "Path", "Where"];
        let columns = header.len() - usize::from(self.parameters[0].place.is_none());
        writeln!(f, "{}", Table::new(&header[..columns], self.parameters.iter().enumerate().map(row)))?;
        if let Some(fault) = &self.first_fault {
            writeln!(f, "It forfeited {}. The first was {fault}\n", counted(self.forfeits, "game"))?;
        }
        if self.is_interrupted {
            writeln!(f, "The tuning was interrupted, so this is partial.")?;
        }
        f.write_str(&self.verdict())
    }
}
