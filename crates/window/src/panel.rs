//! The status above the board, and the cards beside it.

use eframe::egui::{self, Align, ComboBox, Layout, RichText, Sense, Ui, Vec2, ViewportCommand, vec2};
use inarow_controller::{Colour, Power, Request, Stage};
use inarow_core::language::Language;
use inarow_engine::player::is_human;

use super::clocks::{Clocks, minutes_and_seconds};
use super::files::FileDialog;
use super::{Scene, art, moves, review, seats};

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

pub(super) fn show(ui: &mut Ui, scene: &mut Scene<'_>, clocks: &Clocks, dialog: &mut Option<FileDialog>) {
    let language = scene.words.language();
    card(ui, scene, |ui, scene| {
        seats::games(ui, scene);
        scene.muted(ui, &scene.view.goal);
        if let Some(mut on) = scene.view.board.row_one_at_bottom
            && ui.checkbox(&mut on, scene.words.get("board.flip")).changed()
        {
            scene.requests.push(Request::RowOneAtBottom { on });
        }
        if scene.view.board.stones {
            ui.checkbox(scene.shows_numbers, scene.words.get("board.numbers"));
        }
    });
    card(ui, scene, |ui, scene| sides(ui, scene, clocks));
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
            let chosen = Language::ALL
                .into_iter()
                .filter(|&other| ui.selectable_label(other == language, other.name()).clicked());
            scene.requests.extend(chosen.map(|language| Request::Language { language }));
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

fn sides(ui: &mut Ui, scene: &mut Scene<'_>, clocks: &Clocks) {
    let (view, words) = (scene.view, scene.words);
    egui::Grid::new("sides").min_col_width(20.0).spacing([12.0, 3.0]).show(ui, |ui| {
        for key in ["", "players", "window.time"].into_iter().chain(view.trinity.as_ref().map(|_| "window.runs")) {
            ui.label(RichText::new(words.get(key)).size(12.0).color(scene.palette.muted));
        }
        ui.end_row();
        for colour in [Colour::X, Colour::O] {
            art::small_stone(ui, 20.0, scene.piece(colour));
            seats::player(ui, scene, colour);
            ui.label(minutes_and_seconds(clocks.totals[colour as usize]));
            if let Some(trinity) = &view.trinity {
                ui.label(trinity.runs_of_four[colour as usize].to_string());
            }
            ui.end_row();
        }
    });
    if let Some(side) = view.side.filter(|_| view.stage != Stage::Over) {
        let turn = words.fill("status.turn", &[("side", &words.side(side))]);
        ui.label(format!("{turn}: {}", minutes_and_seconds(clocks.turn)));
    }
    if let Some(trinity) = view.trinity.as_ref().filter(|_| view.stage != Stage::Over) {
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
            scene.button(ui, "action.resume", true, Request::Resume);
        } else if is_duel {
            scene.button(ui, "action.pause", view.stage == Stage::Thinking, Request::Pause);
        }
        if is_duel {
            scene.button(ui, "action.step", view.can_step, Request::Step);
        }
        scene.button(ui, "window.suggest", view.can_hint && !view.seeking, Request::PlayHint);
        let key = if view.seeking { "window.stop" } else { "window.solve" };
        scene.button(ui, key, view.can_hint, Request::Solve { on: !view.seeking });
        scene.button(ui, "action.undo", view.can_undo, Request::Undo);
        scene.button(ui, "action.redo", view.ply < view.plies, Request::Redo);
        scene.button(ui, "window.restart", true, Request::Restart);
        let review = egui::Button::new(scene.words.get("action.review")).selected(view.review.is_some());
        if ui.add_enabled(view.plies > 0, review).clicked() {
            scene.requests.push(Request::Review { on: view.review.is_none() });
        }
        if view.retrying {
            scene.button(ui, "review.back", true, Request::BackToReview);
        }
        for (key, saving) in [("position.open", false), ("window.save", true)] {
            if ui.button(scene.words.get(key)).clicked() {
                *dialog = Some(FileDialog::new(saving, &view.board));
            }
        }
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
