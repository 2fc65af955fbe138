use crate::inarow;

fn replies(commands: &str) -> Vec<String> {
    let run = inarow(&["ugi"], &commands.replace("; ", "\r\n"));
    assert_eq!(run.status, 0);
    run.out.lines().filter(|line| !line.starts_with("info depth")).map(String::from).collect()
}

#[test]
fn the_handshake_lists_the_options() {
    let lines = replies("ugi; isready");
    assert_eq!(lines.iter().filter(|line| line.starts_with("option name ")).count(), 5);
    assert_eq!(lines[lines.len() - 2..], ["ugiok", "readyok"]);
}

#[test]
fn every_kind_of_limit_gives_a_move() {
    for go in ["depth 3", "nodes 500", "movetime 500", "p1time 9000 p2time 9000 p1inc 10 p2inc 10"] {
        assert_eq!(replies(&format!("position startpos moves 1 2 1 2 1; go {go}")), ["bestmove 1"]);
    }
}

#[test]
fn every_command_is_answered_during_an_infinite_search() {
    let mut lines =
        replies("go infinite; isready; query p1turn; position startpos moves 4; go depth 1; query p1turn; stop");
    let moves = lines.split_off(3);
    assert_eq!(lines, ["readyok", "response true", "response false"]);
    assert!(moves.len() == 2 && moves.iter().all(|line| line.starts_with("bestmove ")), "{moves:?}");
}

#[test]
fn answers_keep_their_order() {
    let start = "position startpos moves 1 2 1 2 1";
    let lines = replies(&format!("{start}; go depth 5; query p1turn; go depth 5; query result"));
    assert_eq!(lines, ["bestmove 1", "response false", "bestmove 1", "response none"]);
    let lines = replies(&format!("{start}; go infinite; stop; query p1turn; isready"));
    assert!(lines[0].starts_with("bestmove ") && lines[1..] == ["response false", "readyok"], "{lines:?}");
}

#[test]
fn an_illegal_move_loses_the_game() {
    for (moves, result) in
        [("4 9", "p1win"), ("4 4 4 4 4 4 4", "p2win"), ("4 4 none 5", "p2win"), ("1 2 1 2 1 2 1 2", "p1win")]
    {
        let asked = "query gameover; query result; go depth 1; position startpos; query gameover";
        let lines = replies(&format!("position startpos moves {moves}; {asked}"));
        assert!(lines[0].starts_with("info string error: position: move "), "{lines:?}");
        assert_eq!(lines[1..], ["response true", &format!("response {result}"), "bestmove none", "response false"]);
    }
}

#[test]
fn a_side_with_two_placements_stays_on_turn() {
    let commands = "SetOption name GAME value Trinity; position fen 4x4/9/9/9/x7o/9/9/9/4o4 x 2 1 moves f1 g1; query p1turn; query result";
    assert_eq!(replies(commands), ["response false", "response none"]);
}

#[test]
fn a_finished_game_has_no_move() {
    let lines = replies("position startpos moves 1212121; query gameover; query result; go depth 2");
    assert_eq!(lines, ["response true", "response p1win", "bestmove none"]);
}

#[test]
fn a_bad_command_changes_nothing() {
    for (command, cause) in [
        ("position fen 49", "position: move 2: there is no column 9"),
        ("position", "expected startpos"),
        ("setoption name game value chess", "unknown game 'chess'"),
        ("setoption name player value nobody", "unknown player 'nobody'"),
        ("setoption name hash value 0", "hash is a whole number from 1"),
        ("go depth", "depth needs a number"),
        ("fly", "unknown command 'fly'"),
    ] {
        let lines = replies(&format!("position startpos moves 121212; {command}; go depth 2"));
        assert!(lines[0].starts_with("info string error: ") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(lines[1..], ["bestmove 1"]);
    }
}

#[test]
fn any_position_may_follow_fen_and_depth_0_gives_a_move() {
    for opening in ["1212", "a b a b", "startpos moves 1 2 1 2", "7/7/7/7/7/xo5 x moves 12", "?pos=1212"] {
        assert_eq!(replies(&format!("position fen {opening} moves 1 2; go depth 0")), ["bestmove 1"], "{opening}");
    }
    assert_eq!(replies("position fen 1212121; query result"), ["response p1win"]);
}
