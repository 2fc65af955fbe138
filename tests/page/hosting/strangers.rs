//! What somebody without a seat, or with a broken client, can and cannot do.

use std::io::{Read, Write};

use serde_json::{Value, json};
use tungstenite::Message;

use super::client::{Client, error};
use super::{Dice, HOUR_MS, Hosted, connect4, lasting, on_a_clock, play, texts};

fn get(host: &Hosted, path: &str, name: &str) -> String {
    let mut stream = host.stream();
    let mut response = String::new();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {name}\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn a_wrong_token_only_watches() {
    let host = Hosted::start();
    let [ann, _bo] = host.pair(connect4());
    let [other, _] = host.pair(connect4());
    let before = host.look(&ann.id());
    for token in ["", &ann.token[1..], &ann.id(), &other.token] {
        let mut stranger = host.client();
        assert_eq!(stranger.join(&ann.id(), Some(token)), error("bad_token"));
        assert_eq!((stranger.id(), stranger.seat), (ann.id(), None));
        for answer in [stranger.act(0, "4"), stranger.resign(), stranger.offer("draw"), stranger.decline()] {
            assert_eq!(answer, error("not_seated"));
        }
    }
    assert_eq!(lasting(&host.look(&ann.id())), lasting(&before));
}

#[test]
fn a_seat_does_not_follow_its_socket_to_another_game() {
    let host = Hosted::start();
    let [mut ann, _bo] = host.pair(connect4());
    let [other, _] = host.pair(connect4());
    assert_eq!(ann.join("0000000000000000", None), error("no_game"));
    assert_eq!(ann.act(0, "4"), error("not_seated"));
    ann.join(&other.id(), None).unwrap();
    assert_eq!(ann.act(0, "4"), error("not_seated"));
}

#[test]
fn no_token_is_told_or_stored() {
    let host = Hosted::start();
    let [ann, bo] = host.pair(connect4());
    let files = std::fs::read_dir(&host.folder).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&files.flatten().collect::<Vec<u8>>()).into_owned();
    let told = host.look(&ann.id()).to_string();
    for text in [stored, told] {
        assert!(text.contains("Ann") && !text.contains(&ann.token) && !text.contains(&bo.token));
    }
}

#[test]
fn names_stay_one_short_line_of_text() {
    let host = Hosted::start();
    let named = |name: &str| host.client().create(json!({"game": "connect4", "name": name}));
    for name in ["<b>Åse</b> & \"co\"", "'); DROP TABLE games; --", &"𝄞".repeat(30)] {
        assert_eq!(named(name).unwrap()["names"][0], name);
    }
    assert_eq!(named(" a\nb\u{1b}\0").unwrap()["names"][0], "a b");
    assert_eq!(named(&"a".repeat(31)), error("bad_message"));
}

#[test]
fn bad_terms_are_refused_with_their_cause() {
    let host = Hosted::start();
    std::fs::write(host.folder.path().join("game.txt"), "4453").unwrap();
    let mut client = host.client();
    for (terms, cause) in [
        (json!({"game": "chess"}), "chess"),
        (json!({"game": "connect4", "start": "game.txt"}), "game.txt"),
        (json!({"game": "connect4", "start": "1212121"}), "over"),
        (json!({"game": "connect4", "rule": "swap2"}), "opening rule"),
        (json!({"game": "gomoku", "rule": "swap3"}), "swap2"),
        (json!({"game": "gomoku", "rule": "swap2", "start": "h8"}), "empty board"),
        (on_a_clock(0, 0), "30 days"),
        (on_a_clock(1, u64::MAX), "30 days"),
    ] {
        assert_eq!(client.create(terms), error("refused"), "{cause}");
        assert!(client.complaint.contains(cause), "{}", client.complaint);
    }
}

#[test]
fn only_the_page_is_served_and_a_tab_starts_no_program() {
    let host = Hosted::start();
    assert!(get(&host, "/", &host.address).contains("<title>inarow</title>"));
    assert!(get(&host, "/host.json", &host.address).ends_with(r#"{"games":"games"}"#));
    for path in ["/inarow-host.sqlite", "/../inarow-host.sqlite", "/games/"] {
        assert!(get(&host, path, &host.address).starts_with("HTTP/1.1 404"), "{path}");
    }
    let mut tab = host.client_with("/engine", &[]).unwrap();
    for player in ["ugi:touch started", "engine:threads=256", "engine:hash=4096"] {
        tab.send(json!({"type": "players", "players": [player, "human"]})).unwrap();
        assert_eq!(tab.hear().unwrap()[0]["type"], "fault", "{player}");
    }
}

#[test]
fn other_sites_are_refused_unless_they_are_allowed() {
    let host = Hosted::with(&["--allow-origin", "https://Club.example/games/?x"]);
    let from = |path, origin: &str| host.client_with(path, &[("origin", origin)]).map(drop);
    for origin in [&format!("http://{}", host.address), "https://club.example"] {
        assert_eq!(from("/games", origin), Ok(()));
    }
    for origin in ["http://club.example", "https://club.example:8", "https://club.example.org", "null", ""] {
        assert!(from("/games", origin).is_err_and(|error| error.contains("403")), "{origin}");
    }
    // Such a site has an engine of its own.
    assert!(from("/engine", "https://club.example").is_err_and(|error| error.contains("403")));
}

#[test]
fn on_loopback_another_name_needs_a_proxy() {
    let refusal = get(&Hosted::start(), "/", "games.example");
    assert!(refusal.starts_with("HTTP/1.1 403") && refusal.contains("--trust-proxy"), "{refusal}");
    let host = Hosted::with(&["--trust-proxy", "127.0.0.1"]);
    let from = |origin| host.client_with("/games", &[("host", "games.example"), ("origin", origin)]);
    assert!(from("https://games.example").is_ok() && from("https://site.example").is_err());
}

fn random_terms(dice: &mut Dice) -> Value {
    let (game, key, value) = dice.pick(&[
        ("connect4", "start", "4453"),
        ("tictactoe", "start", "xo1/3/3 x"),
        ("trinity", "start", "f1 g1"),
        ("gomoku", "rule", "swap2"),
        ("free:11x11:5:renju", "rule", "soosorv"),
        ("drop:4x4:3", "start", "startpos"),
    ]);
    let clock = dice.pick(&[Value::Null, json!({"initial_ms": 24 * HOUR_MS, "increment_ms": 1000})]);
    json!({"game": game, key: value, "clock": clock})
}

/// A request that is well formed, and often makes sense in this state.
fn random_request(dice: &mut Dice, state: &Value) -> Value {
    let mut actions = vec!["pass", "swap", "extend", "declare 0", "declare 3", "offer h8", "a1", "4", ""];
    if dice.below(4) > 0 && !texts(&state["legal"]).is_empty() {
        actions = texts(&state["legal"]);
    }
    match dice.below(40) {
        0 => json!({"type": "resign"}),
        1..3 => json!({"type": "decline"}),
        3 => json!({"type": "accept", "name": "Cy"}),
        4..14 => json!({"type": "offer", "what": dice.pick(&["draw", "takeback", "takeback", "rematch"])}),
        14..24 if state["status"] == "over" => json!({"type": "offer", "what": "rematch"}),
        14..17 => json!({"type": "act", "ply": dice.below(8), "action": dice.pick(&actions)}),
        _ => json!({"type": "act", "ply": state["ply"], "action": dice.pick(&actions)}),
    }
}

/// The request with an odd value in a field, or with a stretch of its text overwritten.
fn damaged(dice: &mut Dice, mut request: Value) -> String {
    #[rustfmt::skip]
    const SPLINTERS: &[&str] = &[
        "", "0", "-1", "0.5", "1e999", "255", "18446744073709551615", "99999999999999999999", "null", "true", "[]", "{}",
        "\"", "\\", "\\ud800", "\\u0000", "é", "İ", "\u{feff}", ",", ":", "/", " ", "x", "pass", "moves", "?game=renju&pos=",
    ];
    let splinter = dice.pick(SPLINTERS);
    if dice.below(2) == 0 {
        let fields = request.as_object_mut().unwrap();
        let place = dice.below(fields.len());
        *fields.values_mut().nth(place).unwrap() = splinter.parse().unwrap_or_else(|_| json!(splinter));
        return request.to_string();
    }
    let mut text = request.to_string();
    let start = dice.below(text.len());
    text.replace_range(start..text.len().min(start + dice.below(3)), splinter);
    text
}

#[test]
fn a_strangers_random_and_malformed_messages_change_no_game() {
    let mut host = Hosted::start();
    let mut players = host.pair(on_a_clock(24 * HOUR_MS, 0));
    play(&mut players, "4,4,5");
    let before = players[1].offer("takeback").unwrap();
    let mut dice = Dice::new(3);
    let mut stranger = host.client();
    let mut codes = std::collections::BTreeSet::new();
    for _ in 0..3000 {
        let request = match dice.below(8) {
            0 => json!({"type": "join", "id": before["id"], "token": format!("{:032x}", dice.below(1 << 31))}),
            1 => Client::creation(random_terms(&mut dice)),
            _ => random_request(&mut dice, &before),
        };
        let text = if dice.below(4) == 0 { request.to_string() } else { damaged(&mut dice, request) };
        codes.extend(stranger.ask(text).err());
    }
    assert!(["bad_message", "bad_token", "no_game", "not_seated", "refused"].iter().all(|&code| codes.contains(code)));
    for text in ["", "[\"resign\"]", &"[".repeat(2000), &"{\"a\":".repeat(400)] {
        assert_eq!(stranger.ask(text), error("bad_message"));
    }
    stranger.socket.send(Message::binary(&br#"{"type":"resign"}"#[..])).unwrap();
    assert_eq!(std::iter::from_fn(|| stranger.hear()).find(|it| it["type"] == "error").unwrap()["code"], "bad_message");

    // Bytes that are no frames, and no HTTP. The host may hang up before it has them all.
    for _ in 0..50 {
        let noise: Vec<u8> = (0..dice.below(300)).map(|_| dice.below(256) as u8).collect();
        host.client().socket.get_mut().write_all(&noise).ok();
        host.stream().write_all(&noise).ok();
    }
    assert_eq!(lasting(&players[0].refresh()), lasting(&before));
    host.restart();
    assert_eq!(lasting(&host.look(&players[0].id())), lasting(&before));
}

#[test]
fn whatever_players_send_a_refusal_changes_nothing_and_all_else_is_stored() {
    let mut host = Hosted::start();
    let mut dice = Dice::new(4);
    let mut states = Vec::new();
    for _ in 0..24 {
        let mut players = host.pair(random_terms(&mut dice));
        let mut state = players[0].refresh();
        for _ in 0..40 {
            let request = random_request(&mut dice, &state);
            let text = if dice.below(5) == 0 { damaged(&mut dice, request) } else { request.to_string() };
            let player = &mut players[dice.below(2)];
            match player.ask(&text) {
                Ok(after) => state = after,
                Err(_) => assert_eq!(lasting(&player.refresh()), lasting(&state), "{text}"),
            }
        }
        states.push(state);
    }
    assert!(states.iter().any(|state| state["status"] == "playing"));
    assert!(states.iter().any(|state| state["next"].is_string()));
    host.restart();
    for state in states {
        assert_eq!(lasting(&host.look(state["id"].as_str().unwrap())), lasting(&state));
    }
}
