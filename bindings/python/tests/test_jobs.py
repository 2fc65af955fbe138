import shlex
import subprocess
import sys

import pytest

import inarow
from inarow import _jobs

GAME = "drop:6x5:4"


@pytest.fixture(autouse=True)
def small_tasks(monkeypatch):
    monkeypatch.setattr(_jobs, "TASK_NODES", 10_000)


def test_threads_finish_what_one_began(tmp_path):
    plain = inarow.solve("startpos", game=GAME)
    begun = inarow.solve("startpos", game=GAME, job=tmp_path, nodes=30_000)
    assert begun.winner is None
    assert 30_000 <= begun.nodes < 60_000
    assert inarow.solve("startpos", game=GAME, job=tmp_path, concurrency=3) == plain
    assert inarow.solve("startpos", game=GAME, job=tmp_path).nodes < 10_000


def test_a_job_proves_every_move(tmp_path):
    arguments = {"game": "drop:5x4:4", "all_moves": True}
    assert inarow.solve("3", job=tmp_path, **arguments) == inarow.solve("3", **arguments)


def test_refusals(tmp_path):
    inarow.solve("4455", job=tmp_path)
    with pytest.raises(ValueError, match="another position"):
        inarow.solve("4456", job=tmp_path)
    with pytest.raises(ValueError, match="job="):
        inarow.solve("4455", concurrency=2)
    with pytest.raises(ValueError, match="no depth"):
        inarow.solve("4455", job=tmp_path, depth=3)


def check_job(root, folder, peer):
    command = [sys.executable, root / "scripts/check_job.py", folder, "--sample", "3", "--peer"]
    return subprocess.run([*command, shlex.join([sys.executable, "-c", peer])], capture_output=True, text=True)


@pytest.mark.parametrize(("game", "claim", "asked"), [(GAME, "x does not win", 6), ("drop:6x6:4", "o wins", 3)])
def test_the_script_checks_a_frontier(root, tmp_path, game, claim, asked):
    honest = f"import inarow; print(inarow.solve(input(), game='{game}').score)"
    inarow.solve("startpos", game=game, job=tmp_path, nodes=30_000)
    assert "has not found who wins" in check_job(root, tmp_path, honest).stderr

    inarow.solve("startpos", game=game, job=tmp_path, weak=True)
    checked = check_job(root, tmp_path, honest)
    assert checked.stdout.startswith(claim)
    assert checked.stdout.endswith(f"{asked} agree, 0 differ, 0 unfinished\n")
    assert checked.returncode == 0
    assert check_job(root, tmp_path, "print(1 - 2 * (len(input()) % 2))").returncode == 1
