//! Studying a record: its notes, and the desk that reads files for the page.

use inarow_controller::{Amendment, Desk, Event, MarkView, Navigation, Saving, Stage};
use inarow_core::text::decode;
use serde_json::{Value, json};

use crate::host::{AGAINST_EASY, Host};

const RESIGNED: &str =
    "(;GM[4]SZ[15]GN[Final]EV[Cup]PB[Ann]BR[3d]PW[Bo]RE[W+R]XX[?];B[hh]TE[1];W[ii]N[End]LB[aa:x]TR[hh])";

fn opened(text: &str) -> Host {
    let mut host = Host::new("connect4", "", AGAINST_EASY);
    host.open(text);
    host
}

#[test]
fn a_record_opens_for_study_and_loses_nothing() {
    let mut host = opened(RESIGNED);
    let notes = &host.view.notes;
    let facts: Vec<String> = notes.facts.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    assert_eq!(
        facts,
        ["Black: Ann (3d)", "White: Bo", "Result: White won by resignation", "Name: Final", "Event: Cup"]
    );
    assert_eq!(notes.marks, [(0, MarkView::Label { text: "x".into() }), (112, MarkView::Triangle)]);
    assert_eq!((notes.title.as_str(), host.view.move_list[0].moves[0].judgement), ("End", "!"));

    host.play("a2");
    assert_eq!((host.list().as_str(), host.view.stage), ("h8 i9 | >a2", Stage::Person));
    assert!(host.controller.job().is_none());
    host.play("o1 b2 o2 c2 o3 d2 o5 e2");
    host.reload();
    let sgf = host.file(Saving::SaveGame).1;
    let parts = ["GN[Final]", "EV[Cup]", "PB[Ann]", "BR[3d]", "RE[W+R]", "XX[?]", "TE[1]", "N[End]LB[aa:x]TR[hh]"];
    assert!(parts.iter().all(|part| sgf.contains(part)), "{sgf}");
    assert_eq!(opened(&sgf).list(), "h8 i9 | >a2 o1 b2 o2…");
}

#[test]
fn comments_and_marks_are_edited_where_they_were_meant() {
    let mut host = opened(RESIGNED);
    let node = host.view.node;
    let at = host.view.at.clone();
    host.ask(Amendment::Mark { cell: 112, mark: Some(MarkView::Square), at: at.clone() });
    host.ask(Amendment::Mark { cell: 0, mark: None, at: at.clone() });
    host.ask(Navigation::Back);
    host.ask(Amendment::Mark { cell: 1, mark: Some(MarkView::Cross), at: at.clone() });
    let view = host.ask(Amendment::Comment { text: "a ] b".into(), node, at });
    assert!(view.comment.is_empty() && view.notes.marks.is_empty());

    let sgf = host.file(Saving::SaveGame).1;
    assert!(sgf.contains(";W[ii]C[a \\] b]N[End]SQ[hh])"), "{sgf}");
    host.ask(Navigation::Forward);
    host.ask(Saving::Diagram { numbered: false });
    let [Event::Diagram { emoji, .. }] = &host.events[..] else { panic!("{:?}", host.events) };
    assert_eq!(opened(emoji).position(), host.position());
}

#[test]
fn the_engine_takes_a_record_with_a_pass_and_a_foul() {
    let mut host = opened("(;GM[4]RU[Renju];B[hh];W[aa];B[ih];W[];B[jf];W[ae];B[jg];W[ag];B[jh];W[ai])");
    assert_eq!(host.reload().query, "?game=renju&pos=h8+a1+i8+pass+j6+a5+j7+a7+j8*+a9");
    host.ask(inarow_controller::Asking::Hint);
    assert!(host.finish_job().board.hint.is_some(), "{}", host.said());
}

fn ask(desk: &mut Desk, request: Value, bytes: &[u8]) -> Value {
    serde_json::from_str(&desk.answer([format!("{request}\n").as_bytes(), bytes].concat())).unwrap()
}

fn desk_with(name: &str, bytes: &[u8]) -> Desk {
    let mut desk = Desk::new(decode);
    let add =
        json!({"type": "add", "source": "s", "files": [[name, bytes.len()]], "game": "connect4", "language": "en"});
    assert_eq!(ask(&mut desk, add, bytes)["type"], "added");
    desk
}

fn open(desk: &mut Desk, number: Option<usize>) -> Value {
    ask(desk, json!({"type": "open", "source": "s", "file": 0, "number": number, "language": "en"}), b"")
}

#[test]
fn the_desk_lists_opens_and_explores_a_file_of_many_games() {
    let mut desk = desk_with("a.rif", include_bytes!("../data/games/database.rif"));
    let listed = ask(&mut desk, json!({"type": "list", "source": "s", "filter": "CUP 2", "from": 1}), b"");
    assert_eq!(listed["games"][0]["names"], json!(["Second", "First One & Only"]));
    let host = opened(open(&mut desk, Some(2))["text"].as_str().unwrap());
    assert_eq!((host.list().as_str(), host.view.board.row_one_at_bottom), ("a1 o15 pass b2", Some(true)));

    let explore = json!({"type": "explore", "query": "?game=renju&pos=h8", "valued": true, "language": "en"});
    let row = &ask(&mut desk, explore, b"")["found"]["moves"][0];
    assert_eq!(
        (&row["name"], &row["results"], &row["value"]["kind"]),
        (&json!("h9"), &json!([0, 1, 0]), &json!("estimate"))
    );
    assert_eq!(open(&mut desk, Some(3))["reason"], "there is no game 3: they run from 1 to 2");
}

#[test]
fn of_a_huge_tree_the_board_gets_the_main_line_which_says_so() {
    let sgf = format!("(;GM[4];B[hh](;W[ii];B[jj]){})", "(;W[aa])".repeat(100_000));
    let answer = open(&mut desk_with("a.sgf", sgf.as_bytes()), None);
    let mut host = opened(answer["text"].as_str().unwrap());
    assert_eq!((host.list().as_str(), &answer["isExcerpt"]), ("h8 i9 j10", &json!(true)));
    assert!(host.file(Saving::SaveGame).1.contains("only its main line"));
}

#[test]
fn the_desk_refuses_a_request_that_does_not_fit_its_bytes() {
    let add = json!({"type": "add", "source": "s", "files": [["a", 9]], "game": "connect4", "language": "en"});
    for request in [add, json!({"type": "list", "source": "none", "filter": "", "from": 0}), json!(7)] {
        assert_eq!(ask(&mut Desk::new(decode), request, b"44")["type"], "refused");
    }
}
