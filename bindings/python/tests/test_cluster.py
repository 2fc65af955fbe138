import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from itertools import count

import psutil
import pytest
from distributed import Client

import inarow
from inarow import _jobs

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """A client of a real scheduler with two worker processes."""
    address = ["--scheduler-file", str(tmp_path / "scheduler.json")]
    with ExitStack() as stack:

        def start(*arguments):
            process = subprocess.Popen([sys.executable, "-m", "dask", *arguments, *LOOPBACK, *address], cwd=tmp_path)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        processes = [start("scheduler", "--port", "0")]
        processes += [start("worker", "--no-nanny", "--nthreads", "1", "--local-directory", ".") for _ in range(2)]
        client = stack.enter_context(Client(scheduler_file=address[1], timeout=120))
        client.wait_for_workers(2, timeout=120)
        sockets = [each for process in processes for each in psutil.Process(process.pid).net_connections()]
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        yield client


def assert_one_worker_was_lost(client):
    assert len(client.nthreads()) == 1


def test_solving_survives_the_loss_of_a_worker(cluster, scores):
    positions = list(scores) * 20
    victim = psutil.Process(min(cluster.run(lambda: psutil.Process().pid).values()))

    def feed():
        for index, position in enumerate(positions):
            if index == 100:
                victim.kill()
            yield position

    solutions = list(inarow.solve_many(feed(), executor=cluster.get_executor(), concurrency=2))
    assert_one_worker_was_lost(cluster)
    assert solutions == list(inarow.solve_many(positions))


def test_a_match_survives_the_loss_of_a_worker(cluster, tmp_path, saved_games):
    fuse = tmp_path / "fuse"

    def player(board):
        # The first worker to get this far dies in the middle of a game.
        if len(board.moves) > 16:
            with suppress(FileNotFoundError):
                fuse.unlink()
                psutil.Process().kill()
        return board.legal_moves()[len(board.moves) % len(board.legal_moves())]

    local = inarow.match(player, "alphabeta:depth=2", games=200, seed=1, out=tmp_path / "local")
    fuse.touch()
    remote = inarow.match(
        player, "alphabeta:depth=2", games=200, seed=1, out=tmp_path / "remote", executor=cluster.get_executor()
    )
    assert_one_worker_was_lost(cluster)
    assert (remote.details["pairs"], remote.distinct) == (local.details["pairs"], local.distinct)
    assert saved_games(tmp_path / "remote") == saved_games(tmp_path / "local")


def test_a_dataset_is_the_same_on_dask_after_an_early_stop_and_a_lost_worker(cluster, scores, tmp_path):
    pool = {"executor": cluster.get_executor(), "concurrency": 2}
    positions = list(scores)[:20]
    for _ in range(10):
        with closing(inarow.solve_many(positions, **pool)) as solutions:
            assert next(solutions).score == scores[positions[0]]
    assert [each.score for each in inarow.solve_many(positions, **pool)] == [scores[each] for each in positions]

    settings = {"plies": (20, 34), "seed": 1, "nodes": 2000, "out": tmp_path / "data.npz", "resume": True}
    inarow.dataset(100, **settings, **pool)
    psutil.Process(min(cluster.run(lambda: psutil.Process().pid).values())).kill()
    resumed = inarow.dataset(300, **settings, **pool)
    assert resumed == inarow.dataset(300, plies=(20, 34), seed=1, nodes=2000)
    assert resumed.left_out > 0


def test_a_job_survives_the_loss_of_a_worker(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(_jobs, "TASK_NODES", 20_000)
    victim = psutil.Process(min(cluster.run(lambda: psutil.Process().pid).values()))
    executor = cluster.get_executor()
    submit, tasks = executor.submit, count()

    def submit_and_kill(*arguments):
        future = submit(*arguments)
        if next(tasks) == 8:
            victim.kill()
        return future

    monkeypatch.setattr(executor, "submit", submit_and_kill)
    solution = inarow.solve("startpos", game="drop:6x5:4", job=tmp_path / "job", executor=executor, concurrency=2)
    assert_one_worker_was_lost(cluster)
    assert solution == inarow.solve("startpos", game="drop:6x5:4")
