## What the controller itself refuses.

Refusal-NewerVersion = se guardó en el formato { $version }, con un inarow más reciente
Refusal-DetachedLine = la línea anterior no tiene jugada { $after }
Refusal-DamagedGame = la partida guardada está dañada en la línea { $line }, columna { $column }
