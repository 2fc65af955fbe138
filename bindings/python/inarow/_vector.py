"""Many games at once, on arrays, after Gymnasium's vector API."""

import secrets
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import AnyPosition, Side, as_starts, whole_number
from ._native import Board
from ._search import Player

if TYPE_CHECKING:
    from gymnasium import Space

Observations: TypeAlias = dict[str, NDArray[np.int8]]
Infos: TypeAlias = dict[str, NDArray[Any]]
BatchOpponent: TypeAlias = Callable[[Observations], ArrayLike]

MOST_GAMES = 2**20


class _Report(NamedTuple):
    observations: Observations
    rewards: NDArray[np.int8]
    ended: NDArray[np.bool_]
    viewers: NDArray[np.int8]


def _checked(name: str, actions: ArrayLike, count: int) -> NDArray[np.int64]:
    actions = np.asarray(actions)
    if actions.shape != (count,) or actions.dtype.kind not in "iu":
        raise ValueError(f"{name} are integers in the shape ({count},), not {actions.dtype} in {actions.shape}")
    return actions.astype(np.int64, copy=False)


def check_side(side: Side | None, starts: list[Board]) -> None:
    if side not in (None, "x", "o"):
        raise ValueError(f"a side is 'x' or 'o', not {side!r}")
    if side is not None and starts:
        raise ValueError("from given positions you play the side to move, so give no side")


class VectorEnv:
    """`count` games, seen as in the PettingZoo environment, with a first axis for the game.

    With no `opponent`, the caller plays both sides: it sees the board as the side to move does, and a reward is for
    the side that acted. With one, it plays `side`, or one that is tossed for each game. An opponent is a built-in
    player's name, or a function from the observations of the games in which it is to move to an action for each.
    With `positions`, each game starts from one of those, and against an opponent the caller plays its side to move.
    An illegal action loses. The step after a game's end ignores its action and begins another.
    """

    render_mode: str | None = None

    def __init__(
        self,
        game: str,
        count: int,
        seed: int | None = None,
        opponent: str | BatchOpponent | None = None,
        *,
        side: Side | None = None,
        positions: Iterable[AnyPosition] | None = None,
    ) -> None:
        if side is not None and opponent is None:
            raise ValueError("a side needs an opponent: with none, the caller plays both")
        if isinstance(opponent, Player):
            raise TypeError("give a built-in opponent by its name, and your own as a function of a batch")
        board = Board(game=game)
        starts = as_starts(positions, game)
        check_side(side, starts)
        self.game = board.game
        self.num_envs = whole_number("count", count, 1, MOST_GAMES)
        self._function = opponent if callable(opponent) else None
        name = None if callable(opponent) else opponent
        self._games = _native.Environment(game, self.num_envs, starts, name, side, _native.Settings(1, 16))
        self._side = side
        self._has_starts = bool(starts)
        self._seed(secrets.randbits(64) if seed is None else seed)
        self._shapes = {
            "observation": (board.rows, board.columns, self._games.planes),
            "action_mask": (board.action_count,),
        }
        self._sizes = [self.num_envs * int(np.prod(shape)) for shape in self._shapes.values()]
        self._masks = np.ones((self.num_envs, board.action_count), np.int8)
        # Against a function: the caller's side in each game, and whether that game is over.
        self._learners = np.zeros(self.num_envs, np.int8)
        self._ended = np.ones(self.num_envs, np.bool_)
        self._has_begun = False

    def _seed(self, seed: int) -> None:
        self._games.reset(whole_number("seed", seed))
        self._tosses = np.random.default_rng(seed)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """Begins every game anew. A seed makes a built-in opponent, the starts and the tosses repeat."""
        if options:
            raise ValueError("there are no options")
        if seed is None:
            self._games.reset(None)
        else:
            self._seed(seed)
        self._ended[:] = True
        self._has_begun = True
        observations, *_, infos = self.step(np.zeros(self.num_envs, np.int64))
        return observations, infos

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Infos]:
        """Returns the observations, rewards, terminations, truncations and infos, all in new arrays."""
        count = self.num_envs
        if not self._has_begun:
            raise RuntimeError("call reset() before step()")
        report = self._play(_checked("actions", actions, count))
        if self._function is not None:
            # An exception leaves games with the opponent to move.
            self._has_begun = False
            report = self._let_answer(self._function, report)
            self._has_begun = True
        self._masks = report.observations["action_mask"]
        infos: Infos = {"player": report.viewers, "_player": np.ones(count, np.bool_)}
        return report.observations, report.rewards.astype(np.float32), report.ended, np.zeros(count, np.bool_), infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The last observations' `action_mask`, as booleans."""
        return self._masks.astype(np.bool_)

    def _play(self, actions: NDArray[np.int64], idle: bytes = b"") -> _Report:
        count = self.num_envs
        found = np.frombuffer(self._games.step(actions.tobytes(), idle), np.int8)
        planes, masks = self._sizes
        observations = {
            "observation": found[:planes].reshape(count, *self._shapes["observation"]),
            "action_mask": found[planes : planes + masks].reshape(count, -1),
        }
        rewards, ended, viewers = found[planes + masks :].reshape(3, count)
        return _Report(observations, rewards, ended.view(np.bool_), viewers)

    def _let_answer(self, opponent: BatchOpponent, report: _Report) -> _Report:
        """Plays the opponent's plies, in games that the native half sees as having the caller on both sides."""
        is_new = self._ended
        if self._has_starts:
            self._learners[is_new] = report.viewers[is_new]
        else:
            tossed = self._tosses.integers(2, size=is_new.sum())
            self._learners[is_new] = tossed if self._side is None else "xo".index(self._side)
        rewards = report.rewards
        while (waiting := ~report.ended & (report.viewers != self._learners)).any():
            answer = opponent({key: value[waiting] for key, value in report.observations.items()})
            actions = np.zeros(self.num_envs, np.int64)
            actions[waiting] = _checked("the opponent's actions", answer, int(waiting.sum()))
            report = self._play(actions, (~waiting).tobytes())
            rewards[waiting] = -report.rewards[waiting]
        # A finished game may be seen by the other side.
        planes = report.observations["observation"]
        is_turned = report.viewers != self._learners
        planes[is_turned, :, :, :2] = planes[is_turned, :, :, 1::-1]
        self._ended = report.ended.copy()
        return _Report(report.observations, rewards, report.ended, self._learners.copy())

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
