//! Doing the work that a plan calls for, and noting each result in a log from which the work can go on.
//!
//! A line of the log is `@` and the moves to a position, and then one of:
//!
//! | Words | Meaning |
//! |---|---|
//! | `wins COLUMN:SCORE…` | Red's winning moves |
//! | `failed WORK` | So much work found no diagram |
//! | `fits DIAGRAM`, `simplified DIAGRAM` | A diagram that wins |

use std::collections::{HashMap, VecDeque};

use anyhow::{Context, Result, bail};
use inarow_core::error::Error;
use inarow_lessons::RepertoireFile;
use inarow_platform::output::Log;

use crate::board::{digit, each, mirrored};
use crate::fitting::Fitter;
use crate::graph::{Graph, Id, ROOT};
use crate::numbering::Numbers;
use crate::plan::{Hope, Plan};

/// The work of a first search for a diagram. Each further one has twice that of the one before.
const FIRST_WORK: u64 = 25_000_000;
const FIRST_CAUTION: f64 = 0.5;
const CAUTION_KEPT: f64 = 0.85;

pub struct Maker {
    graph: Graph,
    fitter: Fitter,
    log: Log,
}

impl Maker {
    pub fn resume(graph: Graph, fitter: Fitter, log: Log) -> Result<Self> {
        let mut maker = Self { graph, fitter, log };
        while let Some(line) = maker.log.read_text()? {
            maker.learn(&line).map_err(|error| maker.log.locate(Error::new(error)))?;
        }
        Ok(maker)
    }

    /// Works until the repertoire is whole, and each of its moves has had this round's search for a diagram.
    pub fn finish_round(&mut self, round: u8) -> Result<()> {
        let hope = Hope { work: FIRST_WORK << round, caution: FIRST_CAUTION * CAUTION_KEPT.powi(round.into()) };
        loop {
            let planned = Plan::new(&self.graph, Some(hope)).positions();
            let mut open: Vec<Id> = planned.into_iter().map(|(id, _)| id).collect();
            open.retain(|&id| self.graph.nodes[id].diagram.is_none());
            // The cheapest searches go first, since they may change the plan.
            let Some(least) = open.iter().map(|&id| self.graph.nodes[id].work).min().filter(|&work| work < hope.work)
            else {
                return Ok(());
            };
            open.retain(|&id| self.graph.nodes[id].work == least);
            // Relatives share the solver's table.
            open.sort_by_key(|&id| &self.graph.nodes[id].moves);
            for id in open {
                self.search(id, FIRST_WORK.max(2 * least))?;
            }
        }
    }

    /// The smallest repertoire that is whole. Each position is named by moves that follow it.
    pub fn repertoire(&self) -> RepertoireFile {
        let mut unlisted: HashMap<Id, usize> = Plan::new(&self.graph, None).positions().into_iter().collect();
        let root = &self.graph.nodes[ROOT];
        let mut queue = VecDeque::from([(root.moves.clone(), root.board)]);
        let mut file = RepertoireFile::default();
        while let Some((moves, board)) = queue.pop_front() {
            let id = self.graph.id_of(board).expect("the plan is whole");
            let Some(chosen) = unlisted.remove(&id) else { continue };
            let node = &self.graph.nodes[id];
            let is_mirrored = node.board != board;
            if let Some(diagram) = &node.diagram {
                file.diagrams.insert(moves, if is_mirrored { diagram.mirrored() } else { diagram.clone() }.to_string());
                continue;
            }
            let cell = if is_mirrored { mirrored(node.wins[chosen].cell) } else { node.wins[chosen].cell };
            let moves = format!("{moves}{}", digit(cell));
            let board = board.with_red(cell);
            queue.extend(board.defences().map(|reply| (format!("{moves}{}", digit(reply)), board.with_yellow(reply))));
            file.moves.extend(node.has_choice().then_some(moves));
        }
        file.moves.sort();
        file
    }

    pub fn simplify_diagrams(&mut self) -> Result<()> {
        for (id, _) in Plan::new(&self.graph, None).positions() {
            let node = &self.graph.nodes[id];
            if let Some(diagram) = node.diagram.clone().filter(|_| !node.is_simplified) {
                let simplified = diagram.simplified(node.board, &mut self.fitter.defences);
                self.note(id, &format!("simplified {simplified}"))?;
            }
        }
        Ok(())
    }

    fn search(&mut self, id: Id, work: u64) -> Result<()> {
        let board = self.graph.nodes[id].board;
        if let Some(order) = self.fitter.fit(board, &self.graph.starts(id), work) {
            let numbers = Numbers::of(&order, board, &mut self.fitter.defences);
            return self.note(id, &format!("fits {numbers}"));
        }
        if self.graph.nodes[id].wins.is_empty() {
            let choices = each(board.red_choices().unwrap_or_default());
            let scored =
                choices.filter_map(|cell| Some((cell, self.fitter.oracle.winning_score(board.with_red(cell))?)));
            let wins: String = scored.map(|(cell, score)| format!(" {}:{score}", digit(cell))).collect();
            if wins.is_empty() {
                bail!("Red has no win after {}", self.graph.nodes[id].moves);
            }
            self.note(id, &format!("wins{wins}"))?;
        }
        self.note(id, &format!("failed {work}"))
    }

    fn note(&mut self, id: Id, result: &str) -> Result<()> {
        let line = format!("@{} {result}", self.graph.nodes[id].moves);
        self.learn(&line)?;
        Ok(self.log.append(&line)?)
    }

    fn learn(&mut self, line: &str) -> Result<()> {
        let words: Vec<&str> = line.split(' ').collect();
        let id = words[0].strip_prefix('@').and_then(|moves| self.graph.find(moves));
        let id = id.context("expected '@' and the moves to a position of this repertoire")?;
        let node = &mut self.graph.nodes[id];
        match words[1..] {
            ["failed", work] => node.work = work.parse()?,
            [kind @ ("fits" | "simplified"), diagram] => {
                node.diagram = Some(diagram.parse()?);
                node.is_simplified = kind == "simplified";
            }
            ["wins", ref wins @ ..] => {
                let playable = node.board.playable();
                for win in wins {
                    let (column, score) = win.split_once(':').context("expected 'column:score'")?;
                    let cell = each(playable).find(|&cell| column.chars().eq([digit(cell)]));
                    self.graph.add_win(id, cell.context("that column cannot be played")?, score.parse()?);
                }
            }
            _ => bail!("expected 'wins', 'failed', 'fits' or 'simplified'"),
        }
        Ok(())
    }
}
