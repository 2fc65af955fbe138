//! The network of Trinity, and what it sees of a board.

pub(crate) mod features;
pub(crate) mod net;

pub(crate) use net::TrinityNet;
