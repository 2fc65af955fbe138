//! A student's own search as a tree, from a copy of the agent that reports each call of `alfaBeta` and `minimax`.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Move, Position, Record, Side};
use inarow_engine::search::{MAX_TREE_NODES, SearchTree, TreeError, TreeNode};
use inarow_platform::Stop;

use super::cpp::{closing, only_code, words};
use super::rewritten::Rewritten;
use super::{CourseAgent, CourseSpec, Mode};
use crate::bots::Hosting;
use crate::players::{Kind, Terms, Turn, ask_once};

pub(super) const PREFIX: &str = "inarow-trace ";
const HEADER: &str = include_str!("trace.hpp");
const FUNCTIONS: [&str; 2] = ["alfaBeta", "minimax"];
/// The skeleton's `MasInfinito`.
const INFINITE: f64 = 1e15;

/// What a node was given and what it returned. A bound that is infinite is none.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub value: f64,
    pub alpha: Option<f64>,
    pub beta: Option<f64>,
}

/// A search with each node's figures, which in a student's need not be whole numbers.
pub struct ObservedTree {
    pub tree: SearchTree,
    pub figures: Vec<Figures>,
}

impl From<SearchTree> for ObservedTree {
    fn from(tree: SearchTree) -> Self {
        let figures = |node: &TreeNode| Figures {
            value: node.value.into(),
            alpha: node.alpha.map(f64::from),
            beta: node.beta.map(f64::from),
        };
        Self { figures: tree.nodes.iter().map(figures).collect(), tree }
    }
}

fn unobservable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this search cannot be observed: {cause}"))
}

/// The search that an outside player makes of an unfinished game, or why it cannot be seen.
pub fn observe(typed: &str, record: &Record, terms: &Terms, seed: u64, stop: &Stop) -> Result<ObservedTree> {
    let Kind::Course(spec) = Kind::of(typed)? else {
        return Err(unobservable("a bot's protocol tells only its move and its totals. A course: agent's can be"));
    };
    let function = match spec.mode {
        Mode::AlphaBeta => FUNCTIONS[0],
        Mode::Minimax => FUNCTIONS[1],
        mode => return Err(unobservable(format!("mode={mode} calls neither alfaBeta nor minimax"))),
    };
    record.check_unfinished()?;
    let mut agent = traced_agent(spec, record, &Hosting::trusted(terms, stop))?;
    let reply = ask_once(&mut agent, seed, record, &Turn::new(terms, stop));
    let trace = agent.trace.take().unwrap_or_default();
    if trace.last().is_some_and(|line| line == "full") {
        return Err(TreeError::TooLarge { most: MAX_TREE_NODES }.into());
    }
    // An illegal move is often why its author wants to see the search.
    let has_returned = trace.last().is_some_and(|line| line.starts_with("return"));
    match &reply {
        Ok(reply) if reply.was_cut_short => return Err(TreeError::Unfinished.into()),
        Err(fault) if fault.reason != crate::Reason::Illegal || !has_returned => {
            return Err(Error::new(format!("the search did not end: {fault}")));
        }
        _ => {}
    }
    let observed = Replay::of(*record.position(), &trace)?;
    let nodes = reply.ok().and_then(|reply| reply.nodes).unwrap_or(0);
    match observed.tree.nodes.len() {
        0 => Err(unobservable(format!("think() does not call {function}"))),
        1 if nodes > 1 => {
            Err(unobservable(format!("{function} does not call itself, but leaves the search to others")))
        }
        _ => Ok(observed),
    }
}

fn traced_agent(spec: CourseSpec, record: &Record, hosting: &Hosting) -> Result<CourseAgent> {
    let mut copy = Rewritten::read(&spec.folder)?;
    let mut definitions = 0;
    for text in copy.texts.values_mut() {
        definitions += FUNCTIONS.iter().map(|function| trace_calls(text, function)).sum::<usize>();
    }
    if definitions == 0 {
        return Err(unobservable("no source defines AgenteEstudiante::alfaBeta or minimax with a Tablero"));
    }
    let game = record.game();
    let header = format!(
        "#pragma once\n#define INAROW_ROWS {}\n#define INAROW_COLUMNS {}\n#define INAROW_MOST_NODES {MAX_TREE_NODES}\n{HEADER}",
        game.rows(),
        game.columns()
    );
    let blame = unobservable("its functions do not take and return what the skeleton's do").to_string();
    let launch = copy.compile(&header, &blame, &spec, game, hosting)?;
    Ok(CourseAgent { trace: Some(Vec::new()), ..CourseAgent::compiled(spec, launch) })
}

/// Wraps the body of each definition of a member function in a call of `traced`, and counts them.
fn trace_calls(text: &mut String, function: &str) -> usize {
    let code = only_code(text);
    let name = format!("AgenteEstudiante::{function}");
    let wrapping = |(at, _): (usize, &str)| {
        let open = next_symbol(&code, at + name.len(), '(')?;
        let close = closing(&code, open)?;
        let body = next_symbol(&code, close + 1, '{')?;
        let named = |kind: &'static str| {
            let parameters = code[open + 1..close].split(',').filter(move |each| words(each).any(|word| word == kind));
            parameters.filter_map(|parameter| words(parameter).next_back())
        };
        let bounds = match named("double").collect::<Vec<_>>()[..] {
            [alpha, beta] => format!("{alpha}, {beta}"),
            _ => "-HUGE_VAL, HUGE_VAL".into(),
        };
        let opening = format!(" return inarow::traced({}, {bounds}, [&]() -> double {{", named("Tablero").next()?);
        Some((body + 1, closing(&code, body)?, opening))
    };
    let wrappings: Vec<_> = code.match_indices(&name).filter_map(wrapping).collect();
    for (start, end, opening) in wrappings.iter().rev() {
        text.insert_str(*end, "}); ");
        text.insert_str(*start, opening);
    }
    wrappings.len()
}

/// Where `wanted` is, if only spaces come before it.
fn next_symbol(code: &str, from: usize, wanted: char) -> Option<usize> {
    let rest = code[from..].trim_start();
    rest.starts_with(wanted).then_some(code.len() - rest.len())
}

/// A call that has not returned.
#[derive(Clone, Copy)]
struct Call {
    node: usize,
    position: Position,
}

/// Builds the tree from the calls. Of several searches of the root, as in iterative deepening, the last stays.
struct Replay {
    observed: ObservedTree,
    calls: Vec<Call>,
}

impl Replay {
    fn of(start: Position, trace: &[String]) -> Result<ObservedTree> {
        let tree = SearchTree { start, nodes: Vec::new(), simulations: Vec::new() };
        let mut replay = Self { observed: tree.into(), calls: Vec::new() };
        let garbled = || unobservable("its calls do not nest, as when it searches on several threads");
        let number = |word: &str| word.parse::<f64>().map_err(|_| garbled());
        for line in trace {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["call", alpha, beta, player, cells] => replay.call([number(alpha)?, number(beta)?], player, cells)?,
                ["return", value] => {
                    let call = replay.calls.pop().ok_or_else(garbled)?;
                    replay.observed.figures[call.node].value = number(value)?;
                }
                _ => return Err(garbled()),
            }
        }
        Ok(replay.with_cut_offs())
    }

    fn call(&mut self, [alpha, beta]: [f64; 2], player: &str, cells: &str) -> Result<()> {
        let ObservedTree { tree, figures } = &mut self.observed;
        let is_same =
            |position: &Position| has_cells(position, cells) && player == digit(Some(position.side_to_move()));
        let (parent, played, position) = match self.calls.last().copied() {
            None if is_same(&tree.start) => {
                tree.nodes.clear();
                figures.clear();
                (None, None, tree.start)
            }
            None => return Err(unobservable("its first call is not on the position itself")),
            // One function has handed the node over to another.
            Some(call) if is_same(&call.position) => {
                self.calls.push(call);
                return Ok(());
            }
            Some(call) => {
                let child = call.position.children().find(|(_, child)| has_cells(child, cells));
                let astray =
                    || unobservable(format!("from \"{}\" it goes to a board that is no move away", call.position));
                let (played, position) = child.ok_or_else(astray)?;
                (Some(call.node), Some(played), position)
            }
        };
        let finite = |bound: f64| (bound.abs() < INFINITE).then_some(bound);
        self.calls.push(Call { node: tree.nodes.len(), position });
        tree.nodes.push(TreeNode::new(parent, played, position.side_to_move()));
        figures.push(Figures { value: 0.0, alpha: finite(alpha), beta: finite(beta) });
        Ok(())
    }

    /// The legal moves that an inner node never searched.
    fn with_cut_offs(mut self) -> ObservedTree {
        let tree = &mut self.observed.tree;
        let mut positions: Vec<Position> = Vec::new();
        for (index, children) in tree.children().into_iter().enumerate() {
            let node = &tree.nodes[index];
            let step = node.parent.zip(node.played);
            let position =
                step.map_or(tree.start, |(parent, played)| positions[parent].after(played).expect("it is a child"));
            let searched: Vec<Move> = children.iter().filter_map(|&child| tree.nodes[child].played).collect();
            if !searched.is_empty() {
                tree.nodes[index].pruned = position.legal_moves();
                tree.nodes[index].pruned.retain(|legal| !searched.contains(legal));
            }
            positions.push(position);
        }
        self.observed
    }
}

fn digit(side: Option<Side>) -> &'static str {
    side.map_or("0", |side| ["1", "2"][side as usize])
}

fn has_cells(position: &Position, cells: &str) -> bool {
    position.game().places().flat_map(|(row, column)| digit(position.stone(row, column)).bytes()).eq(cells.bytes())
}
