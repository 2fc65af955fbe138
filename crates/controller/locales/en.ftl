## What the controller itself refuses.

Refusal-NewerVersion = it was saved in format { $version }, by a newer inarow
Refusal-DetachedLine = the line before it has no move { $after }
Refusal-UnknownRule = there is no such opening rule
Refusal-RuleWithPosition = a game under an opening rule starts from the empty board
Refusal-NoMessage = the link is damaged
Refusal-OtherGame = the link does not go on from your copy, which is kept as it was
Refusal-DamagedGame = the saved game is damaged at line { $line }, column { $column }
