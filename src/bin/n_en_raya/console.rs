//! A game in the console, in the words that the course's scripts search for.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, Write};

use anyhow::{Context, Result};
use inarow::internal::platform::Lines;
use inarow::internal::rules::MAX_POSITION_BYTES;
use inarow::{Limits, Move, Outcome, Player, Position, Record, Settings, Side};

use crate::flags::Flags;

pub fn play(flags: &Flags, mut record: Record) -> Result<()> {
    let seed = flags.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let settings = Settings::default().shared_by(2);
    let player = |seat, seed| flags.player(seat).map(|name| Player::new(&name, &settings.seed(seed))).transpose();
    let mut players = [player(0, seed)?, player(1, !seed)?];
    let mut input = Lines::new(io::stdin().lock(), MAX_POSITION_BYTES);
    let out = &mut io::stdout().lock();

    write_board(out, record.position())?;
    while record.outcome().is_none() {
        let position = *record.position();
        let (side, seat) = (position.side_to_move(), position.side_to_move() as usize);
        if position.legal_moves() == [Move::PASS] {
            writeln!(out, "¡Jugador {} no tiene movimientos válidos! Pasando turno...", number(side))?;
            record.play(Move::PASS)?;
            continue;
        }
        let chosen = match &mut players[seat] {
            None => ask(&position, &mut input, out)?,
            Some(player) => {
                let choice = player.choose(&record, &Limits::default())?;
                if flags.agents[seat].reports_search() {
                    let value = choice.value.map_or(0, |value| value.score(side));
                    writeln!(out, "Valor Minimax: {value}\tJugada: {}", coordinates(choice.best))?;
                    writeln!(out, "Nodos visitados: {}", choice.nodes)?;
                }
                choice.best
            }
        };
        record.play(chosen)?;
        writeln!(out, "Jugador {} mueve a {}", number(side), coordinates(chosen))?;
        write_board(out, record.position())?;
    }
    match record.outcome() {
        Some(Outcome::Win(side)) => writeln!(out, "PARTIDA FINALIZADA: ¡Gana el Jugador {}!", number(side))?,
        _ => writeln!(out, "PARTIDA FINALIZADA: Empate!")?,
    }
    Ok(())
}

fn ask(position: &Position, input: &mut Lines<impl BufRead>, out: &mut impl Write) -> Result<Move> {
    loop {
        let legal: Vec<String> = position.legal_moves().into_iter().map(coordinates).collect();
        if let Some(phase) = position.phase() {
            writeln!(
                out,
                "Fase {phase}, colocaciones restantes: {}. Casillas válidas: {}",
                position.placements_left(),
                legal.join(" ")
            )?;
        }
        writeln!(out, "Jugador {}, escribe fila y columna:", number(position.side_to_move()))?;
        match input.next().context("the input ended before the game did")??.map(|line| position.parse_move(&line)) {
            Ok(Ok(chosen)) => return Ok(chosen),
            Ok(Err(error)) => writeln!(out, "Movimiento no válido: {error}")?,
            Err(error) => writeln!(out, "Movimiento no válido: {error}")?,
        }
    }
}

fn number(side: Side) -> usize {
    side as usize + 1
}

fn coordinates(placement: Move) -> String {
    format!("({}, {})", placement.row().unwrap_or(0), placement.column().unwrap_or(0))
}

fn write_board(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let mut text = String::new();
    for (row, column) in position.game().places() {
        text += match position.stone(row, column) {
            Some(Side::X) => "X ",
            Some(Side::O) => "O ",
            None => ". ",
        };
        if column + 1 == position.game().columns() {
            text.push('\n');
        }
    }
    writeln!(out, "{text}")
}
