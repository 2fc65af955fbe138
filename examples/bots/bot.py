#!/usr/bin/env python3
"""A Trinity bot to copy. It needs nothing but Python. Improve `evaluate` and `choose`.

inarow match --game trinity "ugi:python3 bot.py" random
"""

import sys
from dataclasses import dataclass, replace

Cell = tuple[int, int]  # Row and column, from 0 at the top left.

CELLS = [(row, column) for row in range(9) for column in range(9)]
MYSTIC = {(1, 1), (1, 7), (7, 1), (7, 7)}
BOMB = {(2, 4), (4, 2), (4, 6), (6, 4)}
SABOTAGE = {(3, 4), (4, 3), (4, 4), (4, 5), (5, 4)}
OTHER = {"x": "o", "o": "x"}
START = "4x4/9/9/9/x7o/9/9/9/4o4 x 2 1"
WINDOWS = [
    [(row + step * down, column + step * right) for step in range(5)]
    for row, column in CELLS
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if (row + 4 * down, column + 4 * right) in CELLS
]


@dataclass(frozen=True)
class State:
    stones: dict[Cell, str]
    side: str
    phase: int
    left: int  # Placements left in this turn.

    def placements(self) -> list[Cell]:
        """The legal cells. If there are none, the only move is a pass."""
        near = {(r + dr, c + dc) for r, c in self.stones for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
        free = [cell for cell in CELLS if cell not in self.stones and sum(cell) % 3 == self.phase]
        return [cell for cell in free if cell in near or not self.stones]

    def after(self, cell: Cell | None) -> "State":
        """The state after a placement, or after a pass if `cell` is None."""
        if cell is None:
            return replace(self, side=OTHER[self.side], phase=(self.phase + (self.side == "o")) % 3)
        stones = dict(self.stones)
        if cell in BOMB:
            stones = {at: side for at, side in stones.items() if at[0] != cell[0] and at[1] != cell[1]}
        stones[cell] = OTHER[self.side] if cell in SABOTAGE else self.side
        left = self.left - (cell not in MYSTIC)
        if left == 0:
            return State(stones, OTHER[self.side], (self.phase + 1) % 3, 2)
        return State(stones, self.side, self.phase, left)


def evaluate(state: State, me: str) -> int:
    """Higher is better for `me`. A window of five counts for the side that has it to itself."""
    total = 0
    for window in WINDOWS:
        stones = [state.stones.get(cell) for cell in window]
        mine, theirs = stones.count(me), stones.count(OTHER[me])
        if mine == 0 or theirs == 0:
            total += 10**mine - 10**theirs
    return total


def choose(state: State) -> Cell | None:
    """Looks one ply ahead. In a deeper search, ask `state.side` whose turn it is: sides move twice."""
    return max(state.placements(), key=lambda cell: evaluate(state.after(cell), state.side), default=None)


def read_position(words: list[str]) -> State:
    """Reads `fen BOARD SIDE PHASE LEFT [moves ...]` or `startpos [moves ...]`."""
    if words[0] == "fen" and words[1].count("/") != 8:
        sys.exit("this bot plays only Trinity: add --game trinity")
    board, side, phase, left, *moves = words[1:] if words[0] == "fen" else START.split() + words[1:]
    symbols = "".join("." * int(symbol) if symbol.isdigit() else symbol for symbol in board.replace("/", ""))
    stones = {cell: symbol for cell, symbol in zip(CELLS, symbols, strict=True) if symbol != "."}
    state = State(stones, side, int(phase), int(left))
    for move in moves[1:]:
        state = state.after(None if move == "pass" else (int(move[1]) - 1, ord(move[0]) - ord("a")))
    return state


def main() -> None:
    state = read_position(["startpos"])
    for line in sys.stdin:
        # The host waits for each answer, so flush it. Print your own notes to sys.stderr.
        match line.split():
            case ["ugi"]:
                print("id name example\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", *words]:
                state = read_position(words)
            case ["go", *_]:
                cell = choose(state)
                print("bestmove", f"{'abcdefghi'[cell[1]]}{cell[0] + 1}" if cell else "pass", flush=True)
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
