"""Kaggle's ConnectX agents as our players, and our players as its agents.

An agent is `agent(observation, configuration)`. It returns a column from 0. `observation.board` is a flat list,
top row first, with 0 for empty, 1 for the first player and 2 for the second.

`python -m inarow.kaggle FILE` writes a submission.
"""

import os
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from .._arguments import refuse_kaggles_own
from .._native import Board
from .._search import Player
from ._hosting import HostedAgent
from ._observations import ACT_TIMEOUT, board, configuration, observation

__all__ = ["Agent", "agent", "board", "configuration", "observation", "player"]

Agent: TypeAlias = Callable[[Any, Any], int]


def player(
    agent: Callable[..., int] | str | os.PathLike[str],
    *,
    overage: float | None = None,
    act_timeout: float = ACT_TIMEOUT,
) -> Callable[[Board], str]:
    """A Kaggle agent, or the path of its file, as a function from a board to a move.

    A file is run afresh for each game, and its last callable is the agent. With `overage`, Kaggle's clock replaces
    the match's limit for a move: what a move takes beyond `act_timeout` comes out of that many seconds a game.
    """
    refuse_kaggles_own(agent)
    if agent == "random":
        return Player("random")
    return HostedAgent(agent, overage, act_timeout)


def agent(name: str = "hard", *, time: float | None = None, seed: int | None = None) -> Agent:
    """A built-in player as a Kaggle agent. `time` is in seconds; Kaggle allows 2 for a move."""
    return _PlayerAsAgent(Player(name, seed=seed), 1.5 if time is None else time)


class _PlayerAsAgent:
    def __init__(self, player: Player, time: float) -> None:
        self.player = player
        self.time = time
        self.__name__ = player.name

    def __call__(self, observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> int:
        shown = board(observation, configuration)
        return shown.action_of(self.player.choose(shown, time=self.time).best)
