## Where in an input a fault is. Each counts from 1.

Place-Line = line { $number }
Place-Byte = byte { $offset }
Place-Row = row { $number }
Place-Move = move { $number }
Place-Player = player { $name }

## Why a text is not a game.

FormatError-NoGame = there is no game in the text
FormatError-NotText = this is not text, nor any form of game that inarow reads
FormatError-OtherFile = this is a { $kind } file, and no record of a game
FormatError-Archive = this is a { $kind } archive: unpack it, and open the files that are in it
FormatError-ArenaLog = this is a log from Board Game Arena, which inarow does not read: write its columns as a list, such as 4453
FormatError-LinkWithoutMoves = this is a link, and it holds no moves: download the record from that site, and open the file
FormatError-NewerLibrary = this RenLib library is of version { $version }, which is newer than inarow reads
FormatError-EarlierKept = what comes before that is kept
FormatError-NodeTooLarge = a node of SGF may be at most { $kib } KiB
FormatError-NoSuchGame = there is no game { $number }: they run from 1 to { $found }
FormatError-Unfinished = game { $number } of the match has not been played to its end
FormatError-TooLarge = a game in this form may be at most { $kib } KiB
FormatError-TooDeep = the text is nested more than { $most } deep
FormatError-TooManyNodes = a game may have at most { $most } nodes
FormatError-Malformed = this is not valid { $form }
FormatError-CutShort = the game that begins here is cut short
FormatError-BadValue = { $name } cannot be { $text }
FormatError-UnknownJson = this JSON is not a Kaggle observation, a Kaggle replay or a match file
FormatError-NotOneMove = the next board does not follow by one move
FormatError-NoPsqSize = expected a size, as in 'Piskvorky 20x20'
FormatError-NotAPsqMove = { $text } is not a move such as 8,8,0, but more moves follow
FormatError-OffBoard = { $text } is off the board of { $game }
FormatError-OddOffsets = offsets from the centre come in pairs, and the last has no partner
FormatError-PairsInTwoWays = these numbers could be rows and columns from 0, which is { $from_zero }, or Piskvork's x and y from 1, which is { $from_one }: write the one that you mean
FormatError-BoardInTwoWays = this board could be one of { $one } or of { $other }: choose the game
FormatError-BoardOfOtherGame = the board is one of { $found }, not { $game }
FormatError-OtherSize =
    the board has { $columns } { $columns ->
        [one] column
       *[other] columns
    } and { $rows } { $rows ->
        [one] row
       *[other] rows
    }, unlike that of { $game }
FormatError-UnknownSize =
    no usual game has { $columns } { $columns ->
        [one] column
       *[other] columns
    } and { $rows } { $rows ->
        [one] row
       *[other] rows
    }: choose the game
FormatError-RaggedRow =
    { $found ->
        [one] this row has { $found } cell, but the others have { $columns }
       *[other] this row has { $found } cells, but the others have { $columns }
    }
FormatError-UnknownMark = { $text } is not a stone or an empty cell
FormatError-MixedMarks = the marks { $text } are not one for empty and one for each side, as in . x o
FormatError-Uneven =
    { $x ->
        [one] x has { $x } stone and o has { $o }, so they do not show who is to move
       *[other] x has { $x } stones and o has { $o }, so they do not show who is to move
    }
FormatError-NoStatus = a board of { $game } needs a line under it such as 'x to move: phase 2, 1 placement left'
FormatError-Fits = is the game meant to be { $game }?

## What a person should know about how a text was read.

Remark-Foul = move { $number }, { $cell }, is forbidden to Black
Remark-LastMoveTaken = read up to move { $number }, { $cell }, which was already taken
Remark-AfterTheEnd = read up to move { $number }, which comes after the end of the game
Remark-Caro = this is a game of Caro, whose rules inarow does not have: the result is the file’s
Remark-CaroFive = read up to move { $number }, a five that does not win in Caro
Remark-MainLineOnly = the record has { $moves } moves, and this is its main line
Remark-LaterSetUp = read up to move { $number }, before which stones are added or removed
Remark-VariationsCut = variations cut short where they leave the rules: { $count }
Remark-ReadAs = the text names no rules, and was read as { $game }
Remark-ColumnsFromZero = the text counts columns from 0; they are shown from 1
Remark-FirstOfSeveral = this is the first of several games
Remark-LinesJoined = the { $lines } lines were read as one game, but could be a game each: pick one by its number for that

## An action at the wrong time, or against the opening rule.

Objection-GameOver = the game is over
Objection-OutOfTurn = it is the other player's turn
Objection-OtherPly = that answers another position
Objection-NoOpeningRules = an opening rule needs five in a row, on an empty board of at least 11×11 that has a centre
Objection-OffCentre = this stone must be on the centre
Objection-OutsideZone = this stone must be in the central { $size }×{ $size }
Objection-InsideZone = this stone must be outside the central { $size }×{ $size }
Objection-SymmetricalOffer = { $offer } is the same move as { $earlier }, which is already offered
Objection-MustPlay = a move is due
Objection-MustChoose = a choice of colour is due
Objection-MustDeclare = a number of fifth moves is due, from 1 to { $most }
Objection-MustOffer = an offer of a fifth move is due
Objection-MustKeep = one of the offered moves must be kept

## The rule that a move breaks.

IllegalMove-GameWon = the game is over: { $winner } won
IllegalMove-GameDrawn = the game is over: draw
IllegalMove-NeedlessPass = a pass is only allowed when nothing can be placed
IllegalMove-ColumnFull = column { $column } is full
IllegalMove-Taken = { $cell } is taken
IllegalMove-OutOfPhase = { $cell } belongs to phase { $phase }, and this is phase { $now }
IllegalMove-Isolated = { $cell } touches no stone
IllegalMove-Overline = { $cell } is forbidden to Black: it makes an overline, six or more in a row
IllegalMove-DoubleFour = { $cell } is forbidden to Black: it makes a double four
IllegalMove-DoubleThree = { $cell } is forbidden to Black: it makes a double three
IllegalMove-OtherGame = { $chosen } is not a move of { $game }

## Why a name or a size is no game.

GameError-Unknown = unknown game { $text }: use { $names }, drop:COLSxROWS:K or free:COLSxROWS:K
GameError-Columns = a { $family } board has { $least } to { $most } columns, not { $found }
GameError-Rows = a { $family } board has { $least } to { $most } rows, not { $found }
GameError-RowsForWidth = a { $family } board of { $columns } columns has at most { $most } rows, not { $found }
GameError-LineLength = the line length on a { $columns }x{ $rows } board is 2 to { $most }, not { $found }
GameError-FixedLineLength = this rule needs a line length of { $needed }, not { $found }

## Why some stones are no position.

PositionError-CellCount = { $game } has { $cells } cells, not { $found }
PositionError-Phase = the phase is 0, 1 or 2, not { $found }
PositionError-PlacementsLeft = the placements left are 1 or 2, not { $found }
PositionError-FloatingDisc = the disc in row { $row } of column { $column } has nothing under it
PositionError-TwoLines = both sides have a line: x at { $x } and o at { $o }

## Why a word is no move.

MoveError-ColumnZero = there is no column 0: columns count from 1
MoveError-NoSuchColumn = there is no column { $column }: the last is { $last }
MoveError-NotAColumn = { $text } is not a column from 1 to { $last }
MoveError-LandsElsewhere = the disc lands on { $landing }, not { $text }: in a drop game, row 1 is at the bottom
MoveError-RowZero = there is no { $text }: rows count from 1
MoveError-OffBoard = { $text } is off the board, which runs from a1 to { $last }
MoveError-NotACell = { $text } is not a cell from a1 to { $last }
MoveError-PairOffBoard = ({ $row }, { $column }) is off the board: rows run from 0 to { $last_row } and columns from 0 to { $last_column }

## Why a text is no position string, move list or link.

NotationError-TooLong = a position may be at most { $most } bytes long
NotationError-LinkForOtherGame = the link is for { $linked }, not { $game }
NotationError-LinkWithoutPosition = the link { $text } has no pos=
NotationError-BeforeMoves = only startpos or a position string may come before 'moves'
NotationError-Misnumbered = { $text } stands where number { $expected } should
NotationError-RowCount =
    { $found ->
        [one] the board has { $found } row, but { $game } has { $rows }
       *[other] the board has { $found } rows, but { $game } has { $rows }
    }
NotationError-PerhapsTrinity = the board has 9 rows, but { $game } has { $rows }; is the game meant to be trinity?
NotationError-BadSide = the side to move is x or o, not { $text }
NotationError-NoSide = the side to move, x or o, must follow the board
NotationError-BadPhase = the phase must be a number, not { $text }
NotationError-NoPhase = the phase must follow the side to move, as in 'x 2 1'
NotationError-BadPlacements = the placements left must be a number, not { $text }
NotationError-NoPlacements = the placements left must follow the side to move, as in 'x 2 1'
NotationError-AfterPosition = { $text } follows the position: put 'moves' before a move list
NotationError-BadSymbol = { $text } is not x, o or a count of empty cells
NotationError-LongRow =
    { $columns ->
        [one] it has more than { $columns } cell
       *[other] it has more than { $columns } cells
    }
NotationError-ShortRow =
    { $found ->
        [one] it has { $found } cell, not { $columns }
       *[other] it has { $found } cells, not { $columns }
    }

## Why a text is no board file.

BoardFileError-TooLarge = a board file may be at most { $kib } KiB
BoardFileError-Empty = the file is empty: it must begin with 'rows columns K'
BoardFileError-BadSize =
    { $found ->
        [one] expected 'rows columns K', but found { $found } number
       *[other] expected 'rows columns K', but found { $found } numbers
    }
BoardFileError-NoTurn = the file ends here, before 'phase player'
BoardFileError-BadTurn =
    { $found ->
        [one] expected 'phase player placements-left plies', but found { $found } number
       *[other] expected 'phase player placements-left plies', but found { $found } numbers
    }
BoardFileError-BadPlayer = the player is 1 or 2, not { $found }
BoardFileError-NotANumber = { $text } is not a whole number
BoardFileError-NotACell = { $text } is not a whole number: a cell is 0 if empty, 1 for x and 2 for o
BoardFileError-RowLength =
    { $columns ->
        [one] a row needs { $columns } cell, but this has { $found }
       *[other] a row needs { $columns } cells, but this has { $found }
    }
BoardFileError-Unspaced = a row needs { $columns } cells, but this has 1: put spaces between them
BoardFileError-TooManyRows =
    { $rows ->
        [one] the board has more than { $rows } row
       *[other] the board has more than { $rows } rows
    }
BoardFileError-BadCell = cell { $number } is { $found }, but must be 0, 1 or 2
BoardFileError-TooFewRows = the file ends after { $found } of the board's { $rows } rows; line { $turn } is read as 'phase player'
