//! One game, and several people who each have their own place in it.

use std::time::Duration;

use inarow::Side;
use inarow_controller::{
    Amendment, Event, LiveGame, Navigation, Opening, Playing, Request, Reviewing, Sender, View, Viewer,
};
use inarow_core::language::Language;

use crate::host::{Host, PEOPLE, new_game, seat};

fn view_in(mut events: Vec<Event>) -> View {
    let Some(Event::View { view }) = events.pop() else { panic!("no view in {events:?}") };
    *view
}

fn play(viewer: &mut Viewer, game: &mut LiveGame, cell: usize) -> View {
    let at = view_in(viewer.refresh(game)).at;
    view_in(viewer.request(game, Playing::Play { cell, at }))
}

#[test]
fn a_sender_moves_only_for_its_own_seat_and_only_the_owner_amends() {
    let mut game = LiveGame::default();
    let mut owner = Viewer::new(Sender::Owner, &game);
    owner.request(&mut game, seat(PEOPLE));
    let mut yellow = Viewer::new(Sender::Seat(Side::O), &game);
    let mut spectator = Viewer::new(Sender::Spectator, &game);
    assert_eq!(play(&mut yellow, &mut game, 0).plies, 0);
    assert_eq!(play(&mut owner, &mut game, 3).plies, 1);
    yellow.request(&mut game, Navigation::Forward);
    spectator.request(&mut game, Navigation::Forward);
    assert_eq!(play(&mut spectator, &mut game, 0).plies, 1);
    assert_eq!(play(&mut yellow, &mut game, 4).query, "?pos=45");
    for viewer in [&mut yellow, &mut spectator] {
        viewer.request(&mut game, new_game("gomoku"));
        viewer.request(&mut game, seat(["easy", "easy"]));
    }
    let view = view_in(owner.refresh(&mut game));
    assert_eq!((view.board.game.as_str(), view.plies, view.players), ("connect4", 2, PEOPLE.map(Into::into)));
}

#[test]
fn a_viewer_keeps_its_own_place_and_language_while_the_game_changes() {
    let mut game = LiveGame::default();
    let mut owner = Viewer::new(Sender::Owner, &game);
    owner.request(&mut game, Opening::Open { text: "?pos=44&x=human".into(), number: None });
    owner.request(&mut game, Navigation::Back);
    let variation = play(&mut owner, &mut game, 0);
    let mut spectator = Viewer::new(Sender::Spectator, &game);
    spectator.request(&mut game, Request::Language { language: Language::Nb });
    assert_eq!(view_in(owner.request(&mut game, Navigation::GoTo { ply: 0 })).status, "Red’s turn");
    let seen = view_in(spectator.refresh(&mut game));
    assert!(seen.query == "?pos=41" && seen.status.contains("Rød"), "{seen:?}");

    owner.request(&mut game, Navigation::GoToMove { node: variation.node });
    owner.request(&mut game, Amendment::DeleteVariation { at: variation.at });
    assert_eq!(view_in(spectator.refresh(&mut game)).query, "?pos=4");
    owner.request(&mut game, new_game("renju"));
    assert_eq!(view_in(spectator.refresh(&mut game)).query, "?game=renju");
}

#[test]
fn the_clocks_run_from_the_first_move_and_outlast_a_takeback() {
    let mut host = Host::new("connect4", "", PEOPLE);
    let seconds_at = |host: &mut Host, now| {
        host.controller.set_time(Duration::from_secs(now));
        [Side::X, Side::O].map(|side| host.controller.game().clock(side).used().as_secs())
    };
    assert_eq!(seconds_at(&mut host, 100), [0, 0]);
    host.play("4");
    assert_eq!(seconds_at(&mut host, 103), [0, 3]);
    host.play("4");
    assert_eq!(seconds_at(&mut host, 108), [5, 3]);
    host.ask(Navigation::Undo);
    assert_eq!(seconds_at(&mut host, 109), [5, 4]);
    host.ask(Reviewing::Review { on: true });
    assert_eq!(seconds_at(&mut host, 200), [5, 4]);
    host.ask(Opening::Restart);
    assert_eq!(seconds_at(&mut host, 300), [0, 0]);
}
