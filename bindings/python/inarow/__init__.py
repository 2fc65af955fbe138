"""A fast engine and exact solver for Connect Four, Trinity and other n-in-a-row games.

Moves are strings that count from 1 ("4", "f1"). Actions, rows and columns are integers that count from 0.
"""

from . import kaggle
from ._arena import grade, match
from ._check import Checkup, check
from ._dataset import Dataset
from ._labelling import dataset
from ._native import VERSION, Board
from ._search import Analysis, Choice, Player, Value, analyze, best_move
from ._serving import serve_ugi
from ._solving import Solution, solve, solve_many
from ._summaries import Grades, MatchResult
from ._vector import VectorEnv

__version__ = VERSION
__all__ = [
    "Analysis",
    "Board",
    "Checkup",
    "Choice",
    "Dataset",
    "Grades",
    "MatchResult",
    "Player",
    "Solution",
    "Value",
    "VectorEnv",
    "analyze",
    "best_move",
    "check",
    "dataset",
    "grade",
    "kaggle",
    "match",
    "serve_ugi",
    "solve",
    "solve_many",
]
