//! What the controller itself refuses.

use inarow_core::language::phrases;

phrases! {
    pub(super) enum Refusal {
        NewerVersion { version: u32 } => [
            "it was saved in format {version}, by a newer inarow",
            "se guardó en el formato {version}, con un inarow más reciente",
            "det ble lagret i format {version}, av en nyere inarow",
        ],
        DetachedLine { after: usize } => [
            "the line before it has no move {after}",
            "la línea anterior no tiene jugada {after}",
            "linjen foran har ikke noe trekk {after}",
        ],
        DamagedGame { line: usize, column: usize } => [
            "the saved game is damaged at line {line}, column {column}",
            "la partida guardada está dañada en la línea {line}, columna {column}",
            "det lagrede partiet er skadet i linje {line}, kolonne {column}",
        ],
    }
}
