import json
import random
from pathlib import Path

import pytest

import inarow


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def scores(root):
    """Connect Four positions that are quick to solve, with the scores that two other solvers give."""
    lines = (line.split() for line in (root / "tests/data/connect4-scores.txt").read_text().splitlines())
    return {moves: int(score) for moves, score in lines if len(moves) >= 24}


@pytest.fixture(params=["connect4", "trinity", "tictactoe", "gomoku", "drop:9x4:5", "drop:12x5:4", "free:4x7:3"])
def game(request):
    return request.param


@pytest.fixture
def boards(game):
    """Every stage of a seeded random game."""
    stages, chance = [inarow.Board(game=game)], random.Random(1)
    while not stages[-1].winner:
        stages.append(stages[-1].after(chance.choice(stages[-1].legal_moves())))
    return stages


@pytest.fixture
def saved_games():
    """Reads what must repeat in a match file."""

    def read(path):
        games = [json.loads(line) for line in path.read_text().splitlines()[1:]]
        return sorted((game["index"], game["moves"], game["winner"]) for game in games)

    return read
