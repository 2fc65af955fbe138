//! What to tell the author of a search about its likely slip.

use inarow_core::language::{Language, Phrase, phrases};
use serde::{Deserialize, Serialize};

use super::example::Seen;

phrases! {
    /// A likely slip. A marking's log stores these by name.
    #[derive(Copy, Serialize, Deserialize)]
    pub enum Advice {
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
        Pass,
        SwapsBounds,
        SharesBounds,
        TiesReplace,
        NoCutOffs,
        Overwritten,
        NeverSet,
        NotSetWhenLost,
        Endless,
        BrokeDown,
        Evaluation,
        Bounds,
    }
}

impl Advice {
    /// The kind of slip, as scripts know it.
    pub fn name(self) -> &'static str {
        match self {
            Self::SidesByDepth | Self::NegatesEveryPly | Self::AlwaysMaximises | Self::FirstPlayerMaximises => "sides",
            Self::ScoresForMover | Self::ScoresForFirstPlayer | Self::ReportsForFirstPlayer => "perspective",
            Self::OnePlyShort | Self::OnePlyLong => "depth",
            Self::MissesWinsAtHorizon | Self::SwapsWinAndLoss => "win",
            Self::SkipsFirstMove | Self::SkipsLastMove => "skipped-move",
            Self::BestStartsAtZero | Self::KeepsLastValue => "initial-value",
            Self::PassIsLeaf | Self::PassIsTieBreak | Self::PassIsDraw => "pass",
            Self::PassLoses | Self::PassIsFree | Self::Pass => "pass",
            Self::OnlyFirstMove | Self::SwapsBounds | Self::SharesBounds | Self::Bounds => "bounds",
            Self::TiesReplace => "ties",
            Self::NoCutOffs => "no-cut-offs",
            Self::Overwritten => "overwritten",
            Self::NeverSet | Self::NotSetWhenLost => "move-not-set",
            Self::Endless => "endless",
            Self::BrokeDown => "breakdown",
            Self::Evaluation => "evaluation",
        }
    }

    /// The advice, and the rule if it is about a pass.
    pub fn in_full(self, language: Language) -> String {
        match self.name() {
            "pass" => format!("{} {}", self.worded(language), Seen::RuleOfPasses.worded(language)),
            _ => self.worded(language),
        }
    }
}
