## What the controller itself refuses.

Refusal-NewerVersion = det ble lagret i format { $version }, av en nyere inarow
Refusal-DetachedLine = linjen foran har ikke noe trekk { $after }
Refusal-DamagedGame = det lagrede partiet er skadet i linje { $line }, kolonne { $column }
