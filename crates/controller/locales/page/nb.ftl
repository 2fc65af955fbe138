## Numbers, sides and players

decimal = ,
side-x = Rød
    .stones = Svart
side-o = Gul
    .stones = Hvit
you = Du
player-human = Person
player-random = Tilfeldig
player-easy = Lett
player-medium = Middels
player-hard = Vanskelig
player-perfect = Perfekt

## Games and their goals

game = Spill
game-connect4 = Fire på rad
game-trinity = Trinity
game-tictactoe = Tre på rad
game-gomoku = Gomoku
game-gomoku-exact = Gomoku, nøyaktig fem
game-renju = Renju
game-sized = { $columns }×{ $rows }, { $n } på rad
game-custom = Egen størrelse…
rule-exact = nøyaktig
rule-renju = renju
goal = Få { $n } på rad: vannrett, loddrett eller på skrå.
goal-trinity = Få { $n } på rad. På fullt brett vinner den med flest firere.
goal-exact = Få nøyaktig { $n } på rad. En lengre rekke vinner ikke.
goal-renju = Få { $n } på rad. Svart kan ikke lage doble treere, doble firere eller seks.

## The state of play

status-loading = Laster …
status-yourTurn = Din tur, { $side }
status-turn = { $side } sin tur
status-thinking = { $side } tenker …
status-mustPass = { $side } kan ikke legge
status-paused = { $side } i trekket
status-editing = Sett opp en stilling
status-win = { $side } vinner
status-youWin = { $side } vinner. Godt spilt!
status-winOnRuns = { $side } vinner med flest firere
status-noPoint = Uavgjort: Svart har ingen lovlige punkter
status-draw = Uavgjort: brettet er fullt
status-repetition = Uavgjort ved gjentakelse
status-length = Uavgjort: partiet er for langt
status-offline = Ikke tilkoblet

## Moves, as they are announced

move-column = kolonne { $column }
move-pass = pass
step-played = { $side } spilte { $move }.
step-passed = { $side } meldte pass.
jump-start = Ved starten av partiet.
jump-move = Ved trekk { $number }. { $played }
note-lookingBack = Ser tilbake: trekk { $ply } av { $plies }.
note-variation = Et nytt trekk starter en variant.
remark-pass = { $side } kunne ikke legge og meldte pass.
remark-mystic = Mystisk rute: { $side } får legge en ekstra brikke.
remark-bomb =
    { $n ->
        [one] Bomben til { $side } på { $cell } tok én brikke fra raden eller kolonnen.
       *[other] Bomben til { $side } på { $cell } tok { $n } brikker fra raden og kolonnen.
    }
remark-dud = Bomben til { $side } på { $cell } fant raden og kolonnen tomme.
remark-sabotage = Sabotasje! Brikken til { $side } på { $cell } gikk til { $other }.
remark-runs = Firere: Rød { $x }, Gul { $o }.

## Notices and faults

notice-paused = Partiet står på pause. Fortsett for å spille videre.
notice-otherPlayers = Disse spillerne fortsetter i en kopi, som ikke gir poeng. Partiet så langt tas vare på.
notice-fellBack = Fant ikke bevis i tide og spilte som Vanskelig.
notice-playedGuess = Det foreslåtte trekket var et anslag, ikke bevist.
notice-copied = Lenken er kopiert.
notice-variationDeleted = Varianten er slettet. Angre henter den tilbake.
notice-seeking = Leter etter et godt trekk …
fault-link = Lenken kunne ikke åpnes, så dette er et nytt parti ({ $reason }).
fault-open = Det kunne ikke åpnes ({ $reason }).
fault-large = Det kunne ikke åpnes: det er større enn { $mib } MiB.
fault-saved = Det lagrede partiet kunne ikke åpnes ({ $reason }).
fault-edit = Denne stillingen kan ikke spilles: { $reason }.
fault-gameWon = partiet er slutt: { $side } vant
fault-game = Det spillet kan ikke spilles ({ $reason }).
fault-player = Den spilleren er ikke tilgjengelig ({ $reason }).
fault-part = Den delen av siden kunne ikke lastes.
fault-engine = Maskinspilleren er ikke lastet ned ennå. Sjekk tilkoblingen, og prøv igjen. To personer kan spille i mellomtiden.
fault-search = Søket mislyktes{ $detail }.
fault-request = Forespørselen ble ikke forstått{ $detail }.
fault-storage = De lagrede innstillingene kunne ikke leses og er tilbakestilt.
fault-store = Nettleserens lagring er full eller slått av, så partiene beholdes bare i denne fanen. Eksporter dem du vil ha.
fault-copy = Lenken kunne ikke kopieres. Den står i adressefeltet.
fault-language = Språket kunne ikke lastes.
lost-server = Siden har mistet inarow-tjeneren. Partiet fortsetter når den er tilbake.
lost-silent = inarow-tjeneren svarer ikke. Partiet fortsetter når den gjør det.
lost-busy = inarow-tjeneren har for mange faner åpne. Partiet fortsetter når en blir lukket.
lost-engine = Motoren kunne ikke lastes. Sjekk tilkoblingen og koble til igjen.
lost-over = Tilkoblet igjen.
reconnect = Koble til igjen
dismiss = Lukk

## Analysis and hints

verdict-estimate = Anslag: { $score } for { $side }
verdict-chance = Anslag: { $n } % sjanse for { $side }
verdict-draw = Bevist: uavgjort med beste spill
verdict-proven = Bevist: { $verdict }
value-estimate = omtrent
value-draw = uavgjort
value-win = vinner
value-winIn = vinner på
value-loss = taper
value-lossIn = taper på
effort = Dybde { $depth } · { $nodes } noder · { $speed } noder/s
effort-solved = { $nodes } noder · { $speed } noder/s
advice-hint = Hint: { $move }. { $verdict }.
advice-guess = Hint: { $move }. Et anslag, ikke bevist.
advice-idea = Da skjer dette: { $idea }.
advice-only = Alle andre trekk lar { $other } fullføre en rekke.
advice-solved = { $verdict }. Best: { $move }.
advice-unsolved = Fant ikke noe bevis i tide.
analysis = Analyse
analysis-line = Beste variant
analysis-searching = Søker …
analysis-idle = Verdiene vises når det er et trekk å velge.
analysis-lastSearch = Maskinens siste søk
tool = Verktøy
tool-show = Se etter
tool-best = De beste trekkene
tool-threat = Trusselen
tool-levelMove = Et trekk som jevner ut
tool-levelPair = To trekk som jevner ut
tool-fours = En seier med firere
tool-threats = En seier med treere og firere
tool-lines = Varianter
tool-moves = Bare disse trekkene
tool-threat-found = Anta at { $side } melder pass. { $verdict }
tool-level-found = Disse gir det jevneste partiet, med sjansene til { $side }.
tool-noWin = Ingen slik seier ble funnet for { $side }.
line = En variant å gå gjennom
line-back = Tilbake i varianten
line-forward = Fram i varianten
line-close = Tilbake til partiet
note-preview = En mulig variant: trekk { $ply } av { $plies }. Partiet er uendret.
sketch-legend = Ringene viser rekkene som { $side } er ute etter, og «!» feltene som ville fullført dem.

## Review

review = Gjennomgang
review-running = Har sjekket { $n } av { $total } stillinger …
review-flawless = Ingen trekk endret resultatet.
review-foregone = { $side } hadde tvungen seier fra start, og ga den aldri fra seg.
review-levelStart = Velg Jevn start for et jevnt parti.
review-none = Ingen feil ble funnet.
review-unproven =
    { $n ->
        [one] Én stilling er bare anslått (stiplet).
       *[other] { $n } stillinger er bare anslått (stiplet).
    }
review-chart = Partiets verdi etter hvert trekk
review-show = Vis
review-retry = Prøv igjen herfra
review-back = Tilbake til det gjennomgåtte partiet
review-all =
    { $n ->
        [one] Den ene feilen
       *[other] Alle { $n } feil
    }
mistake-missedWin = Trekk { $number }, { $move }: { $side } overså en seier.
mistake-missedBlock = Trekk { $number }, { $move }: { $side } stoppet ikke en trussel.
mistake-under = Trekk { $number }, { $move }: { $side } la brikken under et vinnerfelt.
mistake-winToLoss = Trekk { $number }, { $move }: { $side } gjorde seier om til tap.
mistake-winToDraw = Trekk { $number }, { $move }: { $side } gjorde seier om til uavgjort.
mistake-drawToLoss = Trekk { $number }, { $move }: { $side } gjorde uavgjort om til tap.
mistake-winToDoubt = Trekk { $number }, { $move }: { $side } hadde en tvunget seier, og etter motorens anslag glapp den.
mistake-doubtToLoss = Trekk { $number }, { $move }: etter motorens anslag var det her { $side } tapte.
mistake-estimate = Trekk { $number }, { $move }: motoren mener dette var en feil av { $side }, men har ikke bevis.
mistake-sabotage = Trekk { $number }, { $move }: { $side } ga bort en stein, på et sabotasjefelt.
mistake-ownBomb = Trekk { $number }, { $move }: bomben til { $side } kostet flere egne steiner enn motstanderens.
mistake-why-missed = Med { $better } skjer dette: { $idea }.
mistake-why-allowed = Nå skjer dette: { $idea }. Bedre var { $better }.
mistake-why-none = Bedre var { $better }.
idea-line = { $side } kan fullføre en rekke
idea-onTop = { $side } kan fullføre en rekke rett over
idea-fork = { $side } kan lage to trusler på en gang, og { $other } kan ikke stoppe begge
idea-chain = { $side } kan lage trussel på trussel, til det kommer to på en gang
idea-laterFork = { $side } kan bygge opp til to trusler på en gang, om rundt { $n } trekk
idea-oddRow = { $side } kan få et vinnerfelt i en oddetallsrad, og vente til { $other } må legge under det
idea-evenRow = { $side } kan få et vinnerfelt i en partallsrad, og vente til { $other } må legge under det
idea-window = { $side } kan bygge en rekke som { $other } ikke kan stenge, fordi hullene ligger utenfor fasen når { $other } skal legge
idea-foul = { $side } kan lage en firer som det er forbudt for { $other } å stenge

## Practice

practice = Øv
practice-invite = Oppgaver, først fra dine egne partier
practice-level = Nivå { $n }
practice-count = { $n } løst
practice-searching = Finner en oppgave…
practice-failed = Motoren svarte ikke. Prøv igjen.
practice-solved = Løst!
practice-wrong = Ikke det trekket
practice-retry = Prøv igjen
practice-answer = Vis trekket
practice-shown = Spill { $move }, som har grønn ring.
practice-next = Neste oppgave
practice-close = Lukk
puzzle-task = { $side } vinner på { $length }
puzzle-plies = { $n } halvtrekk
puzzle-new = Finn den raskeste seieren.
puzzle-new-placements = Finn den raskeste seieren. Et halvtrekk er én brikke, uansett hvem som legger den.
puzzle-missed = Du overså denne seieren i et av partiene dine.
puzzle-suffered = Slik tapte du et av partiene dine. Nå er det din tur til å finne seieren.
puzzle-right = Riktig. Fortsett.
puzzle-solved = Det var den raskeste seieren.
puzzle-wrong = Etter dette svaret rekker ikke { $side } å vinne i tide.
puzzle-slower = Det vinner fortsatt, men med dette svaret tar det lengre tid.
puzzle-loses = Etter dette svaret er det { $other } som vinner.
puzzle-none = Fant ingen kort tvunget seier her.
puzzle-unjudged = det trekket kunne ikke vurderes i tide

## The board and its controls

board = Brett
board-column = Kolonne { $column }
board-fromBottom = Nedenfra: { $discs }
board-empty = tom
board-playable = spillbar
board-forbidden = forbudt
board-flip = Rad 1 nederst
board-numbers = Trekknumre
board-confirm = Spill { $move }
actions = Spillkontroller
action-new = Nytt parti
action-undo = Angre
action-redo = Gjør om
action-hint = Hint
action-analyze = Analyser
action-review = Gå gjennom
action-pause = Pause
action-resume = Fortsett
action-step = Ett trekk
cancel = Avbryt
section-play = Spill
section-play-contents = Mot maskinen eller en venn
section-study = Studer
section-study-contents = Lagrede partier og stillinger
section-practise = Øv
section-practise-contents = Leksjoner og oppgaver

## Players and starts

players = Spillere
mode-computer = Maskin
mode-people = To personer
mode-watch = Se på
players-level = Nivå
players-colour = Din farge (Rød begynner)
    .stones = Din farge (Svart begynner)
trinity-phase = Fase
trinity-next = neste { $phase }
trinity-left =
    { $n ->
        [one] { $n } brikke igjen
       *[other] { $n } brikker igjen
    }
trinity-rules = Slik spiller du Trinity
trinity-showRules = Regler
trinity-rule-turns = Få fem på rad. Rød åpner med én brikke; deretter legges to i hver tur.
trinity-rule-cells = En brikke må grense til en annen og ligge på en opplyst diagonal. Lyset flytter seg med fasen, hver tur.
trinity-rule-pass = Kan du legge, må du. Ellers melder du pass, og motstanderen arver brikkene du hadde igjen; fasen går videre bare når Gul melder pass. På fullt brett vinner den med flest firere.
trinity-picture = En brikke mellom to opplyste diagonaler. De tre opplyste rutene som grenser til den, er merket som spillbare.
start = Start
start-standard = Vanlig start
start-level = Jevn start
start-bias = Vanlig start er til fordel for Gul, som kan tvinge fram seier. Jevn start er en åpning der motoren ikke finner noen rask tvunget seier.
    .stones = Tomt brett er en stor fordel for Svart. Jevn start er en åpning som motoren regner som jevn.
power-mystic = Mystisk
power-mystic-effect = gir en ekstra brikke
power-bomb = Bombe
power-bomb-effect = tømmer raden og kolonnen
power-sabotage = Sabotasje
power-sabotage-effect = brikken din bytter side

## Opening and setting up a position

position = Stilling
position-copy = Kopier lenke
position-edit = Sett opp
position-open = Åpne …
position-search = Se søket
position-save = Lagre
position-savePosition = Lagre stillingen
open-title = Åpne et parti
open-text = Lim inn trekk, et brett, en lenke eller et parti
open-number = Hvilket parti, hvis det er flere
open-file = Eller velg en fil
open-forms = SGF, RenLib, Piskvork, RIF, Kaggle med mer. Du kan også lime inn eller slippe et parti hvor som helst på siden.
open-submit = Åpne
edit-brush = Legg
edit-erase = Fjern
edit-side = I trekket
edit-left = Brikker igjen
edit-clear = Tøm
edit-finish = Spill herfra
edit-counts = Rød har { $x }, Gul har { $o }.
    .stones = Svart har { $x }, Hvit har { $o }.
edit-miscounted = Ingen partier fører hit: Rød har { $x }, Gul har { $o }, og { $side } er i trekket.
    .stones = Ingen partier fører hit: Svart har { $x }, Hvit har { $o }, og { $side } er i trekket.
edit-lateLine = Ingen partier fører hit: det ville sluttet tidligere, med rekken til { $side }.
edit-stacking = Ingen partier fører hit: brikkene kan ikke stables slik når man trekker annenhver gang.
edit-twoLines = begge sider har en rekke, Rød fra { $x } og Gul fra { $o }
    .stones = begge sider har en rekke, Svart fra { $x } og Hvit fra { $o }
custom-title = Egen størrelse
custom-kind = Type brett
custom-drop = Brikkene faller
custom-free = Legg hvor som helst
custom-columns = Kolonner
custom-rows = Rader
custom-line = På rad
custom-rule = Regel
custom-rule-free = Fem eller flere
custom-rule-exact = Nøyaktig fem
custom-submit = Spill

## About the page

about = Slik spiller motstanderen
about-search = Hvert trekk kommer fra et ekte søk på din egen enhet, eller i inarow-programmet som leverer siden. Et direkteparti mot en venn lagres også hos verten. Ingenting sendes noe annet sted.
about-levels = Lett og Middels ser noen få trekk fram og varierer spillet. Vanskelig søker i opptil halvannet sekund: den er sterk, men vi påstår ikke at den er uslåelig.
about-perfect = Perfekt spiller trekk som løseren har bevist, noen av dem på forhånd. Rekker den ikke å bevise et, spiller den som Vanskelig og sier fra.
about-keys = Tastatur: Gå til brettet eller trekklisten med Tab, flytt med piltastene og velg med Enter. Et siffer slipper en brikke i den kolonnen. Ctrl+Z angrer, Ctrl+Y gjør om og Ctrl+V åpner et parti.
language = Språk
theme = Mørkt tema

## The window

window-suggest = Spill forslaget
window-solve = Løs
window-stop = Stopp
window-restart = Start på nytt (R)
window-previous = Forrige parti
window-quit = Avslutt (Esc)
window-save = Lagre …
window-savePosition = Lagre stillingen…
window-saveTitle = Lagre partiet
window-replace = Erstatt filen
window-exists = En fil med det navnet er nettopp laget. Erstatt den, eller velg et annet navn.
window-file = Fil
window-time = Tid
window-runs = Firere
fault-save = Filen kunne ikke lagres{ $detail }.
fault-file = Filen kunne ikke leses{ $detail }.
