//! Other people's processes: talking to them, capping and confining them, and ending them. Nothing here knows a game.

mod caps;
#[cfg(target_os = "linux")]
mod descendants;
mod dialogue;
mod group;
#[cfg(target_os = "linux")]
pub mod keeper;
#[cfg(target_os = "linux")]
mod own_folder;
mod supervised;

pub use caps::Caps;
#[cfg(target_os = "linux")]
pub use descendants::Descendants;
pub use dialogue::{Dialogue, MOST_OUTPUT_BYTES, Silence};
#[cfg(target_os = "linux")]
pub use own_folder::OwnFolder;
pub use supervised::{Launch, Supervised, split_command};

/// Only Linux can confine a player, so elsewhere there is no such folder.
#[cfg(not(target_os = "linux"))]
pub enum OwnFolder {}
