## Counts

moves =
    { $n ->
        [one] { $n } jugada
       *[other] { $n } jugadas
    }
score = Marcador
score-draws =
    { $n ->
        [one] { $n } empate
       *[other] { $n } empates
    }

## The list of moves

history = Jugadas
history-empty = Aún no hay jugadas.
history-move = Jugada { $number }: { $side }, { $move }
history-variation = { $move } (variante)
history-first = Ir al inicio
history-back = Una jugada atrás
history-forward = Una jugada adelante
history-last = Ir al final
history-promote = Hacer principal
history-delete = Borrar variante
history-restore = Recuperar la variante

## The list of saved games

saved = Partidas guardadas
saved-empty = Cada partida se guarda aquí mientras juegas.
saved-carryOn = Volver a la partida sin terminar
saved-unfinished = Sin terminar
saved-won = Ganó { $side }
saved-drawn = Empate
saved-review = Revisar
saved-export = Exportar
saved-delete = Borrar
saved-restore = Borrada. Recuperarla
saved-older = Ver anteriores ({ $n })
saved-newer = Ver posteriores

## Backups

backup-save = Copia de seguridad
backup-restore = Restaurar…
backup-restored =
    { $n ->
        [one] { $n } partida restaurada.
       *[other] { $n } partidas restauradas.
    }
backup-foreign = Eso no es una copia de seguridad de partidas. Para una sola partida, usa Abrir.
backup-newer = Esa copia de seguridad es de un inarow más reciente, así que no se ha restaurado nada.
backup-damaged = Esa copia de seguridad está dañada o incompleta, así que no se ha restaurado nada.
backup-damagedGame = La partida { $number } de la copia de seguridad está dañada, así que no se ha restaurado nada.
