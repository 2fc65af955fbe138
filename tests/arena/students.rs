//! `course:FOLDER`, on our own stand-in for a checkout of the course.

use std::process::Command;

use serde_json::json;

use crate::{CHECKOUT, Folder, words};

const AGENT: &str = "ana/Comportamiento_Agente/AgenteEstudiante.cpp";

#[test]
fn an_agent_plays_the_games_of_our_own_search_with_the_same_nodes() {
    let folder = Folder::with_student();
    for (game, theirs, ours) in [
        ("", "course:ana", "alphabeta:eval=centre,ordering=off"),
        ("--game free:5x4:4", "course:ana,mode=minimax", "minimax:eval=centre"),
    ] {
        let named = if game.is_empty() { "--game trinity" } else { game };
        folder.run(&format!("match {theirs} random {game} -d 1 -n 6 --seed 1 -o theirs --force"));
        folder.run(&format!("match {ours} random {named} -d 1 -n 6 --seed 1 -o ours --force"));
        let [theirs, ours] = ["theirs", "ours"].map(|name| {
            folder.games(name).iter().map(|game| json!([game["moves"], game["winner"]])).collect::<Vec<_>>()
        });
        assert_eq!(theirs, ours);
    }
    let ask = |player: &str| folder.json(&format!("analyze -g trinity 'f1 g1' --depth 4 --player {player}"));
    for (theirs, ours) in
        [("course:ana", "alphabeta:eval=centre,ordering=off"), ("course:ana,mode=minimax", "minimax:eval=0")]
    {
        let theirs = ask(theirs);
        let ours = ask(ours);
        for key in ["value", "best", "nodes", "depth", "moves"] {
            assert_eq!(theirs[key], ours[key], "{key}");
        }
    }
}

#[test]
fn the_agent_gets_its_options_and_the_courses_counters() {
    let folder = Folder::with_student();
    let text = folder.run("analyze 'f1 g1 d1 h1' --player course:ana,EVAL=3,depth=2 --depth 5");
    assert!(text.contains("| id 1 eval 3 phase 4 turn 8") && text.contains("Depth 2, "), "{text}");
    let found = folder.json("analyze --player course:ana");
    assert_eq!([&found["depth"], &found["nodes"]], [7, 95_037]);
}

#[test]
fn a_value_that_the_agent_does_not_print_is_still_reported() {
    let folder = Folder::with_student();
    let printed = folder.json("analyze --player course:ana,depth=3");
    assert_eq!(folder.with_habits("silent").json("analyze --player course:ana,depth=3")["value"], printed["value"]);
}

#[test]
fn an_agent_is_told_its_time_and_a_cut_search_has_no_value() {
    let found = Folder::with_student().json("analyze --player course:ana,depth=40 --time 50ms");
    assert!(found["best"].is_string() && found["value"].is_null() && found["depth"].is_null(), "{found}");
}

#[test]
fn play_and_grade_seat_an_agent() {
    let folder = Folder::with_student();
    let text = folder.run("play course:ana course:ana,mode=aleatorio --depth 2 --seed 1");
    assert!(text.contains("X plays h5. (value 0, 40 nodes)") && text.contains(" wins.\nGame: "), "{text}");
    let grades = folder.json("grade course:ana --game tictactoe --depth 9 --positions 9");
    assert!(grades["positions"] != 0 && grades["kept"] == grades["positions"], "{grades}");
}

#[test]
fn n_en_raya_seats_an_agent_with_its_flags() {
    let folder = Folder::with_student();
    let run = |flags: &str| {
        let output = folder.command(env!("CARGO_BIN_EXE_n_en_raya"), flags).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    // With no -nogui it still plays in the console, since the page never starts a program.
    let (status, out, err) = run("-p1 course:ana,mode=minimax -id1 0 -p2 aleatorio -d 4 -seed 1");
    assert!(status == Some(0) && err.contains("plays in the console"), "{err}");
    assert!(out.contains("Valor Minimax: -2\tJugada: (0, 5)\nNodos visitados: 4209\nJugador 1 mueve a (0, 5)\n"));
    let (_, out, _) = run("-p1 course:ana -p2 aleatorio -d 30 -t 0.02 -f 4 -c 4 -n 4 -nogui");
    assert!(out.contains("¡Tiempo excedido (0.02s)! Interrumpiendo IA...\n"), "{out}");
    let (status, out, err) = run("-p1 course:ana -id1 93 -p2 aleatorio -nogui");
    assert!(status == Some(1) && out.ends_with("¡Gana el Jugador 2!\n") && err.contains("returned (-1, -1)"), "{err}");
}

#[test]
fn a_fault_is_told_with_what_the_agent_printed_but_chatter_is_none() {
    let folder = Folder::with_student();
    folder.run("match course:ana,eval=90 course:ana,eval=94 -d 1 -n 2 -o m");
    for game in folder.games("m") {
        assert_eq!([&game["reason"], &game["stderr"]], ["crash", "about to fall"]);
    }
    assert_eq!(words(&folder.json("play course:ana,eval=94 random -g tictactoe -d 1")["moves"])[0], "b2");
}

#[test]
fn the_program_is_kept_until_a_source_changes_and_errors_are_the_compilers() {
    let folder = Folder::with_student();
    // This compiler logs its arguments and makes an empty program.
    folder.write("cxx", "echo \"$@\" >>../log; for last; do :; done; : >\"$last\"");
    let helper = |name: &str, text: &str| folder.write(&format!("ana/Comportamiento_Agente/{name}"), text);
    helper("old copy.cpp", "AgenteEstudiante::AgenteEstudiante(int id) {}");
    helper("trial.cpp", "int main() {}");
    helper("included.cpp", "");
    helper("includes.hpp", "#include \"included.cpp\"");
    let compilations = || {
        let mut command: Command = folder.command(crate::INAROW, "analyze --player course:ana");
        command.env("CXX", "sh ../cxx").env("XDG_CACHE_HOME", folder.path("cache")).output().unwrap();
        folder.read("log").lines().count()
    };
    assert_eq!([compilations(), compilations()], [1, 1]);
    helper("notes.txt", "no source");
    assert_eq!(compilations(), 1);
    folder.write("ana/include/Tablero.hpp", folder.read("ana/include/Tablero.hpp") + "\n");
    assert_eq!(compilations(), 2);
    let log = folder.read("log");
    let units: Vec<_> = log.lines().next().unwrap().split(' ').filter(|word| word.ends_with(".cpp")).collect();
    let names: Vec<_> = units.iter().map(|unit| unit.rsplit('/').next().unwrap()).collect();
    assert_eq!(names, ["AgenteEstudiante.cpp", "Tablero.cpp", "centre.cpp", "inarow-adapter.cpp"]);

    folder.write(AGENT, "int broken = ;\n");
    folder.refuses("match course:ana random --out m", "AgenteEstudiante.cpp:1:14: error: ");
    assert!(!folder.path("m").exists());
}

#[test]
fn bad_agents_are_refused_with_the_cause() {
    for (player, message) in [
        ("course:".into(), "a folder must follow"),
        ("course:missing".into(), "missing: No such file"),
        ("course:.".into(), "it has no AgenteEstudiante.cpp"),
        (format!("course:{CHECKOUT},mode=ninja1"), "expected inteligente or minimax or status or aleatorio"),
        (format!("course:{CHECKOUT},depth=0"), "expected a whole number from 1"),
        (format!("course:{CHECKOUT},eval=1,eval=2"), "eval is given twice"),
        (format!("course:{CHECKOUT},speed=2"), "its options are depth, eval, mode, time"),
    ] {
        Folder::new().refuses(&format!("match '{player}' random"), message);
    }
    for game in ["connect4", "free:9x9:5", "renju"] {
        Folder::new().refuses(&format!("match 'course:{CHECKOUT}' random -g {game}"), "play Trinity and free boards");
    }
}

#[test]
fn a_forfeit_names_the_timeout_that_was_given() {
    let grades = Folder::with_student().json("grade course:ana,mode=status,eval=91 -g tictactoe -n 1 --timeout 500ms");
    assert_eq!(grades["forfeits"][0]["detail"], "no answer from think() within the timeout of 500ms");
}

#[test]
fn tree_shows_an_agents_own_search_or_says_why_not() {
    let folder = Folder::with_student();
    let tree = |folder: &Folder, player: &str| folder.json(&format!("tree -g trinity 'f1 g1' -d 3 --player {player}"));
    let ours = tree(&folder, "alphabeta:eval=centre,ordering=off");
    assert_eq!(tree(&folder, "course:ana"), ours);
    assert_eq!(tree(&folder, "course:ana,mode=minimax")["nodes"], tree(&folder, "minimax:eval=centre")["nodes"]);
    folder.refuses("tree --player course:ana,mode=aleatorio", "calls neither alfaBeta nor minimax");
    folder.refuses("tree --player course:ana,eval=90", "the search did not end: crash");
    folder.refuses("tree --player 'ugi:sh bot.sh'", "tells only its move and its totals");

    let folder = folder.with_habits("deepens");
    assert_eq!(tree(&folder, "course:ana"), ours);
    let slipped = tree(&folder.with_habits("skips-first"), "course:ana");
    assert_eq!(slipped["root"]["pruned"], json!([ours["root"]["children"][0]["move"]]));
}
