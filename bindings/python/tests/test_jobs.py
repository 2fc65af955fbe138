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
