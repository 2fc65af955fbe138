//! Zones and pairings against plain search: the checker accepts every proof of ours, and no false one.

use std::collections::HashMap;

use inarow::{Game, Outcome, Position, Side};
use inarow_proof::verify_proof;
use proptest::collection::vec;
use proptest::prelude::any;

use crate::support::*;

/// Minimax, with a table and nothing else.
fn plain(position: &Position, table: &mut HashMap<Position, Outcome>) -> Outcome {
    if let Some(outcome) = position.outcome().or_else(|| table.get(position).copied()) {
        return outcome;
    }
    let mover = position.side_to_move();
    let mut best = Outcome::Win(!mover);
    for (_, child) in position.children() {
        match plain(&child, table) {
            Outcome::Win(winner) if winner != mover => {}
            outcome => best = outcome,
        }
        if best == Outcome::Win(mover) {
            break;
        }
    }
    table.insert(*position, best);
    best
}

fn with_stone(position: &Position, index: usize, stone: Option<Side>) -> Option<Position> {
    let game = position.game();
    let mut stones: Vec<_> = game.places().map(|(row, column)| position.stone(row, column)).collect();
    stones[index % game.cells()] = stone;
    Position::from_stones(game, &stones, position.side_to_move(), 0, 1).ok()
}

/// A position with seven empty points, in which nobody can complete a line at once if that can be helped.
fn endgame(game: Game, picks: &[usize]) -> Position {
    let mut position = Position::new(game);
    for pick in picks.iter().take(game.cells() - 7) {
        let mut children = children(&position);
        let count = children.len();
        children.rotate_left(pick % count);
        children.retain(|child| child.outcome().is_none());
        let is_quiet = |child: &&Position| child.children().all(|(_, next)| next.outcome().is_none());
        position = children.iter().take(4).find(is_quiet).or(children.first()).copied().unwrap_or(position);
    }
    position
}

/// The proof without the last branch of some list, so that its zone is too small.
fn without_branch(words: &[&str], pick: usize) -> Option<String> {
    let lists: Vec<usize> = (0..words.len()).filter(|&index| words[index] == ")").collect();
    let end = *lists.get(pick % lists.len().max(1))?;
    let mut start = end - 1;
    let mut depth = 0;
    while depth > 0 || matches!(words[start], ")" | "]") {
        depth += i32::from(matches!(words[start], ")" | "]")) - i32::from(matches!(words[start], "(" | "["));
        start -= 1;
    }
    Some([&words[..start - 1], &words[end..]].concat().join(" "))
}

/// Copies of a proof that claim something else, some of them with less to show for it.
fn altered(proof: &str, start: &Position, picks: &[usize]) -> Vec<(Position, String)> {
    let mut copies = Vec::new();
    let spaced =
        proof.replace('(', "( ").replace(')', " )").replace('[', "[ ").replace(']', " ]").replace('\n', " \n ");
    let words: Vec<&str> = spaced.split(' ').collect();
    for (turn, pick) in picks.chunks(3).enumerate() {
        let stone = [Some(Side::X), Some(Side::O), None][pick[0] % 3];
        let Some(moved) = with_stone(start, pick[1], stone) else { continue };
        let cut = if turn % 2 == 0 { None } else { without_branch(&words, pick[2]) };
        let text = cut.as_deref().unwrap_or(proof).replace(&format!("start {start}"), &format!("start {moved}"));
        copies.push((moved, text));
    }
    for claim in ["x", "o", "draw"] {
        let (header, rest) = proof.split_once("winner ").unwrap();
        copies.push((*start, format!("{header}winner {claim}\n{}", rest.split_once('\n').unwrap().1)));
    }
    copies
}

#[test]
fn proofs_and_their_altered_copies_are_judged_as_plain_search_judges_them() {
    let games = ["free:4x3:3", "free:5x4:4", "free:5x5:4", "free:6x5:5", "free:7x3:5:exact", "drop:5x4:4"].map(game);
    let mut false_copies = 0;
    let mut accepted_copies = 0;
    let mut with_zones = 0;
    for (case, picks) in samples(2000, vec(any::<u16>(), 48)).enumerate() {
        let picks: Vec<usize> = picks.into_iter().map(usize::from).collect();
        let start = endgame(games[case % games.len()], &picks);
        let mut table = HashMap::new();
        let proof = export(&start).unwrap();
        let verified = verify_proof(proof.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{proof}"));
        assert_eq!(verified.outcome, plain(&start, &mut table), "{proof}");
        with_zones += usize::from(proof.contains("pass"));

        for (moved, copy) in altered(&proof, &start, &picks[30..]) {
            let truth = plain(&moved, &mut table);
            let is_true = copy.contains(&format!("winner {truth}"));
            let is_accepted = verify_proof(copy.as_bytes()).is_ok();
            assert!(is_true || !is_accepted, "the result is {truth}:\n{copy}");
            false_copies += usize::from(!is_true);
            accepted_copies += usize::from(is_accepted && moved != start);
        }
    }
    let counts = [false_copies, accepted_copies, with_zones];
    assert!(false_copies > 4000 && accepted_copies > 500 && with_zones > 100, "{counts:?}");
}

/// The verdict on a proof when White has some more stones, far from it.
fn with_far_stones(proof: &str, start: &Position, points: &str) -> Result<(), String> {
    let mut moved = *start;
    for name in points.split(' ') {
        let point = start.game().action_of(start.parse_move(name).unwrap());
        moved = with_stone(&moved, point, Some(Side::O)).unwrap();
    }
    let copy = proof.replace(&format!("start {start}"), &format!("start {moved}"));
    verify_proof(copy.as_bytes()).map(drop).map_err(|error| error.to_string())
}

#[test]
fn a_far_reply_that_makes_a_four_needs_its_own_answer() {
    // Two open twos cross at j8, with Black to move.
    let start = position(game("gomoku"), "h8 o1 i8 o15 j9 a1 j10 h1");
    let proof = export(&start).unwrap();
    assert_eq!(with_far_stones(&proof, &start, "b14 c14"), Ok(()));
    let refusal = with_far_stones(&proof, &start, "a14 b14 c14").unwrap_err();
    assert!(refusal.contains("no answer to d14"), "{refusal}");
}

#[test]
fn a_far_reply_that_makes_a_three_needs_its_own_answer() {
    // White is to move, and Black has no three yet.
    let start = position(game("gomoku"), "h8 o1 i8 o15 j9 a1 j10 h1 k6 a6 m7");
    let proof = export(&start).unwrap();
    assert_eq!(with_far_stones(&proof, &start, "b14"), Ok(()));
    let refusal = with_far_stones(&proof, &start, "b14 c14").unwrap_err();
    assert!(refusal.contains("no answer to a14"), "{refusal}");
}
