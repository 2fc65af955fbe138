//! The exact and renju rules, against recorded answers and a referee that reads the board cell by cell.

use std::collections::BTreeSet;

use inarow::{Move, Outcome, Position, Record, Side};
use inarow_core::language::Language;
use inarow_core::rules::IllegalMove;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

type Point = (i32, i32);

const DIRECTIONS: [Point; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone)]
struct Referee {
    black: BTreeSet<Point>,
    empty: BTreeSet<Point>,
}

fn step((row, column): Point, (down, right): Point, steps: i32) -> Point {
    (row + down * steps, column + right * steps)
}

impl Referee {
    fn new(position: &Position) -> Self {
        let points = |stone| {
            let places = position.game().places().filter(|&(row, column)| position.stone(row, column) == stone);
            places.map(|(row, column)| (row as i32, column as i32)).collect()
        };
        Self { black: points(Some(Side::X)), empty: points(None) }
    }

    fn with(&self, point: Point) -> Self {
        let mut next = self.clone();
        next.black.insert(point);
        next.empty.remove(&point);
        next
    }

    fn run(&self, point: Point, direction: Point) -> BTreeSet<Point> {
        let ray =
            |sign: i32| (0..).map(move |n| step(point, direction, sign * n)).take_while(|at| self.black.contains(at));
        ray(1).chain(ray(-1)).collect()
    }

    fn has_five(&self, point: Point) -> bool {
        DIRECTIONS.iter().any(|&direction| self.run(point, direction).len() == 5)
    }

    fn gaps(&self, point: Point, direction: Point) -> Vec<Point> {
        (-4..=4).map(|n| step(point, direction, n)).filter(|at| self.empty.contains(at)).collect()
    }

    /// For each stone that would make exactly five with `point`, the other four.
    fn fours(&self, point: Point, direction: Point) -> Vec<BTreeSet<Point>> {
        let others = |gap| {
            let mut run = self.with(gap).run(point, direction);
            (run.len() == 5 && run.remove(&gap)).then_some(run)
        };
        self.gaps(point, direction).into_iter().filter_map(others).collect()
    }

    fn forbids(&self, point: Point) -> bool {
        let after = self.with(point);
        let fours: BTreeSet<_> = DIRECTIONS.iter().flat_map(|&direction| after.fours(point, direction)).collect();
        let is_three = |&&direction: &&Point| {
            after.gaps(point, direction).into_iter().any(|gap| {
                let next = after.with(gap);
                matches!(&next.fours(point, direction)[..], [one, other] if one == other && one.contains(&gap))
                    && !next.has_five(gap)
                    && !after.forbids(gap)
            })
        };
        !after.has_five(point)
            && (DIRECTIONS.iter().any(|&direction| after.run(point, direction).len() > 5)
                || fours.len() > 1
                || DIRECTIONS.iter().filter(is_three).count() > 1)
    }
}

#[test]
fn every_recorded_forbidden_point_is_found() {
    for [text, points] in rows(include_str!("../../../../tests/data/renju-forbidden.tsv")) {
        let found = position(game("renju"), text).forbidden_points();
        let found: BTreeSet<_> =
            found.into_iter().map(|(row, column)| Move::on_cell(row, column).to_string()).collect();
        assert_eq!(found, points.split(' ').filter(|&point| point != "-").map(String::from).collect(), "{text}");
    }
}

#[test]
fn an_overline_wins_only_where_the_rule_says() {
    let black = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1";
    let white = "o15 a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1";
    let outcome = |name, moves| Record::parse(game(name), moves).map(|record| record.outcome());
    assert_eq!(outcome("gomoku", black), Ok(Some(Outcome::Win(Side::X))));
    assert_eq!([outcome("gomoku-exact", black), outcome("free:15x15:5:exact", white)], [Ok(None), Ok(None)]);
    assert_eq!(outcome("renju", white), Ok(Some(Outcome::Win(Side::O))));
    let refusal = outcome("renju", black).unwrap_err();
    assert_eq!(refusal.cause(), Some(&IllegalMove::Overline { cell: Move::on_cell(0, 3) }));
    assert_eq!(refusal.worded(Language::Nb), "trekk 11: d1 er forbudt for svart: det gir seks eller flere på rad");
}

#[test]
fn a_refusal_names_its_rule() {
    for (moves, rule) in [("g8 a1 i8 c1 h7 e1 h9 g1 h8", "double three"), ("d8 a1 f8 c1 h8 e1 j8 g1 g8", "double four")]
    {
        assert!(Record::parse(game("renju"), moves).unwrap_err().to_string().ends_with(rule), "{moves}");
    }
}

#[test]
fn black_with_no_allowed_point_draws() {
    assert_eq!(position(game("free:6x2:5:renju"), "xxx1xx/ooxooo x").outcome(), Some(Outcome::Draw));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn forbidden_points_equal_the_plain_referee(size in 6..13usize, stones in vec(0..12u8, 144)) {
        let game = game(&format!("free:{size}x{size}:5:renju"));
        let stone = |&pick: &u8| (pick < 5).then_some(if pick == 0 { Side::O } else { Side::X });
        let stones: Vec<_> = stones[..size * size].iter().map(stone).collect();
        let position = Position::from_stones(game, &stones, Side::X, 0, 1).unwrap();
        let referee = Referee::new(&position);
        prop_assert_eq!(position.outcome().is_some(), referee.black.iter().any(|&point| referee.has_five(point)));
        if position.outcome().is_none() {
            let plain = referee.empty.iter().filter(|&&point| referee.forbids(point));
            let plain: Vec<_> = plain.map(|&(row, column)| (row as usize, column as usize)).collect();
            prop_assert_eq!(position.forbidden_points(), plain);
        }
    }
}
