"""A long solve, spread over any executor. The job lives here, and a worker keeps only its table."""

import threading
import time
import uuid
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from . import _chunks, _native
from ._arguments import Path

# The fewest nodes for a task, in place of the job's own.
TASK_NODES: int | None = None
# A task that fails is handed out again, since its worker may have died. After so many in a row, the task is at fault.
MOST_FAILURES = 3
# At the end, tasks that are under way get this long to report.
LAST_SECONDS = 2.0

_this_thread = threading.local()


@dataclass(frozen=True)
class Resources:
    """What each worker has."""

    threads: int
    hash_mib: int
    book: bool

    def settings(self) -> _native.Settings:
        return _native.Settings(self.threads, self.hash_mib, book=self.book)


@dataclass(frozen=True)
class Allowance:
    """The limits of one run, for all its workers together."""

    seconds: float | None
    nodes: int | None


def _work(task: str, resources: Resources, allowance: Allowance, stop: _native.Stop, _id: str) -> str:
    """Does a task on this thread's worker. The id keeps Dask from taking two equal tasks for one."""
    if getattr(_this_thread, "resources", None) != resources:
        _this_thread.worker = _native.Worker(resources.settings())
        _this_thread.resources = resources
    worker: _native.Worker = _this_thread.worker
    return worker.work(task, _native.Limits(None, allowance.seconds, allowance.nodes), stop)


class _Run:
    def __init__(self, job: _native.Job, pool: _chunks.Pool, resources: Resources, allowance: Allowance) -> None:
        self.job = job
        self.pool = pool
        self.resources = resources
        self.allowance = allowance
        self.started = time.monotonic()
        self.stop = _native.Stop()
        self.running: dict[Future[str], int] = {}
        self.failures = 0

    def left(self) -> Allowance | None:
        """None once the job is finished, or a limit is reached."""
        seconds, nodes = self.allowance.seconds, self.allowance.nodes
        seconds = None if seconds is None else seconds - (time.monotonic() - self.started)
        nodes = None if nodes is None else nodes - self.job.nodes()
        is_spent = any(amount is not None and amount <= 0 for amount in (seconds, nodes))
        return None if is_spent or self.job.is_finished() else Allowance(seconds, nodes)

    def hand_out(self, left: Allowance) -> None:
        for slot in sorted(set(range(self.pool.workers)) - set(self.running.values())):
            task = self.job.next_task(slot)
            if task is None:
                return
            future = self.pool.executor.submit(_work, task, self.resources, left, self.stop, uuid.uuid4().hex)
            self.running[future] = slot

    def take_in(self, future: Future[str]) -> None:
        slot = self.running.pop(future)
        try:
            report = future.result()
        except Exception:
            self.job.abandon(slot)
            self.failures += 1
            if self.failures >= MOST_FAILURES * self.pool.workers:
                raise
        else:
            self.failures = 0
            self.job.report(slot, report)

    def end(self) -> None:
        """Keeps what the last tasks have found, if they are quick to say."""
        self.stop.request()
        done, late = wait(self.running, timeout=LAST_SECONDS)
        for future in late:
            future.cancel()
        for future in done:
            if not future.cancelled() and future.exception() is None:
                self.take_in(future)


def run(
    folder: Path,
    board: _native.Board,
    goal: tuple[bool, bool],
    resources: Resources,
    allowance: Allowance,
    workers: tuple[Executor | None, int | None],
    progress: bool | None,
) -> dict[str, Any]:
    """Works on the job in `folder`, and returns the fields of all that is proved. `goal` is `weak` and `all_moves`."""
    executor, concurrency = workers
    _chunks.check_concurrency(concurrency)
    _chunks.check_executor(executor)
    if executor is not None and concurrency is None:
        raise ValueError("a job needs concurrency= with executor=: the number of its workers")
    settings = resources.settings()
    with (
        closing(_native.Job(folder, board, *goal, TASK_NODES)) as job,
        _chunks.pool(executor, concurrency or 1) as pool,
        _chunks.progress_bar(progress, None, "tasks") as bar,
    ):
        work = _Run(job, pool, resources, allowance)
        try:
            while (left := work.left()) is not None:
                work.hand_out(left)
                # The timeout lets Ctrl-C through on every platform.
                for future in wait(work.running, timeout=0.2, return_when=FIRST_COMPLETED).done:
                    work.take_in(future)
                    bar.set_postfix_str(job.status(), refresh=False)
                    bar.update()
        finally:
            work.end()
        return job.solution(settings)
