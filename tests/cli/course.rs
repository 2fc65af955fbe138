use inarow::{Game, Position, Record};

use crate::{Run, run};

fn course(flags: &str, input: &str) -> Run {
    run(env!("CARGO_BIN_EXE_n_en_raya"), &flags.split(' ').collect::<Vec<_>>(), input)
}

#[test]
fn the_depth_7_duel_is_a_whole_legal_game() {
    let run = course("-p1 inteligente -id1 1 -p2 inteligente -id2 1 -d 7 -nogui", "");
    let mut game = Record::new(Position::new(Game::TRINITY));
    for line in run.out.lines() {
        let (player, chosen) = match line.split_once(" mueve a ") {
            Some(placement) => placement,
            None if line.contains("Pasando turno") => (line, "pass"),
            None => continue,
        };
        assert!(player.contains(&format!("Jugador {}", game.position().side_to_move() as u8 + 1)));
        game.play(game.position().parse_move(chosen).unwrap()).unwrap();
    }
    let number = game.outcome().unwrap().to_string().replace('x', "1").replace('o', "2");
    assert!(run.out.ends_with(&format!("PARTIDA FINALIZADA: ¡Gana el Jugador {number}!\n")));
}

#[test]
fn scripts_find_the_courses_lines() {
    let run = course("-p1 minimax -id1 0 -p2 aleatorio -d 4 -nogui", "");
    assert!(run.out.contains(
        "Valor Minimax: -2\tJugada: (0, 5)\nNodos visitados: 4209\nJugador 1 mueve a (0, 5)\n. . . . X X . . . \n"
    ));
    assert!(course("-p1 status -p2 status -f 3 -c 3 -n 3 -nogui", "").out.ends_with("PARTIDA FINALIZADA: Empate!\n"));
}

#[test]
fn a_person_types_row_and_column() {
    let run = course("-file tests/data/board.txt -nogui", "0 0\n1 2\n");
    assert!(run.out.contains("Movimiento no válido: a1 is taken"));
    assert!(run.out.ends_with("¡Gana el Jugador 2!\n"));
    assert!(course("-nogui", "").err.contains("the input ended before the game did"));
}

#[test]
fn the_ninjas_say_that_they_are_stand_ins() {
    assert!(course("-p1 ninja1 -p2 aleatorio -nogui", "").err.contains("stand-ins"));
}

#[test]
fn bad_flags_name_the_cause() {
    for (flags, status, cause) in [
        ("-x", 2, "'-x': unknown flag"),
        ("-p1 robot", 2, "unknown player 'robot'"),
        ("-d", 2, "'-d': a value must follow"),
        ("-t -1", 2, "expected a positive number of seconds"),
        ("-f 3 -c 3", 2, "is 2 to 3, not 5"),
        ("-nogui -file missing.txt", 1, "missing.txt: "),
    ] {
        let run = course(flags, "");
        assert_eq!(run.status, status, "{flags}");
        assert!(run.err.contains(cause), "{}", run.err);
    }
}
