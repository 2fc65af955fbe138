## Where in an input a fault is. Each counts from 1.

Place-Line = línea { $number }
Place-Byte = byte { $offset }
Place-Row = fila { $number }
Place-Move = jugada { $number }
Place-Player = jugador { $name }

## Why a text is not a game.

FormatError-NoGame = el texto no contiene ninguna partida
FormatError-NotText = esto no es texto, ni un formato de partida que inarow lea
FormatError-OtherFile = esto es un archivo { $kind }, no el registro de una partida
FormatError-Archive = esto es un archivo comprimido { $kind }: descomprímelo y abre los archivos que contiene
FormatError-ArenaLog = esto es un registro de Board Game Arena, que inarow no lee: escribe sus columnas como una lista, como 4453
FormatError-LinkWithoutMoves = esto es un enlace y no contiene jugadas: descarga la partida de ese sitio y abre el archivo
FormatError-NewerLibrary = esta biblioteca de RenLib es de la versión { $version }, más nueva que las que lee inarow
FormatError-EarlierKept = se conserva lo que viene antes
FormatError-NodeTooLarge = un nodo de SGF puede ocupar como mucho { $kib } KiB
FormatError-NoSuchGame = no hay partida { $number }: van de la 1 a la { $found }
FormatError-Unfinished = la partida { $number } del enfrentamiento no se ha jugado hasta el final
FormatError-TooLarge = una partida en este formato puede ocupar { $kib } KiB como mucho
FormatError-TooDeep = el texto tiene más de { $most } niveles
FormatError-TooManyNodes = una partida puede tener { $most } nodos como mucho
FormatError-Malformed = esto no es { $form } válido
FormatError-CutShort = la partida que empieza aquí está cortada
FormatError-BadValue = { $name } no puede ser { $text }
FormatError-UnknownJson = este JSON no es una observación ni un episodio de Kaggle, ni un archivo de enfrentamiento
FormatError-NotOneMove = el siguiente tablero no resulta de una sola jugada
FormatError-NoPsqSize = falta el tamaño, como en 'Piskvorky 20x20'
FormatError-NotAPsqMove = { $text } no es una jugada como 8,8,0, pero siguen más jugadas
FormatError-OffBoard = { $text } queda fuera del tablero de { $game }
FormatError-OddOffsets = las distancias al centro van por pares, y la última está sola
FormatError-PairsInTwoWays = estos números pueden ser filas y columnas desde 0, es decir { $from_zero }, o x e y de Piskvork desde 1, es decir { $from_one }: escribe la que quieras
FormatError-BoardInTwoWays = este tablero puede ser de { $one } o de { $other }: elige el juego
FormatError-BoardOfOtherGame = el tablero es de { $found }, no de { $game }
FormatError-OtherSize =
    el tablero tiene { $columns } { $columns ->
        [one] columna
       *[other] columnas
    } y { $rows } { $rows ->
        [one] fila
       *[other] filas
    }, a diferencia del de { $game }
FormatError-UnknownSize =
    ningún juego habitual tiene { $columns } { $columns ->
        [one] columna
       *[other] columnas
    } y { $rows } { $rows ->
        [one] fila
       *[other] filas
    }: elige el juego
FormatError-RaggedRow =
    { $found ->
        [one] esta fila tiene { $found } casilla, pero las demás tienen { $columns }
       *[other] esta fila tiene { $found } casillas, pero las demás tienen { $columns }
    }
FormatError-UnknownMark = { $text } no es una ficha ni una casilla vacía
FormatError-MixedMarks = los signos { $text } no son uno para vacío y uno para cada bando, como en . x o
FormatError-Uneven =
    { $x ->
        [one] x tiene { $x } ficha y o tiene { $o }, así que no indican a quién le toca
       *[other] x tiene { $x } fichas y o tiene { $o }, así que no indican a quién le toca
    }
FormatError-NoStatus = un tablero de { $game } necesita debajo una línea como 'x to move: phase 2, 1 placement left'
FormatError-Fits = ¿es una partida de { $game }?

## What a person should know about how a text was read.

Remark-Foul = la jugada { $number }, { $cell }, está prohibida a las negras
Remark-LastMoveTaken = leída hasta la jugada { $number }, { $cell }, que ya estaba ocupada
Remark-AfterTheEnd = leído hasta la jugada { $number }, que viene después del final de la partida
Remark-Caro = esta es una partida de Caro, cuyas reglas inarow no tiene: el resultado es el del archivo
Remark-CaroFive = leído hasta la jugada { $number }, un cinco que en Caro no gana
Remark-MainLineOnly = el registro tiene { $moves } jugadas, y esta es su línea principal
Remark-LaterSetUp = leída hasta la jugada { $number }, antes de la cual se ponen o quitan fichas
Remark-VariationsCut = variantes cortadas donde se salen de las reglas: { $count }
Remark-ReadAs = el texto no indica las reglas, y se ha leído como { $game }
Remark-ColumnsFromZero = el texto cuenta las columnas desde 0; se muestran desde 1
Remark-FirstOfSeveral = esta es la primera de varias partidas
Remark-LinesJoined = las { $lines } líneas se han leído como una partida, pero podrían ser una cada una: para eso, elige una por su número

## An action at the wrong time, or against the opening rule.

Objection-GameOver = la partida ha terminado
Objection-OutOfTurn = le toca al otro jugador
Objection-OtherPly = eso responde a otra posición
Objection-NoOpeningRules = una regla de apertura necesita cinco en raya, en un tablero vacío de al menos 11×11 con centro
Objection-OffCentre = esta piedra debe ir en el centro
Objection-OutsideZone = esta piedra debe ir en el cuadro central de { $size }×{ $size }
Objection-InsideZone = esta piedra debe ir fuera del cuadro central de { $size }×{ $size }
Objection-SymmetricalOffer = { $offer } es la misma jugada que { $earlier }, que ya se ha ofrecido
Objection-MustPlay = toca hacer una jugada
Objection-MustChoose = toca elegir color
Objection-MustDeclare = toca decir un número de quintas jugadas, de 1 a { $most }
Objection-MustOffer = toca ofrecer una quinta jugada
Objection-MustKeep = hay que quedarse con una de las jugadas ofrecidas

## The rule that a move breaks.

IllegalMove-GameWon = la partida ha terminado: ha ganado { $winner }
IllegalMove-GameDrawn = la partida ha terminado: empate
IllegalMove-NeedlessPass = solo se puede pasar cuando no hay dónde colocar
IllegalMove-ColumnFull = la columna { $column } está llena
IllegalMove-Taken = { $cell } está ocupada
IllegalMove-OutOfPhase = { $cell } es de la fase { $phase }, y esta es la fase { $now }
IllegalMove-Isolated = { $cell } no toca ninguna ficha
IllegalMove-Overline = { $cell } está prohibida para las negras: forma una línea de seis o más
IllegalMove-DoubleFour = { $cell } está prohibida para las negras: forma un doble cuatro
IllegalMove-DoubleThree = { $cell } está prohibida para las negras: forma un doble tres
IllegalMove-OtherGame = { $chosen } no es una jugada de { $game }

## Why a name or a size is no game.

GameError-Unknown = juego desconocido { $text }: usa { $names }, drop:COLUMNASxFILAS:K o free:COLUMNASxFILAS:K
GameError-Columns = un tablero { $family } tiene de { $least } a { $most } columnas, no { $found }
GameError-Rows = un tablero { $family } tiene de { $least } a { $most } filas, no { $found }
GameError-RowsForWidth = un tablero { $family } de { $columns } columnas tiene como mucho { $most } filas, no { $found }
GameError-LineLength = en un tablero de { $columns }x{ $rows } la línea mide de 2 a { $most }, no { $found }
GameError-FixedLineLength = esta regla exige una línea de { $needed }, no de { $found }

## Why some stones are no position.

PositionError-CellCount = { $game } tiene { $cells } casillas, no { $found }
PositionError-Phase = la fase es 0, 1 o 2, no { $found }
PositionError-PlacementsLeft = las fichas por colocar son 1 o 2, no { $found }
PositionError-FloatingDisc = la ficha de la fila { $row } de la columna { $column } no tiene nada debajo
PositionError-TwoLines = los dos bandos tienen línea: x en { $x } y o en { $o }

## Why a word is no move.

MoveError-ColumnZero = no hay columna 0: las columnas se cuentan desde 1
MoveError-NoSuchColumn = no hay columna { $column }: la última es la { $last }
MoveError-NotAColumn = { $text } no es una columna del 1 al { $last }
MoveError-LandsElsewhere = la ficha cae en { $landing }, no en { $text }: cuando las fichas caen, la fila 1 es la de abajo
MoveError-RowZero = { $text } no existe: las filas se cuentan desde 1
MoveError-OffBoard = { $text } queda fuera del tablero, que va de a1 a { $last }
MoveError-NotACell = { $text } no es una casilla entre a1 y { $last }
MoveError-PairOffBoard = ({ $row }, { $column }) queda fuera del tablero: las filas van de 0 a { $last_row } y las columnas de 0 a { $last_column }

## Why a text is no position string, move list or link.

NotationError-TooLong = una posición puede ocupar { $most } bytes como mucho
NotationError-LinkForOtherGame = el enlace es de { $linked }, no de { $game }
NotationError-LinkWithoutPosition = al enlace { $text } le falta pos=
NotationError-BeforeMoves = antes de 'moves' solo puede ir startpos o una cadena de posición
NotationError-Misnumbered = { $text } está donde debería ir el número { $expected }
NotationError-RowCount =
    { $found ->
        [one] el tablero tiene { $found } fila, pero { $game } tiene { $rows }
       *[other] el tablero tiene { $found } filas, pero { $game } tiene { $rows }
    }
NotationError-PerhapsTrinity = el tablero tiene 9 filas, pero { $game } tiene { $rows }; ¿es una partida de trinity?
NotationError-BadSide = el bando que juega es x u o, no { $text }
NotationError-NoSide = tras el tablero debe ir el bando que juega, x u o
NotationError-BadPhase = la fase debe ser un número, no { $text }
NotationError-NoPhase = tras el bando que juega debe ir la fase, como en 'x 2 1'
NotationError-BadPlacements = las fichas por colocar deben ser un número, no { $text }
NotationError-NoPlacements = tras la fase deben ir las fichas por colocar, como en 'x 2 1'
NotationError-AfterPosition = { $text } sigue a la posición: pon 'moves' antes de una lista de jugadas
NotationError-BadSymbol = { $text } no es x, o ni un número de casillas vacías
NotationError-LongRow =
    { $columns ->
        [one] tiene más de { $columns } casilla
       *[other] tiene más de { $columns } casillas
    }
NotationError-ShortRow =
    { $found ->
        [one] tiene { $found } casilla, no { $columns }
       *[other] tiene { $found } casillas, no { $columns }
    }

## Why a text is no board file.

BoardFileError-TooLarge = un archivo de tablero puede ocupar { $kib } KiB como mucho
BoardFileError-Empty = el archivo está vacío: debe empezar por 'filas columnas K'
BoardFileError-BadSize =
    { $found ->
        [one] se esperaba 'filas columnas K', pero hay { $found } número
       *[other] se esperaba 'filas columnas K', pero hay { $found } números
    }
BoardFileError-NoTurn = el archivo acaba aquí, antes de 'fase jugador'
BoardFileError-BadTurn =
    { $found ->
        [one] se esperaba 'fase jugador fichas-por-colocar jugadas', pero hay { $found } número
       *[other] se esperaba 'fase jugador fichas-por-colocar jugadas', pero hay { $found } números
    }
BoardFileError-BadPlayer = el jugador es 1 o 2, no { $found }
BoardFileError-NotANumber = { $text } no es un número entero
BoardFileError-NotACell = { $text } no es un número entero: una casilla es 0 si está vacía, 1 para x y 2 para o
BoardFileError-RowLength =
    { $columns ->
        [one] una fila necesita { $columns } casilla, pero esta tiene { $found }
       *[other] una fila necesita { $columns } casillas, pero esta tiene { $found }
    }
BoardFileError-Unspaced = una fila necesita { $columns } casillas, pero esta tiene 1: sepáralas con espacios
BoardFileError-TooManyRows =
    { $rows ->
        [one] el tablero tiene más de { $rows } fila
       *[other] el tablero tiene más de { $rows } filas
    }
BoardFileError-BadCell = la casilla { $number } es { $found }, pero debe ser 0, 1 o 2
BoardFileError-TooFewRows = el archivo acaba tras { $found } de las { $rows } filas del tablero; la línea { $turn } se lee como 'fase jugador'
