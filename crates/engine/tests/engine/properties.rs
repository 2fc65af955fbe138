use inarow::{Game, Limits, Outcome, Player, Position, Record, Side, Value};
use inarow_engine::eval::Evaluation;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::naive::Naive;
use crate::support::*;

fn sized(family: &'static str, sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Game> {
    (sizes.clone(), sizes, any::<usize>()).prop_map(move |(columns, rows, k)| {
        game(&format!("{family}:{columns}x{rows}:{}", 2 + k % (columns.max(rows) - 1)))
    })
}

/// Drop boards of more than nine columns or rows.
fn large_drops() -> impl Strategy<Value = Game> {
    "drop:(16x4|13x4|10x6|4x13|5x12|16x7|9x13|12x9):[3-5]".prop_map(|name| game(&name))
}

/// Every family and every width of bitboard.
pub fn games(largest: usize) -> impl Strategy<Value = Game> {
    prop_oneof![
        Just(CONNECT4),
        Just(TRINITY),
        Just(TRINITY),
        sized("drop", 4..=9),
        large_drops(),
        sized("free", 2..=largest)
    ]
}

/// Unfinished Trinity positions with this many empty cells at most, where bombs, sabotage and passes abound.
pub fn crowded_trinity(gaps: usize) -> impl Strategy<Value = Position> {
    (vec(any::<bool>(), 81), vec(0..81usize, 1..gaps), any::<bool>(), 0..3usize, 1..3usize).prop_map(
        |(colours, gaps, first, phase, left)| {
            let mut naive = Naive::new(TRINITY);
            naive.cells = vec![vec!['.'; 9]; 9];
            (naive.side, naive.phase, naive.left) = (if first { 'x' } else { 'o' }, phase, left);
            for cell in (0..81).filter(|cell| !gaps.contains(cell)) {
                for stone in if colours[cell] { ['x', 'o', '.'] } else { ['o', 'x', '.'] } {
                    naive.cells[cell / 9][cell % 9] = stone;
                    if stone == '.' || naive.runs(stone, 5) == 0 {
                        break;
                    }
                }
            }
            position(TRINITY, &naive.position_string())
        },
    )
}

fn names(position: &Position) -> Vec<String> {
    position.legal_moves().iter().map(ToString::to_string).collect()
}

fn mirror(position: &Position) -> Naive {
    let mut naive = Naive::new(position.game());
    let letter = |side: Side| if side == Side::X { 'x' } else { 'o' };
    for (row, column) in position.game().places() {
        naive.cells[row][column] = position.stone(row, column).map_or('.', letter);
    }
    naive.side = letter(position.side_to_move());
    (naive.phase, naive.left) = (position.phase().unwrap_or(0), position.placements_left());
    naive
}

fn follow_both(mut fast: Position, mut naive: Naive, picks: &[usize]) {
    for pick in picks {
        assert_eq!(fast.to_string(), naive.position_string());
        assert_eq!(position(fast.game(), &fast.to_string()), fast);
        assert_eq!(fast.outcome().map(|outcome| outcome.to_string()).as_deref(), naive.winner());
        let moves = naive.moves();
        assert_eq!(names(&fast), moves);
        let Some(chosen) = moves.get(pick % moves.len().max(1)) else { break };
        fast = fast.after(fast.parse_move(chosen).unwrap()).unwrap();
        naive.play(chosen);
    }
}

fn weight(missing: usize) -> i32 {
    [1000, 100, 10, 1][missing.min(4) - 1]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn bitboards_equal_the_naive_rules_and_strings_round_trip(game in games(20), picks in vec(any::<usize>(), 120)) {
        follow_both(Position::new(game), Naive::new(game), &picks);
    }

    #[test]
    fn crowded_trinity_equals_the_naive_rules(start in crowded_trinity(12), picks in vec(any::<usize>(), 30)) {
        follow_both(start, mirror(&start), &picks);
    }

    #[test]
    fn records_and_board_files_round_trip(game in games(20), picks in vec(any::<usize>(), 0..40), split in 0..4usize) {
        let (setup, moves) = picks.split_at(split.min(picks.len()));
        let played = wander(*wander(Position::new(game), setup).position(), moves);
        prop_assert_eq!(&record(game, &played.to_string()), &played);
        if let Some(file) = played.position().to_board_file() {
            prop_assert_eq!(&Position::from_board_file(&file).unwrap(), played.position());
        }
    }

    #[test]
    fn alphabeta_equals_minimax(game in games(5), picks in vec(any::<usize>(), 0..50), depth in 1..=4u32, eval in 0..3) {
        let record = wander(Position::new(game), &picks);
        let plain = choose(&format!("minimax:depth={depth},eval={eval}"), &record);
        for ordering in ["on", "off"] {
            let pruned = choose(&format!("alphabeta:depth={depth},eval={eval},ordering={ordering}"), &record);
            prop_assert_eq!(pruned.value, plain.value);
            prop_assert!(pruned.nodes <= plain.nodes);
        }
    }

    #[test]
    fn alphabeta_equals_minimax_through_passes(start in crowded_trinity(10), depth in 1..=6u32) {
        let value = |name| choose(&format!("{name}:depth={depth}"), &Record::new(start)).value;
        prop_assert_eq!(value("alphabeta"), value("minimax"));
    }

    #[test]
    fn evaluations_equal_their_definitions(game in games(20), picks in vec(any::<usize>(), 0..80)) {
        let position = *wander(Position::new(game), &picks).position();
        let naive = mirror(&position);
        let k = game.line_length();
        let windows = |side: char| -> i32 {
            let pure = naive.windows(k).into_iter().filter(|window| window.contains(&side) && window.iter().all(|&cell| cell == side || cell == '.'));
            pure.map(|window| weight(window.iter().filter(|&&cell| cell == '.').count())).sum()
        };
        let runs = |side| naive.run_lengths(side).iter().filter(|&&run| run > 1).map(|run| weight(k - run)).sum::<i32>();
        let lead = |worth: &dyn Fn(f64, f64) -> f64| -> i32 {
            let sign = |(row, column)| position.stone(row, column).map_or(0.0, |side| if side == Side::X { 1.0 } else { -1.0 });
            game.places().map(|place| sign(place) * worth(place.0 as f64, place.1 as f64)).sum::<f64>() as i32
        };
        let rows = game.rows() as f64;
        let columns = game.columns() as f64;
        let middle = |index: f64, size: f64| index + 0.5 > size / 3.0 && index + 0.5 < size * 2.0 / 3.0;
        let bonus = lead(&|row, column| if middle(row, rows) && middle(column, columns) { 5.0 } else { 0.0 });
        let centre = lead(&|row, column| rows - (row - (rows / 2.0).floor()).abs() + columns - (column - (columns / 2.0).floor()).abs());
        let caution = if game == TRINITY { 4 } else { 1 };
        prop_assert_eq!(Evaluation::Windows.score(&position, Side::X), windows('x') - caution * windows('o') + bonus);
        prop_assert_eq!(Evaluation::Runs.score(&position, Side::X), runs('x') - runs('o'));
        prop_assert_eq!(Evaluation::Centre.score(&position, Side::X), centre);
    }
}

#[test]
fn the_engine_claims_only_wins_that_plain_search_confirms() {
    let plain = |record: &Record, plies: u32| match record.outcome() {
        None => choose(&format!("alphabeta:depth={plies}"), record).value?.verdict().map(|verdict| verdict.outcome),
        over => over,
    };
    let mut deep_claims = 0;
    let games = prop::sample::select(&["connect4", "trinity", "drop:6x5:4", "drop:9x8:4", "free:5x5:4", "free:6x4:4"]);
    for (name, picks, threads) in samples(120, (games, vec(any::<usize>(), 4..24), 1..3usize)) {
        let record = wander(Position::new(game(name)), &picks);
        let mut engine = Player::new("engine:depth=4", &settings().threads(threads)).unwrap();
        let choice = engine.choose(&record, &Limits::default()).unwrap();
        let Some(verdict) = choice.value.and_then(Value::verdict) else {
            assert_eq!(plain(&record, 2), None, "it misses a result in {record}");
            continue;
        };
        if let (Outcome::Win(_), Some(plies @ 2..=7)) = (verdict.outcome, verdict.plies) {
            let mut next = record.clone();
            next.play(choice.best).unwrap();
            assert_eq!(plain(&record, plies), Some(verdict.outcome), "{record}");
            assert_eq!(plain(&next, plies - 1), Some(verdict.outcome), "{record}");
            // Quicker results come from the rules, with no search.
            deep_claims += usize::from(plies > 4);
        }
    }
    assert!(deep_claims >= 10, "only {deep_claims} claims came from a search");
}
