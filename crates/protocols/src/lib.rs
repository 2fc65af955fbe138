//! Our engine as a guest in other programs: its side of UGI and of the Gomocup protocol.
#![forbid(unsafe_code)]

pub mod gomocup;
pub mod ugi;
