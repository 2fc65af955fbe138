//! How much one visitor can take of a host.

use serde_json::{Value, json};
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

use super::client::{Client, error};
use super::{Hosted, connect4, play};

const BEHIND_A_PROXY: [&str; 2] = ["--trust-proxy", "127.0.0.1"];

fn forwarded(host: &Hosted, addresses: &str) -> Client {
    host.client_with("/games", &[("x-forwarded-for", addresses)]).unwrap()
}

/// A socket counts only once its upgrade has been dealt with, which an answer shows.
fn admitted(mut client: Client) -> Client {
    assert_eq!(client.ask(json!({"type": "resign"})), error("not_seated"));
    client
}

fn assert_turned_away(mut client: Client) {
    assert_eq!(client.hear().unwrap()["code"], "busy");
    assert!(matches!(client.socket.read(), Ok(Message::Close(Some(frame))) if frame.code == CloseCode::Again));
}

#[test]
fn a_class_behind_one_address_fits_the_usual_limits() {
    let host = Hosted::with(&[]);
    let mut class: Vec<_> = (0..30).map(|_| host.pair(connect4())).collect();
    for players in &mut class {
        assert_eq!(play(players, "4,4")["ply"], 2);
    }
}

#[test]
fn sockets_are_bounded_in_all_and_for_one_address() {
    let host = Hosted::with(&[&BEHIND_A_PROXY[..], &["--max-sockets", "3", "--max-devices", "1"]].concat());
    let _pair = ["2001:db8::1", "2001:db8::2"].map(|address| admitted(forwarded(&host, address)));
    assert_turned_away(forwarded(&host, "2001:db8::3"));
    let last = admitted(forwarded(&host, "192.0.2.1"));
    assert_turned_away(forwarded(&host, "192.0.2.2"));
    drop(last);
    let is_let_in = || {
        let mut client = forwarded(&host, "192.0.2.2");
        client.send(json!({"type": "ping"})).and_then(|()| client.hear()).is_some_and(|answer| answer["type"] == "pong")
    };
    assert!((0..10_000).any(|_| is_let_in()));
}

#[test]
fn a_bound_on_tabs_keeps_no_player_out() {
    let host = Hosted::with(&["--max-tabs", "1"]);
    let mut tab = host.client_with("/engine", &[]).unwrap();
    tab.send(json!({"type": "undo"})).and_then(|()| tab.hear()).unwrap();
    assert_eq!(host.client_with("/engine", &[]).unwrap().hear(), None);
    let _arriving = [(); 20].map(|()| host.stream());
    host.client().create(connect4()).unwrap();
}

#[test]
fn an_address_makes_only_so_many_games_and_cannot_pose_as_another() {
    let flags = ["--max-daily-games", "1"];
    let host = Hosted::with(&[&BEHIND_A_PROXY[..], &flags].concat());
    let create = |host: &Hosted, addresses| forwarded(host, addresses).create(connect4()).map(|_| Value::Null);
    create(&host, "192.0.2.1").unwrap();
    assert_eq!(create(&host, "192.0.2.2, 192.0.2.1:5000"), error("too_many_games"));
    create(&host, "192.0.2.2").unwrap();

    let host = Hosted::with(&flags);
    create(&host, "192.0.2.1").unwrap();
    assert_eq!(create(&host, "192.0.2.2"), error("too_many_games"));
}

#[test]
fn a_full_host_makes_no_game_but_plays_on() {
    let mut host = Hosted::with(&["--max-games", "1"]);
    let mut players = host.pair(connect4());
    assert_eq!(host.client().create(connect4()), error("busy"));
    play(&mut players, "1,2,1,2,1,2,1");
    players[0].offer("rematch").unwrap();
    assert_eq!(players[1].offer("rematch"), error("busy"));
    host.restart();
    assert_eq!(host.client().create(connect4()), error("busy"));
}

#[test]
fn a_flood_is_refused_and_then_dropped() {
    let host = Hosted::with(&["--max-rate", "1"]);
    let mut client = host.client();
    let mut ping = || client.send(json!({"type": "ping"})).and_then(|()| client.hear());
    let answers: Vec<Value> = std::iter::from_fn(&mut ping).take(10_000).collect();
    assert!(answers[..10].iter().all(|answer| answer["type"] == "pong"));
    assert!((90..=100).contains(&answers.iter().filter(|answer| answer["code"] == "rate").count()));
    host.client().create(connect4()).unwrap();
}

#[test]
fn new_sockets_do_not_renew_an_addresss_rate() {
    let host = Hosted::with(&[&BEHIND_A_PROXY[..], &["--max-rate", "1", "--max-devices", "1"]].concat());
    let code_for = |address| {
        let mut client = forwarded(&host, address);
        let mut resign = || client.send(json!({"type": "resign"})).and_then(|()| client.hear());
        std::iter::from_fn(&mut resign).take(10).last().map(|answer| answer["code"].clone())
    };
    assert!((0..1000).any(|_| code_for("192.0.2.1") == Some(json!("rate"))));
    assert_eq!(code_for("192.0.2.2"), Some(json!("not_seated")));
}

#[test]
fn a_long_message_ends_its_connection() {
    let host = Hosted::start();
    let mut client = host.client();
    let padded = |length: usize| format!("{:length$}", json!({"type": "resign"}).to_string());
    assert_eq!(client.ask(padded(2048)), error("not_seated"));
    assert_eq!(client.send(padded(2049)).and_then(|()| client.hear()), None);
}

#[cfg(target_os = "linux")]
#[test]
fn visitors_searches_take_turns_at_the_lowest_priority_while_games_go_on() {
    use crate::server::{comes_true, threads_named};

    let host = Hosted::with(&["--searches", "2"]);
    let mut players = host.pair(connect4());
    let setup = json!({"game": "gomoku", "players": ["minimax:depth=30", "human"]});
    let search = |_| {
        let mut tab = host.client_with("/engine", &[]).unwrap();
        tab.send(json!({"type": "start", "setup": setup})).unwrap();
        assert_eq!(tab.hear().unwrap()[1]["view"]["stage"], "thinking");
        tab
    };
    let tabs = [(); 5].map(search);
    let niceness = |name| threads_named(name, host.child.id());
    assert!(comes_true(|| niceness("search") == [19, 19]), "{:?}", niceness("search"));
    assert_eq!(niceness("games"), niceness("inarow"));
    assert_eq!(play(&mut players, "1,2,1,2,1,2,1")["status"], "over");
    drop(tabs);
    assert!(comes_true(|| niceness("search").is_empty()));
}
