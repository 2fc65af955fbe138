## Clocks

clock = Klokke
clock-none = Uten klokke
clock-minutes = { $n } min + { $increment } s
clock-seconds = { $n } s + { $increment } s
clock-of = Klokken til { $side }
clock-low = { $side } har under ti sekunder igjen.
status-winOnTime = { $side } vinner på tid
status-resigned = { $other } ga opp. { $side } vinner
status-agreement = Uavgjort etter avtale
notice-otherClock = Den klokken gjelder fra neste parti.

## Inviting

invite = Spill mot en venn
invite-how = Inviter med lenke eller QR-kode
invite-way = Hvordan dere spiller
invite-live = Direkte
invite-live-note = Vennen din åpner en lenke, og dere ser hverandres trekk med en gang.
invite-message = Med meldinger
invite-message-note = Hvert trekk gir en lenke som du sender i en hvilken som helst chat. Ingen tjener lagrer partiet.
invite-game = Hvilket spill
invite-clock = Tid til hver
invite-seat = Du spiller
invite-seat-x = Først
invite-seat-o = Sist
invite-seat-lot = Loddtrekning
invite-start = Start fra stillingen på brettet
invite-name = Navnet ditt (valgfritt)
invite-submit = Inviter

## Links

link = Lenke
link-code = Lenken som QR-kode
link-invite = Send invitasjonen
link-invite-note = Send denne lenken til vennen din, eller la vennen skanne koden.
link-move = Send trekket ditt
link-move-note = Denne lenken inneholder hele partiet. Vennen din åpner den og sender en tilbake.
link-watch = La andre se på
link-watch-note = Når begge plassene er tatt, kan alle som åpner denne lenken se på partiet.
link-seat = Spill på en annen enhet
link-seat-note = Denne lenken gir plassen din. Hold den for deg selv: den som har den, kan trekke for deg.
link-local = Denne adressen virker bare på denne maskinen.
link-selected = Lenken er merket. Kopier den derfra.
link-copy = Kopier
link-share = Del …
link-close = Ferdig

## At the table

table-title = Din tur
table-friend = Venn
table-waiting = Venter på vennen din
table-invited = Du er invitert
table-invites = { $name } inviterer deg til å spille { $side }.
table-invites-x = { $name } inviterer deg, og du åpner.
table-invites-o = { $name } inviterer deg, og åpner selv.
table-accept = Godta
table-connecting = Kobler til verten … Partiet fortsetter når den svarer.
table-here = { $name } er her.
table-away = { $name } er ikke tilkoblet.
table-watching = Du ser på.
table-watchers = { $n } ser på.
table-byMessage = Gjør trekket ditt, så får du en lenke å sende.
table-send = Vennen din trenger lenken for å fortsette. Åpne den du får tilbake.
table-sendEnd = Hvis du fikk siste ord, har ikke vennen din sett det ennå.
table-resign = Gi opp
table-confirm = Vil du gi opp dette partiet?
table-resignNow = Ja, gi opp
table-playOn = Spill videre
table-draw = Uavgjort
table-takeBack = Angre
table-watch = Tilskuere
table-device = Enhet
table-rematch = Omkamp
table-next = Gå til omkampen
offer-draw = { $name } tilbyr uavgjort.
offer-draw-own = Du har tilbudt uavgjort.
offer-takeback = { $name } ber om å få angre et trekk.
offer-takeback-own = Du har bedt om å få angre trekket ditt.
offer-rematch = { $name } vil ha omkamp.
offer-rematch-own = Du har bedt om omkamp.
offer-decline = Avslå
offer-declined = { $name } avslo.
offer-withdraw = Trekk tilbake
notice-takenBack = Trekket ble tatt tilbake.
notice-olderLink = Den lenken er eldre. Slik står partiet nå.
notice-playedElsewhere = Lenken har et valg av deg som ikke ble gjort i denne nettleseren.
fault-shared = Det partiet kunne ikke åpnes ({ $reason }).
friend-error-no-host = Det partiet ligger hos en vert, og denne siden har ingen. Åpne lenken slik du fikk den.
friend-error-no-game = Verten har ikke det partiet. Det kan være for gammelt, eller lenken kan være ufullstendig.
friend-error-bad-token = Den lenken gir ingen plass i dette partiet, så du ser på.
friend-error-seat-taken = Noen andre godtok først, så du ser på.
friend-error-refused = Verten tillot ikke det.
friend-error-rate = Det ble for mye på en gang. Vent litt, og prøv igjen.
friend-error-too-many-games = Verten har for mange partier fra nettverket ditt. Prøv igjen senere.
friend-error-storage = Verten fikk ikke lagret det, så det teller ikke. Disken kan være full.
friend-error-busy = Verten er full. Prøv igjen senere.
friend-error-lost = Fikk ikke kontakt med verten, så partiet ble ikke opprettet.
friend-error-other = Verten avslo: { $message }

## Opening rules

opening = Åpningsregel
opening-none = Ingen
opening-pro = Pro
opening-pro-steps = Svart åpner i sentrum, og spiller trekk 3 utenfor de midterste 5×5.
opening-swap2 = Swap2
opening-swap2-steps = Den første legger tre steiner. Den andre velger farge, eller legger to steiner til og lar den første velge.
opening-rif = RIF
opening-rif-steps = Den første legger tre steiner, og den andre velger farge. Etter trekk 4 tilbyr Svart to femtetrekk, og Hvit beholder ett.
opening-yamaguchi = Yamaguchi
opening-yamaguchi-steps = Den første legger tre steiner og sier hvor mange femtetrekk Svart må tilby. Den andre velger farge.
opening-soosorv = Soosorv-8
opening-soosorv-steps = Fargene kan byttes etter tre steiner, og igjen når Hvit har spilt trekk 4 og sagt hvor mange femtetrekk Svart må tilby.
opening-taraguchi = Taraguchi-10
opening-taraguchi-steps = De fem første steinene legges i stadig større kvadrater, og fargene kan byttes etter hver. Svart kan i stedet tilby ti femtetrekk.
opening-first = Første spiller
opening-second = Andre spiller
opening-computer = Maskinen
opening-turn = { $name } står for tur
task-own = Nå skal du { $task }.
task-other = { $name } skal { $task }.
task-place = legge en stein for { $side }
task-centre = legge den første steinen i sentrum
task-inside = legge en stein for { $side } i de midterste { $n }×{ $n }
task-outside = legge en stein for { $side } utenfor de midterste { $n }×{ $n }
task-choose = velge farge; { $side } har neste trekk
task-declare = si antall femtetrekk, opptil { $n }
task-offer = tilby femtetrekk: { $n } igjen
task-keep = beholde ett av de tilbudte trekkene
choice-take = Ta { $side }
choice-add = Legg to steiner til
choice-offer = Tilby { $n } trekk
taken-swap = Fargene ble byttet.
taken-stay = Fargene står.
taken-extend = { $name } utsetter valget.
taken-declare = Femtetrekk som skal tilbys: { $detail }.
taken-offer = { $name } tilbyr { $detail }.
