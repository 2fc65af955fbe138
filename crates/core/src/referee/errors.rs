//! Why the referee refuses an action that the rules of the board might allow.

use crate::language::phrases;
use crate::rules::Move;

phrases! {
    /// An action at the wrong time, or against the opening rule.
    pub enum Objection {
        GameOver,
        OutOfTurn,
        OtherPly,
        NoOpeningRules,
        OffCentre,
        OutsideZone { size: usize },
        InsideZone { size: usize },
        SymmetricalOffer { offer: Move, earlier: Move },
        MustPlay,
        MustChoose,
        MustDeclare { most: usize },
        MustOffer,
        MustKeep,
    }
}
