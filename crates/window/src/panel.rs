//! The status above the board, and the cards beside it.

use eframe::egui::{self, Align, ComboBox, Layout, RichText, Sense, Ui, Vec2, ViewportCommand, vec2};
use inarow_controller::{
    Amendment, Asking, Colour, Navigation, Opening, Playing, Power, Request, Reviewing, Saving, Stage,
};
use inarow_core::language::Language;
use inarow_engine::player::is_human;

use super::files::FileDialog;
use super::{Scene, art, clocks, moves, review, seats};

const HEADLINE_HEIGHT: f32 = 66.0;

pub(super) fn headline(ui: &mut Ui, scene: &Scene<'_>, fault: Option<&str>) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEADLINE_HEIGHT), Layout::top_down(Align::Center), |ui| {
        ui.set_min_height(HEADLINE_HEIGHT);
        let status = ui.heading(&scene.view.status).rect;
        if let Some(colour) = scene.view.side {
            art::stone(ui.painter(), status.left_center() - vec2(22.0, 0.0), 13.0, scene.piece(colour));
        }
        if let Some(fault) = fault {
            ui.colored_label(scene.palette.loss, fault);
        } else if let Some(reason) = &scene.view.reason {
            ui.colored_label(scene.palette.accent, reason);
        } else if let Some(note) = scene.view.note.as_ref().filter(|note| note.is_news) {
            ui.colored_label(scene.palette.accent, &note.text);
        }
    });
}

pub(super) fn show(ui: &mut Ui, scene: &mut Scene<'_>, dialog: &mut Option<FileDialog>) {
    let language = scene.words.language();
    card(ui, scene, |ui, scene| {
        seats::games(ui, scene);
        scene.muted(ui, &scene.view.goal);
        if let Some(mut on) = scene.view.board.row_one_at_bottom
            && ui.checkbox(&mut on, scene.words.get("board.flip")).changed()
        {
            scene.ask(Amendment::RowOneAtBottom { on });
        }
        if scene.view.board.stones {
            ui.checkbox(scene.shows_numbers, scene.words.get("board.numbers"));
        }
    });
    card(ui, scene, sides);
    card(ui, scene, |ui, scene| actions(ui, scene, dialog));
    if scene.view.plies > 0 {
        card(ui, scene, moves::show);
    }
    if scene.view.review.is_some() {
        card(ui, scene, review::show);
    } else if let Some(search) = &scene.view.engine {
        card(ui, scene, |ui, scene| {
            scene.muted(ui, scene.words.get("analysis.lastSearch"));
            if !search.verdict.is_empty() {
                ui.label(&search.verdict);
            }
            ui.label(&search.effort);
        });
    }
    if scene.view.trinity.is_some() {
        card(ui, scene, legend);
    }
    ui.horizontal(|ui| {
        let menu = ComboBox::from_id_salt("language").selected_text(language.name());
        let response = menu.show_ui(ui, |ui| {
            for other in Language::ALL {
                if ui.selectable_label(other == language, other.name()).clicked() {
                    scene.ask(Request::Language { language: other });
                }
            }
        });
        seats::name_menu(&response.response, &scene.words.get("language"));
        if ui.button(scene.words.get("window.quit")).clicked() {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
    });
}

fn card<'a>(ui: &mut Ui, scene: &mut Scene<'a>, contents: impl FnOnce(&mut Ui, &mut Scene<'a>)) {
    let frame = egui::Frame::new().fill(scene.palette.card).stroke((1.0, scene.palette.line));
    frame.corner_radius(14).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui, scene);
    });
}

fn sides(ui: &mut Ui, scene: &mut Scene<'_>) {
    let Scene { view, words, game, .. } = *scene;
    egui::Grid::new("sides").min_col_width(20.0).spacing([12.0, 3.0]).show(ui, |ui| {
        let heading = |key| RichText::new(words.get(key)).size(12.0).color(scene.palette.muted);
        ui.label("");
        ui.label(heading("players"));
        ui.label(heading("window.time"));
        if view.trinity.is_some() {
            ui.label(heading("window.runs"));
        }
        ui.end_row();
        for colour in [Colour::X, Colour::O] {
            art::small_stone(ui, 20.0, scene.piece(colour));
            seats::player(ui, scene, colour);
            ui.label(clocks::total(game, colour));
            if let Some(trinity) = &view.trinity {
                ui.label(trinity.runs_of_four[colour as usize].to_string());
            }
            ui.end_row();
        }
    });
    if view.stage == Stage::Over {
        return;
    }
    if let Some(side) = view.side {
        let turn = words.fill("status.turn", &[("side", &words.side(side))]);
        ui.label(format!("{turn}: {}", clocks::this_turn(game, side)));
    }
    if let Some(trinity) = &view.trinity {
        let next = words.fill("trinity.next", &[("phase", &trinity.next_phase)]);
        let left = words.fill("trinity.left", &[("n", &trinity.left)]);
        ui.label(format!("{} {}, {next} · {left}", words.get("trinity.phase"), trinity.phase));
    }
}

fn actions(ui: &mut Ui, scene: &mut Scene<'_>, dialog: &mut Option<FileDialog>) {
    let view = scene.view;
    let is_duel = !view.players.iter().any(|spec| is_human(spec));
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if view.stage == Stage::Paused || view.can_step {
            scene.button(ui, "action.resume", true, Playing::Resume);
        } else if is_duel {
            scene.button(ui, "action.pause", view.stage == Stage::Thinking, Playing::Pause);
        }
        if is_duel {
            scene.button(ui, "action.step", view.can_step, Playing::Step);
        }
        scene.button(ui, "window.suggest", view.can_hint && !view.seeking, Asking::PlayHint);
        let key = if view.seeking { "window.stop" } else { "window.solve" };
        scene.button(ui, key, view.can_hint, Asking::Solve { on: !view.seeking });
        scene.button(ui, "action.undo", view.can_undo, Navigation::Undo);
        scene.button(ui, "action.redo", view.ply < view.plies, Navigation::Redo);
        scene.button(ui, "window.restart", true, Opening::Restart);
        if let Some(previous) = scene.history.previous()
            && ui.button(scene.words.get("window.previous")).clicked()
        {
            scene.ask(Opening::Reopen { saved: Box::new(previous.clone()), review: false });
        }
        let review = egui::Button::new(scene.words.get("action.review")).selected(view.review.is_some());
        if ui.add_enabled(view.plies > 0, review).clicked() {
            scene.ask(Reviewing::Review { on: view.review.is_none() });
        }
        if view.retrying {
            scene.button(ui, "review.back", true, Reviewing::BackToReview);
        }
        if ui.button(scene.words.get("position.open")).clicked() {
            *dialog = Some(FileDialog::to_open());
        }
        scene.button(ui, "window.save", true, Saving::SaveGame);
        scene.button(ui, "window.savePosition", true, Saving::SavePosition);
    });
}

fn legend(ui: &mut Ui, scene: &mut Scene<'_>) {
    for power in [Power::Mystic, Power::Bomb, Power::Sabotage] {
        ui.horizontal(|ui| {
            let (tile, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
            ui.painter().rect_filled(tile, 5.0, art::power_fill(power));
            art::sign(ui.painter(), tile.center(), 7.0, power);
            let key = art::power_key(power);
            ui.label(format!("{}: {}", scene.words.get(key), scene.words.get(&format!("{key}.effect"))));
        });
    }
    ui.label(RichText::new(scene.words.get("start.bias")).size(12.0).color(scene.palette.muted));
}
