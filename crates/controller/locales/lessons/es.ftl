## The Connect Four lessons

lessons = Lecciones
lessons-invite = Conecta 4, de las amenazas al zugzwang
lessons-choose = Lección
lessons-exercise = Ejercicio { $n }
lessons-exercise-done = Ejercicio { $n }, resuelto
lessons-count = Resueltos: { $n } de { $total }
lessons-next = Siguiente
lessons-finished = Pasar a Gana con Rojo
lessons-odd = Filas impares: 1, 3, 5
lessons-even = Filas pares: 2, 4, 6

lesson-threats-title = Amenazas
lesson-threats-text = Una amenaza es una casilla vacía que daría cuatro en raya a un bando. Aquí lleva un «!» de su color. Si ya se puede jugar, hay que ocuparla o bloquearla de inmediato. Si está en el aire, espera a que alguien ponga una ficha debajo.
lesson-double-title = Amenazas dobles
lesson-double-text = Una amenaza se bloquea con facilidad, pero cada jugada solo bloquea una. Así que crea dos a la vez: en columnas distintas, o una justo encima de la otra, para que el bloqueo abra la segunda.
lesson-zugzwang-title = Zugzwang
lesson-zugzwang-text = Nadie puede pasar. Al final se agotan las jugadas seguras, y alguien tiene que jugar debajo de una amenaza. Eso es el zugzwang. No juegues debajo de la tuya, porque te la bloquearían: gasta las demás casillas y espera.
lesson-rows-title = Filas pares e impares
lesson-rows-text = Cuenta las filas desde abajo. Con las demás columnas llenas le toca a Rojo, así que en la última Rojo recibe las filas 1, 3 y 5, y Amarillo la 2, la 4 y la 6. Una amenaza impar está en una fila impar, y es la que busca Rojo. Amarillo busca una par.
lesson-follow-title = El seguimiento
lesson-follow-text = Seguir al rival es jugar justo encima de la ficha que acaba de poner. Así nunca gastas tus jugadas seguras, y sabes qué casillas serán tuyas. Con una amenaza en tu tipo de fila, a menudo no hace falta más.

exercise-finish-task = Llevas Rojo, y tienes una amenaza. Deja caer una ficha en ella.
exercise-finish-done = Cuatro en raya. Es lo primero que hay que buscar.
exercise-block-task = Ahora la amenaza es de Amarillo. Bloquéala.
exercise-block-done = Bloqueada. Cualquier otra jugada perdía en el acto.
exercise-under-task = Amarillo tiene dos amenazas en el aire. Juega sin dejar que alcance ninguna.
exercise-under-done = A salvo. Pero desde ahora no puedes usar las columnas 2 y 6.
exercise-ends-task = Haz tres en raya con los dos extremos libres, y luego gana.
exercise-ends-done = Amarillo solo podía bloquear un extremo.
exercise-stack-task = Una jugada crea dos amenazas, una encima de otra. Encuéntrala, y luego gana.
exercise-stack-done = Al bloquear la amenaza de abajo, Amarillo te dejó alcanzar la de arriba.
exercise-foresee-task = Amarillo va a hacer tres con los dos extremos libres. Impídelo.
exercise-foresee-done = Ahora esa fila solo puede darle a Amarillo una amenaza cada vez.
exercise-wait-task = No toques tu amenaza, hasta que Amarillo tenga que jugar debajo.
exercise-wait-done = A Amarillo no le quedaba otra jugada. Eso es el zugzwang.
exercise-spare-task = Cada bando tiene una amenaza. Haz la única jugada de espera, y Amarillo se quedará sin ellas.
exercise-spare-done = Quien hace la última jugada de espera deja al otro en zugzwang.
exercise-last-task = Queda una columna, con una amenaza de cada bando. Juégala, y mira quién recibe cada fila.
exercise-last-done = Te tocó la fila 1, y luego la 3: tu amenaza impar llegó sola.
exercise-odd-task = Dos jugadas crean una amenaza. Crea la impar: su casilla vacía debe estar en la fila 3 o la 5.
exercise-odd-done = Eso es una amenaza impar: la casilla vacía está en la fila 3. Con el mejor juego, es la única jugada que gana.
exercise-even-task = Ahora llevas Amarillo. Crea una amenaza par: su casilla vacía debe estar en la fila 2, la 4 o la 6.
exercise-even-done = Eso es una amenaza par, en la fila 4. Con el mejor juego, es la única jugada que gana.
exercise-red-task = Llevas Rojo, con una amenaza impar. Juega encima de cada ficha de Amarillo.
exercise-red-done = Siempre tenías respuesta, así que Amarillo acabó abriendo tu amenaza.
exercise-yellow-task = Llevas Amarillo, con una amenaza par. Sigue a Rojo, y todas las filas pares serán tuyas.
exercise-yellow-done = Ya conoces las ideas. Gana con Rojo las aplica desde la primera jugada.

## The drill

drill = Gana con Rojo
drill-invite = Aprende a ganar desde la primera jugada
drill-intro = Rojo siempre puede ganar. Recuerda unas pocas jugadas de apertura; luego aparecen números que te llevan a la victoria.
drill-rules = En cada turno, la primera que se pueda aplicar:
drill-rule-win = Gana en una jugada, o en dos.
drill-rule-safe = No dejes que Amarillo haga cuatro.
drill-rule-number = Juega el número más bajo a tu alcance. Entre iguales vale cualquiera; una casilla sin número va al final.
drill-loading = Cargando…
drill-new = Una jugada nueva para recordar: juega en la columna { $column }.
drill-line-new = Línea nueva
drill-line-missed = Una línea que fallaste
drill-line-again = Otra vez, de memoria
drill-won-learned = Has ganado de memoria. Línea aprendida.
drill-won-shown = ¡Has ganado! Esta línea volverá, para que la juegues de memoria.
drill-won-missed = Has ganado. Esta línea volverá pronto, para que la hagas sin fallos.
drill-next = Siguiente línea
drill-count = Líneas aprendidas: { $n } de { $total }

## What is due, and why a move is wrong

prompt-win = Puedes hacer cuatro.
prompt-winInTwo = Puedes ganar en dos jugadas. Encuentra la que no deja defensa.
prompt-onlyMove = Solo una jugada no pierde en el acto.
prompt-remembered = Ya has visto esta posición. ¿Cuál era la jugada?
prompt-diagram = Juega el número más bajo a tu alcance.
prompt-anySafeMove = No hay ningún número a tu alcance. Vale cualquier jugada, salvo debajo de una amenaza de Amarillo.

flaw-missedWin = Podías hacer cuatro en el acto.
flaw-missedBlock = { $other } tenía una amenaza lista para jugar, y no la has bloqueado.
flaw-under = Has jugado debajo de una amenaza, y { $other } ha podido alcanzarla.
flaw-missedWinInTwo = Otra jugada gana en dos, haga lo que haga { $other }.
flaw-allowsWinInTwo = Tras esta respuesta, no puedes impedir que { $other } haga cuatro.
flaw-draws = Tras esta respuesta, { $other } puede lograr el empate.
flaw-loses =
    { $n ->
        [one] Con esta respuesta, { $other } gana en { $n } jugada.
       *[other] Con esta respuesta, { $other } gana en { $n } jugadas.
    }
flaw-stillWins = También gana, pero no es lo que se pedía.
flaw-leavesRepertoire = Esa jugada también puede ganar, pero sale del repertorio, y seguirías sin guía.
flaw-unsettled = No es la jugada que hay que aprender aquí, y no se ha podido resolver a tiempo.
flaw-row = Esa amenaza está en la fila { $row }, que no es de las tuyas.
flaw-noThreat = Eso no crea ninguna amenaza.
flaw-number = Tenías un { $number } a tu alcance.

mark-threat = Amenaza de { $side } en la fila { $row }
mark-number = Número { $number }
