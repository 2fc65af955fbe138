## Why a text names no evaluation.

EvaluationError-Unknown = ukjent evaluering { $text }: bruk centre (0), windows (1) eller runs (2)

## Why weights cannot be used.

WeightsError-NotWeights = dette er ikke en fil med vekter for fem på rad
WeightsError-Version = disse vektene er av versjon { $found }, men bare versjon { $wanted } kan leses
WeightsError-Damaged = disse vektene er skadet eller ufullstendige
WeightsError-InUse = vekter kan bare lastes inn én gang, og før det første søket i fem på rad

## Why a text names no player.

PlayerError-Unknown = ukjent spiller { $text }: de innebygde er { $names }
PlayerError-NoOptions = denne spilleren har ingen valg
PlayerError-UnknownOption = valgene er { $known }
PlayerError-Repeated = { $option } er oppgitt to ganger
PlayerError-OutOfRange = ventet et heltall fra 1 til { $most }
PlayerError-NotANumber = ventet et tall fra 0 til { $most }, som 1.4
PlayerError-NotASwitch = ventet on eller off
PlayerError-CommandLineOnly = { $text } kan bare spille fra kommandolinjen

## Why there is no tree to show.

TreeError-TooLarge = treet har mer enn { $most } noder: søk grunnere eller med færre utspillinger
TreeError-Unfinished = en grense ble nådd før søket var ferdig
TreeError-NotShown = bare minimax, alphabeta og mcts kan vise søket sitt

## A verdict in words.

VerdictPhrase-Draw = uavgjort
VerdictPhrase-Wins = { $side } vinner
VerdictPhrase-InMoves = { $side } vinner på { $count } trekk
VerdictPhrase-WithinMoves = { $side } vinner innen { $count } trekk
VerdictPhrase-InPlies = { $side } vinner på { $count } halvtrekk
VerdictPhrase-WithinPlies = { $side } vinner innen { $count } halvtrekk
