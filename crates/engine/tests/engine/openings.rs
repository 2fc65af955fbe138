//! The computer's steps under the opening rules.

use inarow::{Limits, Player, Settings};
use inarow_core::referee::{Action, OpeningRule, Referee};

fn engine(seed: u64) -> Player {
    Player::new("engine:nodes=5000", &Settings::default().seed(seed)).unwrap()
}

fn after(rule: &str, steps: &str) -> Referee {
    let rule: OpeningRule = rule.parse().unwrap();
    let steps: Vec<String> = steps.split(", ").map(Into::into).collect();
    Referee::after_steps(rule.usual_game(), rule, &steps).unwrap()
}

fn next_step(rule: &str, steps: &str) -> String {
    engine(1).act(&after(rule, steps), &Limits::default()).unwrap().to_string()
}

#[test]
fn every_step_is_allowed_however_little_time_there_is() {
    for (&rule, seed) in OpeningRule::ALL.iter().zip(1..) {
        for name in ["engine", "engine:opening=off", "easy", "random"] {
            let mut player = Player::new(name, &Settings::default().seed(seed)).unwrap();
            let mut referee = Referee::with_opening_rule(rule.usual_game(), rule).unwrap();
            while referee.is_in_opening() {
                let step = player.act(&referee, &Limits::default().nodes(1)).unwrap();
                assert_ne!(step, Action::Resign);
                referee.take(step).unwrap();
            }
        }
    }
}

#[test]
fn the_better_colour_is_taken() {
    assert_eq!(next_step("swap2", "h8, a1, i8"), "swap");
    assert_eq!(next_step("swap2", "a1, h8, o1"), "stay");
    assert_eq!(next_step("swap2", "h8, a1, i8, extend, o1, i9"), "stay");
}

#[test]
fn white_keeps_the_worst_offer() {
    for offers in ["offer a1, offer i9", "offer i9, offer a1"] {
        assert_eq!(next_step("rif", &format!("h8, h9, j10, stay, g7, {offers}")), "a1");
    }
}

#[test]
fn the_openings_of_swap2_are_level_and_vary() {
    let mut openings = Vec::new();
    for seed in 0..5 {
        let mut player = engine(seed);
        let rule: OpeningRule = "swap2".parse().unwrap();
        let mut referee = Referee::with_opening_rule(rule.usual_game(), rule).unwrap();
        for _ in 0..3 {
            referee.take(player.act(&referee, &Limits::default()).unwrap()).unwrap();
        }
        let value = player.choose(referee.record(), &Limits::default()).unwrap().value.unwrap();
        let chances = value.chances(referee.record().position()).unwrap();
        assert!((0.25..0.75).contains(&chances), "{}: {chances}", referee.record());
        openings.push(referee.record().to_string());
    }
    openings.dedup();
    assert_eq!(openings.len(), 5);
}
