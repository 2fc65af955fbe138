## What the controller itself refuses.

Refusal-NewerVersion = se guardó en el formato { $version }, con un inarow más reciente
Refusal-DetachedLine = la línea anterior no tiene jugada { $after }
Refusal-UnknownRule = esa regla de apertura no existe
Refusal-RuleWithPosition = una partida con regla de apertura empieza con el tablero vacío
Refusal-NoMessage = el enlace está dañado
Refusal-OtherGame = el enlace no continúa tu copia, que se queda como estaba
Refusal-DamagedGame = la partida guardada está dañada en la línea { $line }, columna { $column }
