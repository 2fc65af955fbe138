## Why a text names no evaluation.

EvaluationError-Unknown = unknown evaluation { $text }: use centre (0), windows (1) or runs (2)

## Why weights cannot be used.

WeightsError-NotWeights = this is not a file of weights for five in a row
WeightsError-Version = these weights are of version { $found }, but only version { $wanted } can be read
WeightsError-Damaged = these weights are damaged or cut short
WeightsError-InUse = weights can be loaded only once, and before the first search of five in a row

## Why a text names no player.

PlayerError-Unknown = unknown player { $text }: the built-in ones are { $names }
PlayerError-NoOptions = this player takes no options
PlayerError-UnknownOption = its options are { $known }
PlayerError-Repeated = { $option } is given twice
PlayerError-OutOfRange = expected a whole number from 1 to { $most }
PlayerError-NotANumber = expected a number from 0 to { $most }, such as 1.4
PlayerError-NotASwitch = expected on or off
PlayerError-CommandLineOnly = { $text } can only play from the command line

## Why there is no tree to show.

TreeError-TooLarge = the tree has more than { $most } nodes: search less deeply, or with fewer playouts
TreeError-Unfinished = a limit ran out before the search had ended
TreeError-NotShown = only minimax, alphabeta and mcts can show their search

## A verdict in words.

VerdictPhrase-Draw = draw
VerdictPhrase-Wins = { $side } wins
VerdictPhrase-InMoves =
    { $count ->
        [one] { $side } wins in { $count } move
       *[other] { $side } wins in { $count } moves
    }
VerdictPhrase-WithinMoves =
    { $count ->
        [one] { $side } wins within { $count } move
       *[other] { $side } wins within { $count } moves
    }
VerdictPhrase-InPlies =
    { $count ->
        [one] { $side } wins in { $count } ply
       *[other] { $side } wins in { $count } plies
    }
VerdictPhrase-WithinPlies =
    { $count ->
        [one] { $side } wins within { $count } ply
       *[other] { $side } wins within { $count } plies
    }
