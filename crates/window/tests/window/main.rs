//! The window, driven by clicks and keys but with no display. `scripts/checks/90-window.sh` opens the real one.

use std::time::Duration;

use eframe::egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use inarow::Settings;
use inarow_controller::{Setup, Stage, View};
use inarow_window::Window;

const ENDLESS: &str = "minimax:depth=40";

struct Desk(Harness<'static, Option<Window>>);

impl Desk {
    fn new(game: &str, position: &str, players: [&str; 2]) -> Self {
        let players = players.map(Into::into);
        let setup = Setup { game: game.into(), position: position.into(), players, pace_ms: 0, ..Setup::default() };
        let harness = Harness::builder().with_size([1060.0, 900.0]).build_ui_state(
            move |ui, window: &mut Option<Window>| {
                let create = || Window::new(ui.ctx(), setup.clone(), Settings::default(), Duration::ZERO).unwrap();
                window.get_or_insert_with(create).show(ui);
            },
            None,
        );
        Self(harness)
    }

    fn view(&self) -> &View {
        self.0.state().as_ref().unwrap().view()
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(3);
    }

    fn wait_until(&mut self, condition: impl Fn(&View) -> bool) {
        for _ in 0..6000 {
            self.0.step();
            if condition(self.view()) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("still waiting, with the status {:?}", self.view().status);
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn name_file(&mut self, button: &str, path: &std::path::Path) {
        self.click(button);
        self.0.get_by_label("File").set_text_value_accesskit(path.to_str().unwrap());
        self.0.run_steps(2);
    }
}

#[test]
fn whole_games_are_played_by_mouse() {
    for (game, prefix) in [("connect4", "Column "), ("trinity", "")] {
        let mut desk = Desk::new(game, "", ["human", "inteligente:depth=3"]);
        while desk.view().stage != Stage::Over {
            let ply = desk.view().ply;
            let cell = desk.view().board.cells.iter().find(|cell| cell.legal).unwrap().clone();
            desk.click(&format!("{prefix}{}", cell.name));
            desk.wait_until(|view| view.ply > ply && view.stage != Stage::Thinking);
        }
        assert!(desk.shows("Yellow wins") && desk.shows("nodes"), "{game}");
    }
}

#[test]
fn restart_and_undo_cancel_a_search() {
    let mut desk = Desk::new("connect4", "44", ["human", ENDLESS]);
    desk.click("Column 3");
    assert!(desk.shows("Yellow is thinking"));
    desk.click("Undo");
    assert_eq!((desk.view().ply, desk.view().stage), (2, Stage::Person));
    desk.click("Column 5");
    desk.0.key_press(Key::R);
    desk.0.run_steps(3);
    assert_eq!((desk.view().plies, desk.view().stage), (0, Stage::Person));

    // The one search thread can only answer this if the endless searches have stopped.
    desk.click("Play the suggested move");
    desk.wait_until(|view| view.ply > 0);
    assert_eq!((desk.view().ply, desk.view().stage), (1, Stage::Thinking));
}

#[test]
fn a_position_is_solved_and_solving_can_be_stopped() {
    let mut desk = Desk::new("connect4", "121212", ["human", "human"]);
    desk.click("Solve");
    desk.wait_until(|view| !view.seeking);
    assert!(desk.shows("Red wins in 1 move. Best: column 1."));

    let mut desk = Desk::new("free:19x19:6", "", ["human", "human"]);
    desk.click("Solve");
    desk.click("Stop");
    assert!(!desk.view().seeking && desk.shows("Solve"));
}

#[test]
fn a_duel_is_paused_and_stepped() {
    let mut desk = Desk::new("tictactoe", "", ["human", "random"]);
    desk.click("Red");
    desk.click("Random");
    desk.wait_until(|view| view.stage == Stage::Over);
    desk.click("Undo");
    desk.click("Undo");
    let ply = desk.view().ply;
    desk.click("Step");
    desk.wait_until(|view| view.stage != Stage::Thinking);
    assert_eq!(desk.view().ply, ply + 1);

    let mut desk = Desk::new("connect4", "", [ENDLESS, ENDLESS]);
    desk.click("Pause");
    assert!(desk.view().stage == Stage::Paused && desk.shows("Resume"));
}

#[test]
fn a_bad_file_is_named_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("short.txt"), "3 3 3\n0 1\n0 0 0\n0 7 0\n").unwrap();
    for (name, reason) in [("short.txt", "line 4: cell 2 is 7"), ("missing.txt", "missing.txt: ")] {
        let mut desk = Desk::new("connect4", "44", ["human", "human"]);
        desk.name_file("Open…", &folder.path().join(name));
        desk.click("Open");
        assert!(desk.shows(reason), "{name}");
        assert_eq!(desk.view().query, "?pos=44");
    }
}

#[test]
fn a_saved_board_file_opens_again_and_is_not_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.txt");
    let mut desk = Desk::new("trinity", "f1", ["human", "human"]);
    let saved = desk.view().board.cells.clone();
    desk.name_file("Save position…", &path);
    desk.click("Save");
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("9 9 5\n0 2 2 "));
    desk.name_file("Save…", &path);
    assert!(desk.shows("Replace the file"));

    let mut desk = Desk::new("connect4", "", ["human", "human"]);
    desk.name_file("Open…", &path);
    desk.click("Open");
    assert_eq!(desk.view().board.cells, saved);
}

#[test]
fn a_file_is_replaced_only_when_that_was_offered_and_never_written_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let mut desk = Desk::new("connect4", "443", ["human", "human"]);
    desk.click("Undo");
    desk.name_file("Save…", &path);
    std::fs::write(&path, "somebody's notes").unwrap();
    desk.click("Save");
    assert!(desk.shows("has just been made"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "somebody's notes");

    // The old file is never opened for writing, so no crash can leave it half written.
    let other_name = folder.path().join("same file");
    std::fs::hard_link(&path, &other_name).unwrap();
    desk.click("Replace the file");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "?pos=443&x=human&o=human\n");
    assert_eq!(std::fs::read_to_string(&other_name).unwrap(), "somebody's notes");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn the_clocks_count_each_sides_time() {
    let mut desk = Desk::new("connect4", "4", ["human", "human"]);
    // Each frame of the harness takes a quarter of a second.
    desk.0.run_steps(8);
    assert!(desk.shows("Yellow’s turn: 0:02") || desk.shows("Yellow’s turn: 0:03"));
    desk.click("Column 4");
    assert!(desk.shows("Red’s turn: 0:0") && (desk.shows("0:03") || desk.shows("0:02")));
}

#[test]
fn a_variation_is_listed_promoted_and_saved_as_sgf() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let mut desk = Desk::new("renju", "h8 i9 h9", ["human", "human"]);
    desk.click("Move 1: Black, h8");
    desk.click("g7");
    assert!(desk.shows("Move 2: White, g7 (variation)"));
    desk.click("Make main line");
    desk.name_file("Save…", &path);
    desk.click("Save");

    let mut desk = Desk::new("connect4", "", ["human", "human"]);
    desk.name_file("Open…", &path);
    desk.click("Open");
    desk.click("Move 3: Black, h9 (variation)");
    desk.click("Delete variation");
    assert_eq!((desk.view().move_list.len(), desk.view().query.as_str()), (1, "?game=renju&pos=h8"));
    desk.click("Bring the variation back");
    assert_eq!(desk.view().query, "?game=renju&pos=h8+i9+h9");
}

#[test]
fn row_one_can_be_drawn_at_the_bottom() {
    let mut desk = Desk::new("gomoku", "", ["human", "human"]);
    let is_on_top = |desk: &Desk| desk.0.get_by_label("a1").rect().top() < desk.0.get_by_label("a2").rect().top();
    assert!(is_on_top(&desk));
    desk.click("Row 1 at the bottom");
    assert!(!is_on_top(&desk));
}

#[test]
fn a_review_offers_to_try_again() {
    let mut desk = Desk::new("tictactoe", "a1 b1 b2 c3 a2 a3 c2", ["human", "easy"]);
    desk.click("Review");
    desk.wait_until(|view| view.review.as_ref().is_some_and(|review| !review.running));
    desk.0.run_steps(2);
    assert!(desk.shows("Move 2, b1: Yellow turned a draw into a loss"));
    desk.click("Try again from here");
    assert_eq!((desk.view().ply, desk.view().status.as_str()), (1, "Your turn, Yellow"));
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut desk = Desk::new("trinity", "", ["human", "hard"]);
    desk.0.run_steps(10);
    assert!(desk.0.output().viewport_output.values().all(|viewport| viewport.repaint_delay == Duration::MAX));
}

#[test]
fn a_game_that_was_replaced_can_be_brought_back() {
    let mut desk = Desk::new("connect4", "", ["human", "human"]);
    for columns in ["445", "12"] {
        columns.chars().for_each(|column| desk.click(&format!("Column {column}")));
        desk.click("Restart (R)");
        assert_eq!(desk.view().plies, 0);
    }
    for plies in [2, 3, 2] {
        desk.click("Previous game");
        assert_eq!(desk.view().plies, plies);
    }
}
