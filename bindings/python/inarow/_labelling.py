"""Making a dataset: positions are drawn here, proved on any executor, and kept in the order of the draw."""

import os
import secrets
import time
import warnings
from array import array
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from . import _chunks, _native
from ._dataset import Dataset
from ._native import Board
from ._search import whole_number

if TYPE_CHECKING:
    from ._native import _Label

Row: TypeAlias = "tuple[str, _Label | None]"

# The drop games' solver is much the faster, and this is enough for any Connect Four position.
NODES_WITH_SCORES, NODES_WITHOUT = 500_000_000, 1_000_000
# It gives up once this many positions have been left out for each that was kept.
MOST_LEFT_OUT = 100
# A file is written this often, or less often where that would take over a twentieth of the time.
SAVE_SECONDS = 2.0


@dataclass(frozen=True)
class _LabelChunk:
    game: str
    nodes: int
    hash_mib: int

    def __call__(self, positions: list[str], stop: _native.Stop) -> list[Row]:
        settings, limits = _native.Settings(1, self.hash_mib), _native.Limits(None, None, self.nodes)
        return list(zip(positions, _native.label_each(positions, self.game, settings, limits, stop), strict=False))


class _Collector:
    """A dataset that grows, in flat buffers."""

    def __init__(self, start: Dataset) -> None:
        self.start = start
        self.rows: list[str] = list(start.positions)
        self.left_out = start.left_out
        self.boards, self.turns = bytearray(start.boards.tobytes()), array("b", start.turns.tobytes())
        self.scores = array("i", start.scores.tobytes())

    def add(self, position: str, label: "_Label | None") -> None:
        if label is None:
            self.left_out += 1
            return
        self.boards += label[0]
        self.turns.append(label[1])
        self.scores.extend(label[2])
        # Last, so that Ctrl-C never leaves half a row.
        self.rows.append(position)

    def is_hopeless(self) -> bool:
        return self.left_out >= MOST_LEFT_OUT * (len(self.rows) + 1)

    def so_far(self) -> Dataset:
        count = len(self.rows)
        return replace(
            self.start,
            left_out=self.left_out,
            positions=list(self.rows),
            boards=np.array(self.boards, np.uint8).view(np.int8).reshape(-1, *self.start.boards.shape[1:])[:count],
            turns=np.array(self.turns, np.int8)[:count],
            scores=np.array(self.scores, np.int32).reshape(-1, self.start.scores.shape[1])[:count],
        )


def dataset(
    count: int,
    game: str = "connect4",
    plies: tuple[int, int] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    nodes: int | None = None,
    hash_mib: int = 64,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    force: bool = False,
    concurrency: int | None = None,
    progress: bool | None = None,
) -> Dataset:
    """Draws `count` distinct positions from random play, and proves every move in them.

    `plies` is the least and the most, and `nodes` the limit for each position. The work runs on local threads, or on
    `executor`, which has `concurrency` workers. `out` is an .npz file that is kept up to date, for `resume` to finish.
    """
    count = whole_number("count", count, 1)
    _native.Settings(1, hash_mib)
    _chunks.check_concurrency(concurrency)
    _chunks.check_executor(executor)
    start = _starting_point(Board(game=game), plies, seed, nodes, out, resume, force)
    if len(start) > count:
        raise ValueError(f"{out} already has {len(start)} positions, which is more than {count}")
    draws = _draws_after(start)
    work, collected = _LabelChunk(start.game, start.nodes, hash_mib), _Collector(start)

    def save() -> float:
        """Returns when to do it again."""
        began = time.monotonic()
        if out is not None:
            collected.so_far().save(out)
        return time.monotonic() + max(SAVE_SECONDS, 20 * (time.monotonic() - began))

    due = save()
    with ExitStack() as stack:
        stack.callback(save)
        pool = stack.enter_context(_chunks.pool(executor, concurrency))
        bar = stack.enter_context(_chunks.progress_bar(progress, count, "positions"))
        bar.update(len(start))
        # Each round draws only what is missing, so that nothing is proved in vain.
        while (missing := count - len(collected.rows)) and not collected.is_hopeless() and (first := next(draws, None)):
            with closing(_chunks.map_in_order(work, chain([first], islice(draws, missing - 1)), pool)) as rows:
                for row in rows:
                    collected.add(*row)
                    bar.update(row[1] is not None)
                    if collected.is_hopeless():
                        break
                    if time.monotonic() > due:
                        due = save()
    data = collected.so_far()
    if len(data) < count:
        hopeless = f"{data.left_out} were not proved in {data.nodes} nodes; try later plies or more nodes"
        reason = hopeless if collected.is_hopeless() else "random play finds no others at these plies"
        warnings.warn(f"the dataset has only {len(data)} of {count} positions: {reason}", stacklevel=2)
    return data


def _starting_point(
    board: Board,
    plies: tuple[int, int] | None,
    seed: int | None,
    nodes: int | None,
    out: str | os.PathLike[str] | None,
    resume: bool,
    force: bool,
) -> Dataset:
    """The dataset in the file that is resumed, or else an empty one with its settings."""
    if plies is not None:
        if not hasattr(plies, "__len__") or len(plies) != 2:
            raise ValueError(f"plies are the least and the most, such as (8, 30), not {plies!r}")
        plies = whole_number("plies", plies[0]), whole_number("plies", plies[1])
    if resume and out is None:
        raise ValueError("resume needs out, the file to finish")
    if out is not None and os.path.exists(out) and resume:
        saved = Dataset.load(out)
        for name, value in {"game": board.game, "plies": plies, "seed": seed, "nodes": nodes}.items():
            if value is not None and value != getattr(saved, name):
                raise ValueError(f"{out} was made with {name}={getattr(saved, name)!r}, not {value!r}")
        return saved
    if out is not None and os.path.exists(out) and not force:
        raise ValueError(f"{out} exists: pass resume=True to finish it, or force=True to replace it")
    cells, usual_nodes = board.rows * board.columns, NODES_WITH_SCORES if board.family == "drop" else NODES_WITHOUT
    return Dataset(
        game=board.game,
        plies=plies or (cells // 5, cells * 3 // 4),
        seed=secrets.randbits(32) if seed is None else whole_number("seed", seed),
        nodes=usual_nodes if nodes is None else whole_number("nodes", nodes, 1, 2**63 - 1),
        left_out=0,
        positions=[],
        boards=np.empty((0, board.rows, board.columns), np.int8),
        turns=np.empty(0, np.int8),
        scores=np.empty((0, board.action_count), np.int32),
    )


def _draws_after(start: Dataset) -> Iterator[str]:
    """The positions that come after those that a dataset has kept or left out."""
    draws = iter(_native.Sampler(start.game, *start.plies, start.seed).draw, None)
    earlier = islice(draws, len(start) + start.left_out)
    if not all(position in earlier for position in start.positions):
        raise ValueError("this dataset cannot be resumed: its positions are not those that its seed gives")
    for _ in earlier:
        pass
    return draws
