//! What the controller itself refuses.

use inarow_core::language::phrases;

phrases! {
    pub(super) enum Refusal {
        NewerVersion { version: u32 },
        DetachedLine { after: usize },
        UnknownRule,
        RuleWithPosition,
        NoMessage,
        OtherGame,
        DamagedGame { line: usize, column: usize },
    }
}
