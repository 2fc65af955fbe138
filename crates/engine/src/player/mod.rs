//! Players, from `random` to `perfect`, and the analysis of positions and games.

#[warn(missing_docs)]
mod analysis;
mod analyzer;
#[warn(missing_docs)]
mod balance;
mod builtin;
#[warn(missing_docs)]
mod choice;
#[warn(missing_docs)]
mod choose;
mod escapes;
mod hybrid;
mod opener;
mod panel;
mod review;
mod spec;
mod strategy;
mod tactics;
mod traps;
#[warn(missing_docs)]
mod value;

pub use analysis::{Analysis, Bound, Focus};
pub use analyzer::Analyzer;
pub use balance::Balanced;
pub use choice::Choice;
pub use choose::Player;
pub(crate) use hybrid::solver_nodes;
pub use panel::WHOLE;
pub(crate) use panel::{Ease, Member, PANEL};
pub use review::{Review, TurningPoint, worth};
pub use spec::{HUMAN, PlayerError, check_harmless, is_human, player_names, reads_book};
pub use tactics::can_survive;
pub(crate) use tactics::plausible_moves;
pub use value::Value;
