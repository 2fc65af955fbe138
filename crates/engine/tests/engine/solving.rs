//! The solvers against plain search.

use std::collections::HashMap;
use std::sync::Arc;

use inarow::{Limits, Outcome, Position, Record, Settings, Side, Solver, Value};
use inarow_engine::solve::Goal;
use inarow_platform::Progress;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::properties::crowded_trinity;
use crate::support::*;
use crate::vectors::CYCLIC;

/// The result and its length, by trying every move. Only for games that must end.
fn exhaust(position: &Position, known: &mut HashMap<Position, (Outcome, u32)>) -> (Outcome, u32) {
    if let Some(result) = position.outcome().map(|outcome| (outcome, 0)).or(known.get(position).copied()) {
        return result;
    }
    let results = position.legal_moves().into_iter().map(|legal| exhaust(&position.after(legal).unwrap(), known));
    let (outcome, plies) = results
        .max_by_key(|&(outcome, plies)| match outcome {
            Outcome::Draw => 0,
            Outcome::Win(side) if side == position.side_to_move() => 1000 - plies as i32,
            Outcome::Win(_) => plies as i32 - 1000,
        })
        .unwrap();
    *known.entry(*position).or_insert((outcome, plies + 1))
}

fn check_against_exhaustion(position: &Position, settings: &Settings) {
    let known = &mut HashMap::new();
    let (outcome, plies) = exhaust(position, known);
    let mut solver = Solver::new(settings);
    let exact = solver.solve(position, &Limits::default()).unwrap();
    // Every move of a win's line is a quickest win or a longest defence.
    let line = solver.line(position, &exact).unwrap();
    assert_eq!(line.len() as u32, if outcome == Outcome::Draw { 0 } else { plies }, "{position:?}");
    let mut reached = *position;
    for (next, left) in line.into_iter().zip((0..plies).rev()) {
        reached = reached.after(next).unwrap();
        assert_eq!(exhaust(&reached, known), (outcome, left), "{position:?}");
    }
    // A renju draw may end before the board is full, so it has no fixed length.
    let is_fixed = outcome != Outcome::Draw || !position.game().to_string().ends_with("renju");
    let found = exact.verdict.map(|verdict| (verdict.outcome, verdict.plies));
    assert_eq!(found, Some((outcome, is_fixed.then_some(plies))), "{position:?}");
    let after = exhaust(&position.after(exact.best.unwrap()).unwrap(), known);
    assert!(after.0 == outcome && (!is_fixed || after.1 == plies - 1), "{position:?}");
    let all = Solver::new(settings).solve_for(position, Goal::Exact, true, &Limits::default()).unwrap();
    assert_eq!(all.solution.verdict.map(|verdict| verdict.outcome), Some(outcome), "{position:?}");
    assert!(!is_fixed || all.solution.verdict == exact.verdict, "{position:?}");
    for (legal, verdict) in all.moves {
        let truth = exhaust(&position.after(legal).unwrap(), known);
        let verdict = verdict.unwrap();
        assert!(
            verdict.outcome == truth.0 && (truth.0 == Outcome::Draw || verdict.plies == Some(truth.1 + 1)),
            "{position:?} {legal}"
        );
    }
    let weak = Solver::new(settings).solve_weak(position, &Limits::default()).unwrap();
    assert_eq!(weak.verdict.unwrap().outcome, outcome, "{position:?}");
    assert!(weak.verdict.unwrap().plies.is_none_or(|bound| bound >= plies));
    assert_eq!(exhaust(&position.after(weak.best.unwrap()).unwrap(), known).0, outcome, "{position:?}");
}

/// Plays on, avoiding threats where it can, until few cells are empty.
fn late(name: &str, picks: &[usize], empty: usize) -> Option<Position> {
    let mut position = Position::new(game(name));
    let is_quiet = |position: &Position| {
        position.outcome().is_none()
            && position.legal_moves().iter().all(|&reply| position.after(reply).unwrap().outcome().is_none())
    };
    for pick in picks.iter().take(position.empty_cells().saturating_sub(empty)) {
        let children = position.legal_moves().into_iter().map(|legal| position.after(legal).unwrap());
        let (quiet, rest): (Vec<_>, Vec<_>) = children.filter(|child| child.outcome().is_none()).partition(is_quiet);
        let next = if quiet.is_empty() { rest } else { quiet };
        position = *next.get(pick % next.len().max(1))?;
    }
    Some(position)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn drop_games_equal_plain_search(
        name in prop::sample::select(&["connect4", "connect4", "drop:5x5:4", "drop:6x5:4", "drop:7x7:4", "drop:8x7:4", "drop:9x6:4", "drop:8x8:4", "drop:9x7:4", "drop:9x8:4", "drop:9x6:5", "drop:8x8:5", "drop:9x9:6", "drop:4x4:3"]),
        picks in vec(any::<usize>(), 81),
        empty in 6..15usize,
    ) {
        if let Some(position) = late(name, &picks, empty) {
            check_against_exhaustion(&position, &settings());
        }
    }

    #[test]
    fn free_boards_equal_plain_search(
        name in prop::sample::select(&["free:4x4:4", "free:5x4:4", "free:5x5:4", "free:6x3:3", "free:6x6:5", "free:4x3:3"]),
        picks in vec(any::<usize>(), 36),
        empty in 4..10usize,
    ) {
        if let Some(position) = late(name, &picks, empty) {
            check_against_exhaustion(&position, &settings());
        }
    }

    #[test]
    fn exact_five_and_renju_equal_plain_search(
        rule in prop::sample::select(&["exact", "renju"]),
        colours in vec(0..5u8, 49),
        gaps in vec(0..49usize, 4..9),
        black_moves in any::<bool>(),
    ) {
        let stone = |(cell, &colour)| (!gaps.contains(&cell)).then_some(if colour < 3 { Side::X } else { Side::O });
        let stones: Vec<_> = colours.iter().enumerate().map(stone).collect();
        let side = if black_moves { Side::X } else { Side::O };
        let start = Position::from_stones(game(&format!("free:7x7:5:{rule}")), &stones, side, 0, 1);
        if let Ok(start) = start && start.outcome().is_none() {
            check_against_exhaustion(&start, &settings());
        }
    }

    #[test]
    fn trinity_equals_plain_search(
        start in prop_oneof![
            crowded_trinity(8),
            crowded_trinity(30),
            crowded_trinity(120),
            vec(any::<usize>(), 5..60).prop_map(|picks| *wander(Position::new(TRINITY), &picks).position()),
        ],
    ) {
        let depth = if start.empty_cells() < 20 { 9 } else { 7 };
        let plain = |position: &Position, depth: u32| match position.outcome() {
            Some(outcome) => Some((outcome, Some(0))),
            None => choose(&format!("alphabeta:depth={depth}"), &Record::new(*position))
                .value
                .and_then(Value::verdict)
                .map(|verdict| (verdict.outcome, verdict.plies)),
        };
        let solution = Solver::new(&settings()).solve(&start, &Limits::default().depth(depth)).unwrap();
        let win = solution.verdict.filter(|verdict| verdict.outcome != Outcome::Draw);
        // Plain search need go no deeper than the win, to show both that it is one and that none is quicker.
        let depth = win.and_then(|verdict| verdict.plies).unwrap_or(depth);
        prop_assert_eq!(win.map(|verdict| (verdict.outcome, verdict.plies)), plain(&start, depth));
        if let Some(verdict) = win {
            let after = plain(&start.after(solution.best.unwrap()).unwrap(), depth - 1);
            prop_assert_eq!(after, Some((verdict.outcome, verdict.plies.map(|plies| plies - 1))));
        }
    }
}

#[test]
fn a_cyclic_position_is_decided() {
    let start = position(TRINITY, CYCLIC);
    let verdict = solve(&start).verdict.unwrap();
    let plain = choose(&format!("alphabeta:depth={}", verdict.plies.unwrap_or(12)), &Record::new(start));
    assert_eq!(plain.value.and_then(Value::verdict), Some(verdict).filter(|verdict| verdict.outcome != Outcome::Draw));
}

#[test]
fn a_limit_gives_unknown_and_never_a_guess() {
    for game in [CONNECT4, TRINITY, game("gomoku")] {
        for limits in [Limits::default().nodes(2000), Limits::default().depth(4)] {
            let solution = Solver::new(&settings()).solve(&Position::new(game), &limits).unwrap();
            assert_eq!((solution.verdict, solution.best, solution.score), (None, None, None), "{game}");
        }
    }
}

#[test]
fn threads_and_tiny_tables_change_no_score() {
    for moves in ["4453362", "2264173", "435621754412"] {
        let start = position(CONNECT4, moves);
        let score =
            |settings: Settings| Solver::new(&settings).solve(&start, &Limits::default()).unwrap().score.unwrap();
        let plain = score(settings());
        assert_eq!([score(settings().threads(4)), score(settings().hash_mib(1).threads(2))], [plain; 2], "{moves}");
    }
}

#[test]
fn progress_has_the_nodes_and_bounds_that_hold_the_score() {
    let progress = Arc::new(Progress::default());
    let start = position(CONNECT4, "435621754412");
    let whole = solve(&start);
    let limits = Limits::default().nodes(whole.nodes * 3 / 4).progress(&progress);
    assert_eq!(Solver::new(&settings()).solve(&start, &limits).unwrap().nodes, progress.nodes());
    let scores = progress.scores().unwrap();
    assert!(scores.contains(&whole.score.unwrap()) && scores.count() < 20);
}
