//! The resources that a player or solver keeps from one search to the next.

/// The most threads that one search uses.
pub const MAX_THREADS: usize = 256;
/// The most table memory that can be asked for.
pub const MAX_HASH_MIB: usize = 1 << 20;

/// How a `Player` or a `Solver` is set up.
///
/// The default is one thread, 64 MiB of tables, seed 0, and the opening book.
///
/// ```
/// use inarow::{Settings, Solver};
///
/// let solver = Solver::new(&Settings::default().threads(2).hash_mib(256));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    #[doc(hidden)]
    pub threads: usize,
    #[doc(hidden)]
    pub hash_bytes: u64,
    #[doc(hidden)]
    pub seed: u64,
    #[doc(hidden)]
    pub book: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { threads: 1, hash_bytes: 64 << 20, seed: 0, book: true }
    }
}

impl Settings {
    /// Searches on this many threads, 1 to 256. Only one thread repeats a search exactly.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let most = if cfg!(target_family = "wasm") { 1 } else { MAX_THREADS };
        Self { threads: threads.clamp(1, most), ..self }
    }

    /// Keeps all tables within this many mebibytes, at least 1.
    #[must_use]
    pub fn hash_mib(self, mib: usize) -> Self {
        Self { hash_bytes: (mib.max(1) as u64).saturating_mul(1 << 20), ..self }
    }

    /// Seeds the players that choose at random.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether the solver may look up Connect Four openings.
    #[must_use]
    pub fn book(self, book: bool) -> Self {
        Self { book, ..self }
    }

    /// The settings for each of `parts` tables that share the memory.
    #[doc(hidden)]
    #[must_use]
    pub fn shared_by(self, parts: usize) -> Self {
        Self { hash_bytes: self.hash_bytes / parts.max(1) as u64, ..self }
    }
}
