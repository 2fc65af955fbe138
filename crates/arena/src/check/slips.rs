//! The usual slips, each as a search that makes it. One that gives a player's wrong answers is likely the player's own.

use inarow_core::rules::{Move, Position, Side};
use inarow_engine::eval::Evaluation;
use inarow_engine::search::WIN;

use super::trial::{Fault, Trial, agree, leaf_value};

/// A likely slip: its name for scripts, and what to tell its author.
#[derive(Clone, Copy, Debug)]
pub(super) struct Advice {
    pub name: &'static str,
    pub words: &'static str,
}

macro_rules! slips {
    ($($slip:ident: $name:literal, $words:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Slip {
            $($slip,)*
        }

        impl Slip {
            pub const ALL: &[Self] = &[$(Self::$slip),*];

            pub fn advice(self) -> Advice {
                match self {
                    $(Self::$slip => Advice { name: $name, words: $words },)*
                }
            }
        }
    };
}

macro_rules! about_a_pass {
    ($words:literal) => {
        concat!(
            "A pass is mishandled: ",
            $words,
            " A side with no legal cell passes. That is one ply, and the search goes on from there. In the course's \
             Tablero only getSucesores() gives that child, and in early copies not even that."
        )
    };
}

slips! {
    SidesByDepth: "sides", "Sides are chosen by depth: max and min take turns at every ply. A side can move twice \
        running, so maximise whenever the position's side to move is the one that is searching.";
    NegatesEveryPly: "sides", "Sides are chosen by depth: the value changes sign at every ply. A side can move twice \
        running, so negate it, and swap the bounds, only when the side to move changes.";
    AlwaysMaximises: "sides", "Every node maximises. The opponent's nodes must take the least value.";
    FirstPlayerMaximises: "sides", "The first player always maximises. It should be the side that is searching.";
    ScoresForMover: "perspective", "A leaf is scored for the side to move there. Score it for the side that is searching.";
    ScoresForFirstPlayer: "perspective", "A leaf is scored for the first player. Score it for the side that is searching.";
    ReportsForFirstPlayer: "perspective", "The value is reported for the first player. Report it for the side to move.";
    OnePlyShort: "depth", "It stops one ply early. At depth 1 it should score each position after one move.";
    OnePlyLong: "depth", "It goes one ply too deep. At depth 1 it should score each position after one move.";
    MissesWinsAtHorizon: "win", "A finished game at the depth limit is scored by the evaluation. Test for a winner first.";
    SwapsWinAndLoss: "win", "Wins and losses are swapped. A win for the side that is searching is a very large number.";
    SkipsFirstMove: "skipped-move", "The first move of each node is never searched. Does a loop start at 1?";
    SkipsLastMove: "skipped-move", "The last move of each node is never searched. Does a loop end one short?";
    OnlyFirstMove: "bounds", "Only the first move of each node is searched. Cut off when alpha >= beta, and not before.";
    BestStartsAtZero: "initial-value", "The best value starts at 0. Start it at minus infinity, or at infinity for min.";
    KeepsLastValue: "initial-value", "A node returns the value of its last move, and not of its best.";
    PassIsLeaf: "pass", about_a_pass!("the search stops there, and scores the position by the evaluation.");
    PassIsTieBreak: "pass", about_a_pass!("the game is taken to be over there, and scored as a full board.");
    PassIsDraw: "pass", about_a_pass!("the game is taken to be drawn there.");
    PassLoses: "pass", about_a_pass!("with no move to try, the node returns the infinity that it began with.");
    PassIsFree: "pass", about_a_pass!("it is not counted in the depth.");
    SwapsBounds: "bounds", "The wrong bound is updated: max nodes should raise alpha, and min nodes lower beta.";
    SharesBounds: "bounds", "A node's alpha and beta leak back to its parent. Pass them by value.";
    TiesReplace: "ties", "The best move is overwritten by a later one that only seems as good: a move that was cut off \
        returns a bound, and not its value. Replace the best move only by a strictly better one.";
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
