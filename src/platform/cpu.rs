//! Picks the instruction set at run time, so that one portable build is fast everywhere.

/// Proof that an instruction set is available.
///
/// A recursive search takes one as a type parameter and makes each call through [`Cpu::run`].
/// Whatever is inlined into the closure is then compiled for that set.
pub(crate) trait Cpu: Copy + Send + Sync {
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// What every processor of the target has.
#[derive(Clone, Copy)]
pub(crate) struct Baseline;

impl Cpu for Baseline {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Population count, bit manipulation and 256-bit vectors: x86 processors since about 2015.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub fn detect() -> Option<Self> {
        static AVAILABLE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            std::env::var_os("INAROW_BASELINE_CPU").is_none()
                && is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        AVAILABLE.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: an `Avx2` only comes from `detect`, which has checked each of these features.
        unsafe { enabled(work) }
    }
}

/// Evaluates an expression with the best [`Cpu`] of this machine.
macro_rules! with_cpu {
    ($cpu:ident => $body:expr) => {
        match () {
            #[cfg(target_arch = "x86_64")]
            () if let Some($cpu) = $crate::platform::Avx2::detect() => $body,
            () => {
                let $cpu = $crate::platform::Baseline;
                $body
            }
        }
    };
}
pub(crate) use with_cpu;

/// The name of the instruction set that searches use here.
pub fn instruction_set() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if Avx2::detect().is_some() {
        return "avx2";
    }
    "baseline"
}
