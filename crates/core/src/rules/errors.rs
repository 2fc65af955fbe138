//! What the rules and the notation refuse.

use super::{Game, Move, Outcome, Side};
use crate::language::phrases;

phrases! {
    /// The rule that a move breaks.
    pub enum IllegalMove {
        GameWon { winner: Side } => [
            "the game is over: {winner} won",
            "la partida ha terminado: ha ganado {winner}",
            "partiet er slutt: {winner} vant",
        ],
        GameDrawn => ["the game is over: draw", "la partida ha terminado: empate", "partiet er slutt: uavgjort"],
        NeedlessPass => [
            "a pass is only allowed when nothing can be placed",
            "solo se puede pasar cuando no hay dónde colocar",
            "man kan bare passe når ingenting kan legges",
        ],
        ColumnFull { column: Move } => ["column {column} is full", "la columna {column} está llena", "kolonne {column} er full"],
        Taken { cell: Move } => ["{cell} is taken", "{cell} está ocupada", "{cell} er opptatt"],
        OutOfPhase { cell: Move, phase: usize, now: usize } => [
            "{cell} belongs to phase {phase}, and this is phase {now}",
            "{cell} es de la fase {phase}, y esta es la fase {now}",
            "{cell} hører til fase {phase}, og nå er det fase {now}",
        ],
        Isolated { cell: Move } => ["{cell} touches no stone", "{cell} no toca ninguna ficha", "{cell} grenser ikke til noen brikke"],
        Overline { cell: Move } => [
            "{cell} is forbidden to Black: it makes an overline, six or more in a row",
            "{cell} está prohibida para las negras: forma una línea de seis o más",
            "{cell} er forbudt for svart: det gir seks eller flere på rad",
        ],
        DoubleFour { cell: Move } => [
            "{cell} is forbidden to Black: it makes a double four",
            "{cell} está prohibida para las negras: forma un doble cuatro",
            "{cell} er forbudt for svart: det gir to firere",
        ],
        DoubleThree { cell: Move } => [
            "{cell} is forbidden to Black: it makes a double three",
            "{cell} está prohibida para las negras: forma un doble tres",
            "{cell} er forbudt for svart: det gir to åpne treere",
        ],
        OtherGame { chosen: Move, game: Game } => [
            "{chosen} is not a move of {game}",
            "{chosen} no es una jugada de {game}",
            "{chosen} er ikke et trekk i {game}",
        ],
    }
}

impl IllegalMove {
    pub fn game_over(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(winner) => Self::GameWon { winner },
            Outcome::Draw => Self::GameDrawn,
        }
    }
}

phrases! {
    /// Why a name or a size is no game.
    pub enum GameError {
        Unknown { text: String, names: String } => [
            "unknown game {text}: use {names}, drop:COLSxROWS:K or free:COLSxROWS:K",
            "juego desconocido {text}: usa {names}, drop:COLUMNASxFILAS:K o free:COLUMNASxFILAS:K",
            "ukjent spill {text}: bruk {names}, drop:KOLONNERxRADER:K eller free:KOLONNERxRADER:K",
        ],
        Columns { family: &'static str, least: usize, most: usize, found: usize } => [
            "a {family} board has {least} to {most} columns, not {found}",
            "un tablero {family} tiene de {least} a {most} columnas, no {found}",
            "et {family}-brett har {least} til {most} kolonner, ikke {found}",
        ],
        Rows { family: &'static str, least: usize, most: usize, found: usize } => [
            "a {family} board has {least} to {most} rows, not {found}",
            "un tablero {family} tiene de {least} a {most} filas, no {found}",
            "et {family}-brett har {least} til {most} rader, ikke {found}",
        ],
        LineLength { columns: usize, rows: usize, most: usize, found: usize } => [
            "the line length on a {columns}x{rows} board is 2 to {most}, not {found}",
            "en un tablero de {columns}x{rows} la línea mide de 2 a {most}, no {found}",
            "på et brett på {columns}x{rows} er linjelengden 2 til {most}, ikke {found}",
        ],
        FixedLineLength { needed: usize, found: usize } => [
            "this rule needs a line length of {needed}, not {found}",
            "esta regla exige una línea de {needed}, no de {found}",
            "denne regelen krever linjelengde {needed}, ikke {found}",
        ],
    }
}

phrases! {
    /// Why some stones are no position.
    pub enum PositionError {
        CellCount { game: Game, cells: usize, found: usize } => [
            "{game} has {cells} cells, not {found}",
            "{game} tiene {cells} casillas, no {found}",
            "{game} har {cells} ruter, ikke {found}",
        ],
        Phase { found: usize } => [
            "the phase is 0, 1 or 2, not {found}",
            "la fase es 0, 1 o 2, no {found}",
            "fasen er 0, 1 eller 2, ikke {found}",
        ],
        PlacementsLeft { found: usize } => [
            "the placements left are 1 or 2, not {found}",
            "las fichas por colocar son 1 o 2, no {found}",
            "antall brikker som gjenstår, er 1 eller 2, ikke {found}",
        ],
        FloatingDisc { row: usize, column: usize } => [
            "the disc in row {row} of column {column} has nothing under it",
            "la ficha de la fila {row} de la columna {column} no tiene nada debajo",
            "brikken i rad {row} i kolonne {column} har ingenting under seg",
        ],
        TwoLines { x: Move, o: Move } => [
            "both sides have a line: x at {x} and o at {o}",
            "los dos bandos tienen línea: x en {x} y o en {o}",
            "begge sider har en linje: x på {x} og o på {o}",
        ],
    }
}

phrases! {
    /// Why a word is no move.
    pub enum MoveError {
        ColumnZero => [
            "there is no column 0: columns count from 1",
            "no hay columna 0: las columnas se cuentan desde 1",
            "det finnes ingen kolonne 0: kolonnene telles fra 1",
        ],
        NoSuchColumn { column: usize, last: usize } => [
            "there is no column {column}: the last is {last}",
            "no hay columna {column}: la última es la {last}",
            "det finnes ingen kolonne {column}: den siste er {last}",
        ],
        NotAColumn { text: String, last: usize } => [
            "{text} is not a column from 1 to {last}",
            "{text} no es una columna del 1 al {last}",
            "{text} er ikke en kolonne fra 1 til {last}",
        ],
        LandsElsewhere { text: String, landing: Move } => [
            "the disc lands on {landing}, not {text}: in a drop game, row 1 is at the bottom",
            "la ficha cae en {landing}, no en {text}: cuando las fichas caen, la fila 1 es la de abajo",
            "brikken lander på {landing}, ikke {text}: når brikkene faller, er rad 1 nederst",
        ],
        RowZero { text: String } => [
            "there is no {text}: rows count from 1",
            "{text} no existe: las filas se cuentan desde 1",
            "{text} finnes ikke: radene telles fra 1",
        ],
        OffBoard { text: String, last: Move } => [
            "{text} is off the board, which runs from a1 to {last}",
            "{text} queda fuera del tablero, que va de a1 a {last}",
            "{text} er utenfor brettet, som går fra a1 til {last}",
        ],
        NotACell { text: String, last: Move } => [
            "{text} is not a cell from a1 to {last}",
            "{text} no es una casilla entre a1 y {last}",
            "{text} er ikke en rute fra a1 til {last}",
        ],
        PairOffBoard { row: usize, column: usize, last_row: usize, last_column: usize } => [
            "({row}, {column}) is off the board: rows run from 0 to {last_row} and columns from 0 to {last_column}",
            "({row}, {column}) queda fuera del tablero: las filas van de 0 a {last_row} y las columnas de 0 a {last_column}",
            "({row}, {column}) er utenfor brettet: radene går fra 0 til {last_row} og kolonnene fra 0 til {last_column}",
        ],
    }
}

phrases! {
    /// Why a text is no position string, move list or link.
    pub enum NotationError {
        TooLong { most: usize } => [
            "a position may be at most {most} bytes long",
            "una posición puede ocupar {most} bytes como mucho",
            "en stilling kan være på høyst {most} byte",
        ],
        LinkForOtherGame { linked: Game, game: Game } => [
            "the link is for {linked}, not {game}",
            "el enlace es de {linked}, no de {game}",
            "lenken gjelder {linked}, ikke {game}",
        ],
        LinkWithoutPosition { text: String } => [
            "the link {text} has no pos=",
            "al enlace {text} le falta pos=",
            "lenken {text} mangler pos=",
        ],
        BeforeMoves => [
            "only startpos or a position string may come before 'moves'",
            "antes de 'moves' solo puede ir startpos o una cadena de posición",
            "bare startpos eller en stillingsstreng kan stå foran 'moves'",
        ],
        Misnumbered { text: String, expected: usize } => [
            "{text} stands where number {expected} should",
            "{text} está donde debería ir el número {expected}",
            "{text} står der nummer {expected} skulle stått",
        ],
        RowCount { found: usize, game: Game, rows: usize } => [
            "the board has {found} rows, but {game} has {rows}",
            "el tablero tiene {found} filas, pero {game} tiene {rows}",
            "brettet har {found} rader, men {game} har {rows}",
        ],
        PerhapsTrinity { game: Game, rows: usize } => [
            "the board has 9 rows, but {game} has {rows}; is the game meant to be trinity?",
            "el tablero tiene 9 filas, pero {game} tiene {rows}; ¿es una partida de trinity?",
            "brettet har 9 rader, men {game} har {rows}; skal spillet være trinity?",
        ],
        BadSide { text: String } => [
            "the side to move is x or o, not {text}",
            "el bando que juega es x u o, no {text}",
            "siden som er i trekket, er x eller o, ikke {text}",
        ],
        NoSide => [
            "the side to move, x or o, must follow the board",
            "tras el tablero debe ir el bando que juega, x u o",
            "etter brettet må det stå hvem som er i trekket, x eller o",
        ],
        BadPhase { text: String } => [
            "the phase must be a number, not {text}",
            "la fase debe ser un número, no {text}",
            "fasen må være et tall, ikke {text}",
        ],
        NoPhase => [
            "the phase must follow the side to move, as in 'x 2 1'",
            "tras el bando que juega debe ir la fase, como en 'x 2 1'",
            "fasen må stå etter siden som er i trekket, som i 'x 2 1'",
        ],
        BadPlacements { text: String } => [
            "the placements left must be a number, not {text}",
            "las fichas por colocar deben ser un número, no {text}",
            "brikkene som gjenstår, må være et tall, ikke {text}",
        ],
        NoPlacements => [
            "the placements left must follow the side to move, as in 'x 2 1'",
            "tras la fase deben ir las fichas por colocar, como en 'x 2 1'",
            "brikkene som gjenstår, må stå etter fasen, som i 'x 2 1'",
        ],
        AfterPosition { text: String } => [
            "{text} follows the position: put 'moves' before a move list",
            "{text} sigue a la posición: pon 'moves' antes de una lista de jugadas",
            "{text} står etter stillingen: skriv 'moves' foran en trekkliste",
        ],
        BadSymbol { text: String } => [
            "{text} is not x, o or a count of empty cells",
            "{text} no es x, o ni un número de casillas vacías",
            "{text} er ikke x, o eller et antall tomme ruter",
        ],
        LongRow { columns: usize } => [
            "it has more than {columns} cells",
            "tiene más de {columns} casillas",
            "den har mer enn {columns} ruter",
        ],
        ShortRow { found: usize, columns: usize } => [
            "it has {found} cells, not {columns}",
            "tiene {found} casillas, no {columns}",
            "den har {found} ruter, ikke {columns}",
        ],
    }
}

phrases! {
    /// Why a text is no board file.
    pub enum BoardFileError {
        TooLarge { kib: usize } => [
            "a board file may be at most {kib} KiB",
            "un archivo de tablero puede ocupar {kib} KiB como mucho",
            "en brettfil kan være på høyst {kib} KiB",
        ],
        Empty => [
            "the file is empty: it must begin with 'rows columns K'",
            "el archivo está vacío: debe empezar por 'filas columnas K'",
            "filen er tom: den må begynne med 'rader kolonner K'",
        ],
        BadSize { found: usize } => [
            "expected 'rows columns K', but found {found} numbers",
            "se esperaba 'filas columnas K', pero hay {found} números",
            "ventet 'rader kolonner K', men fant {found} tall",
        ],
        NoTurn => [
            "the file ends here, before 'phase player'",
            "el archivo acaba aquí, antes de 'fase jugador'",
            "filen slutter her, før 'fase spiller'",
        ],
        BadTurn { found: usize } => [
            "expected 'phase player placements-left plies', but found {found} numbers",
            "se esperaba 'fase jugador fichas-por-colocar jugadas', pero hay {found} números",
            "ventet 'fase spiller brikker-igjen trekk', men fant {found} tall",
        ],
        BadPlayer { found: usize } => [
            "the player is 1 or 2, not {found}",
            "el jugador es 1 o 2, no {found}",
            "spilleren er 1 eller 2, ikke {found}",
        ],
        NotANumber { text: String } => ["{text} is not a whole number", "{text} no es un número entero", "{text} er ikke et heltall"],
        NotACell { text: String } => [
            "{text} is not a whole number: a cell is 0 if empty, 1 for x and 2 for o",
            "{text} no es un número entero: una casilla es 0 si está vacía, 1 para x y 2 para o",
            "{text} er ikke et heltall: en rute er 0 om den er tom, 1 for x og 2 for o",
        ],
        RowLength { columns: usize, found: usize } => [
            "a row needs {columns} cells, but this has {found}",
            "una fila necesita {columns} casillas, pero esta tiene {found}",
            "en rad trenger {columns} ruter, men denne har {found}",
        ],
        Unspaced { columns: usize } => [
            "a row needs {columns} cells, but this has 1: put spaces between them",
            "una fila necesita {columns} casillas, pero esta tiene 1: sepáralas con espacios",
            "en rad trenger {columns} ruter, men denne har 1: sett mellomrom mellom dem",
        ],
        TooManyRows { rows: usize } => [
            "the board has more than {rows} rows",
            "el tablero tiene más de {rows} filas",
            "brettet har mer enn {rows} rader",
        ],
        BadCell { number: usize, found: usize } => [
            "cell {number} is {found}, but must be 0, 1 or 2",
            "la casilla {number} es {found}, pero debe ser 0, 1 o 2",
            "rute {number} er {found}, men må være 0, 1 eller 2",
        ],
        TooFewRows { found: usize, rows: usize, turn: usize } => [
            "the file ends after {found} of the board's {rows} rows; line {turn} is read as 'phase player'",
            "el archivo acaba tras {found} de las {rows} filas del tablero; la línea {turn} se lee como 'fase jugador'",
            "filen slutter etter {found} av brettets {rows} rader; linje {turn} leses som 'fase spiller'",
        ],
    }
}
