#error inarow must never compile this file
