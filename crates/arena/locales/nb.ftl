## The likely slip in a search.

Advice-SidesByDepth = Siden velges etter dybden: maks og min bytter på for hvert halvtrekk. En side kan trekke to ganger på rad, så maksimer når siden som er i trekket, er den som søker.
Advice-NegatesEveryPly = Siden velges etter dybden: verdien skifter fortegn for hvert halvtrekk. En side kan trekke to ganger på rad, så skift fortegn og bytt grensene bare når turen går over.
Advice-AlwaysMaximises = Alle noder maksimerer. Motstanderens noder skal ta den laveste verdien.
Advice-FirstPlayerMaximises = Den første spilleren maksimerer alltid. Det skal være siden som søker.
Advice-ScoresForMover = Et blad vurderes for siden som er i trekket der. Vurder det for siden som søker.
Advice-ScoresForFirstPlayer = Et blad vurderes for den første spilleren. Vurder det for siden som søker.
Advice-ReportsForFirstPlayer = Verdien oppgis for den første spilleren. Oppgi den for siden som er i trekket.
Advice-OnePlyShort = Det stopper ett halvtrekk for tidlig. På dybde 1 skal det vurdere hver stilling etter ett trekk.
Advice-OnePlyLong = Det går ett halvtrekk for dypt. På dybde 1 skal det vurdere hver stilling etter ett trekk.
Advice-MissesWinsAtHorizon = Et ferdig parti ved dybdegrensen vurderes med evalueringen. Se først etter en vinner.
Advice-SwapsWinAndLoss = Seier og tap er byttet om. En seier for siden som søker, er et svært stort tall.
Advice-SkipsFirstMove = Det første trekket i hver node blir aldri søkt. Begynner en løkke på 1?
Advice-SkipsLastMove = Det siste trekket i hver node blir aldri søkt. Slutter en løkke ett steg for tidlig?
Advice-OnlyFirstMove = Bare det første trekket i hver node blir søkt. Kutt når alfa >= beta, og ikke før.
Advice-BestStartsAtZero = Den beste verdien begynner på 0. Begynn på minus uendelig, eller på uendelig for min.
Advice-KeepsLastValue = En node gir verdien av sitt siste trekk, og ikke av det beste.
Advice-PassIsLeaf = En pass behandles feil: søket stopper der og vurderer stillingen med evalueringen.
Advice-PassIsTieBreak = En pass behandles feil: partiet regnes som slutt der og vurderes som et fullt brett.
Advice-PassIsDraw = En pass behandles feil: partiet regnes som uavgjort der.
Advice-PassLoses = En pass behandles feil: uten trekk å prøve gir noden den uendelige verdien den begynte med.
Advice-PassIsFree = En pass behandles feil: den telles ikke med i dybden.
Advice-Pass = En pass behandles feil: det går bare galt der en side ikke har noen lovlig rute.
Advice-SwapsBounds = Feil grense oppdateres: maksnoder skal heve alfa, og minnoder senke beta.
Advice-SharesBounds = En nodes alfa og beta lekker tilbake til forelderen. Send dem som verdier.
Advice-TiesReplace = Det beste trekket overskrives av et senere som bare ser like godt ut: et trekk som ble kuttet, gir en grense og ikke verdien sin. Bytt det beste trekket bare mot et som er strengt bedre.
Advice-NoCutOffs = Feil grense oppdateres, eller ingen, så lite blir kuttet. En maksnode hever alfa, og en minnode senker beta. Hver gir begge videre til barna og stopper når alfa >= beta. Hvis trekkene sorteres, kommer det beste først?
Advice-Overwritten = Det beste trekket overskrives. Gi hvert dypere kall en egen variabel til trekket, og bytt det beste bare mot et som er strengt bedre.
Advice-NeverSet = Trekket settes aldri, eller ikke sammen med den beste verdien. Hvis søket ikke er skrevet ennå, er det grunnen.
Advice-NotSetWhenLost = Ingen trekk velges når alle taper. Begynn med det første trekket, eller med en beste verdi under ethvert tap.
Advice-Endless = Søket blir ikke ferdig i tide. Går hvert kall ett halvtrekk dypere, og vender det tilbake ved dybdegrensen?
Advice-BrokeDown = Programmet krasjet. Se etter en indeks forbi slutten av en liste, eller et søk som aldri når dybdegrensen.
Advice-Evaluation = Det avviker etter ett eneste halvtrekk, så se først på evalueringen og dybden. Kontrollen trenger sentrumsevalueringen (kursets nummer 0), vurdert for siden som søker, og nøyaktig den dybden som er bedt om.
Advice-Bounds = Ett halvtrekk blir riktig og flere ikke, så se på grensene: en maksnode hever alfa, og en minnode senker beta. En tabell med stillinger, eller et søk som går dypere noen steder, endrer også verdiene.

## What a check saw.

Seen-Win = en seier
Seen-Loss = et tap
Seen-Draw = uavgjort
Seen-NoAnswer = ga det ikke noe lovlig svar, { $fault }
Seen-Nodes = besøkte det { $visited } noder. Minimaks besøker { $all }, og alfa-beta { $fewer }.
Seen-Value = er verdien { $got }, men minimaksverdien er { $expected }, med { $best }.
Seen-Move = spilte det { $chosen }, som er verdt { $got }, men { $best } er verdt { $expected }.
Seen-AtDepth = På dybde { $depth } i "{ $position }" { $what }
Seen-Slip = Sannsynlig glipp: { $advice }
Seen-RuleOfPasses = En side uten lovlig rute passer. Det er ett halvtrekk, og søket går videre derfra. I kursets Tablero er det bare getSucesores() som gir det barnet, og i tidlige utgaver ikke engang den.

## Why a submission cannot be marked.

Rejection-Damaged = Arkivet { $file } er skadet ({ $cause }). Pakk det på nytt, og se at det åpner seg.
Rejection-TooLarge = { $file } er for stort når det pakkes ut: grensen er { $mib } MiB i { $entries } filer. Lever bare kildekoden.
Rejection-TooMuchCode = { $file } er for stort: C++-koden er på over { $mib } MiB.
Rejection-TooDeep = { $file } ligger inni for mange mapper eller arkiver.
Rejection-LeavesFolder = Arkivet { $file } har en sti som går ut av mappen: { $path }. Pakk det på nytt fra mappen der agenten ligger.
Rejection-UnknownFormat = Arkivet { $file } har et format som ikke kan åpnes her. Lever en .zip eller en .tar.gz.
Rejection-Unreadable = { $file } kan ikke leses ({ $cause }).
Rejection-NoAgent = Det er ingen AgenteEstudiante.cpp i innleveringen.

## A student's report.

Feedback-Title = inarow-rapport for { $name }
Feedback-Wrong = Dette er galt
Feedback-Right = Dette er riktig
Feedback-NothingWrong = Ingen feil ble funnet.
Feedback-Unfinished = Rettingen ble avbrutt, så denne rapporten er ufullstendig.
Feedback-Games = Partier, vist som +vunnet =uavgjort -tapt
Feedback-Files = Filer
Feedback-DoesNotCompile = Agenten lar seg ikke kompilere mot kursets skjelett.
Feedback-Alphabeta = Alfa-beta (alfaBeta)
Feedback-Minimax = Minimaks (minimax)
Feedback-Exhaustive = Det uttømmende søket (Status)
Feedback-Agrees = { $search } stemmer med vårt til dybde { $depth }.
Feedback-Solved = { $search } har rett i { $right } av { $positions } stillinger.
Feedback-InPosition = I "{ $position }" i { $game } { $what }
Feedback-Forfeited = Agenten tapte { $count } av partiene på grunn av en feil. Den første var { $fault }
Feedback-ToSeeIt = Kjør dette i prosjektmappen din for å se det:
Feedback-Against = Mot
Feedback-Score = Poeng
Feedback-AsFirst = Som x (først)
Feedback-AsSecond = Som o (sist)
Feedback-All = alle
Feedback-Effort = Et trekk tok { $mean } i snitt. Det lengste tok { $longest }.
Feedback-Lost = Tap som { $side } mot { $opponent }:
Feedback-Marked = Rettet: { $files }
Feedback-OtherAgents = Ikke rettet, siden det bare kan være én agent: { $files }
Feedback-Replaced = Endret i innleveringen, men hentet fra skjelettet: { $files }
