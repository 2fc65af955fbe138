//! The stored proof of gomoku. `scripts/check gomoku` verifies the whole of it.

use inarow::{Analyzer, Game, Limits, Outcome, Player, Position, Record, Side, Solver, Value};
use inarow_engine::solve::book::load_book;
use inarow_platform::Random;
use inarow_proof::verify_proof;

use crate::support::*;

const BLACK_WINS: Option<Outcome> = Some(Outcome::Win(Side::X));

fn with_book() -> Solver {
    Solver::new(&settings().book(true))
}

/// `perfect` has one node, so that only the proof can guide it. White defends, and now and then plays anywhere.
fn perfects_game(seed: u64) -> Record {
    let mut random = Random::new(seed);
    let mut perfect = Player::new("perfect:nodes=1", &settings().book(true)).unwrap();
    let mut defender = Player::new("engine:nodes=1500", &settings()).unwrap();
    let mut played = Record::new(Position::new(Game::GOMOKU));
    let mut most_plies = 225;
    while played.outcome().is_none() {
        let moves = played.position().legal_moves();
        let next = match played.position().side_to_move() {
            Side::X => {
                let choice = perfect.choose(&played, &Limits::default()).unwrap();
                let verdict = choice.value.and_then(Value::verdict).unwrap_or_else(|| panic!("a guess in {played}"));
                most_plies = most_plies.min(played.moves().len() + verdict.plies.unwrap() as usize);
                choice.best
            }
            Side::O if played.moves().len() == 1 || random.below(6) == 0 => moves[random.below(moves.len())],
            Side::O => defender.choose(&played, &Limits::default()).unwrap().best,
        };
        played.play(next).unwrap();
    }
    assert!(played.moves().len() <= most_plies, "{played} outlasts a verdict");
    played
}

#[test]
fn perfect_wins_as_black_by_the_proof_alone() {
    for played in (0..30).map(perfects_game) {
        assert_eq!(played.outcome(), BLACK_WINS, "{played}");
    }
}

#[test]
fn parts_of_the_proof_verify_in_any_orientation_and_with_no_history() {
    let mut positions = vec![position(Game::GOMOKU, "h8 o2")];
    for played in (100..104).map(perfects_game) {
        let turned = Game::GOMOKU.symmetries().nth(played.moves().len() % 7).unwrap();
        positions.extend(played.positions().iter().skip(7).step_by(5).map(|position| position.mapped(turned)));
    }
    for start in positions.into_iter().filter(|start| start.outcome().is_none()) {
        let mut solver = with_book();
        let verdict = solver.solve_weak(&start, &Limits::default().nodes(1)).unwrap().verdict;
        let mut file = Vec::new();
        solver.proof(&start, verdict.unwrap(), &Limits::default()).unwrap().write(&mut file).unwrap();
        let verified = verify_proof(&file[..]).unwrap_or_else(|error| panic!("{start}: {error}"));
        assert_eq!((verified.start, Some(verified.outcome)), (start, BLACK_WINS));
    }
}

#[test]
fn the_empty_board_is_won_only_with_the_book() {
    let start = Position::new(Game::GOMOKU);
    let limits = Limits::default().nodes(1000);
    assert_eq!(Solver::new(&settings()).solve_weak(&start, &limits).unwrap().verdict, None);
    let mut solver = with_book();
    let solution = solver.solve_weak(&start, &limits).unwrap();
    assert_eq!(solution.verdict.map(|verdict| verdict.outcome), BLACK_WINS);
    assert_wins_by(&start, &solver.line(&start, &solution).unwrap(), solution.verdict.unwrap());
}

#[test]
fn what_lies_outside_the_proof_is_not_called_won() {
    // Black has wasted a move, White is to move out of turn, or the rule is another.
    let outside = [(Game::GOMOKU, "h8 h9 a1"), (Game::GOMOKU, "h8 h9 pass"), (game("gomoku-exact"), "h8")];
    for (game, moves) in outside {
        let solution = with_book().solve_weak(&position(game, moves), &Limits::default().nodes(1000)).unwrap();
        assert_eq!(solution.verdict, None, "{moves}");
    }
}

#[test]
fn analysis_shows_the_proofs_wins_and_white_still_fights() {
    let analyze = |moves| {
        let mut analyzer = Analyzer::new(&settings().book(true));
        analyzer.analyze(&record(Game::GOMOKU, moves), &Limits::default().nodes(20_000), |_| {}).unwrap().moves
    };
    let is_won = |value: Value| value.verdict().map(|verdict| verdict.outcome) == BLACK_WINS;
    assert!(analyze("h8").into_iter().all(|(_, value)| is_won(value)));
    let after_reply = analyze("h8 i9");
    assert!(is_won(after_reply[0].1) && !is_won(after_reply[20].1));

    let mut white = Player::new("perfect:nodes=20000", &settings().book(true)).unwrap();
    let reply = white.choose(&record(Game::GOMOKU, "h8"), &Limits::default()).unwrap();
    assert_eq!(reply.best, choose("engine:nodes=20000", &record(Game::GOMOKU, "h8")).best);
}

#[test]
fn the_planner_proves_a_win_that_the_search_cannot_see() {
    let start = record(Game::GOMOKU, "h8 o2 i9 i8");
    assert!(!choose("engine:nodes=300000", &start).is_proven());
    let solution = Solver::new(&settings()).solve_weak(start.position(), &Limits::default().nodes(1_500_000)).unwrap();
    assert_eq!(solution.verdict.map(|verdict| verdict.outcome), BLACK_WINS);
}

#[test]
fn a_damaged_book_is_refused() {
    let whole = include_bytes!("../../src/solve/gomoku/book.bin");
    assert!(whole.len() <= 4_000_000);
    let mut altered = whole.to_vec();
    altered[whole.len() / 2] ^= 1;
    for damaged in [altered, whole[..whole.len() - 1].to_vec(), whole[..30].to_vec()] {
        assert!(load_book(damaged).unwrap_err().to_string().contains("not a whole gomoku book"));
    }
}
