//! A game keeps its own seats and result, and opens again from what was stored or exported.

use inarow_controller::{
    Amendment, Colour, Edit, GameKind, GameResult, Navigation, Opening, Playing, Reviewing, SavedGame, Saving, Setup,
    Stage,
};

use crate::host::{AGAINST_EASY, Host, PEOPLE, new_game, seat};

const RED_WON: Option<GameResult> = Some(GameResult { winner: Some(Colour::X) });
const YELLOW_WON: Option<GameResult> = Some(GameResult { winner: Some(Colour::O) });

#[test]
fn a_game_keeps_its_own_seats() {
    let mut host = Host::new("connect4", "121212", AGAINST_EASY);
    host.play("1");
    let won = host.saved.clone();
    host.ask(seat(["human", "hard"]));
    host.ask(seat(["hard", "human"]));
    assert_eq!(host.ask(new_game("connect4")).players, ["hard", "human"]);
    assert_eq!(host.reopen(&won.id).players, AGAINST_EASY);
    assert_eq!((&host.stored[&won.id], won.kind), (&won, GameKind::Scored));
}

#[test]
fn a_review_leads_with_the_mistake_of_the_person_who_played() {
    let mut host = Host::new("tictactoe", "a1 b1 c3 b2 b3 a3 c1 c2", AGAINST_EASY);
    host.play("a2");
    host.ask(seat(["hard", "human"]));
    host.ask(Reviewing::Review { on: true });
    let review = host.finish_job().review.clone().unwrap();
    assert_eq!(review.mistakes[review.leading[0]].side, Colour::X);
}

#[test]
fn choosing_the_computer_leaves_a_game_as_it_was() {
    let mut host = Host::new("connect4", "", PEOPLE);
    host.play("4 4 3");
    let left = host.saved.clone();
    assert_eq!((host.ask(seat(AGAINST_EASY)).stage, host.controller.job()), (Stage::Paused, None));
    assert_eq!(host.reload().stage, Stage::Paused);

    host.ask(Playing::Resume);
    assert_eq!(host.finish_job().ply, 4);
    assert_eq!((&host.saved.players, host.saved.kind), (&AGAINST_EASY.map(Into::into), GameKind::Friendly));
    assert_eq!((&host.stored[&left.id], host.stored.len()), (&left, 2));
}

#[test]
fn players_who_are_chosen_before_a_person_has_moved_get_a_game_that_counts() {
    let mut host = Host::new("connect4", "", AGAINST_EASY);
    assert_eq!(host.ask(seat(["easy", "human"])).stage, Stage::Thinking);
    host.finish_job();
    assert_eq!((host.ask(seat(["hard", "human"])).ply, host.view.stage), (0, Stage::Thinking));
    assert_eq!((host.saved.players[0].as_str(), host.saved.kind), ("hard", GameKind::Scored));
}

#[test]
fn a_win_does_not_count_against_a_player_who_had_no_part_in_it() {
    let mut host = Host::new("connect4", "121212", AGAINST_EASY);
    host.ask(seat(["human", "perfect"]));
    host.play("1");
    assert_eq!((host.saved.result, host.saved.kind), (RED_WON, GameKind::Friendly));

    // Nor by way of a line that was tried in a review, with a weaker opponent.
    let mut host = Host::new("connect4", "12121277", ["human", "perfect"]);
    host.ask(Reviewing::Review { on: true });
    host.ask(seat(PEOPLE));
    host.ask(Reviewing::Retry { ply: 6 });
    host.play("6 6");
    host.ask(seat(["human", "perfect"]));
    host.play("1");
    assert_eq!((host.saved.result, host.saved.kind, host.stored.len()), (RED_WON, GameKind::Friendly, 1));
}

#[test]
fn a_result_is_the_first_ending_played_here() {
    let mut host = Host::new("connect4", "121212", PEOPLE);
    host.play("1");
    host.ask(Navigation::Undo);
    host.play("3");
    host.reload();
    assert_eq!(host.play("2").status, "Yellow wins");
    assert_eq!((host.saved.result, host.saved.kind, host.stored.len()), (RED_WON, GameKind::Scored, 1));

    host.open("1212121");
    assert_eq!((host.saved.result, host.saved.kind), (RED_WON, GameKind::Record));
}

#[test]
fn a_games_result_is_what_it_reopens_at() {
    let mut host = Host::new("connect4", "121212", PEOPLE);
    let id = host.saved.id.clone();
    host.play("1");
    host.ask(Navigation::Undo);
    host.play("7 2");
    host.promote();
    assert_eq!((host.saved.result, host.saved.kind), (YELLOW_WON, GameKind::Friendly));
    host.ask(new_game("connect4"));
    assert_eq!((host.reopen(&id).ply, host.view.status.as_str()), (8, "Yellow wins"));

    let mut host = Host::new("connect4", "1212127", PEOPLE);
    host.ask(Navigation::Undo);
    host.play("1");
    let won = host.saved.clone();
    host.delete_variation();
    assert_eq!((host.saved.result, host.saved.played.as_str()), (None, "1 2 1 2 1 2 7"));
    host.ask(Amendment::RestoreVariation);
    assert_eq!(host.saved, won);
    host.promote();
    assert_eq!((host.saved.result, host.saved.kind), (RED_WON, GameKind::Scored));
}

#[test]
fn a_deletion_that_comes_twice_deletes_once_and_can_be_undone() {
    let mut host = Host::new("connect4", "44", PEOPLE);
    host.ask(Navigation::Back);
    host.play("1 2");
    host.ask(Navigation::Back);
    let deletion = Amendment::DeleteVariation { at: host.play("3 5").at.clone() };
    host.ask(deletion.clone());
    host.ask(deletion);
    assert_eq!(host.list(), "4 4 | >1 2");
    assert_eq!(host.ask(Navigation::Undo).query, "?pos=4135");
    assert_eq!(host.list(), "4 4 | >1 2 | >>3 5");

    host.delete_variation();
    host.delete_variation();
    host.ask(Amendment::RestoreVariation);
    assert!(!host.ask(Amendment::RestoreVariation).can_restore_variation);
    assert_eq!(host.list(), "4 4 | >1 2 | >>3 5");
}

#[test]
fn a_move_answers_only_the_position_that_it_names() {
    let mut host = Host::new("connect4", "", PEOPLE);
    let tap = Playing::Play { cell: 3, at: host.view.at.clone() };
    for _ in 0..3 {
        host.ask(tap.clone());
    }
    assert_eq!(host.list(), "4");
    host.ask(new_game("connect4"));
    assert_eq!(host.ask(tap).ply, 0, "the same position in another game is another position");
}

#[test]
fn a_game_is_stored_once_there_is_something_to_lose() {
    let mut host = Host::new("connect4", "", PEOPLE);
    host.ask(Opening::NewGame { game: "trinity".into(), level_start: true, rule: None });
    host.reload();
    host.ask(new_game("connect4"));
    assert!(host.stored.is_empty());
    host.edit(Edit::Begin);
    host.edit(Edit::Put { cell: 0, stone: Some(Colour::X) });
    host.edit(Edit::Finish);
    assert_eq!(host.stored.values().map(|saved| &saved.start).collect::<Vec<_>>(), ["7/7/7/7/7/x6 o"]);
}

#[test]
fn the_stored_copy_takes_a_games_place_unless_a_move_has_overtaken_it() {
    let mut first = Host::new("connect4", "121212", PEOPLE);
    let mut second = Host::new("connect4", "121212", PEOPLE);
    second.play("1");
    let stored = Box::new(second.saved);
    let revision = first.revision;
    assert!(first.ask(Opening::Sync { revision, saved: stored.clone() }).looking_back);
    assert_eq!((first.view.ply, first.view.plies), (6, 7));
    assert_eq!(first.ask(Opening::Reopen { saved: stored.clone(), review: true }).status, "Red wins");

    first.ask(Navigation::Back);
    first.play("7");
    first.ask(Opening::Sync { revision, saved: stored });
    assert_eq!(first.list(), "1 2 1 2 1 2 1 | >7");
}

#[test]
fn a_games_address_opens_it_at_that_position_and_adds_no_move() {
    let saved = Some(Host::new("connect4", "443", AGAINST_EASY).saved);
    for (position, stage) in [("443", Stage::Paused), ("44", Stage::Person)] {
        let host = Host::with(Setup { saved: saved.clone(), position: position.into(), ..Setup::default() });
        assert_eq!((host.view.ply, host.view.plies, host.view.stage), (position.len(), 3, stage));
    }
}

fn sample() -> SavedGame {
    SavedGame::from_json(include_str!("saved-game-2.json")).unwrap()
}

#[test]
fn every_version_of_a_saved_game_opens_whole() {
    assert_eq!(SavedGame::from_json(include_str!("saved-game-1.json")).unwrap(), sample());
    let mut host = Host::new("gomoku", "", PEOPLE);
    let view = host.ask(Opening::Reopen { saved: Box::new(sample()), review: false });
    assert_eq!((view.status.as_str(), view.query.as_str()), ("Red wins", "?pos=4455667"));
    assert_eq!(host.list(), "4 4 5 5 | >3 6 | >6 | 6 6 | >3 | 7");
    assert_eq!(host.ask(Navigation::GoTo { ply: 4 }).comment, "This loses.");
    assert_eq!(host.saved, sample());

    let marked = SavedGame::from_json(include_str!("saved-game-3.json")).unwrap();
    host.open(include_str!("saved-game-3.json"));
    assert_eq!((host.view.notes.marks.len(), &host.saved.lines), (1, &marked.lines));

    host.open(include_str!("saved-game-1.json"));
    assert_eq!(SavedGame { id: sample().id, kind: GameKind::Scored, ..host.saved }, sample());
}

#[test]
fn a_saved_game_keeps_its_friend_and_its_clock() {
    let samples = [
        (include_str!("saved-game-3-shared.json"), "Your turn, Red"),
        (include_str!("saved-game-3-timed.json"), "Yellow wins on time"),
    ];
    for (text, status) in samples {
        let saved = SavedGame::from_json(text).unwrap();
        let mut host = Host::new("gomoku", "", PEOPLE);
        let view = host.ask(Opening::Reopen { saved: Box::new(saved.clone()), review: false });
        assert_eq!(view.status, status);
        assert_eq!(host.saved, saved);
    }
}

#[test]
fn a_game_whose_result_was_left_behind_goes_back_to_it() {
    let mut host = Host::new("gomoku", "", PEOPLE);
    let saved = Box::new(SavedGame { played: "4 4 5 6".into(), ..sample() });
    host.ask(Opening::Reopen { saved, review: false });
    assert_eq!(host.saved, sample());
}

#[test]
fn a_damaged_or_newer_saved_game_is_refused_and_changes_nothing() {
    type Damage = fn(&mut SavedGame);
    let damages: [(Damage, &str); 4] = [
        (|saved| saved.version = 4, "saved in format 4"),
        (|saved| saved.lines[1].moves = "9".into(), "line 2: move 6: there is no column 9"),
        (|saved| saved.lines[1].after = 30, "line 2: the line before it has no move 30"),
        (|saved| saved.players[1] = "ugi:true".into(), "command line"),
    ];
    for (damage, reason) in damages {
        let mut host = Host::new("connect4", "1", PEOPLE);
        let mut saved = sample();
        damage(&mut saved);
        assert_eq!(host.ask(Opening::Reopen { saved: Box::new(saved), review: false }).query, "?pos=1");
        assert!(host.said().contains(reason), "{}", host.said());
    }
}

#[test]
fn a_saved_or_exported_game_opens_again_with_all_its_moves_and_its_players() {
    for (game, moves, variation, ending) in [
        ("connect4", "4 4 5", None, ".txt"),
        ("connect4", "1212121", None, ".txt"),
        ("connect4", "4 4 5", Some("3"), ".json"),
        ("trinity", "f1 g1", None, ".txt"),
        ("trinity", "f1 g1", Some("d1"), ".json"),
        ("gomoku", "h8 i9 h9", Some("g7"), ".sgf"),
        ("renju", "h8 i9 h9", Some("g7"), ".sgf"),
    ] {
        let lone_person =
            if game == "trinity" { ["alphabeta:depth=2", "human"] } else { ["human", "alphabeta:depth=2"] };
        for players in [PEOPLE, lone_person] {
            let mut host = Host::new(game, moves, players);
            host.ask(Navigation::Back);
            if let Some(variation) = variation {
                host.play(variation);
            }
            let saved = host.saved.clone();
            assert_eq!(saved.lines.len(), 1 + usize::from(variation.is_some()));
            let (name, text) = host.file(Saving::SaveGame);
            assert_eq!(host.file(Saving::Export { saved: Box::new(saved.clone()) }), (name.clone(), text.clone()));
            assert!(name.starts_with(game) && name.ends_with(ending), "{name}");

            let mut reader = Host::new("tictactoe", "", ["human", "medium"]);
            assert_ne!(reader.open(&text).stage, Stage::Thinking);
            let found = reader.saved;
            assert_eq!((found.game, found.lines, found.players), (saved.game, saved.lines, saved.players), "{text}");
            assert!(found.names == [None, None] && (found.result.is_none() || found.kind == GameKind::Friendly));
        }
    }
}

#[test]
fn each_game_is_saved_under_a_name_of_its_own() {
    let mut host = Host::new("connect4", "", AGAINST_EASY);
    let mut names = std::collections::BTreeSet::new();
    for _ in 0..50 {
        host.ask(new_game("connect4"));
        names.insert(host.file(Saving::SaveGame).0);
    }
    assert!(names.len() == 50 && names.iter().all(|name| name.starts_with("connect4-human-easy-")), "{names:?}");
    host.open("(;GM[4]SZ[15]PB[../Åse]PW[B\\\\o];B[hh])");
    assert!(host.file(Saving::SaveGame).0.starts_with("gomoku-Åse-B-o-"));
}
