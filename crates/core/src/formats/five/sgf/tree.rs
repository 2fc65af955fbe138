//! The moves, variations and comments of an SGF game.

use sgf_parse::unknown_game::Prop;

use super::set_up::{SetUp, move_in, place_of};
use super::{SourceNode, bad_value};
use crate::error::{Error, Place, Result};
use crate::formats::transcript::Step;
use crate::formats::{FormatError, Node, Remark, Transcript};
use crate::rules::{Game, Move, Position};

/// A fault in any other property is passed over.
const NEEDED_PROPERTIES: [&str; 8] = ["B", "W", "AB", "AW", "AE", "PL", "SZ", "GM"];

/// A node that is still to be read, and where it stands.
#[derive(Clone, Copy)]
struct Visit<'a> {
    source: &'a SourceNode,
    /// The index of the last move so far.
    parent: Option<usize>,
    position: Position,
    plies: usize,
    /// How many nodes from here on belong to the set-up.
    set_up_nodes: usize,
    is_main: bool,
}

/// A fault in the main line is an error. In a variation it ends only that variation.
pub(super) fn read(root: &SourceNode, game: Game) -> Result<Transcript> {
    let set_up = SetUp::read(root, game)?;
    let mut tree = Tree { transcript: Transcript::new(set_up.position), children: vec![Vec::new()] };
    let mut variations_cut = 0;
    let mut visits = vec![Visit {
        source: root,
        parent: None,
        position: set_up.position,
        plies: 0,
        set_up_nodes: set_up.nodes,
        is_main: true,
    }];
    while let Some(mut visit) = visits.pop() {
        match visit.step() {
            Ok(None) => {}
            Ok(Some(Step::To { played, position })) => {
                visit.parent = Some(tree.child(visit.parent, played));
                visit.position = position;
                visit.plies += 1;
            }
            Ok(Some(Step::End(remark))) if visit.is_main => {
                tree.transcript.remarks.push(remark);
                continue;
            }
            Err(error) if visit.is_main => return Err(error),
            _ => {
                variations_cut += 1;
                continue;
            }
        }
        tree.add_comments(visit.parent, visit.source);
        visits.extend(visit.children().rev());
    }
    if variations_cut > 0 {
        tree.transcript.remarks.push(Remark::VariationsCut { count: variations_cut });
    }
    Ok(tree.transcript)
}

/// A transcript as it grows.
struct Tree {
    transcript: Transcript,
    /// For the start and then for each move, the moves that follow it.
    children: Vec<Vec<usize>>,
}

impl Tree {
    /// The index of a move, which is added unless an earlier variation began with it.
    fn child(&mut self, parent: Option<usize>, played: Move) -> usize {
        let nodes = &mut self.transcript.nodes;
        let siblings = &mut self.children[parent.map_or(0, |parent| parent + 1)];
        if let Some(&known) = siblings.iter().find(|&&sibling| nodes[sibling].played == played) {
            return known;
        }
        let index = nodes.len();
        nodes.push(Node { parent, played, comment: String::new() });
        siblings.push(index);
        self.children.push(Vec::new());
        index
    }

    fn add_comments(&mut self, node: Option<usize>, source: &SourceNode) {
        let comment = match node {
            Some(index) => &mut self.transcript.nodes[index].comment,
            None => &mut self.transcript.comment,
        };
        for property in source.properties() {
            if let Prop::C(text) = property {
                if !comment.is_empty() {
                    comment.push('\n');
                }
                comment.push_str(text.text.replace("\r\n", "\n").trim());
            }
        }
    }
}

impl Visit<'_> {
    fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.source.children.iter().enumerate().map(move |(index, source)| Self {
            source,
            set_up_nodes: self.set_up_nodes.saturating_sub(1),
            is_main: self.is_main && index == 0,
            ..self
        })
    }

    /// None for a node with no move.
    fn step(&self) -> Result<Option<Step>> {
        let number = self.plies + 1;
        let malformed = || Error::from(FormatError::Malformed { form: "SGF" }).at(Place::Move { number });
        let mut has_move = false;
        for property in self.source.properties() {
            match property {
                Prop::AB(_) | Prop::AW(_) | Prop::AE(_) if self.set_up_nodes == 0 => {
                    return Ok(Some(Step::End(Remark::LaterSetUp { number })));
                }
                Prop::B(_) | Prop::W(_) if has_move => return Err(malformed()),
                Prop::B(_) | Prop::W(_) => has_move = true,
                Prop::Invalid(name, values) if NEEDED_PROPERTIES.contains(&name.as_str()) => {
                    return Err(bad_value(name, &values.join("][")));
                }
                // The parser keeps only a name's capitals.
                Prop::Unknown(name, _) if name.is_empty() => return Err(malformed()),
                _ => {}
            }
        }
        let Some((side, point)) = move_in(self.source) else { return Ok(None) };
        let game = self.position.game();
        let is_pass = point.is_empty() || (point == "tt" && game.columns().max(game.rows()) < 20);
        // Two moves running by one side mean that the other passed.
        let played = if is_pass || side != self.position.side_to_move() {
            Move::PASS
        } else {
            let (row, column) = place_of(point, game).map_err(|error| error.at(Place::Move { number }))?;
            Move::on_cell(row, column)
        };
        let is_last = self.source.main_variation().skip(1).all(|later| move_in(later).is_none());
        Step::of(&self.position, played, number, is_last).map(Some)
    }
}
