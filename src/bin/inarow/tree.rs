//! `inarow tree`: every node of a textbook search.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use inarow::{Limits, Player, Record, Settings};
use inarow_engine::search::{Playouts, SearchTree, TreeNode, score_text};
use serde_json::{Value as Json, json};

use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, SeedFlag};
use crate::output::move_names;

const EXAMPLES: &str = "\
Examples:
  inarow tree 4453 --player alphabeta:depth=2,ordering=off
  inarow tree --game trinity --format dot | dot -Tsvg > tree.svg
  inarow tree --game tictactoe --player mcts:nodes=50 --seed 1";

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
    /// minimax, alphabeta or mcts, with any options [default: alphabeta, to depth 3 unless --depth is given]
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
        let record = self.game.record(self.position.as_deref())?;
        let (player, limits): (&str, Limits) = match &self.player {
            Some(player) => (player, self.limits.limits()),
            None => ("alphabeta", self.limits.limits().depth(self.limits.depth.unwrap_or(3))),
        };
        let tree = Player::new(player, &Settings::default().seed(self.seed.seed()))?.tree(&record, &limits)?;
        let printer = Printer { children: tree.children(), tree };
        let out = &mut BufWriter::new(io::stdout().lock());
        match if self.json { Format::Json } else { self.format } {
            Format::Text => printer.text(out)?,
            Format::Json => writeln!(out, "{}", printer.json(&record))?,
            Format::Dot => printer.dot(out)?,
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

struct Printer {
    tree: SearchTree,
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
        let value = score_text(node.value);
        if self.children[index].is_empty() {
            return vec![value];
        }
        // A value outside the window is only a bound, since moves below it may have been cut off.
        let relation = match (node.alpha, node.beta) {
            (_, Some(beta)) if node.value >= beta => '≥',
            (Some(alpha), _) if node.value <= alpha => '≤',
            _ => '=',
        };
        let role = if self.is_maximising(node) { "max" } else { "min" };
        let mut facts = vec![format!("{role} ({}) {relation} {value}", node.side)];
        if node.alpha.or(node.beta).is_some() {
            let alpha = node.alpha.map_or("-∞".into(), score_text);
            let beta = node.beta.map_or("∞".into(), score_text);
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
        let mut object = json!({
            "move": node.played.map(|played| played.to_string()),
            "side": node.side.to_string(),
            "value": node.value,
            "alpha": node.alpha,
            "beta": node.beta,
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
