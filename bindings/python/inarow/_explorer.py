"""The moves that one's own games and libraries have in a position."""

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._arguments import AnyPosition, FirstColumn, Path, Winner, as_board, whole_number
from ._native import Board


@dataclass(frozen=True, slots=True)
class ExploredMove:
    """A move, together with its mirror images. A game with no result counts only in `games`."""

    move: str
    games: int
    x_wins: int
    draws: int
    o_wins: int
    library_moves: int
    label: str | None
    comment: str | None
    value: int | None
    winner: Winner | None
    plies: int | None


@dataclass(frozen=True, slots=True)
class ExampleGame:
    """A game that came to the position after `ply` moves. `Board(file, number=number)` reads it."""

    file: str
    number: int
    x: str | None
    o: str | None
    date: str | None
    winner: Winner | None
    ply: int
    move: str | None


@dataclass(frozen=True, slots=True)
class Exploration:
    """What a collection has in one position. The most played move comes first."""

    game: str
    position: str
    opening_name: str | None
    games: int
    x_wins: int
    draws: int
    o_wins: int
    moves: list[ExploredMove]
    comment: str | None
    examples: list[ExampleGame]


class Explorer:
    """Reads files and folders of records once, to be asked about many positions.

    With no `game`, it is the one that most of the records are of.
    """

    def __init__(
        self, games: Path | Iterable[Path], *, game: str | None = None, columns_from: FirstColumn | None = None
    ) -> None:
        paths = [games] if isinstance(games, str | os.PathLike) else list(games)
        self._collection = _native.Collection(paths, _native.Notation(game, columns_from))
        self._columns_from = columns_from
        self.records: dict[str, int] = dict(self._collection.census())
        """How many records there are of each game."""
        self.game: str = Board(game=game or next(iter(self.records), None)).game
        count, first = self._collection.faults()
        if count:
            warnings.warn(f"records that could not be read whole: {count}. The first: {first}", stacklevel=2)

    def explore(
        self,
        position: AnyPosition = "startpos",
        *,
        examples: int = 5,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        threads: int = 1,
        hash_mib: int = 64,
    ) -> Exploration:
        """The moves played in a position, in any order and orientation. A limit adds the engine's value of each."""
        board = position if isinstance(position, Board) else as_board(position, self.game, self._columns_from)
        settings = _native.Settings(threads, hash_mib)
        limits = _native.Limits(depth, time, nodes)
        found = json.loads(self._collection.explore(board, whole_number("examples", examples), settings, limits))
        found["moves"] = [ExploredMove(**move) for move in found["moves"]]
        found["examples"] = [ExampleGame(**game) for game in found["examples"]]
        return Exploration(**{name: found[name] for name in Exploration.__slots__})


def explore(
    position: AnyPosition = "startpos",
    games: Path | Iterable[Path] = (),
    *,
    game: str | None = None,
    examples: int = 5,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    columns_from: FirstColumn | None = None,
) -> Exploration:
    """Asks about one position, as `inarow explore` does. For many, keep an `Explorer`."""
    if not games:
        raise ValueError("give games=: a file or a folder of records, or several")
    explorer = Explorer(games, game=game, columns_from=columns_from)
    return explorer.explore(position, examples=examples, depth=depth, time=time, nodes=nodes)
