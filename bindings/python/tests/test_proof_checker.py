"""The second checker, among the examples, must judge every file as the first does."""

import random
import runpy

import pytest

import inarow

PROOFS = [
    ("tictactoe", ""),
    ("free:4x3:3", ""),
    ("free:6x6:5:exact", ""),
    ("drop:4x4:4", ""),
    ("connect4", "4455"),
    ("gomoku", "h8 o1 i8 o15 j9 a1 j10 h1 k6 a6 m7"),
    ("gomoku-exact", "h8 o1 i8 o15 j9 a1 j10 h1"),
]


@pytest.fixture(scope="module")
def second(root):
    return runpy.run_path(str(root / "examples/check_proof.py"))


def holds(check, error):
    try:
        check()
    except error:
        return False
    return True


@pytest.mark.parametrize(("name", "moves"), PROOFS)
def test_both_checkers_agree(second, tmp_path, name, moves):
    path = tmp_path / "proof.txt"
    inarow.solve(moves, game=name, weak=True, proof=path)
    text = path.read_text()
    assert second["check"](text.splitlines()).startswith("The proof holds")

    header, rest = text.split("winner ")
    words = rest.split(" ")
    chance = random.Random(1)
    refusals = 0
    for _ in range(12):
        altered = list(words)
        altered[chance.randrange(len(words))] = chance.choice(words)
        path.write_text(f"{header}winner {' '.join(altered)}")
        is_accepted = holds(lambda: inarow.verify(path), ValueError)
        assert is_accepted == holds(lambda: second["check"](path.read_text().splitlines()), second["ProofError"])
        refusals += not is_accepted
    assert refusals > 3
