//! What searches need from the machine: a clock, the best instruction set, and table memory.

mod budget;
#[allow(unsafe_code)]
mod cpu;
mod limits;
mod lines;
#[allow(unsafe_code)]
mod memory;
mod settings;
mod sort;

pub(crate) use budget::{Budget, Meter, OutOfBudget};
#[cfg(target_arch = "x86_64")]
pub(crate) use cpu::Avx2;
pub(crate) use cpu::Baseline;
pub use cpu::instruction_set;
pub(crate) use cpu::{Cpu, with_cpu};
pub use limits::{Clock, Limits, Stop, parse_count, parse_duration};
pub use lines::{LineTooLong, Lines};
pub(crate) use memory::{OutOfMemory, Words};
pub use settings::{MAX_THREADS, Settings};
pub(crate) use sort::sort_short;
