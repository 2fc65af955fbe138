//! Caps on what a process, and each that it starts, may take.

/// Only Linux enforces these.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caps {
    pub memory_mib: Option<usize>,
    /// The size of any one file that it writes.
    pub file_mib: Option<usize>,
    pub processor_seconds: Option<u64>,
}

impl Caps {
    /// A script for `sh -c` that sets the caps and then becomes the command in its arguments, if there are any to set.
    ///
    /// A cap that was set from outside would come too late for the first children of a quick process.
    pub(super) fn script(self) -> Option<String> {
        let mut limits = Vec::new();
        // The limit on data, unlike that on addresses, spares the runtimes that reserve far more than they use.
        limits.extend(self.memory_mib.map(|mib| format!("-d {}", (mib as u64).saturating_mul(1024))));
        // The shell counts a file in blocks of 512 bytes.
        limits.extend(self.file_mib.map(|mib| format!("-f {}", (mib as u64).saturating_mul(2048))));
        limits.extend(self.processor_seconds.map(|seconds| format!("-S -t {seconds}")));
        if limits.is_empty() || !cfg!(target_os = "linux") {
            return None;
        }
        // `ulimit` fails only where a stricter limit is already in force.
        let settings: String = limits.iter().map(|limit| format!("ulimit {limit} 2>/dev/null; ")).collect();
        Some(format!("{settings}ulimit -c 0; exec \"$@\""))
    }
}
