//! Another program as a player, over the Gomocup protocol.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use inarow_core::error::{Error, Result, quoted};
use inarow_core::referee::{Action, Referee};
use inarow_core::rules::{Game, Move, Position, Record, Side};

use super::program::{Deadline, Program};
use crate::players::{Contestant, Forfeit, Reason, Reply, Terms, Timing, Turn};
use crate::process::Launch;

/// What a brain is asked to keep to when the terms set no limit of any kind.
const USUAL_TURN: Duration = Duration::from_millis(100);
/// Some brains drop a command that arrives in the instant after their own move.
const PAUSE: Duration = Duration::from_millis(5);
/// The protocol's word for a clock that never runs out, and the most milliseconds that a brain can read.
const NO_LIMIT: u128 = i32::MAX as u128;

/// A line that is meant for the host. Brains print much else.
enum Answer {
    /// `OK`, `SWAP`, or points.
    Plain(String),
    /// A point that the brain plays only once it is told to.
    Suggestion(String),
    Refusal(String),
}

impl Answer {
    fn of(line: &str) -> Option<Self> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_number = word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
        match word.to_ascii_uppercase().as_str() {
            "ERROR" | "UNKNOWN" => Some(Self::Refusal(line.into())),
            "SUGGEST" => Some(Self::Suggestion(rest.trim().into())),
            "OK" | "SWAP" => Some(Self::Plain(line.into())),
            _ if is_number => Some(Self::Plain(line.into())),
            _ => None,
        }
    }
}

struct LastMove {
    /// The position that it led to.
    after: Position,
    came: Instant,
}

/// A brain, as the protocol calls an engine. Not all can restart, so each game has a process of its own.
pub struct GomocupBot {
    program: Program,
    game: Game,
    last_move: Option<LastMove>,
    /// The rest of its answer to `SWAP2BOARD`, which may end with its first move as White.
    announced: VecDeque<Action>,
}

impl GomocupBot {
    pub fn check_plays(game: Game) -> Result<()> {
        if game.is_five_in_a_row() {
            return Ok(());
        }
        Err(Error::new(format!("a gomocup: player cannot play {game}: give --game gomoku or renju")))
    }

    pub fn new(launch: Launch, game: Game) -> Self {
        Self { program: Program::new(launch), game, last_move: None, announced: VecDeque::new() }
    }

    fn ask(&mut self, command: &str, due: &str, deadline: &Deadline) -> Result<Answer, Forfeit> {
        match self.program.ask_until(command, due, deadline, Answer::of)? {
            Answer::Refusal(line) => {
                let detail = format!("said {} when {due} was due", quoted(&line));
                Err(self.program.dismiss(Forfeit::new(Reason::Crash, detail)))
            }
            answer => Ok(answer),
        }
    }

    /// The `INFO` lines that give a brain the rule and its limits.
    fn infos(&self, terms: &Terms) -> Vec<(&'static str, u128)> {
        let rule = match self.game {
            game if game.has_forbidden_points() => 4,
            game if game.overline_wins(Side::X) => 0,
            _ => 1,
        };
        let whole_game = terms.clock.map(|clock| clock.start);
        // With a depth or nodes, no time must cut the search short that we would not enforce.
        let untimed = if terms.depth.is_some() || terms.nodes.is_some() { terms.timeout() } else { USUAL_TURN };
        let turn = terms.time.map(Duration::from).or(whole_game).unwrap_or(untimed);
        let mut infos = vec![
            ("rule", rule),
            ("timeout_turn", turn.as_millis().min(NO_LIMIT)),
            ("timeout_match", whole_game.unwrap_or_default().as_millis().min(NO_LIMIT)),
            ("max_memory", (terms.memory.unwrap_or(0) as u128) << 20),
        ];
        infos.extend(terms.depth.map(|depth| ("max_depth", depth.into())));
        infos.extend(terms.nodes.map(|nodes| ("max_node", nodes.into())));
        infos
    }

    /// `TURN` if the brain knows all but the last move, and otherwise the whole board.
    fn prompt(&self, record: &Record) -> String {
        let played: Vec<_> = record.moves().iter().filter_map(|played| played.row().zip(played.column())).collect();
        let before = record.positions().iter().nth_back(1);
        if let Some((row, column)) = played.last()
            && self.last_move.as_ref().map(|last| &last.after) == before
        {
            return format!("TURN {column},{row}");
        }
        let position = record.position();
        let line = |(row, column)| {
            let owner = if position.stone(row, column) == Some(position.side_to_move()) { 1 } else { 2 };
            format!("{column},{row},{owner}\n")
        };
        let stones: String = stones_in_turns(record.start()).into_iter().chain(played).map(line).collect();
        if stones.is_empty() { "BEGIN".into() } else { format!("BOARD\n{stones}DONE") }
    }

    /// The steps of Swap2 that an answer to `SWAP2BOARD` stands for, after so many stones.
    fn read_opening(&self, line: &str, stones: usize) -> Result<Vec<Action>> {
        // Whoever is asked has White after three stones, and Black after five.
        let [takes_black, takes_white] =
            if stones == 3 { [Action::Swap, Action::Stay] } else { [Action::Stay, Action::Swap] };
        if stones > 0 && line.eq_ignore_ascii_case("SWAP") {
            return Ok(vec![takes_black]);
        }
        let empty = Position::new(self.game);
        let play = |point| self.read_move(point, &empty).map(|(stone, _)| Action::Play(stone));
        let plays = line.split_whitespace().map(play).collect::<Result<Vec<_>>>()?;
        match (stones, plays.len()) {
            (0, 3) => Ok(plays),
            (3 | 5, 1) => Ok([vec![takes_white], plays].concat()),
            (3, 2) => Ok([vec![Action::Extend], plays].concat()),
            _ => Err(Error::new(format!("that does not answer {stones} stones"))),
        }
    }

    fn read_move(&self, point: &str, position: &Position) -> Result<(Move, Position)> {
        let off_the_board = || Error::new("it is no point of the board");
        let coordinate = |text: &str, size: usize| text.trim().parse().ok().filter(|&figure: &usize| figure < size);
        let (x, y) = point.split_once(',').ok_or_else(off_the_board)?;
        let column = coordinate(x, self.game.columns()).ok_or_else(off_the_board)?;
        let row = coordinate(y, self.game.rows()).ok_or_else(off_the_board)?;
        let chosen = Move::on_cell(row, column);
        Ok((chosen, position.after(chosen)?))
    }
}

/// Many brains tell the colours from the order, so the stones that were set up take turns too, Black's first.
fn stones_in_turns(start: &Position) -> Vec<(usize, usize)> {
    let stones_of = |side: Side| -> Vec<_> {
        start.game().places().filter(|&(row, column)| start.stone(row, column) == Some(side)).collect()
    };
    let [black, white] = Side::BOTH.map(stones_of);
    let turns = 0..black.len().max(white.len());
    turns.flat_map(|turn| [black.get(turn), white.get(turn)]).flatten().copied().collect()
}

impl Contestant for GomocupBot {
    fn new_game(&mut self, _: u64, turn: &Turn) -> Result<(), Forfeit> {
        self.rest();
        self.program.start()?;
        // The terms go first, so that a brain sets up its memory before its clock runs.
        for (key, value) in self.infos(turn.terms) {
            self.program.tell(&format!("INFO {key} {value}"));
        }
        let start = match (self.game.columns(), self.game.rows()) {
            (columns, rows) if columns == rows => format!("START {columns}"),
            (columns, rows) => format!("RECTSTART {columns},{rows}"),
        };
        self.ask(&start, "'OK'", &Deadline::timeout(turn)).map(drop)
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        if let Some(Action::Play(chosen)) = self.announced.pop_front() {
            return Ok(Reply::new(chosen, Duration::ZERO));
        }
        if let Some(last) = &self.last_move {
            std::thread::sleep(PAUSE.saturating_sub(last.came.elapsed()));
        }
        let left = turn.clocks.map_or(NO_LIMIT, |clocks| clocks.movers().as_millis().min(NO_LIMIT));
        let command = format!("INFO time_left {left}\n{}", self.prompt(record));
        let deadline = Deadline::for_move(turn, |turn| Deadline::after_winding_up(USUAL_TURN, turn));
        let mut answer = self.ask(&command, "'x,y'", &deadline)?;
        if let Answer::Suggestion(point) = &answer
            && self.read_move(point, record.position()).is_ok()
        {
            answer = self.ask(&format!("PLAY {point}"), "'x,y', in answer to PLAY,", &deadline)?;
        }
        let elapsed = deadline.elapsed();
        let (Answer::Plain(point) | Answer::Suggestion(point) | Answer::Refusal(point)) = answer;
        match self.read_move(&point, record.position()) {
            Ok((chosen, after)) => {
                self.last_move = Some(LastMove { after, came: Instant::now() });
                Ok(Reply::new(chosen, elapsed))
            }
            Err(error) => {
                Err(self.program.dismiss(Forfeit::new(Reason::Illegal, format!("{}: {error}", quoted(&point)))))
            }
        }
    }

    fn act(&mut self, referee: &Referee, turn: &Turn) -> Result<(Action, Duration), Forfeit> {
        if let Some(action) = self.announced.pop_front() {
            return Ok((action, Duration::ZERO));
        }
        let stones = referee.record().moves();
        let line = |stone: &Move| format!("{},{}\n", stone.column().unwrap_or(0), stone.row().unwrap_or(0));
        let left = turn.clocks.map_or(NO_LIMIT, |clocks| clocks.movers().as_millis().min(NO_LIMIT));
        let command = format!("INFO time_left {left}\nSWAP2BOARD\n{}DONE", stones.iter().map(line).collect::<String>());
        let deadline = Deadline::for_move(turn, |turn| Deadline::after_winding_up(USUAL_TURN, turn));
        let (Answer::Plain(line) | Answer::Suggestion(line) | Answer::Refusal(line)) =
            self.ask(&command, "an answer to SWAP2BOARD", &deadline)?;
        let elapsed = deadline.elapsed();
        std::thread::sleep(PAUSE);
        match self.read_opening(&line, stones.len()) {
            Ok(actions) => {
                self.announced = actions[1..].iter().copied().collect();
                Ok((actions[0], elapsed))
            }
            Err(error) => {
                Err(self.program.dismiss(Forfeit::new(Reason::Illegal, format!("{}: {error}", quoted(&line)))))
            }
        }
    }

    fn timing(&self) -> Timing {
        Timing::GameClockAndMove
    }

    fn dismiss(&mut self) -> String {
        self.program.kill()
    }

    fn rest(&mut self) {
        self.last_move = None;
        self.announced.clear();
        self.program.quit("END");
    }
}

impl Drop for GomocupBot {
    fn drop(&mut self) {
        self.rest();
    }
}
