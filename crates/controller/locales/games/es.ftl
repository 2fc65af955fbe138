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
