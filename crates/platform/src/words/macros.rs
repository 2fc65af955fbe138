//! The kernels of any instruction set, from its instructions for one register.

/// Makes the [`Kernels`](super::Kernels) of `$cpu`, for which a row fills `$count` registers.
macro_rules! kernels {
    (
        $cpu:ty: $count:tt registers, $words:ident of $narrow:ty, $sums:ident of $wide:ty;
        repeat: $repeat:expr,
        plus: $plus:expr,
        minus: $minus:expr,
        saturating_plus: $saturating_plus:expr,
        max: $max:expr,
        square: $square:expr,
        dot: $dot:expr,
        wide_plus: $wide_plus:expr,
        total: $total:expr,
        differences: $differences:expr,
    ) => {
        #[derive(Clone, Copy)]
        pub struct $words([$narrow; $count]);

        #[derive(Clone, Copy)]
        pub struct $sums([$wide; $count]);

        impl super::Kernels for $cpu {
            type Words = $words;

            instructions! {
                fn load(self, row: &super::Row) -> $words { std::mem::transmute_copy(row) }
                fn repeat(self, pair: i32) -> $words { $words([$repeat(pair); $count]) }
                fn differences(self, one: &[u32; super::PAIRS], other: &[u32; super::PAIRS]) -> u32 {
                    let one: [$wide; $count] = std::mem::transmute_copy(one);
                    let other: [$wide; $count] = std::mem::transmute_copy(other);
                    let mut bits = 0;
                    for at in 0..$count {
                        bits |= $differences(one[at], other[at]) << (at * super::PAIRS / $count);
                    }
                    bits
                }
            }
        }

        impl super::Words for $words {
            type Sums = $sums;

            instructions! {
                fn store(self, row: &mut super::Row) { *row = std::mem::transmute_copy(&self) }
                fn plus(self, other: Self) -> Self { Self(each!($count, $plus, self, other)) }
                fn minus(self, other: Self) -> Self { Self(each!($count, $minus, self, other)) }
                fn saturating_plus(self, other: Self) -> Self { Self(each!($count, $saturating_plus, self, other)) }
                fn max(self, other: Self) -> Self { Self(each!($count, $max, self, other)) }
                fn square(self) -> Self { Self(each!($count, $square, self, self)) }
                fn dot(self, other: Self) -> $sums { $sums(each!($count, $dot, self, other)) }
            }
        }

        impl super::Sums for $sums {
            instructions! {
                fn plus(self, other: Self) -> Self { Self(each!($count, $wide_plus, self, other)) }
                fn to_array(self) -> [i32; super::PAIRS] { std::mem::transmute_copy(&self) }
                fn total(self) -> i32 {
                    let mut sum = self.0[0];
                    for &next in &self.0[1..] {
                        sum = $wide_plus(sum, next);
                    }
                    $total(sum)
                }
            }
        }

        const _: () = assert!(size_of::<$words>() == size_of::<super::Row>());
        const _: () = assert!(size_of::<$sums>() == size_of::<super::Row>());
    };
}

/// An instruction for each register of two rows. It is spelt out, since a closure would lose the instruction set.
macro_rules! each {
    (1, $instruction:expr, $one:expr, $other:expr) => { each!([0], $instruction, $one, $other) };
    (2, $instruction:expr, $one:expr, $other:expr) => { each!([0, 1], $instruction, $one, $other) };
    (4, $instruction:expr, $one:expr, $other:expr) => { each!([0, 1, 2, 3], $instruction, $one, $other) };
    ([$($at:literal),*], $instruction:expr, $one:expr, $other:expr) => { [$($instruction($one.0[$at], $other.0[$at])),*] };
}

/// Functions whose bodies are vector instructions.
macro_rules! instructions {
    ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some instructions are safe on some targets")]
        fn $name($($parameters)*) $(-> $output)? {
            // SAFETY: each function takes a `Cpu` that has the instructions, or registers that only such a one can fill.
            // Rows, registers and arrays are plain integers of the same size, which `kernels!` asserts.
            unsafe { $body }
        }
    )*};
}
