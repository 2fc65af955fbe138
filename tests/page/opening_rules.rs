//! Opening rules against the computer and between two people at one screen.

use inarow_controller::{Asking, GameKind, Navigation, Opening, Playing, Reviewing, Setup, Stage, View};

use crate::host::{AGAINST_EASY, Host, PEOPLE};

fn under(rule: &str, players: [&str; 2]) -> Host {
    let players = players.map(Into::into);
    Host::with(Setup { game: String::new(), rule: Some(rule.into()), players, ..Setup::default() })
}

fn choose<'a>(host: &'a mut Host, text: &str) -> &'a View {
    let steps = host.view.steps.clone().unwrap();
    let action = steps.choices.iter().find(|choice| choice.text == text).unwrap().action.clone();
    host.ask(Playing::Choose { action, taken: steps.taken })
}

#[test]
fn each_step_says_who_must_do_what_and_a_wrong_one_why_not() {
    let mut host = under("rif", PEOPLE);
    assert_eq!(host.view.query, "?game=renju&rule=rif");
    assert_eq!(host.note(), "The first player must put the first stone in the centre.");
    host.play("h8 h10");
    assert!(host.note().contains("3×3") && host.view.ply == 1, "{}", host.note());
    assert_eq!(host.view.board.cells.iter().filter(|cell| cell.legal).count(), 8);
    assert_eq!(host.play("h9 i9").opening_name.as_deref(), Some("D4 Kagetsu"));
    choose(&mut host, "Take Black");
    assert_eq!(host.note(), "The colours were swapped. The first player must put a stone for White.");
    host.play("g7 a1 a2");
    assert_eq!(host.view.board.sketch.as_ref().unwrap().ghosts.len(), 2);
    assert!(host.stored.is_empty());
    assert_eq!(host.play("a2").steps, None);
    assert_eq!(host.saved.opening.as_ref().unwrap().steps.join(", "), "h8, h9, i9, swap, g7, offer a1, offer a2, a2");
    assert_eq!((host.stored.len(), host.view.query.as_str()), (1, "?game=renju&pos=h8+h9+i9+g7+a2"));
}

#[test]
fn the_players_follow_a_swap_which_can_be_taken_back_and_outlives_a_reload() {
    let mut host = under("rif", ["easy", "human"]);
    for _ in 0..3 {
        assert_eq!(host.view.status, "The computer is thinking…");
        host.finish_job();
    }
    host.ask(Asking::Hint);
    host.finish_job();
    assert!(host.note().starts_with("Hint: Take "), "{}", host.note());
    assert_eq!(choose(&mut host, "Take Black").players, AGAINST_EASY);
    assert_eq!(host.ask(Playing::Choose { action: "swap".into(), taken: 3 }).players, AGAINST_EASY);
    assert_eq!(host.reload().stage, Stage::Thinking);
    host.finish_job();
    assert_eq!(host.note(), "Now offer fifth moves: 2 to go.");
    let undone = host.ask(Navigation::Undo);
    assert_eq!((undone.ply, undone.stage, &undone.players[0][..]), (3, Stage::Person, "easy"));
    assert_eq!(host.ask(Reviewing::Review { on: true }).review, None);
}

#[test]
fn the_computer_plays_every_rule_to_its_end_and_the_game_counts() {
    for rule in ["pro", "swap2", "rif", "yamaguchi", "soosorv", "taraguchi"] {
        let mut host = under(rule, ["easy", "random"]);
        while host.view.steps.is_some() {
            host.finish_job();
        }
        let swaps = host.saved.opening.as_ref().unwrap().steps.iter().filter(|step| *step == "swap").count();
        assert_eq!((&host.saved.players[swaps % 2][..], host.saved.kind), ("easy", GameKind::Scored), "{rule}");
        let plies = host.view.ply;
        assert_eq!(host.finish_job().ply, plies + 1);
        assert_eq!(host.ask(Opening::Restart).players[0], "easy");
        assert_eq!((host.view.rule, host.view.ply), (Some(rule), 0));
    }
}

#[test]
fn a_game_that_leaves_its_opening_does_not_count() {
    let mut host = under("pro", PEOPLE);
    assert!(!host.play("h8 h9 a1").can_undo);
    host.ask(Navigation::Back);
    host.play("i8");
    assert_eq!(host.saved.kind, GameKind::Friendly);
}

#[test]
fn a_link_whose_rule_does_not_fit_says_why() {
    for (game, position, rule, cause) in [
        ("renju", "", "swap3", "no such opening rule"),
        ("connect4", "", "pro", "opening rule"),
        ("renju", "h8", "rif", "starts from the empty board"),
    ] {
        let setup = Setup { game: game.into(), position: position.into(), rule: Some(rule.into()), ..Setup::default() };
        let host = Host::with(setup);
        assert!(host.said().contains(cause), "{}", host.said());
        assert_eq!((host.view.rule, host.view.board.game.as_str()), (None, game));
    }
}
