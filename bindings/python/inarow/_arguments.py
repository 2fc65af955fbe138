"""The kinds of argument that several calls take, and their checks."""

import os
from collections.abc import Iterable
from numbers import Integral
from typing import Literal, TypeAlias

from ._native import Board

Side: TypeAlias = Literal["x", "o"]
Winner: TypeAlias = Literal["x", "o", "draw"]
Path: TypeAlias = str | os.PathLike[str]
AnyPosition: TypeAlias = Board | Path
FirstColumn: TypeAlias = Literal[0, 1]


def whole_number(name: str, value: int, least: int = 0, most: int = 2**64 - 1) -> int:
    if not (isinstance(value, Integral) and least <= value <= most):
        upward = f"from {least}" + (f" to {most}" if most < 2**32 else "")
        raise ValueError(f"{name} is a whole number {upward}, not {value!r}")
    return int(value)


def as_board(position: AnyPosition, game: str | None, columns_from: FirstColumn | None) -> Board:
    if not isinstance(position, Board):
        return Board(position, game, columns_from=columns_from)
    if game is not None and Board(game=game).game != position.game:
        raise ValueError(f"the board is one of {position.game}, not {game}")
    return position


def as_starts(positions: Iterable[AnyPosition] | None, game: str | None) -> list[Board]:
    """Copies of unfinished games of one kind, or none if there are no positions."""
    if positions is None:
        return []
    if isinstance(positions, str | Board):
        raise TypeError("positions are a list, even if there is only one")
    starts: list[Board] = []
    for index, position in enumerate(positions):
        try:
            starts.append(as_board(position, starts[0].game if starts else game, None).copy())
        except ValueError as error:
            raise ValueError(f"positions[{index}]: {error}") from None
        if starts[-1].winner:
            raise ValueError(f"positions[{index}]: the game is over after {starts[-1].notation}")
    if not starts:
        raise ValueError("there are no positions")
    return starts


def terms(counts: dict[str, int | None], seconds: dict[str, float | None]) -> dict[str, object]:
    """A match's numbers, checked and written as the command line takes them."""
    for name, count in counts.items():
        if count is not None and not (isinstance(count, int) and 0 <= count < 2**64):
            raise ValueError(f"{name} must be a whole number that is not negative, not {count!r}")
    for name, time in seconds.items():
        if time is not None and not (isinstance(time, int | float) and 0 <= time < 2**64):
            raise ValueError(f"{name} must be a number of seconds that is not negative, not {time!r}")
    times = {name: None if time is None else f"{time:.9f}s" for name, time in seconds.items()}
    return {**counts, **times}


def name_of(function: object) -> str:
    """A name that stays the same from one run to the next, as resuming a match requires."""
    return str(getattr(function, "__name__", type(function).__name__))


def refuse_kaggles_own(player: object) -> None:
    if isinstance(player, str) and player == "negamax":
        raise ValueError(
            "'negamax' is Kaggle's own agent: pass kaggle_environments.envs.connectx.connectx.negamax_agent, "
            "or a built-in player such as 'alphabeta:depth=4'"
        )
