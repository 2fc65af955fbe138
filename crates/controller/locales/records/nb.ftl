## A record's headers

fact-list = Om dette partiet
fact-name = Navn
fact-event = Turnering
fact-round = Runde
fact-place = Sted
fact-rules = Regler
fact-opening = Åpning
fact-about = Om partiet
fact-annotator = Kommentator
fact-source = Kilde
fact-copyright = Opphavsrett
fact-date = Dato
fact-result = Resultat
fact-resignation = { $side } vant ved at motstanderen ga opp
fact-time = { $side } vant på tid
fact-forfeit = { $side } vant ved at motstanderen ble dømt til tap

## Comments and marks

notes = Notater
notes-close = Lukk notatene
notes-comment = Kommentar til denne stillingen
notes-commented = { $move }, med kommentar
notes-tools = Merk brettet
notes-marking = Velg et punkt for å merke det, og en gang til for å fjerne merket. Trykk på verktøyet igjen for å spille.
notes-marks = Merker: { $marks }
notes-cleared = Merket på { $cell } er fjernet.
notes-markAt = { $mark } på { $cell }
mark-triangle = Trekant
mark-square = Firkant
mark-circle = Sirkel
mark-cross = Kryss
mark-letter = Bokstav
mark-numeral = Tall

## Diagrams

diagram = Diagram…
diagram-title = Diagram
diagram-picture = Stillingen som vises
diagram-copyPicture = Kopier bilde
diagram-copyEmoji = Kopier som emoji
diagram-savePng = Lagre PNG
diagram-saveSvg = Lagre SVG
diagram-saveEmoji = Lagre emoji
diagram-copied = Kopiert.
diagram-notCopied = Nettleseren ville ikke kopiere det. Lagre det i stedet.
diagram-close = Lukk

## A file of many games

chooser-title = Velg et parti
chooser-filter = Spiller, turnering, dato eller nummer
chooser-more = Vis flere
chooser-game = Parti { $number }

## The explorer

explorer = Utforsker
explorer-close = Lukk utforskeren
explorer-invite = Se hva som er spilt her i dine lagrede partier og i dine egne SGF-, RIF-, Piskvork- og RenLib-filer. De blir på denne enheten.
explorer-games =
    { $n ->
        [one] { $n } parti
       *[other] { $n } partier
    }
explorer-nothing = Ingenting i partiene dine kommer til denne stillingen.
explorer-reading = Leser …
explorer-move = Trekk
explorer-count = Partier
explorer-results = Resultater
explorer-library = Bibliotek
explorer-value = Verdi
explorer-tally = { $x }: { $xWins }, remis: { $draws }, { $o }: { $oWins }
explorer-all = Vis alle { $n }
explorer-examples = Partier som kom hit
explorer-sources = Samlingene dine
explorer-addFiles = Legg til filer …
explorer-addFolder = Legg til en mappe …
explorer-remove = Fjern { $name }
explorer-faults = { $n } kunne ikke leses helt. Den første: { $reason }
explorer-excerpt = Denne filen er for stor for brettet, som har og lagrer bare hovedvarianten. Utforskeren viser resten.
explorer-unstored = Nettleseren ville ikke lagre disse filene, så de må legges til igjen etter at siden er lastet på nytt.
explorer-failed = Fikk ikke kontakt med utforskeren.
explorer-damage = Denne filen er skadet ({ $reason }).
explorer-noRecords = Den mappen har ingen partifiler.
explorer-notOnHost = En vert åpner bare partifiler som er tekst, på opptil { $mib } MiB. Åpne denne på det statiske nettstedet, eller med inarow serve.
