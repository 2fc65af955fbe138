use inarow::{Limits, Position, Side, Solver};
use inarow_engine::solve::verify_proof;

use crate::support::*;

const SAMPLE: &str = include_str!("../../../../tests/data/proof-v1.txt");

fn export(start: &Position) -> Result<String, inarow::Error> {
    let mut solver = Solver::new(&settings());
    let verdict = solver.solve_weak(start, &Limits::default())?.verdict.unwrap();
    let mut file = Vec::new();
    solver.proof(start, verdict, &Limits::default())?.write(&mut file).unwrap();
    Ok(String::from_utf8(file).unwrap())
}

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
    ];
    for (game, text) in trinity.chain(others) {
        let start = position(game, text);
        let verified = verify_proof(export(&start).unwrap().as_bytes()).unwrap();
        let exact = solve(&start).verdict.unwrap();
        assert_eq!(verified.winner.to_string(), exact.outcome.to_string(), "{text}");
        assert!(verified.longest.len() as u32 >= exact.plies.unwrap(), "{text}");
        let end = verified.longest.iter().fold(start, |position, &next| position.after(next).unwrap());
        assert_eq!(end.outcome(), Some(exact.outcome));
    }
}

#[test]
fn a_draw_has_no_proof() {
    assert!(export(&Position::new(game("tictactoe"))).unwrap_err().to_string().contains("is a draw"));
}

#[test]
fn version_1_opens_however_it_was_saved() {
    for text in
        [SAMPLE.into(), format!("\u{feff}{}\r\n# end", SAMPLE.to_uppercase().replace('\n', "\r\n").replace('\t', "  "))]
    {
        let verified = verify_proof(text.as_bytes()).unwrap();
        assert_eq!((verified.winner.to_string(), verified.longest.len(), verified.positions), ("x".into(), 3, 5));
    }
}

#[test]
fn the_checker_says_where_a_proof_fails() {
    for (from, to, message) in [
        ("xox/ox1/1o1 x\tc3\n", "", "after b2 b3: the proof has no move for xox/ox1/1o1 x"),
        ("xox/o2/3 x\tb2", "xox/o2/3 x\ta1", "line 5: illegal move: a1 is taken"),
        ("winner x", "winner o", "line 5: it is not o's turn in this position"),
        ("inarow-proof 1", "inarow-proof 2", "line 1: this program reads 'inarow-proof 1', not version '2'"),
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
