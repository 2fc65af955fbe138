//! The animation of the last move.

use eframe::egui::{Align2, Color32, FontId, Painter, Rect, Vec2, vec2};
use inarow_controller::{BoardView, PlayedMove, Power};

use super::art;
use super::board::Layout;
use super::theme::rgb;

const PLAIN_SECONDS: f64 = 0.45;
const SPECIAL_SECONDS: f64 = 0.9;

pub(super) struct Effect {
    played: PlayedMove,
    began: f64,
}

impl Effect {
    pub fn new(played: PlayedMove, now: f64) -> Self {
        Self { played, began: now }
    }

    /// The cell whose stone this draws in the board's place.
    pub fn cell(&self) -> Option<usize> {
        self.played.cell
    }

    pub fn is_running(&self, now: f64) -> bool {
        self.progress(now) < 1.0
    }

    fn progress(&self, now: f64) -> f32 {
        let seconds = if self.played.power.is_some() { SPECIAL_SECONDS } else { PLAIN_SECONDS };
        ((now - self.began) / seconds) as f32
    }

    pub fn draw(&self, painter: &Painter, layout: Layout, board: &BoardView, now: f64) {
        let Some(index) = self.cell() else { return };
        let Some(colour) = board.cells.get(index).and_then(|cell| cell.stone) else { return };
        let centre = layout.centre(index);
        let radius = layout.radius();
        let progress = self.progress(now).clamp(0.0, 1.0);
        // How far a part of the animation has come, from 0 to 1.
        let during = |from: f32, to: f32| ((progress - from) / (to - from)).clamp(0.0, 1.0);
        if board.drops {
            let bounce = (during(0.75, 1.0) * std::f32::consts::PI).sin() * layout.cell * 0.12;
            let falling = layout.above(index).lerp(centre, during(0.0, 0.75).powi(2));
            return art::stone(painter, falling - vec2(0.0, bounce), radius, art::Piece::of(colour, board));
        }
        let grown = radius * (0.3 + 0.7 * during(0.0, 0.25));
        match self.played.power {
            Some(Power::Sabotage) => {
                let turned = 2.0 * during(0.45, 1.0) - 1.0;
                art::stone(
                    painter,
                    centre,
                    grown * turned.abs(),
                    art::Piece::of(if turned < 0.0 { self.played.side } else { colour }, board),
                );
            }
            _ => art::stone(painter, centre, grown, art::Piece::of(colour, board)),
        }
        if self.played.power == Some(Power::Mystic) {
            let at = centre - vec2(0.0, progress * layout.cell);
            let font = FontId::proportional(layout.cell * 0.6);
            painter.text(at, Align2::CENTER_CENTER, "+1", font, Color32::WHITE.gamma_multiply(1.0 - during(0.6, 1.0)));
        }
        if self.played.power == Some(Power::Bomb) {
            for &(cleared, colour) in &self.played.cleared {
                art::stone(
                    painter,
                    layout.centre(cleared),
                    radius * (1.0 - during(0.4, 1.0)),
                    art::Piece::of(colour, board),
                );
            }
            let reach = layout.grid.size() * 2.0 * during(0.0, 0.4);
            let width = layout.cell * 0.3;
            for size in [vec2(reach.x, width), Vec2::new(width, reach.y)] {
                let beam = Rect::from_center_size(centre, size).intersect(layout.grid);
                painter.rect_filled(beam, width / 2.0, rgb(0xffd98a).gamma_multiply(1.0 - during(0.4, 1.0)));
            }
        }
    }
}
