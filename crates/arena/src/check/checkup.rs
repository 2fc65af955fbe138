//! What a check found, in words and as JSON.

use std::fmt;

use inarow_core::language::Language;
use inarow_core::rules::Record;
use serde_json::{Value, json};

use super::Check;
use super::advice::Advice;
use super::example::{Evidence, Example, Worth};
use super::trial::{Fault, NodeCounts, Trial};
use crate::layout::{counted, grouped, json_number, printable, question_command};
use crate::players::Reply;

pub(super) struct Finding {
    pub fault: Fault,
    /// The simplest search that shows it.
    pub trial: Trial,
    /// The nodes of that search, if they are the fault.
    pub nodes: Option<NodeCounts>,
    pub advice: Advice,
}

impl Finding {
    pub fn example(&self) -> Example {
        let Trial { ref record, depth, expected, best, chosen_value, .. } = self.trial;
        let worth = |value| Worth::of(record.game(), value);
        let best = best.to_string();
        let evidence = match (&self.trial.answer, self.nodes) {
            (Err(forfeit), _) => Evidence::Crash(forfeit.clone()),
            (_, Some(nodes)) => Evidence::Pruning(nodes),
            (&Ok(Reply { value: Some(value), .. }), _) if self.fault == Fault::Value => {
                Evidence::Value { got: worth(value), expected: worth(expected), best }
            }
            (Ok(reply), _) => {
                let got = worth(chosen_value.unwrap_or_default());
                Evidence::Move { chosen: reply.chosen.to_string(), got, best, expected: worth(expected) }
            }
        };
        Example { position: record.to_string(), depth, evidence, advice: self.advice }
    }

    /// What was expected, and what the player gave.
    fn figures(&self) -> [Value; 2] {
        match self.example().evidence {
            Evidence::Crash(forfeit) => [json!(self.trial.best.to_string()), json!(forfeit.detail)],
            Evidence::Value { .. } => [self.trial.expected, self.trial.value().unwrap_or_default()].map(json_number),
            Evidence::Move { chosen, best, .. } => [json!(best), json!(chosen)],
            Evidence::Pruning(nodes) => [json!(nodes.alphabeta), json!(nodes.player)],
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
    pub(super) nodes: Option<NodeCounts>,
    pub(super) finding: Option<Finding>,
}

impl Checkup {
    /// The position that shows the fault, if there is one.
    pub fn example(&self) -> Option<&Record> {
        self.finding.as_ref().map(|finding| &finding.trial.record)
    }

    pub(crate) fn fault(&self) -> Option<Example> {
        self.finding.as_ref().map(Finding::example)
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
        let [expected, got] = finding.map(Finding::figures).unwrap_or_default();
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
            "slip": finding.map(|finding| finding.advice.name()),
            "advice": finding.map(|finding| finding.advice.in_full(Language::En)),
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
            Some(finding @ Finding { fault, trial: Trial { record, depth, .. }, .. }) => {
                let example = finding.example();
                writeln!(f, "Fault in {name}: {fault}\n{}\n", example.what_happened(Language::En))?;
                writeln!(f, "{}\n\nTo compare:", example.likely_slip(Language::En))?;
                let players = self.typed.as_deref().into_iter().chain(["alphabeta:eval=centre"]);
                let commands = players.map(|player| format!("  {}", question_command(record, player, Some(*depth))));
                f.write_str(&commands.collect::<Vec<_>>().join("\n"))?;
            }
        }
        self.remarks().iter().try_for_each(|remark| write!(f, "\n{remark}"))
    }
}
