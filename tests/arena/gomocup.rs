//! Brains of the Gomocup protocol as players.

use serde_json::json;

use crate::{Folder, INAROW};

/// A brain that logs its input, and answers each prompt for a move with its next argument.
const BRAIN: &str = r#"
while read -r line; do
    echo "$line" >>input
    case $line in
        *START*) echo "MESSAGE hello" && echo OK ;;
        BEGIN | TURN* | DONE) printf 'DEBUG 1,1\n%s\r\n' "$1" && shift ;;
        END) exit 0 ;;
    esac
done"#;

fn with_brain() -> Folder {
    let folder = Folder::new();
    folder.write("brain.sh", BRAIN);
    folder
}

#[test]
fn our_own_brain_plays_whole_games_under_every_rule() {
    for game in ["gomoku", "gomoku-exact", "renju", "free:9x7:5"] {
        let folder = Folder::new();
        let brain = format!("'gomocup:{INAROW} gomocup --player medium'");
        folder.run(&format!("match {brain} random -g {game} --games 2 --clock 60s --out m.jsonl"));
        let ends: Vec<_> = folder.games("m.jsonl").iter().map(|game| json!([game["winner"], game["reason"]])).collect();
        assert_eq!(ends, [json!(["x", "line"]), json!(["o", "line"])], "{game}");
    }
}

#[test]
fn a_brain_gets_the_terms_then_the_board_then_single_moves() {
    let folder = with_brain();
    folder.write("openings", "h8 a1 i8 a3\n");
    let flags = "-g renju --games 2 -j 1 --time 9s --memory 512 --openings openings --out m.jsonl";
    folder.run(&format!("match 'gomocup:sh brain.sh 9,7 7,7' random {flags}"));
    let terms = "INFO rule 4\nINFO timeout_turn 9000\nINFO timeout_match 0\nINFO max_memory 536870912\n";
    let board = "INFO time_left 2147483647\nBOARD\n7,7,1\n0,0,2\n8,7,1\n0,2,2\nDONE\nINFO time_left 2147483647\nTURN ";
    assert!(folder.read("input").contains(&format!("{terms}START 15\n{board}")), "{}", folder.read("input"));
    let game = &folder.games("m.jsonl")[0];
    assert_eq!((&game["winner"], &game["reason"]), (&json!("o"), &json!("illegal")), "{game}");
}

#[test]
fn a_bad_answer_forfeits_and_another_game_is_refused() {
    for (answer, reason) in [("15,0", "illegal"), ("-1,0", "illegal"), ("7", "illegal"), ("ERROR", "crash")] {
        let folder = with_brain();
        folder.run(&format!("match 'gomocup:sh brain.sh {answer}' random -g gomoku --games 2 --out m.jsonl"));
        let game = &folder.games("m.jsonl")[0];
        assert!(game["reason"] == reason && game["detail"].as_str().unwrap().contains(answer), "{game}");
    }
    with_brain().refuses("match 'gomocup:sh brain.sh' random -g connect4", "cannot play connect4");
}

#[test]
fn a_brain_is_told_the_depth_and_the_nodes_and_no_time_that_would_cut_them_short() {
    let folder = with_brain();
    folder.run("match 'gomocup:sh brain.sh 7,7 7,7' random --games 2 -j 1 --from startpos --depth 3 --nodes 5000");
    let terms =
        "INFO timeout_turn 15000\nINFO timeout_match 0\nINFO max_memory 0\nINFO max_depth 3\nINFO max_node 5000\n";
    let input = folder.read("input");
    assert!(input.contains(&format!("{terms}START 15\nINFO time_left 2147483647\nBEGIN\n")), "{input}");
}

#[test]
fn a_brain_may_suggest_its_moves_and_end_its_lines_in_a_bare_return() {
    let folder = Folder::new();
    let brain = r#"
column=0
while read -r line; do
    case $line in
        START*) printf 'MESSAGE hello\rOK\r' ;;
        BEGIN | TURN* | DONE) printf 'SUGGEST %s,14\r' $column ;;
        "PLAY $column,14") printf '%s,14\r' $column && column=$((column + 1)) ;;
        END) exit 0 ;;
    esac
done"#;
    folder.write("brain.sh", brain);
    folder.run("match 'gomocup:sh brain.sh' minimax:depth=1,eval=centre --games 2 --from startpos --out m");
    let game = &folder.games("m")[0];
    assert_eq!([&game["winner"], &game["reason"], &game["moves"][8]], ["x", "line", "e15"], "{game}");
}
