## Why a text is no limit.

QuantityError-Time = en tid er et tall med enhet, som 250ms, 1.5s eller 2min
QuantityError-Count = et antall er et positivt heltall, som 50000, 50k eller 2M

## The machine cannot hold a table of this size.

OutOfMemory-Table = det er ikke nok minne til en tabell på { $mib } MiB
