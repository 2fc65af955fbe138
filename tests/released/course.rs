//! `n_en_raya`'s flags, and the lines that the course's scripts search for.

use std::fs;

use crate::{N_EN_RAYA, assert_contains, run};

fn console(flags: &str, input: &str) -> String {
    run(N_EN_RAYA, &format!("{flags} -nogui"), input).succeeded().out
}

#[test]
fn a_search_prints_its_value_nodes_and_move() {
    let out = console("-p1 minimax -id1 0 -p2 inteligente -id2 2 -d 4 -t 99.5", "");
    for line in ["Valor Minimax: -2\tJugada: (0, 5)\n", "Nodos visitados: 4209\n", "Jugador 1 mueve a (0, 5)\n"] {
        assert_contains(&out, line);
    }
    assert_contains(&out, "PARTIDA FINALIZADA: ");
}

#[test]
fn a_size_makes_a_free_board() {
    assert_contains(&console("-p1 status -p2 status -f 3 -c 3 -n 3", ""), "PARTIDA FINALIZADA: Empate!\n");
    assert_contains(&console("-p1 status -p2 status -f 3 -c 4 -n 3", ""), "PARTIDA FINALIZADA: ¡Gana el Jugador 1!\n");
}

#[test]
fn a_person_plays_from_a_board_file() {
    let out = console("-p1 humano -file tests/data/board.txt -f 4 -c 4 -n 4", "1 2\n");
    assert_contains(&out, "PARTIDA FINALIZADA: ¡Gana el Jugador 2!\n");
}

#[test]
fn a_pass_is_announced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.txt");
    fs::write(&path, format!("9 9 5\n0 1\n1{}", " 0".repeat(80))).unwrap();
    let out = console(&format!("-p1 aleatorio -p2 aleatorio -seed 1 -file '{}'", path.display()), "");
    assert_contains(&out, "¡Jugador 1 no tiene movimientos válidos! Pasando turno...\n");
}

#[test]
fn a_seed_repeats_a_game_and_the_ninjas_play() {
    let moves = |flags: &str| -> Vec<String> {
        console(flags, "").lines().filter(|line| line.contains(" mueve a ")).map(String::from).collect()
    };
    assert_eq!(moves("-p1 aleatorio -p2 aleatorio -seed 5"), moves("-p1 aleatorio -p2 aleatorio -seed 5"));
    for players in ["-p1 ninja1 -p2 ninja2", "-p1 ninja3 -p2 ninja4"] {
        assert!(moves(&format!("{players} -f 3 -c 3 -n 3")).len() >= 5);
    }
}
