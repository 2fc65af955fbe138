## Why a text names no evaluation.

EvaluationError-Unknown = evaluación desconocida { $text }: usa centre (0), windows (1) o runs (2)

## Why weights cannot be used.

WeightsError-NotWeights = esto no es un archivo de pesos para cinco en raya
WeightsError-Version = estos pesos son de la versión { $found }, pero solo se puede leer la versión { $wanted }
WeightsError-Damaged = estos pesos están dañados o incompletos
WeightsError-InUse = los pesos solo se pueden cargar una vez, y antes de la primera búsqueda de cinco en raya

## Why a text names no player.

PlayerError-Unknown = jugador desconocido { $text }: los integrados son { $names }
PlayerError-NoOptions = este jugador no admite opciones
PlayerError-UnknownOption = sus opciones son { $known }
PlayerError-Repeated = { $option } aparece dos veces
PlayerError-OutOfRange = se esperaba un número entero de 1 a { $most }
PlayerError-NotANumber = se esperaba un número de 0 a { $most }, como 1.4
PlayerError-NotASwitch = se esperaba on u off
PlayerError-CommandLineOnly = { $text } solo puede jugar desde la línea de órdenes

## Why there is no tree to show.

TreeError-TooLarge = el árbol tiene más de { $most } nodos: busca con menos profundidad o con menos simulaciones
TreeError-Unfinished = se agotó un límite antes de que terminara la búsqueda
TreeError-NotShown = solo minimax, alphabeta y mcts pueden mostrar su búsqueda

## A verdict in words.

VerdictPhrase-Draw = empate
VerdictPhrase-Wins = gana { $side }
VerdictPhrase-InMoves =
    { $count ->
        [one] { $side } gana en { $count } jugada
       *[other] { $side } gana en { $count } jugadas
    }
VerdictPhrase-WithinMoves =
    { $count ->
        [one] { $side } gana en { $count } jugada como mucho
       *[other] { $side } gana en { $count } jugadas como mucho
    }
VerdictPhrase-InPlies =
    { $count ->
        [one] { $side } gana en { $count } movimiento
       *[other] { $side } gana en { $count } movimientos
    }
VerdictPhrase-WithinPlies =
    { $count ->
        [one] { $side } gana en { $count } movimiento como mucho
       *[other] { $side } gana en { $count } movimientos como mucho
    }
