//! What `hard` and `perfect` play where they cannot win by force.

use inarow::{Limits, Outcome, Player, Position, Record, Side, Value};
use proptest::collection::vec;

use crate::support::*;

#[test]
fn a_trap_keeps_a_draw_and_perfects_keeps_the_score() {
    // For each player, the draws and the losses in which it left the solver's own move.
    let mut traps = [[0; 2]; 2];
    for (picks, name) in samples(40, (vec(0..7usize, 4..14), "drop:5x4:4|free:4x4:4")) {
        let played = wander(Position::new(game(&name)), &picks);
        let solution = solve(played.position());
        let before = solution.verdict.unwrap();
        for (traps, player) in traps.iter_mut().zip(["hard:nodes=150000", "perfect:nodes=150000"]) {
            let choice = choose(player, &played);
            let after = solve(&played.position().after(choice.best).unwrap()).verdict.unwrap();
            let claimed =
                choice.value.and_then(Value::verdict).unwrap_or_else(|| panic!("{player} guesses in {played}"));
            assert_eq!((claimed.outcome, after.outcome), (before.outcome, before.outcome), "{played}");
            let plies = after.plies.map(|plies| plies + 1);
            assert!(if claimed.shortest { claimed.plies == plies } else { claimed.plies >= plies }, "{played}");
            assert!(plies == before.plies || player.starts_with("hard"), "{played}");
            if Some(choice.best) != solution.best && before.outcome != Outcome::Win(played.position().side_to_move()) {
                traps[usize::from(before.outcome != Outcome::Draw)] += 1;
            }
        }
    }
    assert!(traps.iter().all(|[draws, _]| *draws >= 3), "too few traps were set: {traps:?}");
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
    assert!(
        ["alphabeta:depth=4", "alphabeta:depth=5,eval=runs", "medium"].into_iter().filter(wins).take(2).count() == 2
    );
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
