## Why a text is no limit.

QuantityError-Time = un tiempo es un número con su unidad, como 250ms, 1.5s o 2min
QuantityError-Count = una cantidad es un número entero positivo, como 50000, 50k o 2M

## The machine cannot hold a table of this size.

OutOfMemory-Table = no hay memoria suficiente para una tabla de { $mib } MiB
