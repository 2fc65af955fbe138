"""Proven results, for one position or for millions."""

import threading
from collections.abc import Generator, Iterable, Sized
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _chunks, _jobs, _native
from ._arguments import AnyPosition, FirstColumn, Path, Winner, as_board
from ._native import Board
from ._search import Value

_this_thread = threading.local()


@dataclass(slots=True)
class Solution:
    """A proven result. Two solutions are equal if they prove the same, whatever move and effort they show."""

    position: str
    winner: Winner | None
    """None if a limit ran out before that was proved: a guess is never reported."""
    plies: int | None
    """The plies until the end under best play, where known."""
    shortest: bool
    """Whether `plies` is exact. If not, the win may come sooner."""
    score: int | None
    """In a drop game, the score for the side to move: 0 for a draw, positive for a win, larger the sooner."""
    best: str | None = field(compare=False)
    nodes: int = field(compare=False)
    seconds: float = field(compare=False)
    moves: dict[str, Value | None] | None = None
    """With `all_moves`, each legal move's proven value, or None where a limit ran out."""
    bounds: tuple[int, int] | None = field(default=None, compare=False)
    """In a drop game, the lowest and the highest score that are still possible."""
    game: str = field(default="connect4", repr=False)
    _line: list[str] | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def line(self) -> list[str]:
        """A proven win's play, up to the winning move. It may cost more than the proof, so it is found on demand."""
        if self.winner in (None, "draw") or self.plies == 0:
            return []
        if self._line is None:
            solver = getattr(_this_thread, "solver", None) or _solver(1, 64, book=True)
            self._line = solver.line(Board(self.position, self.game), self.best, self.plies, self.shortest, self.nodes)
        return self._line


def _solution(fields: dict[str, Any]) -> Solution:
    if fields["moves"] is not None:
        fields["moves"] = {move: value and Value(**value) for move, value in fields["moves"]}
    return Solution(**fields)


def _solver(threads: int, hash_mib: int, book: bool) -> _native.Solver:
    """This thread's solver. It is kept, since its table makes related positions quicker."""
    if getattr(_this_thread, "settings", None) != (threads, hash_mib, book):
        _this_thread.solver = _native.Solver(_native.Settings(threads, hash_mib, book=book))
        _this_thread.settings = (threads, hash_mib, book)
    solver: _native.Solver = _this_thread.solver
    return solver


def solve(
    position: AnyPosition,
    *,
    game: str | None = None,
    weak: bool = False,
    all_moves: bool = False,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    hash_mib: int = 64,
    book: bool = True,
    columns_from: FirstColumn | None = None,
    proof: Path | None = None,
    force: bool = False,
    by: Literal["fours", "threats"] | None = None,
    job: Path | None = None,
    executor: Executor | None = None,
    concurrency: int | None = None,
    progress: bool | None = None,
) -> Solution:
    """Proves who wins and how soon, or with `weak` only who wins; with `all_moves`, after each move too.

    `time` is in seconds. `proof` is a file for the whole strategy, which `verify` checks. `job` is a folder that keeps
    the work, so that the same call goes on from there; it may be spread over `concurrency` workers of an `executor`.
    In five in a row, `by` admits only a win of the side to move by fours, or by fours and threes.
    """
    limits = _native.Limits(depth, time, nodes)
    board = as_board(position, game, columns_from)
    if job is None and (executor, concurrency) != (None, None):
        raise ValueError("only a job can be spread over workers: name its folder with job=")
    if by is not None and (weak or all_moves or (proof, job) != (None, None)):
        raise ValueError("by goes with none of weak, all_moves, proof and job")
    if by is not None and board.winner is None:
        fields, line = _solver(threads, hash_mib, book).solve_by(board, by, limits)
        solution = _solution(fields)
        solution._line = line
        return solution
    if job is not None and (depth, proof) != (None, None):
        raise ValueError("a job takes no depth and writes no proof")
    if job is not None and board.winner is None:
        resources = _jobs.Resources(threads, hash_mib, book)
        allowance = _jobs.Allowance(time, nodes)
        workers = (executor, concurrency)
        return _solution(_jobs.run(job, board, (weak, all_moves), resources, allowance, workers, progress))
    solver = _solver(threads, hash_mib, book)
    if proof is None:
        return _solution(solver.solve(board, weak, all_moves, limits))
    inputs = [] if isinstance(position, Board) else [position]
    return _solution(solver.prove(board, (weak, all_moves), limits, proof, force, inputs))


@dataclass(frozen=True)
class _SolveChunk:
    game: str | None
    columns_from: FirstColumn | None
    weak: bool
    all_moves: bool
    depth: int | None
    time: float | None
    nodes: int | None
    hash_mib: int
    book: bool

    def __call__(self, positions: list[Board | str], stop: _native.Stop) -> list[dict[str, Any] | str]:
        solver = _solver(1, self.hash_mib, self.book)
        notation = _native.Notation(self.game, self.columns_from)
        limits = _native.Limits(self.depth, self.time, self.nodes)
        return solver.solve_each(positions, notation, self.weak, self.all_moves, limits, stop)


def solve_many(
    positions: Iterable[Board | str],
    *,
    game: str | None = None,
    weak: bool = False,
    all_moves: bool = False,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    hash_mib: int = 32,
    book: bool = True,
    columns_from: FirstColumn | None = None,
    executor: Executor | None = None,
    concurrency: int | None = None,
    progress: bool | None = None,
) -> Generator[Solution, None, None]:
    """Yields a solution for each position, in order, reading only a bounded way ahead.

    The work runs on local threads, or on `executor`, which has `concurrency` workers. The limits are for each
    position, and `hash_mib` is for each worker. A bad position raises ValueError after all those before it.
    """
    if isinstance(positions, str):
        raise TypeError("solve_many takes many positions; for one, use solve")
    # Bad arguments are refused now, and not at the first result.
    _native.Notation(game, columns_from)
    _native.Limits(depth, time, nodes)
    _native.Settings(1, hash_mib)
    _chunks.check_concurrency(concurrency)
    _chunks.check_executor(executor)
    work = _SolveChunk(game, columns_from, weak, all_moves, depth, time, nodes, hash_mib, book)
    return _stream(work, positions, executor, concurrency, progress)


def _stream(
    work: _SolveChunk,
    positions: Iterable[Board | str],
    executor: Executor | None,
    concurrency: int | None,
    progress: bool | None,
) -> Generator[Solution, None, None]:
    total = len(positions) if isinstance(positions, Sized) else None
    # A generator may yield one board again and again, changing it in between.
    snapshots = (position.copy() if isinstance(position, Board) else position for position in positions)
    with ExitStack() as stack:
        pool = stack.enter_context(_chunks.pool(executor, concurrency))
        bar = stack.enter_context(_chunks.progress_bar(progress, total, "positions"))
        answers = stack.enter_context(closing(_chunks.map_in_order(work, snapshots, pool)))
        for index, answer in enumerate(answers):
            if isinstance(answer, str):
                raise ValueError(f"positions[{index}]: {answer}")
            bar.update()
            yield _solution(answer)
