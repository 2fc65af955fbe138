//! The course program's flags, which have one dash each and so are read by hand.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use inarow::Game;
use inarow_arena::CourseSpec;
use inarow_core::error::quoted;
use inarow_engine::search::MAX_DEPTH;

pub const HELP: &str = "\
Usage: n_en_raya [FLAGS]

A stand-in for the course's program, on the inarow engine.

  -p1, -p2 PLAYER   humano, aleatorio, minimax, inteligente, status, ninja1 to ninja4,
                    or course:FOLDER, your own agent in a checkout of the course [humano]
  -f, -c, -n N      Rows, columns and line length; 9, 9, 5 is Trinity and any other a free board [9, 9, 5]
  -d N              Search depth in plies [4]
  -t SECONDS        Time for a move; fractions are allowed [100]
  -id1, -id2 N      Evaluation: 0 centre, 1 windows, 2 runs [1]
  -file PATH        Start from a board file, which overrides -f, -c and -n
  -seed N           Make random choices repeatable
  -nogui            Play in the console, where humano types a row and a column from 0
  -h                Print this help

inteligente is alpha-beta, and first tries the exact solver with 16 empty cells or fewer.
status is the exact solver, and ignores -d and -t. The ninjas are local stand-ins.";

const WITH_VALUES: [&str; 11] = ["-p1", "-p2", "-f", "-c", "-n", "-d", "-t", "-id1", "-id2", "-file", "-seed"];

#[derive(Clone, Debug)]
pub enum Agent {
    Human,
    Random,
    Minimax,
    AlphaBeta,
    Solver,
    Ninja(u8),
    Student(CourseSpec),
}

impl Agent {
    /// Whether the console prints its value and nodes.
    pub fn reports_search(&self) -> bool {
        match self {
            Self::Minimax | Self::AlphaBeta | Self::Solver => true,
            Self::Student(student) => student.searches(),
            Self::Human | Self::Random | Self::Ninja(_) => false,
        }
    }

    /// Whether the course's own is another program.
    pub fn is_stand_in(&self) -> bool {
        matches!(self, Self::Ninja(_))
    }

    fn named(name: &str) -> Option<Self> {
        Some(match name.to_lowercase().as_str() {
            "humano" => Self::Human,
            "aleatorio" => Self::Random,
            "minimax" => Self::Minimax,
            "inteligente" => Self::AlphaBeta,
            "status" => Self::Solver,
            ninja @ ("ninja1" | "ninja2" | "ninja3" | "ninja4") => Self::Ninja(ninja.as_bytes()[5] - b'0'),
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub struct Flags {
    pub agents: [Agent; 2],
    evaluations: [i32; 2],
    rows: usize,
    columns: usize,
    line_length: usize,
    pub depth: u32,
    pub time: Duration,
    pub file: Option<PathBuf>,
    pub seed: Option<u64>,
    pub console: bool,
    pub help: bool,
    /// What the course's program would have passed over in silence.
    pub warnings: Vec<String>,
}

impl Flags {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut flags = Self {
            agents: [Agent::Human, Agent::Human],
            evaluations: [1; 2],
            rows: 9,
            columns: 9,
            line_length: 5,
            depth: 4,
            time: Duration::from_secs(100),
            file: None,
            seed: None,
            console: false,
            help: false,
            warnings: Vec::new(),
        };
        while let Some(flag) = arguments.next() {
            match flag.as_str() {
                "-nogui" => flags.console = true,
                "-h" | "-help" | "--help" => flags.help = true,
                known if WITH_VALUES.contains(&known) => match arguments.next() {
                    Some(value) => flags.set(known, &value).with_context(|| quoted(known))?,
                    None => flags.warnings.push(format!("{} has no value, and is ignored", quoted(known))),
                },
                unknown => {
                    flags.warnings.push(format!("{} is no flag, and is ignored; -h lists them", quoted(unknown)))
                }
            }
        }
        flags.reconcile();
        Ok(flags)
    }

    fn set(&mut self, flag: &str, value: &str) -> Result<()> {
        let number = |least: u64, most: u64| {
            let number = value.trim().parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| anyhow!("expected a whole number from {least} to {most}, not {}", quoted(value)))
        };
        let seat = usize::from(flag.ends_with('2'));
        match flag {
            "-id1" | "-id2" => {
                let id = value.trim().parse();
                self.evaluations[seat] = id.map_err(|_| anyhow!("expected a whole number, not {}", quoted(value)))?;
            }
            "-f" => self.rows = number(2, 20)? as usize,
            "-c" => self.columns = number(2, 20)? as usize,
            "-n" => self.line_length = number(2, u32::MAX.into())? as usize,
            "-d" => self.depth = number(1, MAX_DEPTH.into())? as u32,
            "-seed" => self.seed = Some(number(0, u64::MAX)?),
            "-t" => {
                let seconds = value.trim().replace(',', ".").parse().ok().filter(|&seconds| seconds > 0.0);
                let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                self.time =
                    time.ok_or_else(|| anyhow!("expected a positive number of seconds, not {}", quoted(value)))?;
            }
            "-file" => self.file = Some(value.into()),
            _ => {
                let agent = CourseSpec::parse(value).transpose()?.map(Agent::Student).or_else(|| Agent::named(value));
                if agent.is_none() {
                    let name = quoted(value);
                    self.warnings.push(format!("{name} is no player, so a person takes that seat; -h lists them"));
                }
                self.agents[seat] = agent.unwrap_or(Agent::Human);
            }
        }
        Ok(())
    }

    /// Makes of the flags together what the course's program would, as far as we can.
    fn reconcile(&mut self) {
        for (agent, id) in self.agents.iter().zip(&mut self.evaluations) {
            // A student may have written more evaluations.
            if !(0..=2).contains(id) && !matches!(agent, Agent::Student(_)) {
                self.warnings.push(format!("there is no evaluation {id}, so number 1 is used"));
                *id = 1;
            }
        }
        if !self.console && self.agents.iter().any(|agent| matches!(agent, Agent::Student(_))) {
            self.warnings.push("a course: player plays in the console, as with -nogui".into());
            self.console = true;
        }
        let Self { rows, columns, line_length: k, .. } = *self;
        let longest = rows.max(columns);
        if k > longest && self.file.is_none() {
            let result =
                if self.console { "the game will be drawn".into() } else { format!("{longest} in a row will win") };
            self.warnings
                .push(format!("{k} in a row do not fit on {rows} by {columns}, so {result}; -n sets the length"));
            self.line_length = if self.console { k } else { longest };
        }
    }

    pub fn game(&self) -> Result<Game> {
        let Self { rows, columns, line_length: k, .. } = *self;
        Ok(if k > rows.max(columns) {
            Game::without_lines(rows, columns)
        } else {
            Game::from_course_size(rows, columns, k)
        }?)
    }

    /// The student's agent in a seat, with the flags for any options that it was not given.
    pub fn student(&self, seat: usize) -> Option<CourseSpec> {
        let Agent::Student(mut student) = self.agents[seat].clone() else { return None };
        student.depth.get_or_insert(self.depth);
        student.eval.get_or_insert(self.evaluations[seat]);
        student.time.get_or_insert(self.time);
        Some(student)
    }

    /// The built-in player in a seat (0 or 1), if it has one.
    pub fn player(&self, seat: usize) -> Option<String> {
        let time = format!("time={}s", self.time.as_secs_f64());
        let options = format!("depth={},eval={},{time}", self.depth, self.evaluations[seat]);
        Some(match self.agents[seat] {
            Agent::Human | Agent::Student(_) => return None,
            Agent::Random => "random".into(),
            Agent::Minimax => format!("minimax:{options}"),
            Agent::AlphaBeta => format!("inteligente:{options}"),
            Agent::Solver => "exhaustive".into(),
            // A longer time would make the last ninja think for all of it.
            Agent::Ninja(level) if self.time < Duration::from_millis(1500) => format!("ninja{level}:{time}"),
            Agent::Ninja(level) => format!("ninja{level}"),
        })
    }
}
