//! The numbers that shape the selective search. `fit_five tune` finds them by self-play.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $value:expr, $step:expr;)*) => {
        /// Margins are in points of score, depths in sixteenths of a ply, and surprise in 64ths of a bit.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            /// What the engine plays with.
            pub const TUNED: Self = Self { $($name: $value),* };
            /// For each number: its name, its tuned value, and a change that a match could notice.
            pub const TERMS: [(&str, i32, i32); TERMS] = [$((stringify!($name), $value, $step)),*];

            /// Takes the numbers in the order of [`Self::TERMS`].
            pub fn new([$($name),*]: [i32; TERMS]) -> Self {
                Self { $($name),* }
            }
        }

        /// How many numbers there are. None is negative.
        pub const TERMS: usize = [$(stringify!($name)),*].len();
    };
}

tuning! {
    /// The most fours that the quiescence search plays.
    vcf_effort: 29, 8;
    /// Reverse futility pruning needs the value to lie this far above beta, and further for each ply of depth.
    futility_base: 0, 30;
    futility_a_ply: 70, 18;
    /// Razoring needs it to lie this far below alpha, and further for each ply of depth.
    razor_base: 277, 50;
    razor_a_ply: 160, 35;
    /// What a pass costs, besides a quarter of the depth.
    null_move_reduction: 33, 14;
    /// What an answer to a threat is spared.
    threat_extension: 6, 3;
    /// What a four costs in place of a ply, its block included.
    four_cost: 9, 5;
    /// A move is reduced for each bit of surprise beyond this, by a rate that grows with the depth.
    free_surprise: 115, 30;
    reduction_a_bit: 38, 6;
    reduction_growth: 14, 4;
    /// What is added to a reduction at a cut node, and taken from it on the principal variation.
    cut_node_reduction: 6, 6;
    pv_node_extension: 4, 6;
    /// What is added to it for each 256 points that the value lies below alpha.
    shortfall_reduction: 22, 8;
    /// A move with more surprise than this is pruned. More is allowed for each ply of depth, and while every move loses.
    pruning_surprise: 194, 50;
    pruning_a_ply: 56, 14;
    losing_surprise: 285, 80;
    /// A move is singular if all others fall short of it by this for each ply of depth, and is then extended by so much.
    singular_margin: 4, 4;
    singular_extension: 8, 6;
    /// What is added to the logit of the last move to cut off at this ply, and two plies before.
    killer_bonus: 22, 36;
    earlier_killer_bonus: 17, 28;
    /// The most that history adds to a logit and takes from it, and how many 256ths of the way a ply of depth moves it.
    history_bonus: 212, 40;
    history_malus: 81, 30;
    history_rate: 19, 6;
}
