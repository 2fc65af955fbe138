//! What is needed of the machine: time, threads, table memory, the best instruction set, and files.
//!
//! All `unsafe` code is here. This crate knows the core, and nothing of any search.

mod budget;
mod busy;
#[allow(unsafe_code)]
mod cpu;
#[cfg(not(target_family = "wasm"))]
pub mod files;
mod growth;
#[allow(unsafe_code)]
mod lanes;
#[warn(missing_docs)]
mod limits;
#[allow(unsafe_code)]
mod memory;
#[cfg(not(target_family = "wasm"))]
pub mod output;
mod progress;
mod random;
#[warn(missing_docs)]
mod settings;
mod time;
#[allow(unsafe_code)]
mod words;
mod workers;

pub use budget::{Budget, Meter, OutOfBudget};
pub use busy::{Busy, Mark};
#[cfg(target_arch = "aarch64")]
pub use cpu::Neon;
#[cfg(target_arch = "x86_64")]
pub use cpu::{Avx2, Avx512};
pub use cpu::{Baseline, Cpu, instruction_set};
pub use growth::{Growing, Halt, Rehash};
pub use lanes::{Lanes, Vectors};
pub use limits::{Clock, Limits, QuantityError, Stop, parse_count, parse_duration};
pub use memory::{OutOfMemory, TableMemory, prefetch};
pub use progress::Progress;
pub use random::{Random, fresh_seed};
pub use settings::{MAX_HASH_MIB, MAX_THREADS, Settings};
pub use words::{Kernels, PAIRS, Row, Sums, WORDS, Words};
pub use workers::Workers;
