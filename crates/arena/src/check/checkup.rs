//! What a check found, in words and as JSON.

use std::fmt;

use inarow_core::rules::Record;
use serde_json::{Value, json};

use super::Check;
use super::slips::Advice;
use super::trial::{Fault, NodeCounts, Trial, is_decisive};
use crate::layout::{counted, grouped, json_number, printable, question_command};

pub(super) struct Finding {
    pub fault: Fault,
    /// The simplest search that shows it.
    pub trial: Trial,
    /// The nodes of that search, if they are the fault.
    pub nodes: Option<NodeCounts>,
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

    fn facts(&self) -> Facts {
        let Trial { expected, best, chosen_value, .. } = self.trial;
        let worth = self.in_words(expected);
        let reply = match &self.trial.answer {
            Ok(reply) => reply,
            Err(forfeit) => {
                let words = format!("it gave no legal answer, {forfeit}");
                return Facts { words, expected: json!(best.to_string()), got: json!(forfeit.detail) };
            }
        };
        if let Some(NodeCounts { player, minimax, alphabeta }) = self.nodes {
            let [visited, all, fewer] = [player, minimax, alphabeta].map(grouped);
            let words = format!("it visited {visited} nodes. Minimax visits {all}, and alpha-beta {fewer}.");
            return Facts { words, expected: json!(alphabeta), got: json!(player) };
        }
        if let (Fault::Value, Some(value)) = (self.fault, reply.value) {
            let words = format!("its value is {}, but the minimax value is {worth}, by {best}.", self.in_words(value));
            return Facts { words, expected: json_number(expected), got: json_number(value) };
        }
        let chosen = reply.chosen;
        let its_worth = self.in_words(chosen_value.unwrap_or_default());
        let words = format!("it played {chosen}, which is worth {its_worth}, but {best} is worth {worth}.");
        Facts { words, expected: json!(best.to_string()), got: json!(chosen.to_string()) }
    }
}

/// What happened in a finding's example.
#[derive(Default)]
struct Facts {
    words: String,
    expected: Value,
    got: Value,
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
    pub(super) nodes: Option<NodeCounts>,
    pub(super) finding: Option<Finding>,
}

impl Checkup {
    /// The position that shows the fault, if there is one.
    pub fn example(&self) -> Option<&Record> {
        self.finding.as_ref().map(|finding| &finding.trial.record)
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let fault = self.finding.as_ref().map(|finding| finding.fault);
        if !self.has_values && fault != Some(Fault::Crash) {
            remarks.push("It reports no values, so only its moves were checked.".into());
        }
        if fault.is_some() {
            return remarks;
        }
        let Some(nodes) = self.nodes else {
            remarks.push("It reports no nodes, so its pruning was not checked.".into());
            return remarks;
        };
        let depth = self.depth;
        let [player, minimax, alphabeta] = [nodes.player, nodes.minimax, nodes.alphabeta].map(grouped);
        remarks.push(format!(
            "At depth {depth} it visited {player} nodes. Minimax visits {minimax}, and alpha-beta with no ordering \
             {alphabeta}."
        ));
        if nodes.is_unpruned() && !self.should_prune {
            remarks
                .push("That is about as many as minimax. If it is meant to prune, check it with --alphabeta.".into());
        }
        remarks
    }

    /// The same facts as the text.
    pub fn to_json(&self) -> Value {
        let finding = self.finding.as_ref();
        let Facts { expected, got, .. } = finding.map(Finding::facts).unwrap_or_default();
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
            "nodes": self.nodes,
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
                writeln!(f, "Fault in {name}: {fault}\nAt depth {depth} in \"{record}\", {}\n", finding.facts().words)?;
                writeln!(f, "Likely slip: {}\n\nTo compare:", advice.words)?;
                let players = self.typed.as_deref().into_iter().chain(["alphabeta:eval=centre"]);
                let commands = players.map(|player| format!("  {}", question_command(record, player, Some(*depth))));
                f.write_str(&commands.collect::<Vec<_>>().join("\n"))?;
            }
        }
        self.remarks().iter().try_for_each(|remark| write!(f, "\n{remark}"))
    }
}
