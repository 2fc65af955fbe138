//! What the vectors of every instruction set are written with.

/// Functions whose bodies are vector instructions.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? { $body:expr })*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $output)? {
            // SAFETY: each function takes a `Cpu` that has the instructions, or a vector that only such a one can make.
            // Loads and stores are unaligned, and go through a slice of the whole length.
            unsafe { $body }
        }
    )*};
}

/// The operators of a vector. Each shift has its instruction, and then the one that makes its count.
macro_rules! operators {
    ($lanes:ty: $($operator:ident $method:ident $intrinsic:ident),*; $($shift:ident $by:ident $shifter:ident $count:expr),*) => {
        $(impl std::ops::$operator for $lanes {
            type Output = Self;
            intrinsics! { fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
        })*
        $(impl std::ops::$shift<u32> for $lanes {
            type Output = Self;
            intrinsics! { fn $by(self, places: u32) -> Self { Self($shifter(self.0, $count(places as _))) } }
        })*
        impl std::ops::Not for $lanes {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ self.splat(u64::MAX)
            }
        }
    };
}
