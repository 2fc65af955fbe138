//! The review: a chart of the game's value, and its mistakes.

use eframe::egui::{Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use inarow_controller::{Colour, MistakeView, Navigation, ReviewView, Reviewing};

use super::{Scene, art};

const CHART_HEIGHT: f32 = 90.0;

pub(super) fn show(ui: &mut Ui, scene: &mut Scene<'_>) {
    let Some(review) = &scene.view.review else { return };
    chart(ui, scene, review);
    if let Some(Some(point)) = review.chart.get(scene.view.ply) {
        ui.label(&point.text);
    }
    scene.muted(ui, &review.summary);
    for &index in &review.leading {
        mistake(ui, scene, &review.mistakes[index]);
    }
    if review.mistakes.len() > review.leading.len() {
        ui.collapsing(scene.words.fill("review.all", &[("n", &review.mistakes.len())]), |ui| {
            for listed in &review.mistakes {
                mistake(ui, scene, listed);
            }
        });
    }
}

fn mistake(ui: &mut Ui, scene: &mut Scene<'_>, mistake: &MistakeView) {
    ui.separator();
    ui.label(&mistake.text);
    ui.horizontal(|ui| {
        art::small_stone(ui, 18.0, scene.piece(mistake.side));
        scene.button(ui, "review.show", true, Navigation::GoTo { ply: mistake.shown_ply });
        scene.button(ui, "review.retry", true, Reviewing::Retry { ply: mistake.ply });
    });
}

/// One bar for each position, up for `x` and down for `o`. An estimate's is pale.
fn chart(ui: &mut Ui, scene: &mut Scene<'_>, review: &ReviewView) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, scene.words.get("review.chart")));
    let painter = ui.painter();
    let plot = area.shrink(6.0);
    let width = plot.width() / review.chart.len() as f32;
    let middle = plot.center().y;
    painter.rect_filled(area, 8.0, if scene.view.board.stones { art::WOOD } else { scene.palette.well });
    painter.hline(plot.x_range(), middle, (1.0, scene.palette.muted));
    for (ply, point) in review.chart.iter().enumerate() {
        let Some(point) = point else { continue };
        let left = plot.left() + ply as f32 * width;
        let bar = Rect::from_two_pos(
            pos2(left, middle),
            pos2(left + width * 0.85, middle - point.height * plot.height() / 2.0),
        );
        let fill = scene.piece(if point.height > 0.0 { Colour::X } else { Colour::O }).fill();
        painter.rect_filled(bar, 0.0, fill.gamma_multiply(if point.proven { 1.0 } else { 0.45 }));
    }
    painter.vline(plot.left() + (scene.view.ply as f32 + 0.42) * width, area.y_range(), (2.0, scene.palette.accent));
    if response.clicked()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        scene.ask(Navigation::GoTo { ply: ((pointer.x - plot.left()) / width) as usize });
    }
}
