//! Why the referee refuses an action that the rules of the board might allow.

use crate::language::phrases;
use crate::rules::Move;

phrases! {
    /// An action at the wrong time, or against the opening rule.
    pub enum Objection {
        GameOver => ["the game is over", "la partida ha terminado", "partiet er slutt"],
        OutOfTurn => ["it is the other player's turn", "le toca al otro jugador", "det er den andre spillerens tur"],
        OtherPly => [
            "that answers another position",
            "eso responde a otra posición",
            "det svarer på en annen stilling",
        ],
        NoOpeningRules => [
            "an opening rule needs five in a row, on an empty board of at least 11×11 that has a centre",
            "una regla de apertura necesita cinco en raya, en un tablero vacío de al menos 11×11 con centro",
            "en åpningsregel krever fem på rad, på et tomt brett på minst 11×11 med et midtpunkt",
        ],
        OffCentre => [
            "this stone must be on the centre",
            "esta piedra debe ir en el centro",
            "denne steinen må stå i midten",
        ],
        OutsideZone { size: usize } => [
            "this stone must be in the central {size}×{size}",
            "esta piedra debe ir en el cuadro central de {size}×{size}",
            "denne steinen må stå i de midterste {size}×{size}",
        ],
        InsideZone { size: usize } => [
            "this stone must be outside the central {size}×{size}",
            "esta piedra debe ir fuera del cuadro central de {size}×{size}",
            "denne steinen må stå utenfor de midterste {size}×{size}",
        ],
        SymmetricalOffer { offer: Move, earlier: Move } => [
            "{offer} is the same move as {earlier}, which is already offered",
            "{offer} es la misma jugada que {earlier}, que ya se ha ofrecido",
            "{offer} er samme trekk som {earlier}, som allerede er tilbudt",
        ],
        MustPlay => ["a move is due", "toca hacer una jugada", "det skal gjøres et trekk"],
        MustChoose => ["a choice of colour is due", "toca elegir color", "det skal velges farge"],
        MustDeclare { most: usize } => [
            "a number of fifth moves is due, from 1 to {most}",
            "toca decir un número de quintas jugadas, de 1 a {most}",
            "det skal oppgis et antall femtetrekk, fra 1 til {most}",
        ],
        MustOffer => [
            "an offer of a fifth move is due",
            "toca ofrecer una quinta jugada",
            "det skal tilbys et femtetrekk",
        ],
        MustKeep => [
            "one of the offered moves must be kept",
            "hay que quedarse con una de las jugadas ofrecidas",
            "ett av de tilbudte trekkene må beholdes",
        ],
    }
}
