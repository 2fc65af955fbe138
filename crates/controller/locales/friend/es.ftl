## Clocks

clock = Reloj
clock-none = Sin reloj
clock-minutes = { $n } min + { $increment } s
clock-seconds = { $n } s + { $increment } s
clock-of = Reloj de { $side }
clock-low = A { $side } le quedan menos de diez segundos.
status-winOnTime = { $side } gana por tiempo
status-resigned = { $other } abandona. Gana { $side }
status-agreement = Tablas de mutuo acuerdo
notice-otherClock = Ese reloj se usará en la próxima partida.

## Inviting

invite = Jugar con un amigo
invite-how = Invita con un enlace o un código QR
invite-way = Cómo jugar
invite-live = En directo
invite-live-note = Tu amigo abre un enlace, y cada uno ve las jugadas del otro al instante.
invite-message = Por mensaje
invite-message-note = Cada jugada da un enlace para enviar por cualquier chat. Ningún servidor guarda la partida.
invite-game = Qué juego
invite-clock = Tiempo por jugador
invite-seat = Tú juegas
invite-seat-x = Primero
invite-seat-o = Segundo
invite-seat-lot = Al azar
invite-start = Empezar desde la posición del tablero
invite-name = Tu nombre (opcional)
invite-submit = Invitar

## Links

link = Enlace
link-code = El enlace como código QR
link-invite = Enviar la invitación
link-invite-note = Envía este enlace a tu amigo, o deja que escanee el código.
link-move = Enviar tu jugada
link-move-note = Este enlace contiene toda la partida. Tu amigo lo abre y te envía otro.
link-watch = Dejar que otros miren
link-watch-note = Con los dos puestos ocupados, quien abra este enlace verá la partida.
link-seat = Jugar en otro dispositivo
link-seat-note = Este enlace contiene tu puesto. No lo compartas: quien lo tenga puede jugar por ti.
link-local = Esta dirección solo funciona en este ordenador.
link-selected = El enlace está seleccionado. Cópialo desde ahí.
link-copy = Copiar
link-share = Compartir…
link-close = Listo

## At the table

table-title = Te toca
table-friend = Amigo
table-waiting = Esperando a tu amigo
table-invited = Te han invitado
table-invites = { $name } te invita a jugar con { $side }.
table-invites-x = { $name } te invita, y abres tú.
table-invites-o = { $name } te invita, y abre la partida.
table-accept = Aceptar
table-connecting = Conectando con el servidor… La partida seguirá cuando responda.
table-here = { $name } está aquí.
table-away = { $name } no tiene conexión.
table-watching = Estás mirando la partida.
table-watchers = Mirando: { $n }.
table-byMessage = Juega y tendrás un enlace para enviar.
table-send = Tu amigo necesita el enlace para seguir. Abre el que te devuelva.
table-sendEnd = Si la última palabra fue tuya, tu amigo aún no la ha visto.
table-resign = Abandonar
table-confirm = ¿Abandonar esta partida?
table-resignNow = Sí, abandonar
table-playOn = Seguir jugando
table-draw = Tablas
table-takeBack = Deshacer
table-watch = Público
table-device = Dispositivo
table-rematch = Revancha
table-next = Ir a la revancha
offer-draw = { $name } ofrece tablas.
offer-draw-own = Has ofrecido tablas.
offer-takeback = { $name } pide deshacer una jugada.
offer-takeback-own = Has pedido deshacer tu jugada.
offer-rematch = { $name } quiere la revancha.
offer-rematch-own = Has pedido la revancha.
offer-decline = Rechazar
offer-declined = { $name } ha dicho que no.
offer-withdraw = Retirar
notice-takenBack = Se ha deshecho la jugada.
notice-olderLink = Ese enlace es anterior. Así está ahora la partida.
notice-playedElsewhere = Ese enlace trae una decisión tuya que no se tomó en este navegador.
fault-shared = No se pudo abrir esa partida ({ $reason }).
friend-error-no-host = Esa partida está en un servidor, y esta página no tiene ninguno. Abre el enlace tal como lo recibiste.
friend-error-no-game = El servidor no tiene esa partida. Puede ser demasiado antigua, o el enlace estar incompleto.
friend-error-bad-token = Ese enlace no da ningún puesto en esta partida, así que solo miras.
friend-error-seat-taken = Otra persona aceptó antes, así que solo miras.
friend-error-refused = El servidor no lo ha permitido.
friend-error-rate = Demasiadas peticiones a la vez. Espera un momento e inténtalo de nuevo.
friend-error-too-many-games = El servidor tiene demasiadas partidas de tu red. Inténtalo más tarde.
friend-error-storage = El servidor no pudo guardarlo, así que no cuenta. Puede que su disco esté lleno.
friend-error-busy = El servidor está lleno. Inténtalo más tarde.
friend-error-lost = No se pudo contactar con el servidor, así que no se creó la partida.
friend-error-other = El servidor lo ha rechazado: { $message }

## Opening rules

opening = Regla de apertura
opening-none = Ninguna
opening-pro = Pro
opening-pro-steps = Negro abre en el centro, y hace la jugada 3 fuera del 5×5 central.
opening-swap2 = Swap2
opening-swap2-steps = El primer jugador pone tres piedras. El segundo elige color, o añade dos piedras y deja elegir al primero.
opening-rif = RIF
opening-rif-steps = El primer jugador pone tres piedras y el segundo elige color. Tras la jugada 4, Negro ofrece dos quintas jugadas y Blanco se queda con una.
opening-yamaguchi = Yamaguchi
opening-yamaguchi-steps = El primer jugador pone tres piedras y dice cuántas quintas jugadas debe ofrecer Negro. El segundo elige color.
opening-soosorv = Soosorv-8
opening-soosorv-steps = Se puede cambiar de color tras tres piedras, y otra vez cuando Blanco ha hecho la jugada 4 y ha dicho cuántas quintas jugadas debe ofrecer Negro.
opening-taraguchi = Taraguchi-10
opening-taraguchi-steps = Las cinco primeras piedras van en cuadrados cada vez mayores, y tras cada una se puede cambiar de color. Negro puede, en su lugar, ofrecer diez quintas jugadas.
opening-first = El primer jugador
opening-second = El segundo jugador
opening-computer = El ordenador
opening-turn = { $name } decide ahora
task-own = Ahora debes { $task }.
task-other = { $name } debe { $task }.
task-place = poner una piedra de { $side }
task-centre = poner la primera piedra en el centro
task-inside = poner una piedra de { $side } en el { $n }×{ $n } central
task-outside = poner una piedra de { $side } fuera del { $n }×{ $n } central
task-choose = elegir color; después juega { $side }
task-declare = decir el número de quintas jugadas, hasta { $n }
task-offer = ofrecer quintas jugadas; quedan: { $n }
task-keep = elegir una de las jugadas ofrecidas
choice-take = Jugar con { $side }
choice-add = Añadir dos piedras
choice-offer = Ofrecer { $n } jugadas
taken-swap = Se han cambiado los colores.
taken-stay = Los colores se mantienen.
taken-extend = { $name } aplaza la elección.
taken-declare = Quintas jugadas que ofrecer: { $detail }.
taken-offer = { $name } ofrece { $detail }.
