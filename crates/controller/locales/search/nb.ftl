## The controls

search-title = Søket
search-algorithm = Metode
search-algorithm-minimax = Minimax
search-algorithm-alphabeta = Alfa-beta
search-algorithm-mcts = Monte Carlo
search-depth = Dybde
search-eval = Evaluering
search-eval-windows = Vinduer
search-eval-runs = Rekker
search-eval-centre = Sentrum
search-ordering = Trekkrekkefølge
search-ordering-off = Som de kommer
search-ordering-on = Beste først
search-nodes = Utspillinger
search-default = Standard
search-copy = Kopier lenke
search-copied = Lenken er kopiert.
search-close = Lukk
search-first = Første steg
search-back = Forrige steg
search-forward = Neste steg
search-last = Siste steg
search-play = Spill av
search-pause = Pause
search-nextCut = Neste avskjæring
search-slider = Steg
search-searching = Søker …
search-failed = Søket svarte ikke. Endre en innstilling for å prøve igjen.
search-refused = Det er ikke noe tre å vise ({ $reason }).

## The tree

search-totals-plain = { $nodes } noder.
search-totals-pruned = { $nodes } noder; avskårne trekk: { $pruned }.
search-key-plain = Verdiene gjelder { $side }: ▲ velger den høyeste, ▼ den laveste.
search-key-pruned = { $side } (▲) er alt sikret minst α, og motstanderen (▼) høyst β.
search-key-playouts = Hver viser poengandelen til { $side }, der uavgjort er en halv seier, og antall utspillinger.
search-root = nå
search-again = trekker igjen
search-cutOff = avskåret
search-more = til
search-playoutNumber = Utspilling { $n }
search-win = seier { $n }
search-loss = tap { $n }
search-start = Stillingen på brettet
search-after = Etter { $moves }

## Each step in words

search-step-enter-max = { $side } er i trekket og vil ha den høyeste verdien.
search-step-enter-min = { $side } er i trekket og vil ha den laveste verdien.
search-step-again-max = { $side } trekker igjen, så også denne noden velger den høyeste verdien.
search-step-again-min = { $side } trekker igjen, så også denne noden velger den laveste verdien.
search-step-window = Den begynner med α = { $alpha } og β = { $beta }.
search-step-leaf = Søket går ikke dypere. Evalueringen gir { $value }.
search-step-over = Her er partiet slutt, så verdien er eksakt: { $value }.
search-step-leave-max = Den høyeste verdien, { $value } for trekk { $move }, sendes opp i treet.
search-step-leave-min = Den laveste verdien, { $value } for trekk { $move }, sendes opp i treet.
search-step-atLeast = Stillingen er verdt minst { $value }: så god for { $root } at motstanderen vil unngå den.
search-step-atMost = Stillingen er verdt høyst { $value }, og { $root } kan få minst like mye andre steder.
search-step-alphaRises = I noden over stiger α til denne verdien.
search-step-betaFalls = I noden over synker β til denne verdien.
search-step-cut =
    { $n ->
        [one] α = { $alpha } har nådd β = { $beta }. { $other } har noe minst like godt og kommer ikke hit, så det siste trekket skjæres av.
       *[other] α = { $alpha } har nådd β = { $beta }. { $other } har noe minst like godt og kommer ikke hit, så de { $n } andre trekkene skjæres av.
    }
search-step-done = Søket er ferdig: { $side } spiller { $move }, med verdien { $value }.
search-step-playouts = Av { $visits } utspillinger herfra vant { $root } { $wins }, spilte { $draws } uavgjort og tapte { $losses }: { $score } av poengene.
search-step-oneWin = { $root } vant den ene utspillingen herfra.
search-step-oneDraw = Den ene utspillingen herfra endte uavgjort.
search-step-oneLoss = { $root } tapte den ene utspillingen herfra.
search-step-mostTried = { $side } prøvde { $move } oftest.
search-step-mostTriedRoot = { $side } spiller { $move }, trekket som ble prøvd oftest.
search-step-noneYet = Ingen utspilling herfra er talt med ennå.
search-step-selectRoot = Utvelgelse: den stopper i roten, som har et trekk som ikke er prøvd.
search-step-select = Utvelgelse: hver side følger trekket som best forener høy poengandel med få utspillinger.
search-step-untried = Den stopper her, der et trekk er uprøvd.
search-step-ended = Den kommer til slutten av et parti.
search-step-deepest = Her får ikke treet vokse mer.
search-step-expand = Utvidelse: det uprøvde trekket { $move } legges til i treet.
search-step-playout = Utspilling: begge sider trekker tilfeldig til partiet er slutt.
search-step-noPlayout = Utspilling: her er partiet allerede slutt.
search-step-won = { $winner } vinner.
search-step-drawn = Det blir uavgjort.
search-step-backUp-wins = Tilbakeføring: hver node herfra og opp til roten teller én utspilling til, en seier for { $root }.
search-step-backUp-draws = Tilbakeføring: hver node herfra og opp til roten teller én utspilling til, en uavgjort.
search-step-backUp-losses = Tilbakeføring: hver node herfra og opp til roten teller én utspilling til, et tap for { $root }.
