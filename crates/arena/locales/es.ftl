## The likely slip in a search.

Advice-SidesByDepth = El bando se elige por la profundidad: max y min se alternan en cada nivel. Un bando puede mover dos veces seguidas, así que maximiza siempre que el turno de la posición sea del bando que busca.
Advice-NegatesEveryPly = El bando se elige por la profundidad: el valor cambia de signo en cada nivel. Un bando puede mover dos veces seguidas, así que cambia el signo, e intercambia las cotas, solo cuando cambie el turno.
Advice-AlwaysMaximises = Todos los nodos maximizan. Los del rival deben tomar el valor mínimo.
Advice-FirstPlayerMaximises = Siempre maximiza el primer jugador. Debe hacerlo el bando que busca.
Advice-ScoresForMover = Las hojas se valoran para quien tiene el turno en ellas. Valóralas para el bando que busca.
Advice-ScoresForFirstPlayer = Las hojas se valoran para el primer jugador. Valóralas para el bando que busca.
Advice-ReportsForFirstPlayer = El valor se da para el primer jugador. Dalo para quien tiene el turno.
Advice-OnePlyShort = Se detiene un nivel antes. Con profundidad 1 debe valorar cada posición tras una jugada.
Advice-OnePlyLong = Baja un nivel de más. Con profundidad 1 debe valorar cada posición tras una jugada.
Advice-MissesWinsAtHorizon = Una partida terminada en el límite de profundidad se valora con la heurística. Comprueba antes si hay ganador.
Advice-SwapsWinAndLoss = Las victorias y las derrotas están cambiadas. Una victoria del bando que busca es un número muy grande.
Advice-SkipsFirstMove = Nunca se explora la primera jugada de cada nodo. ¿Empieza algún bucle en 1?
Advice-SkipsLastMove = Nunca se explora la última jugada de cada nodo. ¿Acaba algún bucle una vuelta antes?
Advice-OnlyFirstMove = Solo se explora la primera jugada de cada nodo. Poda cuando alfa >= beta, y no antes.
Advice-BestStartsAtZero = El mejor valor empieza en 0. Empieza en menos infinito, o en infinito para min.
Advice-KeepsLastValue = Cada nodo devuelve el valor de su última jugada, y no el de la mejor.
Advice-PassIsLeaf = El paso de turno se trata mal: la búsqueda se detiene ahí y valora la posición con la heurística.
Advice-PassIsTieBreak = El paso de turno se trata mal: la partida se da por terminada ahí y se valora como un tablero lleno.
Advice-PassIsDraw = El paso de turno se trata mal: la partida se da por empatada ahí.
Advice-PassLoses = El paso de turno se trata mal: sin jugadas que probar, el nodo devuelve el infinito con el que empezó.
Advice-PassIsFree = El paso de turno se trata mal: no se cuenta en la profundidad.
Advice-Pass = El paso de turno se trata mal: solo falla donde un bando no tiene ninguna casilla válida.
Advice-SwapsBounds = Se actualiza la cota equivocada: los nodos max deben subir alfa, y los min bajar beta.
Advice-SharesBounds = El alfa y el beta de un nodo llegan de vuelta a su padre. Pásalos por valor.
Advice-TiesReplace = La mejor jugada se sobrescribe con otra posterior que solo parece igual de buena: una jugada podada devuelve una cota, y no su valor. Cambia la mejor jugada solo por otra estrictamente mejor.
Advice-NoCutOffs = Se actualiza la cota equivocada, o ninguna, y apenas se poda. Un nodo max sube alfa y un nodo min baja beta. Cada uno pasa ambas a sus hijos y se detiene en cuanto alfa >= beta. Si ordenas las jugadas, ¿va primero la mejor?
Advice-Overwritten = La mejor jugada se sobrescribe. Da a cada llamada recursiva su propia variable para la jugada, y cambia la mejor solo por otra estrictamente mejor.
Advice-NeverSet = La jugada no se asigna nunca, o no junto con el mejor valor. Si la búsqueda está aún por escribir, esa es la causa.
Advice-NotSetWhenLost = No se elige ninguna jugada cuando todas pierden. Empieza con la primera jugada, o con un mejor valor inferior a cualquier derrota.
Advice-Endless = La búsqueda no termina a tiempo. ¿Baja cada llamada un nivel, y vuelve al llegar al límite de profundidad?
Advice-BrokeDown = El programa se ha caído. Busca un índice más allá del final de un vector, o una búsqueda que nunca llega a su límite de profundidad.
Advice-Evaluation = Difiere ya con un solo nivel, así que mira primero la heurística y la profundidad. La comprobación necesita la heurística de prueba (la número 0), valorada para el bando que busca, y justo la profundidad pedida.
Advice-Bounds = Con un nivel acierta y con más no, así que mira las cotas: un nodo max sube alfa y un nodo min baja beta. Una tabla de posiciones, o una búsqueda que a veces profundiza más, también cambia los valores.

## What a check saw.

Seen-Win = una victoria
Seen-Loss = una derrota
Seen-Draw = un empate
Seen-NoAnswer = no dio ninguna respuesta válida, { $fault }
Seen-Nodes = visitó { $visited } nodos. Minimax visita { $all }, y alfa-beta { $fewer }.
Seen-Value = su valor es { $got }, pero el valor minimax es { $expected }, con { $best }.
Seen-Move = jugó { $chosen }, que vale { $got }, pero { $best } vale { $expected }.
Seen-AtDepth = Con profundidad { $depth } en "{ $position }", { $what }
Seen-Slip = Error probable: { $advice }
Seen-RuleOfPasses = Un bando sin casillas válidas pasa. Eso cuenta como un nivel, y la búsqueda sigue desde ahí. En el Tablero de la práctica solo getSucesores() da ese hijo, y en las primeras versiones ni eso.

## Why a submission cannot be marked.

Rejection-Damaged = El archivo { $file } está dañado ({ $cause }). Vuelve a comprimirlo y comprueba que se abre.
Rejection-TooLarge = { $file } es demasiado grande al descomprimirlo: el límite es de { $mib } MiB en { $entries } ficheros. Entrega solo el código fuente.
Rejection-TooMuchCode = { $file } es demasiado grande: su código C++ supera los { $mib } MiB.
Rejection-TooDeep = { $file } está dentro de demasiadas carpetas o archivos comprimidos.
Rejection-LeavesFolder = El archivo { $file } tiene una ruta que sale de su carpeta: { $path }. Vuelve a comprimirlo desde la carpeta que contiene tu agente.
Rejection-UnknownFormat = El archivo { $file } está en un formato que aquí no se puede abrir. Entrega un .zip o un .tar.gz.
Rejection-Unreadable = No se puede leer { $file } ({ $cause }).
Rejection-NoAgent = En la entrega no hay ningún AgenteEstudiante.cpp.

## A student's report.

Feedback-Title = Informe de inarow para { $name }
Feedback-Wrong = Qué falla
Feedback-Right = Qué está bien
Feedback-NothingWrong = No se ha encontrado ningún fallo.
Feedback-Unfinished = La corrección se interrumpió, así que este informe es parcial.
Feedback-Games = Partidas, como +ganadas =empatadas -perdidas
Feedback-Files = Ficheros
Feedback-DoesNotCompile = El agente no compila con el esqueleto de la práctica.
Feedback-Alphabeta = Poda alfa-beta (alfaBeta)
Feedback-Minimax = Minimax (minimax)
Feedback-Exhaustive = La búsqueda exhaustiva (Status)
Feedback-Agrees = { $search } coincide con la referencia hasta la profundidad { $depth }.
Feedback-Solved = { $search } acierta en { $right } de { $positions } posiciones.
Feedback-InPosition = En "{ $position }" de { $game }, { $what }
Feedback-Forfeited = El agente perdió por fallo { $count } de sus partidas. El primer fallo fue { $fault }
Feedback-ToSeeIt = Para verlo, ejecuta esto en la carpeta de tu práctica:
Feedback-Against = Contra
Feedback-Score = Puntuación
Feedback-AsFirst = Con x (primero)
Feedback-AsSecond = Con o (segundo)
Feedback-All = total
Feedback-Effort = Cada jugada tardó { $mean } de media. La más lenta tardó { $longest }.
Feedback-Lost = Derrota con { $side } contra { $opponent }:
Feedback-Marked = Corregido: { $files }
Feedback-OtherAgents = Sin corregir, porque solo puede haber un agente: { $files }
Feedback-Replaced = Modificado en la entrega, pero tomado del esqueleto: { $files }
