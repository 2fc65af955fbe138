"""Games of a network against itself, to learn from."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _chunks, _native
from ._arguments import AnyPosition, as_starts, whole_number
from ._native import Board
from ._network import Network, on_bytes

MOST_GAMES = 10**7
MOST_SIMULATIONS = 10**6
# Each simulation of each game in a batch adds a node, of 28 bytes, for every legal move.
MOST_NODES = 2**27


@dataclass(frozen=True, eq=False)
class SelfPlay:
    """A row for each position in which a move was chosen, game after game. It unpacks as its three arrays."""

    observations: NDArray[np.int8] = field(repr=False)
    """As the side to move sees them."""
    policies: NDArray[np.float32] = field(repr=False)
    """Each action's share of the search's visits."""
    results: NDArray[np.float32] = field(repr=False)
    """1, 0 or -1: how the game ended for the side to move."""
    games: list[Board] = field(repr=False)

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return iter((self.observations, self.policies, self.results))

    def __repr__(self) -> str:
        return f"<SelfPlay: {len(self.results)} positions of {len(self.games)} games>"


def _up_to(name: str, value: float, most: float) -> float:
    if not (isinstance(value, Real) and 0 <= value <= most):
        raise ValueError(f"{name} is a number from 0 to {most}, not {value!r}")
    return float(value)


def self_play(
    network: Network,
    games: int,
    *,
    game: str | None = None,
    simulations: int = 100,
    batch: int = 256,
    c: float = 1.4,
    noise: float = 0.25,
    sampled_plies: int = 12,
    positions: Iterable[AnyPosition] | None = None,
    seed: int | None = None,
    progress: bool | None = None,
) -> SelfPlay:
    """Plays `games` by PUCT, `batch` of them at a time, so that each call of the network has a leaf from every one.

    `noise` is the share of the root's priors that is Dirichlet noise. For `sampled_plies` a move is drawn by its
    visits, and after that the most visited is played. Games start from each of `positions` in turn.
    """
    starts = as_starts(positions, game) or [Board(game=game)]
    games = whole_number("games", games, 1, MOST_GAMES)
    options = {
        "games": games,
        "batch": min(whole_number("batch", batch, 1), games),
        "simulations": whole_number("simulations", simulations, 1, MOST_SIMULATIONS),
        "exploration": _up_to("c", c, 100),
        "noise": _up_to("noise", noise, 1),
        "sampled_plies": whole_number("sampled_plies", sampled_plies, 0, MOST_SIMULATIONS),
        "seed": secrets.randbits(64) if seed is None else whole_number("seed", seed),
    }
    actions = starts[0].action_count
    if options["batch"] * simulations * actions > MOST_NODES:
        raise ValueError(f"batch times simulations is at most {MOST_NODES // actions} in {starts[0].game}")
    with _chunks.progress(progress, games, "games") as show:
        fields = _native.self_play(on_bytes(network, starts[0]), starts, options, show)
    return SelfPlay(
        np.frombuffer(fields["planes"], np.int8).reshape(-1, *starts[0].observation().shape),
        np.frombuffer(fields["policies"], np.float32).reshape(-1, actions),
        np.frombuffer(fields["results"], np.float32),
        fields["games"],
    )
