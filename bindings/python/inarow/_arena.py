"""Matches and grading."""

import json
import os
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from urllib.parse import urlencode

from . import _chunks, _native
from ._arguments import FirstColumn, Path, terms
from ._chunks import Progress
from ._native import Board
from ._seats import AnyPlayer, Seat, label, seat, source_file
from ._summaries import Grades, MatchResult, summarise


def _threads(seats: list[str | Seat], concurrency: int | None) -> int | None:
    """Python code gains nothing from threads, and would be charged for its wait for the interpreter."""
    _chunks.check_concurrency(concurrency)
    return concurrency or (1 if any(isinstance(each, Seat) for each in seats) else None)


def match(
    *players: AnyPlayer,
    game: str | None = None,
    games: int | None = None,
    rounds: int | None = None,
    gauntlet: int | None = None,
    seed: int | None = None,
    openings: Path | Iterable[Board | str] | None = None,
    opening_rule: str | None = None,
    columns_from: FirstColumn | None = None,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    clock: str | None = None,
    margin: float | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    hash_mib: int | None = None,
    sprt: tuple[float, float] | str | None = None,
    out: Path | None = None,
    resume: bool = False,
    csv: Path | None = None,
    report: Path | None = None,
    table: Path | None = None,
    reports: Path | None = None,
    force: bool = False,
    executor: Executor | None = None,
    concurrency: int | None = None,
    progress: bool | None = None,
) -> MatchResult:
    """Plays a match as `inarow match` does, whose flags the keywords are. Times are in seconds.

    A player is a built-in name, "ugi:COMMAND", a Player, a function from a board to a move, or a Kaggle agent.
    With `gauntlet`, the first player, or each of the first so many, plays each of the others.
    The games run on local threads, or on `executor`, which has `concurrency` workers.
    """
    _chunks.check_executor(executor)
    counts = {"games": games, "rounds": rounds, "seed": seed, "depth": depth, "nodes": nodes}
    counts |= {
        "threads": threads,
        "hash": hash_mib,
        "gauntlet": int(gauntlet) or None if isinstance(gauntlet, bool) else gauntlet,
    }
    request = terms(counts, {"time": time, "margin": margin, "timeout": timeout})
    request |= {"game": game, "players": [*map(label, players)], "clock": clock, "opening_rule": opening_rule}
    request["sprt"] = sprt if sprt is None or isinstance(sprt, str) else ",".join(map(str, sprt))
    outputs: dict[str, object] = {"out": out, "csv": csv, "report": report, "resume": resume, "force": force}
    outputs |= {"table": table, "reports": reports}
    outputs["inputs"] = [path for player in players if (path := source_file(player))]
    listed = None
    file = None
    if isinstance(openings, str | os.PathLike):
        file = os.fspath(openings)
    elif openings is not None:
        listed = [_as_line(opening, columns_from) for opening in openings]

    contest = _native.Match(json.dumps(request), json.dumps(outputs, default=os.fspath), listed, file, columns_from)
    try:
        seats = [seat(player, contest.game) for player in players]
        local_threads = _threads(seats, concurrency)
        with _chunks.progress(progress, contest.games, "games") as show:
            if executor is None:
                contest.play(seats, local_threads, show)
            else:
                _play_on(executor, concurrency or _chunks.ASSUMED_WORKERS, contest, seats, show)
    finally:
        summary = contest.finish()
    assert summary is not None
    return summarise(MatchResult, *summary)


def _as_line(opening: Board | str, columns_from: FirstColumn | None) -> str:
    if not isinstance(opening, Board):
        return opening
    # A link's columns count from 1, however the other lines count.
    return f"?{urlencode({'pos': opening.notation})}" if columns_from == 0 else opening.notation


def _play_jobs(setup: str, seats: list[str | Seat], jobs: list[str], stop: _native.Stop) -> list[str]:
    return _native.play_jobs(setup, seats, jobs, stop)


def _play_on(executor: Executor, workers: int, contest: _native.Match, seats: list[str | Seat], show: Progress) -> None:
    work = partial(_play_jobs, contest.setup, seats)
    # A player that cannot be sent or started is found before any file is touched.
    _chunks.submit(executor, work, [], _native.Stop()).result()
    jobs = iter(contest.next_job, None)
    with closing(_chunks.map_chunks(work, jobs, _chunks.Pool(executor, workers, _chunks.REMOTE_SECONDS))) as chunks:
        for _, games in chunks:
            played, headline, is_over = contest.record(games)
            show(played, headline)
            if is_over:
                return


def grade(
    player: AnyPlayer,
    *,
    game: str | None = None,
    positions: int = 150,
    seed: int = 0,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    timeout: float | None = None,
    concurrency: int | None = None,
    progress: bool | None = None,
) -> Grades:
    """Marks a player's moves against perfect play, as `inarow grade` does. Times are in seconds."""
    counts = {"positions": positions, "seed": seed, "depth": depth, "nodes": nodes}
    exam = [label(player), game, positions, seed, terms(counts, {"time": time, "timeout": timeout})]
    seated = seat(player, game or "connect4")
    with _chunks.progress(progress, positions, "positions") as show:
        return summarise(Grades, *_native.grade(seated, json.dumps(exam), _threads([seated], concurrency), show))
