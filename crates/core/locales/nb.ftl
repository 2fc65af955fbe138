## Where in an input a fault is. Each counts from 1.

Place-Line = linje { $number }
Place-Byte = byte { $offset }
Place-Row = rad { $number }
Place-Move = trekk { $number }
Place-Player = spiller { $name }

## Why a text is not a game.

FormatError-NoGame = det er ikke noe parti i teksten
FormatError-NotText = dette er ikke tekst, og heller ikke et partiformat som inarow leser
FormatError-OtherFile = dette er en { $kind }-fil, ikke et parti
FormatError-Archive = dette er et { $kind }-arkiv: pakk det ut, og åpne filene i det
FormatError-ArenaLog = dette er en logg fra Board Game Arena, som inarow ikke leser: skriv kolonnene som en liste, for eksempel 4453
FormatError-LinkWithoutMoves = dette er en lenke, og den inneholder ingen trekk: last ned partiet fra nettstedet, og åpne filen
FormatError-NewerLibrary = dette RenLib-biblioteket har versjon { $version }, som er nyere enn inarow leser
FormatError-EarlierKept = det som kommer før, er beholdt
FormatError-NodeTooLarge = en node i SGF kan være høyst { $kib } KiB
FormatError-NoSuchGame = det finnes ikke noe parti { $number }: de går fra 1 til { $found }
FormatError-Unfinished = parti { $number } i kampen er ikke spilt ferdig
FormatError-TooLarge = et parti i dette formatet kan være på høyst { $kib } KiB
FormatError-TooDeep = teksten har mer enn { $most } nivåer
FormatError-TooManyNodes = et parti kan ha høyst { $most } noder
FormatError-Malformed = dette er ikke gyldig { $form }
FormatError-CutShort = partiet som begynner her, er kuttet av
FormatError-BadValue = { $name } kan ikke være { $text }
FormatError-UnknownJson = denne JSON-teksten er verken en Kaggle-observasjon, en Kaggle-episode eller en kampfil
FormatError-NotOneMove = neste brett følger ikke av ett trekk
FormatError-NoPsqSize = størrelsen mangler, som i 'Piskvorky 20x20'
FormatError-NotAPsqMove = { $text } er ikke et trekk som 8,8,0, men det følger flere trekk
FormatError-OffBoard = { $text } er utenfor brettet i { $game }
FormatError-OddOffsets = avstander fra midten kommer i par, og den siste står alene
FormatError-PairsInTwoWays = disse tallene kan være rader og kolonner fra 0, altså { $from_zero }, eller Piskvorks x og y fra 1, altså { $from_one }: skriv den du mener
FormatError-BoardInTwoWays = dette brettet kan høre til { $one } eller { $other }: velg spillet
FormatError-BoardOfOtherGame = brettet hører til { $found }, ikke { $game }
FormatError-OtherSize =
    brettet har { $columns } { $columns ->
        [one] kolonne
       *[other] kolonner
    } og { $rows } { $rows ->
        [one] rad
       *[other] rader
    }, ulikt brettet i { $game }
FormatError-UnknownSize =
    ingen vanlige spill har { $columns } { $columns ->
        [one] kolonne
       *[other] kolonner
    } og { $rows } { $rows ->
        [one] rad
       *[other] rader
    }: velg spillet
FormatError-RaggedRow =
    { $found ->
        [one] denne raden har { $found } rute, men de andre har { $columns }
       *[other] denne raden har { $found } ruter, men de andre har { $columns }
    }
FormatError-UnknownMark = { $text } er verken en brikke eller en tom rute
FormatError-MixedMarks = tegnene { $text } er ikke ett for tomt og ett for hver side, som i . x o
FormatError-Uneven =
    { $x ->
        [one] x har { $x } brikke og o har { $o }, så de viser ikke hvem som er i trekket
       *[other] x har { $x } brikker og o har { $o }, så de viser ikke hvem som er i trekket
    }
FormatError-NoStatus = et brett i { $game } trenger en linje under seg som 'x to move: phase 2, 1 placement left'
FormatError-Fits = skal spillet være { $game }?

## What a person should know about how a text was read.

Remark-Foul = trekk { $number }, { $cell }, er forbudt for svart
Remark-LastMoveTaken = lest fram til trekk { $number }, { $cell }, som alt var opptatt
Remark-AfterTheEnd = lest fram til trekk { $number }, som kommer etter at partiet er slutt
Remark-Caro = dette er et parti Caro, som inarow ikke har reglene til: resultatet er filens
Remark-CaroFive = lest fram til trekk { $number }, en femmer som ikke vinner i Caro
Remark-MainLineOnly = filen har { $moves } trekk, og dette er hovedvarianten
Remark-LaterSetUp = lest fram til trekk { $number }, der brikker legges til eller fjernes
Remark-VariationsCut = varianter som er kuttet der de bryter reglene: { $count }
Remark-ReadAs = teksten nevner ingen regler, og er lest som { $game }
Remark-ColumnsFromZero = teksten teller kolonner fra 0; de vises fra 1
Remark-FirstOfSeveral = dette er det første av flere partier
Remark-LinesJoined = de { $lines } linjene er lest som ett parti, men kan være ett parti hver: velg i så fall ett etter nummer

## An action at the wrong time, or against the opening rule.

Objection-GameOver = partiet er slutt
Objection-OutOfTurn = det er den andre spillerens tur
Objection-OtherPly = det svarer på en annen stilling
Objection-NoOpeningRules = en åpningsregel krever fem på rad, på et tomt brett på minst 11×11 med et midtpunkt
Objection-OffCentre = denne steinen må stå i midten
Objection-OutsideZone = denne steinen må stå i de midterste { $size }×{ $size }
Objection-InsideZone = denne steinen må stå utenfor de midterste { $size }×{ $size }
Objection-SymmetricalOffer = { $offer } er samme trekk som { $earlier }, som allerede er tilbudt
Objection-MustPlay = det skal gjøres et trekk
Objection-MustChoose = det skal velges farge
Objection-MustDeclare = det skal oppgis et antall femtetrekk, fra 1 til { $most }
Objection-MustOffer = det skal tilbys et femtetrekk
Objection-MustKeep = ett av de tilbudte trekkene må beholdes

## The rule that a move breaks.

IllegalMove-GameWon = partiet er slutt: { $winner } vant
IllegalMove-GameDrawn = partiet er slutt: uavgjort
IllegalMove-NeedlessPass = man kan bare passe når ingenting kan legges
IllegalMove-ColumnFull = kolonne { $column } er full
IllegalMove-Taken = { $cell } er opptatt
IllegalMove-OutOfPhase = { $cell } hører til fase { $phase }, og nå er det fase { $now }
IllegalMove-Isolated = { $cell } grenser ikke til noen brikke
IllegalMove-Overline = { $cell } er forbudt for svart: det gir seks eller flere på rad
IllegalMove-DoubleFour = { $cell } er forbudt for svart: det gir to firere
IllegalMove-DoubleThree = { $cell } er forbudt for svart: det gir to åpne treere
IllegalMove-OtherGame = { $chosen } er ikke et trekk i { $game }

## Why a name or a size is no game.

GameError-Unknown = ukjent spill { $text }: bruk { $names }, drop:KOLONNERxRADER:K eller free:KOLONNERxRADER:K
GameError-Columns = et { $family }-brett har { $least } til { $most } kolonner, ikke { $found }
GameError-Rows = et { $family }-brett har { $least } til { $most } rader, ikke { $found }
GameError-RowsForWidth = et { $family }-brett med { $columns } kolonner har høyst { $most } rader, ikke { $found }
GameError-LineLength = på et brett på { $columns }x{ $rows } er linjelengden 2 til { $most }, ikke { $found }
GameError-FixedLineLength = denne regelen krever linjelengde { $needed }, ikke { $found }

## Why some stones are no position.

PositionError-CellCount = { $game } har { $cells } ruter, ikke { $found }
PositionError-Phase = fasen er 0, 1 eller 2, ikke { $found }
PositionError-PlacementsLeft = antall brikker som gjenstår, er 1 eller 2, ikke { $found }
PositionError-FloatingDisc = brikken i rad { $row } i kolonne { $column } har ingenting under seg
PositionError-TwoLines = begge sider har en linje: x på { $x } og o på { $o }

## Why a word is no move.

MoveError-ColumnZero = det finnes ingen kolonne 0: kolonnene telles fra 1
MoveError-NoSuchColumn = det finnes ingen kolonne { $column }: den siste er { $last }
MoveError-NotAColumn = { $text } er ikke en kolonne fra 1 til { $last }
MoveError-LandsElsewhere = brikken lander på { $landing }, ikke { $text }: når brikkene faller, er rad 1 nederst
MoveError-RowZero = { $text } finnes ikke: radene telles fra 1
MoveError-OffBoard = { $text } er utenfor brettet, som går fra a1 til { $last }
MoveError-NotACell = { $text } er ikke en rute fra a1 til { $last }
MoveError-PairOffBoard = ({ $row }, { $column }) er utenfor brettet: radene går fra 0 til { $last_row } og kolonnene fra 0 til { $last_column }

## Why a text is no position string, move list or link.

NotationError-TooLong = en stilling kan være på høyst { $most } byte
NotationError-LinkForOtherGame = lenken gjelder { $linked }, ikke { $game }
NotationError-LinkWithoutPosition = lenken { $text } mangler pos=
NotationError-BeforeMoves = bare startpos eller en stillingsstreng kan stå foran 'moves'
NotationError-Misnumbered = { $text } står der nummer { $expected } skulle stått
NotationError-RowCount =
    { $found ->
        [one] brettet har { $found } rad, men { $game } har { $rows }
       *[other] brettet har { $found } rader, men { $game } har { $rows }
    }
NotationError-PerhapsTrinity = brettet har 9 rader, men { $game } har { $rows }; skal spillet være trinity?
NotationError-BadSide = siden som er i trekket, er x eller o, ikke { $text }
NotationError-NoSide = etter brettet må det stå hvem som er i trekket, x eller o
NotationError-BadPhase = fasen må være et tall, ikke { $text }
NotationError-NoPhase = fasen må stå etter siden som er i trekket, som i 'x 2 1'
NotationError-BadPlacements = brikkene som gjenstår, må være et tall, ikke { $text }
NotationError-NoPlacements = brikkene som gjenstår, må stå etter fasen, som i 'x 2 1'
NotationError-AfterPosition = { $text } står etter stillingen: skriv 'moves' foran en trekkliste
NotationError-BadSymbol = { $text } er ikke x, o eller et antall tomme ruter
NotationError-LongRow =
    { $columns ->
        [one] den har mer enn { $columns } rute
       *[other] den har mer enn { $columns } ruter
    }
NotationError-ShortRow =
    { $found ->
        [one] den har { $found } rute, ikke { $columns }
       *[other] den har { $found } ruter, ikke { $columns }
    }

## Why a text is no board file.

BoardFileError-TooLarge = en brettfil kan være på høyst { $kib } KiB
BoardFileError-Empty = filen er tom: den må begynne med 'rader kolonner K'
BoardFileError-BadSize = ventet 'rader kolonner K', men fant { $found } tall
BoardFileError-NoTurn = filen slutter her, før 'fase spiller'
BoardFileError-BadTurn = ventet 'fase spiller brikker-igjen trekk', men fant { $found } tall
BoardFileError-BadPlayer = spilleren er 1 eller 2, ikke { $found }
BoardFileError-NotANumber = { $text } er ikke et heltall
BoardFileError-NotACell = { $text } er ikke et heltall: en rute er 0 om den er tom, 1 for x og 2 for o
BoardFileError-RowLength =
    { $columns ->
        [one] en rad trenger { $columns } rute, men denne har { $found }
       *[other] en rad trenger { $columns } ruter, men denne har { $found }
    }
BoardFileError-Unspaced = en rad trenger { $columns } ruter, men denne har 1: sett mellomrom mellom dem
BoardFileError-TooManyRows =
    { $rows ->
        [one] brettet har mer enn { $rows } rad
       *[other] brettet har mer enn { $rows } rader
    }
BoardFileError-BadCell = rute { $number } er { $found }, men må være 0, 1 eller 2
BoardFileError-TooFewRows = filen slutter etter { $found } av brettets { $rows } rader; linje { $turn } leses som 'fase spiller'
