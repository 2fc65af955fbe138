//! What `hard` and `perfect` play where they cannot win by force.

use inarow::{Limits, Outcome, Player, Position, Record, Side, Value};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_trap_keeps_a_draw_and_perfects_keeps_the_score(picks in vec(0..7usize, 4..14), name in "drop:5x4:4|free:4x4:4") {
        let played = wander(Position::new(game(&name)), &picks);
        let before = solve(played.position()).verdict.unwrap();
        for player in ["hard:nodes=150000", "perfect:nodes=150000"] {
            let choice = choose(player, &played);
            let after = solve(&played.position().after(choice.best).unwrap()).verdict.unwrap();
            let Some(Value::Proven(claimed)) = choice.value else { continue };
            prop_assert_eq!((claimed.outcome, after.outcome), (before.outcome, before.outcome), "{}", played);
            let plies = after.plies.map(|plies| plies + 1);
            prop_assert!(if claimed.shortest { claimed.plies == plies } else { claimed.plies >= plies }, "{}", played);
            prop_assert!(claimed.shortest || player.starts_with("hard"), "{}", played);
        }
    }
}

#[test]
fn from_trinitys_lost_start_hard_beats_shallow_searches() {
    let wins = |opponent: &&str| {
        let mut players = ["hard:nodes=1000000", opponent].map(|name| Player::new(name, &settings()).unwrap());
        let mut played = Record::new(Position::new(TRINITY));
        while played.outcome().is_none() {
            let player = &mut players[played.position().side_to_move() as usize];
            played.play(player.choose(&played, &Limits::default()).unwrap().best).unwrap();
        }
        played.outcome() == Some(Outcome::Win(Side::X))
    };
    assert!(["alphabeta:depth=4", "alphabeta:depth=5,eval=runs", "medium"].into_iter().filter(wins).count() >= 2);
}

#[test]
fn a_trap_takes_no_randomness() {
    let lost = record(CONNECT4, "44444122");
    let choices = [1, 2].map(|seed| {
        let mut hard = Player::new("hard:nodes=600000", &settings().seed(seed)).unwrap();
        hard.choose(&lost, &Limits::default()).map(|choice| (choice.best, choice.nodes)).unwrap()
    });
    assert_eq!(choices[0], choices[1]);
}
