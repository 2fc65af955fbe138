use std::process::Command;

use rustix::process::Signal;
use serde_json::json;

use crate::{Folder, INAROW, interrupt, is_gone, signal, wait_until, words};

fn against(fault: &str, flags: &str) -> String {
    format!("match 'ugi:sh bot.sh {fault} .' random --games 4 --seed 1 -j 1 --out m.jsonl {flags}")
}

fn assert_no_process_is_left(folder: &Folder) {
    let pids = folder.read("pids");
    assert!(!pids.is_empty());
    wait_until(|| pids.lines().all(is_gone));
}

fn assert_forfeits_every_game(fault: &str, flags: &str, reason: &str, detail: &str) {
    let folder = Folder::new();
    let summary = folder.run(&against(fault, flags));
    let games = folder.games("m.jsonl");
    assert_eq!(games.len(), 4);
    for (game, winner) in games.iter().zip(["o", "x", "o", "x"]) {
        assert_eq!((&game["reason"], &game["winner"]), (&json!(reason), &json!(winner)), "{game}");
        assert!(game["detail"].as_str().unwrap().contains(detail), "{game}");
    }
    assert!(summary.contains(&format!("Game 1 was forfeited by ugi:sh bot.sh {fault} ., {reason}: ")), "{summary}");
    assert!(summary.trim_end().ends_with("never made a move."), "{summary}");
    assert!(!summary.contains('\x1b'));
    assert_no_process_is_left(&folder);
}

#[test]
fn an_illegal_move_forfeits() {
    assert_forfeits_every_game("illegal", "", "illegal", "there is no column 9");
    assert_forfeits_every_game("two-plies", "", "illegal", "exactly one ply");
    assert_forfeits_every_game("binary", "", "illegal", "is not a column");
}

#[test]
fn a_crash_forfeits_even_if_a_child_holds_the_pipe() {
    assert_forfeits_every_game("crash", "--depth 3", "crash", "exit status: 3");
    assert_forfeits_every_game("orphan", "--depth 3", "crash", "exit status: 3");
}

#[test]
fn a_hang_forfeits_under_any_limit() {
    for limit in ["--depth 3", "--nodes 1000"] {
        assert_forfeits_every_game("hang", &format!("{limit} --timeout 500ms"), "time", "within the timeout");
    }
    assert_forfeits_every_game("hang", "--clock 100ms+10ms", "time", "no 'bestmove'");
}

#[test]
fn an_overrun_forfeits() {
    assert_forfeits_every_game("slow", "--time 10ms", "time", "10ms allowed");
}

#[test]
fn the_margin_is_spent_once_in_a_game_and_not_on_every_move() {
    let folder = Folder::new();
    folder.run("match 'ugi:sh bot.sh slow .' 'ugi:sh bot.sh none .' -n 2 --seed 1 --clock 1ms --margin 700ms -o m");
    for game in folder.games("m") {
        assert!(game["reason"] == "time" && game["movers"].as_str().unwrap().len() <= 3, "{game}");
    }
}

#[test]
fn a_flood_forfeits() {
    assert_forfeits_every_game("flood", "", "crash", "flooded");
    assert_forfeits_every_game("endless-line", "", "crash", "flooded");
}

#[test]
fn a_bot_is_restarted_after_a_crash_and_its_last_words_are_kept() {
    let folder = Folder::new();
    let summary = folder.run(&against("crash-once", ""));
    let games = folder.games("m.jsonl");
    assert_eq!(games[0]["stderr"], "last words of crash-once");
    assert!(summary.contains("| last words of crash-once"), "{summary}");
    assert!(games[1..].iter().all(|game| game["reason"] == "line"));
    assert_eq!(folder.read("pids").lines().count(), 2);
}

#[test]
fn untidy_bots_are_not_punished() {
    for habit in ["chatty", "stutter", "stubborn"] {
        let folder = Folder::new();
        let bot = &folder.json(&against(habit, ""))["players"][0];
        assert_eq!([&bot["forfeits"], &bot["nodes"], &bot["depth"]], [&json!(0), &json!(42.0), &json!(3.0)], "{habit}");
        assert_no_process_is_left(&folder);
    }
}

#[test]
fn a_time_loss_on_a_second_placement_goes_to_the_side_that_overran() {
    let folder = Folder::new();
    folder.write("openings", "f1");
    folder.run(&against("second-placement", "--game trinity --openings openings --clock 1s"));
    let game = &folder.games("m.jsonl")[1];
    assert_eq!(words(&game["moves"]), ["f1", "g1"]);
    assert_eq!([&game["reason"], &game["winner"], &game["x"]], ["time", "x", "random"]);
}

#[test]
fn the_host_sets_only_listed_options_and_sends_the_whole_game() {
    for (habit, sets_game) in [("none", false), ("options", true)] {
        let folder = Folder::new();
        folder.write("openings", "45");
        folder.run(&against(habit, "--openings openings --depth 3 --hash 4 --clock 60s+1s"));
        let input = folder.read("input");
        assert_eq!(input.contains("setoption name Game value connect4\n"), sets_game);
        assert!(input.contains("setoption") == sets_game && !input.contains("hash"));
        let go = "go p1time 60000 p2time 60000 p1inc 1000 p2inc 1000 depth 3";
        assert!(input.contains(&format!("position fen 7/7/7/7/7/7 x moves 4 5\nisready\n{go}\n")), "{input}");
        assert!(input.contains("position fen 7/7/7/7/7/7 x moves 4 5 1 ") && input.ends_with("quit\n"));
    }
}

#[test]
fn no_process_outlives_a_host_that_is_interrupted_or_killed() {
    for is_killed in [false, true] {
        let folder = Folder::new();
        let mut host = folder.start(&against("hang", "--timeout 10min"));
        wait_until(|| folder.path("hanging").exists());
        if is_killed {
            host.kill().unwrap()
        } else {
            interrupt(&host)
        }
        assert_eq!(host.wait().unwrap().code(), (!is_killed).then_some(130));
        assert!(folder.games("m.jsonl").is_empty(), "an unfinished game is no forfeit");
        assert_no_process_is_left(&folder);
    }
}

#[test]
fn our_engine_plays_the_same_games_over_ugi_as_built_in() {
    let folder = Folder::new();
    let flags = "easy --game trinity --games 6 --seed 2 --depth 3";
    folder.run(&format!("match alphabeta {flags} --out inside"));
    folder.run(&format!("match \"ugi:'{INAROW}' ugi --player alphabeta\" {flags} --out outside"));
    let [inside, outside] = ["inside", "outside"]
        .map(|name| folder.games(name).iter().map(|game| json!([game["moves"], game["nodes"]])).collect::<Vec<_>>());
    assert_eq!(inside, outside);
}

#[test]
fn the_example_bots_play_trinity_alike_and_legally() {
    let folder = Folder::new();
    folder.write("bot.py", include_str!("../../examples/bots/bot.py"));
    folder.write("bot.cpp", include_str!("../../examples/bots/bot.cpp"));
    let flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "bot.cpp", "-o", "bot"];
    assert!(Command::new("c++").args(flags).current_dir(folder.path("")).status().unwrap().success());
    // Nearly full boards bring passes, and the start brings every special cell.
    let endgames = include_str!("../data/trinity-endgames.tsv").lines().skip(1).take(10);
    let endgames: String = endgames.map(|line| format!("{}\n", line.split('\t').next().unwrap())).collect();
    folder.write("openings", endgames + &"startpos\n".repeat(5));
    let [python, native] = ["python3 bot.py", "./bot"].map(|bot| {
        let flags = "--game trinity --openings openings --games 30 --seed 1 --out m --force";
        assert_eq!(folder.json(&format!("match 'ugi:{bot}' random {flags}"))["players"][0]["forfeits"], 0);
        folder.games("m").iter().map(|game| words(&game["moves"]).join(" ")).collect::<Vec<_>>()
    });
    assert_eq!(python, native);
    assert!(python.iter().any(|moves| moves.contains("pass")));
}

#[test]
fn play_seats_a_bot_and_holds_it_to_the_rules() {
    let folder = Folder::new();
    let game = folder.json("play 'ugi:sh bot.sh none .' 'ugi:sh bot.sh none .'");
    assert_eq!((words(&game["moves"]).concat().as_str(), &game["winner"]), ("1111112222223333334", &json!("x")));
    assert!(folder.run("play 'ugi:sh bot.sh crash .' random").contains("Red (x) forfeits, crash: ended"));
    assert_eq!(folder.json("play 'ugi:sh bot.sh illegal .' random")["winner"], "o");
    assert_no_process_is_left(&folder);
}

#[test]
fn a_bot_that_cannot_start_stops_a_duel_but_not_a_larger_match() {
    let folder = Folder::new();
    folder.refuses("match 'ugi:sh missing.sh' random --out m", "ugi:sh missing.sh did not start, crash: ended");
    folder.refuses("grade 'ugi:sh missing.sh'", "| sh: ");
    folder.refuses(&against("mute", "--timeout 200ms"), "no 'ugiok'");
    assert!(!folder.path("m").exists() && !folder.path("m.jsonl").exists());
    let summary = folder.json("match 'ugi:sh missing.sh' random random --rounds 1");
    assert_eq!([&summary["games"], &summary["players"][0]["forfeits"]], [6, 4]);
}

#[test]
fn each_bots_first_fault_is_explained() {
    let bots = ["crash", "illegal", "two-plies", "flood"].map(|fault| format!("'{fault}=ugi:sh bot.sh {fault} .'"));
    let summary = Folder::new().run(&format!("match random {} --gauntlet --rounds 2", bots.join(" ")));
    for fault in ["crash", "illegal", "two-plies", "flood"] {
        assert_eq!(summary.matches(&format!("forfeited by {fault}, ")).count(), 1, "{summary}");
    }
}

#[test]
fn a_stall_between_moves_is_charged_to_the_move() {
    let folder = Folder::new();
    folder.run(&against("stall", "--time 200ms --timeout 10min"));
    for game in folder.games("m.jsonl") {
        assert_eq!(game["reason"], "time");
        assert!(game["detail"].as_str().unwrap().contains("in the 200ms allowed"), "{game}");
    }
}

#[test]
fn a_ctrl_c_that_also_ends_the_bot_is_no_forfeit() {
    let folder = Folder::new();
    for _ in 0..5 {
        let status = folder.start(&against("ctrl-c", "--force")).wait().unwrap();
        assert_eq!((status.code(), folder.games("m.jsonl")), (Some(130), vec![]));
    }
}

#[test]
fn a_bot_can_ask_for_startpos_letters_and_one_kind_of_limit() {
    for (flags, go) in [
        ("--depth 3 --nodes 99", "go depth 3"),
        ("--depth 3 --time 9s", "go movetime 9000"),
        ("--nodes 99 --clock 60s", "go p1time 60000 p2time 60000 p1inc 0 p2inc 0"),
    ] {
        let folder = Folder::new();
        folder.write("openings", "45\n7/7/7/7/7/3x3 o");
        folder.run(&format!(
            "match 'UGI+strict+letters:sh bot.sh letter .' random -n 4 -j 1 --openings openings -o m {flags}"
        ));
        let input = folder.read("input");
        assert!(input.contains(&format!("position startpos moves d e\nisready\n{go}\n")), "{input}");
        assert!(input.contains("position fen 7/7/7/7/7/3x3 o\n"));
        assert_eq!(words(&folder.games("m")[0]["moves"])[..3], ["4", "5", "2"]);
    }
    Folder::new().refuses("match ugi+loose:sh random", "unknown UGI dialect 'loose'");
}

#[test]
fn time_in_which_the_host_was_suspended_is_charged_to_nobody() {
    for limit in ["--timeout 1s", "--time 1s", "--clock 1s+1s"] {
        let folder = Folder::new();
        let host = folder.start(&against("awaits-gate", limit));
        wait_until(|| folder.path("thinking").exists());
        signal(&host, Signal::STOP);
        folder.write("gate", "");
        std::thread::sleep(std::time::Duration::from_millis(1800));
        signal(&host, Signal::CONT);
        assert!(host.wait_with_output().unwrap().status.success());
        assert!(folder.games("m.jsonl").iter().all(|game| game["reason"] == "line"), "{}", folder.read("m.jsonl"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_in_a_session_of_its_own_ends_with_the_match() {
    let folder = Folder::new();
    folder.run(&against("daemon", ""));
    assert_no_process_is_left(&folder);
}

#[test]
fn the_number_of_a_forfeited_game_opens_that_game() {
    let folder = Folder::new();
    let line = "match random Ana=random 'Bo=ugi:sh bot.sh illegal .' --gauntlet --rounds 1 --out m --reports r";
    assert!(folder.run(line).contains("Game 3 was forfeited by Bo"));
    assert!(folder.read("r/Bo.txt").contains("The first was game 3, "));
    let opened = folder.json("analyze m --number 3 --depth 1");
    assert_eq!(opened["position"].as_str().unwrap().replace(' ', ""), words(&folder.games("m")[2]["moves"]).concat());
}
