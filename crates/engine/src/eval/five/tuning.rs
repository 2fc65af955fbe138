//! The numbers that shape the selective search. They are fitted with the network, and kept in its file.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $first:expr, $step:expr;)*) => {
        /// Margins are in points of score, depths in sixteenths of a ply, and surprise in 64ths of a bit.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            /// For each number, the guess that fitting begins from, and a change that a match could notice.
            pub const GUESSES: [(i32, i32); TERMS] = [$(($first, $step)),*];

            /// Takes the numbers in the order of [`Self::GUESSES`].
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
    vcf_effort: 24, 8;
    /// Reverse futility pruning needs the value to lie this far above beta, and further for each ply of depth.
    futility_base: 40, 30;
    futility_a_ply: 60, 18;
    /// Razoring needs it to lie this far below alpha, and further for each ply of depth.
    razor_base: 100, 50;
    razor_a_ply: 120, 35;
    /// What a pass costs, besides a quarter of the depth.
    null_move_reduction: 48, 14;
    /// What an answer to a threat is spared.
    threat_extension: 8, 3;
    /// What a four costs in place of a ply, its block included.
    four_cost: 16, 5;
    /// A move is reduced for each bit of surprise beyond this, by a rate that grows with the depth.
    free_surprise: 64, 30;
    reduction_a_bit: 24, 6;
    reduction_growth: 8, 4;
    /// What is added to a reduction at a cut node, and taken from it on the principal variation.
    cut_node_reduction: 8, 6;
    pv_node_extension: 8, 6;
    /// What is added to it for each 256 points that the value lies below alpha.
    shortfall_reduction: 8, 8;
    /// A move with more surprise than this is pruned. More is allowed for each ply of depth, and while every move loses.
    pruning_surprise: 256, 50;
    pruning_a_ply: 40, 14;
    losing_surprise: 256, 80;
    /// A move is singular if all others fall short of it by this for each ply of depth, and is then extended by so much.
    singular_margin: 8, 4;
    singular_extension: 16, 6;
    /// What is added to the logit of the last move to cut off at this ply, and two plies before.
    killer_bonus: 96, 36;
    earlier_killer_bonus: 32, 28;
    /// The most that history adds to a logit and takes from it, and how many 256ths of the way a ply of depth moves it.
    history_bonus: 96, 40;
    history_malus: 48, 30;
    history_rate: 12, 6;
}
