"""Calling an agent as Kaggle calls it."""

import copy
import inspect
import operator
import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._arguments import name_of
from .._native import Board, Stopwatch
from ._agent_file import AgentFile
from ._observations import OVERAGE, configuration, observation


class IllegalColumn(ValueError):
    """An agent's answer is not an open column."""


class OutOfOverage(TimeoutError):
    """An agent has used up its time."""


@dataclass
class _Episode:
    """One side of one game."""

    overage: float
    function: Callable[..., Any] | None = None
    last: Board | None = None

    def leads_to(self, board: Board) -> bool:
        """Whether the board is the last one with a disc more for each side."""
        if self.last is None or self.last.game != board.game:
            return False
        pairs = zip("".join(self.last.cells), "".join(board.cells), strict=True)
        return sorted(old + new for old, new in pairs if old != new) == [".o", ".x"]


def _earlier_turns(board: Board) -> list[Board]:
    """The boards that the side to move has been shown so far, had the game been an episode."""
    earlier = board.copy()
    turns: list[Board] = []
    while len(earlier.moves) >= 2:
        earlier.undo()
        earlier.undo()
        turns.insert(0, earlier.copy())
    if observation(earlier).step > 1:
        # The game was set up, so its first turn has to be made up.
        first = Board(game=board.game)
        if board.turn == "o":
            first.play(first.move_of(max(board.cells[-1].find("x"), 0)))
        turns.insert(0, first)
    return turns


class HostedAgent:
    """An agent as a function from a board to a move. A board that does not follow from its last begins a new game."""

    def __init__(
        self, agent: Callable[..., int] | str | os.PathLike[str], overage: float | None, act_timeout: float
    ) -> None:
        if not (act_timeout >= 0 and (overage or 0) >= 0):
            raise ValueError(f"overage and act_timeout are numbers of seconds, not {overage} and {act_timeout}")
        self.agent = agent if callable(agent) else AgentFile.read(agent)
        self.__name__ = name_of(agent) if callable(agent) else Path(agent).name
        self.overage = overage
        self.act_timeout = act_timeout
        self.lead_in_seconds = 0.0
        """How much of the last move's time went before the call that gave the move."""
        self._is_seated = False
        self._episodes: dict[str, _Episode] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_episodes": {}}

    def afresh(self) -> "HostedAgent":
        """A copy for a seat at a game, whose start is not the caller's choice."""
        seated = copy.copy(self)
        seated._is_seated = True
        return seated

    def time_allowed(self, board: Board) -> float | None:
        """The seconds for this move, if it plays on Kaggle's clock."""
        if self.overage is None:
            return None
        episode = self._episode_of(board)
        return self.act_timeout + (self.overage if episode is None else episode.overage)

    def __call__(self, board: Board) -> str:
        stopwatch = Stopwatch()
        if episode := self._episode_of(board):
            return self._move_of(self._call(episode, board, stopwatch), board)
        turns = _earlier_turns(board)
        short_lead_in = turns[:1] if self._needs_first_turn() else []
        try:
            return self._begin_episode(short_lead_in, board, stopwatch)
        except Exception as error:
            if isinstance(error, OutOfOverage) or short_lead_in == turns:
                raise
        return self._begin_episode(turns, board, stopwatch)

    def _episode_of(self, board: Board) -> _Episode | None:
        episode = self._episodes.get(board.turn)
        return episode if episode is not None and episode.leads_to(board) else None

    def _needs_first_turn(self) -> bool:
        """A function keeps its state from the last game until it sees a first turn.

        A file has no such state, and one that keeps a search tree would take its answer there for a move of the game.
        """
        return self._is_seated and (not isinstance(self.agent, AgentFile) or self.agent.mentions_step())

    def _begin_episode(self, lead_in: list[Board], board: Board, stopwatch: Stopwatch) -> str:
        episode = _Episode(OVERAGE if self.overage is None else self.overage)
        self._episodes[board.turn] = episode
        for turn in lead_in:
            self._call(episode, turn, stopwatch)
        return self._move_of(self._call(episode, board, stopwatch), board)

    def _call(self, episode: _Episode, board: Board, stopwatch: Stopwatch) -> Any:
        began = self.lead_in_seconds = stopwatch.seconds()
        episode.last = board.copy()
        seen = observation(board)
        seen.remainingOverageTime = episode.overage
        settings = configuration(board)
        settings.actTimeout = settings.timeout = self.act_timeout
        if isinstance(self.agent, AgentFile):
            settings["__raw_path__"] = self.agent.path
        if episode.function is None:
            episode.function = self.agent.run() if isinstance(self.agent, AgentFile) else self.agent
        arguments = (seen, settings)[: self._argument_count(episode.function)]
        answer = episode.function(*arguments)
        if self.overage is not None:
            episode.overage -= max(0, stopwatch.seconds() - began - self.act_timeout)
            if episode.overage < 0:
                raise OutOfOverage(f"used up its {self.overage:g}s of overage")
        return answer

    def _argument_count(self, function: Callable[..., Any]) -> int:
        """Kaggle counts named arguments, defaults and all. Outside a file, a wrapper that takes *args gets both."""
        code = getattr(function, "__code__", None)
        if code is None or (code.co_flags & inspect.CO_VARARGS and not isinstance(self.agent, AgentFile)):
            return 2
        return int(code.co_argcount)

    def _move_of(self, answer: Any, board: Board) -> str:
        # Kaggle's default for an action is 0.
        action = 0 if answer is None else answer
        column = operator.index(action) if hasattr(action, "__index__") else None
        if column not in board.legal_actions():
            raise IllegalColumn(f"returned {answer!r}, but the open columns, from 0, are {board.legal_actions()}")
        if isinstance(action, bool) or not isinstance(action, int):
            kind = type(action).__name__
            warnings.warn(f"{self.__name__} returned {kind}, which Kaggle would refuse: use int(column)", stacklevel=3)
        return board.move_of(column)
