//! `inarow tree`: every node of a textbook search, ours or a student's.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use inarow::{Player, Record, Settings, Stop};
use inarow_arena::{Figures, ObservedTree, Span, Terms, is_outside, json_number, observe, usual_game};
use inarow_engine::search::{Playouts, SearchTree, TreeNode, score_text};
use serde_json::{Value as Json, json};

use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, SeedFlag};
use crate::output::move_names;

/// A tree of this depth can still be read.
const USUAL_DEPTH: u32 = 3;

const EXAMPLES: &str = "\
Examples:
  inarow tree 4453 --player alphabeta:depth=2,ordering=off
  inarow tree --game trinity --format dot | dot -Tsvg > tree.svg
  inarow tree --game tictactoe --player mcts:nodes=50 --seed 1
  inarow tree \"f1 g1\" --player course:. --depth 2";

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// For Graphviz
    Dot,
}

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Tree {
    #[arg(help = POSITION_HELP)]
    position: Option<String>,
    /// minimax, alphabeta, mcts or course:FOLDER, with any options [default: alphabeta, to depth 3 unless --depth is given]
    #[arg(short, long)]
    player: Option<String>,
    /// How to print the tree
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    game: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    seed: SeedFlag,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Tree {
    pub fn run(self) -> Result<ExitCode> {
        let record = self.game.record_in(usual_game(self.player.as_slice()), self.position.as_deref())?;
        let ObservedTree { tree, figures } = self.search(&record)?;
        let value_text = match self.player.as_deref().is_some_and(is_outside) {
            true => |value: f64| if value.abs() < 1e9 { value.to_string() } else { format!("{value:e}") },
            false => |value| score_text(value as i32),
        };
        let printer = Printer { children: tree.children(), tree, figures, value_text };
        let out = &mut BufWriter::new(io::stdout().lock());
        match if self.json { Format::Json } else { self.format } {
            Format::Text => printer.text(out)?,
            Format::Json => writeln!(out, "{}", printer.json(&record))?,
            Format::Dot => printer.dot(out)?,
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }

    fn search(&self, record: &Record) -> Result<ObservedTree> {
        let LimitFlags { depth, time, nodes } = self.limits;
        let usual_depth = depth.unwrap_or(USUAL_DEPTH);
        let (player, limits) = match self.player.as_deref() {
            Some(player) if is_outside(player) => {
                let terms = Terms { depth: Some(usual_depth), nodes, time: time.map(Span::new), ..Terms::default() };
                return Ok(observe(player, record, &terms, self.seed.seed(), &Stop::new())?);
            }
            Some(player) => (player, self.limits.limits()),
            None => ("alphabeta", self.limits.limits().depth(usual_depth)),
        };
        Ok(Player::new(player, &Settings::default().seed(self.seed.seed()))?.tree(record, &limits)?.into())
    }
}

struct Printer {
    tree: SearchTree,
    figures: Vec<Figures>,
    /// Our own searches have a way to count a win, and a student's numbers are shown as they are.
    value_text: fn(f64) -> String,
    children: Vec<Vec<usize>>,
}

impl Printer {
    fn is_maximising(&self, node: &TreeNode) -> bool {
        node.side == self.tree.start.side_to_move()
    }

    fn pruned(&self) -> usize {
        self.tree.nodes.iter().map(|node| node.pruned.len()).sum()
    }

    /// What there is to say about a node, a phrase at a time.
    fn facts(&self, index: usize) -> Vec<String> {
        let node = &self.tree.nodes[index];
        if let Some(playouts) = node.playouts {
            let Playouts { wins, draws, losses } = playouts;
            return vec![format!("+{wins} ={draws} -{losses}"), format!("{:.0}%", 100.0 * playouts.score())];
        }
        let figures = self.figures[index];
        let value = (self.value_text)(figures.value);
        if self.children[index].is_empty() {
            return vec![value];
        }
        // A value outside the window is only a bound, since moves below it may have been cut off.
        let relation = match (figures.alpha, figures.beta) {
            (_, Some(beta)) if figures.value >= beta => '≥',
            (Some(alpha), _) if figures.value <= alpha => '≤',
            _ => '=',
        };
        let role = if self.is_maximising(node) { "max" } else { "min" };
        let mut facts = vec![format!("{role} ({}) {relation} {value}", node.side)];
        if figures.alpha.or(figures.beta).is_some() {
            let alpha = figures.alpha.map_or("-∞".into(), self.value_text);
            let beta = figures.beta.map_or("∞".into(), self.value_text);
            facts.push(format!("α {alpha}, β {beta}"));
        }
        facts
    }

    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "root  {}", self.facts(0).join("  "))?;
        self.branches(out, 0, "")?;
        let nodes = self.tree.nodes.len();
        let side = self.tree.start.side_to_move();
        match self.tree.nodes[0].playouts {
            Some(playouts) => {
                let legend = format!("Each shows the wins (+), draws (=) and losses (-) of {side}, and its score.");
                writeln!(out, "\n{nodes} nodes, {} playouts. {legend}", playouts.visits())
            }
            None => writeln!(out, "\n{nodes} nodes, {} moves cut off. Values are for {side}.", self.pruned()),
        }
    }

    fn branches(&self, out: &mut impl Write, index: usize, indent: &str) -> io::Result<()> {
        let pruned = &self.tree.nodes[index].pruned;
        for &child in &self.children[index] {
            let is_last = pruned.is_empty() && self.children[index].last() == Some(&child);
            let (branch, trunk) = if is_last { ("└─", "   ") } else { ("├─", "│  ") };
            let name = move_names(self.tree.nodes[child].played.as_slice()).concat();
            writeln!(out, "{indent}{branch} {name}  {}", self.facts(child).join("  "))?;
            self.branches(out, child, &format!("{indent}{trunk}"))?;
        }
        if pruned.is_empty() {
            Ok(())
        } else {
            writeln!(out, "{indent}└─ cut off: {}", move_names(pruned).join(" "))
        }
    }

    fn json(&self, record: &Record) -> Json {
        json!({ "position": record.to_string(), "nodes": self.tree.nodes.len(), "root": self.json_node(0) })
    }

    fn json_node(&self, index: usize) -> Json {
        let node = &self.tree.nodes[index];
        let figures = self.figures[index];
        let mut object = json!({
            "move": node.played.map(|played| played.to_string()),
            "side": node.side.to_string(),
            "value": json_number(figures.value),
            "alpha": figures.alpha.map(json_number),
            "beta": figures.beta.map(json_number),
            "pruned": move_names(&node.pruned),
        });
        if let Some(playouts) = node.playouts {
            object["visits"] = playouts.visits().into();
            object["wins"] = playouts.wins.into();
            object["draws"] = playouts.draws.into();
            object["losses"] = playouts.losses.into();
        }
        object["children"] = self.children[index].iter().map(|&child| self.json_node(child)).collect();
        object
    }

    fn dot(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "digraph search {{\n  ordering=out\n  node [fontname=\"sans-serif\"]\n  edge [fontname=\"sans-serif\"]"
        )?;
        for (index, node) in self.tree.nodes.iter().enumerate() {
            let shape = if self.is_maximising(node) { "box" } else { "ellipse" };
            writeln!(out, "  n{index} [shape={shape}, label=\"{}\"]", self.facts(index).join("\\n"))?;
            for &child in &self.children[index] {
                let name = move_names(self.tree.nodes[child].played.as_slice()).concat();
                writeln!(out, "  n{index} -> n{child} [label=\"{name}\"]")?;
            }
            if !node.pruned.is_empty() {
                let names = move_names(&node.pruned).join(" ");
                writeln!(out, "  p{index} [shape=plaintext, fontcolor=firebrick, label=\"cut off: {names}\"]")?;
                writeln!(out, "  n{index} -> p{index} [style=dashed, color=firebrick]")?;
            }
        }
        writeln!(out, "}}")
    }
}
