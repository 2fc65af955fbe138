//! Whole games, and all that their players may ask of each other.

use std::process::Command;
use std::time::Instant;

use inarow::{Outcome, Record};
use serde_json::{Value, json};

use super::client::error;
use super::{Dice, HOUR_MS, Hosted, connect4, lasting, left_ms, on_a_clock, play, seat_to_act, texts};

#[test]
fn the_first_to_accept_plays_and_later_visitors_watch() {
    let host = Hosted::start();
    let [mut ann, mut bo, mut cy] = [(); 3].map(|()| host.client());
    let open = ann.create(json!({"game": "connect4", "seat": 1})).unwrap();
    assert_eq!((&open["status"], &open["names"], ann.seat), (&json!("open"), &json!([null, "Ann"]), Some(1)));
    assert_eq!(ann.ask(json!({"type": "accept"})), error("seat_taken"));
    assert_eq!(ann.offer("draw"), error("refused"));

    for visitor in [&mut bo, &mut cy] {
        visitor.join(&ann.id(), None).unwrap();
    }
    assert_eq!(bo.ask(json!({"type": "accept", "name": "Bo"})).unwrap()["status"], "playing");
    assert_eq!(cy.ask(json!({"type": "accept", "name": "Cy"})), error("seat_taken"));
    let mut players = [bo, ann];
    play(&mut players, "1,2,1,2,1,2,1");

    let seen = cy.wait_for(|state| state["status"] == "over");
    assert_eq!(seen["result"], json!({"winner": "x", "reason": "line"}));
    assert_eq!((&seen["names"], &seen["watchers"]), (&json!(["Bo", "Ann"]), &json!(1)));
    assert_eq!(players[1].act(7, "2"), error("refused"));
    let [bo, _ann] = players;
    drop(bo);
    cy.wait_for(|state| state["present"] == json!([false, true]));
}

#[test]
fn random_games_go_as_the_rules_alone_say() {
    let host = Hosted::start();
    let mut dice = Dice::new(1);
    for game in ["connect4", "trinity", "tictactoe", "drop:9x4:3", "free:7x7:5:renju"] {
        let mut players = host.pair(json!({"game": game}));
        let mut record = Record::parse(game.parse().unwrap(), "startpos").unwrap();
        let mut state = players[0].refresh();
        while record.outcome().is_none() {
            let legal: Vec<_> = record.position().legal_moves().into_iter().collect();
            assert_eq!(texts(&state["legal"]), legal.iter().map(ToString::to_string).collect::<Vec<_>>());
            assert_eq!(seat_to_act(&state), record.position().side_to_move() as usize);
            let chosen = dice.pick(&legal);
            state = players[seat_to_act(&state)].act(&state["ply"], &chosen.to_string()).unwrap();
            record.play(chosen).unwrap();
            assert_eq!(state["position"], record.position().to_string());
        }
        let winner = if let Some(Outcome::Win(side)) = record.outcome() { side.to_string() } else { "draw".into() };
        assert_eq!(state["result"]["winner"], winner, "{game}");
    }
}

#[test]
fn a_game_can_begin_from_a_position() {
    let host = Hosted::start();
    let mut players = host.pair(json!({"game": "Connect4", "start": "445"}));
    assert_eq!(players[0].act(0, "3"), error("refused"));
    let state = players[1].act(0, "3").unwrap();
    assert_eq!((&state["game"], &state["start"]), (&json!("connect4"), &json!("7/7/7/7/3o3/3xx2 o")));
    assert_eq!(state["position"], "7/7/7/7/3o3/2oxx2 x");
}

#[test]
fn under_swap2_the_seats_may_exchange_colours() {
    let host = Hosted::start();
    let mut players = host.pair(json!({"game": "gomoku", "rule": "swap2"}));
    let choice = play(&mut players, "h8,a1,i8");
    assert_eq!((&choice["task"], seat_to_act(&choice)), (&json!("choose"), 1));
    assert_eq!(texts(&choice["legal"]), ["swap", "stay", "extend"]);
    assert_eq!(players[1].act(3, "a2"), error("refused"));

    let swapped = play(&mut players, "extend,a3,j8,swap");
    assert_eq!((&swapped["x_seat"], seat_to_act(&swapped)), (&json!(1), 0));
    let over = play(&mut players, "a5,k8,a7,l8");
    assert_eq!(over["result"], json!({"winner": "x", "reason": "line"}));
    assert_eq!((texts(&over["actions"]).len(), texts(&over["moves"]).len()), (11, 9));
}

#[test]
fn the_legal_actions_lead_through_every_opening_rule() {
    let mut host = Hosted::start();
    let mut dice = Dice::new(2);
    let mut states = Vec::new();
    for rule in ["pro", "swap2", "rif", "yamaguchi", "soosorv", "taraguchi"] {
        let mut players = host.pair(json!({"game": "renju", "rule": rule}));
        let mut state = players[0].refresh();
        while texts(&state["moves"]).len() < 7 {
            state = players[seat_to_act(&state)].act(&state["ply"], dice.pick(&texts(&state["legal"]))).unwrap();
        }
        states.push(state);
    }
    host.restart();
    for state in states {
        assert_eq!(lasting(&host.look(state["id"].as_str().unwrap())), lasting(&state));
    }
}

#[test]
fn a_repeated_move_is_played_once_and_a_late_one_never() {
    let host = Hosted::start();
    let mut players = host.pair(connect4());
    play(&mut players, "4,5");
    let [ann, bo] = &mut players;
    assert_eq!(texts(&ann.act(0, "4").unwrap()["actions"]), ["4", "5"]);
    assert_eq!(texts(&host.rejoin(bo).act(1, "5").unwrap()["actions"]), ["4", "5"]);
    for (ply, action) in [(0, "3"), (1, "5"), (3, "4"), (2, "8"), (2, "swap")] {
        assert_eq!(ann.act(ply, action), error("refused"), "{action} at {ply}");
    }
    assert_eq!(bo.act(2, "4"), error("refused"));
    assert_eq!(ann.refresh()["ply"], 2);
}

#[test]
fn of_two_devices_that_move_at_once_only_one_is_heard() {
    let host = Hosted::start();
    let [ann, mut bo] = host.pair(connect4());
    let mut devices = [host.rejoin(&ann), ann];
    for (device, action) in devices.iter_mut().zip(["1", "7"]) {
        device.send(json!({"type": "act", "ply": 0, "action": action})).unwrap();
    }
    let [one, other] = devices.map(|mut device| device.ask(json!({"type": "decline"})));
    assert!(one.is_ok() != other.is_ok(), "{one:?} {other:?}");
    assert_eq!(texts(&bo.refresh()["actions"]), [if one.is_ok() { "1" } else { "7" }]);
}

#[test]
fn a_draw_takes_both_and_a_move_declines_it() {
    let host = Hosted::start();
    let [mut ann, mut bo] = host.pair(connect4());
    let standing = json!({"what": "draw", "seat": 0});
    ann.offer("draw").unwrap();
    assert_eq!(ann.offer("draw").unwrap()["offer"], standing);
    assert_eq!(ann.act(0, "4").unwrap()["offer"], standing);
    assert_eq!(bo.act(1, "4").unwrap()["offer"], Value::Null);
    bo.offer("draw").unwrap();
    assert_eq!(ann.decline().unwrap()["offer"], Value::Null);
    assert_eq!(ann.offer("draw").unwrap()["result"], Value::Null);
    for _ in 0..2 {
        assert_eq!(bo.offer("draw").unwrap()["result"], json!({"winner": "draw", "reason": "agreement"}));
    }
}

#[test]
fn a_takeback_goes_to_before_the_askers_whole_turn() {
    let host = Hosted::start();
    let mut players = host.pair(json!({"game": "gomoku", "rule": "swap2"}));
    play(&mut players, "h8,a1,i8");
    assert_eq!(players[1].offer("takeback"), error("refused"));
    play(&mut players, "stay,a2,j8");
    assert_eq!(players[1].offer("takeback").unwrap()["ply"], 6);
    for _ in 0..2 {
        let state = players[0].ask(json!({"type": "offer", "what": "takeback", "ply": 6})).unwrap();
        assert_eq!((texts(&state["actions"]), &state["offer"]), (vec!["h8", "a1", "i8"], &Value::Null));
    }

    // A move ends the request, which would otherwise take back something else.
    players[0].offer("takeback").unwrap();
    assert_eq!(play(&mut players, "swap")["offer"], Value::Null);
}

#[test]
fn a_rematch_exchanges_the_seats_and_keeps_the_tokens() {
    let host = Hosted::start();
    let [mut ann, mut bo] = host.pair(on_a_clock(HOUR_MS, 0));
    assert_eq!(ann.offer("rematch"), error("refused"));
    bo.resign().unwrap();
    assert_eq!(bo.resign().unwrap()["result"], json!({"winner": "x", "reason": "resignation"}));
    assert_eq!(ann.resign(), error("refused"));
    assert_eq!(bo.offer("rematch").unwrap()["next"], Value::Null);
    let next = ann.offer("rematch").unwrap()["next"].clone();
    assert_eq!(bo.offer("rematch").unwrap()["next"], next);

    let state = bo.join(next.as_str().unwrap(), Some(&bo.token.clone())).unwrap();
    assert_eq!((&state["names"], &state["left_ms"]), (&json!(["Bo", "Ann"]), &json!([HOUR_MS, HOUR_MS])));
    assert_eq!(bo.act(0, "4").unwrap()["ply"], 1);
}

#[test]
fn clocks_start_once_each_has_moved_and_then_add_the_increment() {
    let host = Hosted::start();
    let mut players = host.pair(on_a_clock(HOUR_MS, HOUR_MS));
    let state = play(&mut players, "4");
    assert_eq!((&state["running"], &state["left_ms"]), (&json!(false), &json!([HOUR_MS, HOUR_MS])));
    let began = Instant::now();
    let state = play(&mut players, "4");
    assert_eq!((&state["running"], left_ms(&state, 1)), (&json!(true), HOUR_MS));
    while left_ms(&players[0].refresh(), 0) > HOUR_MS - 20 {}
    let charged = 2 * HOUR_MS - left_ms(&play(&mut players, "4"), 0);
    assert!(u128::from(charged) <= began.elapsed().as_millis() + 1, "{charged} ms");
}

#[test]
fn the_host_calls_time_even_on_a_player_who_has_left() {
    let host = Hosted::start();
    let mut players = host.pair(on_a_clock(50, 0));
    play(&mut players, "4,4");
    let [ann, mut bo] = players;
    let token = ann.token.clone();
    drop(ann);
    let state = bo.wait_for(|state| state["status"] == "over");
    assert_eq!((&state["result"], &state["left_ms"]), (&json!({"winner": "o", "reason": "time"}), &json!([0, 50])));
    let mut ann = host.client();
    ann.join(&bo.id(), Some(&token)).unwrap();
    assert_eq!(ann.act(2, "4"), error("refused"));
}

/// A busy machine may hold the host up, which it rightly gives back, so one exact attempt is enough.
#[test]
fn offers_buy_no_time() {
    let host = Hosted::start();
    let mut players = host.pair(on_a_clock(HOUR_MS, 0));
    play(&mut players, "4,4");
    let [ann, _] = &mut players;
    let mut charges_in_full = || {
        let before = left_ms(&ann.refresh(), 0);
        let began = Instant::now();
        for _ in 0..20 {
            ann.offer("draw").and_then(|_| ann.decline()).unwrap();
        }
        let elapsed = began.elapsed().as_millis();
        u128::from(before.saturating_sub(left_ms(&ann.refresh(), 0))) >= elapsed
    };
    assert!((0..20).any(|_| charges_in_full()));
}

#[test]
#[ignore = "needs Python's websockets; scripts/checks/slow/host.sh runs it"]
fn the_example_bot_plays_a_whole_game() {
    let host = Hosted::start();
    let mut ann = host.client();
    ann.create(json!({"game": "gomoku", "rule": "swap2"})).unwrap();
    let link = format!("http://{}/?play={}", host.address, ann.id());
    let bot = std::thread::spawn(move || Command::new("python3").args(["examples/bots/guest.py", &link]).output());
    let mut state = ann.wait_for(|state| state["status"] == "playing");
    while state["result"].is_null() {
        ann.act(&state["ply"], texts(&state["legal"])[0]).unwrap();
        state = ann.wait_for(|state| state["to_act"] != 1);
    }
    let said: Value = serde_json::from_slice(&bot.join().unwrap().unwrap().stdout).unwrap();
    assert_eq!((&said, &state["names"][1]), (&state["result"], &json!("Random")));
}
