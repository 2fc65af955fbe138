//! The clocks of a game on one screen.

use std::time::Duration;

use inarow::Side;
use inarow_controller::{ClockChoice, Colour, Navigation, Opening, Playing, Request, Reviewing, Stage, Termination};

use crate::host::{AGAINST_EASY, Host, PEOPLE};

fn on_the_clock(players: [&str; 2]) -> Host {
    let mut host = Host::new("connect4", "", players);
    host.ask(Playing::Clock { clock: Some(ClockChoice { initial_ms: 60_000, increment_ms: 2000 }) });
    host
}

/// The seconds that each side has left at some moment, and whose clock runs.
fn read_at(host: &mut Host, seconds: u64) -> ([u32; 2], Option<Colour>) {
    host.controller.set_time(Duration::from_secs(seconds));
    let clocks = host.ask(Request::Refresh).clocks.clone().unwrap();
    (clocks.left_ms.map(|left| left / 1000), clocks.running)
}

#[test]
fn a_move_earns_its_increment_and_the_clocks_outlast_a_reload() {
    let mut host = on_the_clock(PEOPLE);
    assert_eq!(read_at(&mut host, 100), ([60, 60], None));
    host.play("4");
    assert_eq!(read_at(&mut host, 110), ([62, 50], Some(Colour::O)));
    host.play("4");
    host.ask(Navigation::Back);
    assert_eq!(read_at(&mut host, 500), ([62, 52], None));
    host.ask(Navigation::Forward);
    host.reload();
    assert_eq!(read_at(&mut host, 7), ([55, 52], Some(Colour::X)));
}

#[test]
fn a_loss_on_time_is_the_games_result_whatever_is_tried_afterwards() {
    let mut host = on_the_clock(PEOPLE);
    host.play("4 4");
    assert_eq!(read_at(&mut host, 63), ([0, 62], None));
    host.play("3");
    assert_eq!((host.view.stage, host.view.status.as_str(), host.view.ply), (Stage::Over, "Yellow wins on time", 2));

    host.ask(Navigation::Undo);
    host.play("1 4 1 4 1 4");
    assert_eq!(host.view.status, "Red wins");
    host.reload();
    let saved = &host.saved;
    assert_eq!((saved.result.unwrap().winner, saved.termination), (Some(Colour::O), Some(Termination::Time)));
    assert_eq!((saved.played.as_str(), saved.clock.unwrap().left_ms), ("4 4", [0, 62_000]));
}

#[test]
fn the_computer_is_on_the_clock_too_and_its_search_is_not_begun_again_as_time_passes() {
    let mut host = on_the_clock(AGAINST_EASY);
    host.play("4");
    let job = host.controller.job().cloned();
    assert_eq!(read_at(&mut host, 5), ([62, 55], Some(Colour::O)));
    assert_eq!(host.controller.job().cloned(), job);

    let late = host.search();
    host.controller.set_time(Duration::from_secs(61));
    let events = host.controller.update(late);
    host.take(events);
    assert_eq!((host.view.status.as_str(), host.view.ply), ("Red wins on time", 1));
}

#[test]
fn another_clock_waits_for_the_next_game() {
    let mut host = on_the_clock(PEOPLE);
    host.play("4");
    host.ask(Playing::Clock { clock: None });
    assert!(host.view.clocks.is_some() && host.note().contains("next game"));
    host.ask(Opening::Restart);
    assert_eq!(host.view.clocks, None);
}

#[test]
fn clocks_with_no_limit_run_from_the_first_move_and_outlast_a_takeback() {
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
