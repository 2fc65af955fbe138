//! What the readers refuse, and what they remark on.

use crate::error::Error;
use crate::language::{Language, Phrase, phrases};
use crate::rules::{Game, Move};

phrases! {
    /// Why a text is not a game.
    pub enum FormatError {
        NoGame => ["there is no game in the text", "el texto no contiene ninguna partida", "det er ikke noe parti i teksten"],
        NoSuchGame { number: usize, found: usize } => [
            "there is no game {number}: they run from 1 to {found}",
            "no hay partida {number}: van de la 1 a la {found}",
            "det finnes ikke noe parti {number}: de går fra 1 til {found}",
        ],
        Unfinished { number: usize } => [
            "game {number} of the match has not been played to its end",
            "la partida {number} del enfrentamiento no se ha jugado hasta el final",
            "parti {number} i kampen er ikke spilt ferdig",
        ],
        TooLarge { kib: usize } => [
            "a game in this form may be at most {kib} KiB",
            "una partida en este formato puede ocupar {kib} KiB como mucho",
            "et parti i dette formatet kan være på høyst {kib} KiB",
        ],
        TooDeep { most: usize } => [
            "the text is nested more than {most} deep",
            "el texto tiene más de {most} niveles",
            "teksten har mer enn {most} nivåer",
        ],
        TooManyNodes { most: usize } => [
            "a game may have at most {most} nodes",
            "una partida puede tener {most} nodos como mucho",
            "et parti kan ha høyst {most} noder",
        ],
        Malformed { form: &'static str } => [
            "this is not valid {form}",
            "esto no es {form} válido",
            "dette er ikke gyldig {form}",
        ],
        CutShort => [
            "the game that begins here is cut short",
            "la partida que empieza aquí está cortada",
            "partiet som begynner her, er kuttet av",
        ],
        BadValue { name: String, text: String } => [
            "{name} cannot be {text}",
            "{name} no puede ser {text}",
            "{name} kan ikke være {text}",
        ],
        UnknownJson => [
            "this JSON is not a Kaggle observation, a Kaggle replay or a match file",
            "este JSON no es una observación ni un episodio de Kaggle, ni un archivo de enfrentamiento",
            "denne JSON-teksten er verken en Kaggle-observasjon, en Kaggle-episode eller en kampfil",
        ],
        NotOneMove => [
            "the next board does not follow by one move",
            "el siguiente tablero no resulta de una sola jugada",
            "neste brett følger ikke av ett trekk",
        ],
        NoPsqSize => [
            "expected a size, as in 'Piskvorky 20x20'",
            "falta el tamaño, como en 'Piskvorky 20x20'",
            "størrelsen mangler, som i 'Piskvorky 20x20'",
        ],
        NotAPsqMove { text: String } => [
            "{text} is not a move such as 8,8,0, but more moves follow",
            "{text} no es una jugada como 8,8,0, pero siguen más jugadas",
            "{text} er ikke et trekk som 8,8,0, men det følger flere trekk",
        ],
        OffBoard { text: String, game: Game } => [
            "{text} is off the board of {game}",
            "{text} queda fuera del tablero de {game}",
            "{text} er utenfor brettet i {game}",
        ],
        OddOffsets => [
            "offsets from the centre come in pairs, and the last has no partner",
            "las distancias al centro van por pares, y la última está sola",
            "avstander fra midten kommer i par, og den siste står alene",
        ],
        PairsInTwoWays { from_zero: String, from_one: String } => [
            "these numbers could be rows and columns from 0, which is {from_zero}, or Piskvork's x and y from 1, which is {from_one}: write the one that you mean",
            "estos números pueden ser filas y columnas desde 0, es decir {from_zero}, o x e y de Piskvork desde 1, es decir {from_one}: escribe la que quieras",
            "disse tallene kan være rader og kolonner fra 0, altså {from_zero}, eller Piskvorks x og y fra 1, altså {from_one}: skriv den du mener",
        ],
        BoardInTwoWays { one: Game, other: Game } => [
            "this board could be one of {one} or of {other}: choose the game",
            "este tablero puede ser de {one} o de {other}: elige el juego",
            "dette brettet kan høre til {one} eller {other}: velg spillet",
        ],
        BoardOfOtherGame { found: Game, game: Game } => [
            "the board is one of {found}, not {game}",
            "el tablero es de {found}, no de {game}",
            "brettet hører til {found}, ikke {game}",
        ],
        OtherSize { columns: usize, rows: usize, game: Game } => [
            "the board has {columns} columns and {rows} rows, unlike that of {game}",
            "el tablero tiene {columns} columnas y {rows} filas, a diferencia del de {game}",
            "brettet har {columns} kolonner og {rows} rader, ulikt brettet i {game}",
        ],
        UnknownSize { columns: usize, rows: usize } => [
            "no usual game has {columns} columns and {rows} rows: choose the game",
            "ningún juego habitual tiene {columns} columnas y {rows} filas: elige el juego",
            "ingen vanlige spill har {columns} kolonner og {rows} rader: velg spillet",
        ],
        RaggedRow { found: usize, columns: usize } => [
            "this row has {found} cells, but the others have {columns}",
            "esta fila tiene {found} casillas, pero las demás tienen {columns}",
            "denne raden har {found} ruter, men de andre har {columns}",
        ],
        UnknownMark { text: String } => [
            "{text} is not a stone or an empty cell",
            "{text} no es una ficha ni una casilla vacía",
            "{text} er verken en brikke eller en tom rute",
        ],
        MixedMarks { text: String } => [
            "the marks {text} are not one for empty and one for each side, as in . x o",
            "los signos {text} no son uno para vacío y uno para cada bando, como en . x o",
            "tegnene {text} er ikke ett for tomt og ett for hver side, som i . x o",
        ],
        Uneven { x: usize, o: usize } => [
            "x has {x} stones and o has {o}, so they do not show who is to move",
            "x tiene {x} fichas y o tiene {o}, así que no indican a quién le toca",
            "x har {x} brikker og o har {o}, så de viser ikke hvem som er i trekket",
        ],
        NoStatus { game: Game } => [
            "a board of {game} needs a line under it such as 'x to move: phase 2, 1 placement left'",
            "un tablero de {game} necesita debajo una línea como 'x to move: phase 2, 1 placement left'",
            "et brett i {game} trenger en linje under seg som 'x to move: phase 2, 1 placement left'",
        ],
        Fits { game: Game } => [
            "is the game meant to be {game}?",
            "¿es una partida de {game}?",
            "skal spillet være {game}?",
        ],
    }
}

phrases! {
    /// What a person should know about how a text was read.
    pub enum Remark {
        ForbiddenLastMove { number: usize, cell: Move } => [
            "read up to move {number}, {cell}, which is forbidden to Black",
            "leída hasta la jugada {number}, {cell}, que está prohibida para las negras",
            "lest fram til trekk {number}, {cell}, som er forbudt for svart",
        ],
        LastMoveTaken { number: usize, cell: Move } => [
            "read up to move {number}, {cell}, which was already taken",
            "leída hasta la jugada {number}, {cell}, que ya estaba ocupada",
            "lest fram til trekk {number}, {cell}, som alt var opptatt",
        ],
        Pass { number: usize } => [
            "read up to move {number}, a pass, which these rules lack",
            "leída hasta la jugada {number}, en la que se pasa, cosa que estas reglas no permiten",
            "lest fram til trekk {number}, en pass, som disse reglene ikke har",
        ],
        LaterSetUp { number: usize } => [
            "read up to move {number}, before which stones are added or removed",
            "leída hasta la jugada {number}, antes de la cual se ponen o quitan fichas",
            "lest fram til trekk {number}, der brikker legges til eller fjernes",
        ],
        VariationsCut { count: usize } => [
            "variations cut short where they leave the rules: {count}",
            "variantes cortadas donde se salen de las reglas: {count}",
            "varianter som er kuttet der de bryter reglene: {count}",
        ],
        ReadAs { game: Game } => [
            "the text names no rules, and was read as {game}",
            "el texto no indica las reglas, y se ha leído como {game}",
            "teksten nevner ingen regler, og er lest som {game}",
        ],
        FirstOfSeveral => [
            "this is the first of several games",
            "esta es la primera de varias partidas",
            "dette er det første av flere partier",
        ],
        LinesJoined { lines: usize } => [
            "the {lines} lines were read as one game, but could be a game each: pick one by its number for that",
            "las {lines} líneas se han leído como una partida, pero podrían ser una cada una: para eso, elige una por su número",
            "de {lines} linjene er lest som ett parti, men kan være ett parti hver: velg i så fall ett etter nummer",
        ],
    }
}

#[derive(Debug)]
struct Hinted {
    error: Error,
    hint: FormatError,
}

impl Phrase for Hinted {
    fn worded(&self, language: Language) -> String {
        format!("{}; {}", self.error.worded(language), self.hint.worded(language))
    }
}

/// The error, followed by the game that the text does fit, if there is one.
pub(super) fn suggesting(error: impl Into<Error>, game: Option<Game>) -> Error {
    match game {
        Some(game) => Hinted { error: error.into(), hint: FormatError::Fits { game } }.into(),
        None => error.into(),
    }
}
