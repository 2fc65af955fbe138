//! What a check found, in words and as JSON.

use std::fmt;

use inarow_core::rules::Record;
use serde_json::{Value, json};

use super::Check;
use super::slips::Advice;
use super::trial::{Effort, Fault, Trial, is_decisive};
use crate::layout::{counted, grouped, json_number, printable, question_command};

pub(super) struct Finding {
    pub fault: Fault,
    /// The simplest search that shows it.
    pub trial: Trial,
    /// The nodes of that search, if they are the fault.
    pub effort: Option<Effort>,
    pub advice: Advice,
}

impl Finding {
    fn in_words(&self, value: f64) -> String {
        match is_decisive(self.trial.record.game(), value) {
            true if value > 0.0 => "a win".into(),
            true => "a loss".into(),
            false => value.to_string(),
        }
    }

    /// What happened, and then what was expected and what came as JSON.
    fn facts(&self) -> (String, Value, Value) {
        let Trial { expected, best, chosen_value, .. } = self.trial;
        let reply = match &self.trial.answer {
            Ok(reply) => reply,
            Err(forfeit) => {
                return (format!("it gave no legal answer, {forfeit}"), json!(best.to_string()), json!(forfeit.detail));
            }
        };
        let chosen = reply.chosen;
        let worth = self.in_words(expected);
        match (self.effort, reply.value.filter(|_| self.fault == Fault::Value)) {
            (Some(Effort { player, minimax, alphabeta }), _) => {
                let [visited, all, fewer] = [player, minimax, alphabeta].map(grouped);
                let words = format!("it visited {visited} nodes. Minimax visits {all}, and alpha-beta {fewer}.");
                (words, json!(alphabeta), json!(player))
            }
            (None, Some(value)) => {
                let words =
                    format!("its value is {}, but the minimax value is {worth}, by {best}.", self.in_words(value));
                (words, json_number(expected), json_number(value))
            }
            (None, None) => {
                let its_worth = self.in_words(chosen_value.unwrap_or_default());
                let words = format!("it played {chosen}, which is worth {its_worth}, but {best} is worth {worth}.");
                (words, json!(best.to_string()), json!(chosen.to_string()))
            }
        }
    }
}

/// The result of a check.
pub struct Checkup {
    pub(super) name: String,
    pub(super) typed: Option<String>,
    pub(super) should_prune: bool,
    pub(super) check: Check,
    pub(super) depth: u32,
    pub(super) has_values: bool,
    /// The nodes at the greatest depth.
    pub(super) effort: Option<Effort>,
    pub(super) finding: Option<Finding>,
}

impl Checkup {
    /// The position that shows the fault, if there is one.
    pub fn example(&self) -> Option<&Record> {
        self.finding.as_ref().map(|finding| &finding.trial.record)
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.finding.as_ref().is_some_and(|finding| finding.fault == Fault::Crash) {
            return remarks;
        } else if !self.has_values {
            remarks.push("It reports no values, so only its moves were checked.".into());
        }
        match self.effort.filter(|_| self.finding.is_none()) {
            Some(effort) => {
                let [player, minimax, alphabeta] = [effort.player, effort.minimax, effort.alphabeta].map(grouped);
                remarks.push(format!(
                    "At depth {} it visited {player} nodes. Minimax visits {minimax}, and alpha-beta with no ordering {alphabeta}.",
                    self.depth
                ));
                let hint = "That is about as many as minimax. If it is meant to prune, check it with --alphabeta.";
                remarks.extend((effort.is_unpruned() && !self.should_prune).then(|| hint.into()));
            }
            None if self.finding.is_none() => {
                remarks.push("It reports no nodes, so its pruning was not checked.".into())
            }
            None => {}
        }
        remarks
    }

    /// The same facts as the text.
    pub fn to_json(&self) -> Value {
        let finding = self.finding.as_ref();
        let (_, expected, got) = finding.map(Finding::facts).unwrap_or_default();
        json!({
            "player": self.name,
            "game": self.check.game.to_string(),
            "seed": self.check.seed,
            "positions": self.check.positions,
            "fault": finding.map(|finding| finding.fault),
            "position": self.example().map(Record::to_string),
            "depth": finding.map_or(self.depth, |finding| finding.trial.depth),
            "expected": expected,
            "got": got,
            "slip": finding.map(|finding| finding.advice.name),
            "advice": finding.map(|finding| finding.advice.words),
            "nodes": self.effort,
            "remarks": self.remarks(),
        })
    }
}

impl fmt::Display for Checkup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = printable(&self.name);
        match &self.finding {
            None => {
                let positions = counted(self.check.positions, "position");
                let game = self.check.game;
                write!(
                    f,
                    "No fault found: {name} agrees with minimax in {positions} of {game}, to depth {}.",
                    self.depth
                )?;
            }
            Some(finding @ Finding { fault, trial: Trial { record, depth, .. }, advice, .. }) => {
                let fault = format!("{fault:?}").to_lowercase();
                writeln!(f, "Fault in {name}: {fault}\nAt depth {depth} in \"{record}\", {}\n", finding.facts().0)?;
                writeln!(f, "Likely slip: {}\n\nTo compare:", advice.words)?;
                let players = self.typed.as_deref().into_iter().chain(["alphabeta:eval=centre"]);
                let commands = players.map(|player| format!("  {}", question_command(record, player, Some(*depth))));
                f.write_str(&commands.collect::<Vec<_>>().join("\n"))?;
            }
        }
        self.remarks().iter().try_for_each(|remark| write!(f, "\n{remark}"))
    }
}
