"""Batches of positions, from a folder that `fit_five samples` wrote. `samples.rs` has its format."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

FEATURES = 288
DISTANCES = 22
RANKED = 1 << 12
# The numbers of a row that follow its points.
TRAILER = 8


@dataclass
class Batch:
    """Positions of one set of weights and one size of board."""

    weight_set: int
    size: int
    # The shapes that occur. For each point, the places among them of the mover's, and of the opponent's once they have
    # been listed a second time.
    shapes: Tensor
    rows: Tensor
    # The points that the policy ranks, counted through the batch, and how each lies from the last two moves.
    ranked: Tensor
    distances: Tensor
    is_threatened: Tensor
    best: Tensor
    is_best_telling: Tensor
    chance: Tensor
    engine_value: Tensor
    engine_logit: Tensor

    @cached_property
    def points_by_row(self) -> tuple[Tensor, Tensor]:
        """The inverse of `rows`: the points of each row in turn, and where each row's begin."""
        rows = self.rows.numpy().ravel()
        counts = np.bincount(rows, minlength=2 * len(self.shapes))
        points = rows.astype(np.int16).argsort(kind="stable") >> 1
        return torch.from_numpy(points), torch.from_numpy(counts.cumsum() - counts)


@cache
def distances(size: int) -> NDArray[np.int64]:
    """How each point lies from each other, and last from no point at all."""
    places = np.stack(np.divmod(np.arange(size * size), size), 1)
    apart = np.abs(places[:, None] - places[None])
    far, near = apart.max(2), apart.min(2)
    table = np.full((size * size + 1, size * size), DISTANCES - 1, np.int64)
    table[:-1] = np.minimum(far * (far + 1) // 2 + near, DISTANCES - 1)
    return table


def to_batch(weight_set: int, size: int, table: NDArray[np.int16]) -> Batch:
    shapes = table[:, :-TRAILER].reshape(-1, 2) & (RANKED - 1)
    occurs = np.bincount(shapes.ravel()) > 0
    rows = (occurs.cumsum() - 1)[shapes]
    rows[:, 1] += occurs.sum()
    best, last, before, is_threatened, is_telling, chance, value, logit = table[:, -TRAILER:].T.astype(np.int64)
    ranked = np.flatnonzero(table[:, :-TRAILER:2] >= RANKED)
    positions, points = np.divmod(ranked, size * size)
    apart = np.stack([distances(size)[move[positions], points] for move in (last, before)], 1) + np.array(
        [0, DISTANCES]
    )
    columns = np.flatnonzero(occurs), rows, ranked, apart, is_threatened, best, is_telling, chance / 1e4, value, logit
    return Batch(weight_set, size, *map(torch.from_numpy, columns))


class Samples:
    def __init__(self, folder: Path) -> None:
        self.features = torch.from_numpy(np.fromfile(folder / "features.bin", np.uint8).reshape(-1, FEATURES)).float()
        self.tables: dict[tuple[int, int], NDArray[np.int16]] = {}
        for path in sorted(folder.glob("*-*.bin")):
            weight_set, size = map(int, path.stem.split("-"))
            self.tables[weight_set, size] = np.asarray(np.memmap(path, "<i2", "r")).reshape(-1, 2 * size**2 + TRAILER)

    def __len__(self) -> int:
        return sum(map(len, self.tables.values()))

    def batches(self, batch_size: int, seed: int) -> Iterator[Batch]:
        """Every position once, in random order."""
        random = np.random.default_rng(seed)
        plan = [
            (key, rows)
            for key, table in self.tables.items()
            for rows in np.array_split(random.permutation(len(table)), -(-len(table) // batch_size))
        ]
        for at in random.permutation(len(plan)):
            (weight_set, size), rows = plan[int(at)]
            yield to_batch(weight_set, size, self.tables[weight_set, size][rows])
