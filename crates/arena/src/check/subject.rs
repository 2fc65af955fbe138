//! The player whose search is checked.

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::Game;
use inarow_engine::player::Player;

use crate::bots::{CourseAgent, Mode};
use crate::players::{Contestant, Kind, Terms, contestant, name_of, spec_of};

/// A search to check.
pub struct Subject {
    pub(super) name: String,
    /// How to name it to `analyze --player` as it was checked, if it can be named.
    pub(super) typed: Option<String>,
    pub(super) player: Box<dyn Contestant>,
    /// Its own `depth` option, which becomes the greatest depth checked.
    pub(super) depth: Option<u32>,
    /// Whether it is meant to be an alpha-beta, so that minimax's count of nodes is a fault.
    pub should_prune: bool,
}

impl Subject {
    /// A binding's own player, which keeps to the depth of each turn.
    pub fn of(name: String, player: Box<dyn Contestant>) -> Self {
        Self { name, typed: None, player, depth: None, should_prune: false }
    }

    /// The player that `typed` names, set to the `centre` evaluation where we can do that.
    pub fn new(typed: &str, game: Game, terms: &Terms) -> Result<Self> {
        let name = name_of(typed).to_owned();
        let spec = spec_of(typed);
        match Kind::of(typed)? {
            Kind::Course(mut student) => {
                if !student.mode.searches_to_a_depth() {
                    return Err(Error::new(format!("mode={} does not search to a depth: check another", student.mode)));
                }
                let depth = student.depth.take();
                let should_prune = student.mode == Mode::AlphaBeta;
                student.eval = Some(0);
                let typed = Some(format!("{},eval=0", without(spec, &["depth", "eval"])));
                let player = Box::new(CourseAgent::new(student, game, terms)?);
                Ok(Self { name, typed, player, depth, should_prune })
            }
            Kind::Builtin(_) => Self::builtin(name, spec, game, terms),
            Kind::Ugi(..) | Kind::Gomocup(_) => {
                Ok(Self { typed: Some(spec.into()), ..Self::of(name, contestant(spec, game, terms)?) })
            }
        }
    }

    fn builtin(name: String, spec: &str, game: Game, terms: &Terms) -> Result<Self> {
        // An error must be about the player as it was typed.
        contestant(spec, game, terms)?;
        let (kind, options) = spec.split_once(':').unwrap_or((spec, ""));
        let depth = match options.split(',').find_map(|item| value_of(item, "depth")) {
            Some(text) => Some(text.parse().map_err(|_| Error::new(format!("{} is no depth", quoted(text))))?),
            None => None,
        };
        let plain = format!("{kind}:{}", without(options, &["depth"]));
        let centred = format!("{plain},eval=centre").replace(":,", ":");
        let spec = if Player::new(&centred, &terms.settings()).is_ok() { centred } else { plain };
        let player = contestant(&spec, game, terms)?;
        Ok(Self { typed: Some(spec), depth, ..Self::of(name, player) })
    }
}

fn value_of<'a>(item: &'a str, option: &str) -> Option<&'a str> {
    item.split_once('=').filter(|(name, _)| name.trim().eq_ignore_ascii_case(option)).map(|(_, value)| value.trim())
}

fn without(list: &str, options: &[&str]) -> String {
    let kept = list.split(',').filter(|item| options.iter().all(|option| value_of(item, option).is_none()));
    kept.collect::<Vec<_>>().join(",")
}
