//! How hints, analysis and reviews are worded.

use std::collections::BTreeSet;

use inarow::{Settings, Stop};
use inarow_controller::{Asking, Focus, JobRunner, LONGEST_MOVE, MoveValue, Navigation, Request, Reviewing, Tool};
use inarow_core::language::Language;

use crate::host::{Host, PEOPLE};

#[test]
fn a_hint_marks_a_cell_until_the_position_changes() {
    let mut host = Host::new("connect4", "12121", PEOPLE);
    host.ask(Asking::Hint);
    assert_eq!((host.finish_job().board.hint, host.note().starts_with("Hint: column 1. ")), (Some(14), true));
    assert_eq!(host.play("1").board.hint, None);
}

#[test]
fn a_hint_says_why_where_that_is_certain() {
    for (position, reason) in [
        ("12121", "Any other move lets Red complete a line."),
        ("4455", "With it, Red can make two threats at once, and Yellow cannot stop both."),
        ("121212", "With it, Red can complete a line."),
    ] {
        let mut host = Host::new("connect4", position, PEOPLE);
        host.ask(Asking::Hint);
        assert_eq!(host.finish_job().reason.as_deref(), Some(reason));
    }
}

#[test]
fn a_hint_says_whether_it_is_proven() {
    for (game, position, ending) in
        [("tictactoe", "a1 b1", "Proven: Red wins in 3 moves."), ("gomoku", "h8", "not proven.")]
    {
        let mut host = Host::new(game, position, PEOPLE);
        host.ask(Asking::Hint);
        host.finish_job();
        assert!(host.note().ends_with(ending), "{}", host.note());
    }
}

#[test]
fn analysis_words_each_proof_in_the_winners_own_moves() {
    let mut host = Host::new("tictactoe", "a1 b1 b2", PEOPLE);
    host.ask(Asking::Analyze { on: true });
    let analysis = host.finish_job().analysis.clone().unwrap();
    assert_eq!(analysis.search.unwrap().verdict, "Proven: Red wins in 2 moves");
    let worded: Vec<_> = analysis.moves.iter().map(|value| format!("{} {}", value.name, value.text)).collect();
    assert_eq!(worded[0], "c3 loses in 2");
    assert!(worded[1..].iter().all(|text| text.ends_with("loses in 1")), "{worded:?}");
    assert!(!analysis.running && host.controller.job().is_none());

    let spanish = host.ask(Request::Language { language: Language::Es }).analysis.clone().unwrap();
    assert_eq!(spanish.moves[0].text, "pierde en 2");
}

#[test]
fn an_estimate_is_not_called_a_proof() {
    let mut host = Host::new("connect4", "", ["alphabeta:depth=2", "human"]);
    let verdict = &host.finish_job().engine.as_ref().unwrap().verdict;
    assert!(verdict.starts_with("Estimate: "), "{verdict}");
}

#[test]
fn solving_gives_a_verdict_and_a_move_and_can_be_cancelled() {
    let mut host = Host::new("connect4", "121212", PEOPLE);
    assert!(host.ask(Asking::Solve { on: true }).seeking);
    host.finish_job();
    assert_eq!(host.note(), "Proven: Red wins in 1 move. Best: column 1.");
    host.ask(Asking::Solve { on: true });
    assert_eq!((host.ask(Asking::Solve { on: false }).seeking, host.controller.job()), (false, None));
}

#[test]
fn a_review_says_when_the_game_was_lost_from_the_start() {
    let mut host = Host::new("free:4x3:3", "b2", PEOPLE);
    host.ask(Reviewing::Review { on: true });
    let summary = host.finish_job().review.clone().unwrap().summary;
    assert_eq!(summary, "Red had a forced win from the start, and never let it go.");
}

#[test]
fn a_review_charts_the_game_and_words_its_mistakes() {
    let mut host = Host::new("tictactoe", "a1 b1 c3 b2 b3 a3 c1 c2 a2", ["human", "easy"]);
    host.ask(Reviewing::Review { on: true });
    let review = host.finish_job().review.clone().unwrap();
    let signs: Vec<_> = review.chart.iter().map(|point| point.as_ref().unwrap().height.partial_cmp(&0.0)).collect();
    assert_eq!(signs.iter().map(|sign| sign.unwrap() as i8).collect::<Vec<_>>(), [0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
    let texts: Vec<_> = review.mistakes.iter().map(|mistake| mistake.text.as_str()).collect();
    assert!(texts[0].starts_with("Move 2, b1: Yellow turned a draw into a loss. Now Red can "), "{texts:?}");
    assert!(texts[1].starts_with("Move 3, c3: Red missed a win. With "), "{texts:?}");
    assert_eq!(review.leading, [1], "only the person's own mistake leads");

    let shown = host.ask(Navigation::GoTo { ply: review.mistakes[1].shown_ply });
    let sketch = shown.board.sketch.as_ref().unwrap();
    assert_eq!((shown.reason.as_deref(), sketch.targets.len()), (Some(texts[1]), 2));
    assert_eq!(shown.board.hint, Some(sketch.ghosts[0].0));
    let retried = host.ask(Reviewing::Retry { ply: 1 });
    assert_eq!((retried.status.as_str(), retried.plies, &retried.review), ("Your turn, Yellow", 9, &None));
    assert!(retried.retrying);

    host.play("b2");
    let back = host.ask(Reviewing::BackToReview);
    assert_eq!((back.plies, back.ply, back.retrying), (9, 2, false));
    assert_eq!(back.review.as_ref().unwrap().mistakes.len(), 2);
}

#[test]
fn a_suggested_move_that_is_played_says_if_it_was_a_guess() {
    let mut host = Host::new("gomoku-exact", "h8 i9", ["human", "random"]);
    host.ask(Asking::PlayHint);
    host.finish_job();
    assert_eq!(host.finish_job().ply, 4);
    assert_eq!(host.note(), "The suggested move was a best guess, not proven.");

    let mut host = Host::new("connect4", "4455", PEOPLE);
    host.ask(Asking::PlayHint);
    assert_eq!((host.finish_job().ply, host.note()), (5, ""));
}

#[test]
fn analysis_gives_mirror_images_one_row() {
    let mut host = Host::new("renju", "h8", PEOPLE);
    host.ask(Asking::Analyze { on: true });
    let stop = Stop::new();
    let mut updates = 0;
    let mut runner = JobRunner::new(Settings::default().hash_mib(1), LONGEST_MOVE);
    let update = runner.run(host.controller.job().unwrap(), &stop, |_| {
        updates += 1;
        if updates == 4 {
            stop.request();
        }
    });
    let events = host.controller.update(update);
    host.take(events);
    let rows = host.view.analysis.unwrap().moves;
    let distances_from_centre = |cell: usize| BTreeSet::from([(cell / 15).abs_diff(7), (cell % 15).abs_diff(7)]);
    let distinct: BTreeSet<_> = rows.iter().map(|row| distances_from_centre(row.cell.unwrap())).collect();
    assert!(rows.len() > 1 && distinct.len() == rows.len(), "{rows:?}");
}

#[test]
fn the_tools_of_five_in_a_row_give_rows_with_lines() {
    let mut host = Host::new("gomoku", "h8 a1 i8 a3 j8 k8 g9 o1 g10 o3 g11 g12", PEOPLE);
    host.ask(Asking::Analyze { on: true });
    let mut rows = |tool, moves: &str| {
        host.ask(Asking::Focus { focus: Focus { tool, lines: 1, moves: moves.into() } });
        let analysis = host.finish_job().analysis.clone().unwrap();
        let row = |value: &MoveValue| format!("{} {}: {}", value.name, value.text, value.line.clone().unwrap());
        analysis.moves.iter().map(row).collect::<Vec<_>>()
    };
    let by_fours = rows(Tool::Fours, "");
    assert!(by_fours.len() == 1 && by_fours[0].starts_with("g8 wins in ≤2: "), "{by_fours:?}");
    assert!(rows(Tool::Best, "G8")[0].starts_with("g8 wins in"));
    assert_eq!(rows(Tool::Threats, "").len(), 1);
}
