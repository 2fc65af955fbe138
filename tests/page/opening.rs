//! Links, pasted text, files and the position editor.

use inarow_controller::{Colour, Edit, Navigation, Request, Saving, Setup, Stage};
use inarow_core::language::Language;

use crate::host::{Host, PEOPLE};

fn host() -> Host {
    Host::new("connect4", "44", ["human", "easy"])
}

#[test]
fn a_bad_link_gives_a_message_and_a_working_game() {
    for (game, position, reason) in [("connect4", "4444444", "move 7: column 4 is full"), ("chess", "", "unknown game")]
    {
        let mut host = Host::new(game, position, ["human", "easy"]);
        assert!(host.said().contains(reason), "{}", host.said());
        assert_eq!(host.play("1").query, "?pos=1");
    }
}

#[test]
fn a_shared_link_gives_the_person_the_side_to_move() {
    let host = Host::with(Setup { position: "445".into(), take_turn: true, ..Setup::default() });
    assert_eq!((host.view.stage, host.view.players), (Stage::Person, ["medium".into(), "human".into()]));
}

#[test]
fn every_form_of_position_opens() {
    for (text, query) in [
        ("4 4,5 3\r\n", "?pos=4453"),
        ("https://example.org/c4/?pos=4453#top", "?pos=4453"),
        ("https://example.org/c4/?pos=4453.", "?pos=4453"),
        ("1. d1 d2 2. e1", "?pos=445"),
        ("Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n11,11,5\r\n", "?game=free:20x20:5&pos=j10+k11"),
        ("?game=trinity&pos=f1+g1", "?game=trinity&pos=f1+g1"),
        ("4x4/9/9/9/x7o/9/9/9/4o4 x 2 1 moves f1", "?game=trinity&pos=f1"),
        ("\u{feff}# mine\r\n3 3 3\r\n0 2\r\n0 0 0\r\n0 1 0\r\n0 0 0", "?game=tictactoe&pos=3/1x1/3+o"),
    ] {
        assert_eq!(host().open(text).query, query, "{text}");
    }
}

#[test]
fn a_record_keeps_its_variations_comments_and_names() {
    let mut host = host();
    host.open("(;GM[4]SZ[15]PB[Ann]PW[Bo];B[hh]C[The centre.](;W[ii];B[hi])(;W[hg]))");
    assert_eq!((host.list().as_str(), host.view.ply), ("h8 i9 | >h7 | h9", 3));
    assert_eq!(host.ask(Navigation::GoTo { ply: 1 }).comment, "The centre.");
    let (name, text) = host.file(Saving::SaveGame);
    assert!(
        name.ends_with(".sgf") && ["PB[Ann]", "C[The centre.]", "W[hg]"].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn a_move_after_a_resignation_is_a_variation_unless_it_is_promoted() {
    let mut host = Host::new("gomoku", "", PEOPLE);
    host.open("(;GM[4]SZ[15]PB[Ann]PW[Bo]RE[B+R];B[hh];W[ii])");
    assert!(host.file(Saving::SaveGame).1.contains("RE[B+"));
    host.play("a1");
    assert!(host.file(Saving::SaveGame).1.contains("RE[B+R]"));
    host.promote();
    assert!(!host.file(Saving::SaveGame).1.contains("RE["));
}

#[test]
fn a_record_is_drawn_as_its_source_draws_it_and_a_new_game_as_the_person_chose() {
    let mut host = host();
    assert_eq!(host.view.board.row_one_at_bottom, None);
    let rif = r#"<database><games><game id="1"><move>h8 h9</move></game></games></database>"#;
    assert_eq!(host.open(rif).board.row_one_at_bottom, Some(true));
    assert_eq!(host.reload().board.row_one_at_bottom, Some(true));
    assert_eq!(host.ask(crate::host::new_game("renju")).board.row_one_at_bottom, Some(false));
}

#[test]
fn a_bad_file_changes_nothing_and_is_refused_in_the_pages_language() {
    for (text, reason) in [
        ("3 3 3\n1 2\n", "line 2: the file ends after 0"),
        ("", "no game in the text"),
        ("4444444", "move 7"),
        (r#"{"lines": 1"#, "damaged"),
    ] {
        let mut host = host();
        assert_eq!(host.open(text).query, "?pos=44");
        assert!(host.said().contains(reason), "{}", host.said());
        host.ask(Request::Language { language: Language::Es });
        host.open(text);
        assert!(!host.said().is_empty() && !host.said().contains(reason), "{}", host.said());
    }
}

#[test]
fn a_saved_position_opens_in_any_game() {
    for (game, position) in [("connect4", ""), ("drop:5x4:3", "123"), ("trinity", "f1 g1"), ("free:9x9:5", "e5")] {
        let mut saver = Host::new(game, position, PEOPLE);
        let mut opener = Host::new("gomoku", "", PEOPLE);
        opener.open(&saver.file(Saving::SavePosition).1);
        assert_eq!((opener.view.board.game.as_str(), opener.position()), (game, saver.position()));
    }
}

#[test]
fn the_editor_drops_discs_and_refuses_an_impossible_position() {
    let mut host = host();
    host.edit(Edit::Begin);
    host.edit(Edit::Put { cell: 3, stone: None });
    host.edit(Edit::Put { cell: 0, stone: Some(Colour::X) });
    host.edit(Edit::Finish);
    assert_eq!(host.position(), "7/7/7/7/7/x2x3 o");
    host.edit(Edit::Begin);
    for _ in 0..4 {
        host.edit(Edit::Put { cell: 0, stone: Some(Colour::X) });
        host.edit(Edit::Put { cell: 1, stone: Some(Colour::O) });
    }
    assert_eq!(host.edit(Edit::Finish).stage, Stage::Editing);
    assert!(host.said().ends_with("both sides have a line, Red’s from column 1 and Yellow’s from column 2."));
}

#[test]
fn the_editor_erases_the_disc_pointed_at_and_undoes() {
    let mut host = Host::new("connect4", "111111", PEOPLE);
    host.edit(Edit::Begin);
    host.edit(Edit::Put { cell: 35, stone: None });
    host.edit(Edit::Clear);
    host.ask(Navigation::Undo);
    host.ask(Navigation::Undo);
    host.ask(Navigation::Redo);
    host.reload();
    host.edit(Edit::Finish);
    assert_eq!(host.position(), "7/o6/x6/o6/x6/o6 x");
}

#[test]
fn an_unchanged_setup_keeps_the_game() {
    let mut host = host();
    host.edit(Edit::Begin);
    assert_eq!((host.edit(Edit::Finish).plies, host.stored.len()), (2, 1));
}

#[test]
fn a_position_that_no_game_leads_to_has_a_warning() {
    for (position, warning) in [
        ("7/7/7/2xx3/2oox2/1oxxoxx o", Some("No game leads here: Red has 7, Yellow has 4, and Yellow is to move.")),
        ("7/7/3o3/2xx3/2oox2/1oxxox1 x", Some("No game leads here: Red has 6, Yellow has 5, and Red is to move.")),
        ("7/7/3o3/2xx3/2oox2/1oxxox1 o", None),
    ] {
        let host = Host::new("connect4", position, PEOPLE);
        assert_eq!((host.view.warning.as_deref(), host.view.stage), (warning, Stage::Person));
    }
}
