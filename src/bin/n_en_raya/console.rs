//! A game in the console, in the words that the course's scripts search for.

use std::io::{self, BufReader, Stdin, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use inarow::{Move, Outcome, Player, Position, Record, Settings, Side, Stop};
use inarow_arena::{Contestant, CourseAgent, Forfeit, GameEnd, Reason, Reply, Seats, Span, Terms, Turn, printable};
use inarow_core::rules::{MAX_POSITION_BYTES, Special};
use inarow_core::text::Lines;
use inarow_platform::fresh_seed;

use crate::flags::{Agent, Flags};

pub fn play(flags: &Flags, mut record: Record) -> Result<()> {
    let seed = flags.seed.unwrap_or_else(fresh_seed);
    // The course's referee waits for a late agent, however long it takes.
    let terms = Terms { timeout: Some(Span::new(Duration::MAX)), ..Terms::default() };
    let stop = Stop::new();
    let person = Person(Arc::new(Mutex::new(Lines::new(BufReader::new(io::stdin()), MAX_POSITION_BYTES))));
    let seat = |seat| -> Result<Box<dyn Contestant>> {
        Ok(match (flags.student(seat), flags.player(seat)) {
            (Some(student), _) => Box::new(CourseAgent::new(student, record.game(), &terms)?),
            (None, Some(name)) => Box::new(Player::new(&name, &Settings::default().shared_by(2))?),
            (None, None) => Box::new(person.clone()),
        })
    };
    let mut x = seat(0)?;
    let mut o = seat(1)?;
    let out = &mut io::stdout();

    write_board(out, record.position())?;
    let turn = Turn::new(&terms, &stop).with_value();
    let on_move = |record: &Record, reply: &Reply| write_move(out, flags, record, reply);
    match Seats([x.as_mut(), o.as_mut()]).play([seed, !seed], &mut record, &turn, on_move)? {
        GameEnd::Finished(outcome, _) => write_result(out, outcome)?,
        GameEnd::Forfeited(side, fault) if flags.student(side as usize).is_some() => {
            write_result(out, Outcome::Win(!side))?;
            bail!("player {} forfeits, {fault}", number(side));
        }
        GameEnd::Forfeited(_, fault) => bail!("{}", printable(&fault.detail)),
        GameEnd::Stopped => {}
    }
    Ok(())
}

/// Whoever is at the keyboard, for one side or both.
#[derive(Clone)]
struct Person(Arc<Mutex<Lines<BufReader<Stdin>>>>);

impl Person {
    fn ask(&self, position: &Position, out: &mut impl Write) -> Result<Move> {
        let mut input = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while position.legal_moves() != [Move::PASS] {
            if let Some(phase) = position.phase() {
                let legal: Vec<String> = position.legal_moves().into_iter().map(coordinates).collect();
                let left = position.placements_left();
                let legal = legal.join(" ");
                writeln!(out, "Fase {phase}, colocaciones restantes: {left}. Casillas válidas: {legal}")?;
            }
            writeln!(out, "Jugador {}, escribe fila y columna:", number(position.side_to_move()))?;
            let line = input.next().context("the input ended before the game did")??;
            match line.map(|line| position.parse_move(&line)) {
                Ok(Ok(chosen)) => return Ok(chosen),
                Ok(Err(error)) => writeln!(out, "Movimiento no válido: {error}")?,
                Err(error) => writeln!(out, "Movimiento no válido: {error}")?,
            }
        }
        Ok(Move::PASS)
    }
}

impl Contestant for Person {
    fn new_game(&mut self, _: u64, _: &Turn) -> Result<(), Forfeit> {
        Ok(())
    }

    fn reply(&mut self, record: &Record, _: &Turn) -> Result<Reply, Forfeit> {
        let chosen = self.ask(record.position(), &mut io::stdout());
        chosen.map(|chosen| Reply::new(chosen, Duration::ZERO)).map_err(|error| Forfeit::new(Reason::Crash, error))
    }
}

fn write_move(out: &mut impl Write, flags: &Flags, record: &Record, reply: &Reply) -> io::Result<()> {
    let before = &record.positions()[record.moves().len() - 1];
    let after = record.position();
    let side = before.side_to_move();
    let player = number(side);
    let agent = &flags.agents[side as usize];
    let cell = coordinates(reply.chosen);
    let Some((row, column)) = before.landing(reply.chosen) else {
        return writeln!(out, "¡Jugador {player} no tiene movimientos válidos! Pasando turno...");
    };
    let time = flags.student(side as usize).and_then(|student| student.time).unwrap_or(flags.time);
    let timed_out = match agent {
        Agent::Student(_) => reply.was_cut_short,
        // Our searches fall back on a shallower one, and may give up a little early.
        Agent::Minimax | Agent::AlphaBeta => reply.depth.unwrap_or(0) < flags.depth && reply.elapsed * 2 >= time,
        _ => false,
    };
    if timed_out {
        writeln!(out, "¡Tiempo excedido ({}s)! Interrumpiendo IA...", time.as_secs_f64())?;
    }
    if agent.reports_search() {
        writeln!(out, "Valor Minimax: {}\tJugada: {cell}", reply.value.unwrap_or(0.0))?;
        writeln!(out, "Nodos visitados: {}", reply.nodes.unwrap_or(0))?;
    }
    match before.special(row, column) {
        Some(Special::Sabotage) => {
            writeln!(out, "¡CASILLA ROJA! El Jugador {player} se sabotea y coloca una ficha del oponente!")?;
        }
        Some(Special::Bomb) => writeln!(out, "¡BOOOOM! Casilla AMARILLA activada en {cell}. Fila y columna limpias.")?,
        Some(Special::Mystic) | None => {}
    }
    writeln!(out, "Jugador {player} mueve a {cell}")?;
    write_board(out, after)?;
    match after.side_to_move() {
        _ if record.outcome().is_some() => Ok(()),
        next if next == side => writeln!(out, "Jugador {player} aún tiene {} movimiento(s).", after.placements_left()),
        next => writeln!(out, "Siguiente turno: Jugador {}", number(next)),
    }
}

fn write_result(out: &mut impl Write, outcome: Outcome) -> io::Result<()> {
    match outcome {
        Outcome::Win(side) => writeln!(out, "PARTIDA FINALIZADA: ¡Gana el Jugador {}!", number(side)),
        Outcome::Draw => writeln!(out, "PARTIDA FINALIZADA: Empate!"),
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
    out.write_all(text.as_bytes())
}
