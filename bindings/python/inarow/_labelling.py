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
from ._arguments import Path, whole_number
from ._dataset import Dataset
from ._native import Board

if TYPE_CHECKING:
    from ._native import _Label

Row: TypeAlias = "tuple[str, _Label | None]"

# The drop games' solver is much the faster, and this is enough for any Connect Four position.
DROP_GAME_NODES = 500_000_000
OTHER_GAME_NODES = 1_000_000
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
        settings = _native.Settings(1, self.hash_mib)
        limits = _native.Limits(None, None, self.nodes)
        labels = _native.label_each(positions, self.game, settings, limits, stop)
        return list(zip(positions, labels, strict=False))


class _Collector:
    """A dataset that grows, in flat buffers."""

    def __init__(self, start: Dataset) -> None:
        self.start = start
        self.positions: list[str] = list(start.positions)
        self.left_out = start.left_out
        self.boards = bytearray(start.boards.tobytes())
        self.turns = array("b", start.turns.tobytes())
        self.scores = array("i", start.scores.tobytes())

    def add(self, position: str, label: "_Label | None") -> None:
        if label is None:
            self.left_out += 1
            return
        self.boards += label["board"]
        self.turns.append(label["turn"])
        self.scores.extend(label["scores"])
        # Last, so that Ctrl-C never leaves half a row.
        self.positions.append(position)

    def is_hopeless(self) -> bool:
        return self.left_out >= MOST_LEFT_OUT * (len(self.positions) + 1)

    def so_far(self) -> Dataset:
        count = len(self.positions)
        return replace(
            self.start,
            left_out=self.left_out,
            positions=list(self.positions),
            boards=np.array(self.boards, np.uint8).view(np.int8).reshape(-1, *self.start.boards.shape[1:])[:count],
            turns=np.array(self.turns, np.int8)[:count],
            scores=np.array(self.scores, np.int32).reshape(-1, self.start.scores.shape[1])[:count],
        )


class _Checkpoints:
    """Keeps a file up to date, if there is one."""

    def __init__(self, collector: _Collector, path: Path | None, may_replace: bool) -> None:
        self.collector = collector
        self.path = path
        self.may_replace = may_replace
        self.due = 0.0

    def save(self) -> None:
        began = time.monotonic()
        if self.path is not None:
            self.collector.so_far().save(self.path, force=self.may_replace)
        # From here on the file is ours.
        self.may_replace = True
        ended = time.monotonic()
        self.due = ended + max(SAVE_SECONDS, 20 * (ended - began))

    def save_if_due(self) -> None:
        if time.monotonic() > self.due:
            self.save()


def dataset(
    count: int,
    game: str | None = None,
    plies: tuple[int, int] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    nodes: int | None = None,
    hash_mib: int = 64,
    out: Path | None = None,
    resume: bool = False,
    force: bool = False,
    concurrency: int | None = None,
    progress: bool | None = None,
) -> Dataset:
    """Draws `count` distinct positions from random play, and proves every move in them.

    `plies` is the least and the most, and `nodes` the limit for each position. The work runs on local threads, or on
    `executor`, which has `concurrency` workers. `out` is an .npz file that is kept up to date, for `resume` to finish.
    Settings that are left out come from a file that is resumed. Otherwise the game is Connect Four.
    """
    count = whole_number("count", count, 1)
    _native.Settings(1, hash_mib)
    _chunks.check_concurrency(concurrency)
    _chunks.check_executor(executor)
    asked = _Request(
        game=None if game is None else Board(game=game).game,
        plies=None if plies is None else _checked_plies(plies),
        seed=None if seed is None else whole_number("seed", seed),
        nodes=None if nodes is None else whole_number("nodes", nodes, 1, 2**63 - 1),
    )
    if resume and out is None:
        raise ValueError("resume needs out, the file to finish")
    exists = out is not None and os.path.exists(out)
    if exists and not (resume or force):
        raise ValueError(f"{out} exists: pass resume=True to finish it, or force=True to replace it")
    start = asked.resumed(out) if out is not None and exists and resume else asked.empty()
    if len(start) > count:
        raise ValueError(f"{out} already has {len(start)} positions, which is more than {count}")

    draws = _draws_after(start)
    work = _LabelChunk(start.game, start.nodes, hash_mib)
    collector = _Collector(start)
    checkpoints = _Checkpoints(collector, out, may_replace=exists)
    checkpoints.save()
    with ExitStack() as stack:
        stack.callback(checkpoints.save)
        pool = stack.enter_context(_chunks.pool(executor, concurrency))
        bar = stack.enter_context(_chunks.progress_bar(progress, count, "positions"))
        bar.update(len(start))
        # Each round draws only what is missing, so that nothing is proved in vain.
        while len(collector.positions) < count and not collector.is_hopeless() and (first := next(draws, None)):
            missing = chain([first], islice(draws, count - len(collector.positions) - 1))
            with closing(_chunks.map_in_order(work, missing, pool)) as rows:
                for position, label in rows:
                    collector.add(position, label)
                    bar.update(label is not None)
                    if collector.is_hopeless():
                        break
                    checkpoints.save_if_due()
    data = collector.so_far()
    if len(data) < count:
        hopeless = f"{data.left_out} were not proved in {data.nodes} nodes; try later plies or more nodes"
        reason = hopeless if collector.is_hopeless() else "random play finds no others at these plies"
        warnings.warn(f"the dataset has only {len(data)} of {count} positions: {reason}", stacklevel=2)
    return data


def _checked_plies(plies: tuple[int, int]) -> tuple[int, int]:
    if not hasattr(plies, "__len__") or len(plies) != 2:
        raise ValueError(f"plies are the least and the most, such as (8, 30), not {plies!r}")
    return whole_number("plies", plies[0]), whole_number("plies", plies[1])


@dataclass(frozen=True)
class _Request:
    """The settings that the caller gave."""

    game: str | None
    plies: tuple[int, int] | None
    seed: int | None
    nodes: int | None

    def resumed(self, path: Path) -> Dataset:
        saved = Dataset.load(path)
        for name, value in vars(self).items():
            if value is not None and value != getattr(saved, name):
                raise ValueError(f"{path} was made with {name}={getattr(saved, name)!r}, not {value!r}")
        return saved

    def empty(self) -> Dataset:
        board = Board(game=self.game)
        cells = board.rows * board.columns
        return Dataset(
            game=board.game,
            plies=self.plies or (cells // 5, cells * 3 // 4),
            seed=secrets.randbits(32) if self.seed is None else self.seed,
            nodes=self.nodes or (DROP_GAME_NODES if board.family == "drop" else OTHER_GAME_NODES),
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
