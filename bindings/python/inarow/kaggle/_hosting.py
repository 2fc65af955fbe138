"""Calling an agent as Kaggle calls it."""

import copy
import inspect
import operator
import os
import sys
import time
import tokenize
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._native import Board
from .._search import name_of
from ._observations import OVERAGE, configuration, observation


class IllegalColumn(ValueError):
    """An agent's answer is not an open column."""


class OutOfOverage(TimeoutError):
    """An agent has used up its time."""


@dataclass(frozen=True)
class _AgentFile:
    """The source is kept, so that a worker on another machine needs no copy of the file."""

    path: str
    source: str

    @staticmethod
    def read(path: str | os.PathLike[str]) -> "_AgentFile":
        with tokenize.open(path) as file:
            read = _AgentFile(os.fspath(path), file.read())
        compile(read.source, read.path, "exec")
        return read

    def run(self) -> Callable[..., Any]:
        """The last callable that the file defines. While it runs, it can import the files beside it."""
        names: dict[str, Any] = {}
        folder = os.path.dirname(self.path)
        sys.path.append(folder)
        try:
            exec(compile(self.source, self.path, "exec"), names)
        finally:
            sys.path.remove(folder)
        callables: list[Callable[..., Any]] = [value for value in names.values() if callable(value)]
        if not callables:
            raise ValueError(f"{self.path} defines no function to be the agent")
        return callables[-1]


@dataclass
class _Episode:
    """One side of one game."""

    function: Callable[..., Any] | None
    overage: float
    last: Board | None = None

    def leads_to(self, board: Board) -> bool:
        if self.last is None or self.last.game != board.game:
            return False
        before, now = "".join(self.last.cells), "".join(board.cells)
        return before != now and all(old in (".", new) for old, new in zip(before, now, strict=True))


class HostedAgent:
    """An agent as a function from a board to a move. A board that does not follow from its last begins a new game."""

    def __init__(
        self, agent: Callable[..., int] | str | os.PathLike[str], overage: float | None, act_timeout: float
    ) -> None:
        if not (act_timeout >= 0 and (overage or 0) >= 0):
            raise ValueError(f"overage and act_timeout are numbers of seconds, not {overage} and {act_timeout}")
        self.agent = agent if callable(agent) else _AgentFile.read(agent)
        self.__name__ = name_of(agent) if callable(agent) else Path(agent).name
        self.overage = overage
        self.act_timeout = act_timeout
        self._episodes: dict[str, _Episode] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_episodes": {}}

    def afresh(self) -> "HostedAgent":
        return copy.copy(self)

    def _episode(self, board: Board) -> _Episode:
        episode = self._episodes.get(board.turn)
        if episode is None or not episode.leads_to(board):
            function = None if isinstance(self.agent, _AgentFile) else self.agent
            episode = _Episode(function, OVERAGE if self.overage is None else self.overage)
        return episode

    def time_allowed(self, board: Board) -> float | None:
        """The seconds for this move, if it plays on Kaggle's clock."""
        return None if self.overage is None else self.act_timeout + self._episode(board).overage

    def __call__(self, board: Board) -> str:
        episode = self._episodes[board.turn] = self._episode(board)
        episode.last = board.copy()
        seen, settings = observation(board), configuration(board)
        seen.remainingOverageTime = episode.overage
        settings.actTimeout = settings.timeout = self.act_timeout
        began = time.perf_counter()
        if isinstance(self.agent, _AgentFile):
            settings["__raw_path__"] = self.agent.path
            episode.function = episode.function or self.agent.run()
        assert episode.function is not None
        answer = episode.function(*(seen, settings)[: self._argument_count(episode.function)])
        if self.overage is not None:
            episode.overage -= max(0, time.perf_counter() - began - self.act_timeout)
            if episode.overage < 0:
                raise OutOfOverage(f"used up its {self.overage:g}s of overage")
        return self._move_of(answer, board)

    def _argument_count(self, function: Callable[..., Any]) -> int:
        """Kaggle counts named arguments, defaults and all. Outside a file, a wrapper that takes *args gets both."""
        code = getattr(function, "__code__", None)
        if code is None or (code.co_flags & inspect.CO_VARARGS and not isinstance(self.agent, _AgentFile)):
            return 2
        return int(code.co_argcount)

    def _move_of(self, answer: Any, board: Board) -> str:
        column = operator.index(answer) if hasattr(answer, "__index__") else None
        if column not in board.legal_actions():
            raise IllegalColumn(f"returned {answer!r}, but the open columns, from 0, are {board.legal_actions()}")
        if isinstance(answer, bool) or not isinstance(answer, int):
            kind = type(answer).__name__
            warnings.warn(f"{self.__name__} returned {kind}, which Kaggle would refuse: use int(column)", stacklevel=3)
        return board.move_of(column)
