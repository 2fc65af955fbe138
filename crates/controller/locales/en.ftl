## What the controller itself refuses.

Refusal-NewerVersion = it was saved in format { $version }, by a newer inarow
Refusal-DetachedLine = the line before it has no move { $after }
Refusal-DamagedGame = the saved game is damaged at line { $line }, column { $column }
