//! Games between people at different screens, as each one's controller sees them.

use inarow_controller::{
    Asking, Colour, Edit, Event, GameResult, Navigation, Opening, Reviewing, SharedGame, Sharing, Stage, Termination,
    Way,
};

use crate::host::{Host, PEOPLE, new_game};

fn hosted(game: &str, rule: Option<&str>, actions: &[&str], seat: Option<usize>) -> SharedGame {
    SharedGame {
        way: Way::Host,
        id: "abc".into(),
        game: game.into(),
        start: "startpos".into(),
        rule: rule.map(Into::into),
        actions: actions.iter().map(|&action| action.into()).collect(),
        names: ["Ann".into(), "Bob".into()],
        seat,
        is_open: false,
        ending: None,
    }
}

fn follow(host: &mut Host, shared: SharedGame) {
    host.ask(Sharing::Follow { shared: Box::new(shared), saved: None, bring: true });
    assert_eq!(host.said(), "");
}

fn at_table(shared: SharedGame) -> Host {
    let mut host = Host::new("connect4", "", PEOPLE);
    follow(&mut host, shared);
    host
}

fn acts(host: &Host) -> Vec<(usize, &str)> {
    let acts = host.events.iter().filter_map(|event| match event {
        Event::Act { ply, action } => Some((*ply, action.as_str())),
        _ => None,
    });
    acts.collect()
}

fn legal(host: &Host) -> Vec<&str> {
    host.view.board.cells.iter().filter(|cell| cell.legal).map(|cell| cell.name.as_str()).collect()
}

fn choices(host: &Host) -> Vec<(&str, &str)> {
    let choices = &host.view.table.as_ref().unwrap().choices;
    choices.iter().map(|choice| (choice.action.as_str(), choice.text.as_str())).collect()
}

/// Opens a link in a new tab of the same browser.
fn receive(host: &mut Host, query: &str, seat: Option<usize>) {
    host.ask(new_game("tictactoe"));
    let saved = host.stored.values().find(|saved| saved.shared.is_some()).cloned().map(Box::new);
    host.ask(Sharing::Receive { query: query.into(), saved, seat, name: String::new() });
}

#[test]
fn a_move_on_a_host_is_only_asked_for_and_only_in_turn() {
    let mut host = at_table(hosted("connect4", None, &["4"], Some(1)));
    assert_eq!((host.view.stage, host.view.status.as_str()), (Stage::Person, "Your turn, Yellow"));
    host.play("3");
    assert_eq!((acts(&host), host.view.ply), (vec![(1, "3")], 1));

    follow(&mut host, hosted("connect4", None, &["4", "3"], Some(1)));
    assert_eq!(host.played().text, "Yellow played column 3.");
    assert_eq!((host.view.stage, host.view.status.as_str()), (Stage::Waiting, "Ann’s turn"));
    host.play("3");
    assert_eq!((acts(&host), legal(&host)), (vec![], vec![]));
}

#[test]
fn the_engine_is_off_until_the_end_however_the_game_is_reached() {
    let mut host = Host::new("connect4", "", PEOPLE);
    host.ask(Asking::Analyze { on: true });
    follow(&mut host, hosted("connect4", None, &["4", "4"], Some(0)));
    let review = Opening::Reopen { saved: Box::new(host.saved.clone()), review: true };
    let requests = [
        Asking::Hint.into(),
        Asking::PlayHint.into(),
        Asking::Analyze { on: true }.into(),
        Asking::Solve { on: true }.into(),
        Reviewing::Review { on: true }.into(),
        Reviewing::Retry { ply: 0 }.into(),
        Navigation::Undo.into(),
        Edit::Begin.into(),
        crate::host::seat(["perfect", "perfect"]),
        review.into(),
    ];
    for request in requests {
        host.ask(request.clone());
        assert_eq!(host.controller.job(), None, "{request:?}");
        assert_eq!((host.view.stage, host.view.ply, host.view.can_hint), (Stage::Person, 2, false), "{request:?}");
    }
    host.reload();
    host.ask(Asking::Hint);
    assert_eq!(host.controller.job(), None);

    let ending = Some((GameResult { winner: Some(Colour::O) }, Termination::Time));
    follow(&mut host, SharedGame { ending, ..hosted("connect4", None, &["4", "4"], Some(0)) });
    assert_eq!((host.view.stage, host.view.status.as_str()), (Stage::Over, "Yellow wins on time"));
    host.ask(Reviewing::Review { on: true });
    assert!(host.controller.job().is_some());
    assert_eq!(host.stored["host-abc"].names, [Some("Ann".into()), Some("Bob".into())]);
}

#[test]
fn a_takeback_leaves_one_line_and_study_after_the_end_is_kept() {
    let mut host = at_table(hosted("connect4", None, &["4", "3", "2"], Some(0)));
    follow(&mut host, hosted("connect4", None, &["4", "3"], Some(0)));
    assert_eq!((host.list().as_str(), host.note()), ("4 3", "The move was taken back."));

    let won = hosted("connect4", None, &["1", "2", "1", "2", "1", "2", "1"], Some(0));
    follow(&mut host, won.clone());
    host.ask(Navigation::Back);
    host.play("7");
    host.reload();
    follow(&mut host, won);
    assert_eq!(host.list(), "1 2 1 2 1 2 1 | >7");
}

#[test]
fn a_spectator_stores_nothing_and_a_late_state_brings_no_game_back() {
    let mut host = at_table(hosted("connect4", None, &["4"], None));
    host.play("4");
    assert!(acts(&host).is_empty() && host.stored.is_empty());
    host.ask(new_game("trinity"));
    host.ask(Sharing::Follow {
        shared: Box::new(hosted("connect4", None, &["4", "4"], None)),
        saved: None,
        bring: false,
    });
    assert_eq!((host.view.board.game.as_str(), &host.view.table), ("trinity", &None));
}

#[test]
fn each_step_of_an_opening_says_who_must_do_what() {
    let swap2 = |actions: &[&str], seat| at_table(hosted("gomoku-exact", Some("swap2"), actions, Some(seat)));
    assert_eq!(swap2(&[], 0).note(), "Now put a stone for Black.");
    assert_eq!(swap2(&["h8"], 1).note(), "Ann must put a stone for White.");
    assert_eq!(swap2(&["h8", "h9"], 0).note(), "Now put a stone for Black.");
    let choosing = swap2(&["h8", "h9", "j8"], 1);
    assert_eq!(choices(&choosing), [("swap", "Take Black"), ("stay", "Take White"), ("extend", "Add two stones")]);
    assert!(legal(&choosing).is_empty());
    let swapped = swap2(&["h8", "h9", "j8", "swap"], 0);
    assert_eq!((swapped.view.status.as_str(), swapped.note()), ("Your turn, White", "The colours were swapped."));
    assert_eq!(swapped.saved.names, [Some("Bob".into()), Some("Ann".into())]);

    let rif = |actions: &[&str], seat| at_table(hosted("renju", Some("rif"), actions, Some(seat)));
    assert_eq!(legal(&rif(&[], 0)), ["h8"]);
    assert_eq!(legal(&rif(&["h8"], 0)).len(), 8);
    let mut offering = rif(&["h8", "h9", "h6", "stay", "h10", "offer g7"], 0);
    assert!(!legal(&offering).contains(&"i7"), "it mirrors the first offer");
    offering.play("g8");
    assert_eq!(acts(&offering), [(6, "offer g8")]);
    assert_eq!(legal(&rif(&["h8", "h9", "h6", "stay", "h10", "offer g7", "offer g8"], 1)), ["g7", "g8"]);
}

#[test]
fn whole_games_by_message_stay_one_saved_game_on_each_side() {
    for game in ["connect4", "trinity", "renju&rule=taraguchi"] {
        let mut sides = [(); 2].map(|()| Host::new("connect4", "", PEOPLE));
        receive(&mut sides[0], &format!("?game={game}&first=Ann+%26+co&message=m1"), Some(0));
        for turn in 0.. {
            let host = &mut sides[turn % 2];
            while let Some(table) = host.view.table.clone().filter(|table| table.is_own_turn) {
                match table.choices.last() {
                    Some(choice) => host.ask(Sharing::Act { action: choice.action.clone(), ply: table.ply }),
                    None => {
                        let name = legal(host)[0].to_owned();
                        host.play(&name)
                    }
                };
            }
            let link = host.view.query.clone();
            let is_over = host.view.stage == Stage::Over;
            receive(&mut sides[(turn + 1) % 2], &link, None);
            assert_eq!(sides[(turn + 1) % 2].said(), "");
            if is_over {
                break;
            }
        }
        let [first, second] = sides.map(|host| {
            assert_eq!(host.stored.len(), 1);
            host.stored["message-m1"].clone()
        });
        assert!(first.result.is_some() && first.own_side != second.own_side);
        assert_eq!((first.lines, first.result, &first.names), (second.lines, second.result, &second.names));
        assert!(first.names.contains(&Some("Ann & co".into())));
    }
}

#[test]
fn a_link_can_only_add_to_the_copy_that_is_here() {
    let mut host = Host::new("connect4", "", PEOPLE);
    receive(&mut host, "?actions=4&message=m1", None);
    host.play("3");
    receive(&mut host, "?actions=4&message=m1", None);
    assert_eq!((host.list().as_str(), host.view.stage), ("4 3", Stage::Waiting));
    assert!(host.note().contains("an older one"));

    for link in ["?actions=4_5_4&message=m1", "?game=drop:8x8:4&actions=4_3_4&message=m1"] {
        receive(&mut host, link, None);
        assert!(host.said().contains("does not go on from your copy"), "{link}");
        assert_eq!(host.list(), "4 3");
    }
    receive(&mut host, "?actions=4_3_4_1_4&message=m1", None);
    assert!(host.note().contains("not made in this browser"));

    host.ask(Sharing::Act { action: "resign".into(), ply: 5 });
    assert_eq!(host.view.query, "?game=connect4&actions=4_3_4_1_4&resigned=second&message=m1");
    let mut winner = Host::new("connect4", "", PEOPLE);
    receive(&mut winner, &host.view.query, None);
    assert_eq!((winner.view.status.as_str(), winner.saved.own_side), ("Yellow resigned. Red wins", Some(Colour::X)));
}

#[test]
fn a_damaged_link_names_its_fault_and_changes_nothing() {
    for (link, fault) in [
        ("?actions=4_9&message=m1", "move 2"),
        ("?actions=4_swap&message=m1", "move 2"),
        ("?game=renju&rule=swap3&message=m1", "no such opening rule"),
        ("?game=chess&message=m1", "chess"),
        ("?resigned=third&message=m1", "damaged"),
        ("?actions=4&message=", "damaged"),
    ] {
        let mut host = Host::new("connect4", "", PEOPLE);
        receive(&mut host, link, None);
        assert!(host.said().contains(fault), "{link}: {}", host.said());
        assert!(host.stored.is_empty() && host.view.table.is_none());
    }
}
