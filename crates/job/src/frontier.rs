//! The top of the game tree. A position gets its children once a task has failed to settle it.

use std::collections::HashMap;

use inarow_core::rules::{Move, Position, Side};
use inarow_engine::solve::{NEVER, Question, Spans};

#[derive(Default)]
pub struct Frontier {
    nodes: HashMap<Position, Node>,
}

#[derive(Clone)]
pub struct Node {
    pub spans: Spans,
    /// All its moves but for mirror images, in the order in which to try them, or none yet.
    pub moves: Vec<Move>,
    /// The nodes of the tasks for this position, and of those for it or any below.
    pub own_nodes: u64,
    pub all_nodes: u64,
}

impl Frontier {
    pub fn get(&self, position: &Position) -> Option<&Node> {
        self.nodes.get(position)
    }

    pub fn node(&mut self, position: &Position) -> &mut Node {
        let new = || Node { spans: Spans::of(position), moves: Vec::new(), own_nodes: 0, all_nodes: 0 };
        self.nodes.entry(*position).or_insert_with(new)
    }

    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        self.nodes.keys()
    }

    pub fn spans(&self, position: &Position) -> Spans {
        self.get(position).map_or_else(|| Spans::of(position), |node| node.spans)
    }

    pub fn children(&self, position: &Position) -> Vec<(Move, Position)> {
        let moves = self.get(position).map_or(&[][..], |node| &node.moves);
        moves.iter().map(|&legal| (legal, position.after(legal).expect("the moves are legal"))).collect()
    }

    /// Adds to what is known of a position.
    pub fn learn(&mut self, position: &Position, news: Spans) {
        let spans = &mut self.node(position).spans;
        for side in 0..2 {
            spans.soonest[side] = spans.soonest[side].max(news.soonest[side]);
            spans.latest[side] = spans.latest[side].min(news.latest[side]);
            assert!(spans.soonest[side] <= spans.latest[side], "two solvers disagree about {position}");
        }
    }

    /// Minimax over the positions that leave a question open.
    pub fn settle(&mut self, position: &Position, question: Question) -> Option<bool> {
        self.back_up(position, question, &mut Vec::new());
        self.spans(position).answer(question)
    }

    fn back_up(&mut self, position: &Position, question: Question, path: &mut Vec<Position>) {
        let children = self.children(position);
        if children.is_empty() || self.spans(position).answer(question).is_some() || path.contains(position) {
            return;
        }
        path.push(*position);
        for (_, child) in &children {
            self.back_up(child, one_ply_on(question), path);
        }
        path.pop();
        let below: Vec<Spans> = children.iter().map(|(_, child)| self.spans(child)).collect();
        let minimax = |plies: fn(&Spans) -> [u32; 2]| {
            Side::BOTH.map(|side| {
                let each = below.iter().map(|spans| plies(spans)[side as usize]);
                let best = if side == position.side_to_move() { each.min() } else { each.max() };
                NEVER.min(best.expect("it has children") + 1)
            })
        };
        self.learn(position, Spans { soonest: minimax(|spans| spans.soonest), latest: minimax(|spans| spans.latest) });
    }

    /// A move that the children show to be as good as all that is known of the position.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        let own = position.side_to_move() as usize;
        let other = 1 - own;
        let spans = self.spans(position);
        let keeps = |child: Spans| match spans.latest[own] {
            NEVER => NEVER.min(child.soonest[other] + 1) >= spans.soonest[other],
            plies => child.latest[own] < plies,
        };
        self.children(position).into_iter().find(|(_, child)| keeps(self.spans(child))).map(|(legal, _)| legal)
    }
}

/// The same question of a child.
pub fn one_ply_on(question: Question) -> Question {
    Question { plies: question.plies.map(|plies| plies.saturating_sub(1)), ..question }
}
