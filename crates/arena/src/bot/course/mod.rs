//! A student's checkout of the course as a player. `adapter.cpp` describes the protocol.

mod build;
mod spec;

use std::collections::VecDeque;
use std::time::Duration;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Move, Position, Record, Side};
pub use spec::CourseSpec;
pub(crate) use spec::Mode;

use super::program::{Deadline, Program};
use crate::{Contestant, Forfeit, Reason, Reply, Terms, Turn};

/// What the course marks with.
const DEFAULT_DEPTH: u32 = 7;
const DEFAULT_EVAL: i32 = 1;
/// How long an agent has to return once its own time is up, where the terms set no time.
const GRACE: Duration = Duration::from_secs(1);
/// The skeleton prints this before the value of its alpha-beta.
const VALUE_LABEL: &str = "Valor Minimax:";
const LINES_KEPT: usize = 40;
const LONGEST_LINE_KEPT: usize = 200;

/// A student's agent. Each game has a process of its own, as it has in the course.
pub struct CourseAgent {
    spec: CourseSpec,
    program: Program,
    /// The last lines that it printed for its last move.
    printed: VecDeque<String>,
}

impl CourseAgent {
    /// Compiles the agent, unless that was done before.
    pub fn new(spec: CourseSpec, game: Game, terms: &Terms) -> Result<Self> {
        if !game.is_in_course() {
            return Err(Error::new(format!("the course's agents play Trinity and free boards, not {game}")));
        }
        let program = Program::in_folder(build::build(&spec.folder)?, spec.folder.clone(), terms.memory);
        Ok(Self { spec, program, printed: VecDeque::new() })
    }

    /// The time after which the agent is to cut its search short.
    fn time_to_think(&self, turn: &Turn) -> Duration {
        let share =
            turn.clocks.zip(turn.terms.clock).map(|((_, left), clock)| (left / 15 + clock.increment).min(left / 2));
        let limits = [self.spec.time, turn.terms.time.map(Into::into), share];
        limits.into_iter().flatten().min().unwrap_or(turn.terms.timeout())
    }

    fn think(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        let (mode, time) = (self.spec.mode, self.time_to_think(turn));
        let depth = self.spec.depth.or(turn.terms.depth).unwrap_or(DEFAULT_DEPTH);
        let eval = self.spec.eval.unwrap_or(DEFAULT_EVAL);
        let command = format!("think {mode} {depth} {eval} {} {}", time.as_secs_f64(), board_words(record));
        let patience = time.max(turn.terms.timeout()) + GRACE;
        let deadline = turn.time_allowed().map_or(Deadline::after(patience, turn), |_| Deadline::for_move(turn));
        let mut value = None;
        let answer = self.program.ask(&command, "inarow-move", deadline, |line| {
            let figure = line.split_once(VALUE_LABEL).and_then(|(_, rest)| rest.split_whitespace().next());
            value = figure.and_then(|figure| figure.parse().ok()).or(value);
            self.printed.extend((!line.is_empty()).then(|| line.chars().take(LONGEST_LINE_KEPT).collect()));
            self.printed.drain(..self.printed.len().saturating_sub(LINES_KEPT));
        })?;
        let elapsed = deadline.elapsed();
        let figures: Vec<i64> = answer.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let [row, column, nodes, was_cut_short] = figures[..] else {
            return Err(self.program.dismiss(Forfeit::new(Reason::Crash, "garbled its answer")));
        };
        let chosen = legal_cell(record.position(), row, column)
            .and_then(|chosen| Forfeit::check_time(elapsed, turn.time_allowed(), turn).map(|()| chosen))
            .map_err(|forfeit| self.program.dismiss(forfeit))?;
        // The skeleton scores every node as 0 once the time is up, so the value of such a search means nothing.
        let is_whole = was_cut_short == 0 && self.spec.searches();
        if turn.wants_value && is_whole && value.is_none() {
            let answer = self.program.ask("value", "inarow-value", Deadline::after(patience, turn), |_| {})?;
            value = answer.parse().ok();
        }
        Ok(Reply {
            nodes: u64::try_from(nodes).ok().filter(|&nodes| nodes > 0),
            depth: (is_whole && mode.searches_to_a_depth()).then_some(depth),
            value: value.filter(|_| is_whole),
            was_cut_short: was_cut_short != 0,
            ..Reply::new(chosen, elapsed)
        })
    }
}

impl Contestant for CourseAgent {
    fn new_game(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit> {
        self.rest();
        self.program.start().map_err(|failure| failure.0)?;
        let deadline = Deadline::after(turn.terms.timeout(), turn);
        self.program.ask(&format!("seed {}", seed >> 33), "inarow-ready", deadline, |_| {}).map(drop)
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        self.printed.clear();
        // The course's referee passes for an agent without asking it.
        if record.position().legal_moves() == [Move::PASS] {
            return Ok(Reply::new(Move::PASS, Duration::ZERO));
        }
        self.think(record, turn).map_err(|forfeit| {
            let last_lines = self.printed.iter().skip(self.printed.len().saturating_sub(5)).map(String::as_str);
            let stderr = last_lines.chain(forfeit.stderr.lines()).collect::<Vec<_>>().join("\n");
            // The student knows the function, and not our protocol.
            Forfeit { detail: forfeit.detail.replace("'inarow-move'", "answer from think()"), stderr, ..forfeit }
        })
    }

    fn rest(&mut self) {
        self.program.kill();
    }

    fn printed(&self) -> Vec<String> {
        self.printed.iter().cloned().collect()
    }
}

fn legal_cell(position: &Position, row: i64, column: i64) -> Result<Move, Forfeit> {
    let chosen = match row.min(column) {
        ..0 => Err(Error::new("there is no such cell")),
        _ => position.parse_move(&format!("{row},{column}")),
    };
    chosen.map_err(|error| Forfeit::new(Reason::Illegal, format!("think() returned ({row}, {column}): {error}")))
}

/// The board as the course's own would stand, with its counters of phases and turns, which never wrap around.
fn board_words(record: &Record) -> String {
    let (start, position, game) = (record.start(), record.position(), record.game());
    let number = |side: Option<Side>| side.map_or(0, |side| side as usize + 1);
    let new_phases =
        record.positions().windows(2).filter(|step| !game.has_phases() || step[0].phase() != step[1].phase());
    let state = [
        game.rows(),
        game.columns(),
        game.line_length(),
        start.phase().unwrap_or(0) + new_phases.count(),
        number(Some(position.side_to_move())),
        position.placements_left(),
        game.cells() - start.empty_cells() + record.moves().len(),
    ];
    let cells = game.places().map(|(row, column)| number(position.stone(row, column)));
    state.into_iter().chain(cells).map(|figure| figure.to_string()).collect::<Vec<_>>().join(" ")
}
