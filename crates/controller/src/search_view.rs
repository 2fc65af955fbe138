//! A recorded search for the page's Search view, with all that is needed to draw each node's board.

use std::time::Duration;

use inarow_core::error::{Error, Result};
use inarow_core::language::Language;
use inarow_core::rules::{Move, Outcome, Position, Record, Side};
use inarow_engine::player::{Player, check_harmless};
use inarow_engine::search::{DECISIVE, Playouts, Simulation, TreeNode, WIN};
use inarow_platform::{Limits, Settings, Stop};
use serde::{Deserialize, Serialize};

use super::messages::Colour;
use crate::present::narration::landing_cell;

/// Playouts on the largest boards are slow.
const LONGEST_SEARCH: Duration = Duration::from_secs(20);

/// A search to show.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TreeRequest {
    #[cfg_attr(test, ts(type = "Language"))]
    pub language: Language,
    /// The query of a link to the position.
    pub query: String,
    pub player: String,
    pub seed: u32,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum TreeAnswer {
    Tree { tree: TreeView },
    Fault { text: String },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TreeView {
    /// A value further from 0 than `decisive` is a win or a loss, in as many plies as it falls short of `win`.
    pub win: i32,
    pub decisive: i32,
    /// Each before its children, in the order of the search.
    pub nodes: Vec<NodeView>,
    /// The first playouts of a Monte Carlo search.
    pub simulations: Vec<SimulationView>,
}

/// One playout.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SimulationView {
    /// The node that it began from.
    pub leaf: usize,
    /// An `x`, an `o` or a dot for each cell of its last board.
    pub end: String,
    pub winning: Vec<usize>,
    pub winner: Option<Colour>,
}

/// As `TreeNode`, with what its move did to the board.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NodeView {
    pub parent: Option<usize>,
    pub name: String,
    pub side: Colour,
    pub value: i32,
    pub alpha: Option<i32>,
    pub beta: Option<i32>,
    pub pruned: Vec<String>,
    #[cfg_attr(test, ts(inline))]
    pub playouts: Option<PlayoutsView>,
    /// The cell that was filled with its stone, then any that a bomb emptied.
    #[cfg_attr(test, ts(inline))]
    pub changes: Vec<CellChange>,
    /// The winning line, which may be empty, if the game is over.
    pub over: Option<Vec<usize>>,
}

/// For the side to move at the root.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayoutsView {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellChange {
    pub cell: usize,
    pub stone: Option<Colour>,
}

/// Answers a `TreeRequest` with a `TreeAnswer`, both as JSON.
pub fn search_tree_json(request: &str, stop: &Stop) -> String {
    let request = serde_json::from_str::<TreeRequest>(request).map_err(Error::new);
    let language = request.as_ref().map_or(Language::En, |request| request.language);
    let answer = match request.and_then(|request| tree_view(&request, stop)) {
        Ok(tree) => TreeAnswer::Tree { tree },
        Err(error) => TreeAnswer::Fault { text: error.worded(language) },
    };
    serde_json::to_string(&answer).expect("a tree is plain data")
}

fn tree_view(request: &TreeRequest, stop: &Stop) -> Result<TreeView> {
    check_harmless(&request.player)?;
    let record = Record::parse_any(None, &request.query)?;
    let limits = Limits::default().ceiling(LONGEST_SEARCH).stop(stop);
    let mut player = Player::new(&request.player, &Settings::default().seed(request.seed.into()))?;
    let tree = player.tree(&record, &limits)?;
    // The nodes from the root to the last one seen, with their positions.
    let mut path: Vec<(usize, Position)> = Vec::new();
    let mut nodes = Vec::with_capacity(tree.nodes.len());
    for (index, node) in tree.nodes.iter().enumerate() {
        while path.last().is_some_and(|&(last, _)| Some(last) != node.parent) {
            path.pop();
        }
        debug_assert_eq!(path.is_empty(), node.parent.is_none(), "the nodes come in the order of a depth-first walk");
        let before = path.last().map_or(tree.start, |&(_, position)| position);
        let after = match node.played {
            Some(played) => before.after(played)?,
            None => before,
        };
        nodes.push(node_view(node, &before, &after));
        path.push((index, after));
    }
    Ok(TreeView {
        win: WIN,
        decisive: DECISIVE,
        nodes,
        simulations: tree.simulations.iter().map(simulation_view).collect(),
    })
}

fn simulation_view(Simulation { leaf, end, outcome }: &Simulation) -> SimulationView {
    let symbol = |(row, column)| match end.stone(row, column) {
        Some(Side::X) => 'x',
        Some(Side::O) => 'o',
        None => '.',
    };
    let winner = match *outcome {
        Outcome::Win(side) => Some(side.into()),
        Outcome::Draw => None,
    };
    SimulationView { leaf: *leaf, end: end.game().places().map(symbol).collect(), winning: winning_line(end), winner }
}

fn winning_line(position: &Position) -> Vec<usize> {
    position.winning_cells().into_iter().map(|place| position.game().index_of(place)).collect()
}

fn node_view(node: &TreeNode, before: &Position, after: &Position) -> NodeView {
    NodeView {
        parent: node.parent,
        name: node.played.map(|played| played.to_string()).unwrap_or_default(),
        side: node.side.into(),
        value: node.value,
        alpha: node.alpha,
        beta: node.beta,
        pruned: node.pruned.iter().map(Move::to_string).collect(),
        playouts: node.playouts.map(|Playouts { wins, draws, losses }| PlayoutsView { wins, draws, losses }),
        changes: node.played.map(|played| changes(before, played, after)).unwrap_or_default(),
        over: after.outcome().map(|_| winning_line(after)),
    }
}

fn changes(before: &Position, played: Move, after: &Position) -> Vec<CellChange> {
    let game = before.game();
    let stone = |position: &Position, cell: usize| position.stone(cell / game.columns(), cell % game.columns());
    let mut cells = Vec::from_iter(landing_cell(before, played));
    let has_cleared_cells = after.empty_cells() + cells.len() != before.empty_cells();
    if has_cleared_cells {
        cells.extend((0..game.cells()).filter(|&cell| stone(before, cell).is_some() && stone(after, cell).is_none()));
    }
    cells.into_iter().map(|cell| CellChange { cell, stone: stone(after, cell).map(Into::into) }).collect()
}
