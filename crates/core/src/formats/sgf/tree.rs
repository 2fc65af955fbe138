//! The set-up and the moves of an SGF game.

use sgf_parse::Color;
use sgf_parse::unknown_game::Prop;

use super::{SourceNode, bad_value};
use crate::error::{Error, Place, Result, quoted};
use crate::formats::transcript::Step;
use crate::formats::{FormatError, Node, Remark, Transcript};
use crate::rules::{Game, Move, Position, Side};

/// A node that is still to be read, and where it stands.
#[derive(Clone, Copy)]
struct Visit<'a> {
    source: &'a SourceNode,
    parent: Option<usize>,
    position: Position,
    plies: usize,
    /// How many nodes from here on belong to the set-up.
    set_up: usize,
    is_main: bool,
}

/// A fault in the main line is an error. In a variation it ends only that variation.
pub(super) fn read(root: &SourceNode, game: Game) -> Result<Transcript> {
    let (start, set_up) = set_up(root, game)?;
    let (mut transcript, mut cut) = (Transcript::new(start), 0);
    // For the start and then for each move, the moves that follow it.
    let mut children: Vec<Vec<usize>> = vec![Vec::new()];
    let mut visits = vec![Visit { source: root, parent: None, position: start, plies: 0, set_up, is_main: true }];
    while let Some(mut visit) = visits.pop() {
        match visit.step() {
            Ok(None) => {}
            Ok(Some((played, Step::To(position)))) => {
                let (nodes, siblings) = (&mut transcript.nodes, visit.parent.map_or(0, |parent| parent + 1));
                let known = children[siblings].iter().copied().find(|&sibling| nodes[sibling].played == played);
                let index = known.unwrap_or(nodes.len());
                if known.is_none() {
                    nodes.push(Node { parent: visit.parent, played, comment: String::new() });
                    children[siblings].push(index);
                    children.push(Vec::new());
                }
                visit = Visit { parent: Some(index), position, plies: visit.plies + 1, ..visit };
            }
            Ok(Some((_, Step::End(remark)))) if visit.is_main => {
                transcript.remarks.push(remark);
                continue;
            }
            Err(error) if visit.is_main => return Err(error),
            _ => {
                cut += 1;
                continue;
            }
        }
        let comment = visit.parent.map_or(&mut transcript.comment, |index| &mut transcript.nodes[index].comment);
        for property in visit.source.properties() {
            if let Prop::C(text) = property {
                comment.push_str(if comment.is_empty() { "" } else { "\n" });
                comment.push_str(text.text.replace("\r\n", "\n").trim());
            }
        }
        let later = visit.source.children.iter().enumerate().rev();
        let set_up = visit.set_up.saturating_sub(1);
        visits.extend(later.map(|(index, source)| Visit {
            source,
            set_up,
            is_main: visit.is_main && index == 0,
            ..visit
        }));
    }
    transcript.remarks.extend((cut > 0).then_some(Remark::VariationsCut { count: cut }));
    Ok(transcript)
}

impl Visit<'_> {
    /// None for a node with no move.
    fn step(&self) -> Result<Option<(Move, Step)>> {
        let (game, number) = (self.position.game(), self.plies + 1);
        let mut moves = 0;
        for property in self.source.properties() {
            match property {
                Prop::AB(_) | Prop::AW(_) | Prop::AE(_) if self.set_up == 0 => {
                    return Ok(Some((Move::PASS, Step::End(Remark::LaterSetUp { number }))));
                }
                Prop::B(_) | Prop::W(_) => moves += 1,
                Prop::Invalid(name, values)
                    if ["B", "W", "AB", "AW", "AE", "PL", "SZ", "GM"].contains(&name.as_str()) =>
                {
                    return Err(bad_value(name, &values.join("][")));
                }
                // The parser keeps only a name's capitals.
                Prop::Unknown(name, _) if name.is_empty() => moves = 2,
                _ => {}
            }
        }
        if moves > 1 {
            return Err(Error::from(FormatError::Malformed { form: "SGF" }).at(Place::Move { number }));
        }
        let Some((side, point)) = move_in(self.source) else { return Ok(None) };
        // Two moves running by one side mean that the other passed.
        let is_pass = point.is_empty() || (point == "tt" && game.columns().max(game.rows()) < 20);
        let played = if is_pass || side != self.position.side_to_move() {
            Move::PASS
        } else {
            let (row, column) = place_of(point, game).map_err(|error| error.at(Place::Move { number }))?;
            Move::on_cell(row, column)
        };
        let is_last = || self.source.main_variation().skip(1).all(|later| move_in(later).is_none());
        Ok(Some((played, Step::of(&self.position, played, number, is_last())?)))
    }
}

fn move_in(node: &SourceNode) -> Option<(Side, &str)> {
    node.properties().find_map(|property| match property {
        Prop::B(point) => Some((Side::X, point.trim())),
        Prop::W(point) => Some((Side::O, point.trim())),
        _ => None,
    })
}

fn place_of(point: &str, game: Game) -> Result<(usize, usize)> {
    let index = |letter: u8, size| Some(usize::from(letter.wrapping_sub(b'a'))).filter(|&index| index < size);
    let place = match *point.trim().as_bytes() {
        [x, y] => index(y, game.rows()).zip(index(x, game.columns())),
        _ => None,
    };
    place.ok_or_else(|| FormatError::OffBoard { text: quoted(point), game }.into())
}

/// The position before the first move or branch, and how many nodes make it.
fn set_up(root: &SourceNode, game: Game) -> Result<(Position, usize)> {
    let (mut stones, mut stated_side, mut nodes) = (vec![None; game.cells()], None, 0);
    for node in root.main_variation() {
        nodes += 1;
        for property in node.properties() {
            let (points, stone) = match property {
                Prop::AB(points) => (points, Some(Side::X)),
                Prop::AW(points) => (points, Some(Side::O)),
                Prop::AE(points) => (points, None),
                Prop::PL(colour) => {
                    stated_side = Some(if *colour == Color::Black { Side::X } else { Side::O });
                    continue;
                }
                _ => continue,
            };
            for point in points.iter().filter(|point| !point.is_empty()) {
                let (first, last) = point.split_once(':').unwrap_or((point, point));
                let ((top, left), (bottom, right)) = (place_of(first, game)?, place_of(last, game)?);
                for row in top.min(bottom)..=top.max(bottom) {
                    stones[row * game.columns()..][left.min(right)..=left.max(right)].fill(stone);
                }
            }
        }
        if move_in(node).is_some() || node.children.len() > 1 {
            break;
        }
    }
    let [x, o] = Side::BOTH.map(|side| stones.iter().filter(|&&stone| stone == Some(side)).count());
    let first_mover = root.main_variation().find_map(move_in).map(|(side, _)| side);
    let side = first_mover.or(stated_side).unwrap_or(Side::BOTH[usize::from(x > o)]);
    Ok((Position::from_stones(game, &stones, side, 0, 1)?, nodes))
}
