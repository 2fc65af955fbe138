## What the controller itself refuses.

Refusal-NewerVersion = det ble lagret i format { $version }, av en nyere inarow
Refusal-DetachedLine = linjen foran har ikke noe trekk { $after }
Refusal-UnknownRule = den åpningsregelen finnes ikke
Refusal-RuleWithPosition = et parti med åpningsregel begynner på tomt brett
Refusal-NoMessage = lenken er skadet
Refusal-OtherGame = lenken bygger ikke på din kopi, som er beholdt slik den var
Refusal-DamagedGame = det lagrede partiet er skadet i linje { $line }, kolonne { $column }
