//! The usual slips, each as a search that makes it. One that gives a player's wrong answers is likely the player's own.

use inarow_core::rules::{Move, Position, Side};
use inarow_engine::eval::Evaluation;
use inarow_engine::search::WIN;

use super::advice::Advice;
use super::trial::{Fault, Trial, agree, leaf_value};

macro_rules! slips {
    ($($slip:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Slip {
            $($slip,)*
        }

        impl Slip {
            pub const ALL: &[Self] = &[$(Self::$slip),*];

            pub fn advice(self) -> Advice {
                match self {
                    $(Self::$slip => Advice::$slip,)*
                }
            }
        }
    };
}

slips! {
    SidesByDepth,
    NegatesEveryPly,
    AlwaysMaximises,
    FirstPlayerMaximises,
    ScoresForMover,
    ScoresForFirstPlayer,
    ReportsForFirstPlayer,
    OnePlyShort,
    OnePlyLong,
    MissesWinsAtHorizon,
    SwapsWinAndLoss,
    SkipsFirstMove,
    SkipsLastMove,
    OnlyFirstMove,
    BestStartsAtZero,
    KeepsLastValue,
    PassIsLeaf,
    PassIsTieBreak,
    PassIsDraw,
    PassLoses,
    PassIsFree,
    SwapsBounds,
    SharesBounds,
    TiesReplace,
}

impl Slip {
    /// Whether a search with this slip gives the player's value and, if that was right, its move.
    pub fn explains(self, trial: &Trial) -> bool {
        let position = trial.record.position();
        let Found { value, chosen } = self.search(position, trial.depth);
        let has_value = trial.value().is_none_or(|reported| agree(position.game(), reported, value));
        let shows_in_move = trial.fault == Some(Fault::Move);
        has_value && (!shows_in_move || chosen == trial.chosen())
    }

    pub fn chooses_no_move(self, trial: &Trial) -> bool {
        self.search(trial.record.position(), trial.depth).chosen.is_none()
    }

    fn search(self, position: &Position, depth: u32) -> Found {
        let depth = match self {
            Self::OnePlyLong => depth + 1,
            Self::OnePlyShort => depth - 1,
            _ => depth,
        };
        let search = Faulty { slip: self, root: position.side_to_move() };
        let mut window = Window { alpha: f64::NEG_INFINITY, beta: f64::INFINITY };
        let mut found = search.visit(position, depth, 0, &mut window);
        if self == Self::ReportsForFirstPlayer && search.root == Side::O {
            found.value = -found.value;
        }
        found
    }
}

/// The result of searching a node.
struct Found {
    value: f64,
    chosen: Option<Move>,
}

#[derive(Clone, Copy)]
struct Window {
    alpha: f64,
    beta: f64,
}

/// Alpha-beta in reading order, with one slip.
struct Faulty {
    slip: Slip,
    root: Side,
}

impl Faulty {
    fn leaf(&self, position: &Position, ply: u32) -> f64 {
        let is_over = position.outcome().is_some();
        match self.slip {
            Slip::NegatesEveryPly if ply % 2 == 1 => -leaf_value(position, position.side_to_move()),
            Slip::NegatesEveryPly => leaf_value(position, position.side_to_move()),
            Slip::ScoresForMover if !is_over => leaf_value(position, position.side_to_move()),
            Slip::ScoresForFirstPlayer if !is_over => leaf_value(position, Side::X),
            Slip::SwapsWinAndLoss if is_over => -leaf_value(position, self.root),
            _ => leaf_value(position, self.root),
        }
    }

    /// The value that ends the search at a forced pass, if the slip is to end it there.
    fn at_a_pass(&self, position: &Position, maximises: bool) -> Option<f64> {
        match self.slip {
            Slip::PassIsLeaf => Some(leaf_value(position, self.root)),
            Slip::PassIsTieBreak => {
                let lead = position.runs_of_four(self.root).cmp(&position.runs_of_four(!self.root));
                Some(f64::from(lead as i32 * WIN))
            }
            Slip::PassIsDraw => Some(0.0),
            Slip::PassLoses => Some(worst(maximises)),
            _ => None,
        }
    }

    fn maximises(&self, position: &Position, ply: u32) -> bool {
        match self.slip {
            Slip::SidesByDepth | Slip::NegatesEveryPly => ply.is_multiple_of(2),
            Slip::AlwaysMaximises => true,
            Slip::FirstPlayerMaximises => position.side_to_move() == Side::X,
            _ => position.side_to_move() == self.root,
        }
    }

    fn visit(&self, position: &Position, depth: u32, ply: u32, window: &mut Window) -> Found {
        let slip = self.slip;
        if depth == 0 && slip == Slip::MissesWinsAtHorizon {
            return Found { value: Evaluation::Centre.score(position, self.root).into(), chosen: None };
        }
        if depth == 0 || position.outcome().is_some() {
            return Found { value: self.leaf(position, ply), chosen: None };
        }
        let maximises = self.maximises(position, ply);
        let children: Vec<_> = position.children().collect();
        let must_pass = children.iter().all(|&(played, _)| played == Move::PASS);
        if must_pass && let Some(value) = self.at_a_pass(position, maximises) {
            return Found { value, chosen: Some(Move::PASS) };
        }
        let children = match slip {
            Slip::SkipsFirstMove => &children[1..],
            Slip::SkipsLastMove => &children[..children.len() - 1],
            Slip::OnlyFirstMove => &children[..1],
            _ => &children[..],
        };
        let raises_alpha = maximises != (slip == Slip::SwapsBounds);
        let depth_left = if must_pass && slip == Slip::PassIsFree { depth } else { depth - 1 };
        let start = if slip == Slip::BestStartsAtZero { 0.0 } else { worst(maximises) };
        let mut best = Found { value: start, chosen: None };
        for (played, child) in children {
            let mut copy = *window;
            let childs_window = if slip == Slip::SharesBounds { &mut *window } else { &mut copy };
            let value = self.visit(child, depth_left, ply + 1, childs_window).value;
            let is_better = if maximises { value > best.value } else { value < best.value };
            if is_better || slip == Slip::KeepsLastValue || (slip == Slip::TiesReplace && value == best.value) {
                best = Found { value, chosen: Some(*played) };
            }
            if raises_alpha {
                window.alpha = window.alpha.max(best.value);
            } else {
                window.beta = window.beta.min(best.value);
            }
            if window.alpha >= window.beta && slip != Slip::KeepsLastValue {
                break;
            }
        }
        best
    }
}

fn worst(maximises: bool) -> f64 {
    if maximises { f64::NEG_INFINITY } else { f64::INFINITY }
}
