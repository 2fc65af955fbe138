//! What outlasts the host's downtime, a full disk and a new version.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::client::error;
use super::{HOUR_MS, Hosted, INAROW, database_in, lasting, left_ms, new_folder, on_a_clock, play, texts};

/// Written by the host, and then dated 2020.
const VERSION_1: &[u8] = include_bytes!("../../data/host-v1.sqlite");
/// Each game's state then, and the token of its first seat.
const VERSION_1_GAMES: &str = include_str!("../../data/host-v1.jsonl");
const FOR_EVER: [&str; 2] = ["--keep-days", "1000000"];

fn host_on(database: &[u8], flags: &[&str]) -> Hosted {
    let folder = new_folder();
    fs::write(database_in(&folder), database).unwrap();
    Hosted::launch(Command::new(INAROW), folder, flags)
}

fn version_1_games() -> Vec<Value> {
    VERSION_1_GAMES.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn after_a_kill_each_clock_waits_for_its_player() {
    let mut host = Hosted::with(&["--reconnect-time", "60min"]);
    let mut players = host.pair(on_a_clock(HOUR_MS, 0));
    play(&mut players, "4,4,3");
    let before = players[0].offer("draw").unwrap();
    host.restart();

    let mut ann = host.rejoin(&players[0]);
    let waiting = ann.state.clone();
    assert_eq!((lasting(&waiting), &waiting["running"]), (lasting(&before), &json!(false)));
    assert!(left_ms(&waiting, 0) == left_ms(&before, 0) && left_ms(&waiting, 1) >= left_ms(&before, 1));
    assert_eq!(ann.refresh()["left_ms"], waiting["left_ms"]);
    let mut bo = host.rejoin(&players[1]);
    ann.wait_for(|state| state["running"] == true);
    assert_eq!(texts(&bo.act(3, "5").unwrap()["actions"]), ["4", "4", "3", "5"]);
}

#[test]
fn a_clock_does_not_wait_for_ever() {
    let mut host = Hosted::with(&["--reconnect-time", "1ms"]);
    let mut players = host.pair(on_a_clock(HOUR_MS, 0));
    play(&mut players, "4,4");
    host.restart();
    let state = host.rejoin(&players[1]).wait_for(|state| state["running"] == true);
    assert_eq!(state["present"], json!([false, true]));
}

#[cfg(unix)]
#[test]
fn a_host_that_is_asked_to_stop_stores_the_clocks_and_leaves_one_file() {
    let mut host = Hosted::with(&["--reconnect-time", "60min", "--max-rate", "1000000"]);
    let mut players = host.pair(on_a_clock(HOUR_MS, 0));
    play(&mut players, "4,4");
    // A busy machine may hold the host up, which then gives the time back, so one attempt that shows it is enough.
    let mut stored = HOUR_MS;
    for _ in 0..20 {
        while left_ms(&players[0].refresh(), 0) > stored - 20 {}
        host.signal(rustix::process::Signal::TERM);
        assert!(host.child.wait().unwrap().success());
        assert_eq!(fs::read_dir(&host.folder).unwrap().count(), 1);
        host.restart();
        stored = left_ms(&host.look(&players[0].id()), 0);
        if stored < HOUR_MS {
            return;
        }
        players[0] = host.rejoin(&players[0]);
    }
    panic!("the time that was used is never stored");
}

#[cfg(unix)]
#[test]
fn nohup_keeps_the_host_running() {
    let mut nohup = Command::new("nohup");
    nohup.arg(INAROW);
    let host = Hosted::launch(nohup, new_folder(), &[]);
    let mut players = host.pair(on_a_clock(300, 0));
    host.signal(rustix::process::Signal::HUP);
    play(&mut players, "4,4");
    assert_eq!(players[1].wait_for(|state| state["status"] == "over")["result"]["reason"], "time");
}

#[cfg(unix)]
#[test]
fn time_in_which_the_host_stood_still_is_charged_to_nobody() {
    use std::time::{Duration, Instant};

    use rustix::process::{Signal, WaitOptions, waitpid};

    let host = Hosted::start();
    let mut players = host.pair(on_a_clock(HOUR_MS, 0));
    let began = Instant::now();
    play(&mut players, "4,4");
    host.signal(Signal::STOP);
    waitpid(Some(host.pid()), WaitOptions::UNTRACED).unwrap();
    let pause = Duration::from_secs(1);
    std::thread::sleep(pause);
    host.signal(Signal::CONT);
    let charged = HOUR_MS - left_ms(&play(&mut players, "4"), 0);
    assert!(u128::from(charged) <= (began.elapsed() - pause).as_millis() + 1, "{charged} ms");
}

/// A limit on the size of the host's files stands in for the disk.
#[cfg(target_os = "linux")]
#[test]
fn with_a_full_disk_moves_are_refused_and_clocks_stand_still() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; exec "$0" "$@""#, INAROW]);
    let mut host = Hosted::launch(shell, new_folder(), &[]);
    let mut players = host.pair(on_a_clock(HOUR_MS, 0));
    play(&mut players, "4,4");
    let roomy = getrlimit(Resource::Fsize);
    prlimit(Some(host.pid()), Resource::Fsize, Rlimit { current: Some(0), ..roomy }).unwrap();

    let [ann, bo] = &mut players;
    assert_eq!(ann.act(2, "3"), error("storage"));
    assert!(ann.complaint.contains("cannot store this, so it was not done"), "{}", ann.complaint);
    assert_eq!(bo.resign(), error("storage"));
    assert_eq!(host.client().create(on_a_clock(HOUR_MS, 0)), error("storage"));
    let state = ann.refresh();
    assert_eq!((&state["ply"], &state["running"]), (&json!(2), &json!(false)));
    assert_eq!((&state["result"], left_ms(&state, 0)), (&Value::Null, HOUR_MS));

    prlimit(Some(host.pid()), Resource::Fsize, roomy).unwrap();
    assert_eq!(play(&mut players, "5,5")["running"], true);
    host.restart();
    assert_eq!(texts(&host.look(&players[0].id())["actions"]), ["4", "4", "5", "5"]);
}

#[test]
fn a_database_of_version_1_opens_with_its_seats_and_clocks() {
    let host = host_on(VERSION_1, &[&FOR_EVER[..], &["--reconnect-time", "60min"]].concat());
    for game in version_1_games() {
        let expected = &game["state"];
        let mut client = host.client();
        let state = client.join(expected["id"].as_str().unwrap(), None).unwrap();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(state[key], *value, "{key} of {expected}");
        }
        client.join(&client.id(), game["token"].as_str()).unwrap();
        assert_eq!(client.seat, Some(0));
    }
}

#[test]
fn old_games_are_forgotten_unless_a_clock_runs() {
    let host = host_on(VERSION_1, &["--reconnect-time", "60min"]);
    for game in version_1_games() {
        let state = &game["state"];
        let is_timed = state["status"] == "playing" && !state["clock"].is_null();
        let found = host.client().join(state["id"].as_str().unwrap(), None).map(|_| Value::Null);
        assert_eq!(found, if is_timed { Ok(Value::Null) } else { error("no_game") }, "{state}");
    }
}

#[test]
fn a_damaged_game_is_reported_and_the_others_go_on() {
    let mut database = VERSION_1.to_vec();
    let place = database.windows(7).position(|bytes| bytes == b"trinity").unwrap();
    database[place] = b'?';
    let host = host_on(&database, &FOR_EVER);
    for game in version_1_games() {
        let found = host.client().join(game["state"]["id"].as_str().unwrap(), None);
        assert_eq!(found.err().as_deref(), (game["state"]["game"] == "trinity").then_some("storage"));
    }
}

#[test]
fn a_file_that_is_foreign_newer_or_in_use_is_refused_and_left_alone() {
    let refusal = |folder| {
        let output = Command::new(INAROW).args(["host", "--listen", "0"]).current_dir(folder).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    // SQLite's header has the version at byte 60, and the application's id at 68.
    let with_byte = |place: usize, byte| {
        let mut database = VERSION_1.to_vec();
        database[place] = byte;
        database
    };
    let files = [
        (b"4453\n".to_vec(), "not a database of inarow's games"),
        (with_byte(68, b'x'), "not a database of inarow's games"),
        (with_byte(63, 99), "its format is version 99"),
    ];
    for (file, reason) in files {
        let folder = new_folder();
        fs::write(database_in(&folder), &file).unwrap();
        let said = refusal(folder.path().to_owned());
        assert!(said.contains("inarow-host.sqlite") && said.contains(reason), "{said}");
        assert_eq!(fs::read(database_in(&folder)).unwrap(), file);
    }
    let mut host = Hosted::start();
    assert!(refusal(host.folder.path().to_owned()).contains("another program is using it"));
    host.restart();
    assert!(refusal(host.folder.path().to_owned()).contains("another program is using it"));
}
