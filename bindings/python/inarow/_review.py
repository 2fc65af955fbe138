"""What decided a game."""

from dataclasses import dataclass

from . import _native
from ._arguments import AnyPosition, FirstColumn, Side, Winner, as_board
from ._search import Value, analysis_limits


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A move that made the proven result worse for its side."""

    ply: int
    """The number of the move, from 1."""
    side: Side
    move: str
    before: Winner
    after: Winner
    best: str
    line: list[str]
    """The best play after the move."""


@dataclass(frozen=True, slots=True)
class Mistake:
    """A move that should not have been played, whether or not it changed the result."""

    ply: int
    """The number of the move, from 1."""
    side: Side
    move: str
    best: str
    kind: str
    proven: bool


@dataclass(frozen=True, slots=True)
class Review:
    values: list[Value | None]
    """Of the start, and of the position after each move."""
    turning_points: list[TurningPoint]
    mistakes: list[Mistake]


def review(
    position: AnyPosition,
    *,
    game: str | None = None,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    hash_mib: int = 64,
    columns_from: FirstColumn | None = None,
) -> Review:
    """Goes through a game as `inarow review` does. With no limit given, each position gets up to 2 seconds."""
    limits = analysis_limits(depth, time, nodes)
    fields = _native.review(as_board(position, game, columns_from), _native.Settings(threads, hash_mib), limits)
    return Review(
        [value and Value(**value) for value in fields["values"]],
        [TurningPoint(**point) for point in fields["turning_points"]],
        [Mistake(**mistake) for mistake in fields["mistakes"]],
    )
