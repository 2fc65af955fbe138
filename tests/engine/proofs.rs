use inarow::internal::{Ending, verify_proof};
use inarow::{Limits, Position, Record, Solver};

use crate::support::*;
use crate::vectors::CYCLIC;

const SAMPLE: &str = include_str!("../data/proof-v1.txt");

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
    let wins = rows::<4>(include_str!("../data/trinity-wins.tsv"));
    let trinity = wins.iter().step_by(7).map(|row| (TRINITY, row[0]));
    let others = [
        (CONNECT4, "3572726611663477333145322"),
        (CONNECT4, "4454515"),
        (game("free:4x3:3"), "startpos"),
        (game("drop:6x4:4"), ""),
    ];
    for (game, text) in trinity.chain(others) {
        let start = position(game, text);
        let (verified, exact) =
            (verify_proof(export(&start).unwrap().as_bytes()).unwrap(), solve(&start).verdict.unwrap());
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

/// The checker tries the loser's moves from the last in reading order, so a loser that always plays its last
/// move is followed to the end before any missing reply is noticed.
#[test]
fn the_checker_rejects_a_cycle() {
    let starts =
        (0..2000).map(|seed| *wander(position(TRINITY, CYCLIC), &[seed % 7, seed / 7 % 7, seed / 49, seed]).position());
    let cycles = starts.filter_map(|start| {
        let (mut game, mut lines) = (Record::new(start), String::new());
        while game.outcome().is_none() {
            let (position, moves) = (*game.position(), game.position().legal_moves());
            let is_winner = position.side_to_move() == start.side_to_move();
            let bomb =
                moves.iter().find(|&&legal| position.after(legal).unwrap().empty_cells() > position.empty_cells());
            let chosen = *bomb.filter(|_| is_winner).or(moves.last()).unwrap();
            lines += &if is_winner { format!("{position}\t{chosen}\n") } else { String::new() };
            game.play(chosen).unwrap();
        }
        let header = format!("inarow-proof 1\ngame trinity\nstart {start}\nwinner {}\n", start.side_to_move());
        (game.ending() == Some(Ending::Repetition)).then(|| header + &lines)
    });
    let objections: Vec<String> = cycles.take(3).map(|proof| objection(&proof)).collect();
    assert!(!objections.is_empty());
    assert!(
        objections.iter().all(|text| text.starts_with("after ") && text.contains("gone in a cycle, back to line")),
        "{objections:?}"
    );
}
