//! The move list, with its variations.

use eframe::egui::{Align, Button, RichText, Role, ScrollArea, Ui, WidgetInfo, vec2};
use inarow_controller::{Amendment, MoveRow, Navigation};

use super::{Scene, art};

const MOST_HEIGHT: f32 = 112.0;
const INDENT: f32 = 12.0;
/// Deeper variations would leave no room for their moves.
const DEEPEST_INDENT: usize = 4;

pub(super) fn show(ui: &mut Ui, scene: &mut Scene<'_>) {
    let view = scene.view;
    let id = ui.make_persistent_id("shown move");
    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), view.node)) != view.node;
    ScrollArea::vertical().id_salt("moves").max_height(MOST_HEIGHT).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = vec2(4.0, 1.0);
        ui.spacing_mut().interact_size.y = 22.0;
        for row in &view.move_list {
            ui.horizontal(|ui| {
                ui.add_space(row.depth.min(DEEPEST_INDENT) as f32 * INDENT);
                ui.horizontal_wrapped(|ui| moves(ui, scene, row, has_moved));
            });
        }
    });
    if !view.comment.is_empty() {
        ui.label(&view.comment);
    }
    if view.in_variation || view.can_restore_variation {
        ui.horizontal_wrapped(|ui| amendments(ui, scene));
    }
}

fn amendments(ui: &mut Ui, scene: &mut Scene<'_>) {
    let view = scene.view;
    let mut offered = Vec::new();
    if view.in_variation {
        offered.push(("history.promote", Amendment::Promote { at: view.at.clone() }));
        offered.push(("history.delete", Amendment::DeleteVariation { at: view.at.clone() }));
    }
    if view.can_restore_variation {
        offered.push(("history.restore", Amendment::RestoreVariation));
    }
    for (key, amendment) in offered {
        let response = ui.button(scene.words.get(key));
        // A deletion changes what lies under the pointer, so the second half of a double click would hit something else.
        let is_repeat = view.can_restore_variation && (response.double_clicked() || response.triple_clicked());
        if response.clicked() && !is_repeat {
            scene.ask(amendment);
        }
    }
}

fn moves(ui: &mut Ui, scene: &mut Scene<'_>, row: &MoveRow, has_moved: bool) {
    let words = scene.words;
    if let Some(first) = row.moves.first()
        && (first.ply > 1 || row.depth > 0)
    {
        scene.muted(ui, format!("{}.", first.ply));
    }
    for listed in &row.moves {
        let is_current = listed.node == scene.view.node;
        // The spaces leave room for the stone.
        let text = RichText::new(format!("     {}", listed.name)).size(13.0);
        let text = if listed.is_shown { text } else { text.color(scene.palette.muted) };
        let response = ui.add(Button::new(text).selected(is_current).wrap_mode(eframe::egui::TextWrapMode::Extend));
        art::stone(ui.painter(), response.rect.left_center() + vec2(11.0, 0.0), 6.0, scene.piece(listed.side));
        response.widget_info(|| {
            let side = words.side(listed.side);
            let name = words.fill("history.move", &[("number", &listed.ply), ("side", &side), ("move", &listed.name)]);
            let name = if row.depth > 0 { words.fill("history.variation", &[("move", &name)]) } else { name };
            WidgetInfo::labeled(Role::Button, true, name)
        });
        if is_current && has_moved {
            response.scroll_to_me(Some(Align::Center));
        }
        if response.clicked() {
            scene.ask(Navigation::GoToMove { node: listed.node });
        }
    }
    if row.has_more {
        scene.muted(ui, "…");
    }
}
