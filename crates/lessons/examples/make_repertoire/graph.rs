//! The positions that have been looked at, with Red to move in each, and what is known of them.

use std::collections::HashMap;

use crate::board::{Board, Cells, digit};
use crate::numbering::Numbers;
use crate::order::Order;

/// The index of a node.
pub type Id = usize;
pub const ROOT: Id = 0;

pub struct Node {
    /// The first way here that was found. The board is the one that it gives, not its mirror image.
    pub moves: String,
    pub board: Board,
    pub parent: Id,
    /// The least that Red scores.
    pub score: u32,
    /// The most work that has failed to find a diagram.
    pub work: u64,
    pub diagram: Option<Numbers>,
    pub is_simplified: bool,
    /// Red's winning moves, once a search for a diagram has failed.
    pub wins: Vec<Win>,
}

pub struct Win {
    pub cell: Cells,
    /// Where Yellow's replies lead, but for those that Red beats in one move or two.
    pub replies: Vec<Id>,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    ids: HashMap<Board, Id>,
}

impl Graph {
    /// Begins after some moves, with Red to move.
    pub fn new(moves: &str, board: Board) -> Self {
        let mut graph = Self { nodes: Vec::new(), ids: HashMap::new() };
        graph.add(ROOT, moves.into(), board, 1);
        graph
    }

    pub fn find(&self, moves: &str) -> Option<Id> {
        self.id_of(Board::of_moves(moves)?).filter(|&id| self.nodes[id].moves == moves)
    }

    /// The node of a board or of its mirror image.
    pub fn id_of(&self, board: Board) -> Option<Id> {
        self.ids.get(&board.canonical()).copied()
    }

    /// Orders from which to search for a position's diagram: those of its children, or else of its nearest siblings.
    pub fn starts(&self, id: Id) -> Vec<Order> {
        let node = &self.nodes[id];
        let lend = |win: &Win| -> Vec<_> {
            win.replies.iter().filter_map(|&reply| self.nodes[reply].order_for(node.board)).collect()
        };
        let children = node.wins.iter().flat_map(lend).collect();
        let siblings =
            self.nodes[node.parent].wins.iter().filter(|win| win.replies.contains(&id)).flat_map(lend).collect();
        [children, siblings].into_iter().find(|orders: &Vec<_>| !orders.is_empty()).unwrap_or(vec![Order::new(&[])])
    }

    pub fn add_win(&mut self, id: Id, cell: Cells, score: u32) {
        let board = self.nodes[id].board.with_red(cell);
        let mut replies = Vec::new();
        for reply in board.defences() {
            let moves = format!("{}{}{}", self.nodes[id].moves, digit(cell), digit(reply));
            replies.push(self.add(id, moves, board.with_yellow(reply), score));
        }
        replies.sort_unstable();
        replies.dedup();
        self.nodes[id].wins.push(Win { cell, replies });
    }

    fn add(&mut self, parent: Id, moves: String, board: Board, score: u32) -> Id {
        let id = *self.ids.entry(board.canonical()).or_insert(self.nodes.len());
        if id == self.nodes.len() {
            self.nodes.push(Node {
                moves,
                board,
                parent,
                score,
                work: 0,
                diagram: None,
                is_simplified: false,
                wins: Vec::new(),
            });
        }
        self.nodes[id].score = self.nodes[id].score.max(score);
        id
    }
}

impl Node {
    /// Whether there is a move to remember here, as there is not when all others lose at once.
    pub fn has_choice(&self) -> bool {
        self.board.red_choices().is_some_and(|choices| choices.count_ones() > 1)
    }

    /// This position's diagram, turned to suit a board much like it, after the moves that Red has yet to make there.
    fn order_for(&self, board: Board) -> Option<Order> {
        let diagram = self.diagram.as_ref()?;
        let views = [(self.board.mirrored(), diagram.mirrored()), (self.board, diagram.clone())];
        let (own, Numbers(mut sets)) = views.into_iter().max_by_key(|(own, _)| own.likeness(board))?;
        sets.insert(0, own.red & !board.red);
        Some(Order::new(&sets))
    }

    /// The moves that lead on, of which there are none where a diagram takes over.
    pub fn branches(&self) -> &[Win] {
        if self.diagram.is_some() { &[] } else { &self.wins }
    }
}
