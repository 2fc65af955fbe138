//! A student's checkout of the course as a player. `adapter.cpp` describes the protocol.

mod build;
mod checkout;
mod compiler;
mod constants;
mod cpp;
mod observed;
mod rewritten;
mod spec;

use std::collections::VecDeque;
use std::time::Duration;

pub use checkout::{Checkout, MOST_SOURCE_BYTES, Sources, digest_of, is_source, write_sources};
pub use constants::TunableAgent;
pub use cpp::without_layout;
use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Move, Position, Record, Side};
use inarow_platform::Stop;
pub use observed::{Figures, ObservedTree, observe};
pub use spec::{CourseSpec, Mode};

use super::Hosting;
use super::program::{Deadline, Program};
use crate::players::{Contestant, Forfeit, Reason, Reply, Terms, Timing, Turn};
use crate::process::Launch;

/// What the course marks with.
const DEFAULT_DEPTH: u32 = 7;
const DEFAULT_EVAL: i32 = 1;
/// On a game clock, an agent gets the time left as if this many moves were to come.
const MOVES_TO_COME: u32 = 15;
/// The skeleton prints this before the value of its alpha-beta.
const VALUE_LABEL: &str = "Valor Minimax:";
const LINES_KEPT: usize = 40;
const LINES_IN_A_FORFEIT: usize = 5;
const LONGEST_LINE_KEPT: usize = 200;

/// A student's agent. Each game has a process of its own, as it has in the course.
pub struct CourseAgent {
    spec: CourseSpec,
    program: Program,
    /// The last lines that it printed for its last move.
    printed: VecDeque<String>,
    /// The calls of its last search, if it was compiled to tell them.
    trace: Option<Vec<String>>,
}

impl CourseAgent {
    /// Compiles the agent, unless that was done before.
    pub fn new(spec: CourseSpec, game: Game, terms: &Terms) -> Result<Self> {
        let launch = Self::compile(&spec, game, &Hosting::trusted(terms, &Stop::new()))?;
        Ok(Self::compiled(spec, launch))
    }

    fn check_plays(game: Game) -> Result<()> {
        if !game.is_in_course() {
            return Err(Error::new(format!("the course's agents play Trinity and free boards, not {game}")));
        }
        Ok(())
    }

    pub(crate) fn compile(spec: &CourseSpec, game: Game, hosting: &Hosting) -> Result<Launch> {
        Self::check_plays(game)?;
        let program = build::build(&spec.folder, hosting.stop)?;
        hosting.admit(Launch { working_folder: spec.folder.clone(), ..Launch::new([program]) })
    }

    pub(crate) fn compiled(spec: CourseSpec, launch: Launch) -> Self {
        Self { spec, program: Program::chattering(launch), printed: VecDeque::new(), trace: None }
    }

    /// The time after which the agent is to cut its search short.
    fn time_to_think(&self, turn: &Turn) -> Duration {
        let share = turn.clocks.map(|clocks| {
            let left = clocks.movers();
            (left / MOVES_TO_COME + clocks.increment).min(left / 2)
        });
        let limits = [self.spec.time, turn.terms.time.map(Into::into), share];
        limits.into_iter().flatten().min().unwrap_or(turn.terms.timeout())
    }

    fn think(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        let mode = self.spec.mode;
        let time = self.time_to_think(turn);
        let depth = self.spec.depth.or(turn.terms.depth).unwrap_or(DEFAULT_DEPTH);
        let eval = self.spec.eval.unwrap_or(DEFAULT_EVAL);
        let command = format!("think {mode} {depth} {eval} {} {}", time.as_secs_f64(), board_words(record));
        let deadline = Deadline::for_move(turn, |turn| Deadline::after_winding_up(time, turn));
        let mut value = None;
        // The student knows the function, and not our protocol.
        let answer = self.program.ask_until(&command, "answer from think()", &deadline, |line| {
            let answer = line.strip_prefix("inarow-move ").map(str::to_owned);
            if let Some((trace, call)) = self.trace.as_mut().zip(line.strip_prefix(observed::PREFIX)) {
                trace.push(call.into());
            } else if answer.is_none() && !line.is_empty() {
                value = printed_value(line).or(value);
                self.printed.push_back(line.chars().take(LONGEST_LINE_KEPT).collect());
                self.printed.drain(..self.printed.len().saturating_sub(LINES_KEPT));
            }
            answer
        })?;
        let elapsed = deadline.elapsed();
        let figures: Vec<i64> = answer.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let [row, column, nodes, cut_short] = figures[..] else {
            return Err(self.program.dismiss(Forfeit::new(Reason::Crash, "garbled its answer")));
        };
        let chosen = legal_cell(record.position(), row, column).map_err(|forfeit| self.program.dismiss(forfeit))?;
        let was_cut_short = cut_short != 0;
        // The skeleton scores every node as 0 once the time is up, so the value of such a search means nothing.
        let is_whole_search = !was_cut_short && self.spec.searches();
        if turn.wants_value && is_whole_search && value.is_none() {
            let answer = self.program.ask("value", "inarow-value", &Deadline::after_winding_up(time, turn), |_| {})?;
            value = answer.parse().ok();
        }
        Ok(Reply {
            nodes: u64::try_from(nodes).ok().filter(|&nodes| nodes > 0),
            depth: (is_whole_search && mode.searches_to_a_depth()).then_some(depth),
            value: value.filter(|_| is_whole_search),
            was_cut_short,
            ..Reply::new(chosen, elapsed)
        })
    }

    fn after_last_lines(&self, stderr: &str) -> String {
        let last_lines = self.printed.iter().skip(self.printed.len().saturating_sub(LINES_IN_A_FORFEIT));
        last_lines.map(String::as_str).chain(stderr.lines()).collect::<Vec<_>>().join("\n")
    }
}

impl Contestant for CourseAgent {
    fn new_game(&mut self, seed: u64, turn: &Turn) -> Result<(), Forfeit> {
        self.rest();
        self.program.start()?;
        self.program.ask(&format!("seed {}", seed >> 33), "inarow-ready", &Deadline::timeout(turn), |_| {}).map(drop)
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        self.printed.clear();
        // The course's referee passes for an agent without asking it.
        if record.position().legal_moves() == [Move::PASS] {
            return Ok(Reply::new(Move::PASS, Duration::ZERO));
        }
        self.think(record, turn)
            .map_err(|forfeit| Forfeit { stderr: self.after_last_lines(&forfeit.stderr), ..forfeit })
    }

    fn timing(&self) -> Timing {
        Timing::GameClockAndMove
    }

    fn dismiss(&mut self) -> String {
        let stderr = self.program.kill();
        self.after_last_lines(&stderr)
    }

    fn rest(&mut self) {
        self.program.kill();
    }

    fn printed(&self) -> Vec<String> {
        self.printed.iter().cloned().collect()
    }
}

fn printed_value(line: &str) -> Option<f64> {
    let (_, rest) = line.split_once(VALUE_LABEL)?;
    rest.split_whitespace().next()?.parse().ok()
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
    let game = record.game();
    let start = record.start();
    let position = record.position();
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
