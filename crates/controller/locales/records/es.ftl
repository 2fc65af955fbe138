## A record's headers

fact-list = Sobre este registro
fact-name = Nombre
fact-event = Torneo
fact-round = Ronda
fact-place = Lugar
fact-rules = Reglas
fact-opening = Apertura
fact-about = Notas
fact-annotator = Comentarista
fact-source = Fuente
fact-copyright = Derechos
fact-date = Fecha
fact-result = Resultado
fact-resignation = Victoria de { $side } por abandono
fact-time = Victoria de { $side } por tiempo
fact-forfeit = Victoria de { $side } por sanción

## Comments and marks

notes = Notas
notes-close = Cerrar las notas
notes-comment = Comentario sobre esta posición
notes-commented = { $move }, con comentario
notes-tools = Marcar el tablero
notes-marking = Elige un punto para marcarlo, y otra vez para borrar la marca. Pulsa de nuevo la herramienta para jugar.
notes-marks = Marcas: { $marks }
notes-cleared = Se ha borrado la marca de { $cell }.
notes-markAt = { $mark } en { $cell }
mark-triangle = Triángulo
mark-square = Cuadrado
mark-circle = Círculo
mark-cross = Cruz
mark-letter = Letra
mark-numeral = Número

## Diagrams

diagram = Diagrama…
diagram-title = Diagrama
diagram-picture = La posición mostrada
diagram-copyPicture = Copiar imagen
diagram-copyEmoji = Copiar como emojis
diagram-savePng = Guardar PNG
diagram-saveSvg = Guardar SVG
diagram-saveEmoji = Guardar emojis
diagram-copied = Copiado.
diagram-notCopied = El navegador no ha podido copiarlo. Guárdalo en su lugar.
diagram-close = Cerrar

## A file of many games

chooser-title = Elige una partida
chooser-filter = Jugador, torneo, fecha o número
chooser-more = Mostrar más
chooser-game = Partida { $number }

## The explorer

explorer = Explorador
explorer-close = Cerrar el explorador
explorer-invite = Mira qué se jugó aquí en tus partidas guardadas y en tus archivos SGF, RIF, Piskvork y RenLib. No salen de este dispositivo.
explorer-games =
    { $n ->
        [one] { $n } partida
       *[other] { $n } partidas
    }
explorer-nothing = Nada en tus partidas llega a esta posición.
explorer-reading = Leyendo…
explorer-move = Jugada
explorer-count = Partidas
explorer-results = Resultados
explorer-library = Biblioteca
explorer-value = Valor
explorer-tally = { $x }: { $xWins }, tablas: { $draws }, { $o }: { $oWins }
explorer-all = Mostrar las { $n }
explorer-examples = Partidas que llegaron aquí
explorer-sources = Tus colecciones
explorer-addFiles = Añadir archivos…
explorer-addFolder = Añadir una carpeta…
explorer-remove = Quitar { $name }
explorer-faults = { $n } no se pudieron leer por completo. El primer fallo: { $reason }
explorer-excerpt = Este registro es demasiado grande para el tablero, que tiene y guarda solo su línea principal. El explorador muestra todo lo demás.
explorer-unstored = El navegador no ha podido guardar estos archivos, así que habrá que añadirlos de nuevo tras recargar.
explorer-failed = No se ha podido conectar con el explorador.
explorer-damage = Este registro está dañado ({ $reason }).
explorer-noRecords = Esa carpeta no tiene registros de partidas.
explorer-notOnHost = Un servidor de partidas solo abre registros de texto, de hasta { $mib } MiB. Abre este en el sitio estático, o con inarow serve.
