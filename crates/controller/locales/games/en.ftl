## Counts

moves =
    { $n ->
        [one] { $n } move
       *[other] { $n } moves
    }
score = Score
score-draws =
    { $n ->
        [one] { $n } draw
       *[other] { $n } draws
    }

## The list of moves

history = Moves
history-empty = No moves yet.
history-move = Move { $number }: { $side }, { $move }
history-variation = { $move } (variation)
history-first = Go to the start
history-back = One move back
history-forward = One move forward
history-last = Go to the end
history-promote = Make main line
history-delete = Delete variation
history-restore = Bring the variation back

## The list of saved games

saved = Saved games
saved-empty = Each game is kept here as you play.
saved-carryOn = Back to the unfinished game
saved-unfinished = Unfinished
saved-won = { $side } won
saved-drawn = Draw
saved-review = Review
saved-export = Export
saved-delete = Delete
saved-restore = Deleted. Bring it back
saved-older = Show older ({ $n })
saved-newer = Show newer

## Backups

backup-save = Back up all
backup-restore = Restore…
backup-restored =
    { $n ->
        [one] { $n } game restored.
       *[other] { $n } games restored.
    }
backup-foreign = That is not a backup of saved games. For a single game, use Open.
backup-newer = That backup was made by a newer inarow, so nothing was restored.
backup-damaged = That backup is damaged or cut short, so nothing was restored.
backup-damagedGame = Game { $number } of the backup is damaged, so nothing was restored.
