import runpy
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import inarow
from inarow import Board, Dataset, dataset

LATE = {"plies": (24, 34), "seed": 1}


@pytest.fixture(scope="module")
def late():
    return dataset(200, **LATE)


def score_of(board, move):
    """From the solution of the position after the move."""
    after = board.after(move)
    solution = inarow.solve(after)
    if board.family == "drop":
        return -solution.score
    return (
        0 if solution.winner == "draw" else (10**9 - solution.plies - 1) * (1 if solution.winner == board.turn else -1)
    )


@pytest.mark.parametrize(("game", "plies"), [("connect4", (24, 26)), ("drop:5x4:3", (3, 5)), ("free:4x3:3", (2, 4))])
def test_every_move_has_its_exact_score(game, plies):
    data = dataset(30, game, plies, seed=1)
    boards = [Board(position, game) for position in data.positions]
    assert {len(board.moves) for board in boards} == {*range(plies[0], plies[1] + 1)}
    assert (data.legal.dtype, len(data), data.left_out) == (bool, 30, 0)
    for index, board in enumerate(boards):
        np.testing.assert_equal(data.boards[index], board.to_numpy())
        assert data.turns[index] == (1 if board.turn == "x" else -1)
        assert np.flatnonzero(data.legal[index]).tolist() == board.legal_actions()
        assert data.scores[index, data.legal[index]].tolist() == [score_of(board, move) for move in board.legal_moves()]


@pytest.mark.parametrize(
    ("game", "plies", "distinct"), [("connect4", (0, 3), 1 + 4 + 25 + 121), ("tictactoe", (0, 9), 627)]
)
def test_mirror_images_count_once(game, plies, distinct):
    with pytest.warns(UserWarning, match="finds no others"):
        assert len(dataset(1000, game, plies, seed=1)) == distinct


def test_what_is_not_proved_is_left_out_and_counted(late):
    limited = dataset(100, nodes=300, **LATE)
    assert limited.left_out > 0
    assert limited == dataset(100, nodes=300, concurrency=3, **LATE)
    exact = dict(zip(late.positions, late.scores.tolist(), strict=True))
    assert [exact[position] for position in limited.positions[:50]] == limited.scores[:50].tolist()
    with pytest.warns(UserWarning, match="100 were not proved"):
        assert dataset(5, "trinity", (1, 4), nodes=10).boards.shape == (0, 9, 9)


def test_a_seed_gives_the_same_data_on_any_executor(late):
    with ThreadPoolExecutor(3) as executor:
        assert dataset(200, executor=executor, concurrency=3, **LATE) == late
    assert dataset(200, plies=(24, 34), seed=2) != late


def test_a_file_is_resumed_and_never_spoiled(late, tmp_path):
    path = tmp_path / "data.npz"
    dataset(50, out=path, **LATE)
    before = path.read_bytes()
    for arguments, message in [({}, "exists"), ({"resume": True, "seed": 2}, "seed=1, not 2")]:
        with pytest.raises(ValueError, match=message):
            dataset(200, out=path, **arguments)
    assert path.read_bytes() == before
    assert dataset(200, out=path, resume=True) == Dataset.load(path) == late
    with np.load(path) as file:
        assert (file["positions"].tolist(), file["legal"].tolist()) == (late.positions, late.legal.tolist())
    for damaged in (before[:-100], b"", b"text"):
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="not a whole dataset"):
            dataset(200, out=path, resume=True)
        assert path.read_bytes() == damaged
    late[50:].save(path, force=True)
    with pytest.raises(ValueError, match="cannot be resumed"):
        dataset(200, out=path, resume=True)


def test_the_game_comes_from_the_file_that_is_resumed(tmp_path):
    path = tmp_path / "data.npz"
    first = dataset(5, "tictactoe", out=path)
    assert dataset(8, out=path, resume=True) == dataset(8, "tictactoe", seed=first.seed)
    with pytest.raises(ValueError, match="game='tictactoe', not 'connect4'"):
        dataset(9, "connect4", out=path, resume=True)


def test_a_file_of_format_1_still_opens_and_resumes(root, tmp_path):
    path = tmp_path / "data.npz"
    path.write_bytes((root / "tests/data/dataset-v1.npz").read_bytes())
    assert dataset(8, out=path, resume=True)[:4] == Dataset.load(root / "tests/data/dataset-v1.npz")


def test_a_killed_run_resumes_to_the_same_data(tmp_path):
    path = tmp_path / "data.npz"
    program = f"import inarow; inarow._labelling.SAVE_SECONDS = 0.05; inarow.dataset(10**6, out='data.npz', **{LATE})"
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path) as process:
        while process.poll() is None and not (path.exists() and len(Dataset.load(path))):
            time.sleep(0.02)
        process.kill()
    count = len(Dataset.load(path)) + 50
    assert count > 50
    assert dataset(count, out=path, resume=True) == dataset(count, **LATE)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"count": 0}, "count"),
        ({"plies": (9, 8)}, "upward"),
        ({"plies": (42, 50)}, "0 to 41"),
        ({"plies": 8}, "such as"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        dataset(**{"count": 1, **arguments})


def test_a_batch_policy_is_graded(late):
    best = dict(zip(map(bytes, late.boards), late.scores.argmax(axis=1), strict=True))
    perfect = late.grade(lambda boards: [best[bytes(board)] for board in boards], batch_size=64)
    assert (perfect.positions, perfect.kept, perfect.best, perfect.details["illegal"]) == (200, 200, 200, 0)
    first = late.grade(np.zeros(200, int))
    rows = [(row[0], max(row)) for row, legal in zip(late.scores.tolist(), late.legal, strict=True) if legal[0]]
    assert first.details["illegal"] == 200 - len(rows) > 0
    assert first.kept == sum((played > 0, played < 0) == (most > 0, most < 0) for played, most in rows)
    assert first.best == sum(played == most for played, most in rows) < first.kept
    assert late.grade(np.full(200, -1)).details["illegal"] == 200
    with pytest.raises(ValueError, match="an integer for each"):
        late.grade(lambda boards: np.zeros((len(boards), 7)))


def test_the_example_learns(root, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train_policy.py", "--positions", "600"])
    runpy.run_path(str(root / "examples/train_policy.py"), run_name="__main__")
    lines = [line.split() for line in capsys.readouterr().out.splitlines() if line.startswith("all")]
    untrained, trained = (float(line[3].rstrip("%")) for line in lines)
    assert trained > untrained + 25
