// A board's cells are numbered in reading order.

/**
 * @param {number} cell
 * @param {number} columns
 */
export const placeOf = (cell, columns) => ({ row: Math.floor(cell / columns), column: cell % columns });
