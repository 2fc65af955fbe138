"""A PettingZoo environment for every game. It needs the `pettingzoo` extra.

Actions count from 0, as in `Board.legal_actions`. In Trinity one agent often acts twice running.
"""

from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    error.msg += ": install inarow with its extra, as 'inarow[pettingzoo]'"
    raise

from ._arguments import Side
from ._drawing import RENDER_MODES, check_render_mode, rendered
from ._native import Board

__all__ = ["Environment", "env", "raw_env"]

Observation: TypeAlias = dict[str, NDArray[np.int8]]

SIDES: dict[str, Side] = {"player_0": "x", "player_1": "o"}
AGENTS = {side: agent for agent, side in SIDES.items()}


def env(game: str = "connect4", render_mode: str | None = None) -> AECEnv[str, Observation, int]:
    """The environment, wrapped as PettingZoo's classic games are: an illegal action loses with a reward of -1."""
    checked = wrappers.TerminateIllegalWrapper(Environment(game, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(checked))


class Environment(AECEnv[str, Observation, int]):
    """The bare environment, where an illegal action raises ValueError. `board` is the game so far.

    An observation has `action_mask` and `observation`, which is rows by columns by planes, top row first.
    The planes are the agent's stones and the other's. Trinity adds the cells of this phase, all ones while
    two placements are left, and the mystic, bomb and sabotage cells.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "inarow_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, game: str = "connect4", render_mode: str | None = None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self.board = board = Board(game=game)
        self.possible_agents = list(SIDES)
        shapes = {"observation": board.observation().shape, "action_mask": (board.action_count,)}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(board.action_count) for agent in SIDES
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict({key: spaces.Box(0, 1, shape, np.int8) for key, shape in shapes.items()})
            for agent in SIDES
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game, from `options["position"]` if that is given. Nothing in a game is random."""
        board = Board((options or {}).get("position", "startpos"), self.board.game)
        if board.winner:
            raise ValueError(f"the game is over after {board.notation}")
        self.board = board
        self.agents = list(SIDES)
        self.rewards = dict.fromkeys(SIDES, 0)
        self._cumulative_rewards = dict.fromkeys(SIDES, 0)
        self.terminations = dict.fromkeys(SIDES, False)
        self.truncations = dict.fromkeys(SIDES, False)
        self.infos = {agent: {} for agent in SIDES}
        self.agent_selection = AGENTS[board.turn]

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(self.board.action_count, np.int8)
        if agent == self.agent_selection and self.board.family == "drop":
            # As in PettingZoo's Connect Four, the open columns are marked even once the game is over.
            mask[:] = self.board.to_numpy()[0] == 0
        elif agent == self.agent_selection:
            mask[self.board.legal_actions()] = 1
        return {"observation": self.board.observation(SIDES[agent]), "action_mask": mask}

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.board.play(self.board.move_of(action))
        if winner := self.board.winner:
            # On a sabotage cell, the winner is not the agent that acted.
            self.rewards = {
                agent: 0 if winner == "draw" else 1 if side == winner else -1 for agent, side in SIDES.items()
            }
            self.terminations = dict.fromkeys(SIDES, True)
        self.agent_selection = AGENTS[self.board.turn]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | NDArray[np.uint8] | None:
        return rendered(self.board, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


# The name that PettingZoo's own games give to the bare environment.
raw_env = Environment
