## Why a text is no limit.

QuantityError-Time = a time is a number and its unit, such as 250ms, 1.5s or 2min
QuantityError-Count = a count is a positive whole number, such as 50000, 50k or 2M

## The machine cannot hold a table of this size.

OutOfMemory-Table = there is not enough memory for a table of { $mib } MiB
