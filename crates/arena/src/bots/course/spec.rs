//! A player written `course:FOLDER,depth=7,eval=1,mode=inteligente`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use inarow_core::error::{Error, Result, quoted};
use inarow_engine::search::MAX_DEPTH;

use crate::players::Span;

/// The course's players that a student's class implements, under the course's names.
const MODES: [(&str, Mode); 4] = [
    ("inteligente", Mode::AlphaBeta),
    ("minimax", Mode::Minimax),
    ("status", Mode::Solver),
    ("aleatorio", Mode::Random),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    AlphaBeta,
    Minimax,
    Solver,
    Random,
}

impl Mode {
    pub fn searches_to_a_depth(self) -> bool {
        matches!(self, Self::AlphaBeta | Self::Minimax)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        MODES.iter().filter(|(_, mode)| mode == self).try_for_each(|(name, _)| f.write_str(name))
    }
}

/// A student's checkout, and the options that were given for it.
#[derive(Clone, Debug, Default)]
pub struct CourseSpec {
    pub(crate) folder: PathBuf,
    /// Plies to look ahead.
    pub depth: Option<u32>,
    /// The number of the student's evaluation.
    pub eval: Option<i32>,
    /// The time for a move.
    pub time: Option<Duration>,
    pub(crate) mode: Mode,
}

impl CourseSpec {
    /// Reads a player, if it is a `course:` one.
    pub fn parse(spec: &str) -> Option<Result<Self>> {
        let (_, rest) = spec.split_once(':').filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("course"))?;
        Some(Self::after_colon(rest))
    }

    /// Reads what follows `course:`.
    pub(crate) fn after_colon(text: &str) -> Result<Self> {
        Self::read(text).map_err(|error| error.at("player course"))
    }

    fn read(mut folder: &str) -> Result<Self> {
        let mut spec = Self::default();
        let mut seen = Vec::new();
        // Options are taken from the end, since a folder's name may hold commas.
        while let Some((before, item)) = folder.rsplit_once(',')
            && let Some((option, value)) = item.split_once('=')
        {
            let option = option.trim().to_ascii_lowercase();
            if seen.contains(&option) {
                return Err(Error::new(format!("{option} is given twice")));
            }
            spec.set(&option, value.trim()).map_err(|error| error.at(quoted(item)))?;
            seen.push(option);
            folder = before;
        }
        // A shell does not expand a tilde that follows a colon.
        spec.folder = match (folder.trim(), std::env::home_dir()) {
            ("", _) => return Err(Error::new("a folder must follow the colon, as in course:.")),
            (folder, Some(home)) if let Some(below) = folder.strip_prefix("~/") => home.join(below),
            (folder, _) => folder.into(),
        };
        Ok(spec)
    }

    fn set(&mut self, option: &str, value: &str) -> Result<()> {
        let expected = |what: &str| Error::new(format!("expected {what}"));
        match option {
            "depth" => {
                let depth = value.parse().ok().filter(|depth| (1..=MAX_DEPTH).contains(depth));
                self.depth = Some(depth.ok_or_else(|| expected(&format!("a whole number from 1 to {MAX_DEPTH}")))?);
            }
            "eval" => self.eval = Some(value.parse().map_err(|_| expected("the number of the evaluation"))?),
            "time" => self.time = Some(value.parse::<Span>()?.into()),
            "mode" => {
                let Some(&(_, mode)) = MODES.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)) else {
                    return Err(expected(&MODES.map(|(name, _)| name).join(" or ")));
                };
                self.mode = mode;
            }
            _ => return Err(Error::new("its options are depth, eval, mode, time")),
        }
        Ok(())
    }

    /// The options as they follow the folder.
    pub(crate) fn options(&self) -> String {
        let options = [
            self.depth.map(|depth| format!(",depth={depth}")),
            self.eval.map(|eval| format!(",eval={eval}")),
            self.time.map(|time| format!(",time={}", Span::new(time))),
            (self.mode != Mode::default()).then(|| format!(",mode={}", self.mode)),
        ];
        options.into_iter().flatten().collect()
    }

    /// Whether it has a value and nodes to report.
    pub fn searches(&self) -> bool {
        self.mode != Mode::Random
    }
}
