"""Kaggle's ConnectX agents as our players, and our players as its agents.

An agent is `agent(observation, configuration)`. It returns a column from 0. `observation.board` is a flat list,
top row first, with 0 for empty, 1 for the first player and 2 for the second.
"""

import inspect
import operator
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from ._native import Board
from ._search import Player, name_of

__all__ = ["Agent", "agent", "board", "configuration", "observation", "player"]

Agent: TypeAlias = Callable[[Any, Any], int]


class IllegalColumn(ValueError):
    """An agent's answer is not an open column."""


class _Struct(dict[str, Any]):
    """Agents read both `observation.board` and `observation["board"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def configuration(board: Board) -> Any:
    """The configuration that Kaggle would give an agent for this board's game."""
    if board.family != "drop":
        raise ValueError(f"a Kaggle agent (a function of two arguments) plays drop games, not {board.game}")
    limits = {"episodeSteps": 1000, "actTimeout": 2, "runTimeout": 1200, "agentTimeout": 60, "timeout": 2}
    return _Struct(rows=board.rows, columns=board.columns, inarow=board.line_length, **limits)


def observation(board: Board) -> Any:
    """The observation that Kaggle would give the side to move."""
    cells = [".xo".index(stone) for row in board.cells for stone in row]
    step = len(cells) - cells.count(0)
    return _Struct(board=cells, mark=".xo".index(board.turn), step=step, remainingOverageTime=60)


def board(observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> Board:
    """The board that Kaggle is showing an agent."""
    rows, columns, cells = configuration["rows"], configuration["columns"], observation["board"]
    if len(cells) != rows * columns or not {*cells} <= {0, 1, 2} or observation["mark"] not in (1, 2):
        raise ValueError(f"an observation has a board of {rows * columns} cells, each 0, 1 or 2, and a mark of 1 or 2")
    stones = [[(0, 1, -1)[cell] for cell in cells[start : start + columns]] for start in range(0, len(cells), columns)]
    game = f"drop:{columns}x{rows}:{configuration['inarow']}"
    return Board.from_numpy(stones, game, turn="x" if observation["mark"] == 1 else "o")


def player(agent: Callable[..., int]) -> Callable[[Board], str]:
    """A Kaggle agent as a function from a board to a move. `match` and `grade` do this by themselves."""
    return _AgentAsPlayer(agent)


def agent(name: str = "hard", *, time: float | None = None, seed: int | None = None) -> Agent:
    """A built-in player as a Kaggle agent. `time` is in seconds; Kaggle allows 2 for a move."""
    return _PlayerAsAgent(Player(name, seed=seed), 1.5 if time is None else time)


class _AgentAsPlayer:
    def __init__(self, agent: Callable[..., int]) -> None:
        self.agent = agent
        self.__name__ = name_of(agent)
        # Like Kaggle, give only the observation to a function that takes no more.
        self.arguments = agent.__code__.co_argcount or 2 if inspect.isfunction(agent) else 2

    def __call__(self, board: Board) -> str:
        answer = self.agent(*(observation(board), configuration(board))[: self.arguments])
        column = operator.index(answer) if hasattr(answer, "__index__") else None
        if column not in board.legal_actions():
            raise IllegalColumn(f"returned {answer!r}, but the open columns, from 0, are {board.legal_actions()}")
        return board.move_of(column)


class _PlayerAsAgent:
    def __init__(self, player: Player, time: float) -> None:
        self.player = player
        self.time = time
        self.__name__ = player.name

    def __call__(self, observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> int:
        shown = board(observation, configuration)
        return shown.action_of(self.player.choose(shown, time=self.time).best)
