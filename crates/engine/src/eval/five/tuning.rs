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
    vcf_effort: 32, 10;
    /// Reverse futility pruning needs the value to lie this far above beta for each ply of depth.
    futility_a_ply: 71, 25;
    /// It needs so much less if the value has risen since the side last moved.
    improving_margin: 34, 35;
    /// Razoring needs it to lie this far below alpha, and further for each ply of depth.
    razor_base: 235, 110;
    razor_a_ply: 169, 70;
    /// The least depth for a pass, and what it costs, besides a quarter of the depth.
    null_move_depth: 75, 24;
    null_move_reduction: 47, 20;
    /// What an answer to a threat is spared.
    threat_extension: 7, 4;
    /// What a four costs in place of a ply, its block included.
    four_cost: 10, 6;
    /// A move is reduced for each bit of surprise beyond this, by a rate that grows with the depth.
    free_surprise: 141, 50;
    reduction_a_bit: 45, 14;
    reduction_growth: 11, 9;
    /// How many sixteenths of that the root applies.
    root_reduction: 10, 5;
    /// What is added to a reduction at a cut node, and taken from it on the principal variation.
    cut_node_reduction: 3, 9;
    pv_node_extension: 8, 9;
    /// What is added to it if the value has not risen, and for each 256 points that it lies below alpha.
    stalling_reduction: 8, 8;
    shortfall_reduction: 22, 16;
    /// A move with more surprise than this is pruned. More is allowed for each ply of depth, and while every move loses.
    pruning_surprise: 205, 70;
    pruning_a_ply: 64, 24;
    losing_surprise: 291, 130;
    /// Less is allowed for each 256 points that the value lies below alpha.
    shortfall_surprise: 79, 60;
    /// A move is singular if all others fall short of it by this for each ply of depth, and is then extended by so much.
    singular_margin: 8, 4;
    singular_extension: 10, 7;
    /// What is added to the logit of the last move to cut off at this ply, and of the last to do so after the same move.
    killer_bonus: 45, 45;
    reply_bonus: 66, 55;
    /// The most that history adds to a logit and takes from it, and how many 256ths of the way a ply of depth moves it.
    history_bonus: 185, 80;
    history_malus: 62, 55;
    history_rate: 16, 11;
    /// How many 1,024ths of a value's error a ply of depth adds to its corrections.
    correction_rate: 16, 11;
    /// How far an aspiration window first reaches on either side.
    aspiration_width: 31, 18;
}
