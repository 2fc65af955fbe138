//! The menus that choose the game and its players.

use eframe::egui::{ComboBox, DragValue, Response, Role, Ui, WidgetInfo};
use inarow_controller::{BoardView, Colour, HUMAN, Opening, Playing};
use inarow_core::rules::Game;
use inarow_engine::player::player_names;

use super::Scene;

const MENU_HEIGHT: f32 = 480.0;

/// Gives a screen reader the name of a menu that has no label beside it.
pub(super) fn name_menu(menu: &Response, name: &str) {
    menu.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, name));
}

pub(super) fn games(ui: &mut Ui, scene: &mut Scene<'_>) {
    let board = &scene.view.board;
    let words = scene.words;
    let level = scene.view.level_start;
    let mut begin =
        |game: &str, level_start| scene.ask(Opening::NewGame { game: game.into(), level_start, rule: None });
    let named: Vec<String> = Game::named().map(|game| game.to_string()).collect();
    let name =
        |game: &String| words.get(&if named.contains(game) { format!("game.{game}") } else { "custom.title".into() });
    ui.horizontal_wrapped(|ui| {
        let menu = ComboBox::from_id_salt("game").selected_text(name(&board.game)).show_ui(ui, |ui| {
            for game in &named {
                if ui.selectable_label(*game == board.game, name(game)).clicked() {
                    begin(game, false);
                }
            }
        });
        name_menu(&menu.response, &words.get("game"));
        if ui.button(words.get("action.new")).clicked() {
            begin(&board.game, level.unwrap_or(false));
        }
    });
    if let Some(level) = level {
        ui.horizontal_wrapped(|ui| {
            for (key, wanted) in [("start.standard", false), ("start.level", true)] {
                if ui.radio(level == wanted, words.get(key)).clicked() {
                    begin(&board.game, wanted);
                }
            }
        });
    }
    if !board.phased
        && let Some(game) = ui.horizontal_wrapped(|ui| resized(ui, board, |key| words.get(key))).inner
    {
        begin(&game, false);
    }
}

/// The game that the size fields name, if one was changed.
fn resized(ui: &mut Ui, board: &BoardView, word: impl Fn(&str) -> String) -> Option<String> {
    let game: Game = board.game.parse().ok()?;
    let before = [board.columns, board.rows, board.line_length];
    let mut size = before;
    let [columns, rows] = game.sizes();
    let ranges = [columns, rows, 2..=board.columns.max(board.rows)];
    for ((key, value), range) in ["custom.columns", "custom.rows", "custom.line"].into_iter().zip(&mut size).zip(ranges)
    {
        ui.spacing_mut().interact_size.x = 24.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        let label = ui.label(word(key));
        ui.add(DragValue::new(value).range(range).speed(0.05).update_while_editing(false)).labelled_by(label.id);
    }
    let [columns, rows, line] = size;
    if size == before {
        return None;
    }
    let resized = game.resized(columns, rows, line.min(columns.max(rows))).ok()?;
    Some(resized.to_string())
}

pub(super) fn player(ui: &mut Ui, scene: &mut Scene<'_>, colour: Colour) {
    let seated = &scene.view.players[colour as usize];
    let words = scene.words;
    let menu = ComboBox::from_id_salt(("player", colour as usize)).width(112.0).height(MENU_HEIGHT);
    let menu = menu.selected_text(words.player(seated)).show_ui(ui, |ui| {
        for spec in [HUMAN].into_iter().chain(player_names()) {
            if ui.selectable_label(spec == seated, words.player(spec)).clicked() {
                let mut players = scene.view.players.clone();
                players[colour as usize] = spec.into();
                scene.ask(Playing::Players { players });
            }
        }
    });
    name_menu(&menu.response, &words.side(colour));
    if seated.contains(':') {
        menu.response.on_hover_text(seated);
    }
}
