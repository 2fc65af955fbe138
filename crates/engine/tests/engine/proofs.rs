use inarow::{Limits, Outcome, Position, Side, Solver};
use inarow_proof::verify_proof;

use crate::support::*;

const SAMPLE: &str = include_str!("../../../../tests/data/proof-v1.txt");
const SECOND_SAMPLE: &str = include_str!("../../../../tests/data/proof-v2.txt");

fn objection(proof: &str) -> String {
    verify_proof(proof.as_bytes()).unwrap_err().to_string()
}

#[test]
fn exported_proofs_hold_in_every_family() {
    let wins = rows::<4>(include_str!("../../../../tests/data/trinity-wins.tsv"));
    let trinity = wins.iter().step_by(7).map(|row| (TRINITY, row[0]));
    let others = [
        (CONNECT4, "3572726611663477333145322"),
        (CONNECT4, "4454515"),
        (game("free:4x3:3"), "startpos"),
        (game("drop:6x4:4"), ""),
        (game("free:6x5:4"), ""),
        (game("gomoku"), "h8 a1 i9 a3 g9 a15"),
        (game("gomoku-exact"), "h8 a1 i9 a3 g9 a15"),
    ];
    for (game, text) in trinity.chain(others) {
        let start = position(game, text);
        let verified = verify_proof(export(&start).unwrap().as_bytes()).unwrap();
        let limits = Limits::default().nodes(if game.cells() > 100 { 300_000 } else { u64::MAX });
        let exact = Solver::new(&settings()).solve(&start, &limits).unwrap().verdict.unwrap();
        assert_eq!(verified.outcome, exact.outcome, "{text}");
        assert!(!exact.shortest || verified.longest.len() as u32 >= exact.plies.unwrap(), "{text}");
        let end = verified.longest.iter().fold(start, |position, &next| position.after(next).unwrap());
        assert_eq!(end.outcome(), Some(exact.outcome));
    }
}

#[test]
fn draws_are_proved_on_drop_and_free_boards() {
    for name in ["tictactoe", "drop:4x4:4", "drop:5x4:4", "free:4x4:4", "free:5x5:4", "free:6x6:5", "free:6x6:5:exact"]
    {
        let verified = verify_proof(export(&Position::new(game(name))).unwrap().as_bytes()).unwrap();
        assert_eq!((verified.outcome, verified.longest.len()), (Outcome::Draw, 0), "{name}");
    }
}

#[test]
fn a_pairing_gives_the_drawing_move_too() {
    let start = Position::new(game("free:6x6:5:exact"));
    let solution = Solver::new(&settings()).solve_weak(&start, &Limits::default().nodes(20_000)).unwrap();
    assert!(solution.verdict.unwrap().outcome == Outcome::Draw && solution.best.is_some());
}

#[test]
fn a_game_that_is_over_has_a_proof() {
    for moves in ["a1 a2 b1 b2 c1", "b2 a1 a2 c2 b1 b3 a3 c1 c3"] {
        let end = position(game("tictactoe"), moves);
        assert_eq!(Some(verify_proof(export(&end).unwrap().as_bytes()).unwrap().outcome), end.outcome());
    }
}

#[test]
fn version_2_opens_however_it_was_saved() {
    let respaced = SECOND_SAMPLE.replace('(', "\n\n(\t").replace(')', " ) # a comment\n");
    for text in [SECOND_SAMPLE.into(), format!("\u{feff}{}", respaced.to_uppercase().replace('\n', "\r\n"))] {
        let verified = verify_proof(text.as_bytes()).unwrap();
        assert_eq!((verified.outcome, verified.positions), (Outcome::Draw, 30));
    }
}

#[test]
fn the_checker_says_where_version_2_fails() {
    for (from, to, message) in [
        (" b3 @4/2)", ")", "line 32: at the start: the proof has no answer to b3"),
        ("c1 @1/1", "c1 @1/2", "line 32: after c1: lemma 1 does not hold in this position"),
        ("c1 @1/1", "c1 @1/8", "tictactoe has no symmetry 8"),
        ("c1 @1/1", "c1 @77", "there is no lemma 77 yet"),
        ("lemma 0 ", "lemma 2000000 ", "line 7: a lemma's number must be below 2000000, not '2000000'"),
        ("o1x/1xx/o2 o", "o1x/1xx/o2 x", "line 7: it is not o's turn in this position"),
        ("c2 [b1 b3]", "c2 [b1 b1]", "line 10: lemma 1: after c2: the pairing has b1 twice"),
        ("c2 [b1 b3]", "c2 [b1]", "last point has no partner"),
        ("c2 [b1 b3]", "c2 [b1 c3]", "the pairing has no pair in the line [b1, b2, b3]"),
        ("c2 [b1 b3]", "c2 [b1 b2]", "b2 is taken"),
        ("winner draw", "winner x", "line 6: after b2: expected '(' and the replies of o, not '['"),
        ("strategy o", "strategy x", "line 31: expected a lemma or 'strategy o'"),
        (" b3 @4/2)", " b3 @4/2) a1", "line 32: 'a1' follows the end of the proof"),
        (" b3 @4/2)", " b3", "the proof is cut short after line 32"),
    ] {
        let damaged = SECOND_SAMPLE.replace(from, to);
        assert!(objection(&damaged).contains(message), "{}", objection(&damaged));
    }
    for end in 0..SECOND_SAMPLE.trim_end().len() {
        assert!(verify_proof(&SECOND_SAMPLE.as_bytes()[..end]).is_err(), "{end}");
    }
}

#[test]
fn a_line_without_end_is_refused() {
    let start = "xxxo1oxxo/xxoo1xxxo/1o7/ooxo1oxxx/oxxx1ooxx/oxox1xoxx/4x4/xxox1oxox/oooo1xooo x 1 1";
    let game = record(TRINITY, &format!("{start} moves h7 e2 i7 e9 g7 e1 f3 e8 f7 e3 b3 e7 h7"));
    let step = |(position, played): (&Position, _)| match position.side_to_move() {
        Side::X => format!("({played}\n"),
        Side::O => format!("{played}\n"),
    };
    let steps: Vec<String> = game.positions().iter().zip(game.moves()).map(step).collect();
    let proof = format!("inarow-proof 2\ngame trinity\nstart {start}\nwinner o\nstrategy o\n");
    let refusal = objection(&(proof + &steps[0] + &steps[1..].concat().repeat(1000)));
    assert!(refusal.contains("more than 500 plies"), "{refusal}");
}

#[test]
fn version_1_opens_however_it_was_saved() {
    for text in
        [SAMPLE.into(), format!("\u{feff}{}\r\n# end", SAMPLE.to_uppercase().replace('\n', "\r\n").replace('\t', "  "))]
    {
        let verified = verify_proof(text.as_bytes()).unwrap();
        assert_eq!((verified.outcome.to_string(), verified.longest.len(), verified.positions), ("x".into(), 3, 5));
    }
}

#[test]
fn the_checker_says_where_a_proof_fails() {
    for (from, to, message) in [
        ("xox/ox1/1o1 x\tc3\n", "", "after b2 b3: the proof has no move for xox/ox1/1o1 x"),
        ("xox/o2/3 x\tb2", "xox/o2/3 x\ta1", "line 5: illegal move: a1 is taken"),
        ("winner x", "winner o", "line 5: it is not o's turn in this position"),
        ("inarow-proof 1", "inarow-proof 3", "line 1: this program reads versions 1 and 2, not '3'"),
        ("game tictactoe\n", "", "line 2: expected 'game' and its value"),
    ] {
        let damaged = SAMPLE.replace(from, to);
        assert!(objection(&damaged).contains(message), "{}", objection(&damaged));
    }
    let lost = "inarow-proof 1\ngame tictactoe\nstart xx1/oo1/x1o x\nwinner x\nxx1/oo1/x1o x\tb3\n";
    assert_eq!(objection(lost), "after b3 c2: the game is over: o won");
}

/// In this cycle x always plays its last move in reading order. The checker tries that one first,
/// so it goes all the way round before it notices a missing reply.
#[test]
fn the_checker_rejects_a_cycle() {
    let start = "xxxo1oxxo/xxoo1xxxo/1o7/ooxo1oxxx/oxxx1ooxx/oxox1xoxx/4x4/xxox1oxox/oooo1xooo x 1 1";
    let cycle = "h7 e2 i7 e9 g7 e1 f3 e8 f7 e3 b3 e7";
    let game = record(TRINITY, &format!("{start} moves {cycle}"));
    let mut proof = format!("inarow-proof 1\ngame trinity\nstart {start}\nwinner o\n");
    for (position, chosen) in game.positions().iter().zip(game.moves()) {
        if position.side_to_move() == Side::O {
            proof += &format!("{position}\t{chosen}\n");
        }
    }
    assert_eq!(objection(&proof), format!("after {cycle} h7: play has gone in a cycle, back to line 5"));
}
