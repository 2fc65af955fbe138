"""Checking a search against ours."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from . import _native
from ._arguments import name_of, terms
from ._native import Board, Limits
from ._seats import Answer, Seat
from ._summaries import Summary, summarise

Search: TypeAlias = Callable[[Board, int], str | tuple[str, float] | tuple[str, float, int]]
"""A function from a board and a depth to a move, with its value for the side to move and the nodes if it has them."""


@dataclass(frozen=True, repr=False)
class Checkup(Summary):
    """The fault, if any, and the simplest search that shows it."""

    fault: str | None
    position: str | None
    depth: int
    expected: float | str | None
    got: float | str | None


class _SearchSeat(Seat):
    def _advice(self, error: BaseException) -> str:
        return ""

    def _answer(self, board: Board, limits: Limits) -> Answer:
        found: Any = self.player(board)
        if not isinstance(found, tuple):
            return Answer(found)
        move, value, nodes = (*found, None, None)[:3]
        return Answer(move, nodes, value=None if value is None else float(value))


def _seat(search: Any, depth: int) -> Seat:
    return _SearchSeat(lambda board: search(board, depth))


def check(
    search: str | Search,
    *,
    game: str | None = None,
    depth: int | None = None,
    positions: int = 60,
    seed: int = 0,
    alphabeta: bool = False,
    timeout: float | None = None,
) -> Checkup:
    """Compares a search that uses the `centre` evaluation with ours, as `inarow check` does. Times are seconds."""
    if not (isinstance(search, str) or callable(search)):
        raise TypeError(f"a search is a player's name or a function of a board and a depth, not {search!r}")
    checked = terms({"positions": positions, "seed": seed, "depth": depth}, {"timeout": timeout})
    name = search if isinstance(search, str) else name_of(search)
    seats = None if isinstance(search, str) else partial(_seat, search)
    request = json.dumps([name, game, positions, seed, alphabeta, checked])
    return summarise(Checkup, *_native.check(seats, request, lambda done, note: None))
