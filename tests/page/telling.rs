//! What the screen says of a line, a set-up position and a game's end.

use inarow_controller::{Colour, Edit, Event, Navigation, Opening, Previewing, Request, Reviewing};
use inarow_core::language::Language;

use crate::host::{Host, PEOPLE};

fn preview(host: &mut Host, shown: usize) {
    let moves = host.view.line.as_ref().unwrap().moves.iter().map(|step| step.name.clone()).collect();
    host.ask(Previewing::Preview { moves, shown, at: host.view.at.clone() });
}

fn stones(host: &Host) -> usize {
    host.view.board.cells.iter().filter(|cell| cell.stone.is_some()).count()
}

#[test]
fn a_long_reason_is_stepped_through_and_its_marks_come_with_a_legend() {
    let mut host = Host::new("connect4", "4244325623631373", PEOPLE);
    host.ask(Reviewing::Review { on: true });
    let mistakes = host.finish_job().review.clone().unwrap().mistakes;
    let mut long_lines = 0;
    for mistake in mistakes {
        host.ask(Navigation::GoTo { ply: mistake.shown_ply });
        assert!(host.view.reason.is_some());
        assert_eq!(host.view.board.sketch.is_some(), host.view.legend.is_some());
        let Some(line) = host.view.line.clone().filter(|line| line.moves.len() > 9) else { continue };
        long_lines += 1;
        assert_eq!(host.view.board.sketch, None, "its marks would hang in the air");
        preview(&mut host, line.moves.len());
        assert_eq!(stones(&host), mistake.shown_ply + line.moves.len());
        assert!(host.view.board.sketch.is_some() && host.view.legend.is_some());
        assert!(host.view.board.cells.iter().all(|cell| !cell.legal));
        host.ask(Previewing::ClosePreview);
        assert_eq!((stones(&host), host.saved.lines.len()), (mistake.shown_ply, 1));
    }
    assert!(long_lines > 0);
}

#[test]
fn a_preview_ends_at_an_illegal_move_and_with_the_persons_next_act() {
    let mut host = Host::new("connect4", "44", PEOPLE);
    let moves = ["3", "5", "9", "2"].map(Into::into).into();
    host.ask(Previewing::Preview { moves, shown: 4, at: host.view.at.clone() });
    assert_eq!((stones(&host), host.view.line.as_ref().unwrap().moves.len(), host.view.plies), (4, 2, 2));
    host.ask(Navigation::Back);
    assert_eq!((stones(&host), &host.view.line), (1, &None));
}

#[test]
fn a_position_that_no_game_leads_to_says_why() {
    let set_up = |discs: &[(usize, Colour)]| {
        let mut host = Host::new("connect4", "", PEOPLE);
        host.edit(Edit::Begin);
        for &(cell, stone) in discs {
            host.edit(Edit::Put { cell, stone: Some(stone) });
        }
        let while_editing = host.view.warning.clone();
        assert_eq!(host.edit(Edit::Finish).warning, while_editing);
        while_editing.unwrap_or_default()
    };
    assert_eq!(set_up(&[(3, Colour::X), (3, Colour::O)]), "");
    assert!(set_up(&[(3, Colour::O), (3, Colour::X)]).contains("cannot stack the discs"));
    let red_line = [0, 0, 0, 0].map(|cell| (cell, Colour::X));
    let yellow = [1, 1, 1, 6].map(|cell| (cell, Colour::O));
    assert!(set_up(&[&red_line[..], &yellow].concat()).contains("with Red’s line"));
    assert_eq!(set_up(&[&red_line[..], &yellow[..3]].concat()), "");
}

#[test]
fn a_beginners_trinity_review_tells_the_stones_given_away_and_the_result_stands_alone() {
    let mut host = Host::new("trinity", "h5 b6 c5 d5 e4 c7 c4 e3 e6 c3 c6", PEOPLE);
    assert_eq!(host.note(), "");
    host.ask(Reviewing::Review { on: true });
    let review = host.finish_job().review.clone().unwrap();
    let told: Vec<_> = review.leading.iter().map(|&index| &review.mistakes[index].text).collect();
    assert!(told.iter().any(|text| text.contains("gave a stone away")), "{told:?}");
}

#[test]
fn a_refusal_names_the_winner_as_the_screen_does() {
    let mut host = Host::new("connect4", "", PEOPLE);
    host.ask(Request::Language { language: Language::Nb });
    host.open("12121212");
    assert!(host.said().contains("Rød vant"), "{}", host.said());
}

#[test]
fn reopening_a_game_is_announced() {
    let mut host = Host::new("connect4", "45", PEOPLE);
    host.ask(Opening::Reopen { saved: Box::new(host.saved.clone()), review: false });
    assert_eq!(host.events, [Event::Jumped { text: "At move 2. Yellow played column 5.".into() }]);
}
