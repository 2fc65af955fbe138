## The controls

search-title = The search
search-algorithm = Method
search-algorithm-minimax = Minimax
search-algorithm-alphabeta = Alpha-beta
search-algorithm-mcts = Monte Carlo
search-depth = Depth
search-eval = Evaluation
search-eval-windows = Windows
search-eval-runs = Runs
search-eval-centre = Centre
search-ordering = Move order
search-ordering-off = As they come
search-ordering-on = Best first
search-nodes = Playouts
search-default = Default
search-copy = Copy link
search-copied = Link copied.
search-close = Close
search-first = First step
search-back = Previous step
search-forward = Next step
search-last = Last step
search-play = Play
search-pause = Pause
search-nextCut = Next cut-off
search-slider = Step
search-searching = Searching…
search-failed = The search did not answer. Change a setting to try again.
search-refused = There is no tree to show ({ $reason }).

## The tree

search-totals-plain = { $nodes } nodes.
search-totals-pruned = { $nodes } nodes; moves cut off: { $pruned }.
search-key-plain = Values are for { $side }: ▲ takes the highest, ▼ the lowest.
search-key-pruned = { $side } (▲) is already sure of at least α, and the opponent (▼) of at most β.
search-key-playouts = Each shows the score of { $side }, in which a draw is half a win, and the number of playouts.
search-root = now
search-again = moves again
search-cutOff = cut off
search-more = more
search-playoutNumber = Playout { $n }
search-win = win { $n }
search-loss = loss { $n }
search-start = The position on the board
search-after = After { $moves }

## Each step in words

search-step-enter-max = { $side } is to move, and wants the highest value.
search-step-enter-min = { $side } is to move, and wants the lowest value.
search-step-again-max = { $side } moves again, so this node also takes the highest value.
search-step-again-min = { $side } moves again, so this node also takes the lowest value.
search-step-window = It begins with α = { $alpha } and β = { $beta }.
search-step-leaf = The search goes no deeper. The evaluation gives { $value }.
search-step-over = The game is over here, so the value is exact: { $value }.
search-step-leave-max = The highest value, { $value } for move { $move }, goes up the tree.
search-step-leave-min = The lowest value, { $value } for move { $move }, goes up the tree.
search-step-atLeast = This position is worth at least { $value }: so good for { $root } that the opponent will avoid it.
search-step-atMost = This position is worth at most { $value }, and { $root } can do as well elsewhere.
search-step-alphaRises = Above it, α rises to that.
search-step-betaFalls = Above it, β falls to that.
search-step-cut =
    { $n ->
        [one] α = { $alpha } has reached β = { $beta }. { $other } can do as well elsewhere and will not come here, so the last move is cut off.
       *[other] α = { $alpha } has reached β = { $beta }. { $other } can do as well elsewhere and will not come here, so the other { $n } moves are cut off.
    }
search-step-done = The search is done: { $side } plays { $move }, with the value { $value }.
search-step-playouts = Of the { $visits } playouts from here, { $root } won { $wins }, drew { $draws } and lost { $losses }: a score of { $score }.
search-step-oneWin = { $root } won the one playout from here.
search-step-oneDraw = The one playout from here was a draw.
search-step-oneLoss = { $root } lost the one playout from here.
search-step-mostTried = { $side } tried { $move } most often.
search-step-mostTriedRoot = { $side } plays { $move }, the move tried most often.
search-step-noneYet = No playout from here has been counted yet.
search-step-selectRoot = Selection: it stops at the root, which has a move that has not been tried.
search-step-select = Selection: each side follows the move that best combines a high score for itself with few playouts.
search-step-untried = It stops here, where a move is untried.
search-step-ended = It comes to the end of a game.
search-step-deepest = The tree may grow no further here.
search-step-expand = Expansion: the untried move { $move } joins the tree.
search-step-playout = Playout: both sides move at random until the game ends.
search-step-noPlayout = Playout: the game is already over here.
search-step-won = { $winner } wins.
search-step-drawn = It is a draw.
search-step-backUp-wins = Back-propagation: each node from here up to the root counts one more playout, a win for { $root }.
search-step-backUp-draws = Back-propagation: each node from here up to the root counts one more playout, a draw.
search-step-backUp-losses = Back-propagation: each node from here up to the root counts one more playout, a loss for { $root }.
