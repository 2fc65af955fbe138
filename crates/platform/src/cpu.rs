//! Picks the instruction set at run time, so that one portable build is fast everywhere.

/// Proof that an instruction set is available.
///
/// A recursive search takes one as a type parameter and makes each call through [`Cpu::run`].
/// Whatever is inlined into the closure is then compiled for that set.
pub trait Cpu: Copy + Send + Sync {
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// What every processor of the target has.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Cpu for Baseline {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Defines the proof of a set of features, which `$detected` checks.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! cpu {
    ($(#[$doc:meta])* $name:ident, $detected:ident: $($feature:tt)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                static AVAILABLE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
                    std::env::var_os("INAROW_BASELINE_CPU").is_none() $(&& std::arch::$detected!($feature))*
                });
                AVAILABLE.then_some(Self(()))
            }
        }

        impl Cpu for $name {
            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: this type only comes from `detect`, which has checked each of these features.
                unsafe { enabled(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
cpu! {
    /// Population count, bit manipulation and 256-bit vectors: x86 processors since about 2015.
    Avx2, is_x86_feature_detected: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt"
}

#[cfg(target_arch = "x86_64")]
cpu! {
    /// 512-bit vectors that can count bits: Ice Lake, Zen 4 and later. Only the drop solver and the five-in-a-row network are compiled for it.
    Avx512, is_x86_feature_detected:
        "avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vpopcntdq" "bmi1" "bmi2" "lzcnt" "popcnt"
}

#[cfg(target_arch = "aarch64")]
cpu! {
    /// 128-bit vectors. The compiler uses them everywhere on ARM, so only the drop solver's lanes need the proof.
    Neon, is_aarch64_feature_detected: "neon"
}

/// Evaluates an expression with the best [`Cpu`] of this machine. `with lanes` adds those that only serve [`Lanes`](super::Lanes),
/// and `with kernels` those that only serve [`Kernels`](super::Kernels).
#[macro_export]
macro_rules! with_cpu {
    ($cpu:ident with kernels => $body:expr) => {
        match () {
            #[cfg(target_arch = "x86_64")]
            () if let Some($cpu) = $crate::Avx512::detect() => $body,
            () => $crate::with_cpu!($cpu => $body),
        }
    };
    ($cpu:ident with lanes => $body:expr) => {
        match () {
            #[cfg(target_arch = "aarch64")]
            () if let Some($cpu) = $crate::Neon::detect() => $body,
            #[cfg(target_arch = "x86_64")]
            () if let Some($cpu) = $crate::Avx512::detect() => $body,
            () => $crate::with_cpu!($cpu => $body),
        }
    };
    ($cpu:ident => $body:expr) => {
        match () {
            #[cfg(target_arch = "x86_64")]
            () if let Some($cpu) = $crate::Avx2::detect() => $body,
            () => {
                let $cpu = $crate::Baseline;
                $body
            }
        }
    };
}

/// The name of the instruction set that searches use here.
pub fn instruction_set() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if Avx2::detect().is_some() {
        return "avx2";
    }
    "baseline"
}
