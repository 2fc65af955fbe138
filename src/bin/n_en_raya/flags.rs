//! The course program's flags, which have one dash each and so are read by hand.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use inarow::Game;
use inarow::internal::error::quoted;
use inarow::internal::search::MAX_DEPTH;

pub const HELP: &str = "\
Usage: n_en_raya [FLAGS]

A stand-in for the course's program, on the inarow engine.

  -p1, -p2 PLAYER   humano, aleatorio, minimax, inteligente, status, or ninja1 to ninja4 [humano]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    Human,
    Random,
    Minimax,
    AlphaBeta,
    Solver,
    Ninja(u8),
}

impl Agent {
    /// Whether the console prints its value and nodes.
    pub fn reports_search(self) -> bool {
        self != Self::Random
    }

    /// Whether the course's own is another program.
    pub fn is_stand_in(self) -> bool {
        matches!(self, Self::Ninja(_))
    }

    fn named(name: &str) -> Result<Self> {
        Ok(match name.to_lowercase().as_str() {
            "humano" => Self::Human,
            "aleatorio" => Self::Random,
            "minimax" => Self::Minimax,
            "inteligente" => Self::AlphaBeta,
            "status" => Self::Solver,
            ninja @ ("ninja1" | "ninja2" | "ninja3" | "ninja4") => Self::Ninja(ninja.as_bytes()[5] - b'0'),
            _ => bail!(
                "unknown player {}: use humano, aleatorio, minimax, inteligente, status, or ninja1 to ninja4",
                quoted(name)
            ),
        })
    }
}

#[derive(Debug)]
pub struct Flags {
    pub agents: [Agent; 2],
    evaluations: [u64; 2],
    /// Rows, columns and line length.
    size: [usize; 3],
    depth: u64,
    pub time: Duration,
    pub file: Option<PathBuf>,
    pub seed: Option<u64>,
    pub console: bool,
    pub help: bool,
}

impl Flags {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut flags = Self {
            agents: [Agent::Human; 2],
            evaluations: [1; 2],
            size: [9, 9, 5],
            depth: 4,
            time: Duration::from_secs(100),
            file: None,
            seed: None,
            console: false,
            help: false,
        };
        while let Some(flag) = arguments.next() {
            flags.set(&flag, || arguments.next().context("a value must follow")).with_context(|| quoted(&flag))?;
        }
        if flags.file.is_none() {
            flags.game()?;
        }
        Ok(flags)
    }

    fn set(&mut self, flag: &str, mut value: impl FnMut() -> Result<String>) -> Result<()> {
        let mut number = |least: u64, most: u64| {
            let text = value()?;
            let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| anyhow!("expected a whole number from {least} to {most}, not {}", quoted(&text)))
        };
        let second = usize::from(flag.ends_with('2'));
        match flag {
            "-id1" | "-id2" => self.evaluations[second] = number(0, 2)?,
            "-f" => self.size[0] = number(2, 20)? as usize,
            "-c" => self.size[1] = number(2, 20)? as usize,
            "-n" => self.size[2] = number(2, 20)? as usize,
            "-d" => self.depth = number(1, MAX_DEPTH.into())?,
            "-seed" => self.seed = Some(number(0, u64::MAX)?),
            "-p1" | "-p2" => self.agents[second] = Agent::named(&value()?)?,
            "-t" => {
                let text = value()?;
                let seconds = text.trim().replace(',', ".").parse().ok().filter(|&seconds| seconds > 0.0);
                let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                self.time =
                    time.ok_or_else(|| anyhow!("expected a positive number of seconds, not {}", quoted(&text)))?;
            }
            "-file" => self.file = Some(value()?.into()),
            "-nogui" => self.console = true,
            "-h" | "-help" | "--help" => self.help = true,
            _ => bail!("unknown flag; -h lists them"),
        }
        Ok(())
    }

    pub fn game(&self) -> Result<Game> {
        let [rows, columns, k] = self.size;
        Ok(Game::from_course_size(rows, columns, k)?)
    }

    /// The inarow player in a seat (0 or 1), or none for a person.
    pub fn player(&self, seat: usize) -> Option<String> {
        let time = format!("time={}s", self.time.as_secs_f64());
        let options = format!("depth={},eval={},{time}", self.depth, self.evaluations[seat]);
        Some(match self.agents[seat] {
            Agent::Human => return None,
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
