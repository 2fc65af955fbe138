//! The lessons, whose claims the solver proves, and the repertoire, which is played against every defence.

use std::collections::BTreeSet;

use inarow::{Game, Limits, Move, Outcome, Position, Record, Settings, Side, Solver, Stop};
use inarow_controller::practice_json;
use inarow_lessons::{COURSE, Drill, Exercise, Goal, Lesson, Repertoire, RepertoireFile};
use serde_json::{Value, json};

/// A line of the repertoire.
const LINE: &str = "415657";

fn position(moves: &str) -> Position {
    let play = |position: Position, column: char| position.after(position.parse_move(&column.to_string()).unwrap());
    moves.chars().try_fold(Position::new(Game::CONNECT4), play).unwrap()
}

fn ask(subject: &Value, moves: &str, column: Option<usize>) -> Value {
    let task = json!({ "type": "study", "subject": subject, "moves": moves, "cell": column.map(|column| column - 1) });
    let request = json!({ "language": "en", "rowOneAtBottom": true, "task": task });
    serde_json::from_str(&practice_json(&request.to_string(), &Stop::new())).unwrap()
}

fn exercise(id: &str) -> Value {
    json!({ "type": "exercise", "id": id })
}

fn drill(line: &str) -> Value {
    json!({ "type": "drill", "line": line })
}

fn column(chosen: Move) -> usize {
    chosen.column().unwrap() + 1
}

/// The column of the move that the page would ring, unless the work is done.
fn answer(shown: &Value) -> Option<usize> {
    Some(shown["study"]["turn"]["answer"].as_u64()? as usize % 7 + 1)
}

fn moves(shown: &Value) -> String {
    shown["study"]["moves"].as_str().unwrap().into()
}

/// Whether the solver, with no book, shows that a side wins within so many plies.
fn wins_within(solver: &mut Solver, position: &Position, side: Side, plies: u32) -> bool {
    let verdict = solver.solve(position, &Limits::default().depth(plies)).unwrap().verdict;
    verdict.is_some_and(|verdict| verdict.outcome == Outcome::Win(side) && verdict.plies.unwrap() <= plies)
}

/// The cells that would give a side four, as columns and rows from 1 and from the bottom. It tries every line.
fn threats(position: &Position, side: Side) -> Vec<(usize, usize)> {
    let stone = |(column, row): (i32, i32)| position.stone(6 - row as usize, column as usize - 1);
    let mut found = BTreeSet::new();
    for start in (1..=7).flat_map(|column| (1..=6).map(move |row| (column, row))) {
        for step in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let line = [0, 1, 2, 3].map(|count| (start.0 + count * step.0, start.1 + count * step.1));
            let fits = line.iter().all(|(column, row)| (1..=7).contains(column) && (1..=6).contains(row));
            if fits && line.iter().filter(|&&cell| stone(cell) == Some(side)).count() == 3 {
                found.extend(line.into_iter().filter(|&cell| stone(cell).is_none()));
            }
        }
    }
    found.into_iter().map(|(column, row)| (column as usize, row as usize)).collect()
}

#[test]
fn each_exercise_accepts_just_the_moves_that_the_solver_proves() {
    let mut solver = Solver::new(&Settings::default().threads(1).hash_mib(16).book(false));
    let mut found = Vec::new();
    for Exercise { id, moves, goal } in COURSE.iter().flat_map(|lesson| lesson.exercises) {
        let start = position(moves);
        let side = start.side_to_move();
        let quickest = if wins_within(&mut solver, &start, side, 1) { 1 } else { 3 };
        let mut right = String::new();
        for (chosen, next) in start.children() {
            let is_proved = match goal {
                Goal::WinQuickly => wins_within(&mut solver, &next, side, quickest - 1),
                Goal::Defend => !wins_within(&mut solver, &next, !side, 3),
                Goal::Threaten | Goal::Win => {
                    let verdict = solver.solve_weak(&next, &Limits::default()).unwrap().verdict.unwrap();
                    verdict.outcome == Outcome::Win(side)
                }
            };
            let judged = ask(&exercise(id), "", Some(column(chosen)));
            assert_eq!(judged["isRight"], is_proved, "{id}: {chosen}");
            assert_eq!(judged["note"] == "", is_proved, "{id}: {chosen}");
            right.extend(is_proved.then(|| chosen.to_string()));
        }
        found.push(format!("{id} {right}"));
    }
    let expected = "finish 6, block 5, under 13457, ends 36, stack 5, foresee 36, wait 7, spare 2, last 6, odd 4, even 2, \
        red 7, yellow 5";
    assert_eq!(found.join(", "), expected);
}

#[test]
fn each_exercise_can_be_finished_by_the_moves_shown() {
    for found in COURSE.iter().flat_map(|lesson| lesson.exercises) {
        let mut shown = ask(&exercise(found.id), "", None);
        while let Some(column) = answer(&shown) {
            shown = ask(&exercise(found.id), &moves(&shown), Some(column));
            assert_eq!(shown["isRight"], true, "{}", found.id);
        }
        let won = Outcome::Win(position(found.moves).side_to_move());
        assert_eq!(position(&moves(&shown)).outcome(), found.is_played_out().then_some(won), "{}", found.id);
    }
}

#[test]
fn the_threats_are_where_the_lessons_say_and_are_marked_there() {
    let after = |id: &str, more: &str| format!("{}{more}", Lesson::find(id).unwrap().1.moves);
    for (id, more, red, yellow) in [
        ("finish", "", vec![(6, 1)], vec![]),
        ("block", "", vec![], vec![(5, 4)]),
        ("under", "", vec![], vec![(2, 2), (6, 2)]),
        ("stack", "54", vec![(4, 3)], vec![(2, 4)]),
        ("wait", "", vec![(1, 5)], vec![]),
        ("spare", "", vec![(1, 3)], vec![(7, 4)]),
        ("last", "", vec![(6, 3)], vec![(6, 4)]),
        ("odd", "", vec![], vec![]),
        ("red", "", vec![(6, 3)], vec![(6, 4)]),
        ("yellow", "", vec![], vec![(7, 4)]),
    ] {
        let moves = after(id, more);
        assert_eq!(Side::BOTH.map(|side| threats(&position(&moves), side)), [red.clone(), yellow.clone()], "{id}");
        let marks = ask(&exercise(id), &moves, None)["study"]["marks"].take();
        let marked = |side: &str| {
            let own = marks.as_array().unwrap().iter().filter(|mark| mark["threats"] == json!([side]));
            own.map(|mark| mark["cell"].as_u64().unwrap() as usize)
                .map(|cell| (cell % 7 + 1, 6 - cell / 7))
                .collect::<Vec<_>>()
        };
        assert_eq!([marked("x"), marked("o")], [red, yellow], "{id}");
    }
    let made = |id: &str, side| -> Vec<_> {
        let children = position(&after(id, "")).children();
        children
            .flat_map(|(chosen, next)| threats(&next, side).into_iter().map(move |(_, row)| (column(chosen), row)))
            .collect()
    };
    assert_eq!(made("odd", Side::X), [(3, 4), (4, 3)]);
    assert!(made("even", Side::O).iter().all(|&(column, row)| if column == 2 { row == 4 } else { row % 2 == 1 }));
    assert_eq!(moves(&ask(&exercise("stack"), "", Some(5))), after("stack", "54"));
}

/// Whether the mover wins every game by making four if it can, and otherwise playing on top of the last disc.
fn following_up_wins(position: &Position, last: Move) -> bool {
    if position.children().any(|(_, next)| next.outcome() == Some(Outcome::Win(position.side_to_move()))) {
        return true;
    }
    position.after(last).is_ok_and(|next| {
        next.outcome().is_none()
            && next.children().all(|(reply, after)| after.outcome().is_none() && following_up_wins(&after, reply))
    })
}

#[test]
fn the_follow_up_alone_wins_its_exercises() {
    for found in Lesson::find("red").unwrap().0.exercises {
        let game = Record::parse(Game::CONNECT4, found.moves).unwrap();
        assert!(following_up_wins(game.position(), *game.moves().last().unwrap()), "{}", found.id);
    }
}

#[test]
fn a_wrong_move_is_told_why() {
    for (subject, moves, column, frames, why) in [
        (exercise("finish"), "", 1, 1, "You could have made four at once."),
        (exercise("block"), "", 4, 2, "Yellow had a threat that could be played, and you did not block it."),
        (exercise("under"), "", 2, 2, "You played under a threat, so Yellow could reach it."),
        (exercise("ends"), "", 1, 1, "Another move wins in two, whatever Yellow does."),
        (exercise("foresee"), "", 2, 2, "After this reply, you cannot stop Yellow from making four."),
        (exercise("odd"), "", 3, 2, "That threat is on row 4, the wrong kind for you. "),
        (exercise("odd"), "", 7, 2, "That makes no threat. "),
        (drill(LINE), "", 3, 2, "After this reply, Yellow can hold a draw."),
        (drill(LINE), "", 1, 2, "With this reply, Yellow wins in 20 moves. Yellow can "),
        (drill(LINE), LINE, 1, 1, "You could have reached a 1. That move can win too"),
        (drill(LINE), "41", 7, 1, "That move can win too, but it leaves the repertoire"),
    ] {
        let judged = ask(&subject, moves, Some(column));
        assert!(judged["note"].as_str().unwrap().starts_with(why), "{why}: {}", judged["note"]);
        assert_eq!((&judged["isRight"], answer(&judged)), (&json!(false), None), "{why}");
        assert_eq!(judged["frames"].as_array().unwrap().len(), frames, "{why}");
    }
}

#[test]
fn the_repertoire_wins_against_every_defence() {
    let file = RepertoireFile::standard();
    let checked = Repertoire::standard().check("").unwrap();
    println!("{} moves, {} diagrams: {checked:?}", file.moves.len(), file.diagrams.len());
    assert_eq!(checked.diagrams, file.diagrams.len());
    let size = format!("| {} | {} |", file.moves.len(), file.diagrams.len());
    assert!(include_str!("../../docs/lessons.md").contains(&size), "the docs do not give {size}");
}

#[test]
fn the_check_finds_a_missing_move_a_wrong_move_and_a_wrong_diagram() {
    let (line, _) =
        RepertoireFile::standard().diagrams.into_iter().max_by_key(|(_, diagram)| diagram.chars().max()).unwrap();
    let fault = |start: &str, spoil: &dyn Fn(&mut RepertoireFile)| {
        let mut file = RepertoireFile::standard();
        spoil(&mut file);
        Repertoire::new(&file).unwrap().check(start).unwrap_err().to_string()
    };
    assert_eq!(fault("41", &|file| file.moves.retain(|name| !name.starts_with("41"))), "Red has no move after 41");
    assert_eq!(fault("", &|file| file.moves[0] = "3".into()), "Red has no move after 31");
    let blank = ["......."; 6].join("/");
    let found = fault(&line, &|file| drop(file.diagrams.insert(line.clone(), blank.clone())));
    assert!(found.contains(&format!(" after {line}")), "{found}");
}

#[test]
fn the_drill_steers_for_its_line_and_ends_in_a_win() {
    for (index, line) in Repertoire::standard().lines().into_iter().enumerate() {
        let drill = Drill::new(line).unwrap();
        let mut game = Record::new(Position::new(Game::CONNECT4));
        while game.outcome().is_none() {
            assert_eq!(drill.diagram(&game).is_some(), game.moves().len() >= line.len(), "{line}");
            // Of equal moves, each line takes another, and so some take the mirror image.
            let right = drill.advice(&game).unwrap().moves();
            game.play(right[index % right.len()]).unwrap();
            if game.outcome().is_none() {
                game.play(drill.reply(game.position())).unwrap();
            }
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Side::X)), "{line}");
        let mirrored: String = line.bytes().map(|column| char::from(b'1' + b'7' - column)).collect();
        assert!([position(line), position(&mirrored)].contains(&game.positions()[line.len()]), "{line}");
    }
}

#[test]
fn the_drill_says_so_when_no_number_is_in_reach() {
    let mut prompts = BTreeSet::new();
    let subject = drill("436444423765");
    let mut shown = ask(&subject, "436444423765", None);
    while let Some(column) = answer(&shown) {
        let marks = shown["study"]["marks"].as_array().unwrap();
        let has_number = marks.iter().any(|mark| mark["isInReach"] == true && mark["number"].is_number());
        let prompt = shown["study"]["turn"]["prompt"].as_str().unwrap();
        prompts.extend(prompt.contains("number").then(|| (has_number, prompt[..9].to_owned())));
        shown = ask(&subject, &moves(&shown), Some(column));
    }
    assert_eq!(Vec::from_iter(prompts), [(false, "No number".into()), (true, "Play the ".into())]);
}

#[test]
fn a_damaged_repertoire_is_refused_with_its_place() {
    let refusal = |spoil: &dyn Fn(&mut RepertoireFile)| {
        let mut file = RepertoireFile::default();
        spoil(&mut file);
        Repertoire::new(&file).unwrap_err().to_string()
    };
    let of_move = |name: &str| refusal(&|file| file.moves.push(name.into()));
    let of_diagram = |diagram: &str| refusal(&|file| drop(file.diagrams.insert("44".into(), diagram.into())));
    assert_eq!(refusal(&|file| file.version = 2), "this repertoire has version 2, not 1");
    assert_eq!(of_move("448"), "'448': '8' is not a column that can be played");
    assert_eq!(of_move("44"), "'44': Red is not to move here");
    assert_eq!(of_move(""), "'': there is no move");
    assert_eq!(of_diagram("1......"), "'44': a diagram has six rows of seven cells");
    assert_eq!(of_diagram(&["......0"; 6].join("/")), "'44': '0' is neither a number nor a dot");
}

#[test]
fn a_request_that_the_page_would_not_make_is_refused() {
    for (subject, moves, why) in [
        (drill(LINE), "11", "The repertoire has no move here."),
        (drill(LINE), "4", "The repertoire has no move here."),
        (drill(LINE), "4444444", "Column 4 is full."),
        (drill("44"), "", "'44' is no line of the repertoire."),
        (drill("4é"), "", "'é' is not a column that can be played."),
        (exercise("none"), "", "No exercise is 'none'."),
        (exercise("wait"), "44", "These moves do not follow from the exercise."),
    ] {
        let refusal = ask(&subject, moves, None);
        assert_eq!((&refusal["note"], &refusal["study"]), (&json!(why), &Value::Null));
    }
}
