//! What searches need from the machine: time, threads, table memory and the best instruction set.

mod budget;
#[allow(unsafe_code)]
mod cpu;
mod growth;
#[allow(unsafe_code)]
mod lanes;
mod limits;
mod lines;
#[allow(unsafe_code)]
mod memory;
mod progress;
mod random;
mod settings;
mod sort;
mod text;
mod time;
mod workers;

pub(crate) use budget::{Budget, Meter, OutOfBudget};
pub(crate) use cpu::Baseline;
#[cfg(target_arch = "aarch64")]
pub(crate) use cpu::Neon;
pub use cpu::instruction_set;
#[cfg(target_arch = "x86_64")]
pub(crate) use cpu::{Avx2, Avx512};
pub(crate) use cpu::{Cpu, with_cpu};
pub(crate) use growth::{Growing, Halt, Rehash};
pub(crate) use lanes::{Lanes, Vectors};
pub use limits::{Clock, Limits, QuantityError, Stop, parse_count, parse_duration};
pub use lines::{LineTooLong, Lines, Utf8Lines};
pub(crate) use memory::{OutOfMemory, Words};
pub use progress::Progress;
pub(crate) use random::Random;
pub use random::fresh_seed;
pub use settings::{MAX_HASH_MIB, MAX_THREADS, Settings};
pub(crate) use sort::sort_short;
pub use text::Decoded;
pub(crate) use workers::Workers;
