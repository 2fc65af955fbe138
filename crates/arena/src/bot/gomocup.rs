//! Another program as a player, over the Gomocup protocol.

use std::time::{Duration, Instant};

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Move, Position, Record, Side};

use super::program::{Deadline, Program};
use crate::{Contestant, Forfeit, Reason, Reply, Terms, Turn};

/// What a brain is asked to keep to when the terms set no time.
const USUAL_TURN: Duration = Duration::from_millis(100);
/// Some brains drop a command that arrives in the instant after their own move.
const PAUSE: Duration = Duration::from_millis(5);

/// A brain, as the protocol calls an engine. Not all can restart, so each game has a process of its own.
pub struct GomocupBot {
    program: Program,
    game: Game,
    /// The position after its last move, and when that came.
    last: Option<(Position, Instant)>,
}

impl GomocupBot {
    /// The command in `gomocup:COMMAND`.
    pub fn command_of(spec: &str) -> Option<&str> {
        spec.split_once(':').filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("gomocup")).map(|(_, command)| command)
    }

    /// Starts a command. It is split into words as a shell would, but no shell reads it.
    pub fn new(command: &str, game: Game, terms: &Terms) -> Result<Self> {
        if !game.is_five_in_a_row() {
            return Err(Error::new(format!("a gomocup: player cannot play {game}: give --game gomoku or renju")));
        }
        let mut program = Program::from_command(command, terms.memory)?;
        program.start()?;
        Ok(Self { program, game, last: None })
    }

    /// Reads up to the first line that is an answer or a refusal. Brains print much else.
    fn ask(&mut self, command: &str, due: &str, deadline: Deadline) -> Result<String, Forfeit> {
        let answer = self.program.ask_until(command, due, deadline, |line| {
            let word = line.split_whitespace().next().unwrap_or_default().to_ascii_uppercase();
            let is_refusal = matches!(word.as_str(), "ERROR" | "UNKNOWN");
            let is_answer =
                word == "OK" || word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
            (is_refusal || is_answer).then(|| if is_refusal { Err(quoted(line)) } else { Ok(line.to_owned()) })
        })?;
        answer.map_err(|refusal| {
            self.program.dismiss(Forfeit::new(Reason::Crash, format!("said {refusal} when '{due}' was due")))
        })
    }

    /// `TURN` if the brain knows all but the last move, and otherwise the whole board, in the order of play.
    fn prompt(&self, record: &Record) -> String {
        let (position, mut played) =
            (record.position(), record.moves().iter().filter_map(|played| played.row().zip(played.column())));
        let before = record.positions().iter().nth_back(1);
        if let Some((row, column)) =
            played.clone().next_back().filter(|_| self.last.as_ref().map(|(last, _)| last) == before)
        {
            return format!("TURN {column},{row}");
        }
        let [own, other] = [position.side_to_move(), !position.side_to_move()].map(|side| -> Vec<_> {
            self.game.places().filter(|&(row, column)| record.start().stone(row, column) == Some(side)).collect()
        });
        // Many brains tell the colours from the order, so the stones that were set up take turns too, Black's first.
        let [black, white] = if position.side_to_move() == Side::X { [own, other] } else { [other, own] };
        let set_up = (0..black.len().max(white.len())).flat_map(|at| [black.get(at), white.get(at)]).flatten().copied();
        let line = |(row, column)| {
            let owner = if position.stone(row, column) == Some(position.side_to_move()) { 1 } else { 2 };
            format!("{column},{row},{owner}\n")
        };
        let stones: String = set_up.chain(&mut played).map(line).collect();
        if stones.is_empty() { "BEGIN".into() } else { format!("BOARD\n{stones}DONE") }
    }

    fn parse_move(&self, answer: &str, position: &Position) -> Result<(Move, Position)> {
        let numbers = answer.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
        let (column, row) = numbers
            .filter(|&(column, row): &(usize, usize)| column < self.game.columns() && row < self.game.rows())
            .ok_or_else(|| Error::new("it is no point of the board"))?;
        let chosen = Move::on_cell(row, column);
        Ok((chosen, position.after(chosen)?))
    }
}

impl Contestant for GomocupBot {
    fn new_game(&mut self, _: u64, turn: &Turn) -> Result<(), Forfeit> {
        self.rest();
        self.program.start().map_err(|failure| failure.0)?;
        let (game, terms) = (self.game, turn.terms);
        let start = match (game.columns(), game.rows()) {
            (columns, rows) if columns == rows => format!("START {columns}"),
            (columns, rows) => format!("RECTSTART {columns},{rows}"),
        };
        let whole_game = terms.clock.map(|clock| clock.start);
        let facts = [
            ("rule", if game.has_forbidden_points() { 4 } else { u128::from(!game.overline_wins(Side::X)) }),
            ("timeout_turn", terms.time.map(Duration::from).or(whole_game).unwrap_or(USUAL_TURN).as_millis()),
            ("timeout_match", whole_game.unwrap_or_default().as_millis()),
            ("max_memory", (terms.memory.unwrap_or(0) as u128) << 20),
        ];
        // The terms go first, so that a brain sets up its memory before its clock runs.
        facts.iter().for_each(|(key, value)| self.program.tell(&format!("INFO {key} {value}")));
        self.ask(&start, "OK", Deadline::after(terms.timeout(), turn)).map(drop)
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        if let Some((_, moved)) = self.last {
            std::thread::sleep(PAUSE.saturating_sub(moved.elapsed()));
        }
        let left = turn.clocks.map_or(i32::MAX as u128, |(_, left)| left.as_millis());
        let (command, deadline) = (format!("INFO time_left {left}\n{}", self.prompt(record)), Deadline::for_move(turn));
        let answer = self.ask(&command, "x,y", deadline)?;
        let elapsed = deadline.elapsed();
        let (chosen, after) = (self.parse_move(&answer, record.position()))
            .map_err(|error| Forfeit::new(Reason::Illegal, format!("{}: {error}", quoted(&answer))))
            .and_then(|moved| Forfeit::check_time(elapsed, turn.time_allowed(), turn).map(|()| moved))
            .map_err(|forfeit| self.program.dismiss(forfeit))?;
        self.last = Some((after, Instant::now()));
        Ok(Reply::new(chosen, elapsed))
    }

    fn rest(&mut self) {
        self.last = None;
        self.program.tell("END");
        self.program.quit();
    }
}

impl Drop for GomocupBot {
    fn drop(&mut self) {
        self.rest();
    }
}
