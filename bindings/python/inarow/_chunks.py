"""Feeds a stream of work to any executor, a bounded amount at a time."""

import os
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NoReturn, TypeAlias, TypeVar

from . import _native

if TYPE_CHECKING:
    from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")

LARGEST_CHUNK = 2048
# How many chunks, for each worker, may start after one that is still running. This bounds the memory.
LONGEST_LEAD = 32
# An executor does not say how large it is, so it is taken to have this many workers unless the caller says.
ASSUMED_WORKERS = 32
# Chunks are sized to last this long: enough to hide the cost of sending one, and little to wait for at the end.
LOCAL_SECONDS = 0.02
REMOTE_SECONDS = 0.5

Progress: TypeAlias = Callable[[int, str], None]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_concurrency(concurrency: int | None) -> None:
    if concurrency is not None and concurrency < 1:
        raise ValueError(f"concurrency must be at least 1, not {concurrency}")


def check_executor(executor: Executor | None) -> None:
    if hasattr(executor, "get_executor"):
        raise TypeError("a Dask client is not an executor: pass client.get_executor()")


def progress_bar(progress: bool | None, total: int | None, unit: str) -> "tqdm[NoReturn]":
    """A bar that by default shows in a notebook or on a terminal, once the work has lasted a moment."""
    from tqdm.auto import tqdm

    disable = None if progress is None else not progress
    return tqdm(total=total, unit=f" {unit}", disable=disable, delay=0 if progress else 0.5, leave=bool(progress))


@contextmanager
def progress(shown: bool | None, total: int, unit: str) -> Iterator[Progress]:
    with progress_bar(shown, total, unit) as bar:

        def show(done: int, note: str) -> None:
            bar.set_postfix_str(note, refresh=False)
            bar.update(done - bar.n)

        yield show


@dataclass(frozen=True)
class Pool:
    executor: Executor
    workers: int
    seconds: float
    """How long a chunk should last."""


@contextmanager
def pool(executor: Executor | None, concurrency: int | None) -> Iterator[Pool]:
    """The caller's executor, or else local threads."""
    if executor is not None:
        yield Pool(executor, concurrency or ASSUMED_WORKERS, REMOTE_SECONDS)
        return
    with ThreadPoolExecutor(concurrency or cores()) as threads:
        yield Pool(threads, concurrency or cores(), LOCAL_SECONDS)


def _timed(
    work: Callable[[list[Item], _native.Stop], Result], chunk: list[Item], stop: _native.Stop, _task: str
) -> tuple[Result, float]:
    started = time.perf_counter()
    result = work(chunk, stop)
    return result, (time.perf_counter() - started) / max(len(chunk), 1)


def submit(
    executor: Executor, work: Callable[[list[Item], _native.Stop], Result], chunk: list[Item], stop: _native.Stop
) -> Future[tuple[Result, float]]:
    """Dask takes equal tasks for one, so that cancelling a job's would cancel a later job's. An id tells them apart."""
    return executor.submit(_timed, work, chunk, stop, uuid.uuid4().hex)


def map_in_order(
    work: Callable[[list[Item], _native.Stop], list[Result]], items: Iterable[Item], pool: Pool
) -> Generator[Result, None, None]:
    """Yields each item's result, in the order of the items."""
    early: dict[int, list[Result]] = {}
    due = 0
    with closing(map_chunks(work, items, pool)) as chunks:
        for number, results in chunks:
            early[number] = results
            while due in early:
                yield from early.pop(due)
                due += 1


def map_chunks(
    work: Callable[[list[Item], _native.Stop], Result], items: Iterable[Item], pool: Pool
) -> Generator[tuple[int, Result], None, None]:
    """Yields each chunk's number and result as it ends. Closing the generator cancels the rest."""
    items = iter(items)
    stop = _native.Stop()
    running: dict[Future[tuple[Result, float]], int] = {}
    submitted = 0
    size = 1
    try:
        while True:
            horizon = min(running.values(), default=submitted) + LONGEST_LEAD * pool.workers
            while len(running) < 2 * pool.workers and submitted < horizon and (chunk := list(islice(items, size))):
                running[submit(pool.executor, work, chunk, stop)] = submitted
                submitted += 1
            if not running:
                return
            # The timeout lets Ctrl-C through on every platform.
            for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:
                result, seconds_an_item = future.result()
                fitting_size = int(pool.seconds / max(seconds_an_item, 1e-9))
                size = max(1, min(LARGEST_CHUNK, 2 * size, fitting_size))
                yield running.pop(future), result
    finally:
        stop.request()
        for future in running:
            future.cancel()
