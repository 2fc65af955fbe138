//! Stones and the signs on special cells, drawn as shapes so that they are sharp at any scale.

use eframe::egui::{Color32, Painter, Pos2, Sense, Shape, Stroke, Ui, Vec2, vec2};
use inarow_controller::{BoardView, Colour, Power};

use super::theme::rgb;

pub(super) const FRAME: Color32 = rgb(0x2450c8);
pub(super) const FRAME_DEEP: Color32 = rgb(0x17378f);
pub(super) const TILE: Color32 = rgb(0x1e44ae);
pub(super) const TILE_LIT: Color32 = rgb(0x4671e3);

pub(super) const WOOD: Color32 = rgb(0xe3b96e);
pub(super) const WOOD_DEEP: Color32 = rgb(0xa87c36);
pub(super) const WOOD_INK: Color32 = rgb(0x4a3410);

/// What a side plays with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Piece {
    Red,
    Yellow,
    Black,
    White,
}

impl Piece {
    pub fn of(colour: Colour, board: &BoardView) -> Self {
        match (colour, board.stones) {
            (Colour::X, false) => Self::Red,
            (Colour::O, false) => Self::Yellow,
            (Colour::X, true) => Self::Black,
            (Colour::O, true) => Self::White,
        }
    }

    pub fn fill(self) -> Color32 {
        match self {
            Self::Red => rgb(0xe8392f),
            Self::Yellow => rgb(0xffcb2e),
            Self::Black => rgb(0x1c1d22),
            Self::White => rgb(0xf7f6f1),
        }
    }

    /// For writing on it.
    pub fn ink(self) -> Color32 {
        if matches!(self, Self::Red | Self::Black) { Color32::WHITE } else { Color32::BLACK }
    }
}

/// Red bears a cross and yellow a ring, so that colour is never the only cue.
pub(super) fn stone(painter: &Painter, centre: Pos2, radius: f32, piece: Piece) {
    painter.circle_filled(centre, radius, piece.fill());
    let width = radius * 0.19;
    match piece {
        Piece::Red => {
            for arm in [vec2(0.33, 0.33), vec2(0.33, -0.33)] {
                painter.line_segment([centre - arm * radius, centre + arm * radius], Stroke::new(width, rgb(0xa81b16)));
            }
        }
        Piece::Yellow => {
            painter.circle_stroke(centre, radius * 0.29, Stroke::new(width, rgb(0xc98d00)));
        }
        Piece::Black | Piece::White => {
            painter.circle_stroke(centre, radius - 0.5, Stroke::new(1.0, rgb(0x77787f)));
        }
    }
}

/// A stone in a line of text.
pub(super) fn small_stone(ui: &mut Ui, size: f32, piece: Piece) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    stone(ui.painter(), rect.center(), size / 2.0, piece);
}

pub(super) fn power_fill(power: Power) -> Color32 {
    rgb(match power {
        Power::Mystic => 0x7d3fd6,
        Power::Bomb => 0x161a28,
        Power::Sabotage => 0x0b7f72,
    })
}

/// The key of a special cell's name.
pub(super) fn power_key(power: Power) -> &'static str {
    match power {
        Power::Mystic => "power.mystic",
        Power::Bomb => "power.bomb",
        Power::Sabotage => "power.sabotage",
    }
}

pub(super) fn sign(painter: &Painter, centre: Pos2, radius: f32, power: Power) {
    let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
    let pen = Stroke::new(radius * 0.19, Color32::WHITE);
    match power {
        Power::Mystic => {
            for (x, y) in [(0.95, 0.3), (0.3, 0.95)] {
                let diamond = vec![at(0.0, -y), at(x, 0.0), at(0.0, y), at(-x, 0.0)];
                painter.add(Shape::convex_polygon(diamond, Color32::WHITE, Stroke::NONE));
            }
        }
        Power::Bomb => {
            painter.circle_filled(at(-0.12, 0.17), radius * 0.62, Color32::WHITE);
            painter.line_segment([at(0.1, -0.1), at(0.5, -0.55)], pen);
            painter.circle_filled(at(0.7, -0.77), radius * 0.16, rgb(0xff9d2e));
        }
        Power::Sabotage => {
            for flip in [1.0, -1.0] {
                let tip = at(0.7 * flip, -0.3 * flip);
                painter.line_segment([at(-0.7 * flip, -0.3 * flip), tip], pen);
                painter.line_segment([tip, at(0.3 * flip, -0.7 * flip)], pen);
            }
        }
    }
}
