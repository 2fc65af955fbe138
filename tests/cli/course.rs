use inarow::{Game, Position, Record};

use crate::{Run, run};

fn course(flags: &str, input: &str) -> Run {
    run(&crate::program("n_en_raya"), &flags.split(' ').collect::<Vec<_>>(), input)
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
        ("-d deep", 2, "'-d': expected a whole number"),
        ("-p1 course:.,mode=ninja1", 2, "expected inteligente or"),
        ("-t -1", 2, "expected a positive number of seconds"),
        ("-nogui -file missing.txt", 1, "missing.txt: "),
    ] {
        let run = course(flags, "");
        assert_eq!(run.status, status, "{flags}");
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn what_the_course_passes_over_gets_a_warning_and_the_game_goes_on() {
    let plain = course("-p1 minimax -p2 aleatorio -d 1 -seed 1 -nogui", "");
    for (more, warning) in [
        ("-id1 3", "there is no evaluation 3, so number 1 is used"),
        ("-id2 -1", "there is no evaluation -1"),
        ("-verbose 2", "'-verbose' is no flag"),
        ("-t", "'-t' has no value"),
    ] {
        let run = course(&format!("-p1 minimax -p2 aleatorio -d 1 -seed 1 -nogui {more}"), "");
        assert!(run.status == 0 && run.out == plain.out && run.err.contains(warning), "{more}: {}", run.err);
    }
    let run = course("-p1 robot -p2 robot -file tests/data/board.txt -nogui", "1 2\n");
    assert!(run.status == 0 && run.err.contains("'robot' is no player, so a person takes that seat"));
}

#[test]
fn a_board_too_small_for_the_line_is_played_to_a_draw() {
    for size in ["-f 3 -c 3", "-f 2 -c 4", "-f 4 -c 4 -n 99"] {
        for players in ["-p1 inteligente -p2 aleatorio", "-p1 minimax -id1 2 -p2 status", "-p1 ninja1 -p2 ninja4"] {
            let run = course(&format!("{players} {size} -d 2 -t 0.1 -nogui"), "");
            assert!(
                run.out.ends_with("PARTIDA FINALIZADA: Empate!\n") && run.err.contains("do not fit"),
                "{}",
                run.err
            );
        }
    }
    assert!(course("-p1 inteligente -p2 aleatorio -d 1 -f 20 -c 20 -n 21 -nogui", "").out.ends_with("Empate!\n"));
}

#[test]
fn turns_special_cells_and_time_outs_have_the_courses_lines() {
    let run = course("-nogui", "0 5\n1 5\n2 4\n3 4\n");
    for line in [
        ". . . . O . . . . \nSiguiente turno: Jugador 2\n",
        "\nJugador 2 aún tiene 1 movimiento(s).\n",
        "¡BOOOOM! Casilla AMARILLA activada en (2, 4). Fila y columna limpias.\nJugador 2 mueve a (2, 4)\n",
        "¡CASILLA ROJA! El Jugador 1 se sabotea y coloca una ficha del oponente!\nJugador 1 mueve a (3, 4)\n",
    ] {
        assert!(run.out.contains(line), "{line} in {}", run.out);
    }
    assert!(
        course("-p1 minimax -d 30 -t 0.05 -nogui", "").out.contains("¡Tiempo excedido (0.05s)! Interrumpiendo IA...\n")
    );
    assert!(!course("-p1 minimax -d 1 -nogui", "").out.contains("Tiempo excedido"));
    let ninjas = course("-p1 ninja1 -p2 ninja1 -nogui", "").out;
    assert!(ninjas.contains("mueve a") && !ninjas.contains("Valor") && !ninjas.contains("Nodos"));
}
