## Counts

moves = { $n } trekk
score = Stilling
score-draws =
    { $n ->
        [one] { $n } uavgjort
       *[other] { $n } uavgjorte
    }

## The list of moves

history = Trekk
history-empty = Ingen trekk ennå.
history-move = Trekk { $number }: { $side }, { $move }
history-variation = { $move } (variant)
history-first = Gå til starten
history-back = Ett trekk tilbake
history-forward = Ett trekk fram
history-last = Gå til slutten
history-promote = Gjør til hovedlinje
history-delete = Slett variant
history-restore = Hent varianten tilbake

## The list of saved games

saved = Lagrede partier
saved-empty = Hvert parti lagres her mens du spiller.
saved-carryOn = Tilbake til det uferdige partiet
saved-unfinished = Uferdig
saved-won = { $side } vant
saved-drawn = Uavgjort
saved-review = Gå gjennom
saved-export = Eksporter
saved-delete = Slett
saved-restore = Slettet. Hent det tilbake
saved-older = Vis eldre ({ $n })
saved-newer = Vis nyere

## Backups

backup-save = Sikkerhetskopier alle
backup-restore = Gjenopprett…
backup-restored =
    { $n ->
        [one] { $n } parti gjenopprettet.
       *[other] { $n } partier gjenopprettet.
    }
backup-foreign = Det er ikke en sikkerhetskopi av lagrede partier. Bruk Åpne for et enkelt parti.
backup-newer = Sikkerhetskopien er laget av en nyere inarow, så ingenting ble gjenopprettet.
backup-damaged = Sikkerhetskopien er skadet eller ufullstendig, så ingenting ble gjenopprettet.
backup-damagedGame = Parti { $number } i sikkerhetskopien er skadet, så ingenting ble gjenopprettet.
