//! Puzzles and their measure of difficulty, against plain search.

use inarow::{Analyzer, Limits, Outcome, Position, Record, Side, Value};
use inarow_engine::coach::{Attempt, Puzzle, TOP_LEVEL};

use crate::support::*;

fn puzzle(name: &str, level: u32, seed: u64) -> Puzzle {
    Analyzer::new(&settings()).make_puzzle(game(name), level, seed, &Limits::default()).unwrap().unwrap()
}

/// The plies of the quickest win of `side`, if textbook alpha-beta finds one within `most`.
fn plain_win(position: &Position, side: Side, most: u32) -> Option<u32> {
    if position.outcome().is_some() || most == 0 {
        return (position.outcome() == Some(Outcome::Win(side))).then_some(0);
    }
    let value = choose(&format!("alphabeta:depth={most}"), &Record::new(*position)).value;
    value.and_then(Value::verdict).filter(|verdict| verdict.outcome == Outcome::Win(side))?.plies
}

#[test]
fn exactly_the_moves_that_win_as_quickly_are_accepted_and_the_others_are_refuted() {
    let mut verdicts = [0; 2];
    for (name, levels) in [("connect4", 1..12), ("trinity", 1..10), ("free:8x8:5", 1..4), ("free:8x8:5:renju", 3..4)] {
        for level in levels {
            let Puzzle { position, plies, .. } = puzzle(name, level, level.into());
            let side = position.side_to_move();
            let mut analyzer = Analyzer::new(&settings());
            assert_eq!(plain_win(&position, side, plies), Some(plies), "{position}");
            for tried in position.legal_moves() {
                let attempt = analyzer.attempt(&position, plies, tried, &Limits::default()).unwrap().unwrap();
                let (Attempt::Right { line, .. } | Attempt::Wrong { line, .. }) = &attempt;
                let end = line.iter().fold(position, |position, &played| position.after(played).unwrap());
                let left = plies.saturating_sub(line.len() as u32);
                let keeps = plain_win(&position.after(tried).unwrap(), side, plies - 1).is_some();
                assert_eq!(matches!(attempt, Attempt::Right { .. }), keeps, "{position}: {tried}");
                assert_eq!(plain_win(&end, side, left), keeps.then_some(left), "{position}: {line:?}");
                verdicts[usize::from(keeps)] += 1;
            }
        }
    }
    assert!(verdicts[0] > 100 && verdicts[1] >= 25, "{verdicts:?}");
}

/// Whether a player that looks so far finds each move of a puzzle.
fn solves(mut puzzle: Puzzle, depth: u32, evaluation: u32, analyzer: &mut Analyzer) -> bool {
    loop {
        let tried = choose(&format!("alphabeta:depth={depth},eval={evaluation}"), &Record::new(puzzle.position)).best;
        match analyzer.attempt(&puzzle.position, puzzle.plies, tried, &Limits::default()).unwrap().unwrap() {
            Attempt::Right { rest: Some(rest), .. } => puzzle = *rest,
            attempt => return matches!(attempt, Attempt::Right { .. }),
        }
    }
}

#[test]
fn the_measure_orders_puzzles_as_a_ladder_of_players_fares() {
    for (name, deepest) in [("connect4", 9), ("trinity", 7)] {
        let mut analyzer = Analyzer::new(&settings());
        let rate = |level: u32| {
            let puzzle = puzzle(name, level, 100 + u64::from(level));
            let ladder = (1..=deepest).flat_map(|depth| [0, 1, 2].map(|evaluation| (depth, evaluation)));
            let failures =
                ladder.filter(|&(depth, evaluation)| !solves(puzzle, depth, evaluation, &mut analyzer)).count();
            (analyzer.difficulty(&puzzle).unwrap(), failures)
        };
        let rated: Vec<_> = (1..=18).map(rate).collect();
        let pairs = rated
            .iter()
            .flat_map(|easier| rated.iter().filter(|harder| easier.0 < harder.0).map(|harder| harder.1.cmp(&easier.1)));
        let [agreeing, differing] = [1, -1].map(|sign| pairs.clone().filter(|&order| order as i8 == sign).count());
        println!("{name}: {agreeing} pairs agree, and {differing} differ");
        assert!(agreeing > 80 && agreeing > 4 * differing, "{name}: {rated:?}");
        assert!(
            rated[..3].iter().all(|easy| easy.0 < 250) && rated[14..].iter().all(|hard| hard.0 > 300),
            "{name}: {rated:?}"
        );
    }
}

#[test]
fn five_in_a_row_has_long_wins_at_the_top_level_and_short_ones_at_the_first() {
    for (name, seeds) in [("gomoku", 0..6), ("gomoku-exact", 0..2), ("renju", 0..2)] {
        for seed in seeds {
            let hardest = puzzle(name, TOP_LEVEL, seed);
            assert_eq!(hardest.position.game(), game(name));
            assert!(hardest.plies >= 7, "{name} {seed}: {hardest:?}");
        }
        assert!(puzzle(name, 1, 0).plies <= 3, "{name}");
    }
}

#[test]
fn a_seed_repeats_its_puzzle_and_a_game_with_no_wins_has_none() {
    assert_eq!(puzzle("gomoku", 8, 1), puzzle("gomoku", 8, 1));
    assert_ne!(puzzle("gomoku", 8, 1), puzzle("gomoku", 8, 2));
    assert_eq!(Analyzer::new(&settings()).make_puzzle(game("free:4x2:4"), 5, 1, &Limits::default()).unwrap(), None);
}

#[test]
fn a_persons_game_gives_the_win_that_they_missed_or_else_the_one_that_beat_them() {
    let found = |moves: &str, person| {
        let puzzle =
            Analyzer::new(&settings()).puzzle_from_game(&record(CONNECT4, moves), &[person], &Limits::default());
        puzzle.unwrap().map(|puzzle| (puzzle.position, puzzle.plies))
    };
    assert_eq!(found("44551122", Side::X), Some((position(CONNECT4, "4455"), 3)));
    assert_eq!(found("4455667", Side::O), Some((position(CONNECT4, "4455"), 3)));
    assert_eq!(found("4455667", Side::X), None);
}
