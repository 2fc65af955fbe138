"""A fast engine and exact solver for Connect Four, Trinity and other n-in-a-row games.

Moves are strings that count from 1 ("4", "f1"). Actions, rows and columns are integers that count from 0.
"""

import importlib
from types import ModuleType

from . import kaggle
from ._arena import grade, match
from ._check import Checkup, check
from ._dataset import Dataset
from ._explorer import Exploration, Explorer, explore
from ._labelling import dataset
from ._native import VERSION, Board, load_weights
from ._proofs import Proof, verify
from ._review import Mistake, Review, TurningPoint, review
from ._search import Analysis, Choice, Player, Value, analyze, best_move
from ._self_play import SelfPlay, self_play
from ._serving import serve_ugi
from ._solving import Solution, solve, solve_many
from ._summaries import Grades, MatchResult, Tuned
from ._tuning import tune
from ._vector import VectorEnv

__version__ = VERSION
__all__ = [
    "Analysis",
    "Board",
    "Checkup",
    "Choice",
    "Dataset",
    "Exploration",
    "Explorer",
    "Grades",
    "MatchResult",
    "Mistake",
    "Player",
    "Proof",
    "Review",
    "SelfPlay",
    "Solution",
    "Tuned",
    "TurningPoint",
    "Value",
    "VectorEnv",
    "analyze",
    "best_move",
    "check",
    "dataset",
    "explore",
    "grade",
    "kaggle",
    "load_weights",
    "match",
    "review",
    "self_play",
    "serve_ugi",
    "solve",
    "solve_many",
    "tune",
    "verify",
]


def __getattr__(name: str) -> ModuleType:
    """The modules that need an extra are imported when they are first named."""
    if name in ("gymnasium", "pettingzoo"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
