"""A user's network, as the searches call it."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Board

Network: TypeAlias = Callable[[NDArray[np.int8]], tuple[ArrayLike, ArrayLike]]
"""From a batch of observations to the priors of each one's actions, and its value for the side to move."""

# What rounding may add to a value of 1.
SLACK = 1e-3


def on_bytes(network: Network, board: Board) -> Callable[[bytearray], tuple[bytes, bytes]]:
    """The network for this board's game, taking and giving bytes, and checked."""
    shape = board.observation().shape
    actions = board.action_count

    def predict(planes: bytearray) -> tuple[bytes, bytes]:
        observations = np.frombuffer(planes, np.int8).reshape(-1, *shape)
        count = len(observations)
        answer = network(observations)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise TypeError(f"a network returns (priors, values), not a {type(answer).__name__}")
        priors, values = (np.asarray(part, np.float32) for part in answer)
        if priors.shape != (count, actions) or values.shape not in [(count,), (count, 1)]:
            raise ValueError(
                f"for {count} observations, a network returns priors in the shape ({count}, {actions}) and values in "
                f"({count},), not {priors.shape} and {values.shape}"
            )
        # A NaN fails each comparison.
        if not (priors.min() >= 0 and priors.max() < np.inf):
            raise ValueError(
                f"priors are probabilities, not logits, but these go from {priors.min()} to {priors.max()}"
            )
        if not np.abs(values).max() <= 1 + SLACK:
            raise ValueError(f"values are from -1 to 1, but these go from {values.min()} to {values.max()}")
        return priors.tobytes(), values.tobytes()

    return predict
