"""Many games at once, on arrays, after Gymnasium's vector API."""

import secrets
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Side, whole_number
from ._native import Board

if TYPE_CHECKING:
    from gymnasium import Space

Observations: TypeAlias = dict[str, NDArray[np.int8]]
Infos: TypeAlias = dict[str, NDArray[Any]]

MOST_GAMES = 2**20


class VectorEnv:
    """`count` games, seen as in the PettingZoo environment, with a first axis for the game.

    With no `opponent`, the caller plays both sides: it sees the board as the side to move does, and a reward is for
    the side that acted. With a built-in player as `opponent`, it plays `side`, or one that is tossed for each game.
    An illegal action loses. The step after a game's end ignores its action and begins another.
    """

    render_mode = None

    def __init__(
        self,
        game: str,
        count: int,
        seed: int | None = None,
        opponent: str | None = None,
        *,
        side: Side | None = None,
    ) -> None:
        if side is not None and opponent is None:
            raise ValueError("a side needs an opponent: with none, the caller plays both")
        board = Board(game=game)
        self.game = board.game
        self.num_envs = whole_number("count", count, 1, MOST_GAMES)
        self._games = _native.Environment(game, self.num_envs, opponent, side, _native.Settings(1, 16))
        self._games.reset(secrets.randbits(64) if seed is None else whole_number("seed", seed))
        self._shapes = {
            "observation": (board.rows, board.columns, self._games.planes),
            "action_mask": (board.action_count,),
        }
        self._sizes = [self.num_envs * int(np.prod(shape)) for shape in self._shapes.values()]
        self._has_begun = False

    def reset(self, *, seed: int | None = None, options: None = None) -> tuple[Observations, Infos]:
        """Begins every game anew. A seed makes the opponent and the tosses repeat."""
        if options:
            raise ValueError("there are no options")
        self._games.reset(None if seed is None else whole_number("seed", seed))
        self._has_begun = True
        observations, *_, infos = self.step(np.zeros(self.num_envs, np.int64))
        return observations, infos

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Infos]:
        """Returns the observations, rewards, terminations, truncations and infos, all in new arrays."""
        actions = np.asarray(actions)
        count = self.num_envs
        if not self._has_begun:
            raise RuntimeError("call reset() before step()")
        if actions.shape != (count,) or actions.dtype.kind not in "iu":
            raise ValueError(f"actions are integers in the shape ({count},), not {actions.dtype} in {actions.shape}")
        found = np.frombuffer(self._games.step(actions.astype(np.int64, copy=False).tobytes()), np.int8)
        planes, masks = self._sizes
        observations = {
            "observation": found[:planes].reshape(count, *self._shapes["observation"]),
            "action_mask": found[planes : planes + masks].reshape(count, -1),
        }
        rewards, ended, viewers = found[planes + masks :].reshape(3, count)
        infos: Infos = {"player": viewers, "_player": np.ones(count, np.bool_)}
        return observations, rewards.astype(np.float32), ended.view(np.bool_), np.zeros(count, np.bool_), infos

    def close(self) -> None:
        """There is nothing to release."""

    # Only what follows needs Gymnasium.

    @cached_property
    def metadata(self) -> dict[str, Any]:
        from gymnasium.vector import AutoresetMode

        return {"autoreset_mode": AutoresetMode.NEXT_STEP}

    @cached_property
    def single_observation_space(self) -> "Space[Any]":
        from gymnasium import spaces

        return spaces.Dict({key: spaces.Box(0, 1, shape, np.int8) for key, shape in self._shapes.items()})

    @cached_property
    def single_action_space(self) -> "Space[Any]":
        from gymnasium import spaces

        return spaces.Discrete(self._shapes["action_mask"][0])

    @cached_property
    def observation_space(self) -> "Space[Any]":
        from gymnasium.vector.utils import batch_space

        return batch_space(self.single_observation_space, self.num_envs)

    @cached_property
    def action_space(self) -> "Space[Any]":
        from gymnasium.vector.utils import batch_space

        return batch_space(self.single_action_space, self.num_envs)
