//! What searches need from the machine: time, threads, table memory and the best instruction set.

mod budget;
#[allow(unsafe_code)]
mod cpu;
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
mod workers;

pub use budget::{Budget, Meter, OutOfBudget};
pub use cpu::Baseline;
pub use cpu::Cpu;
#[cfg(target_arch = "aarch64")]
pub use cpu::Neon;
pub use cpu::instruction_set;
#[cfg(target_arch = "x86_64")]
pub use cpu::{Avx2, Avx512};
pub use growth::{Growing, Halt, Rehash};
pub use lanes::{Lanes, Vectors};
pub use limits::{Clock, Limits, QuantityError, Stop, parse_count, parse_duration};
pub use memory::{OutOfMemory, Words};
pub use progress::Progress;
pub use random::Random;
pub use random::fresh_seed;
pub use settings::{MAX_HASH_MIB, MAX_THREADS, Settings};
pub use workers::Workers;
