## Numbers, sides and players

decimal = ,
side-x = Rojo
    .stones = Negro
side-o = Amarillo
    .stones = Blanco
you = Tú
player-human = Persona
player-random = Aleatorio
player-easy = Fácil
player-medium = Medio
player-hard = Difícil
player-perfect = Perfecto

## Games and their goals

game = Juego
game-connect4 = Conecta 4
game-trinity = Trinity
game-tictactoe = Tres en raya
game-gomoku = Gomoku
game-gomoku-exact = Gomoku, cinco exactas
game-renju = Renju
game-sized = { $columns }×{ $rows }, { $n } en raya
game-custom = Otro tamaño…
rule-exact = exactas
rule-renju = renju
goal = Consigue { $n } en raya: en horizontal, vertical o diagonal.
goal-trinity = Consigue { $n } en raya. Con el tablero lleno, gana quien tenga más líneas de cuatro.
goal-exact = Consigue exactamente { $n } en raya. Una línea más larga no gana.
goal-renju = Consigue { $n } en raya. Negro no puede hacer doble tres, doble cuatro ni seis.

## The state of play

status-loading = Cargando…
status-yourTurn = Te toca, { $side }
status-turn = Turno de { $side }
status-thinking = { $side } está pensando…
status-mustPass = { $side } no puede colocar
status-paused = Mueve { $side }
status-editing = Prepara una posición
status-win = Gana { $side }
status-youWin = Gana { $side }. ¡Bien jugado!
status-winOnRuns = Gana { $side } por líneas de cuatro
status-noPoint = Empate: las negras no tienen ningún punto permitido
status-draw = Empate: tablero lleno
status-repetition = Empate por repetición
status-length = Empate: partida demasiado larga
status-offline = Sin conexión

## Moves, as they are announced

move-column = columna { $column }
move-pass = pasar
step-played = { $side } ha jugado { $move }.
step-passed = { $side } ha pasado.
jump-start = Al inicio de la partida.
jump-move = En la jugada { $number }. { $played }
note-lookingBack = Mirando atrás: jugada { $ply } de { $plies }.
note-variation = Otra jugada abre una variante.
remark-pass = { $side } no podía colocar y ha pasado.
remark-mystic = Casilla mística: { $side } coloca una ficha más.
remark-bomb =
    { $n ->
        [one] La bomba de { $side } en { $cell } quitó una ficha de su fila o su columna.
       *[other] La bomba de { $side } en { $cell } quitó { $n } fichas de su fila y su columna.
    }
remark-dud = La bomba de { $side } en { $cell } halló vacías su fila y su columna.
remark-sabotage = ¡Sabotaje! La ficha de { $side } en { $cell } pasó a { $other }.
remark-runs = Líneas de cuatro: Rojo { $x }, Amarillo { $o }.

## Notices and faults

notice-paused = La partida está en pausa. Reanúdala para seguir.
notice-otherPlayers = Estos jugadores siguen en una copia, que no puntúa. La partida hasta aquí se conserva.
notice-fellBack = Sin demostración a tiempo: ha jugado como Difícil.
notice-playedGuess = La jugada sugerida era una estimación, sin demostrar.
notice-copied = Enlace copiado.
notice-variationDeleted = La variante se ha borrado. Deshacer la recupera.
notice-seeking = Buscando una buena jugada…
fault-link = No se ha podido abrir el enlace, así que empieza una partida nueva ({ $reason }).
fault-open = No se ha podido abrir ({ $reason }).
fault-large = No se ha podido abrir: ocupa más de { $mib } MiB.
fault-saved = No se ha podido abrir la partida guardada ({ $reason }).
fault-edit = No se puede jugar esta posición: { $reason }.
fault-gameWon = la partida ha terminado: ganó { $side }
fault-game = No se puede jugar a ese juego ({ $reason }).
fault-player = Ese jugador no está disponible ({ $reason }).
fault-part = No se ha podido cargar esa parte de la página.
fault-engine = El jugador del ordenador aún no se ha descargado. Comprueba tu conexión e inténtalo de nuevo. Mientras, pueden jugar dos personas.
fault-search = La búsqueda ha fallado{ $detail }.
fault-request = No se ha entendido la petición{ $detail }.
fault-storage = No se han podido leer tus ajustes guardados y se han restablecido.
fault-store = El almacenamiento del navegador está lleno o desactivado, así que las partidas solo se conservan en esta pestaña. Exporta las que quieras.
fault-copy = No se ha podido copiar el enlace. Está en la barra de direcciones.
fault-language = No se ha podido cargar ese idioma.
lost-server = La página ha perdido el servidor de inarow. La partida continuará cuando vuelva.
lost-silent = El servidor de inarow no responde. La partida continuará cuando lo haga.
lost-busy = El servidor de inarow tiene demasiadas pestañas abiertas. La partida continuará cuando se cierre una.
lost-engine = No se ha podido cargar el motor. Comprueba tu conexión y reconecta.
lost-over = Conexión restablecida.
reconnect = Reconectar
dismiss = Cerrar

## Analysis and hints

verdict-estimate = Estimación: { $score } para { $side }
verdict-chance = Estimación: un { $n } % de opciones para { $side }
verdict-draw = Demostrado: empate con el mejor juego
verdict-proven = Demostrado: { $verdict }
value-estimate = aprox.
value-draw = empate
value-win = gana
value-winIn = gana en
value-loss = pierde
value-lossIn = pierde en
effort = Profundidad { $depth } · { $nodes } nodos · { $speed } nodos/s
effort-solved = { $nodes } nodos · { $speed } nodos/s
advice-hint = Pista: { $move }. { $verdict }.
advice-guess = Pista: { $move }. Es una estimación, sin demostrar.
advice-idea = Con ella, { $idea }.
advice-only = Con cualquier otra, { $other } completa una línea.
advice-solved = { $verdict }. Lo mejor: { $move }.
advice-unsolved = No se ha encontrado una demostración a tiempo.
analysis = Análisis
analysis-line = Mejor línea
analysis-searching = Buscando…
analysis-idle = Los valores aparecen cuando hay que elegir jugada.
analysis-lastSearch = Última búsqueda del ordenador
tool = Herramientas
tool-show = Buscar
tool-best = Las mejores jugadas
tool-threat = La amenaza
tool-levelMove = Una jugada que iguale
tool-levelPair = Dos jugadas que igualen
tool-fours = Una victoria con cuatros
tool-threats = Una victoria con treses y cuatros
tool-lines = Líneas
tool-moves = Solo estas jugadas
tool-threat-found = Supón que { $side } pasa. { $verdict }
tool-level-found = Estas dejan la partida más igualada, con las opciones de { $side }.
tool-noWin = No se encontró una victoria así para { $side }.
line = Una línea para recorrer
line-back = Atrás en la línea
line-forward = Adelante en la línea
line-close = Volver a la partida
note-preview = Una línea posible: jugada { $ply } de { $plies }. La partida no cambia.
sketch-legend = Los anillos marcan las líneas que busca { $side }, y «!» las casillas que las completarían.

## Review

review = Revisión
review-running = Comprobadas { $n } de { $total } posiciones…
review-flawless = Ninguna jugada cambió el resultado.
review-foregone = { $side } tenía la victoria forzada desde el principio y no la dejó escapar.
review-levelStart = Para una partida igualada, elige Inicio equilibrado.
review-none = No se ha encontrado ningún error.
review-unproven =
    { $n ->
        [one] Una posición solo se ha estimado (a trazos).
       *[other] { $n } posiciones solo se han estimado (a trazos).
    }
review-chart = El valor de la partida tras cada jugada
review-show = Mostrar
review-retry = Reintentar desde aquí
review-back = Volver a la partida revisada
review-all =
    { $n ->
        [one] El único error
       *[other] Los { $n } errores
    }
mistake-missedWin = Jugada { $number }, { $move }: { $side } no vio una victoria.
mistake-missedBlock = Jugada { $number }, { $move }: { $side } no bloqueó una amenaza.
mistake-under = Jugada { $number }, { $move }: { $side } jugó debajo de una casilla ganadora.
mistake-winToLoss = Jugada { $number }, { $move }: { $side } pasó de ganar a perder.
mistake-winToDraw = Jugada { $number }, { $move }: { $side } pasó de ganar a empatar.
mistake-drawToLoss = Jugada { $number }, { $move }: { $side } pasó de empatar a perder.
mistake-winToDoubt = Jugada { $number }, { $move }: { $side } tenía una victoria forzada y, según estima el motor, la dejó escapar.
mistake-doubtToLoss = Jugada { $number }, { $move }: según estima el motor, aquí perdió { $side }.
mistake-estimate = Jugada { $number }, { $move }: el motor la considera un error de { $side }, pero no lo ha demostrado.
mistake-sabotage = Jugada { $number }, { $move }: { $side } regaló una ficha, en una casilla de sabotaje.
mistake-ownBomb = Jugada { $number }, { $move }: la bomba de { $side } le costó más fichas que al rival.
mistake-why-missed = Jugando en { $better }, { $idea }.
mistake-why-allowed = Ahora { $idea }. Era mejor jugar en { $better }.
mistake-why-none = Era mejor jugar en { $better }.
idea-line = { $side } puede completar una línea
idea-onTop = { $side } puede completar una línea justo encima
idea-fork = { $side } puede crear dos amenazas a la vez, y { $other } no puede parar ambas
idea-chain = { $side } puede encadenar amenazas hasta crear dos a la vez
idea-laterFork =
    { $n ->
        [one] { $side } puede llegar a dos amenazas a la vez, en { $n } jugada
       *[other] { $side } puede llegar a dos amenazas a la vez, en unas { $n } jugadas
    }
idea-oddRow = { $side } puede conseguir una casilla ganadora en una fila impar, y esperar a que { $other } tenga que jugar debajo
idea-evenRow = { $side } puede conseguir una casilla ganadora en una fila par, y esperar a que { $other } tenga que jugar debajo
idea-window = { $side } puede formar una línea que { $other } no puede bloquear, porque sus huecos quedan fuera de su fase
idea-foul = { $side } puede hacer un cuatro cuyo bloqueo tiene prohibido { $other }

## Practice

practice = Practicar
practice-invite = Problemas, primero de tus partidas
practice-level = Nivel { $n }
practice-count =
    { $n ->
        [one] { $n } resuelto
       *[other] { $n } resueltos
    }
practice-searching = Buscando un problema…
practice-failed = El motor no ha respondido. Vuelve a intentarlo.
practice-solved = ¡Resuelto!
practice-wrong = Esa no es
practice-retry = Reintentar
practice-answer = Mostrar la jugada
practice-shown = Juega en { $move }, marcada en verde.
practice-next = Siguiente
practice-close = Cerrar
puzzle-task = { $side } gana en { $length }
puzzle-plies =
    { $n ->
        [one] { $n } movimiento
       *[other] { $n } movimientos
    }
puzzle-new = Encuentra la victoria más rápida.
puzzle-new-placements = Encuentra la victoria más rápida. Cada ficha, de cualquier bando, es un movimiento.
puzzle-missed = Se te escapó esta victoria en una de tus partidas.
puzzle-suffered = Así te ganaron en una de tus partidas. Ahora te toca encontrarla.
puzzle-right = Correcto. Sigue.
puzzle-solved = Era la victoria más rápida.
puzzle-wrong = Tras esta respuesta, { $side } ya no gana a tiempo.
puzzle-slower = También gana, pero con esta respuesta tarda más.
puzzle-loses = Tras esta respuesta, quien gana es { $other }.
puzzle-none = No se ha encontrado ninguna victoria forzada corta.
puzzle-unjudged = no ha dado tiempo a comprobar esa jugada

## The board and its controls

board = Tablero
board-column = Columna { $column }
board-fromBottom = Desde abajo: { $discs }
board-empty = vacía
board-playable = jugable
board-forbidden = prohibida
board-flip = Fila 1 abajo
board-numbers = Números de jugada
board-confirm = Jugar { $move }
actions = Controles de la partida
action-new = Nueva partida
action-undo = Deshacer
action-redo = Rehacer
action-hint = Pista
action-analyze = Analizar
action-review = Revisar
action-pause = Pausa
action-resume = Reanudar
action-step = Un paso
cancel = Cancelar
section-play = Jugar
section-play-contents = Contra el ordenador o un amigo
section-study = Estudiar
section-study-contents = Partidas guardadas y posiciones
section-practise = Practicar
section-practise-contents = Lecciones y problemas

## Players and starts

players = Jugadores
mode-computer = Ordenador
mode-people = Dos personas
mode-watch = Mirar
players-level = Nivel
players-colour = Tu color (empieza Rojo)
    .stones = Tu color (empieza Negro)
trinity-phase = Fase
trinity-next = luego { $phase }
trinity-left =
    { $n ->
        [one] Queda { $n } ficha
       *[other] Quedan { $n } fichas
    }
trinity-rules = Cómo se juega a Trinity
trinity-showRules = Reglas
trinity-rule-turns = Consigue cinco en raya. Rojo abre con una ficha; después, cada turno son dos.
trinity-rule-cells = Cada ficha debe tocar otra y estar en una diagonal iluminada. La luz avanza con la fase, en cada turno.
trinity-rule-pass = Si puedes colocar, debes hacerlo. Si no, pasas, y el rival hereda las fichas que te quedaban; la fase solo avanza cuando pasa Amarillo. Con el tablero lleno, gana quien tenga más líneas de cuatro.
trinity-picture = Una ficha entre dos diagonales iluminadas. Las tres casillas iluminadas que la tocan están marcadas como jugables.
start = Inicio
start-standard = Inicio estándar
start-level = Inicio equilibrado
start-bias = El inicio estándar favorece a Amarillo, que puede forzar la victoria. En un inicio equilibrado el motor no encuentra una victoria forzada rápida.
    .stones = El tablero vacío favorece mucho a Negro. Un inicio equilibrado es una apertura que el motor considera igualada.
power-mystic = Mística
power-mystic-effect = da una ficha extra
power-bomb = Bomba
power-bomb-effect = vacía su fila y su columna
power-sabotage = Sabotaje
power-sabotage-effect = tu ficha cambia de bando

## Opening and setting up a position

position = Posición
position-copy = Copiar enlace
position-edit = Preparar
position-open = Abrir…
position-search = Ver la búsqueda
position-save = Guardar
position-savePosition = Guardar posición
open-title = Abrir una partida
open-text = Pega jugadas, un tablero, un enlace o una partida
open-number = Qué partida, si hay varias
open-file = O elige un fichero
open-forms = SGF, RenLib, Piskvork, RIF, Kaggle y más. También puedes pegarla o soltarla en cualquier parte de la página.
open-submit = Abrir
edit-brush = Colocar
edit-erase = Borrar
edit-side = Mueve
edit-left = Fichas restantes
edit-clear = Vaciar
edit-finish = Jugar desde aquí
edit-counts = Rojo tiene { $x } y Amarillo { $o }.
    .stones = Negro tiene { $x } y Blanco { $o }.
edit-miscounted = Ninguna partida lleva aquí: Rojo tiene { $x }, Amarillo { $o } y mueve { $side }.
    .stones = Ninguna partida lleva aquí: Negro tiene { $x }, Blanco { $o } y mueve { $side }.
edit-lateLine = Ninguna partida lleva aquí: habría terminado antes, con la línea de { $side }.
edit-stacking = Ninguna partida lleva aquí: jugando por turnos, las fichas no pueden apilarse así.
edit-twoLines = los dos bandos tienen línea, Rojo desde { $x } y Amarillo desde { $o }
    .stones = los dos bandos tienen línea, Negro desde { $x } y Blanco desde { $o }
custom-title = Otro tamaño
custom-kind = Tipo de tablero
custom-drop = Las fichas caen
custom-free = Colocación libre
custom-columns = Columnas
custom-rows = Filas
custom-line = En raya
custom-rule = Regla
custom-rule-free = Cinco o más
custom-rule-exact = Exactamente cinco
custom-submit = Jugar

## About the page

about = Cómo juega el rival
about-search = Cada jugada sale de una búsqueda real, hecha en tu propio dispositivo o por el programa inarow que sirve esta página. Una partida en directo con otra persona se guarda también en su servidor. No se envía nada a ningún otro sitio.
about-levels = Fácil y Medio miran unas pocas jugadas y varían su juego. Difícil busca hasta un segundo y medio: es fuerte, pero no se presenta como invencible.
about-perfect = Perfecto hace jugadas que su resolutor ha demostrado, algunas de antemano. Si no logra demostrar una a tiempo, juega como Difícil y lo avisa.
about-keys = Teclado: llega al tablero o a la lista de jugadas con Tab, muévete con las flechas y elige con Intro. Un dígito suelta una ficha en esa columna. Ctrl+Z deshace, Ctrl+Y rehace y Ctrl+V abre una partida.
language = Idioma
theme = Tema oscuro

## The window

window-suggest = Jugar la sugerencia
window-solve = Resolver
window-stop = Detener
window-restart = Reiniciar (R)
window-previous = Partida anterior
window-quit = Salir (Esc)
window-save = Guardar…
window-savePosition = Guardar posición…
window-saveTitle = Guardar la partida
window-replace = Reemplazar el fichero
window-exists = Se acaba de crear un archivo con ese nombre. Reemplázalo o elige otro nombre.
window-file = Fichero
window-time = Tiempo
window-runs = Líneas de 4
fault-save = No se ha podido guardar el fichero{ $detail }.
fault-file = No se ha podido leer el fichero{ $detail }.
