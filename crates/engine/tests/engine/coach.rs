//! The mistakes of a review, and their reasons against plain search.

use inarow::{Analyzer, Game, Limits, Outcome, Player, Position, Record, Settings, Side, Solver, Value};
use inarow_engine::coach::{Idea, Mistake, MistakeKind, Motif, leading};

use crate::support::*;

fn mistakes(played: &Record, limits: &Limits) -> Vec<Mistake> {
    let mut analyzer = Analyzer::new(&Settings::default().hash_mib(16));
    let review = analyzer.review(played, limits, |_| {}).unwrap();
    analyzer.mistakes(played, &review, &Limits::default().nodes(400_000)).unwrap()
}

fn weak_game(game: Game, seed: u64) -> Record {
    let levels = [["easy", "medium"], ["medium", "easy"], ["easy", "easy"], ["random", "easy"]][seed as usize % 4];
    let mut players = levels.map(|level| Player::new(level, &settings().seed(seed)).unwrap());
    let mut played = Record::new(Position::new(game));
    let limits = Limits::default().nodes(20_000);
    while played.outcome().is_none() {
        let player = &mut players[played.position().side_to_move() as usize];
        played.play(player.choose(&played, &limits).unwrap().best).unwrap();
    }
    played
}

/// Who wins within so many plies, by textbook alpha-beta.
fn plain_winner(position: &Position, plies: u32) -> Option<Outcome> {
    let searched = || choose(&format!("alphabeta:depth={plies},eval=centre"), &Record::new(*position)).value;
    position.outcome().or_else(|| searched().and_then(Value::verdict).map(|verdict| verdict.outcome))
}

fn confirm(start: &Position, idea: &Idea, winner: Side) {
    let game = start.game();
    let wins = Some(Outcome::Win(winner));
    let proved =
        Solver::new(&settings().book(true)).solve_weak(start, &Limits::default().nodes(20_000_000)).unwrap().verdict;
    assert_eq!(proved.map(|verdict| verdict.outcome), wins, "{start}: {idea:?}");
    let mut end = *start;
    for name in &idea.line {
        let reply = end.parse_move(name).unwrap();
        if idea.motif == Motif::Chain && end.side_to_move() != winner && game.has_gravity() {
            let mut others = end.legal_moves().into_iter().filter(|&other| other != reply);
            assert!(others.all(|other| plain_winner(&end.after(other).unwrap(), 1) == wins), "{end}: {idea:?}");
        }
        end = end.after(reply).unwrap();
    }
    assert_eq!(plain_winner(&end, if game.has_double_turns() { 7 } else { 2 }), wins, "{start}: {idea:?}");
    let place = |cell: usize| (cell / game.columns(), cell % game.columns());
    let is_held = |cell: &usize| end.stone(place(*cell).0, place(*cell).1) == Some(winner);
    assert!(idea.marked.iter().all(|cell| is_held(cell) != idea.targets.contains(cell)), "{start}: {idea:?}");
    let (row, column) = place(idea.targets[0]);
    let is_playable = end.legal_moves().into_iter().any(|legal| end.landing(legal) == Some((row, column)));
    let holds = match idea.motif {
        Motif::Line | Motif::OnTop => idea.line.is_empty() && end.side_to_move() == winner,
        Motif::Fork => idea.targets.len() > 1 && idea.line.len() < 2,
        Motif::Chain | Motif::LaterFork => idea.targets.len() > 1,
        Motif::OddRow => !is_playable && (game.rows() - row) % 2 == 1,
        Motif::EvenRow => !is_playable && (game.rows() - row).is_multiple_of(2),
        Motif::Window => idea.targets.iter().all(|&cell| game.phase_of(place(cell).0, place(cell).1) != end.phase()),
        Motif::Foul => end.forbidden_points().contains(&(row, column)),
    };
    assert!(holds, "{start}: {idea:?}");
}

#[test]
fn in_200_weak_games_every_reason_holds_and_most_decisive_mistakes_have_one() {
    let mut motifs = Vec::new();
    let mut decided = 0;
    let mut explained = 0;
    for (name, count, nodes) in [("connect4", 160, 40_000), ("trinity", 28, 10_000), ("free:9x9:5", 12, 3000)] {
        for played in (0..count).map(|seed| weak_game(game(name), seed)) {
            let found = mistakes(&played, &Limits::default().nodes(nodes));
            for mistake in &found {
                let before = played.positions()[mistake.ply];
                let after = played.positions()[mistake.ply + 1];
                let side = before.side_to_move();
                let better = before.parse_move(&mistake.better).unwrap();
                assert_ne!(better, played.moves()[mistake.ply], "{played}: {mistake:?}");
                if mistake.kind == MistakeKind::MissedBlock && !before.game().has_double_turns() {
                    let winners = [after, before.after(better).unwrap()].map(|position| plain_winner(&position, 1));
                    assert!(winners[0] == Some(Outcome::Win(!side)) && winners[1] != winners[0], "{played}");
                }
                if let Some(idea) = &mistake.idea {
                    if mistake.is_own_idea {
                        confirm(&before, idea, side)
                    } else {
                        confirm(&after, idea, !side)
                    }
                    motifs.push(idea.motif);
                }
            }
            if let Some(&decisive) = leading(&played, &found, None).first() {
                (decided, explained) = (decided + 1, explained + usize::from(found[decisive].idea.is_some()));
            }
        }
    }
    println!("{explained} of {decided} decisive mistakes have a reason");
    assert!(decided >= 180 && explained * 100 >= decided * 80);
    use Motif::*;
    for motif in [Line, OnTop, Fork, Chain, LaterFork, OddRow, EvenRow, Window] {
        assert!(motifs.contains(&motif), "{motif:?}");
    }
}

#[test]
fn each_kind_is_the_first_that_applies() {
    for (moves, ply, kind, better, motif) in [
        ("4141424", 5, MistakeKind::MissedBlock, "4", Motif::Line),
        ("4141417", 6, MistakeKind::MissedWin, "4", Motif::Line),
    ] {
        let found = mistakes(&record(CONNECT4, moves), &Limits::default().nodes(50_000));
        let mistake = found.iter().find(|mistake| mistake.ply == ply).unwrap();
        assert_eq!(
            (mistake.kind, mistake.better.as_str(), mistake.idea.as_ref().unwrap().motif),
            (kind, better, motif)
        );
    }
}

#[test]
#[cfg(feature = "book")]
fn the_persons_decisive_mistake_leads_and_few_follow() {
    let played = record(CONNECT4, "464233532363");
    let found = mistakes(&played, &Limits::default().depth(1));
    let plies: Vec<_> = leading(&played, &found, Some(Side::X)).iter().map(|&index| found[index].ply).collect();
    assert!(plies[0] == 8 && plies.len() == 3 && plies.iter().all(|ply| ply % 2 == 0), "{plies:?}");
}

#[test]
fn a_long_win_that_is_let_go_is_told_as_a_judgement() {
    let wasted = rows(include_str!("../../../../tests/data/gomoku-fours.tsv")).into_iter().flat_map(|[start, _]| {
        let mut played = record(game("gomoku"), start);
        played.play(played.position().legal_moves()[0]).unwrap();
        mistakes(&played, &Limits::default().nodes(5000))
    });
    let mut judged = wasted.filter(|mistake| mistake.kind == MistakeKind::Estimate && mistake.expectations[0] == 1000);
    let missed = judged.next().unwrap();
    assert!(missed.is_own_idea && missed.idea.is_some(), "{missed:?}");
}

#[test]
fn an_ignored_open_three_is_a_mistake_even_for_a_side_that_is_far_behind() {
    let found = mistakes(&record(game("gomoku"), "h8 h7 i8 i7 j8 j7 k8 g8 l8"), &Limits::default().nodes(20_000));
    assert!(found.iter().any(|mistake| mistake.ply == 5 && mistake.idea.is_some()), "{found:?}");
}

#[test]
fn a_block_that_renju_forbids_is_named() {
    let start = "15/15/2x12/3o11/15/5o9/6o8/8xxxo3/7x7/7x7/7x7/7o7/15/15/15 o";
    let found = mistakes(&record(game("renju"), &format!("{start} moves a15")), &Limits::default().nodes(5000));
    let idea = found[0].idea.as_ref().unwrap();
    assert_eq!((found[0].kind, idea.motif), (MistakeKind::MissedWin, Motif::Foul));
    confirm(&position(game("renju"), start), idea, Side::O);
}
