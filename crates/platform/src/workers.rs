//! The threads that help a search. They start when first needed, and last from one search to the next.

use super::Budget;

pub struct Workers {
    threads: usize,
    /// None inside if the system refused to start them, which is only a loss of speed.
    #[cfg(not(target_family = "wasm"))]
    pool: std::panic::AssertUnwindSafe<std::sync::OnceLock<Option<rayon_core::ThreadPool>>>,
}

impl Workers {
    /// `threads` counts the caller's own.
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            #[cfg(not(target_family = "wasm"))]
            pool: Default::default(),
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Runs `main` here, and `help` with each of `helpers` on other threads, whose budget ends when `main` returns.
    #[cfg(not(target_family = "wasm"))]
    pub fn run<H: Send, R>(
        &self,
        budget: &Budget,
        helpers: impl ExactSizeIterator<Item = H>,
        help: impl Fn(H, &Budget) + Sync,
        main: impl FnOnce() -> R,
    ) -> R {
        let start = || rayon_core::ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
        if helpers.len() == 0 {
            return main();
        }
        let Some(pool) = self.pool.get_or_init(start) else { return main() };
        let share = &budget.slice(u64::MAX);
        let help = &help;
        pool.in_place_scope(|scope| {
            for helper in helpers {
                scope.spawn(move |_| help(helper, share));
            }
            let result = main();
            share.cancel();
            result
        })
    }

    /// The browser's engine has one thread.
    #[cfg(target_family = "wasm")]
    pub fn run<H, R>(
        &self,
        _: &Budget,
        _: impl Iterator<Item = H>,
        _: impl Fn(H, &Budget),
        main: impl FnOnce() -> R,
    ) -> R {
        main()
    }
}
