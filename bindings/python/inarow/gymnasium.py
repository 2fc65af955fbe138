"""Gymnasium environments for every game. They need the `gymnasium` extra.

Importing this registers `inarow/Connect4-v0` and so on. Actions count from 0, as in `Board.legal_actions`.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode
except ModuleNotFoundError as error:
    error.msg += ": install inarow with its extra, as 'inarow[gymnasium]'"
    raise

from . import _vector
from ._arguments import AnyPosition, Side, as_starts
from ._drawing import RENDER_MODES, check_render_mode, rendered
from ._native import Board
from ._search import Player

__all__ = ["Env", "VectorEnv"]

Planes: TypeAlias = NDArray[np.int8]

GAMES = {
    "Connect4": "connect4",
    "Trinity": "trinity",
    "TicTacToe": "tictactoe",
    "Gomoku": "gomoku",
    "GomokuExact": "gomoku-exact",
    "Renju": "renju",
}


class Env(gymnasium.Env[Planes, np.integer[Any]]):
    """One game against `opponent`: a built-in player's name, a Player, or a function from a board to a move.

    An observation is `board.observation(side)`. The reward is 1, 0 or -1 at the end, and an illegal action loses.
    You play `side`, or one that is tossed for each game. With `positions`, each game starts from one of those, and
    you play its side to move.
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: str = "connect4",
        opponent: str | Callable[[Board], str] = "random",
        *,
        side: Side | None = None,
        positions: Iterable[AnyPosition] | None = None,
        render_mode: str | None = None,
    ) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self.board = Board(game=game)
        self._starts = as_starts(positions, game)
        _vector.check_side(side, self._starts)
        if not isinstance(opponent, str) and not callable(opponent):
            raise TypeError(f"an opponent is a name such as 'easy' or a function, not {opponent!r}")
        self._opponent = opponent
        self._reply = self._seat_opponent(0)
        self._wanted_side = side
        self.side: Side = side or "x"
        self._is_over = True
        self.observation_space = spaces.Box(0, 1, self.board.observation().shape, np.int8)
        self.action_space = spaces.Discrete(self.board.action_count)

    def _seat_opponent(self, seed: int) -> Callable[[Board], str]:
        return Player(self._opponent, seed=seed, hash_mib=16) if isinstance(self._opponent, str) else self._opponent

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Planes, dict[str, Any]]:
        """Begins a game, from `options["position"]` if that is given. A seed also makes a named opponent repeat."""
        super().reset(seed=seed)
        random = self.np_random
        starts = (
            as_starts([options["position"]], self.board.game) if options and "position" in options else self._starts
        )
        self._reply = self._seat_opponent(int(random.integers(2**63)))
        if starts:
            self.board = starts[random.integers(len(starts))].copy()
            self.side = self.board.turn
        else:
            self.board = Board(game=self.board.game)
            self.side = self._wanted_side or ("x" if random.integers(2) else "o")
        self._answer()
        self._is_over = False
        return self._observe()

    def step(self, action: int | np.integer[Any]) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        """Plays your ply, and the opponent's until it is your turn again."""
        if self._is_over:
            raise gymnasium.error.ResetNeeded("call reset() to begin a game")
        move = self.board.move_of(int(action))
        is_legal = int(action) in self.board.legal_actions()
        if is_legal:
            self.board.play(move)
            self._answer()
        winner = self.board.winner
        self._is_over = winner is not None or not is_legal
        reward = -1.0 if not is_legal else 0.0 if winner in (None, "draw") else 1.0 if winner == self.side else -1.0
        observation, info = self._observe()
        return observation, reward, self._is_over, False, info

    def _answer(self) -> None:
        while not self.board.winner and self.board.turn != self.side:
            self.board.play(self._reply(self.board.copy()))

    def _observe(self) -> tuple[Planes, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().astype(np.int8), "player": "xo".index(self.side)}
        return self.board.observation(self.side), info

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action. Once the game is over, all are marked, so that a sampler never has none."""
        mask = np.full(self.board.action_count, self._is_over)
        mask[self.board.legal_actions()] = True
        return mask

    def render(self) -> Any:
        return rendered(self.board, self.render_mode)


class VectorEnv(_vector.VectorEnv, gymnasium.vector.VectorEnv[Any, Any, Any]):  # type: ignore[override]
    """`inarow.VectorEnv`, as a class that Gymnasium's vector wrappers take."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def close(self, **kwargs: Any) -> None:
        gymnasium.vector.VectorEnv.close(self, **kwargs)


for _name, _game in GAMES.items():
    gymnasium.register(f"inarow/{_name}-v0", f"{__name__}:Env", kwargs={"game": _game})
