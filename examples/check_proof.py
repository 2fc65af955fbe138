"""Check a proof file by the rules alone: python check_proof.py FILE

Written from the specification, docs/proofs.md, and in its words. It reads version 2, in drop games, freestyle
and exact five.

Sets are integers. The point in column c and row r, from 0 at the top left, is bit r * (columns + 1) + c: the spare
column keeps a line from running round the edge. Loads are K + 1 sets of windows side by side, of which set n has the
windows whose load is at least n. So a dead window is in none, and `|` gives each window the higher of two loads.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import itemgetter, or_
from typing import NamedTuple

MAX_LINE_BYTES = 8192
MAX_PLIES = 500
LEMMA_NUMBERS = 2_000_000
NAMED_GAMES = {
    "connect4": "drop:7x6:4",
    "tictactoe": "free:3x3:3",
    "gomoku": "free:15x15:5",
    "gomoku-exact": "free:15x15:5:exact",
}


class ProofError(Exception):
    """The proof does not hold, or cannot be read."""


class Zone(NamedTuple):
    points: int
    loads: int


class Lemma(NamedTuple):
    player: int
    opponent: int
    zone: Zone


def require(condition: object, cause: str) -> None:
    if not condition:
        raise ProofError(cause)


def members(bits: int) -> Iterator[int]:
    while bits:
        highest = bits.bit_length() - 1
        yield highest
        bits ^= 1 << highest


def permute(bits: int, sources: list[int]) -> int:
    """Bit i of the result is bit sources[i]. Digits are much quicker here than shifts."""
    if not bits:
        return 0
    digits = f"{bits:0{len(sources)}b}"[::-1]
    return int("".join(itemgetter(*sources)(digits))[::-1], 2)


class Game:
    """The rules, and the arithmetic of zones. `player` and `opponent` are always sets of stones."""

    def __init__(self, drop: bool, columns: int, rows: int, k: int, exact: bool) -> None:
        self.drop = drop
        self.columns = columns
        self.rows = rows
        self.k = k
        self.exact = exact
        self.stride = columns + 1
        self.steps = (1, self.stride, self.stride + 1, self.stride - 1)
        self.names = {r * self.stride + c: f"{chr(ord('a') + c)}{r + 1}" for r in range(rows) for c in range(columns)}
        self.points = {name: point for point, name in self.names.items()}
        self.board = sum(1 << point for point in self.names)
        self.by_row = [((1 << columns) - 1) << r * self.stride for r in range(rows)]
        self.by_column = {str(c + 1): sum(1 << r * self.stride + c for r in range(rows)) for c in range(columns)}
        runs = [sum(1 << point + i * step for i in range(k)) for point in self.names for step in self.steps]
        self.windows = [run for run in runs if not run & ~self.board]
        self.width = len(self.windows)  # Of one of the sets in loads.
        self.every_window = (1 << self.width) - 1
        self.through = dict.fromkeys(self.names, 0)  # The windows that hold a point, in all K + 1 sets.
        for bit, window in enumerate(self.windows * (k + 1)):
            for point in members(window):
                self.through[point] |= 1 << bit
        self.symmetries = [self.sources(symmetry) for symmetry in range(2 if drop else 8 if columns == rows else 4)]
        self.moved = lru_cache(10_000)(self.move_lemma)
        self.holding_in_row = lru_cache(50_000)(lambda row: reduce(or_, (self.through[p] for p in members(row))))

    def sources(self, symmetry: int) -> tuple[list[int], list[int]]:
        """Where each bit of a set of points, and each bit of loads, comes from under a symmetry."""
        points = list(range(self.rows * self.stride))
        for point in self.names:
            r, c = divmod(point, self.stride)
            c = self.columns - 1 - c if symmetry & 1 else c
            r = self.rows - 1 - r if symmetry & 2 else r
            r, c = (c, r) if symmetry & 4 else (r, c)
            points[r * self.stride + c] = point
        index = {window: i for i, window in enumerate(self.windows)}
        windows = [index[sum(1 << points[point] for point in members(window))] for window in self.windows]
        return points, [n * self.width + i for n in range(self.k + 1) for i in windows]

    def move_lemma(self, lemma: Lemma, symmetry: int) -> Lemma:
        points, loads = self.symmetries[symmetry]
        zone = Zone(permute(lemma.zone.points, points), permute(lemma.zone.loads, loads))
        return Lemma(permute(lemma.player, points), permute(lemma.opponent, points), zone)

    def position(self, text: str, side: str) -> tuple[int, int]:
        """The stones of `side`, and those of the other side."""
        require(re.fullmatch(r"([xo/]|[1-9][0-9]?(?![0-9]))+", text), f"{text!r} is not a position")
        rows = re.sub(r"[0-9]+", lambda run: "." * int(run[0]), text).split("/")
        require([len(row) for row in rows] == [self.columns] * self.rows, "the position does not fit the board")
        marks = ".".join(rows)  # The dots that join them are the spare column.
        x, o = (sum(1 << point for point, mark in enumerate(marks) if mark == wanted) for wanted in "xo")
        require(not (self.drop and (x | o) << self.stride & self.board & ~(x | o)), "a disc has nothing under it")
        require(not (self.has_line(x) and self.has_line(o)), "both sides have a line")
        return (x, o) if side == "x" else (o, x)

    def has_line(self, stones: int) -> bool:
        for step in self.steps:
            starts = stones
            for i in range(1, self.k):
                starts &= stones >> i * step
            if self.exact:
                starts &= ~(stones << step | stones >> self.k * step)  # No stone before it, and none after.
            if starts:
                return True
        return False

    def legal(self, empty: int) -> int:
        return empty & ~(empty >> self.stride) if self.drop else empty

    def stone(self, move: str, empty: int) -> int:
        """The stone that a legal move puts, as a set."""
        named = self.by_column.get(move, 0) if self.drop else 1 << self.points[move] if move in self.points else 0
        stone = named & self.legal(empty)
        require(stone, f"{move!r} is not a legal move")
        return stone

    def holding(self, points: int) -> int:
        """The windows that hold any of these points. A row at a time, since the same rows come again and again."""
        windows = 0
        for row in self.by_row:
            if points & row:
                windows |= self.holding_in_row(points & row)
        return windows

    def plus_one(self, loads: int, windows: int) -> int:
        """Each of these windows joins the set above each that it is in, so a dead one stays dead."""
        return loads | (loads & windows) << self.width

    def loads(self, base: int, player: int, stones: int) -> int:
        """Dead where the player has a stone, and elsewhere the base plus the number of `stones` in the window."""
        loads = base & ~self.holding(player)
        for point in members(stones):
            loads = self.plus_one(loads, self.through[point])
        return loads

    def safe(self, zone: Zone) -> bool:
        return not zone.loads >> self.k * self.width

    def spared(self, zone: Zone, unanswered: int) -> int:
        if self.drop or not self.safe(zone):
            return 0
        spared = unanswered & ~zone.points
        for window in members(zone.loads >> (self.k - 1) * self.width):  # It is safe, so these have exactly K - 1.
            spared &= ~self.windows[window]
        return spared

    def serve(self, lemma: Lemma, player: int, opponent: int) -> Zone:
        if (lemma.player, lemma.opponent) == (player, opponent):
            return lemma.zone
        require(not self.drop, "the lemma is for another position")
        extra = opponent & ~lemma.opponent
        require(not lemma.player & ~player, "the player lacks a stone that it has in the lemma")
        require(not self.exact or lemma.player == player, "the player has a stone that it lacks in the lemma")
        require(not extra & lemma.zone.points, "an extra stone is on a point of the lemma's zone")
        zone = Zone(lemma.zone.points, self.loads(lemma.zone.loads, player, extra))
        require(self.safe(zone), "the lemma's zone is not safe here")
        return zone

    def pairing(self, names: list[str], player: int, empty: int) -> Zone:
        require(len(names) % 2 == 0, "the pairing has an odd number of points")
        points = [self.points.get(name, -1) for name in names]
        require(-1 not in points, "the pairing has a word that is not a point")
        require(len(set(points)) == len(points), "the pairing has a point twice")
        listed = sum(1 << point for point in points)
        require(not listed & ~empty, "the pairing has a point that is not empty")
        unpaired = self.every_window & ~self.holding(player)
        for first, second in zip(points[::2], points[1::2], strict=True):
            unpaired &= ~(self.through[first] & self.through[second])
        if unpaired:
            window = sorted(members(self.windows[next(members(unpaired))]))
            raise ProofError(f"the window {' '.join(self.names[point] for point in window)} holds no pair")
        return Zone(listed, 0)


def read_game(name: str) -> Game:
    found = re.fullmatch(r"(drop|free):([0-9]{1,2})x([0-9]{1,2}):([0-9]{1,2})(:exact)?", NAMED_GAMES.get(name, name))
    if not found:
        raise ProofError(f"this checker knows only drop games, freestyle and exact five, not {name!r}")
    drop, columns, rows, k, exact = found[1] == "drop", int(found[2]), int(found[3]), int(found[4]), bool(found[5])
    if drop:
        fits = 4 <= columns <= 16 and 4 <= rows <= 13 and columns * (rows + 1) <= 128
    else:
        fits = 2 <= columns <= 20 and 2 <= rows <= 20
    require(fits and 2 <= k <= max(columns, rows), f"there is no game {name}")
    require(not exact or (k == 5 and not drop), f"there is no game {name}")
    return Game(drop, columns, rows, k, exact)


class Reader:
    """The words of the file, and how far the check has come."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = iter(lines)
        self.number = 0
        self.words: list[str] = []  # The rest of the line, last word first.
        self.heading = ""  # Of the tree that is being checked.
        self.moves: list[str] = []  # From that tree's root.

    def more(self) -> bool:
        """Read on to the next word, if there is one."""
        while not self.words and (line := next(self.lines, None)) is not None:
            self.number += 1
            line = line.removesuffix("\n")
            require(len(line.encode()) <= MAX_LINE_BYTES, f"the line is longer than {MAX_LINE_BYTES} bytes")
            text = line.partition("#")[0]
            require(text.isascii(), "only a comment may have characters beyond ASCII")
            self.words = re.findall(r"[()\[\]]|[^()\[\]\s]+", text.lower(), re.ASCII)[::-1]
        return bool(self.words)

    def word(self) -> str:
        require(self.words or self.more(), "the file ends too soon")
        return self.words.pop()

    def line(self, pattern: str, expected: str) -> re.Match[str]:
        """A header line or a heading, which has a line to itself."""
        require(not self.words, "the line goes on after its tree is complete")
        require(self.more(), f"the file ends too soon: expected {expected}")
        found = re.fullmatch(pattern, " ".join(reversed(self.words)))
        if not found:
            raise ProofError(f"expected {expected}")
        self.words = []
        return found


class Part:
    """One player's lemmas and strategy. It starts with no lemmas, since the other player's can never serve."""

    def __init__(self, reader: Reader, game: Game, side: str, draw: bool) -> None:
        self.reader = reader
        self.game = game
        self.side = side
        self.draw = draw
        self.lemmas: dict[int, Lemma] = {}

    def check(self, start: str, to_move: str) -> None:
        reader, game, side = self.reader, self.game, self.side
        pattern = rf"lemma ([0-9]{{1,9}}) (\S+) {side}|strategy {side}"
        expected = f"'strategy {side}', or 'lemma NUMBER POSITION' with {side} to move"
        while (heading := reader.line(pattern, expected))[1]:
            number = int(heading[1])
            require(number < LEMMA_NUMBERS, f"a lemma's number must be below {LEMMA_NUMBERS}")
            player, opponent = game.position(heading[2], side)
            over = game.has_line(player) or game.has_line(opponent) or player | opponent == game.board
            require(not over, "the game is over in the lemma's position")
            reader.heading = f"lemma {number}"
            self.lemmas[number] = Lemma(player, opponent, self.tree(player, opponent, True))  # Only once it holds.
            reader.heading = ""
        reader.heading = f"strategy {side}"
        player, opponent = game.position(start, side)
        # A tree looks only for a line of the side that has just moved, but at the start either may have one.
        require(not game.has_line(opponent), "the opponent has won")
        if not game.has_line(player):
            self.tree(player, opponent, to_move == side)
        reader.heading = ""

    def tree(self, player: int, opponent: int, players_turn: bool) -> Zone:
        """Read a tree, check that it holds, and derive its zone."""
        reader, game = self.reader, self.game
        require(len(reader.moves) <= MAX_PLIES, f"the line of play is longer than {MAX_PLIES} plies")
        require(not (players_turn and game.has_line(opponent)), "the opponent has won")
        won = not players_turn and game.has_line(player)
        empty = game.board & ~(player | opponent)
        if won or not empty:
            require(won or self.draw, "the game is drawn")
            return Zone(0, 0 if game.drop else game.loads(game.every_window, player, opponent))
        word = reader.word()
        if players_turn and word.startswith("@"):
            return game.serve(self.lemma(word), player, opponent)
        if players_turn:
            stone = game.stone(word, empty)
            reader.moves.append(word)
            zone = self.tree(player | stone, opponent, False)
            reader.moves.pop()
            return Zone(zone.points | stone, zone.loads)
        if word == "[":
            require(self.draw and not game.drop, "a pairing needs a draw, in a game with zones")
            return game.pairing(list(iter(reader.word, "]")), player, empty)
        require(word == "(", f"expected the opponent's replies, not {word!r}")
        return self.replies(player, opponent, empty)

    def lemma(self, word: str) -> Lemma:
        found = re.fullmatch(r"@([0-9]{1,9})(?:/([0-9]))?", word)
        if not found or int(found[1]) not in self.lemmas:
            raise ProofError(f"{word!r} names no lemma that has been checked for {self.side}")
        lemma, symmetry = self.lemmas[int(found[1])], int(found[2] or 0)
        require(symmetry < len(self.game.symmetries), f"this game has no symmetry {symmetry}")
        return self.game.moved(lemma, symmetry) if symmetry else lemma

    def replies(self, player: int, opponent: int, empty: int) -> Zone:
        reader, game = self.reader, self.game
        unanswered = game.legal(empty)
        points = loads = 0
        while (reply := reader.word()) != ")":
            stone = 0 if reply == "pass" and not game.drop else game.stone(reply, empty)
            reader.moves.append(reply)
            zone = self.tree(player, opponent | stone, True)
            reader.moves.pop()
            unanswered &= ~stone
            spared = game.spared(zone, unanswered)
            unanswered &= ~spared
            points |= zone.points
            loads |= game.plus_one(zone.loads, game.holding(spared))
        if unanswered:
            point = next(members(unanswered))
            name = point % game.stride + 1 if game.drop else game.names[point]
            raise ProofError(f"the reply {name} is neither listed nor spared")
        return Zone(points, loads)


def check(lines: Iterable[str]) -> str:
    """Say what the proof shows, or raise ProofError at its first fault."""
    reader = Reader(lines)
    try:
        version = reader.line(r"inarow-proof (\S+)", "'inarow-proof 2'")[1]
        require(version == "2", f"this checker reads only version 2, not {version!r}")
        name = reader.line(r"game (\S+)", "'game GAME'")[1]
        game = read_game(name)
        start, to_move = reader.line(r"start (\S+) ([xo])", "'start POSITION', with a position string").groups()
        game.position(start, to_move)  # Now, so that a fault in it gets this line's number.
        winner = reader.line(r"winner (x|o|draw)", "'winner x', 'winner o' or 'winner draw'")[1]
        for side in "xo" if winner == "draw" else winner:
            Part(reader, game, side, winner == "draw").check(start, to_move)
        require(not reader.more(), "nothing may follow the last part")
    except ProofError as error:
        tree = f", in {reader.heading}" if reader.heading else ""
        moves = f", after {' '.join(reader.moves)}" if reader.moves else ""
        raise ProofError(f"line {max(reader.number, 1)}{tree}{moves}: {error}") from None
    claim = f"{name} is a draw" if winner == "draw" else f"{winner} wins {name}"
    return f"The proof holds: {claim} from {start} {to_move}"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("Usage: python check_proof.py FILE")
    try:
        with open(sys.argv[1], encoding="utf-8-sig", errors="replace") as file:
            # With a size, a huge line is refused without being read whole.
            print(check(iter(lambda: file.readline(2 * MAX_LINE_BYTES), "")))
    except OSError as error:
        sys.exit(f"Cannot read {sys.argv[1]}: {error.strerror}")
    except ProofError as error:
        sys.exit(f"The proof is refused at {error}")


if __name__ == "__main__":
    main()
