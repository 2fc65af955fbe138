## The controls

search-title = La búsqueda
search-algorithm = Método
search-algorithm-minimax = Minimax
search-algorithm-alphabeta = Alfa-beta
search-algorithm-mcts = Montecarlo
search-depth = Profundidad
search-eval = Evaluación
search-eval-windows = Ventanas
search-eval-runs = Rachas
search-eval-centre = Centro
search-ordering = Orden
search-ordering-off = Tal cual
search-ordering-on = Mejor primero
search-nodes = Simulaciones
search-default = Normal
search-copy = Copiar enlace
search-copied = Enlace copiado.
search-close = Cerrar
search-first = Primer paso
search-back = Paso anterior
search-forward = Paso siguiente
search-last = Último paso
search-play = Reproducir
search-pause = Pausa
search-nextCut = Siguiente poda
search-slider = Paso
search-searching = Buscando…
search-failed = La búsqueda no ha respondido. Cambia un ajuste para reintentarlo.
search-refused = No hay árbol que mostrar ({ $reason }).

## The tree

search-totals-plain = { $nodes } nodos.
search-totals-pruned = { $nodes } nodos; jugadas podadas: { $pruned }.
search-key-plain = Los valores son para { $side }: ▲ elige el mayor y ▼ el menor.
search-key-pruned = { $side } (▲) ya se asegura al menos α, y su rival (▼), como mucho β.
search-key-playouts = Cada uno muestra la puntuación de { $side }, en la que un empate vale media victoria, y el número de simulaciones.
search-root = ahora
search-again = repite
search-cutOff = podada
search-more = más
search-playoutNumber = Simulación { $n }
search-win = gana { $n }
search-loss = pierde { $n }
search-start = La posición del tablero
search-after = Tras { $moves }

## Each step in words

search-step-enter-max = Juega { $side }, que busca el valor más alto.
search-step-enter-min = Juega { $side }, que busca el valor más bajo.
search-step-again-max = { $side } vuelve a jugar, así que este nodo también elige el valor más alto.
search-step-again-min = { $side } vuelve a jugar, así que este nodo también elige el valor más bajo.
search-step-window = Empieza con α = { $alpha } y β = { $beta }.
search-step-leaf = La búsqueda no baja más. La evaluación da { $value }.
search-step-over = Aquí acaba la partida, así que el valor es exacto: { $value }.
search-step-leave-max = Sube el valor más alto: { $value }, de la jugada { $move }.
search-step-leave-min = Sube el valor más bajo: { $value }, de la jugada { $move }.
search-step-atLeast = Esta posición vale al menos { $value }: es tan buena para { $root } que su rival la evitará.
search-step-atMost = Esta posición vale como mucho { $value }, y { $root } consigue eso o más por otro camino.
search-step-alphaRises = Arriba, α sube a ese valor.
search-step-betaFalls = Arriba, β baja a ese valor.
search-step-cut =
    { $n ->
        [one] α = { $alpha } ha alcanzado a β = { $beta }. { $other } tiene algo igual o mejor y no vendrá aquí, así que se poda la última jugada.
       *[other] α = { $alpha } ha alcanzado a β = { $beta }. { $other } tiene algo igual o mejor y no vendrá aquí, así que se podan las otras { $n } jugadas.
    }
search-step-done = La búsqueda ha terminado: { $side } juega { $move }, con valor { $value }.
search-step-playouts = De las { $visits } simulaciones desde aquí, { $root } ganó { $wins }, empató { $draws } y perdió { $losses }: un { $score } de los puntos.
search-step-oneWin = { $root } ganó la única simulación desde aquí.
search-step-oneDraw = La única simulación desde aquí acabó en empate.
search-step-oneLoss = { $root } perdió la única simulación desde aquí.
search-step-mostTried = { $side } probó { $move } más veces.
search-step-mostTriedRoot = { $side } juega { $move }, la jugada más probada.
search-step-noneYet = Aún no se ha contado ninguna simulación desde aquí.
search-step-selectRoot = Selección: se detiene en la raíz, que tiene una jugada sin probar.
search-step-select = Selección: cada bando sigue la jugada que mejor combina una buena puntuación con pocas simulaciones.
search-step-untried = Se detiene aquí, donde queda una sin probar.
search-step-ended = Llega al final de una partida.
search-step-deepest = Aquí el árbol no puede crecer más.
search-step-expand = Expansión: se añade al árbol la jugada { $move }, aún sin probar.
search-step-playout = Simulación: los dos bandos juegan al azar hasta el final.
search-step-noPlayout = Simulación: aquí la partida ya ha terminado.
search-step-won = Gana { $winner }.
search-step-drawn = Es un empate.
search-step-backUp-wins = Retropropagación: cada nodo desde aquí hasta la raíz suma una simulación, una victoria de { $root }.
search-step-backUp-draws = Retropropagación: cada nodo desde aquí hasta la raíz suma una simulación, un empate.
search-step-backUp-losses = Retropropagación: cada nodo desde aquí hasta la raíz suma una simulación, una derrota de { $root }.
