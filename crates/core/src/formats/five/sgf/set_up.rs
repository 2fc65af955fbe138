//! SGF's points, and the stones that are put on them before the first move.

use sgf_parse::Color;
use sgf_parse::unknown_game::Prop;

use super::SourceNode;
use crate::error::{Result, quoted};
use crate::formats::FormatError;
use crate::rules::{Game, Position, Side};

/// The position before the first move or branch.
pub(super) struct SetUp {
    pub position: Position,
    /// How many nodes make it.
    pub nodes: usize,
}

impl SetUp {
    pub fn read(root: &SourceNode, game: Game) -> Result<Self> {
        let mut stones = vec![None; game.cells()];
        let mut stated_side = None;
        let mut nodes = 0;
        for node in root.main_variation() {
            nodes += 1;
            for property in node.properties() {
                match property {
                    Prop::AB(areas) => fill(&mut stones, game, areas, Some(Side::X))?,
                    Prop::AW(areas) => fill(&mut stones, game, areas, Some(Side::O))?,
                    Prop::AE(areas) => fill(&mut stones, game, areas, None)?,
                    Prop::PL(Color::Black) => stated_side = Some(Side::X),
                    Prop::PL(Color::White) => stated_side = Some(Side::O),
                    _ => {}
                }
            }
            if move_in(node).is_some() || node.children.len() > 1 {
                break;
            }
        }
        let count = |side| stones.iter().filter(|&&stone| stone == Some(side)).count();
        let with_fewer_stones = if count(Side::X) > count(Side::O) { Side::O } else { Side::X };
        let first_mover = root.main_variation().find_map(move_in).map(|(side, _)| side);
        let side = first_mover.or(stated_side).unwrap_or(with_fewer_stones);
        Ok(Self { position: Position::from_stones(game, &stones, side, 0, 1)?, nodes })
    }
}

/// An area is a point, or the opposite corners of a rectangle, as in `aa:cc`.
fn fill<'a>(
    stones: &mut [Option<Side>],
    game: Game,
    areas: impl IntoIterator<Item = &'a String>,
    stone: Option<Side>,
) -> Result<()> {
    for area in areas.into_iter().filter(|area| !area.is_empty()) {
        let (first, last) = area.split_once(':').unwrap_or((area, area));
        let (top, left) = place_of(first, game)?;
        let (bottom, right) = place_of(last, game)?;
        for row in top.min(bottom)..=top.max(bottom) {
            stones[row * game.columns()..][left.min(right)..=left.max(right)].fill(stone);
        }
    }
    Ok(())
}

/// Who moves in a node, and the point as it is written.
pub(super) fn move_in(node: &SourceNode) -> Option<(Side, &str)> {
    node.properties().find_map(|property| match property {
        Prop::B(point) => Some((Side::X, point.trim())),
        Prop::W(point) => Some((Side::O, point.trim())),
        _ => None,
    })
}

/// A point's row and column.
pub(super) fn place_of(point: &str, game: Game) -> Result<(usize, usize)> {
    let index = |letter: u8| usize::from(letter.wrapping_sub(b'a'));
    match *point.trim().as_bytes() {
        [x, y] if index(x) < game.columns() && index(y) < game.rows() => Ok((index(y), index(x))),
        _ => Err(FormatError::OffBoard { text: quoted(point), game }.into()),
    }
}
