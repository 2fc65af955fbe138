## The Connect Four lessons

lessons = Leksjoner
lessons-invite = Fire på rad, fra trusler til trekktvang
lessons-choose = Leksjon
lessons-exercise = Øvelse { $n }
lessons-exercise-done = Øvelse { $n }, løst
lessons-count = { $n } av { $total } løst
lessons-next = Neste
lessons-finished = Gå videre til Vinn som Rød
lessons-odd = Oddetallsrader: 1, 3, 5
lessons-even = Partallsrader: 2, 4, 6

lesson-threats-title = Trusler
lesson-threats-text = En trussel er et tomt felt som ville gi én side fire på rad. Her er den merket med «!» i sidens farge. En trussel som kan spilles nå, må tas eller stenges straks. En som henger i lufta, venter til noen legger en brikke under den.
lesson-double-title = Doble trusler
lesson-double-text = Én trussel er lett å stenge, men et trekk kan bare stenge én. Lag derfor to på en gang: i hver sin kolonne, eller rett over hverandre, slik at den som stenger den ene, åpner den andre.
lesson-zugzwang-title = Trekktvang
lesson-zugzwang-text = Ingen kan stå over. Sent i partiet tar de trygge trekkene slutt, og noen må legge under en trussel. Det er trekktvang, eller zugzwang. Legg aldri under din egen trussel, for da blir den stengt: bruk opp de andre feltene, og vent.
lesson-rows-title = Oddetall og partall
lesson-rows-text = Tell radene nedenfra. Når alle andre kolonner er fulle, er det Rød sin tur, så i den siste får Rød rad 1, 3 og 5, og Gul rad 2, 4 og 6. En oddetallstrussel ligger i en oddetallsrad, og er den Rød vil ha. Gul vil ha en partallstrussel.
lesson-follow-title = Å følge etter
lesson-follow-text = Å følge etter er å legge rett oppå brikken som nettopp ble lagt. Da bruker du aldri opp de trygge trekkene dine, og du vet hvilke felt du får. Med en trussel i din egen type rad er det ofte alt du trenger.

exercise-finish-task = Du er Rød, og har en trussel. Slipp en brikke i den.
exercise-finish-done = Fire på rad. Se alltid etter dette først.
exercise-block-task = Nå har Gul en trussel. Steng den.
exercise-block-done = Stengt. Alle andre trekk hadde tapt straks.
exercise-under-task = Gul har to trusler i lufta. Gjør et trekk som ikke lar Gul nå noen av dem.
exercise-under-done = Trygt. Men fra nå av kan du ikke bruke kolonne 2 og 6.
exercise-ends-task = Lag tre på rad med begge ender åpne, og vinn.
exercise-ends-done = Gul kunne bare stenge den ene enden.
exercise-stack-task = Ett trekk lager to trusler, rett over hverandre. Finn det, og vinn.
exercise-stack-done = Da Gul stengte den nederste trusselen, kunne du nå den øverste.
exercise-foresee-task = Gul er i ferd med å lage tre med begge ender åpne. Hindre det.
exercise-foresee-done = Nå kan den raden bare gi Gul én trussel om gangen.
exercise-wait-task = La trusselen din være i fred, til Gul må legge under den.
exercise-wait-done = Gul hadde ingen andre trekk igjen. Det var trekktvang.
exercise-spare-task = Begge har en trussel. Ta det eneste ventetrekket, så går Gul tom først.
exercise-spare-done = Den som gjør det siste ventetrekket, setter den andre i trekktvang.
exercise-last-task = Én kolonne er igjen, med en trussel for hver. Spill den ut, og se hvem som får hvilken rad.
exercise-last-done = Du fikk rad 1, og så rad 3: oddetallstrusselen kom til deg av seg selv.
exercise-odd-task = To trekk lager en trussel. Lag oddetallstrusselen: det tomme feltet må ligge i rad 3 eller 5.
exercise-odd-done = Det er en oddetallstrussel: det tomme feltet ligger i rad 3. Ved beste spill er dette det eneste trekket som vinner.
exercise-even-task = Nå er du Gul. Lag en partallstrussel: det tomme feltet må ligge i rad 2, 4 eller 6.
exercise-even-done = Det er en partallstrussel, i rad 4. Ved beste spill er dette det eneste trekket som vinner.
exercise-red-task = Du er Rød, med en oddetallstrussel. Legg oppå hver brikke som Gul legger.
exercise-red-done = Du hadde alltid et svar, så til slutt måtte Gul åpne trusselen din.
exercise-yellow-task = Du er Gul, med en partallstrussel. Følg etter, så blir alle partallsradene dine.
exercise-yellow-done = Nå kan du ideene. Vinn som Rød bruker dem fra første trekk.

## The drill

drill = Vinn som Rød
drill-invite = Lær å vinne fra første trekk
drill-intro = Rød kan alltid vinne. Husk noen få åpningstrekk; så kommer det tall som leder deg til seier.
drill-rules = I hver tur gjelder den første som passer:
drill-rule-win = Vinn på ett trekk, eller på to.
drill-rule-safe = La aldri Gul få fire.
drill-rule-number = Spill det laveste tallet du kan nå. Like tall er like gode; et felt uten tall kommer sist.
drill-loading = Laster…
drill-new = Et nytt trekk å huske: spill kolonne { $column }.
drill-line-new = Ny variant
drill-line-missed = En variant du bommet på
drill-line-again = En gang til, etter hukommelsen
drill-won-learned = Du vant etter hukommelsen. Denne varianten er lært.
drill-won-shown = Du vant! Varianten kommer tilbake, så du kan spille den etter hukommelsen.
drill-won-missed = Du vant. Varianten kommer snart tilbake, så du kan få den riktig.
drill-next = Neste variant
drill-count = { $n } av { $total } varianter lært

## What is due, and why a move is wrong

prompt-win = Du kan få fire.
prompt-winInTwo = Du kan vinne på to trekk. Finn trekket som ikke har noe forsvar.
prompt-onlyMove = Bare ett trekk taper ikke straks.
prompt-remembered = Du har sett denne stillingen. Hva var trekket?
prompt-diagram = Spill det laveste tallet du kan nå.
prompt-anySafeMove = Ingen tall kan nås. Alle trekk går an, bare ikke under en av Guls trusler.

flaw-missedWin = Du kunne fått fire med en gang.
flaw-missedBlock = { $other } hadde en trussel som kunne spilles, og du stengte den ikke.
flaw-under = Du la under en trussel, så { $other } kunne nå den.
flaw-missedWinInTwo = Et annet trekk vinner på to, uansett hva { $other } gjør.
flaw-allowsWinInTwo = Etter dette svaret kan du ikke hindre { $other } i å få fire.
flaw-draws = Etter dette svaret kan { $other } holde uavgjort.
flaw-loses = Med dette svaret vinner { $other } på { $n } trekk.
flaw-stillWins = Det vinner også, men er ikke det oppgaven ba om.
flaw-leavesRepertoire = Det trekket kan også vinne, men det går ut av repertoaret, så du måtte klart deg selv.
flaw-unsettled = Det er ikke trekket du skal lære her, og løseren ble ikke ferdig i tide.
flaw-row = Den trusselen ligger i rad { $row }, som er feil type for deg.
flaw-noThreat = Det lager ingen trussel.
flaw-number = Du kunne nådd tallet { $number }.

mark-threat = En trussel for { $side } i rad { $row }
mark-number = Tallet { $number }
